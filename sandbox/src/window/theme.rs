//! The palettes, applied to egui's widgets.

use crate::draw::Palette;
use egui::{Color32, Context, CornerRadius, FontId, Stroke, Style, TextStyle, Theme, Ui, vec2};

/// The corner radius of cards and controls, in points.
pub(super) const RADIUS: u8 = 5;
/// Between cards, and around the window's edge, in points.
pub(super) const GAP: i8 = 10;

pub(super) fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &Palette::DARK } else { &Palette::LIGHT }
}

pub(super) fn install(context: &Context) {
    context.style_mut_of(Theme::Dark, |style| apply(style, &Palette::DARK));
    context.style_mut_of(Theme::Light, |style| apply(style, &Palette::LIGHT));
}

pub(super) fn toggle(context: &Context) {
    context.set_theme(if context.theme() == Theme::Dark { Theme::Light } else { Theme::Dark });
}

fn apply(style: &mut Style, palette: &Palette) {
    let sizes = [
        (TextStyle::Small, 12.0),
        (TextStyle::Body, 14.0),
        (TextStyle::Button, 14.0),
        (TextStyle::Heading, 19.0),
    ];
    style.text_styles.extend(sizes.map(|(text_style, size)| (text_style, FontId::proportional(size))));
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.interact_size.y = 26.0;
    style.interaction.selectable_labels = false;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.page.into();
    visuals.window_fill = palette.card.into();
    visuals.window_stroke = Stroke::new(1.0, palette.border);
    visuals.extreme_bg_color = palette.sky.into();
    visuals.weak_text_color = Some(palette.muted.into());
    visuals.error_fg_color = palette.bad.into();
    visuals.selection.bg_fill = palette.chosen.into();
    visuals.selection.stroke = Stroke::new(1.0, palette.text);

    let widgets = &mut visuals.widgets;
    for (widget, fill, border) in [
        (&mut widgets.noninteractive, palette.card, palette.border),
        (&mut widgets.inactive, palette.card, palette.border),
        (&mut widgets.hovered, palette.solid, palette.edge),
        (&mut widgets.active, palette.seam, palette.edge),
        (&mut widgets.open, palette.solid, palette.edge),
    ] {
        widget.weak_bg_fill = fill.into();
        widget.bg_fill = palette.seam.into();
        widget.bg_stroke = Stroke::new(1.0, border);
        widget.fg_stroke.color = Color32::from(palette.text);
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
}
