//! Moving solids. They have already moved when a tick begins, so the character first catches up:
//!
//! 1. It goes as far as the point that it stands on went.
//! 2. If it does not fit there, it takes the nearest place that it fits and can get to.
//! 3. If there is none, it is crushed and stays where it was.
//! 4. One-way platforms that came up through its feet lift it.

use super::{Caster, Mover};
use crate::dim2::terrain::{Bounds, Face, Line, Mobility, Motion, Piece};
use crate::dim2::{Purpose, Role};
use glam::DVec2;

/// Between two solids that close at a slant, the character is squeezed out at up to this many
/// times their speed. A narrower wedge, under about 5°, crushes it.
const FASTEST_SQUEEZE: f64 = 12.0;
/// The way to a new place must be clear for this share of the box: it may round a corner that a straight line would clip.
const SLIM: f64 = 0.8;

impl<C: Caster> Mover<'_, C> {
    #[inline]
    pub(super) fn go_with_solids(&mut self) {
        let carry = if self.step.is_fresh { self.carry_at_spawn() } else { self.carry() };
        let (near, was_crushed) = (&self.scratch.near, self.step.last.contacts.crushed);
        let is_buried = near
            .pieces
            .iter()
            .any(|piece| piece.source.is_plain() && self.overlaps(piece, self.at, self.half));
        if is_buried && !was_crushed {
            self.dig_out();
        } else if is_buried || !near.is_plain || carry != DVec2::ZERO {
            self.catch_up(carry);
        }
    }

    /// How far the ground took the point that the character stands on.
    #[inline]
    fn carry(&mut self) -> DVec2 {
        let Some(footing) = self.step.last.footing.filter(|footing| footing.carries) else {
            return DVec2::ZERO;
        };
        let motion = self.step.world.motion_of(footing.collider, self.step.dt);
        let carry = motion.of_point(self.at + footing.offset.as_dvec2());
        self.lifted = motion.turn.abs() * 2.0 * self.half.x;
        self.outcome.platform_velocity = (carry / self.step.dt).as_vec2();
        carry
    }

    /// A character that was put on a platform rides it from the first tick. One put inside a solid leaves it.
    #[cold]
    fn carry_at_spawn(&mut self) -> DVec2 {
        self.scratch.near.cover(self.step.world, Bounds::around(self.at, self.half * 3.0));
        let near = &self.scratch.near;
        let before = |piece: &Piece| self.at + self.motion_of(piece).of_point(self.at);
        if near
            .pieces
            .iter()
            .any(|piece| piece.source.is_solid() && self.overlaps(piece, before(piece), self.half))
        {
            if near
                .pieces
                .iter()
                .any(|piece| piece.source.is_solid() && self.overlaps(piece, self.at, self.half))
            {
                self.dig_out();
            }
            return DVec2::ZERO;
        }
        let down = Line::new(DVec2::NEG_Y, self.rounding);
        let underfoot =
            near.pieces.iter().filter(|piece| piece.source.role != Role::Ladder).filter(|piece| {
                let passage = piece.clip(near.slants_of(piece), before(piece), self.half, &down);
                passage.is_some_and(|it| {
                    (0.0..=self.lip).contains(&it.enter)
                        && self.is_ground(it.face.normal(near.slants_of(piece)))
                })
            });
        let carry =
            underfoot.map(|piece| before(piece) - self.at).min_by(|a, b| a.length().total_cmp(&b.length()));
        self.keeps_to_ground = carry.is_some() && self.step.wanted.y <= 0.0;
        carry.unwrap_or_default()
    }

    /// How `piece` moved, if it is of a kind that carries and pushes.
    fn motion_of(&self, piece: &Piece) -> Motion {
        if piece.source.mobility == Mobility::Still || piece.source.role == Role::Character {
            return Motion::default();
        }
        self.step.world.motion_of(piece.source.collider, self.step.dt)
    }

    /// Where the box was, relative to where `piece` is now.
    fn start_beside(&self, piece: &Piece, start: DVec2) -> DVec2 {
        start + self.motion_of(piece).of_point(start)
    }

    fn catch_up(&mut self, carry: DVec2) {
        let (start, target) = (self.at, self.at + carry);
        self.scratch.near.cover(self.step.world, Bounds::swept(start, target, self.half + self.lip));
        if self.fits(start, target, false) {
            if carry != DVec2::ZERO {
                self.jump_to(target, Purpose::Carry);
            }
        } else if let Some(place) =
            self.find_room(start, target, false).or_else(|| self.find_room(start, target, true))
        {
            self.lifted += place.distance(target) / self.ground_normal_y;
            self.jump_to(place, Purpose::LeaveOverlap);
        } else if self.fits(start, start, true) {
            self.lifted += carry.length();
        } else {
            self.outcome.contacts.crushed = true;
            return;
        }
        self.ride_one_ways(start);
    }

    /// Whether `piece` keeps the box out. Dynamic bodies, and characters that are on its head or
    /// already overlap it, give way on their own next move: they count only while there is a choice.
    fn is_obstacle(&self, piece: &Piece, start: DVec2, is_last_resort: bool) -> bool {
        let gives_way = || match piece.source.role {
            Role::Character => {
                piece.bounds.min.y >= start.y + self.half.y || self.overlaps(piece, start, self.half)
            }
            _ => piece.source.mobility == Mobility::Dynamic,
        };
        piece.source.is_solid() && !(is_last_resort && gives_way())
    }

    /// Whether the box is free at `place` and can get there from `start`.
    fn fits(&self, start: DVec2, place: DVec2, is_last_resort: bool) -> bool {
        let obstacles =
            self.scratch.near.pieces.iter().filter(|piece| self.is_obstacle(piece, start, is_last_resort));
        obstacles.into_iter().all(|piece| {
            // rapier's solver lets a dynamic body rest a little inside the character.
            let slack = if piece.source.mobility == Mobility::Dynamic { self.lip / 2.0 } else { 0.0 };
            !self.overlaps(piece, place, self.half - slack)
                && self.entry(piece, start, place, self.half * SLIM).is_none()
        })
    }

    /// The face by which a box going from `start` to `place` enters `piece`, as the piece sees it.
    fn entry(&self, piece: &Piece, start: DVec2, place: DVec2, half: DVec2) -> Option<Face> {
        let from = self.start_beside(piece, start);
        let line = Line::new((place - from).try_normalize()?, self.rounding);
        let passage = piece.clip(self.scratch.near.slants_of(piece), from, half, &line)?;
        (0.0..=from.distance(place)).contains(&passage.enter).then_some(passage.face)
    }

    /// The nearest place to `target` that fits. Unless it is very near, it lies on the side of each
    /// pusher that did the pushing: a flat crusher does not squirt the character out round its edge.
    fn find_room(&mut self, start: DVec2, target: DVec2, is_last_resort: bool) -> Option<DVec2> {
        if is_last_resort && self.fits(start, target, true) {
            return Some(target);
        }
        let travel = |piece: &Piece| {
            let motion = self.motion_of(piece);
            motion.of_point(start).length() + motion.turn.abs() * self.half.length()
        };
        let touching = self
            .scratch
            .near
            .pieces
            .iter()
            .filter(|piece| piece.bounds.touches(Bounds::swept(start, target, self.half)));
        let fastest = touching.map(travel).fold(0.0, f64::max) + start.distance(target);
        let stuck_for_longer = if self.step.last.contacts.crushed { self.half.max_element() } else { 0.0 };
        let very_near = fastest + 2.0 * self.lip + stuck_for_longer;
        let radius = (FASTEST_SQUEEZE * fastest).max(very_near).max(self.half.min_element() / 2.0);
        self.scratch.near.cover(self.step.world, Bounds::around(target, self.half + radius));

        let near = &self.scratch.near;
        let is_obstacle = |piece: &Piece| self.is_obstacle(piece, start, is_last_resort);
        let is_on_pushed_side = |place: DVec2| {
            near.pieces
                .iter()
                .filter(|piece| is_obstacle(piece) && self.overlaps(piece, target, self.half))
                .all(|piece| {
                    let slants = near.slants_of(piece);
                    let nearest = || piece.nearest_face(slants, self.start_beside(piece, start), self.half);
                    let face = self.entry(piece, start, target, self.half).unwrap_or_else(nearest);
                    // Past the end of a face, the next facet of a curve or a bevel takes over the push.
                    let now = piece.nearest_face(slants, place, self.half);
                    piece.gap(slants, face, place, self.half) >= 0.0
                        || now.normal(slants).dot(face.normal(slants)) > SLIM
                })
        };
        self.nearest_free(target, radius, is_obstacle, |place| {
            (place.distance(target) <= very_near || is_on_pushed_side(place))
                && self.fits(start, place, is_last_resort)
        })
    }

    /// Lifts the box onto the highest one-way platform that was under its feet and no longer is.
    fn ride_one_ways(&mut self, start: DVec2) {
        if self.step.last.contacts.on_ladder {
            return;
        }
        let (near, down) = (&self.scratch.near, Line::new(DVec2::NEG_Y, self.rounding));
        let depth_in = |piece: &Piece| {
            let slants = near.slants_of(piece);
            let now = piece.clip(slants, self.at, self.half, &down).filter(|passage| passage.enter < 0.0)?;
            let (from, normal) = (self.start_beside(piece, start), now.face.normal(slants));
            let leeway = self.lip + self.motion_of(piece).turn.abs() * self.half.length();
            let was_above = match piece.clip(slants, from, self.half, &down) {
                Some(before) => before.enter >= -leeway,
                None => piece.gap(slants, now.face, from, self.half) >= -leeway * normal.y,
            };
            let can_hold = self.is_ground(normal) || !self.keeps_to_ground;
            (was_above && can_hold).then_some(self.clearance - now.enter)
        };
        let one_ways = near.pieces.iter().filter(|piece| piece.source.role == Role::OneWay);
        let furthest = 2.0 * self.half.y;
        if let Some(depth) =
            one_ways.filter_map(depth_in).filter(|&depth| depth < furthest).max_by(f64::total_cmp)
        {
            self.go(Purpose::Carry, DVec2::Y, depth);
        }
    }

    /// Puts the feet just under the one-way platform that they stand on, so that it no longer holds them.
    pub(super) fn drop_through(&mut self) {
        self.one_ways.open_above = f64::NEG_INFINITY;
        self.go(Purpose::Vertical, DVec2::NEG_Y, self.lip + 3.0 * self.clearance + self.lifted);
        self.one_ways.open_above = f64::INFINITY;
        self.keeps_to_ground = false;
    }
}
