//! PhysicsObject, mended: a box cast along the ground normal, then a vertical one.
//!
//! 1. Take the ground normal from what is under the box now; in the air there is none.
//! 2. The along-ground pass. What a slope cuts off is walked along it, not lost, and a face too
//!    steep to stand on is a wall.
//! 3. The vertical pass, which slides along steep faces and overhangs. A jump makes it first,
//!    so that it clears the slope that it leaves.
//!
//! No pass ever backs off unchecked, which is how the published controller sinks into terrain.

use super::Scratch;
use super::mover::{Caster, Impact, Move, Mover, Ray, Rules, Sweep};
use super::outcome::Outcome;
use super::terrain::{Edge, Piece};
use glam::DVec2;

/// Makes one move and returns where the centre ends.
pub(super) fn advance(step: &Move<'_>, scratch: &mut Scratch, outcome: &mut Outcome) -> DVec2 {
    let rules = rules(step, scratch);
    Mover::begin(step, BoxCast, rules, scratch, outcome).run(|body, wanted| {
        body.keep_to_ground();
        if wanted.y > 0.0 {
            body.rise(wanted.y);
        }
        let beyond_ground = body.walk(wanted.x);
        if !body.is_grounded() {
            body.fly(beyond_ground);
        }
        if wanted.y <= 0.0 && !body.is_grounded() {
            body.fall(-wanted.y);
        }
    })
}

/// The shortest move that takes a box which has just grown by `growth` out of the solids, if one is as short as that.
pub(super) fn find_room(step: &Move<'_>, growth: DVec2, scratch: &mut Scratch) -> Option<DVec2> {
    let rules = rules(step, scratch);
    Mover::begin(step, BoxCast, rules, scratch, &mut Outcome::default()).find_room(growth)
}

#[inline]
fn rules(step: &Move<'_>, scratch: &mut Scratch) -> Rules {
    let own = &step.settings.shape_cast;
    let by_default = || scratch.least_normal_y(step.settings.body.max_slope);
    let ground_normal_y =
        own.min_ground_normal_y.map_or_else(by_default, |least| f64::from(least.next_down()));
    Rules {
        margin: f64::from(own.shell_radius),
        climb_normal_y: ground_normal_y,
        descend_normal_y: ground_normal_y,
    }
}

/// Sweeps the whole box.
struct BoxCast;

impl Caster for BoxCast {
    const IS_BOX: bool = true;

    #[inline(always)]
    fn impact(
        &self,
        sweep: &Sweep,
        piece: &Piece,
        edges: &[Edge],
        _: &mut impl FnMut(Ray),
    ) -> Option<Impact> {
        sweep.impact(piece.clip(edges, sweep.centre, sweep.half, &sweep.line)?)
    }
}
