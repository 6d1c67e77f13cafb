//! Characters that play the benchmark's script with one controller.

use super::BASELINE;
use super::worlds::step_movers;
use std::time::{Duration, Instant};
use surefoot_controller::dim2::{Character, Controller, Input, Scratch, Settings, World};
use surefoot_controller::rapier2d::control::KinematicCharacterController;
use surefoot_controller::rapier2d::prelude::*;

const DT: f32 = 1.0 / 60.0;
/// Six seconds to the right, six to the left, and a held jump every two.
pub(super) const SCRIPT_TICKS: usize = 720;
/// Each of a crowd is this many ticks further into the script than the last. It shares no factor with its length.
const STAGGER: usize = 37;

fn script(tick: usize) -> Input {
    Input::new(
        if tick % SCRIPT_TICKS < SCRIPT_TICKS / 2 { 1.0 } else { -1.0 },
        0.0,
        (60..100).contains(&(tick % 120)),
    )
}

#[derive(Clone, Copy)]
pub(super) enum Contender {
    /// One default `move_shape` call a tick.
    Bare,
    /// One of this library's controllers with default settings, motor included.
    Library(&'static str, Controller),
}

impl Contender {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bare => BASELINE,
            Self::Library(name, _) => name,
        }
    }
}

/// The least that a game needs around `move_shape`. It adds no gravity on the ground, which is
/// both faster and smoother than adding it.
struct Bare {
    centre: Vector,
    fall_speed: f32,
    is_grounded: bool,
    held_jump: bool,
}

impl Bare {
    fn tick(&mut self, settings: &Settings, input: Input, queries: &QueryPipeline<'_>) {
        let motor = &settings.motor;
        let launch_speed = 2.0 * motor.jump_height / motor.time_to_apex;
        self.fall_speed = match self.is_grounded && self.fall_speed >= 0.0 {
            true if input.jump && !self.held_jump => -launch_speed,
            true => 0.0,
            false => self.fall_speed + launch_speed / motor.time_to_apex * DT,
        };
        let (shape, wanted) =
            (Cuboid::new(settings.size / 2.0), Vector::new(input.x * motor.speed, -self.fall_speed) * DT);
        let moved = KinematicCharacterController::default().move_shape(
            DT,
            queries,
            &shape,
            &Pose::from_translation(self.centre),
            wanted,
            |_| {},
        );
        (self.centre, self.is_grounded, self.held_jump) =
            (self.centre + moved.translation, moved.grounded, input.jump);
    }
}

enum Crowd {
    Bare(Vec<Bare>),
    Library(Vec<Character>),
}

pub(super) struct Runner {
    crowd: Crowd,
    /// Its own copy of a world that moves.
    moving: Option<PhysicsWorld>,
    settings: Settings,
    scratch: Scratch,
    tick: usize,
    totals: Totals,
}

/// Sums over every character's every tick.
#[derive(Default)]
struct Totals {
    ticks: f64,
    distance: f64,
    grounded: f64,
}

impl Totals {
    fn add(&mut self, distance: f32, is_grounded: bool) {
        self.ticks += 1.0;
        self.distance += f64::from(distance.abs());
        self.grounded += f64::from(is_grounded);
    }
}

impl Runner {
    pub fn new(contender: Contender, starts: Vec<Vector>, moving: Option<PhysicsWorld>) -> Self {
        let mut settings = Settings::default();
        let bare = |feet| Bare {
            centre: feet + Vector::Y * 0.5,
            fall_speed: 0.0,
            is_grounded: false,
            held_jump: false,
        };
        let crowd = match contender {
            Contender::Bare => Crowd::Bare(starts.into_iter().map(bare).collect()),
            Contender::Library(_, controller) => {
                settings.controller = controller;
                Crowd::Library(starts.into_iter().map(Character::new).collect())
            }
        };
        Self { crowd, moving, settings, scratch: Scratch::default(), tick: 0, totals: Totals::default() }
    }

    /// Returns how long the characters took. The steps of a world that moves are not timed.
    pub fn play(&mut self, physics: &PhysicsWorld, ticks: usize) -> Duration {
        let Some(mut own) = self.moving.take() else { return self.timed(physics, ticks) };
        let play_one = |_| {
            step_movers(&mut own, self.tick);
            self.timed(&own, 1)
        };
        let taken = (0..ticks).map(play_one).sum();
        self.moving = Some(own);
        taken
    }

    fn timed(&mut self, physics: &PhysicsWorld, ticks: usize) -> Duration {
        let start = Instant::now();
        (0..ticks).for_each(|_| self.tick(physics));
        start.elapsed()
    }

    /// One tick of every character, each at its own point in the script.
    fn tick(&mut self, physics: &PhysicsWorld) {
        let (queries, inputs) = (physics.query_pipeline(), (self.tick..).step_by(STAGGER).map(script));
        match &mut self.crowd {
            Crowd::Bare(crowd) => {
                for (bare, input) in crowd.iter_mut().zip(inputs) {
                    let before = bare.centre.x;
                    bare.tick(&self.settings, input, &queries);
                    self.totals.add(bare.centre.x - before, bare.is_grounded);
                }
            }
            Crowd::Library(crowd) => {
                for (character, input) in crowd.iter_mut().zip(inputs) {
                    let before = character.feet().x;
                    character.tick(&self.settings, input, DT, &World::new(queries), &mut self.scratch);
                    self.totals.add(character.feet().x - before, character.contacts().below);
                }
            }
        }
        self.tick += 1;
    }

    pub fn mean_speed(&self) -> f64 {
        self.totals.distance / self.totals.ticks / f64::from(DT)
    }

    pub fn grounded_share(&self) -> f64 {
        self.totals.grounded / self.totals.ticks
    }
}
