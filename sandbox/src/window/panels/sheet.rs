//! The sheet of shortcuts.

use super::widgets::{chip, section};
use crate::window::request::Request;
use crate::window::shortcuts::{EDITING, FILES, Shortcut, TIME, TOOLS};
use crate::window::theme;
use egui::{Grid, Sides, Ui, vec2};

type Lines = &'static [(&'static str, &'static str)];

const PLAYING: Lines = &[
    ("Arrows, WASD", "run and climb"),
    ("Space", "jump"),
    ("Z, V", "crouch, dash"),
    ("Q E, X", "in 3D: turn, let go"),
    ("R", "respawn"),
    ("C", "tutorials as published, or fixed"),
    ("O", "side by side or overlaid"),
    ("G", "the gallery of scenes"),
];
const GAMEPAD: Lines = &[
    ("Left stick", "run and climb"),
    ("South", "jump"),
    ("Right stick", "in 3D: turn"),
    ("East", "in 3D: let go"),
];
const PACING: Lines = &[("P", "pause or resume"), ("Period", "step")];
const CLIPBOARD: Lines = &[("Copy, Paste", "the selection; paste a link too")];
const POINTER: Lines = &[
    ("Drag", "pan a view; scrub the timeline"),
    ("Right-drag", "pan; on the timeline, a range"),
    ("Scroll", "zoom a view or the timeline"),
    ("Click", "name a solid"),
    ("Right-click", "play from there"),
];

pub(super) fn sheet(ui: &mut Ui) -> Option<Request> {
    ui.set_width(880.0);
    let (_, closed) = Sides::new().show(ui, |ui| ui.heading("Shortcuts"), |ui| ui.button("Close").clicked());
    ui.spacing_mut().interact_size.y = 18.0;
    ui.columns_const(|[left, middle, right]| {
        list(left, "Playing", PLAYING, &[]);
        list(left, "Gamepad", GAMEPAD, &[]);
        list(left, "Pointer", POINTER, &[]);
        list(middle, "Time", PACING, TIME);
        list(middle, "Files", &[], FILES);
        list(right, "Tools", &[], TOOLS);
        list(right, "Editing", CLIPBOARD, EDITING);
    });
    (closed || ui.input(|input| input.key_pressed(egui::Key::F1))).then_some(Request::CloseDialog)
}

fn list(ui: &mut Ui, title: &str, lines: Lines, shortcuts: &[Shortcut]) {
    section(ui, title);
    let mut lines: Vec<_> = lines.iter().map(|&(keys, help)| (keys.to_owned(), help)).collect();
    lines.extend(shortcuts.iter().map(|each| (ui.format_shortcut(&each.keys), each.help)));
    Grid::new(title).min_col_width(92.0).spacing(vec2(6.0, 4.0)).show(ui, |ui| {
        for (keys, help) in lines {
            let keys = keys.replace("OpenBracket", "[").replace("CloseBracket", "]");
            chip(ui, &keys, theme::palette(ui).edge, true);
            ui.small(help);
            ui.end_row();
        }
    });
}
