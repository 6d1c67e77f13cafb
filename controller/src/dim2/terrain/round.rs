//! Facets for balls, capsules and rounded shapes: fine near the character and coarse elsewhere.
//!
//! An arc is halved until it is flat enough, so a given stretch of curve has the same facets on
//! every tick, and a planet costs little more than a pebble.

use super::{Bounds, Detail};
use crate::tolerance::{CLEARANCE, ROUNDING};
use glam::DVec2;
use std::f64::consts::FRAC_1_SQRT_2;

/// Writes to `out` the outline of the counter-clockwise convex `core` grown by `radius`.
pub(super) fn grow(core: &[DVec2], radius: f64, region: Bounds, detail: Detail, out: &mut Vec<DVec2>) {
    out.clear();
    let edge_normal =
        |index: usize| -(core[(index + 1) % core.len()] - core[index]).perp().normalize_or(DVec2::Y);
    for (index, &centre) in core.iter().enumerate() {
        let arc = Arc { centre, radius, region, error: CLEARANCE * detail.unit };
        let (first, last) = (edge_normal((index + core.len() - 1) % core.len()), edge_normal(index));
        let mut from = first;
        out.push(arc.point(first));
        for landmark in landmarks_between(first, last, core.len() == 1, detail).chain([last]) {
            arc.add(from, landmark, out);
            from = landmark;
        }
    }
}

/// The normals at which a curve must have a corner, counter-clockwise from `first` to `last`:
/// its extremes along each axis, and where it turns from ground to wall and from wall to ceiling.
fn landmarks_between(
    first: DVec2,
    last: DVec2,
    is_full_turn: bool,
    detail: Detail,
) -> impl Iterator<Item = DVec2> {
    let limit =
        DVec2::new((1.0 - detail.ground_normal_y * detail.ground_normal_y).sqrt(), detail.ground_normal_y);
    let ceiling = DVec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2);
    let mirror = |normal: DVec2| DVec2::new(-normal.x, normal.y);
    let all =
        [mirror(limit), DVec2::NEG_X, mirror(ceiling), DVec2::NEG_Y, ceiling, DVec2::X, limit, DVec2::Y];
    let is_ahead = move |normal: DVec2| first.perp_dot(normal) > ROUNDING;
    let start = (0..all.len()).find(|&i| is_ahead(all[i]) && !is_ahead(all[(i + all.len() - 1) % all.len()]));
    let in_turn = all.into_iter().cycle().skip(start.unwrap_or(0)).take(all.len());
    in_turn.filter(move |&normal| is_full_turn || (is_ahead(normal) && normal.perp_dot(last) > ROUNDING))
}

struct Arc {
    centre: DVec2,
    radius: f64,
    region: Bounds,
    error: f64,
}

impl Arc {
    fn point(&self, normal: DVec2) -> DVec2 {
        self.centre + normal * self.radius
    }

    /// Adds the corners after normal `from` up to normal `to`, which lie in one quadrant.
    fn add(&self, from: DVec2, to: DVec2, out: &mut Vec<DVec2>) {
        let middle = (from + to) / 2.0;
        let bulge = self.radius * (1.0 - middle.length());
        let is_near = Bounds::swept(self.point(from), self.point(to), DVec2::ZERO).touches(self.region);
        if is_near && bulge > self.error.max(self.radius * ROUNDING) {
            let middle = middle.normalize();
            self.add(from, middle, out);
            self.add(middle, to, out);
        } else {
            out.push(self.point(to));
        }
    }
}
