//! The foot of the window: how to play, and the legend. Both tell only of what the scene has.

use super::widgets::chip;
use crate::controllers::Feature;
use crate::draw::{Palette, Picture, Symbol};
use crate::window::paint::paint;
use crate::window::session::Session;
use crate::window::theme;
use crate::window::workbench::shows_expectations;
use egui::{RichText, Sense, Ui, vec2};
use surefoot_controller::glam::Vec2;

/// Keys, what they do, and the feature that they need.
type Hint = (&'static [&'static str], &'static str, Option<Feature>);

const KEYS: &[Hint] = &[
    (&["Arrows", "A D"], "run", None),
    (&["Space"], "jump", None),
    (&["Space"], "again in the air", Some(Feature::AirJumps)),
    (&["Z"], "crouch", Some(Feature::Crouching)),
    (&["V"], "dash", Some(Feature::Dashes)),
    (&["W S"], "climb", Some(Feature::Ladders)),
    (&["S + Space"], "drop through", Some(Feature::OneWays)),
    (&["R"], "respawn", None),
    (&["Drag"], "pan", None),
    (&["Scroll"], "zoom", None),
];

const KEYS_3D: &[Hint] = &[
    (&["W S"], "walk; keep pushing at a wall to climb", None),
    (&["A D"], "sidestep", None),
    (&["Q E"], "turn", None),
    (&["Space"], "jump", None),
    (&["X"], "let go", None),
    (&["Z"], "crouch", Some(Feature::Crouching)),
    (&["V"], "dash", Some(Feature::Dashes)),
    (&["W again"], "pull up", Some(Feature::LedgeHangs)),
    (&["R"], "respawn", None),
    (&["Drag"], "orbit", None),
    (&["Scroll"], "zoom", None),
];

pub(in crate::window) fn guide(ui: &mut Ui, session: &Session) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ui.horizontal(|ui| keys(ui, session));
    ui.horizontal(|ui| legend(ui, session));
}

fn keys(ui: &mut Ui, session: &Session) {
    let (hints, features) =
        (if session.is_3d() { KEYS_3D } else { KEYS }, &session.panes()[0].entrant().features);
    for (keys, action, _) in
        hints.iter().filter(|(.., needs)| needs.is_none_or(|need| features.contains(&need)))
    {
        for key in *keys {
            chip(ui, key, theme::palette(ui).edge, true);
        }
        ui.label(RichText::new(*action).small());
        ui.add_space(10.0);
    }
}

fn legend(ui: &mut Ui, session: &Session) {
    let palette = theme::palette(ui);
    let symbols = Symbol::all_for(session.panes()[0].entrant()).into_iter();
    let expected = shows_expectations(session).then(|| (expected_sample(palette), "expected"));
    for (sample, label) in symbols.map(|symbol| (symbol.sample(palette), symbol.label())).chain(expected) {
        let (rect, _) = ui.allocate_exact_size(vec2(Symbol::SIZE.x, Symbol::SIZE.y), Sense::hover());
        paint(ui.painter(), rect, sample);
        ui.label(RichText::new(label).small().weak());
        ui.add_space(4.0);
    }
}

fn expected_sample(palette: &Palette) -> Picture {
    let (mut picture, min, max) = (Picture::new(Symbol::SIZE), Vec2::new(5.5, 3.5), Vec2::new(20.5, 12.5));
    picture.fill_box(min, max, palette.good.faded(0.15));
    picture.outline_box(min, max, 1.0, palette.good);
    picture
}
