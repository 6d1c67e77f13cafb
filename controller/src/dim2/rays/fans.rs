//! Fans alone, as the tutorial casts them: from the outline of the box less its skin.
//!
//! ```text
//!   +---------+
//!   | o     o-|-->       The origins `o` are all that the mover knows of the box. Each stays a skin
//!   | o     o-|-->       away from the face that its ray hits, and follows that face to its end.
//!   |         |  =====   Still terrain that lies between two rays, or only in the skin, is missed.
//!   | o     o-|-->
//!   +---------+
//! ```

use super::Side;
use crate::dim2::Settings;
use crate::dim2::mover::{Caster, Impact, Ray, Rules, Sweep};
use crate::dim2::terrain::{Edge, Face, Piece};
use crate::tolerance::{CEILING_NORMAL_Y, CLEARANCE, ROUNDING};
use glam::DVec2;

/// A ray is this many skins longer than the move. One would do for a face that it meets squarely; the
/// rest finds a face that it meets at a shallow angle before the skin is used up.
const EXTRA_LENGTH: f64 = 4.0;

pub(super) struct Fans {
    /// The rays on a side that faces along x, and along y.
    counts: [u32; 2],
    /// From the outline of the mover's box to the origins: the skin, less the clearance that the box already has.
    inset: f64,
    ground_normal_y: f64,
}

impl Fans {
    pub fn new(counts: [u32; 2], settings: &Settings, rules: Rules) -> Self {
        let skin = rules.margin.min(f64::from(settings.size.min_element()) / 4.0);
        let inset = (skin - CLEARANCE * f64::from(settings.length_unit)).max(0.0);
        Self { counts, inset, ground_normal_y: rules.ground_normal_y() }
    }

    /// Where the rays of `sweep` start: the vertical fan, then the side fan.
    fn origins(&self, sweep: &Sweep) -> impl Iterator<Item = DVec2> {
        let sides = [1, 0].into_iter().filter_map(|axis| Side::leading(sweep, sweep.half - self.inset, axis));
        sides.flat_map(|side| side.fan(self.counts[side.axis]))
    }

    fn miss(&self, sweep: &Sweep, from: DVec2) -> Ray {
        Ray { from, to: from + sweep.line.direction * self.ray_length(sweep.max_distance), hit: None }
    }

    /// From a face with `normal` to an origin that rests against it. The vertical fans hold ground and
    /// ceilings, and the side fans hold the rest, so a corner of the box dips into a slope.
    fn standoff(&self, piece: &Piece, normal: DVec2) -> DVec2 {
        let whole = DVec2::splat(self.inset).copysign(normal);
        if !piece.source.is_still() && normal.x * normal.y != 0.0 {
            // A moving solid would push that corner out again on every tick.
            whole
        } else if normal.y >= self.ground_normal_y || normal.y <= CEILING_NORMAL_Y {
            whole.with_x(0.0)
        } else {
            whole.with_y(0.0)
        }
    }

    fn cast(&self, from: DVec2, sweep: &Sweep, piece: &Piece, edges: &[Edge]) -> Ray {
        let (direction, length) = (sweep.line.direction, self.ray_length(sweep.max_distance));
        let interval = piece.clip(edges, from, DVec2::ZERO, &sweep.line);
        let Some(interval) = interval.filter(|interval| (0.0..=length).contains(&interval.enter)) else {
            return self.miss(sweep, from);
        };
        let (normal, to) = (interval.face.normal(edges), from + direction * interval.enter);
        let distance = interval.enter + self.standoff(piece, normal).dot(normal) / normal.dot(direction);
        Ray { from, to, hit: Some((Impact { distance, face: interval.face }, to)) }
    }
}

impl Caster for Fans {
    const SKIPS_LOWER_PIECES: bool = false;

    fn impact(
        &self,
        sweep: &Sweep,
        piece: &Piece,
        edges: &[Edge],
        trace: &mut impl FnMut(Ray),
    ) -> Option<Impact> {
        let rays = self.origins(sweep).map(|from| self.cast(from, sweep, piece, edges));
        let impacts = rays.inspect(|&ray| trace(ray)).filter_map(|ray| Some(ray.hit?.0));
        impacts
            .filter(|impact| impact.distance <= sweep.max_distance)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn trace_open_air(&self, sweep: &Sweep, trace: &mut impl FnMut(Ray)) {
        self.origins(sweep).for_each(|from| trace(self.miss(sweep, from)));
    }

    fn ray_length(&self, length: f64) -> f64 {
        length + EXTRA_LENGTH * self.inset
    }

    /// The box leaves a face when the last of the origins that rest against it does.
    fn face_extent(&self, sweep: &Sweep, piece: &Piece, edges: &[Edge], impact: Impact) -> [DVec2; 2] {
        let normal = impact.face.normal(edges);
        let (mut ends, standoff) = (piece.ends(edges, impact.face), self.standoff(piece, normal));
        let upper = usize::from(ends[1].y >= ends[0].y);
        ends = ends.map(|end| end + standoff);
        if standoff.y == 0.0 && normal.y > -ROUNDING {
            // Over the top of a wall, the bottom fan takes over from the side fan.
            ends[upper] += DVec2::Y * self.inset - standoff;
        }
        let rests = |&from: &DVec2| {
            let hit = self.cast(from, sweep, piece, edges).hit;
            hit.is_some_and(|(it, _)| {
                it.face == impact.face && it.distance <= impact.distance + sweep.line.graze
            })
        };
        let mut offsets = self.origins(sweep).filter(rests).map(|from| from - sweep.centre);
        let first = offsets.next().unwrap_or_default();
        let last = offsets.last().filter(|_| !matches!(impact.face, Face::Edge(_))).unwrap_or(first);
        [ends[0] - first.max(last), ends[1] - first.min(last)]
    }

    fn gap(&self, sweep: &Sweep, _: &Piece, edges: &[Edge], impact: Impact) -> f64 {
        impact.distance * -impact.face.normal(edges).dot(sweep.line.direction)
    }

    /// A still piece is missed unless a ray starts inside it.
    fn misses(&self, piece: &Piece, edges: &[Edge], centre: DVec2, half: DVec2) -> bool {
        let sides = [0, 1].into_iter().flat_map(|axis| {
            [false, true].map(|is_high| Side::new(centre, half - self.inset, axis, is_high))
        });
        let mut origins = sides.flat_map(|side| side.fan(self.counts[side.axis]));
        piece.source.is_still()
            && piece.overlaps(edges, centre, half)
            && !origins.any(|origin| piece.overlaps(edges, origin, DVec2::ZERO))
    }
}
