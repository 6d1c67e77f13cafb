//! Controller2D, mended: fans of rays that start a skin inside the box.
//!
//! 1. Descend: the bottom fan finds the slope under the box.
//! 2. Side rays follow that slope, up to the climb and descend angles, and stop at walls.
//! 3. Vertical rays land, slide or meet a ceiling. A jump casts them first, to outrun its slope.
//!
//! A fan misses what lies between its rays. But a box and a convex piece can first touch in only
//! two ways, and there is a ray for each:
//!
//! ```text
//!   +-----+                      +-----+
//!   |     |   a corner of the    |     | <---<   a corner of the piece meets a side of
//!   +-----+--->/  box meets a    +-----+         the box: a ray cast back from that corner
//!             /   face
//! ```

use super::mover::{Caster, Move, Mover, Rules, Sweep, Touch};
use super::outcome::Outcome;
use super::terrain::{Face, Line, Nearby, Piece, Slant};
use super::tolerance::{PARALLEL, least_normal_y};
use super::{Decision, Hit, Query, Scratch};
use glam::DVec2;

/// The most rays in one fan.
const MOST_RAYS: u32 = 256;

/// Makes one move and returns where the centre ends.
pub(super) fn advance(step: Move<'_>, scratch: &mut Scratch, outcome: &mut Outcome) -> DVec2 {
    let (own, by_default) = (&step.settings.rays, least_normal_y(step.settings.body.max_slope));
    let rules = Rules {
        margin: f64::from(own.skin),
        climb_normal_y: own.max_climb_angle.map_or(by_default, least_normal_y),
        descend_normal_y: own.max_descend_angle.map_or(by_default, least_normal_y),
    };
    let fans = Fans {
        counts: [own.horizontal_rays, own.vertical_rays].map(|count| count.clamp(2, MOST_RAYS)),
        skin: rules.margin,
    };
    Mover::begin(step, fans, rules, scratch, outcome).run(|body, wanted| {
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

struct Fans {
    /// The rays on a side that faces along x, and along y.
    counts: [u32; 2],
    skin: f64,
}

/// A side of the box that leads the way.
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
    #[inline(always)]
    fn leading(sweep: &Sweep, axis: usize) -> Option<Self> {
        let (heading, mut first_corner) = (sweep.line.direction[axis], sweep.centre - sweep.half);
        if heading > 0.0 {
            first_corner[axis] += 2.0 * sweep.half[axis];
        }
        let opposite =
            [[Face::Right, Face::Left], [Face::Top, Face::Bottom]][axis][usize::from(heading > 0.0)];
        (heading.abs() > PARALLEL).then_some(Self {
            axis,
            first_corner,
            length: 2.0 * sweep.half[1 - axis],
            opposite,
        })
    }

    /// Where each of `count` rays crosses this side, from corner to corner.
    #[inline(always)]
    fn fan(self, count: u32) -> impl Iterator<Item = DVec2> {
        let spacing = DVec2::AXES[1 - self.axis] * (self.length / f64::from(count - 1));
        (0..count).map(move |index| self.first_corner + spacing * f64::from(index))
    }

    /// The corner of `piece` that is nearest along this side's axis, and how far a ray cast back from it goes to meet the side.
    #[inline(always)]
    fn cast_back(self, sweep: &Sweep, piece: &Piece, slants: &[Slant]) -> Option<(DVec2, Touch)> {
        let (corner, across) = (piece.ends(slants, self.opposite)[0], 1 - self.axis);
        let distance = (corner[self.axis] - self.first_corner[self.axis]) * sweep.line.inverse[self.axis];
        let along_side = corner[across] - sweep.line.direction[across] * distance - self.first_corner[across];
        // It overlaps the corner rays by as much as they may graze, so that nothing slips between.
        let overlap = 2.0 * sweep.line.graze;
        let meets = (-overlap..=self.length + overlap).contains(&along_side)
            && (-sweep.run_up..=sweep.reach).contains(&distance);
        meets.then_some((corner, Touch { distance, face: self.opposite }))
    }
}

#[inline(always)]
fn ray(sweep: &Sweep, through: DVec2, piece: &Piece, slants: &[Slant]) -> Option<Touch> {
    let passage = piece.clip(slants, through, DVec2::ZERO, &sweep.line)?;
    sweep.meets(&passage).then_some(Touch { distance: passage.enter, face: passage.face })
}

impl Fans {
    /// Casts the fan of one side at `piece`, and the ray back from its corner, and keeps the nearest touch in `first`.
    #[inline(always)]
    fn cast_from(
        &self,
        side: Side,
        sweep: &Sweep,
        piece: &Piece,
        slants: &[Slant],
        first: &mut Option<Touch>,
    ) {
        let mut keep = |touch: Touch| {
            let is_nearer = touch.distance < first.map_or(f64::INFINITY, |first| first.distance);
            *first = std::hint::select_unpredictable(is_nearer, Some(touch), *first);
        };
        // Rays that run square onto a box all meet it equally far away, so the first to hit will do.
        let is_square_on = slants.is_empty() && sweep.line.direction[1 - side.axis] == 0.0;
        for through in side.fan(self.counts[side.axis]) {
            let Some(touch) = ray(sweep, through, piece, slants) else { continue };
            keep(touch);
            if is_square_on {
                return;
            }
        }
        if let Some((_, touch)) = side.cast_back(sweep, piece, slants) {
            keep(touch);
        }
    }
}

impl Caster for Fans {
    #[inline]
    fn touch(&self, sweep: &Sweep, piece: &Piece, slants: &[Slant]) -> Option<Touch> {
        if Piece::is_passed_by(slants, sweep.centre, sweep.half, sweep.line.direction * sweep.reach) {
            return None;
        }
        let mut first = None;
        // Most casts go straight down. With the direction a constant, each ray loses its tests of it.
        if sweep.line.direction == DVec2::NEG_Y {
            let down = Sweep { line: Line::new(DVec2::NEG_Y, sweep.line.graze), ..*sweep };
            self.cast_from(Side::leading(&down, 1)?, &down, piece, slants, &mut first);
            return first;
        }
        if let Some(side) = Side::leading(sweep, 1) {
            self.cast_from(side, sweep, piece, slants, &mut first);
        }
        if let Some(side) = Side::leading(sweep, 0) {
            self.cast_from(side, sweep, piece, slants, &mut first);
        }
        first
    }

    fn describe(&self, sweep: &Sweep, near: &Nearby, whole: Query, queries: &mut Vec<Query>) {
        let direction = sweep.line.direction;
        let mut add = |from: DVec2, to: DVec2, found: Option<(&Piece, Touch, DVec2)>| {
            let hit = found.map(|(piece, touch, point)| Hit {
                point: point.as_vec2(),
                normal: touch.face.normal(near.slants_of(piece)).as_vec2(),
                collider: piece.source.collider,
            });
            let counts = |hit: Hit| whole.hit.is_some_and(|first| first.normal == hit.normal);
            let decision = hit
                .map_or(Decision::Clear, |hit| if counts(hit) { whole.decision } else { Decision::Ignored });
            queries.push(Query {
                from: from.as_vec2(),
                to: to.as_vec2(),
                half_size: None,
                hit,
                decision,
                ..whole
            });
        };
        let blocking = || near.pieces.iter().filter(|piece| piece.source.role != super::Role::Ladder);
        for side in [1, 0].into_iter().filter_map(|axis| Side::leading(sweep, axis)) {
            for through in side.fan(self.counts[side.axis]) {
                let hits = blocking()
                    .filter_map(|piece| Some((piece, ray(sweep, through, piece, near.slants_of(piece))?)));
                let first = hits.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
                let end = through + direction * first.map_or(sweep.reach, |(_, touch)| touch.distance);
                add(through - direction * self.skin, end, first.map(|(piece, touch)| (piece, touch, end)));
            }
            for piece in blocking() {
                if let Some((corner, touch)) = side.cast_back(sweep, piece, near.slants_of(piece)) {
                    add(
                        corner,
                        corner - direction * (touch.distance + self.skin),
                        Some((piece, touch, corner)),
                    );
                }
            }
        }
    }
}
