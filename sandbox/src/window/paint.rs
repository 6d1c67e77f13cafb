//! Picture → egui shapes.

use crate::draw::{Anchor, Color, Mark, Picture};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke};
use surefoot_controller::glam::Vec2;

impl From<Color> for Color32 {
    fn from(Color([red, green, blue, alpha]): Color) -> Self {
        Self::from_rgba_unmultiplied(red, green, blue, alpha)
    }
}

/// Paints `picture` from the top left corner of `rect`, and nothing outside it.
pub(super) fn paint(painter: &Painter, rect: Rect, picture: Picture) {
    let painter = painter.with_clip_rect(rect);
    let place = |point: Vec2| rect.min + egui::vec2(point.x, point.y);
    let path = |points: Vec<Vec2>| points.into_iter().map(place).collect::<Vec<Pos2>>();
    let shape = |mark| match mark {
        Mark::Fill { points, color } => Shape::convex_polygon(path(points), color, Stroke::NONE),
        Mark::Line { points, closed: true, width, color } => Shape::closed_line(path(points), (width, color)),
        Mark::Line { points, closed: false, width, color } => Shape::line(path(points), (width, color)),
        Mark::Dot { center, radius, color } => Shape::circle_filled(place(center), radius, color),
        Mark::Text { text, at, anchor, size, color } => {
            let galley = painter.layout_no_wrap(text, FontId::proportional(size), color.into());
            Shape::galley(alignment(anchor).anchor_size(place(at), galley.size()).min, galley, color.into())
        }
    };
    // Laying out text locks the context, and so does `extend`: the shapes are made first.
    let shapes: Vec<_> = picture.marks.into_iter().map(shape).collect();
    painter.extend(shapes);
}

fn alignment(anchor: Anchor) -> Align2 {
    match anchor {
        Anchor::Left => Align2::LEFT_CENTER,
        Anchor::Middle => Align2::CENTER_CENTER,
        Anchor::Right => Align2::RIGHT_CENTER,
    }
}
