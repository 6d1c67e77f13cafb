//! Marks in pixels: all that a back end has to know.

use super::Color;
use surefoot_controller::glam::Vec2;

/// Marks in painting order, cut off at `size`. The origin is the top left and y points down.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Picture {
    pub size: Vec2,
    pub marks: Vec<Mark>,
}

/// One thing to paint.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    /// A convex outline, filled.
    Fill {
        points: Vec<Vec2>,
        color: Color,
    },
    Line {
        points: Vec<Vec2>,
        closed: bool,
        width: f32,
        color: Color,
    },
    Dot {
        center: Vec2,
        radius: f32,
        color: Color,
    },
    /// One line of text, `size` pixels to the em.
    Text {
        text: String,
        at: Vec2,
        anchor: Anchor,
        size: f32,
        color: Color,
    },
}

/// Which end of a text lies at its position. Vertically it is centred there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Left,
    Middle,
    Right,
}

impl Picture {
    pub fn new(size: Vec2) -> Self {
        Self { size, marks: Vec::new() }
    }

    pub fn filled(size: Vec2, color: Color) -> Self {
        let mut picture = Self::new(size);
        picture.fill_box(Vec2::ZERO, size, color);
        picture
    }

    pub fn fill_box(&mut self, min: Vec2, max: Vec2, color: Color) {
        self.marks.push(Mark::Fill { points: corners(min, max), color });
    }

    pub fn outline_box(&mut self, min: Vec2, max: Vec2, width: f32, color: Color) {
        self.marks.push(Mark::Line { points: corners(min, max), closed: true, width, color });
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.marks.push(Mark::Line { points: vec![from, to], closed: false, width, color });
    }

    pub fn dot(&mut self, center: Vec2, radius: f32, color: Color) {
        self.marks.push(Mark::Dot { center, radius, color });
    }

    pub fn text(&mut self, text: impl Into<String>, at: Vec2, anchor: Anchor, size: f32, color: Color) {
        self.marks.push(Mark::Text { text: text.into(), at, anchor, size, color });
    }
}

/// The pixels that an average letter of a label takes.
pub(crate) const LETTER: Vec2 = Vec2::new(6.0, 16.0);

/// Where the `middle` of a label goes, so that no edge of a view of this `width` cuts it.
pub(crate) fn kept_whole(middle: f32, label: &str, width: f32) -> f32 {
    let half = LETTER.x * (label.chars().count() as f32 + 1.0) / 2.0;
    let is_in_view = (-half..width + half).contains(&middle);
    if is_in_view { middle.min(width - half).max(half) } else { middle }
}

fn corners(min: Vec2, max: Vec2) -> Vec<Vec2> {
    vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}
