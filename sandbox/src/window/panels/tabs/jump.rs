//! A held jump's height over time, with an apex to drag.

use crate::window::theme::{self, RADIUS};
use egui::{Align2, CursorIcon, FontId, Rect, Role, Sense, Shape, Ui, Vec2, WidgetInfo, vec2};
use surefoot_scenes::{Group, Level, Tuning};

/// In points.
const HEIGHT: f32 = 96.0;
const KNOB: f32 = 6.0;
/// The seconds and the metres that it spans, at least.
const SPAN: Vec2 = vec2(1.6, 8.0);
const KEYS: [&str; 2] = ["time_to_apex", "jump_height"];

pub(super) fn curve(ui: &mut Ui, level: &Level, tuning: &mut Tuning) {
    let entries = level.entries(tuning);
    let [Some(time), Some(height)] = KEYS.map(|key| entries.iter().find(|entry| entry.setting.key == key))
    else {
        return;
    };
    let (apex, palette) =
        (vec2(time.value.unwrap_or_default(), height.value.unwrap_or_default()), theme::palette(ui));
    let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (area, span) = (frame.shrink(KNOB + 2.0), SPAN.max(apex * vec2(2.0, 1.0)));
    let scale = area.size() * vec2(1.0, -1.0) / span;
    let place = |share: f32| area.left_bottom() + apex * vec2(share, share * (2.0 - share)) * scale;
    let painter = ui.painter_at(frame);
    painter.rect_filled(frame, RADIUS, palette.sky);
    painter.add(Shape::line(
        (0..=32_u8).map(|step| place(f32::from(step) / 16.0)).collect(),
        (2.0, palette.good),
    ));
    painter.circle_filled(place(1.0), KNOB, palette.good);
    let words = format!("{:.2} m in {:.2} s", apex.y, apex.x);
    painter.text(
        area.right_top(),
        Align2::RIGHT_TOP,
        words,
        FontId::proportional(12.0),
        palette.muted.into(),
    );
    let knob = Rect::from_center_size(place(1.0), Vec2::splat(3.0 * KNOB));
    let knob = ui.interact(knob, ui.scope_id().with("apex"), Sense::drag()).on_hover_cursor(CursorIcon::Grab);
    knob.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Apex of the jump"));
    if let Some(pointer) = knob.interact_pointer_pos().filter(|_| knob.drag_delta() != Vec2::ZERO) {
        let to = ((pointer - area.left_bottom()) / scale).min(span * vec2(0.5, 1.0));
        for (entry, value) in [(time, to.x), (height, to.y)] {
            let value = ((value * 100.0).round() / 100.0).max(*entry.setting.usual.start());
            *tuning = tuning.clone().with(Group::Motor, entry.setting.key, Some(value));
        }
    }
}
