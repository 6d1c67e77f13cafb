//! The steps of a tick, and those of a free character.

use super::climbing::LEAST_PUSH;
use super::{Character, Mode};
use crate::dim3::anchor::Anchor;
use crate::dim3::body::Body;
use crate::dim3::free::{GroundContact, Moved, fly, snap_to_ground, walk};
use crate::dim3::geometry::Bounds;
use crate::dim3::motor::{Motor, forward, yaw_of};
use crate::dim3::obstacles::{Moment, make_room};
use crate::dim3::terrain::Terrain;
use crate::dim3::wall::GRAB_RANGE;
use crate::dim3::{Input, Scratch, Settings, World};
use crate::{Event, Events};
use glam::DVec3;

/// Radii by which the queries of a tick may stray from what the tick before suggests, and need no second gather.
const LEEWAY: f64 = 0.15;

/// One character, for the length of one tick.
pub(super) struct Tick<'a> {
    pub character: &'a mut Character,
    pub terrain: Terrain<'a>,
    pub settings: &'a Settings,
    pub input: Input,
    pub dt: f32,
    pub events: Events,
}

impl<'a> Tick<'a> {
    pub fn new(
        character: &'a mut Character,
        settings: &'a Settings,
        input: Input,
        dt: f32,
        world: &'a World<'a>,
        scratch: &'a mut Scratch,
    ) -> Self {
        let (body, input) = (Body::new(settings), input.usable(settings));
        let likely = likely_reach(character, &body, input, dt);
        let terrain = Terrain::around(body, character.feet, likely, world, scratch, dt);
        Self { character, terrain, settings, input, dt, events: Events::default() }
    }

    pub fn play(mut self) -> Events {
        (self.character.refusal, self.character.obstacle) = (None, None);
        let met_before = std::mem::take(&mut self.character.contacts);
        self.motor().read_button(&mut self.character.jump);
        self.notice_characters(&met_before);
        let jammed = self.find_jammed_pebble();
        let carry = self.ride();
        self.terrain.share_overlaps([self.character.feet, self.character.feet + carry], jammed);
        self.make_room(carry, if self.character.placed { Moment::Placed } else { Moment::Begun });
        let is_held = self.character.is_crushed() && self.is_axis_held();
        match self.character.mode {
            _ if is_held => self.stay(),
            Mode::Free => {
                self.move_freely();
                self.look_for_wall();
            }
            Mode::OnWall { hold, stall, .. } => {
                self.move_on_wall(hold, stall);
                self.push_neighbours(DVec3::Y * f64::from(self.input.y * self.settings.climb.climb_speed));
            }
            Mode::Mantling(mantle) => self.move_in_mantle(mantle),
        }
        if self.character.is_crushed() {
            self.leave_crush();
        }
        self.notice_characters(&met_before);
        self.character.contacts.announce(&met_before, &mut self.events);
        self.events.add_if(self.character.is_crushed(), Event::Crushed);
        self.character.placed = false;
        self.events
    }

    /// The tick of a character that something else moves.
    pub fn watch(mut self) -> Events {
        self.character.jump.read_button(self.input.jump, 0.0, self.dt);
        // A dynamic body rests a little inside what it touches, or a little above it.
        let feet = make_room(&mut self.terrain, self.character.feet, DVec3::ZERO, None, Moment::Placed)
            .unwrap_or(self.character.feet);
        let snap_distance = self.terrain.body.ray_radius();
        let ground = snap_to_ground(&mut self.terrain, feet, snap_distance).ground;
        self.character.feet = feet;
        self.stand_on(ground);
        self.look_for_wall();
        self.events
    }

    /// Turns with the solid that is stood on or held, and returns how far that takes the feet.
    fn ride(&mut self) -> DVec3 {
        let character = &mut *self.character;
        let anchor = if character.placed {
            Anchor::at_spawn(&mut self.terrain, character.feet, self.dt)
        } else {
            character.anchor
        };
        let motion = anchor.and_then(|anchor| anchor.motion(self.terrain.world));
        let carry = motion.map_or(DVec3::ZERO, |motion| motion.point(character.feet) - character.feet);
        character.momentum.ride(anchor.map(|_| carry), self.dt);
        let Some(motion) = motion else { return carry };
        character.yaw = yaw_of(motion.rotation * forward(character.yaw));
        match &mut character.mode {
            Mode::Free => character.run.turn(motion.rotation),
            Mode::OnWall { hold, .. } => hold.normal = motion.rotation * hold.normal,
            Mode::Mantling(mantle) => mantle.ride(motion),
        }
        carry
    }

    fn make_room(&mut self, carry: DVec3, moment: Moment) {
        let character = &mut *self.character;
        if carry == DVec3::ZERO && !character.is_crushed() && self.terrain.leaves_alone(character.feet) {
            return;
        }
        let room = make_room(&mut self.terrain, character.feet, carry, character.crush, moment);
        (character.feet, character.crush) = (room.unwrap_or(character.feet), room.err());
    }

    /// A solid that holds the axis stops no sweep, so any move could go through it.
    fn is_axis_held(&mut self) -> bool {
        let capsule = self.terrain.body.capsule(self.character.feet);
        self.terrain.overlaps(capsule).any(|contact| contact.is_inside())
    }

    fn stay(&mut self) {
        let character = &mut *self.character;
        character.jump.stop();
        character.anchor =
            character.anchor.and_then(|anchor| Anchor::on(anchor.collider, self.terrain.world));
    }

    /// A crushed character may have moved to where there is room within reach.
    fn leave_crush(&mut self) {
        self.make_room(DVec3::ZERO, Moment::Ended);
        if self.character.is_grounded() && !self.character.is_crushed() {
            let ground = snap_to_ground(&mut self.terrain, self.character.feet, 0.0).ground;
            self.stand_on(ground);
        }
    }

    fn move_freely(&mut self) {
        let motor = self.motor();
        self.character.yaw = motor.turn(self.character.yaw);
        let standing = self.find_ground();
        let across = motor.run(&mut self.character.run, self.character.yaw, standing.ground.is_some());
        let jumps =
            motor.try_jump(&mut self.character.jump, &mut self.character.momentum, standing.ground.is_some());
        self.events.add_if(jumps, Event::Jump);
        let moved = match standing.ground.filter(|_| !jumps) {
            Some(ground) => walk(&mut self.terrain, standing.feet, ground, across, self.dt.into()),
            None => self.fall(standing.feet, across),
        };
        self.arrive(moved);
        self.push_neighbours((across / f64::from(self.dt)).with_y(self.character.jump.speed.into()));
    }

    /// Where a character that was standing, or has just been placed, stands now.
    fn find_ground(&mut self) -> Moved {
        let character = &*self.character;
        if character.is_grounded() || character.placed {
            let snap_distance = if character.placed { 0.0 } else { self.terrain.body.ray_radius() };
            snap_to_ground(&mut self.terrain, character.feet, snap_distance)
        } else {
            Moved::at(character.feet, None)
        }
    }

    pub fn motor(&self) -> Motor {
        Motor { settings: self.settings.motor, input: self.input, dt: self.dt }
    }

    pub fn fall(&mut self, feet: DVec3, across: DVec3) -> Moved {
        let (motor, character) = (self.motor(), &mut *self.character);
        let rise = motor.rise(&mut character.jump);
        fly(&mut self.terrain, feet, across.with_y(rise) + character.momentum.drift(self.dt))
    }

    /// Takes on the outcome of a free move.
    pub fn arrive(&mut self, mut moved: Moved) {
        // A pebble will have given way by the next tick.
        for obstacle in [&mut moved.wall, &mut moved.ceiling] {
            obstacle.take_if(|&mut collider| self.terrain.is_pebble(collider));
        }
        let character = &mut *self.character;
        self.events
            .add_if(moved.ground.is_some() && !character.is_grounded() && !character.placed, Event::Land);
        self.events.add_if(moved.ceiling.is_some(), Event::Ceiling);
        self.events.add_if(moved.wall.is_some() && !character.against_wall, Event::Wall);
        (character.feet, character.against_wall) = (moved.feet, moved.wall.is_some());
        character.obstacle = moved.ceiling.or(moved.wall);
        if moved.ground.is_some() || moved.ceiling.is_some() {
            character.jump.stop();
        }
        self.stand_on(moved.ground);
    }

    pub fn stand_on(&mut self, ground: Option<GroundContact>) {
        let character = &mut *self.character;
        character.ground_normal = ground.map(|ground| ground.normal.as_vec3());
        character.anchor = ground.and_then(|ground| Anchor::on(ground.collider, self.terrain.world));
        if ground.is_some() {
            character.run.release();
        }
    }
}

/// The box that the queries of an ordinary tick stay in.
fn likely_reach(character: &Character, body: &Body, input: Input, dt: f32) -> Bounds {
    let axis = body.capsule(character.feet).axis();
    let reach = match character.mode {
        Mode::Free if input.y >= LEAST_PUSH => DVec3::splat(GRAB_RANGE * body.radius),
        Mode::Free => DVec3::splat(body.radius),
        // The facing is taken from the wall's distance at an offset to either side.
        Mode::OnWall { .. } => DVec3::new(2.0, 1.0, 2.0) * body.wall_offset + body.radius / 4.0,
        Mode::Mantling(_) => DVec3::splat(body.wall_offset),
    };
    let travel = (character.actual_velocity * dt).as_dvec3().clamp_length_max(body.height);
    let below =
        if character.is_grounded() { body.step_height + body.steepest_drop(travel.length()) } else { 0.0 };
    let around =
        Bounds { min: axis.min - reach.with_y(reach.y.max(body.radius + below)), max: axis.max + reach };
    around.swept(travel).grown(LEEWAY * body.radius)
}
