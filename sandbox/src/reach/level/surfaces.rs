//! Where the character can stand, from geometry alone.
//!
//! A box stands on level ground with as little as a toe, and on a slope with its uphill corner.
//! So each walkable edge has a *track*, the line that the middle of the feet follows along it.
//! The parts of a track where the box would overlap a solid or touch a hazard are cut out.
//!
//! ```text
//!   ┌───┐           ┌───┐█
//!   └─·─┴───────────┴─·─┘█     the track runs from dot to dot,
//!       ██████████████████     and the surface from the edge to the wall
//! ```

use crate::terrain::{Part, Placement, Terrain2d};
use std::f64::consts::{PI, TAU};
use surefoot_controller::dim2::{Controller, Role, Settings};
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Bounds, Effect, Piece};

/// Metres by which the box may overlap a solid and still fit, as it does for the controllers.
pub(super) const FIT: f64 = 0.001;
/// Metres: the controllers slide past a ledge narrower than this, and over a lip lower than this.
pub(super) const LIP: f64 = 0.022;
/// The most, in metres, that a circle and the facets that stand for it differ.
const FACET_ERROR: f64 = 0.01;
/// A rise over a run that is less than this is level, and two that differ by less are the same.
const SAME_SLOPE: f64 = 1e-6;
/// Degrees added to the slope limit, so that a slope drawn exactly at it is walkable.
const SLOPE_SLACK: f64 = 0.01;

/// A straight stretch of ground that the character fits on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Surface {
    /// Its left end, where its solid is drawn.
    pub from: DVec2,
    /// Its right end. The tip of a spike has no length.
    pub to: DVec2,
    /// The way of the middle of the feet along it, from left to right.
    pub track: [DVec2; 2],
    /// The index in the level of the solid under its left end.
    pub solid: Option<usize>,
    /// The index in the terrain of its moving solid.
    pub mover: Option<usize>,
    /// It is the top of a crate, and so no part of the level's own ground.
    pub is_crate: bool,
    /// Its rise over its run.
    slope: f64,
}

impl Surface {
    /// The point of the track that is straight above or below `x`, or else its nearer end.
    pub fn track_at(&self, x: f64) -> DVec2 {
        let x = x.max(self.track[0].x).min(self.track[1].x);
        DVec2::new(x, self.track[0].y + (x - self.track[0].x) * self.slope)
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let along = (self.to - self.from).normalize_or_zero();
        self.from + along * (point - self.from).dot(along).clamp(0.0, self.from.distance(self.to))
    }

    /// Where its solid is after `seconds`.
    pub fn placement(&self, terrain: &Terrain2d, seconds: f64) -> Placement {
        let mover = self.mover.and_then(|mover| terrain.movers.get(mover));
        mover.map(|mover| mover.placement(seconds)).unwrap_or_default()
    }

    /// What surfaces on one straight line have in common.
    fn line(&self) -> impl Ord + use<> {
        let height = self.from.y - self.from.x * self.slope;
        (self.mover, self.is_crate, (self.slope / SAME_SLOPE).round() as i64, (height / FIT).round() as i64)
    }
}

/// Every surface of `terrain`, with those that continue each other in a straight line joined.
/// Its solids from `first_crate` on stand for crates.
pub(super) fn find(terrain: &Terrain2d, settings: &Settings, first_crate: usize) -> Vec<Surface> {
    let (size, steepest) = (settings.size.as_dvec2(), steepest(settings));
    let mut surfaces = Vec::new();
    for part in terrain.parts.iter().filter(|part| is_ground(part) && !terrain.hurts(part)) {
        let corners = outline(&part.piece);
        let tip = corners.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y));
        let mut edges: Vec<_> = tops(&corners).filter(|&edge| slope_of(edge).abs() <= steepest).collect();
        let is_level_at = |tip: DVec2| edges.iter().any(|&edge| edge.contains(&tip) && slope_of(edge) == 0.0);
        edges.extend(tip.filter(|&tip| !is_level_at(tip)).map(|tip| [tip; 2]));
        for edge in edges {
            surfaces.extend(free_stretches(terrain, part, edge, size, part.solid >= Some(first_crate)));
        }
    }
    joined(surfaces)
}

/// The bounds of every still part with a face that the character slides down, rather than falls past.
pub(super) fn slides(terrain: &Terrain2d, settings: &Settings) -> Vec<Bounds> {
    let steepest = steepest(settings);
    let is_slide = |part: &&Part| tops(&outline(&part.piece)).any(|edge| slope_of(edge).abs() > steepest);
    terrain.parts.iter().filter(|part| is_ground(part)).filter(is_slide).map(|part| part.bounds).collect()
}

fn is_ground(part: &Part) -> bool {
    !part.is_ignored && matches!(part.role, Role::Solid | Role::OneWay)
}

/// The greatest rise over run that the controller stands on.
fn steepest(settings: &Settings) -> f64 {
    let or_limit = |own: Option<f32>| own.unwrap_or(settings.body.max_slope);
    let degrees = match settings.controller {
        Controller::Rays | Controller::RaysClassic => {
            or_limit(settings.rays.max_climb_angle).max(or_limit(settings.rays.max_descend_angle))
        }
        Controller::ShapeCast | Controller::ShapeCastClassic => {
            or_limit(settings.shape_cast.min_ground_normal_y.map(|least| least.acos().to_degrees()))
        }
        _ => or_limit(None),
    };
    (f64::from(degrees) + SLOPE_SLACK).to_radians().tan()
}

/// The corners of a piece, counter-clockwise. A circle has one at its very top.
fn outline(piece: &Piece) -> Vec<DVec2> {
    match *piece {
        Piece::Box { min, max } => vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)],
        Piece::Convex(ref corners) => corners.clone(),
        Piece::Segment(ends) => ends.to_vec(),
        Piece::Circle { center, radius } => {
            let count = 4.0 * (PI * (radius / (2.0 * FACET_ERROR)).sqrt() / 4.0).ceil().max(4.0);
            let corner = |index| center + radius * DVec2::from_angle(TAU * f64::from(index) / count);
            (0..count as u32).map(corner).collect()
        }
    }
}

fn sides(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The edges that face up at all, each from left to right.
fn tops(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    sides(corners).filter(|(from, to)| from.x - to.x > SAME_SLOPE).map(|(from, to)| [to, from])
}

fn slope_of([from, to]: [DVec2; 2]) -> f64 {
    Some((to.y - from.y) / (to.x - from.x)).filter(|slope| slope.abs() > SAME_SLOPE).unwrap_or(0.0)
}

/// The surfaces of one `edge` of `part`. A moving solid is in nothing's way but its own.
fn free_stretches(
    terrain: &Terrain2d,
    part: &Part,
    edge: [DVec2; 2],
    size: DVec2,
    is_crate: bool,
) -> Vec<Surface> {
    let (slope, half) = (slope_of(edge), size / 2.0);
    let toe = DVec2::X * (half.x - LIP.min(half.x / 2.0));
    let track = if slope == 0.0 {
        [edge[0] - toe, edge[1] + toe]
    } else {
        edge.map(|end| end - DVec2::X * half.x * slope.signum())
    };
    let centres = track.map(|feet| feet + DVec2::Y * half.y);
    let swept = Bounds::around(centres);
    let is_in_the_way = |other: &&Part| {
        other.role == Role::Solid
            && !other.is_ignored
            && other.mover == part.mover
            && !std::ptr::eq(*other, part)
    };
    let (min, max) = (swept.min - half - FIT, swept.max + half + FIT);
    // A solid that hurts need only be underfoot.
    let extent = |other: &Part| half - DVec2::new(FIT, if terrain.hurts(other) { -FIT } else { FIT });
    let solids = terrain.near(min, max).filter(is_in_the_way).map(|other| (&other.piece, extent(other)));
    let hazards =
        terrain.zones_near(min, max).filter(|zone| zone.effect == Effect::Hazard && part.mover.is_none());
    let obstacles = solids.chain(hazards.map(|zone| (&zone.piece, half - FIT)));
    let blocked = obstacles.filter_map(|(piece, half)| overlap(centres, half, &outline(piece)));
    let surface = |[start, end]: [f64; 2]| {
        let free = [start, end].map(|share| track[0].lerp(track[1], share));
        let under = |x: f64| {
            let x = x.clamp(edge[0].x, edge[1].x);
            DVec2::new(x, edge[0].y + (x - edge[0].x) * slope)
        };
        let (from, to) = if slope == 0.0 {
            (under(free[0].x - half.x + FIT), under(free[1].x + half.x - FIT))
        } else {
            (edge[0].lerp(edge[1], start), edge[0].lerp(edge[1], end))
        };
        let is_sliver =
            (slope != 0.0 || from == to) && end - start < 1.0 && free[0].distance(free[1]) < 2.0 * LIP;
        let Part { solid, mover, .. } = *part;
        (!is_sliver).then_some(Surface { from, to, track: free, solid, mover, is_crate, slope })
    };
    gaps(blocked.collect()).into_iter().filter_map(surface).collect()
}

/// The shares of the way between two `centres` at which a box enters and leaves a convex outline.
fn overlap(centres: [DVec2; 2], half: DVec2, corners: &[DVec2]) -> Option<[f64; 2]> {
    let Bounds { min, max } = Bounds::around(corners.iter().copied());
    let upright = [(DVec2::X, max), (DVec2::Y, max), (DVec2::NEG_X, min), (DVec2::NEG_Y, min)];
    let own = sides(corners).filter_map(|(from, to)| Some(((from - to).perp().try_normalize()?, from)));
    let [mut enter, mut leave] = [0.0_f64, 1.0];
    for (normal, on) in upright.into_iter().chain(own) {
        let [start, end] = centres.map(|centre| normal.dot(centre - on) - normal.abs().dot(half));
        match (start >= 0.0, end >= 0.0) {
            (true, true) => return None,
            (true, false) => enter = enter.max(start / (start - end)),
            (false, true) => leave = leave.min(start / (start - end)),
            (false, false) => {}
        }
    }
    (enter < leave).then_some([enter, leave])
}

/// What `blocked` leaves of 0 to 1.
fn gaps(mut blocked: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    blocked.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut free, mut from) = (Vec::new(), 0.0);
    for [enter, leave] in blocked.into_iter().chain([[1.0, 1.0]]) {
        if enter > from {
            free.push([from, enter]);
        }
        from = leave.max(from);
    }
    free
}

fn joined(mut surfaces: Vec<Surface>) -> Vec<Surface> {
    surfaces.sort_by(|a, b| a.line().cmp(&b.line()).then(a.track[0].x.total_cmp(&b.track[0].x)));
    surfaces.dedup_by(|next, kept| {
        let continues = next.line() == kept.line()
            && next.from.x <= kept.to.x + LIP
            && next.track[0].x <= kept.track[1].x + FIT;
        if continues && next.to.x > kept.to.x {
            kept.to = next.to;
        }
        if continues && next.track[1].x > kept.track[1].x {
            kept.track[1] = next.track[1];
        }
        continues
    });
    surfaces.sort_by(|a, b| a.from.x.total_cmp(&b.from.x).then(a.from.y.total_cmp(&b.from.y)));
    surfaces
}
