//! A 2D view, with its pan and zoom.

use crate::draw::{Camera, Trail, View, character_size};
use crate::window::lens::Lens;
use crate::window::paint::paint;
use crate::window::request::Request;
use crate::window::session::{Lane, Session};
use crate::window::theme;
use egui::{Rect, Response, Role, Sense, Ui, WidgetInfo};
use std::ops::Range;
use surefoot_controller::glam::{DVec2, Vec2};

/// Points of scrolling that double the zoom.
const SCROLL_TO_DOUBLE: f64 = 160.0;

/// Shows `lanes` in full and the others as ghosts. The camera follows the first of `lanes`.
pub(super) fn canvas(
    ui: &mut Ui,
    rect: Rect,
    session: &Session,
    lanes: Range<usize>,
    lens: &Lens,
    requests: &mut Vec<Request>,
) {
    let (stage, tick, all) = (session.stage(), session.tick(), session.lanes());
    let actors: Vec<_> = all[lanes.clone()].iter().map(Lane::actor).collect();
    let ghosts: Vec<_> = all[..lanes.start].iter().chain(&all[lanes.end..]).map(Lane::recording).collect();
    let size = Vec2::new(rect.width(), rect.height());
    let camera = lens.camera(actors[0].recording, tick, character_size(stage), size);
    let view = View {
        stage,
        tick,
        actors: &actors,
        ghosts: &ghosts,
        trail: Trail::Recent,
        palette: theme::palette(ui),
    };
    paint(ui.painter(), rect, view.picture(camera));

    let response = ui.allocate_rect(rect, Sense::click_and_drag());
    response.widget_info(|| {
        let name = if let [only] = &actors[..] { only.recording.controller.name() } else { "overlaid" };
        WidgetInfo::labeled(Role::Canvas, true, format!("{name} view"))
    });
    requests.extend(gesture(ui, &response, camera, lens.anchor(actors[0].recording, tick)));
}

/// The factor that this frame's scrolling and pinching ask for.
pub(in crate::window) fn zoom_asked(ui: &Ui) -> f64 {
    let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
    (f64::from(scroll) / SCROLL_TO_DOUBLE).exp2() * f64::from(pinch)
}

fn gesture(ui: &Ui, response: &Response, camera: Camera, anchor: DVec2) -> Option<Request> {
    let metres = |points: egui::Vec2| DVec2::new(points.x.into(), (-points.y).into()) / camera.scale;
    if response.double_clicked() {
        return Some(Request::ResetView);
    }
    if response.drag_delta() != egui::Vec2::ZERO {
        return Some(Request::Pan(-metres(response.drag_delta())));
    }
    let pointer = response.hover_pos()?;
    let factor = zoom_asked(ui);
    let about = camera.center + metres(pointer - response.rect.center()) - anchor;
    (factor != 1.0).then_some(Request::Zoom { factor, about })
}
