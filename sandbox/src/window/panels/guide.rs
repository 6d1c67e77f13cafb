//! The foot of the window: how to play, and the legend.

use super::widgets::chip;
use crate::draw::Symbol;
use crate::window::paint::paint;
use crate::window::theme;
use egui::{Align, Layout, RichText, Sense, Ui, vec2};

const KEYS: [(&[&str], &str); 5] = [
    (&["Arrows", "A D"], "run"),
    (&["Space"], "jump"),
    (&["R"], "respawn"),
    (&["Drag"], "pan"),
    (&["Scroll"], "zoom"),
];
/// Points that the legend needs. With fewer beside the keys, it takes a row of its own.
const LEGEND_WIDTH: f32 = 560.0;

pub(in crate::window) fn guide(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 20.0;
    ui.spacing_mut().item_spacing.x = 4.0;
    let row = ui.horizontal(|ui| {
        keys(ui);
        let fits = ui.available_width() >= LEGEND_WIDTH;
        if fits {
            ui.with_layout(Layout::right_to_left(Align::Center), legend);
        }
        fits
    });
    if !row.inner {
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), legend));
    }
}

fn keys(ui: &mut Ui) {
    for (keys, action) in KEYS {
        for key in keys {
            chip(ui, key, theme::palette(ui).edge, true);
        }
        ui.label(RichText::new(action).small());
        ui.add_space(10.0);
    }
}

/// Laid out from the right.
fn legend(ui: &mut Ui) {
    for symbol in Symbol::ALL.into_iter().rev() {
        ui.label(RichText::new(symbol.label()).small().weak());
        let (rect, _) = ui.allocate_exact_size(vec2(Symbol::SIZE.x, Symbol::SIZE.y), Sense::hover());
        paint(ui.painter(), rect, symbol.sample(theme::palette(ui)));
        ui.add_space(6.0);
    }
}
