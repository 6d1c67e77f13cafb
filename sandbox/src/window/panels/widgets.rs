//! The widgets that egui lacks, and the forms in which this window uses its own.

use crate::draw::Color;
use crate::window::theme::{self, RADIUS};
use egui::{
    Button, CornerRadius, Frame, Key, Label, Margin, Response, RichText, ScrollArea, TextEdit, Ui, UiBuilder,
};
use std::path::{Path, PathBuf};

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

/// A button with a tooltip. Returns whether it was clicked.
pub(super) fn action(ui: &mut Ui, label: &str, hint: &str, enabled: bool) -> bool {
    ui.add_enabled(enabled, Button::new(label)).on_hover_text(hint).on_disabled_hover_text(hint).clicked()
}

/// The button that a page or a question leads to.
pub(super) fn primary(ui: &mut Ui, label: &str, enabled: bool) -> bool {
    ui.add_enabled(enabled, Button::new(label).fill(theme::palette(ui).chosen)).clicked()
}

/// The title of a group of things.
pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(1.0));
}

/// A line or two on what to do.
pub(super) fn hint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(prose(text).size(13.0).weak()).wrap());
}

/// A sentence of the command line's, with quotation marks in place of its backticks.
pub(super) fn prose(sentence: impl ToString) -> RichText {
    let mut marks = ['“', '”'].into_iter().cycle();
    let quote = |letter| if letter == '`' { marks.next().unwrap_or(letter) } else { letter };
    RichText::new(sentence.to_string().chars().map(quote).collect::<String>())
}

/// An error as the command line prints it, which scrolls if it is over `height` points.
pub(super) fn error_text(ui: &mut Ui, error: &str, height: f32) {
    let text = RichText::new(error).monospace().color(theme::palette(ui).bad);
    ScrollArea::vertical()
        .id_salt("error")
        .max_height(height)
        .auto_shrink([false, true])
        .show(ui, |ui| ui.label(text));
}

const FIELD_MARGIN: Margin = Margin::symmetric(8, 5);

pub(super) fn field(ui: &mut Ui, text: &mut String, name: &str, hint: &str) -> Response {
    let edit = TextEdit::singleline(text).hint_text(hint).margin(FIELD_MARGIN).desired_width(f32::INFINITY);
    ui.add(edit).accessible_name(name)
}

/// The path in a field. A file manager's "copy as path" adds quotes, and no shell is there to expand `~`.
pub(super) fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

pub(super) fn was_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

/// A row that begins with a name in a column of `width` points.
pub(super) fn named_row<T>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    rest: impl FnOnce(&mut Ui, Response) -> T,
) -> T {
    let row = |ui: &mut Ui| {
        let size = egui::vec2(width, ui.spacing().interact_size.y);
        let label = ui.allocate_ui_with_layout(size, *ui.layout(), |ui| {
            ui.set_min_width(width);
            ui.add(Label::new(RichText::new(name).size(13.0)).truncate())
        });
        rest(ui, label.inner)
    };
    ui.horizontal(row).inner
}

/// An entry of a list, which lights up under the pointer and can be clicked. `name` is unique in it.
pub(super) fn list_row(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) -> Response {
    let row = ui.scope_builder(UiBuilder::new().id_salt(name).sense(egui::Sense::click()), |ui| {
        let lit = ui.response().hovered() || ui.response().has_focus();
        let fill = theme::palette(ui).solid.faded(if lit { 0.7 } else { 0.0 });
        Frame::new().fill(fill.into()).corner_radius(RADIUS).inner_margin(Margin::symmetric(8, 3)).show(
            ui,
            |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 1.0;
                content(ui);
            },
        );
    });
    row.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    row.response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_path_loses_its_quotes_and_starts_at_home() {
        assert_eq!(typed_path(" \"my levels/~a.tmx\" "), Path::new("my levels/~a.tmx"));
        assert_eq!(typed_path("~/a.tmx"), std::env::home_dir().unwrap().join("a.tmx"));
    }
}
