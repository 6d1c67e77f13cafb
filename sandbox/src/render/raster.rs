//! Sheet → pixels.

use super::font::{BASELINE, Font};
use super::sheet::Sheet;
use crate::draw::{Anchor, Color, Mark};
use anyhow::{Context, Result};
use surefoot_controller::glam::Vec2;
use tiny_skia::{FillRule, IntRect, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

/// The density that keeps a still picture sharp on a fine screen.
pub(super) const SHARP: f32 = 2.0;
/// Ems added around each letter: the typeface is too light to be read unhinted at small sizes.
const TEXT_WEIGHT: f32 = 0.025;

/// Paints `density` pixels for each of the sheet's, in both directions.
pub(super) fn paint(sheet: &Sheet, font: &Font, density: f32) -> Result<Pixmap> {
    let size = (sheet.size * density).ceil().as_uvec2();
    let mut page = Pixmap::new(size.x, size.y).context("the sheet has no area")?;
    for (origin, picture) in &sheet.pictures {
        // Painting on a copy of its part of the page cuts the picture off, far faster than a mask.
        let (corner, size) = ((*origin * density).as_ivec2(), (picture.size * density).as_uvec2());
        let rect = IntRect::from_xywh(corner.x, corner.y, size.x, size.y);
        let mut part = rect.and_then(|rect| page.clone_rect(rect)).context("a picture is off its sheet")?;
        for mark in &picture.marks {
            // A mark with no extent has no path, and nothing to paint.
            let _ = paint_mark(&mut part, mark, font, Transform::from_scale(density, density));
        }
        paste(&part, &mut page, corner.x as usize, corner.y as usize);
    }
    Ok(page)
}

fn paste(part: &Pixmap, page: &mut Pixmap, left: usize, top: usize) {
    let (part_width, page_width) = (part.width() as usize, page.width() as usize);
    for (from, to) in part.pixels().chunks(part_width).zip(page.pixels_mut().chunks_mut(page_width).skip(top))
    {
        to[left..left + part_width].copy_from_slice(from);
    }
}

fn paint_mark(pixmap: &mut Pixmap, mark: &Mark, font: &Font, transform: Transform) -> Option<()> {
    let pen = |width| Stroke { width, miter_limit: 2.0, ..Stroke::default() };
    match *mark {
        Mark::Fill { ref points, color } => {
            pixmap.fill_path(&path(points, true)?, &ink(color), FillRule::Winding, transform, None);
        }
        Mark::Line { ref points, closed, width, color } => {
            pixmap.stroke_path(&path(points, closed)?, &ink(color), &pen(width), transform, None);
        }
        Mark::Dot { center, radius, color } => {
            let disc = PathBuilder::from_circle(center.x, center.y, radius)?;
            pixmap.fill_path(&disc, &ink(color), FillRule::Winding, transform, None);
        }
        Mark::Text { ref text, at, anchor, size, color } => {
            let before = match anchor {
                Anchor::Left => 0.0,
                Anchor::Middle => font.width(text, size) / 2.0,
                Anchor::Right => font.width(text, size),
            };
            let placed = transform.pre_translate(at.x - before, (at.y + size * BASELINE).round());
            let letters = font.outline(text, size)?;
            pixmap.fill_path(&letters, &ink(color), FillRule::Winding, placed, None);
            pixmap.stroke_path(&letters, &ink(color), &pen(size * TEXT_WEIGHT), placed, None);
        }
    }
    Some(())
}

fn path(points: &[Vec2], closed: bool) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    if closed {
        path.close();
    }
    path.finish()
}

fn ink(Color([red, green, blue, alpha]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
