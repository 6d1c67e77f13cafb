//! The window's typeface, measured and outlined without the window.

use ab_glyph::{Font as _, FontRef, OutlineCurve, Point};
use anyhow::Result;
use tiny_skia::{Path, PathBuilder};

/// How far a line's baseline lies below its middle, in ems.
pub(super) const BASELINE: f32 = 0.35;

pub(super) struct Font {
    face: FontRef<'static>,
    units_per_em: f32,
}

impl Font {
    pub fn new() -> Result<Self> {
        let face = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)?;
        Ok(Self { units_per_em: face.units_per_em().unwrap_or(1.0), face })
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        text.chars().map(|letter| self.advance(letter, size)).sum()
    }

    /// `text` on one line, cut with an ellipsis where it would be wider than `room`.
    pub fn fit(&self, text: &str, size: f32, room: f32) -> String {
        let mut left = room - self.advance('…', size);
        let mut fitted = String::new();
        for letter in text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter }) {
            left -= self.advance(letter, size);
            if left < 0.0 {
                return fitted + "…";
            }
            fitted.push(letter);
        }
        fitted
    }

    /// The letters' outlines, starting at the origin on the baseline, y down.
    pub fn outline(&self, text: &str, size: f32) -> Option<Path> {
        let scale = size / self.units_per_em;
        let mut path = PathBuilder::new();
        let mut pen = 0.0;
        for letter in text.chars() {
            if let Some(outline) = self.face.outline(self.face.glyph_id(letter)) {
                trace(&mut path, &outline.curves, |point| (pen + point.x * scale, -point.y * scale));
            }
            pen += self.advance(letter, size);
        }
        path.finish()
    }

    fn advance(&self, letter: char, size: f32) -> f32 {
        self.face.h_advance_unscaled(self.face.glyph_id(letter)) * size / self.units_per_em
    }
}

fn trace(path: &mut PathBuilder, curves: &[OutlineCurve], place: impl Fn(Point) -> (f32, f32)) {
    let mut reached = None;
    for curve in curves {
        let [start, first, second, end] = match *curve {
            OutlineCurve::Line(start, end) => [start, start, end, end],
            OutlineCurve::Quad(start, control, end) => {
                let toward = |from: Point| Point {
                    x: (from.x + 2.0 * control.x) / 3.0,
                    y: (from.y + 2.0 * control.y) / 3.0,
                };
                [start, toward(start), toward(end), end]
            }
            OutlineCurve::Cubic(start, first, second, end) => [start, first, second, end],
        }
        .map(&place);
        if reached != Some(start) {
            path.move_to(start.0, start.1);
        }
        path.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
        reached = Some(end);
    }
}
