//! The terrain as the [solver](crate::solver) meets it: a capsule among convex pieces, whose faces are tangent planes.

use super::contacts::Side;
use super::geometry::{Capsule, Heft, Piece, Planes, level};
use super::terrain::Terrain;
use super::{Probe, Purpose};
use crate::solver::{AXES, Crush, Face, Firmness, MIDDLE, Obstacles, Rule, Survey, Way};
use crate::tolerance::{ARRIVED, GRAZE, SAME_WAY};
use glam::DVec3;

/// The share of the radius that is the capsule's core. A real way may round a corner, so a straight one need not clear more.
const CORE: f64 = 0.5;
/// The same for a push that is longer than the capsule is wide, where a cut corner looks like passing through it.
const LONG_CORE: f64 = 0.6;
/// A capsule that was no deeper in a piece than this many radii was outside it.
const OUTSIDE: f64 = 0.08;
/// A tangent plane overstates a rounded corner by up to a radius, and two that form a wedge by a few.
const OVERSTATED: f64 = 3.0;
/// Sliding towards a place gets round a rounded corner in this many slides.
const SLIDES_ROUND_A_CORNER: usize = 3;

/// When in a tick room is made.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment {
    /// The first thing after the character was put there.
    Placed,
    /// The first thing in any other tick.
    Begun,
    /// After its own move, by when the solids have done all their pushing.
    Ended,
}

/// Whether the whole capsule has a clear way `by`, made along with the solids.
pub(super) fn is_free(terrain: &mut Terrain, feet: DVec3, by: DVec3) -> bool {
    let body = terrain.body;
    let start = body.capsule(feet).with_radius(body.radius - 2.0 * body.slop);
    let way = start.bounds().swept(by);
    let nearby = terrain.nearby(way);
    nearby.within(way).all(|piece| {
        let shift = Moment::Begun.shift_of(piece);
        nearby.sweep_piece(piece, start.moved(shift), by - shift, 0.0).is_none()
    })
}

/// Takes the feet along `carry`, and out of the way of moving solids. `crush` is the one that they are in.
pub(super) fn make_room(
    terrain: &mut Terrain,
    feet: DVec3,
    carry: DVec3,
    way: Way,
    crush: Option<Crush>,
    moment: Moment,
) -> Result<DVec3, Crush> {
    let mut solver = std::mem::take(terrain.solver());
    let room = solver.make_room(&mut Around { terrain, feet, moment }, carry, way, crush);
    *terrain.solver() = solver;
    if let Some(by) = room.ok().filter(|&by| by != DVec3::ZERO) {
        let purpose = if by == carry { Purpose::Ride } else { Purpose::LeaveOverlap };
        terrain.record(purpose, Probe::Capsule, [feet, feet + by], None);
    }
    room.map(|by| feet + by)
}

struct Around<'t, 'a> {
    terrain: &'t mut Terrain<'a>,
    feet: DVec3,
    moment: Moment,
}

impl Around<'_, '_> {
    fn is_crowded(&mut self, carry: DVec3) -> bool {
        let body = self.terrain.body;
        let characters =
            self.terrain.neighbours(self.feet, body.radius).filter(|it| it.source.heft == Heft::Character);
        let (count, nearest) =
            characters.fold((0, f64::MAX), |(count, nearest), it| (count + 1, it.distance.min(nearest)));
        let start = body.capsule(self.feet).with_radius(body.radius - body.touch());
        count > 1 && nearest < start.radius && {
            let way = start.bounds().swept(carry);
            let nearby = self.terrain.nearby(way);
            nearby.within(way).filter(|piece| piece.source.heft == Heft::Terrain).all(|piece| {
                let shift = self.moment.shift_of(piece);
                !nearby.is_in(piece, start.moved(carry))
                    && nearby.sweep_piece(piece, middle_of(start).moved(shift), carry - shift, 0.0).is_none()
            })
        }
    }
}

impl Moment {
    /// How far `piece` has just come. That of a pushable body does not count, since rapier's next step stops it.
    fn shift_of(self, piece: &Piece) -> DVec3 {
        if piece.source.heft == Heft::Terrain && self != Self::Ended {
            piece.source.shift
        } else {
            DVec3::ZERO
        }
    }
}

/// Whether `piece` is in the way of moving `capsule` by `by`.
fn counts(piece: &Piece, capsule: Capsule, by: DVec3, rule: Rule) -> bool {
    match piece.source.heft {
        Heft::Terrain => true,
        Heft::Character => {
            // One that is on the shoulder is lifted too, by a move that is mostly up.
            let way = piece.way_to_head(capsule);
            let is_lifted = Side::of(way) == Side::Above || (by.y > level(by).length() && way.y < -GRAZE);
            by.y > rule.lift || !is_lifted
        }
        Heft::Crate | Heft::Pebble => rule.softest < Firmness::Rigid,
    }
}

/// The middle of `capsule`.
fn middle_of(capsule: Capsule) -> Capsule {
    Capsule::sphere(capsule.base + DVec3::Y * capsule.length / 2.0, capsule.radius * MIDDLE)
}

impl Obstacles for Around<'_, '_> {
    fn is_blocked(&mut self, by: DVec3, rule: Rule, faces: &mut Vec<Face>) -> bool {
        let (body, start) = (self.terrain.body, self.terrain.body.capsule(self.feet));
        let end = start.moved(by).with_radius(body.radius - 2.0 * body.slop);
        let region = if rule.way == Way::None { end.bounds() } else { start.bounds().swept(by) };
        let nearby = self.terrain.nearby(region.grown(body.radius));
        let from = |piece: &Piece| self.moment.shift_of(piece);
        // A move that is short beside the radius cannot take the middle past a piece without ending in it.
        let may_cross = |piece: &Piece| rule.way != Way::None && by.distance(from(piece)) > body.radius / 4.0;
        let is_crossed = |piece: &Piece| {
            let (start, way) = (start.moved(from(piece)), by - from(piece));
            let is_short = way.length() <= 2.0 * body.radius;
            // A piece that holds the axis has no side, if leaving it takes no more than the capsule's width.
            let is_held = is_short && nearby.is_in(piece, start.with_radius(body.ray_radius()));
            let cores = if is_short || !nearby.has_movers() { &[CORE][..] } else { &[LONG_CORE, CORE] };
            let mut parts =
                cores.iter().map(|core| start.with_radius(core * body.radius)).chain([middle_of(start)]);
            let outside = parts.find(|&part| !is_held && !nearby.is_in(piece, part));
            outside.is_some_and(|part| nearby.sweep_piece(piece, part, way, 0.0).is_some())
        };
        // The deepest piece forbids the most, so the search ends soonest if that is taken first.
        let overlap = nearby.deepest(end, |piece| counts(piece, start, by, rule));
        // An overlap that is no deeper than a touch, and gets no deeper, is not worth a leap or a crush.
        let overlap = overlap.filter(|piece| {
            let [before, after] =
                [from(piece), by].map(|way| nearby.contact(piece, start.moved(way)).distance);
            after < (body.radius - body.touch()).max(before - ARRIVED * body.slop)
        });
        let mut pieces = nearby.within(region.grown(body.radius));
        let crossed =
            || pieces.find(|piece| counts(piece, start, by, rule) && may_cross(piece) && is_crossed(piece));
        let Some(piece) = overlap.or_else(crossed) else { return false };
        let depth = |normal: DVec3| nearby.depth_along(piece, start, normal);
        let mut offer = |normal: DVec3| {
            let face = || Face {
                normal,
                least: depth(normal) - body.slop / 2.0,
                closing: if rule.way == Way::Whole { normal.dot(from(piece)) } else { 0.0 },
            };
            if normal != DVec3::ZERO && faces.iter().all(|other| other.normal.dot(normal) < SAME_WAY) {
                faces.push(face());
            }
        };
        let before = nearby.contact(piece, start.moved(from(piece)));
        match rule.way {
            Way::Whole if before.distance >= body.radius * (1.0 - OUTSIDE) => {
                let impact = nearby.sweep_piece(piece, start.moved(from(piece)), by - from(piece), body.slop);
                offer(impact.map_or(before.normal, |impact| impact.contact.normal));
            }
            // A character's body has no velocity, so a head that a lift has raised into the feet is met only as an overlap.
            Way::Whole if piece.source.heft == Heft::Character && body.is_ground(before.normal) => {
                offer(before.normal);
            }
            Way::Whole => {}
            // The sides of the piece's box, and the faces that are met by coming back from beyond each of them.
            Way::Core | Way::None => {
                offer(nearby.contact(piece, end).normal);
                for axis in AXES {
                    let out = axis * (depth(axis) - axis.dot(by));
                    let back = nearby.sweep_piece(piece, end.moved(out), -out, 0.0);
                    offer(back.map_or(axis, |impact| impact.contact.normal));
                    offer(axis);
                }
            }
        }
        true
    }

    fn survey(&mut self, carry: DVec3) -> Survey {
        let (body, start) = (self.terrain.body, self.terrain.body.capsule(self.feet));
        let (margin, way) = (body.radius, start.bounds().swept(carry).grown(body.touch()));
        let mut survey = Survey {
            margin,
            length: body.height,
            ground_normal_y: body.min_ground_y,
            step_height: body.step_height + body.touch(),
            ..Survey::default()
        };
        self.terrain.nearby(way);
        let (nearby, mut is_rammed) = (self.terrain.gathered(), false);
        let carried = start.moved(carry).with_radius(body.radius - body.slop);
        for piece in nearby.within(way) {
            let (shift, is_terrain) = (self.moment.shift_of(piece), piece.source.heft == Heft::Terrain);
            let from = start.moved(shift);
            survey.travel = survey.travel.max(shift.length());
            is_rammed |=
                shift != DVec3::ZERO && shift.distance(carry) > body.slop && nearby.is_in(piece, carried);
            let slack = if shift == DVec3::ZERO { body.touch() } else { OUTSIDE * body.radius };
            if is_terrain && nearby.is_in(piece, from.with_radius(body.radius - slack)) {
                let [up, down] = [DVec3::Y, DVec3::NEG_Y].map(|way| nearby.depth_along(piece, from, way));
                let depth =
                    if self.moment == Moment::Placed { up.min(down).min(body.height / 2.0) } else { 0.0 };
                survey.escape = survey.escape.max(2.0 * body.radius + depth);
            }
            // A character that a lift has raised into the feet has come as far as it is deep.
            if piece.source.heft == Heft::Character && nearby.is_in(piece, start) {
                let rise = nearby.depth_along(piece, start, DVec3::Y);
                survey.margin = survey.margin.max(margin + if rise < body.height / 2.0 { rise } else { 0.0 });
            }
            // A pushable body that has been pressed into it, however deep, came from one side.
            let is_pushable = piece.source.heft.is_pushable() || self.terrain.is_fixed(piece.source.collider);
            let may_bury = self.moment == Moment::Placed || !is_pushable;
            survey.is_buried |=
                may_bury && nearby.is_in(piece, middle_of(from).with_radius(GRAZE * body.radius));
        }
        // The carry and the push add to a squeeze, and a player sees more than the height as a leap.
        survey.length -= (2.0 * carry.length() + survey.travel).min(body.height / 2.0);
        // A character that has grown into a roof still has its feet on their own side.
        let feet = Capsule::sphere(start.base, MIDDLE * body.radius);
        survey.is_buried &= self.moment == Moment::Placed || nearby.overlaps(feet).next().is_some();
        survey.is_crowded = self.is_crowded(carry);
        if self.terrain.neighbours(self.feet, body.height).any(|it| it.source.heft == Heft::Crate) {
            // A crate in the way of a ram goes along, and does not squeeze the character up onto its top.
            survey.softest = if is_rammed { Firmness::Rigid } else { Firmness::Crate };
        }
        survey
    }

    fn rounding(&self) -> f64 {
        OVERSTATED * self.terrain.body.radius
    }

    fn tighten(&mut self, by: DVec3, wanted: DVec3, rule: Rule) -> DVec3 {
        let start = self.terrain.body.capsule(self.feet);
        let slide = |feet: DVec3, _| {
            let way = self.feet + wanted - feet;
            self.terrain.slide_among(Purpose::LeaveOverlap, feet, way, Planes::default(), |piece| {
                counts(piece, start, by, rule)
            })
        };
        (0..SLIDES_ROUND_A_CORNER).fold(self.feet + by, slide) - self.feet
    }
}
