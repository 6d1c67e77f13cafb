//! The steps of a tick off the wall: on the ground, or in the air.

use super::tick::Tick;
use crate::dim3::anchor::Anchor;
use crate::dim3::free::{GroundContact, Moved, Step, dash, fly, keep_grounded, regain_ground, walk};
use crate::dim3::geometry::{Contact, level};
use crate::dim3::motor::Wish;
use crate::motor::{landing_speed, step_in};
use crate::placed::{Placed, has_fallen};
use crate::push::lift_of_flight;
use crate::{ColliderId, Event};
use glam::DVec3;

/// A solid that has pushed a character by this many radii was in its way for the whole tick, though its corner may have
/// gone by since. So the character's own move does not go back against that push.
const SHOVE: f64 = 0.5;

impl Tick<'_> {
    /// Walks or flies, after a `push` by the solids.
    pub fn move_freely(&mut self, push: DVec3) {
        self.character.yaw = self.controls.turn(self.character.yaw);
        let standing = self.find_ground(push);
        let (character, is_grounded) = (&mut *self.character, standing.ground.is_some());
        let wish = if self.is_steered {
            // A game's displacement was steered with no sight of the world, and the motor has to agree with it.
            let stands = if self.given.is_some() { character.stands() } else { is_grounded };
            character.motor.steer(&self.controls, character.yaw, stands)
        } else {
            character.motor.rest(&self.controls, is_grounded);
            Wish::default()
        };
        let wish = self.given.map_or(wish, |by| wish.by(by, is_grounded));
        let flight = wish.flight.map(|by| by - self.drifted);
        let caught = flight.filter(|_| !character.is_grounded() && character.placed.is_none());
        let lifted = caught.map_or(0.0, |by| lift_of_flight(push, by.y, self.terrain.body.min_ground_y));
        let wish = Wish { flight, lifted, ..wish };
        let push = level(push);
        let is_shoved = push.length() > SHOVE * self.terrain.body.radius && !character.is_crushed();
        let was_against_wall = character.against_wall;
        self.go(standing, if is_shoved { wish.not_against(push.normalize()) } else { wish });
        let rising = self.character.motor.jump.speed.into();
        self.push_neighbours((wish.across / f64::from(self.controls.dt)).with_y(rising), was_against_wall);
    }

    /// Where a character that was standing, or has just been placed, stands now. One that has been thrown up does not.
    fn find_ground(&mut self, push: DVec3) -> Moved {
        let character = &*self.character;
        if (character.is_grounded() || character.placed.is_some()) && character.motor.jump.speed <= 0.0 {
            let fastest_fall = f64::from(self.settings.motor.max_fall_speed * self.controls.dt);
            let moved = (character.actual_velocity * self.controls.dt).as_dvec3();
            let pace = if level(moved).length() < self.terrain.body.slop { -moved.y } else { 0.0 };
            let sinking = character
                .anchor
                .map_or(0.0, |it| it.sinking(&mut self.terrain, character.feet, pace).min(fastest_fall));
            let snap_distance = match (character.placed.is_some(), character.motor.is_dashing()) {
                (true, _) => 0.0,
                // A dash that is just over a brink goes straight on.
                (false, true) => sinking,
                (false, false) => self.terrain.body.snap_distance() + sinking,
            };
            regain_ground(&mut self.terrain, character.feet, snap_distance, push)
        } else {
            Moved::at(character.feet, None)
        }
    }

    /// Makes a free move `from` a place.
    pub fn go(&mut self, from: Moved, wish: Wish) {
        let (body, dt) = (self.terrain.body, f64::from(self.controls.dt));
        self.events.add_if(wish.jumped, Event::Jump);
        self.events.add_if(wish.dashed, Event::Dash);
        let moved = match (wish.flight, from.ground) {
            (flight, _) if wish.is_dashing && flight.is_none_or(|by| by.y == 0.0) => {
                self.dash(from, flight.unwrap_or(wish.across))
            }
            (None, Some(ground)) => walk(&mut self.terrain, from.feet, ground, wish.across, dt),
            (flight, _) => {
                fly(&mut self.terrain, from.feet, flight.unwrap_or(wish.across) - DVec3::Y * wish.lifted)
            }
        };
        let by = moved.feet - from.feet;
        if let (Some(before), Some(now), true) = (from.ground, moved.ground, by.y != 0.0) {
            // The edge of a step is steeper than ground, and explains no rise.
            let grade =
                |normal: DVec3| if body.is_ground(normal) { level(normal).length() / normal.y } else { 0.0 };
            self.character.step =
                step_in(by.y, level(by).length(), grade(before.normal).max(grade(now.normal)), body.touch());
        }
        let may_land = match self.character.placed {
            None => !self.character.is_grounded(),
            Some(Placed::Spawned) => false,
            Some(Placed::Teleported) => {
                wish.flight.is_some_and(|it| has_fallen(it.y / body.metre, by.y / body.metre))
            }
        };
        self.events.add_if(may_land && moved.ground.is_some(), Event::Land);
        let wall = moved.wall.or_else(|| self.keep_to_wall(moved.feet, wish.across));
        self.arrive(Moved { wall, ..moved });
        if let Some(flight) = wish.flight.filter(|_| self.events.contains(Event::Land)) {
            let step = |it: Anchor| it.reported_move(self.terrain.world, moved.feet, self.controls.dt).y;
            let [mean, lift] =
                [flight.y, self.character.anchor.map_or(0.0, step)].map(|rise| (rise / dt) as f32);
            self.character.landing_speed =
                landing_speed(mean, wish.fall_gain, (by.y / flight.y) as f32, lift);
        }
    }

    /// A wall that it still touches and pushes at is still met, though the move `across` was too short to be stopped,
    /// or the wall has kept pace.
    fn keep_to_wall(&mut self, feet: DVec3, across: DVec3) -> Option<ColliderId> {
        let (body, last) = (self.terrain.body, self.last_wall.filter(|_| across != DVec3::ZERO)?);
        let is_pushed = |it: &Contact| body.is_steep(it.normal) && it.normal.dot(across) < 0.0;
        let wall = self.terrain.touches(feet).find(|it| it.source.collider == last && is_pushed(it))?;
        Step::at(&mut self.terrain, &wall).is_none().then_some(last)
    }

    /// A tick of a level dash. One that is just over a brink touches no ground, and still counts as grounded.
    fn dash(&mut self, from: Moved, wanted: DVec3) -> Moved {
        let dashed = dash(&mut self.terrain, from, wanted, self.controls.dt.into());
        if from.ground.is_none() && !self.character.is_grounded() {
            return dashed;
        }
        // A wall may have turned it.
        let heading =
            level(dashed.feet - from.feet).try_normalize().filter(|_| self.character.motor.is_dashing());
        keep_grounded(&mut self.terrain, dashed, heading)
    }

    /// Takes on the outcome of a free move.
    fn arrive(&mut self, mut moved: Moved) {
        // A pebble will have given way by the next tick.
        for obstacle in [&mut moved.wall, &mut moved.ceiling] {
            obstacle.take_if(|&mut collider| self.terrain.is_pebble(collider));
        }
        let character = &mut *self.character;
        self.events.add_if(moved.wall.is_some() && !character.against_wall, Event::Wall);
        (character.feet, character.against_wall) = (moved.feet, moved.wall.is_some());
        (character.obstacle, character.under_ceiling) =
            (moved.ceiling.or(moved.wall), moved.ceiling.is_some());
        if moved.ground.is_some() || moved.ceiling.is_some() {
            character.motor.jump.stop();
        }
        self.stand_on(moved.ground);
    }

    pub fn stand_on(&mut self, ground: Option<GroundContact>) {
        let character = &mut *self.character;
        character.ground_normal = ground.map(|ground| ground.normal.as_vec3());
        character.anchor = ground.and_then(|ground| Anchor::on(ground.collider, self.terrain.world));
        if ground.is_some() {
            character.motor.land();
        }
    }
}
