//! Catching up with the solids, which have already moved when a tick begins.

use super::{Caster, Mover};
use crate::dim2::motor::MoveMode;
use crate::dim2::outcome::GroundContact;
use crate::dim2::terrain::{Bounds, Line, Piece};
use crate::dim2::world::unreported_rise;
use crate::dim2::{Decision, Purpose, Query, Role};
use crate::push::{lift_of_flight, part_made};
use crate::solver::{Rule, Way};
use glam::{DVec2, DVec3};

impl<C: Caster> Mover<'_, C> {
    #[inline]
    pub(super) fn follow_moving_solids(&mut self) {
        let ride = if self.step.is_fresh { self.carry_at_spawn() } else { self.carry() };
        let (carry, way) = self.step.carry.map_or((ride, Way::Core), |settled| (settled, Way::None));
        if self.scratch.near.has_crates {
            self.put_back_thrown_bodies(carry);
        }
        let (near, body) = (&self.scratch.near, Bounds::around(self.at, self.half));
        let may_push = |piece: &Piece| {
            piece.bounds.touches(body) && (!near.is_plain || self.overlaps(piece, self.at, self.half))
        };
        if carry != DVec2::ZERO || near.pieces.iter().any(may_push) {
            self.make_room(carry, way);
            // A ride and the character's own move happen at once, so only a push is a corner of the path.
            if self.at.distance(self.step.centre + ride) > self.rounding {
                self.mark_corner();
            }
            let made = part_made(ride.extend(0.0), (self.at - self.step.centre).extend(0.0));
            self.outcome.carried = (made.truncate() / self.step.dt).as_vec2();
            let drift = self.step.drift;
            self.drifted = (self.at.x - self.step.centre.x).clamp(drift.min(0.0), drift.max(0.0));
            self.wanted.x -= self.drifted;
            if !self.step.is_fresh && !self.step.last.is_carried() {
                let push = self.at - self.step.centre - ride;
                self.wanted.y -= lift_of_flight(push.extend(0.0), self.wanted.y, self.ground_normal_y);
            }
        }
    }

    /// A flight among things that all go its way makes its drift along with them, if nothing is in the way of that. So
    /// the walls of a vehicle stand still for whoever jumps on it. Anywhere else the drift is a part of the flight.
    #[cold]
    fn free_drift(&mut self) -> DVec2 {
        let (drift, rule) = (DVec2::X * self.step.drift, Rule::of_carry(DVec3::ZERO, Way::Whole));
        // A ride does not know the move that will follow it.
        let margin = if self.step.mode == MoveMode::Ride { self.half.max_element() } else { self.lip };
        let [drifted, flown] = [drift, self.wanted].map(|by| Bounds::swept(self.at, self.at + by, self.half));
        let reach = drifted.union(flown).grown(margin);
        self.scratch.near.cover(self.step.world, reach);
        let pieces = self.scratch.near.pieces.iter();
        let movers = pieces.filter(|piece| !piece.source.is_still() && piece.bounds.touches(reach));
        let goes_along = |piece: &Piece| {
            piece.source.role == Role::Character
                || (self.start_relative_to(piece).0 - self.at).dot(drift) > 0.0
        };
        let is_aboard = movers.map(goes_along).reduce(|all, this| all && this) == Some(true);
        if is_aboard && self.obstacle(drift, rule).is_none() { drift } else { DVec2::ZERO }
    }

    /// How far the ground took the point that the character stands on, or the ladder the point that it holds.
    #[inline]
    fn carry(&mut self) -> DVec2 {
        let Some(ground) = &self.step.last.ground else {
            let is_on_ladder = self.step.last.contacts.on_ladder || self.step.mode == MoveMode::Ladder;
            return match (is_on_ladder, self.step.drift == 0.0) {
                (true, _) => self.carry_on_ladder(),
                (false, true) => DVec2::ZERO,
                (false, false) => self.free_drift(),
            };
        };
        if ground.is_character {
            return self.carry_on_a_head(ground);
        }
        let Some(motion) = self.step.world.motion_under(ground, self.at, self.half, self.step.dt) else {
            return self.carry_at_spawn();
        };
        let carry = motion.of_point(ground.carrying_point(self.at, self.half));
        self.lifted = motion.turn.abs() * 2.0 * self.half.x;
        self.outcome.platform_velocity = (carry / self.step.dt).as_vec2();
        carry
    }

    /// How far down the character under the feet has gone, on a lift or in a fall. One that has risen pushes instead.
    #[cold]
    fn carry_on_a_head(&mut self, ground: &GroundContact) -> DVec2 {
        let world = self.step.world;
        let gone = world.origin_of(ground.collider).zip(ground.origin).map(|(now, before)| now - before);
        let drop = gone.map_or(0.0, |gone| f64::from(-world.up.vector_to_local(gone).y));
        // Any further, and it was teleported.
        if self.keeps_to_ground && drop <= f64::from(self.step.settings.motor.max_fall_speed) * self.step.dt {
            self.lifted = drop.max(0.0);
        }
        DVec2::ZERO
    }

    /// The carry of a character that was just placed on a platform, before that moved.
    #[cold]
    fn carry_at_spawn(&mut self) -> DVec2 {
        let down = Line::new(DVec2::NEG_Y, self.rounding);
        let carry = self.slowest_carry(|mover, piece, from| {
            let (edges, doubt) =
                (mover.scratch.near.edges_of(piece), unreported_rise(from - mover.at, mover.step.dt));
            piece.source.role != Role::Ladder
                && piece.clip(edges, from, mover.half, &down).is_some_and(|under| {
                    (-doubt..=mover.lip + doubt).contains(&under.enter)
                        && mover.is_ground(under.face.normal(edges))
                })
        });
        self.keeps_to_ground = carry.is_some() && self.wanted.y <= 0.0;
        let carry = carry.unwrap_or_default();
        self.lifted = unreported_rise(carry, self.step.dt);
        carry
    }

    /// The shortest of the moves of the pieces that `held` the box, which is given where it was as each sees it now.
    pub(super) fn slowest_carry(&mut self, held: impl Fn(&Self, &Piece, DVec2) -> bool) -> Option<DVec2> {
        self.scratch.near.cover(self.step.world, Bounds::around(self.at, self.half * 3.0));
        let carries = self.scratch.near.pieces.iter().filter_map(|piece| {
            let (from, _) = self.start_relative_to(piece);
            held(self, piece, from).then(|| from - self.at)
        });
        carries.min_by(|a, b| a.length().total_cmp(&b.length()))
    }

    pub(super) fn make_room(&mut self, carry: DVec2, way: Way) {
        let mut solver = std::mem::take(&mut self.scratch.solver);
        let room = solver.make_room(self, carry.extend(0.0), way, self.step.last.crush);
        self.scratch.solver = solver;
        (self.outcome.crush, self.outcome.contacts.crushed) = (room.err(), room.is_err());
        let by = room.unwrap_or_default().truncate();
        // A sideways push can leave the feet above their slope, so the ground is looked for that much deeper.
        // The cap keeps a long push off a ledge from snapping the box to the floor below.
        let push = by.distance(carry).min(self.half.min_element() / 2.0);
        self.lifted += push / f64::from(self.step.last.contacts.ground_normal.y);
        if by != DVec2::ZERO {
            let (purpose, decision) = if by == carry {
                (Purpose::Carry, Decision::Clear)
            } else {
                (Purpose::LeaveOverlap, Decision::PushedOut)
            };
            let (from, to, half_size) =
                (self.at.as_vec2(), (self.at + by).as_vec2(), Some(self.half.as_vec2()));
            self.scratch.log.add(|| Query { purpose, from, to, half_size, hit: None, decision });
            self.at += by;
        }
    }

    /// The move that frees a box which has just grown by `growth`, unless that would take it further than it grew.
    pub fn find_room(mut self, growth: DVec2) -> Option<DVec2> {
        let mut solver = std::mem::take(&mut self.scratch.solver);
        let room = solver.make_room(&mut self, DVec3::ZERO, Way::Core, None).ok().map(DVec3::truncate);
        self.scratch.solver = solver;
        // A wider box on a slope stands higher.
        let most = DVec2::new(growth.x / 2.0, growth.y + growth.x / 2.0 / self.ground_normal_y) + self.lip;
        let is_free = |by: &DVec2| {
            let mut solids = self.scratch.near.pieces.iter().filter(|piece| piece.source.is_solid());
            !solids.any(|piece| self.is_in(piece, self.at + by))
        };
        room.filter(|by| by.abs().cmple(most).all()).filter(is_free)
    }
}
