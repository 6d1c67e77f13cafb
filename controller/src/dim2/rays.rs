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
use super::terrain::{Face, Nearby, Piece, Slant};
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

    /// The corner of `piece` that is nearest along this side's axis.
    #[inline(always)]
    fn nearest_corner(self, piece: &Piece, slants: &[Slant]) -> DVec2 {
        piece.ends(slants, self.opposite)[0]
    }

    /// Where a ray cast back from `corner` meets this side.
    #[inline(always)]
    fn cast_back(self, sweep: &Sweep, corner: DVec2) -> Option<Touch> {
        let across = 1 - self.axis;
        let distance = (corner[self.axis] - self.first_corner[self.axis]) * sweep.line.inverse[self.axis];
        let along_side = corner[across] - sweep.line.direction[across] * distance - self.first_corner[across];
        // It overlaps the corner rays by as much as they may graze, so that nothing slips between.
        let overlap = 2.0 * sweep.line.graze;
        let meets = (-overlap..=self.length + overlap).contains(&along_side) && sweep.reaches(distance);
        meets.then_some(Touch { distance, face: self.opposite })
    }
}

#[inline(always)]
fn ray(sweep: &Sweep, through: DVec2, piece: &Piece, slants: &[Slant]) -> Option<Touch> {
    sweep.touch(piece.clip(slants, through, DVec2::ZERO, &sweep.line)?)
}

/// `first`, unless `second` is nearer.
#[inline(always)]
fn nearer(first: Option<Touch>, second: Option<Touch>) -> Option<Touch> {
    let Some(touch) = second else { return first };
    let is_nearer = touch.distance < first.map_or(f64::INFINITY, |first| first.distance);
    std::hint::select_unpredictable(is_nearer, second, first)
}

impl Fans {
    /// Casts the fan of the leading side along `axis` at `piece`, and the ray back from its corner.
    #[inline(always)]
    fn cast_from(&self, axis: usize, sweep: &Sweep, piece: &Piece, slants: &[Slant]) -> Option<Touch> {
        let side = Side::leading(sweep, axis)?;
        let back = || side.cast_back(sweep, side.nearest_corner(piece, slants));
        // Rays that run square onto a box all meet it equally far away. If the first passes it and
        // another does not, its corner lies between them, and the ray back finds that.
        if slants.is_empty() && sweep.line.direction[1 - axis] == 0.0 {
            return ray(sweep, side.first_corner, piece, &[]).or_else(back);
        }
        let mut nearest = None;
        for through in side.fan(self.counts[axis]) {
            nearest = nearer(nearest, ray(sweep, through, piece, slants));
        }
        nearer(nearest, back())
    }
}

impl Caster for Fans {
    #[inline(always)]
    fn touch(&self, sweep: &Sweep, piece: &Piece, slants: &[Slant]) -> Option<Touch> {
        if Piece::is_passed_by(slants, sweep.centre, sweep.half, sweep.line.direction * sweep.reach) {
            return None;
        }
        nearer(self.cast_from(1, sweep, piece, slants), self.cast_from(0, sweep, piece, slants))
    }

    fn describe(
        &self,
        sweep: &Sweep,
        near: &Nearby,
        blocks: &dyn Fn(&Piece) -> bool,
        whole: Query,
        queries: &mut Vec<Query>,
    ) {
        let direction = sweep.line.direction;
        let mut add = |from: DVec2, to: DVec2, hit: Option<Hit>| {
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
        let hit = |piece: &Piece, touch: Touch, point: DVec2| Hit {
            point: point.as_vec2(),
            normal: touch.face.normal(near.slants_of(piece)).as_vec2(),
            collider: piece.source.collider,
        };
        let blocking = || near.pieces.iter().filter(|piece| blocks(piece));
        for side in [1, 0].into_iter().filter_map(|axis| Side::leading(sweep, axis)) {
            for through in side.fan(self.counts[side.axis]) {
                let first = blocking()
                    .filter_map(|piece| Some((piece, ray(sweep, through, piece, near.slants_of(piece))?)))
                    .min_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
                let end = through + direction * first.map_or(sweep.reach, |(_, touch)| touch.distance);
                add(through - direction * self.skin, end, first.map(|(piece, touch)| hit(piece, touch, end)));
            }
            for piece in blocking() {
                let corner = side.nearest_corner(piece, near.slants_of(piece));
                if let Some(touch) = side.cast_back(sweep, corner) {
                    add(
                        corner,
                        corner - direction * (touch.distance + self.skin),
                        Some(hit(piece, touch, corner)),
                    );
                }
            }
        }
    }
}
