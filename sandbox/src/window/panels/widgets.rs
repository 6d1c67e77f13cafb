//! The two widgets that egui lacks: a segmented switch and a chip.

use crate::draw::Color;
use crate::window::theme::{self, RADIUS};
use egui::{Button, CornerRadius, Response, Ui};

/// One segment of a switch: its value, its label and its tooltip.
pub(super) type Segment<'a, T> = (T, &'a str, &'a str);

/// Joined buttons, of which `current` is lit. Returns the one that was clicked.
pub(super) fn switch<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: Option<T>,
    segments: &[Segment<'_, T>],
) -> Option<T> {
    let mut order: Vec<_> = segments.iter().enumerate().collect();
    if ui.layout().prefer_right_to_left() {
        order.reverse();
    }
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = -1.0;
        for (index, &(value, label, hint)) in order {
            let west = if index == 0 { RADIUS } else { 0 };
            let east = if index + 1 == segments.len() { RADIUS } else { 0 };
            let corners = CornerRadius { nw: west, sw: west, ne: east, se: east };
            let button = Button::new(label).selected(current == Some(value)).corner_radius(corners);
            if ui.add(button).on_hover_text(hint).clicked() {
                clicked = Some(value);
            }
        }
    });
    clicked
}

/// A small word on a tint of its own colour.
pub(super) fn chip(ui: &mut Ui, text: &str, color: Color, lit: bool) -> Response {
    let palette = theme::palette(ui);
    let (ink, tint) =
        if lit { (palette.text, color.faded(0.3)) } else { (palette.muted.faded(0.6), color.faded(0.0)) };
    let galley =
        ui.painter().layout_no_wrap(text.to_owned(), egui::TextStyle::Small.resolve(ui.style()), ink.into());
    let padding = egui::vec2(5.0, 2.0);
    let (rect, response) = ui.allocate_exact_size(galley.size() + 2.0 * padding, egui::Sense::hover());
    ui.painter().rect_filled(rect, RADIUS, tint);
    ui.painter().galley(rect.min + padding, galley, ink.into());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, lit, text));
    response
}
