//! The steps of a tick, and those of a free character.

use super::{Character, Mode};
use crate::dim3::contacts::Side;
use crate::dim3::displace::{Anchor, MovingContacts, depenetrate, depenetrate_placed, resolve_push};
use crate::dim3::free::{GroundContact, Moved, fly, snap_to_ground, walk};
use crate::dim3::geometry::{Contact, Heft, level};
use crate::dim3::motor::{Motor, forward, yaw_of};
use crate::dim3::neighbours::Push;
use crate::dim3::terrain::Terrain;
use crate::dim3::{Input, Settings};
use crate::{Event, Events};
use glam::{DVec3, Vec2};

/// One character, for the length of one tick.
pub(super) struct Tick<'a> {
    pub character: &'a mut Character,
    pub terrain: Terrain<'a>,
    pub settings: &'a Settings,
    pub input: Input,
    pub dt: f32,
    pub events: Events,
}

impl Tick<'_> {
    pub fn play(mut self) -> Events {
        (self.character.refusal, self.character.obstacle) = (None, None);
        let (start, met_before) = (self.character.feet, std::mem::take(&mut self.character.contacts));
        self.motor().read_button(&mut self.character.jump);
        self.notice_characters();
        self.ride();
        self.leave_overlaps(start);
        match self.character.mode {
            Mode::Free => {
                self.move_freely();
                self.look_for_wall();
            }
            Mode::OnWall { hold, .. } => self.move_on_wall(hold),
            Mode::Mantling(mantle) => self.move_in_mantle(mantle),
        }
        if self.character.is_crushed() {
            self.leave_crush();
        }
        self.notice_characters();
        self.character.contacts.announce(&met_before, &mut self.events);
        self.events.add_if(self.character.is_crushed(), Event::Crushed);
        self.character.placed = false;
        self.events
    }

    /// The tick of a character that something else moves.
    pub fn watch(mut self) -> Events {
        self.character.jump.read_button(self.input.jump, 0.0, self.dt);
        // A dynamic body rests a little inside what it touches, or a little above it.
        let feet = depenetrate_placed(&mut self.terrain, self.character.feet).feet;
        let snap_distance = self.terrain.body.ray_radius();
        let ground = snap_to_ground(&mut self.terrain, feet, snap_distance).ground;
        self.character.feet = feet;
        self.stand_on(ground);
        self.look_for_wall();
        self.events
    }

    /// A character looks before and after its own move, so both sides of a meeting learn of it whichever moves first.
    fn notice_characters(&mut self) {
        let neighbours = self.terrain.neighbours(self.character.feet);
        for other in neighbours.filter(|other| other.source.heft == Heft::Character) {
            self.character.contacts.note(other.source.collider, Side::of(other.normal));
        }
    }

    /// Goes with the solid that is stood on or held.
    fn ride(&mut self) {
        let character = &mut *self.character;
        let Some(anchor) = character.anchor else { return };
        character.drift = DVec3::ZERO;
        let Some(motion) = anchor.motion(self.terrain.world) else { return };
        let by = motion.point(character.feet) - character.feet;
        character.feet = anchor.carry(&mut self.terrain, character.feet, by);
        character.drift = level(by) / f64::from(self.dt);
        character.yaw = yaw_of(motion.rotation * forward(character.yaw));
        match &mut character.mode {
            Mode::Free => character.run.turn(motion.rotation),
            Mode::OnWall { hold, .. } => hold.normal = motion.rotation * hold.normal,
            Mode::Mantling(mantle) => mantle.ride(motion),
        }
    }

    fn leave_overlaps(&mut self, start: DVec3) {
        let character = &mut *self.character;
        let freed = if character.placed {
            depenetrate_placed(&mut self.terrain, character.feet)
        } else {
            resolve_push(&mut self.terrain, [start, character.feet], character.crush)
        };
        (character.feet, character.crush) = (freed.feet, freed.crush);
    }

    /// A crushed character may have moved to where there is room within reach.
    fn leave_crush(&mut self) {
        let freed = depenetrate(
            &mut self.terrain,
            self.character.feet,
            MovingContacts::default(),
            self.character.crush,
        );
        (self.character.feet, self.character.crush) = (freed.feet, freed.crush);
        if self.character.is_grounded() && freed.crush.is_none() {
            let ground = snap_to_ground(&mut self.terrain, freed.feet, 0.0).ground;
            self.stand_on(ground);
        }
    }

    fn move_freely(&mut self) {
        let motor = self.motor();
        self.character.yaw = motor.turn(self.character.yaw);
        let standing = self.find_ground();
        let across = motor.run(&mut self.character.run, self.character.yaw, standing.ground.is_some());
        let jumps = motor.try_jump(&mut self.character.jump, standing.ground.is_some());
        self.events.add_if(jumps, Event::Jump);
        let moved = match standing.ground.filter(|_| !jumps) {
            Some(ground) => {
                let walked = walk(&mut self.terrain, standing.feet, ground, across);
                if self.is_steady(walked.feet) { walked } else { Moved { wall: walked.wall, ..standing } }
            }
            None => self.fall(standing.feet, across),
        };
        self.arrive(moved);
        self.push_neighbours(across / f64::from(self.dt));
    }

    /// Notes how a character that wants to go at `velocity` pushes the bodies that it touches, but for its ground.
    fn push_neighbours(&mut self, velocity: DVec3) {
        let (support, motor) = (self.character.support(), &self.settings.motor);
        self.terrain.push_neighbours(self.character.feet, |Contact { normal, source, .. }| {
            Push::new(source.collider, source.heft, normal, velocity, motor)
                .filter(|_| support != Some(source.collider))
        });
    }

    /// Whether going to `feet` is a move, and not one more swing of a shake. Root motion may shake if it likes.
    pub fn is_steady(&mut self, feet: DVec3) -> bool {
        let (stick, moved) = (Vec2::new(self.input.x, self.input.y), feet - self.character.feet);
        self.input.root_motion.is_some()
            || self.character.damper.allows(stick, moved, self.terrain.body.slop, self.dt)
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
        let drift = character.drift * f64::from(self.dt);
        let moved = fly(&mut self.terrain, feet, (across + drift).with_y(rise));
        character.damper.note(
            Vec2::new(self.input.x, self.input.y),
            moved.feet - feet,
            self.terrain.body.slop,
        );
        moved
    }

    /// Takes on the outcome of a free move.
    pub fn arrive(&mut self, moved: Moved) {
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
