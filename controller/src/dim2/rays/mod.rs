//! Controller2D, mended: fans of rays that start inside the box.
//!
//! 1. Descend: the bottom fan finds the slope under the box.
//! 2. Side rays follow that slope, up to the climb and descend angles, and stop at walls.
//! 3. Vertical rays land, slide or meet a ceiling. A jump casts them first, to outrun its slope.
//!
//! The setting `corner_rays` chooses what it casts: [`CornerRays`], which miss nothing, or [`Fans`] alone.

mod corner_rays;
mod fans;

use super::Scratch;
use super::mover::{Caster, Move, Mover, Rules, Sweep};
use super::outcome::Outcome;
use super::terrain::Face;
use crate::tolerance::{ROUNDING, least_normal_y};
use corner_rays::CornerRays;
use fans::Fans;
use glam::DVec2;

/// The most rays in one fan.
const MOST_RAYS: u32 = 256;

/// Makes one move and returns where the centre ends.
pub(super) fn advance(step: &Move<'_>, scratch: &mut Scratch, outcome: &mut Outcome) -> DVec2 {
    let (own, by_default) = (&step.settings.rays, scratch.least_normal_y(step.settings.body.max_slope));
    let rules = Rules {
        margin: f64::from(own.skin),
        climb_normal_y: own.max_climb_angle.map_or(by_default, least_normal_y),
        descend_normal_y: own.max_descend_angle.map_or(by_default, least_normal_y),
    };
    let counts = [own.horizontal_rays, own.vertical_rays].map(|count| count.clamp(2, MOST_RAYS));
    if own.corner_rays {
        advance_with(CornerRays { counts }, step, rules, scratch, outcome)
    } else {
        advance_with(Fans::new(counts, step.settings, rules), step, rules, scratch, outcome)
    }
}

#[inline(never)]
fn advance_with(
    caster: impl Caster,
    step: &Move<'_>,
    rules: Rules,
    scratch: &mut Scratch,
    outcome: &mut Outcome,
) -> DVec2 {
    Mover::begin(step, caster, rules, scratch, outcome).run(|body, wanted| {
        if wanted.y > 0.0 {
            body.rise(wanted.y);
            return body.fly(wanted.x);
        }
        body.keep_to_ground();
        let beyond_ground = body.walk(wanted.x);
        if !body.is_grounded() {
            body.fly(beyond_ground);
            body.fall(-wanted.y);
        }
    })
}

/// A side of a box.
#[derive(Clone, Copy)]
struct Side {
    /// The axis that it faces along.
    axis: usize,
    first_corner: DVec2,
    length: f64,
    /// The face of a piece that looks back at it.
    opposite: Face,
}

impl Side {
    /// The side that faces along `axis`, the positive way if `is_high`.
    #[inline(always)]
    fn new(centre: DVec2, half: DVec2, axis: usize, is_high: bool) -> Self {
        let mut first_corner = centre - half;
        if is_high {
            first_corner[axis] += 2.0 * half[axis];
        }
        let opposite = [[Face::Right, Face::Left], [Face::Top, Face::Bottom]][axis][usize::from(is_high)];
        Self { axis, first_corner, length: 2.0 * half[1 - axis], opposite }
    }

    /// The side of a box of `half` size that leads `sweep` along `axis`, if the sweep moves along it.
    #[inline(always)]
    fn leading(sweep: &Sweep, half: DVec2, axis: usize) -> Option<Self> {
        let heading = sweep.line.direction[axis];
        (heading.abs() > ROUNDING).then_some(Self::new(sweep.centre, half, axis, heading > 0.0))
    }

    /// Where each of `count` rays crosses this side, from corner to corner.
    #[inline(always)]
    fn fan(self, count: u32) -> impl Iterator<Item = DVec2> {
        let spacing = DVec2::AXES[1 - self.axis] * (self.length / f64::from(count - 1));
        (0..count).map(move |index| self.first_corner + spacing * f64::from(index))
    }
}
