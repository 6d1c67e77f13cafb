//! One tick, as the list of its steps.

use super::climbing::LEAST_PUSH;
use super::{Character, Mode};
use crate::dim3::body::Body;
use crate::dim3::free::snap_to_ground;
use crate::dim3::geometry::Bounds;
use crate::dim3::motor::Controls;
use crate::dim3::obstacles::{Moment, make_room};
use crate::dim3::terrain::Terrain;
use crate::dim3::wall::GRAB_RANGE;
use crate::dim3::{Input, Intent, Scratch, Settings, World};
use crate::placed::Placed;
use crate::solver::Way;
use crate::{ColliderId, Event, Events};
use glam::{DVec3, Vec3};

/// Radii by which the queries of a tick may stray from what the tick before suggests, and need no second gather.
const LEEWAY: f64 = 0.15;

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
    /// The obstacle of the tick before, if a wall stopped that.
    pub last_wall: Option<ColliderId>,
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
        let controls = character.read(settings, input, dt);
        character.wants_to_crouch = input.map_or(character.wants_to_crouch, |input| input.crouch);
        let standing = Body::new(settings);
        let before = standing.with_height(character.height(settings));
        scratch.path.begin(character.feet, before, settings.up, dt, character.placed.is_some());
        character.is_crouched |= character.wants_to_crouch && character.mode == Mode::Free;
        character.is_crouched &= settings.crouched_height().is_some();
        let body = standing.with_height(character.height(settings));
        let likely = likely_reach(character, &body, controls.input, dt);
        let terrain = Terrain::around(body, character.feet, likely, world, scratch, dt);
        let (given, events) = (intent.given(settings), std::mem::take(&mut character.unannounced));
        Self {
            last_wall: character.obstacle.filter(|_| character.against_wall),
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
        self.notice_rider(&met_before);
        let ride = self.ride(self.is_steered);
        let carried = self.follow_solids(ride);
        let made_room_at = self.character.feet;
        self.notice_characters(&met_before);
        self.controls.aim(self.character.yaw, self.character.mode == Mode::Free);
        let is_held = self.character.is_crushed() && self.is_axis_held();
        match self.character.mode {
            _ if is_held => self.stay(),
            Mode::Free => {
                self.move_freely(self.character.feet - carried);
                self.look_for_wall();
            }
            Mode::OnWall { hold, stall, .. } => {
                self.move_on_wall(hold, stall);
                self.push_neighbours(
                    DVec3::Y * f64::from(self.controls.input.y * self.settings.climb.climb_speed),
                    false,
                );
            }
            Mode::Hanging(hang) => self.move_in_hang(hang),
            Mode::Mantling(mantle) => self.move_in_mantle(mantle),
        }
        if self.character.is_crushed() {
            self.leave_crush(carried.y);
        } else if self.character.feet != made_room_at {
            self.displace_bodies_again(made_room_at);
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
        let depth = self.terrain.body.ray_radius();
        let ground = snap_to_ground(&mut self.terrain, feet, depth).ground;
        self.character.feet = feet;
        self.stand_on(ground);
        self.look_for_wall();
        self.events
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
