//! The grips of the selection in a 3D view.

use crate::draw::dim3::Eye;
use crate::window::project::Edit;
use crate::window::theme;
use crate::window::workbench::{Editor, Grip};
use egui::{CursorIcon, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use surefoot_controller::glam::DVec3;
use surefoot_scenes::Level;

/// In points.
const RADIUS: f32 = 7.0;
/// Points that a metre of its axis must take for a grip to be dragged. One that points at the eye cannot be.
const LEAST_LENGTH: f32 = 3.0;

pub(in crate::window) fn show(
    ui: &Ui,
    rect: Rect,
    eye: &Eye,
    level: &Level,
    editor: &mut Editor,
) -> Option<Edit> {
    let (palette, painter, mut edit) = (theme::palette(ui), ui.painter_at(rect), None);
    let locate = |place| eye.locate(place).map(|at| rect.min + vec2(at.x, at.y));
    if !ui.input(|input| input.pointer.any_down()) {
        editor.let_go();
    }
    for (grip @ Grip { axis, side, place }, before) in editor.grips(level) {
        let [Some(at), Some(from), Some(to)] = [place, before, before + DVec3::AXES[axis]].map(locate) else {
            continue;
        };
        let (metre, color) = (to - from, [palette.bad, palette.good, palette.moving][axis]);
        if metre.length() < LEAST_LENGTH || !rect.contains(at) {
            continue;
        }
        match side {
            None => painter.circle(at, RADIUS, palette.card, (3.0, color)),
            Some(_) => painter.circle(at, RADIUS - 2.0, color, (1.0, palette.card)),
        };
        let name = format!(
            "{} {}",
            side.map_or("Move along", |is_high| if is_high { "High side of" } else { "Low side of" }),
            ["x", "y", "z"][axis]
        );
        let area = Rect::from_center_size(at, egui::Vec2::splat(2.5 * RADIUS));
        let response =
            ui.interact(area, ui.scope_id().with(&name), Sense::drag()).on_hover_cursor(CursorIcon::Grab);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if let Some(travel) = response.total_drag_delta().filter(|_| response.dragged()) {
            edit = editor.pull(grip, (travel.dot(metre) / metre.length_sq()).into(), level);
        }
    }
    edit
}
