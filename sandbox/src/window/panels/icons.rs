//! Line drawings for the editor's tools and tiles. No font has them.

use crate::window::workbench::Tool;
use egui::{Atom, Button, IdSalt, Response, RichText, Shape, Ui, Vec2, vec2};
use surefoot_scenes::Tile;

/// Points across an icon.
const SIDE: f32 = 12.0;

/// Open lines through points of a grid that is [`SIDE`] across, with y down.
#[derive(Clone, Copy)]
pub(super) struct Icon(&'static [&'static [[u8; 2]]]);

const SQUARE: &[[u8; 2]] = &[[0, 0], [12, 0], [12, 12], [0, 12], [0, 0]];
const CROSS: [&[[u8; 2]]; 2] = [&[[0, 0], [12, 12]], &[[12, 0], [0, 12]]];
const LADDER: Icon = Icon(&[
    &[[2, 0], [2, 12]],
    &[[10, 0], [10, 12]],
    &[[2, 2], [10, 2]],
    &[[2, 6], [10, 6]],
    &[[2, 10], [10, 10]],
]);

impl From<Tool> for Icon {
    fn from(tool: Tool) -> Self {
        Self(match tool {
            Tool::Select => &[&[[2, 0], [2, 11], [5, 8], [10, 8], [2, 0]], &[[5, 8], [8, 12]]],
            Tool::Box => &[&[[0, 2], [12, 2], [12, 10], [0, 10], [0, 2]]],
            Tool::Polygon => &[&[[0, 11], [2, 3], [9, 0], [12, 11], [0, 11]]],
            Tool::Tiles => &[SQUARE, &[[6, 0], [6, 12]], &[[0, 6], [12, 6]]],
            Tool::Ladder => LADDER.0,
            Tool::Path => &[&[[0, 11], [5, 4], [12, 4]], &[[9, 1], [12, 4], [9, 7]]],
            Tool::Spawn => &[&[[6, 0], [6, 9]], &[[2, 5], [6, 9], [10, 5]], &[[0, 12], [12, 12]]],
            Tool::Crate => &[SQUARE, CROSS[0], CROSS[1]],
            Tool::Walker => {
                &[&[[4, 0], [8, 0], [8, 3], [4, 3], [4, 0]], &[[6, 3], [6, 7], [2, 12]], &[[6, 7], [10, 12]]]
            }
            Tool::Hazard => &[&[[0, 12], [3, 2], [6, 12], [9, 2], [12, 12], [0, 12]]],
            Tool::Spring => {
                &[&[[0, 0], [12, 0]], &[[6, 0], [10, 3], [2, 6], [10, 9], [6, 12]], &[[0, 12], [12, 12]]]
            }
            Tool::Checkpoint => &[&[[2, 12], [2, 0], [11, 3], [2, 7]]],
            Tool::Goal => &[&[[6, 0], [10, 12], [0, 4], [12, 4], [2, 12], [6, 0]]],
        })
    }
}

impl From<Tile> for Icon {
    fn from(tile: Tile) -> Self {
        Self(match tile {
            Tile::Full => &[SQUARE],
            Tile::Rising => &[&[[0, 12], [12, 0], [12, 12], [0, 12]]],
            Tile::Falling => &[&[[0, 0], [12, 12], [0, 12], [0, 0]]],
            Tile::OneWay => &[&[[0, 2], [12, 2]], &[[3, 9], [6, 6], [9, 9]]],
            Tile::Ladder => LADDER.0,
            _ => &CROSS,
        })
    }
}

/// A button of at least `size`, with `icon` before its label.
pub(super) fn button(ui: &mut Ui, icon: Icon, label: &str, is_chosen: bool, size: Vec2) -> Response {
    let id = IdSalt::new("icon");
    let atoms = (Atom::custom(id, Vec2::splat(SIDE)), RichText::new(label).size(13.0));
    let shown = Button::new(atoms).selected(is_chosen).min_size(size).atom_ui(ui);
    if let Some(rect) = shown.rect(id) {
        let corner = rect.min.round() + Vec2::splat(0.5);
        let line = |points: &&[[u8; 2]]| {
            let points = points.iter().map(|&[x, y]| corner + vec2(x.into(), y.into()));
            Shape::line(points.collect(), (1.0, ui.visuals().text_color()))
        };
        ui.painter().add(Shape::Vec(icon.0.iter().map(line).collect()));
    }
    shown.response
}
