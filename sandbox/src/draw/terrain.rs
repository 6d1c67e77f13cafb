//! The grid and the terrain in view.

use super::props::{draw_ladder, draw_one_way, draw_route, draw_zone};
use super::sketch::Sketch;
use super::{Anchor, Color, Palette, Region};
use crate::terrain::Terrain2d;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::{PI, TAU};
use surefoot_controller::dim2::Role;
use surefoot_controller::glam::{DVec2, Vec2};
use surefoot_scenes::{Effect, Piece};

/// Pixels between grid lines, at least.
const GRID_GAP: f64 = 16.0;
/// Pixels to a metre below which outlines would drown the tiles that they surround.
const OUTLINE_SCALE: f64 = 12.0;
/// The same for seams, which would stripe the terrain.
const SEAM_SCALE: f64 = 20.0;
/// Pixels by which a circle's outline may miss the circle.
const ROUNDNESS: f64 = 0.1;

/// The power of ten, in metres, that is the grid's spacing.
fn grid_power(sketch: &Sketch) -> i32 {
    (GRID_GAP / sketch.camera.scale).log10().ceil() as i32
}

pub(super) fn draw_grid(sketch: &mut Sketch, palette: &Palette) {
    let step = 10_f64.powi(grid_power(sketch));
    let Region { min, max } = sketch.kept;
    let lines = |low: f64, high: f64| {
        let first = (low / step).ceil();
        (0..=((high - low) / step) as usize).map(move |index| (first + index as f64) * step)
    };
    for x in lines(min.x, max.x) {
        sketch.line(DVec2::new(x, min.y), DVec2::new(x, max.y), 1.0, palette.grid);
    }
    for y in lines(min.y, max.y) {
        sketch.line(DVec2::new(min.x, y), DVec2::new(max.x, y), 1.0, palette.grid);
    }
}

/// A bar one grid square long, in the lower left corner.
pub(super) fn draw_scale_bar(sketch: &mut Sketch, palette: &Palette) {
    let power = grid_power(sketch);
    let step = 10_f64.powi(power);
    let from = Vec2::new(12.0, sketch.camera.size.y - 14.0);
    let to = from + Vec2::X * (step * sketch.camera.scale) as f32;
    let label = format!("{step:.*} m", power.min(0).unsigned_abs() as usize);
    sketch.picture.line(from, to, 2.0, palette.muted);
    sketch.picture.text(label, to + Vec2::X * 6.0, Anchor::Left, 12.0, palette.muted);
}

/// Every part in view, where it is after `seconds`.
pub(super) fn draw_parts(sketch: &mut Sketch, terrain: &Terrain2d, seconds: f64, palette: &Palette) {
    let (mut still, mut moving, mut movers) = (Vec::new(), Vec::new(), BTreeSet::new());
    let (mut hurting, mut by_layer) = (Vec::new(), BTreeMap::<&str, Vec<_>>::new());
    for part in terrain.near(sketch.kept.min, sketch.kept.max).filter(|part| terrain.has(part, seconds)) {
        let placement = terrain.placement(part, seconds);
        let mut outline = outline_of(&part.piece, sketch.camera.scale);
        outline.iter_mut().for_each(|point| *point = placement.of(*point));
        movers.extend(part.mover);
        let hurts = !part.is_ignored && terrain.hurts(part);
        hurting.extend(hurts.then(|| outline.clone()));
        match (part.role, part.mover) {
            _ if part.is_ignored => sketch.sides(&outline, 1.0, palette.edge.faded(0.45)),
            (Role::Ladder, _) => draw_ladder(sketch, Region::around(outline), palette),
            (Role::OneWay, None) => draw_one_way(sketch, &outline, palette.edge),
            (Role::OneWay, Some(_)) => draw_one_way(sketch, &outline, palette.moving),
            (_, None)
                if let Some(solid) =
                    part.solid.map(|index| &terrain.level.solids[index]).filter(|it| it.is_imported()) =>
            {
                by_layer.entry(&solid.layer).or_default().push(outline);
            }
            (_, None) => still.push(outline),
            (_, Some(_)) => moving.push(outline),
        }
    }
    for (outlines, palette) in by_layer.iter().map(|(layer, outlines)| (outlines, palette.for_layer(layer))) {
        draw_solids(sketch, outlines, palette.edge, &palette);
    }
    draw_solids(sketch, &still, palette.edge, palette);
    draw_solids(sketch, &moving, palette.moving, palette);
    hurting.iter().for_each(|outline| draw_zone(sketch, outline, Effect::Hazard, palette));
    for zone in terrain.zones_near(sketch.kept.min, sketch.kept.max) {
        draw_zone(sketch, &outline_of(&zone.piece, sketch.camera.scale), zone.effect, palette);
    }
    for mover in movers.into_iter().map(|index| &terrain.movers[index]) {
        let offsets = std::iter::once(DVec2::ZERO).chain(mover.route.path.iter().map(|stop| stop.truncate()));
        draw_route(sketch, &offsets.map(|offset| mover.pivot + offset).collect::<Vec<_>>(), palette);
    }
}

/// Edges go under every fill, so only those that face the air stay visible; seams go on top.
pub(super) fn draw_solids(sketch: &mut Sketch, outlines: &[Vec<DVec2>], edge: Color, palette: &Palette) {
    let (thin, thick): (Vec<_>, Vec<_>) = outlines.iter().partition(|outline| outline.len() == 2);
    let outlined = sketch.camera.scale >= OUTLINE_SCALE;
    if outlined {
        thick.iter().for_each(|outline| sketch.sides(outline, 3.0, edge));
    }
    for outline in &thick {
        sketch.fill(outline, if outlined { palette.solid } else { edge });
    }
    if sketch.camera.scale >= SEAM_SCALE {
        thick.iter().for_each(|outline| sketch.sides(outline, 1.0, palette.seam));
    }
    for ends in &thin {
        sketch.line(ends[0], ends[1], 2.0, edge);
    }
}

fn outline_of(piece: &Piece, scale: f64) -> Vec<DVec2> {
    match *piece {
        Piece::Box { min, max } => Region { min, max }.corners().to_vec(),
        Piece::Convex(ref points) => points.clone(),
        Piece::Segment(ends) => ends.to_vec(),
        Piece::Circle { center, radius } => {
            let sides = (PI * (radius * scale / (2.0 * ROUNDNESS)).sqrt()).clamp(12.0, 4096.0) as u32;
            let corner = |side| center + DVec2::from_angle(TAU * f64::from(side) / f64::from(sides)) * radius;
            (0..sides).map(corner).collect()
        }
    }
}
