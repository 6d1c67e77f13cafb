//! Characters that do a task on a course with one controller, against the clock.

use super::worlds::{Course, Task};
use super::{BASELINE, CLIMB};
use std::time::{Duration, Instant};
use surefoot_controller::dim3::{Character, Input, Role, Scratch, Settings, World};
use surefoot_controller::glam::Vec3;
use surefoot_controller::rapier3d::control::KinematicCharacterController;
use surefoot_controller::rapier3d::prelude::{Capsule, Collider, Pose, QueryPipeline};

const DT: f32 = 1.0 / 60.0;
const STEP_HEIGHT: f32 = 0.25;
/// Ticks in which the characters fall onto the ground, and then ticks in which they get up to speed or onto the wall.
const SETTLING_TICKS: usize = 30;
/// Ticks before each turn that are not timed, so that it does not start in the cache that the last contender left.
const LEAD_IN_TICKS: usize = 4;
const LAPS: usize = 12;
/// A lap of one character. A crowd shares them out, down to one each.
const TICKS_A_LAP: usize = 60;
/// Metres a second at which the baseline presses on a face that it goes up.
const PRESSING_SPEED: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) enum Contender {
    /// One default `move_shape` call a tick.
    Bare,
    /// This library's climber, motor included.
    Climb,
}

impl Contender {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bare => BASELINE,
            Self::Climb => CLIMB,
        }
    }
}

/// The least that a game needs around `move_shape`. It adds no gravity on the ground, which is
/// both faster and smoother than adding it.
#[derive(Clone, Copy)]
struct Bare {
    centre: Vec3,
    facing: Vec3,
    fall_speed: f32,
    is_grounded: bool,
}

impl Bare {
    fn tick(
        &mut self,
        Settings { body, motor, climb, .. }: &Settings,
        task: Task,
        queries: &QueryPipeline<'_>,
    ) {
        let gravity = 2.0 * motor.jump_height / (motor.time_to_apex * motor.time_to_apex);
        self.fall_speed = if self.is_grounded { 0.0 } else { self.fall_speed + gravity * DT };
        let velocity = match task {
            Task::Stand => Vec3::NEG_Y * self.fall_speed,
            Task::Walk => self.facing * motor.speed - Vec3::Y * self.fall_speed,
            Task::Climb => self.facing * PRESSING_SPEED + Vec3::Y * climb.climb_speed,
        };
        let moved = KinematicCharacterController::default().move_shape(
            DT,
            queries,
            &Capsule::new_y(body.height / 2.0 - body.radius, body.radius),
            &Pose::from_translation(self.centre),
            velocity * DT,
            |_| {},
        );
        (self.centre, self.is_grounded) = (self.centre + moved.translation, moved.grounded);
    }
}

#[derive(Clone)]
enum Crowd {
    Bare(Vec<Bare>),
    Climb(Vec<Character>),
}

impl Crowd {
    fn places(&self) -> Vec<Vec3> {
        match self {
            Self::Bare(crowd) => crowd.iter().map(|bare| bare.centre).collect(),
            Self::Climb(crowd) => crowd.iter().map(Character::feet).collect(),
        }
    }
}

/// What the timed ticks of a turn came to.
#[derive(Default)]
pub(super) struct Outcome {
    /// Along the straight line from start to end, so that shaking on the spot does not count.
    pub mean_speed: f64,
    pub grounded_share: f64,
}

pub(super) struct Runner<'a> {
    pub contender: Contender,
    pub outcome: Outcome,
    course: &'a Course,
    task: Task,
    pub characters: usize,
    /// How every turn begins.
    start: Crowd,
    settings: Settings,
    scratch: Scratch,
    best_laps: [Duration; LAPS],
}

impl<'a> Runner<'a> {
    pub fn new(contender: Contender, course: &'a Course, task: Task, characters: usize) -> Self {
        let mut settings = Settings::default();
        settings.body.step_height = STEP_HEIGHT;
        let bare = |feet| Bare {
            centre: feet + Vec3::Y * settings.body.height / 2.0,
            facing: Vec3::NEG_Z.rotate_y(course.yaw.to_radians()),
            fall_speed: 0.0,
            is_grounded: false,
        };
        let starts = course.starts(characters);
        let mut crowd = match contender {
            Contender::Bare => Crowd::Bare(starts.map(bare).collect()),
            Contender::Climb => Crowd::Climb(starts.map(|feet| Character::new(feet, course.yaw)).collect()),
        };
        let mut runner = Self {
            contender,
            outcome: Outcome::default(),
            course,
            task,
            characters,
            start: crowd.clone(),
            settings,
            scratch: Scratch::default(),
            best_laps: [Duration::MAX; LAPS],
        };
        runner.play(&mut crowd, Task::Stand, SETTLING_TICKS);
        runner.play(&mut crowd, task, SETTLING_TICKS);
        Self { start: crowd, ..runner }
    }

    pub fn take_turn(&mut self) {
        let (mut crowd, mut grounded) = (self.start.clone(), 0);
        self.play(&mut crowd, self.task, LEAD_IN_TICKS);
        let starts = crowd.places();
        for lap in 0..LAPS {
            let begun = Instant::now();
            grounded += self.play(&mut crowd, self.task, self.ticks_a_lap());
            self.best_laps[lap] = self.best_laps[lap].min(begun.elapsed());
        }
        let gone: f32 = starts.iter().zip(crowd.places()).map(|(start, end)| start.distance(end)).sum();
        self.outcome = Outcome {
            mean_speed: f64::from(gone / DT) / self.timed_ticks(),
            grounded_share: grounded as f64 / self.timed_ticks(),
        };
    }

    pub fn ns_per_tick(&self) -> f64 {
        self.best_laps.iter().map(Duration::as_secs_f64).sum::<f64>() * 1e9 / self.timed_ticks()
    }

    fn ticks_a_lap(&self) -> usize {
        TICKS_A_LAP.div_ceil(self.characters)
    }

    /// Of all the characters in a turn.
    fn timed_ticks(&self) -> f64 {
        (LAPS * self.ticks_a_lap() * self.characters) as f64
    }

    /// Plays `ticks` of every character, and returns how many of those ended on the ground.
    fn play(&mut self, crowd: &mut Crowd, task: Task, ticks: usize) -> usize {
        let (queries, mut grounded) = (self.course.physics.query_pipeline(), 0);
        let solid = |_, _: &Collider| Role::Solid;
        let world = World::new(queries);
        let world = if self.course.is_climbable { world } else { world.with_roles(&solid) };
        let input = Input::new(0.0, if task == Task::Stand { 0.0 } else { 1.0 }, false);
        for _ in 0..ticks {
            match crowd {
                Crowd::Bare(crowd) => crowd.iter_mut().for_each(|bare| {
                    bare.tick(&self.settings, task, &queries);
                    grounded += usize::from(bare.is_grounded);
                }),
                Crowd::Climb(crowd) => crowd.iter_mut().for_each(|character| {
                    character.tick(&self.settings, input, DT, &world, &mut self.scratch);
                    grounded += usize::from(character.is_grounded());
                }),
            }
        }
        grounded
    }
}
