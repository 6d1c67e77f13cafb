//! The steps of a tick, and those of a free character.

use super::climbing::LEAST_PUSH;
use super::{Character, Mode};
use crate::dim3::anchor::Anchor;
use crate::dim3::body::Body;
use crate::dim3::free::{GroundContact, Moved, dash, fly, snap_to_ground, walk};
use crate::dim3::geometry::{Bounds, Capsule, level};
use crate::dim3::motor::{Controls, Wish};
use crate::dim3::obstacles::{Moment, make_room};
use crate::dim3::terrain::Terrain;
use crate::dim3::wall::GRAB_RANGE;
use crate::dim3::{Input, Intent, Scratch, Settings, World};
use crate::motor::{landing_speed, step_in};
use crate::placed::Placed;
use crate::solver::Way;
use crate::tolerance::JOLT;
use crate::{Event, Events};
use glam::{DVec3, Vec3};

/// Radii by which the queries of a tick may stray from what the tick before suggests, and need no second gather.
const LEEWAY: f64 = 0.15;

/// A solid that has pushed a character by this many radii was in its way for the whole tick, though its corner may have
/// gone by since. So the character's own move does not go back against that push.
const SHOVE: f64 = 0.5;

/// One character, for the length of one tick.
pub(super) struct Tick<'a> {
    pub character: &'a mut Character,
    pub terrain: Terrain<'a>,
    pub settings: &'a Settings,
    pub controls: Controls,
    /// Whether there is input for the motor.
    pub is_steered: bool,
    /// The game's own displacement, in place of the motor's.
    pub given: Option<DVec3>,
    pub events: Events,
    /// How much of its drift was made along with the solids.
    pub drifted: DVec3,
}

impl<'a> Tick<'a> {
    /// `world` is turned to the character's up, and `intent` has a usable time step.
    pub fn new(
        character: &'a mut Character,
        settings: &'a Settings,
        intent: Intent,
        world: &'a World<'a>,
        scratch: &'a mut Scratch,
    ) -> Self {
        let (input, dt) = (intent.input.map(|input| input.usable(settings)), intent.dt);
        let mut controls = character.read(settings, input, dt);
        controls.input.crouch = input.map_or(character.is_crouched, |input| input.crouch);
        let standing = Body::new(settings);
        let before = standing.with_height(character.height(settings));
        scratch.path.begin(character.feet, before, settings.up, dt, character.placed.is_some());
        character.is_crouched |= controls.input.crouch && character.mode == Mode::Free;
        character.is_crouched &= settings.crouched_height().is_some();
        let body = standing.with_height(character.height(settings));
        let likely = likely_reach(character, &body, controls.input, dt);
        let terrain = Terrain::around(body, character.feet, likely, world, scratch, dt);
        let (given, events) = (intent.given(settings), std::mem::take(&mut character.unannounced));
        Self {
            character,
            terrain,
            settings,
            controls,
            is_steered: input.is_some(),
            given,
            events,
            drifted: DVec3::ZERO,
        }
    }

    pub fn play(mut self) -> Events {
        let character = &mut *self.character;
        let was_under_ceiling = std::mem::take(&mut character.under_ceiling);
        (character.refusal, character.obstacle) = (None, None);
        (character.landing_speed, character.step) = (0.0, 0.0);
        character.motor.was_steered = self.is_steered;
        let met_before = std::mem::take(&mut character.meetings);
        self.crouch_to_fit();
        let ride = self.ride(self.is_steered);
        let carried = self.follow_solids(ride);
        self.notice_characters(&met_before);
        self.controls.aim(self.character.yaw, self.character.mode == Mode::Free);
        let is_held = self.character.is_crushed() && self.is_axis_held();
        match self.character.mode {
            _ if is_held => self.stay(),
            Mode::Free => {
                self.move_freely(level(self.character.feet - carried));
                self.look_for_wall();
            }
            Mode::OnWall { hold, stall, .. } => {
                self.move_on_wall(hold, stall);
                self.push_neighbours(
                    DVec3::Y * f64::from(self.controls.input.y * self.settings.climb.climb_speed),
                );
            }
            Mode::Hanging(hang) => self.move_in_hang(hang),
            Mode::Mantling(mantle) => self.move_in_mantle(mantle),
        }
        if self.character.is_crushed() {
            self.leave_crush(carried.y);
        }
        self.notice_characters(&met_before);
        self.character.meetings.announce(&met_before, &mut self.events);
        self.events.add_if(self.character.under_ceiling && !was_under_ceiling, Event::Ceiling);
        self.events.add_if(self.character.is_crushed(), Event::Crushed);
        self.stand_up();
        if self.character.placed.take() == Some(Placed::Teleported) {
            self.events.without_arrivals()
        } else {
            self.events
        }
    }

    /// The tick of a character that something else moves.
    pub fn watch(mut self) -> Events {
        self.controls.aim(self.character.yaw, false);
        // A dynamic body rests a little inside what it touches, or a little above it.
        let feet =
            make_room(&mut self.terrain, self.character.feet, DVec3::ZERO, Way::Core, None, Moment::Placed)
                .unwrap_or(self.character.feet);
        let snap_distance = self.terrain.body.ray_radius();
        let ground = snap_to_ground(&mut self.terrain, feet, snap_distance).ground;
        self.character.feet = feet;
        self.stand_on(ground);
        self.look_for_wall();
        self.events
    }

    /// A character that has been put where there is room only to crouch does so.
    fn crouch_to_fit(&mut self) {
        let Some(height) = self.character.placed.and(self.settings.crouched_height()) else { return };
        let (feet, crouched) = (self.character.feet, self.terrain.body.with_height(height));
        if !self.terrain.has_room_for(crouched.headroom(feet, self.settings.body.height))
            && self.terrain.has_room_for(Capsule::sphere(crouched.shoulders(feet), crouched.radius))
        {
            (self.character.is_crouched, self.terrain.body) = (true, crouched);
        }
    }

    /// A character that no longer wants to crouch stands up, once there is room.
    fn stand_up(&mut self) {
        if self.character.is_crouched && !self.controls.input.crouch {
            let head = self.terrain.body.headroom(self.character.feet, self.settings.body.height);
            self.terrain.stop_sharing();
            self.character.is_crouched = !self.terrain.has_room_for(head);
        }
    }

    /// Walks or flies, after a level `push` by the solids.
    fn move_freely(&mut self, push: DVec3) {
        self.character.yaw = self.controls.turn(self.character.yaw);
        let standing = self.find_ground();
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
        let wish = Wish { flight: wish.flight.map(|by| by - self.drifted), ..wish };
        let is_shoved = push.length() > SHOVE * self.terrain.body.radius && !character.is_crushed();
        self.go(standing, if is_shoved { wish.not_against(push.normalize()) } else { wish });
        let rising = self.character.motor.jump.speed.into();
        self.push_neighbours((wish.across / f64::from(self.controls.dt)).with_y(rising));
    }

    /// Where a character that was standing, or has just been placed, stands now. One that has been thrown up does not.
    fn find_ground(&mut self) -> Moved {
        let character = &*self.character;
        if (character.is_grounded() || character.placed.is_some()) && character.motor.jump.speed <= 0.0 {
            let fastest_fall = f64::from(self.settings.motor.max_fall_speed * self.controls.dt);
            let pace = f64::from(-character.actual_velocity.y * self.controls.dt);
            let sinking = character
                .anchor
                .map_or(0.0, |it| it.sinking(&mut self.terrain, character.feet, pace).min(fastest_fall));
            let unseen = self.terrain.body.ray_radius().min(JOLT * self.terrain.body.metre);
            let snap_distance = if character.placed.is_some() { 0.0 } else { unseen + sinking };
            snap_to_ground(&mut self.terrain, character.feet, snap_distance)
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
                dash(&mut self.terrain, from, flight.unwrap_or(wish.across), dt)
            }
            (None, Some(ground)) => walk(&mut self.terrain, from.feet, ground, wish.across, dt),
            (flight, _) => fly(&mut self.terrain, from.feet, flight.unwrap_or(wish.across)),
        };
        let by = moved.feet - from.feet;
        if let (Some(before), Some(now), true) = (from.ground, moved.ground, by.y != 0.0) {
            // The edge of a step is steeper than ground, and explains no rise.
            let grade =
                |normal: DVec3| if body.is_ground(normal) { level(normal).length() / normal.y } else { 0.0 };
            self.character.step =
                step_in(by.y, level(by).length(), grade(before.normal).max(grade(now.normal)), body.touch());
        }
        self.arrive(moved);
        if let Some(flight) = wish.flight.filter(|_| self.events.contains(Event::Land)) {
            self.character.landing_speed =
                landing_speed((flight.y / dt) as f32, wish.fall_gain, (by.y / flight.y) as f32);
        }
    }

    /// Takes on the outcome of a free move.
    fn arrive(&mut self, mut moved: Moved) {
        // A pebble will have given way by the next tick.
        for obstacle in [&mut moved.wall, &mut moved.ceiling] {
            obstacle.take_if(|&mut collider| self.terrain.is_pebble(collider));
        }
        let character = &mut *self.character;
        let lands = moved.ground.is_some() && !character.is_grounded() && character.placed.is_none();
        self.events.add_if(lands, Event::Land);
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

/// The box that the queries of an ordinary tick stay in.
fn likely_reach(character: &Character, body: &Body, input: Input, dt: f32) -> Bounds {
    let axis = body.capsule(character.feet).axis();
    let reach = match character.mode {
        Mode::Free if input.y >= LEAST_PUSH || input.direction.is_some_and(|it| it != Vec3::ZERO) => {
            DVec3::splat(GRAB_RANGE * body.radius)
        }
        Mode::Free => DVec3::splat(body.radius),
        // The facing is taken from the wall's distance at an offset to either side.
        Mode::OnWall { .. } | Mode::Hanging(_) => {
            DVec3::new(2.0, 1.0, 2.0) * body.wall_offset + body.radius / 4.0
        }
        Mode::Mantling(_) => DVec3::splat(body.wall_offset),
    };
    let travel = (character.actual_velocity * dt).as_dvec3().clamp_length_max(body.height);
    let below =
        if character.is_grounded() { body.step_height + body.steepest_drop(travel.length()) } else { 0.0 };
    let around =
        Bounds { min: axis.min - reach.with_y(reach.y.max(body.radius + below)), max: axis.max + reach };
    around.swept(travel).grown(LEEWAY * body.radius)
}
