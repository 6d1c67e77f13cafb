//! The wall-climb tutorial as it was published. Its faults are meant: docs/climber.md lists them.
//!
//! The tutorial leaves walking to another script and all vertical motion to animation. Here it walks as
//! [`RapierWalker`] does, a rendered frame is a tick, and constant speeds stand in for root motion.

mod probe;

use super::RapierWalker;
use super::queries::{Mask, Queries, Surface};
use crate::dim3::body::Body;
use crate::dim3::geometry::level;
use crate::dim3::motor::{forward, turned, yaw_of};
use crate::dim3::{Animation, AnimationMode, Input, Purpose, Scratch, Settings, State, Up, World};
use crate::motor::usable_time_step;
use crate::{Event, Events};
use glam::{DVec3, Vec3};
use probe::Probed;

/// On one frame in this many, the tutorial takes no wall, and leaves one if it is at the floor.
const FRAME_CYCLE: u8 = 60;
/// The length of the ground ray, in metres.
const GROUND_RAY: f64 = 0.05;
/// Metres that the whole mantle animation rises.
const MANTLE_RISE: f64 = 1.3;
/// The share of the mantle animation after which the character is teleported.
const MANTLE_END: f32 = 0.95;
/// The teleport ends this many metres above the wall's bounding box, and this many forward.
const MANTLE_CLEARANCE: f64 = 0.03;
const MANTLE_ADVANCE: f64 = 1.0;

/// The tutorial's character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClassicClimber {
    walker: RapierWalker,
    state: State,
    /// The body is dynamic, and the walking script is on. A mantle can start without ending that.
    is_walking: bool,
    animation: Animation,
    /// The count of rendered frames, modulo [`FRAME_CYCLE`].
    frame: u8,
    /// Where the search for a wall looks.
    search_center: DVec3,
    wall_normal: Vec3,
    drop_held: bool,
}

impl ClassicClimber {
    /// As [`Character::new`](crate::dim3::Character::new).
    pub fn new(feet: DVec3, yaw: f32) -> Self {
        Self {
            walker: RapierWalker::new(feet, yaw),
            state: State::Free,
            is_walking: true,
            animation: Animation::default(),
            frame: 0,
            search_center: DVec3::ZERO,
            wall_normal: Vec3::ZERO,
            drop_held: false,
        }
    }

    /// As [`Character::tick`](crate::dim3::Character::tick).
    pub fn tick(
        &mut self,
        settings: &Settings,
        input: Input,
        dt: f32,
        world: &World,
        scratch: &mut Scratch,
    ) -> Events {
        scratch.begin_tick();
        let Some(dt) = usable_time_step(dt) else { return Events::default() };
        let (input, body) = (input.usable(settings), Body::new(settings));
        scratch.path.begin(self.walker.feet(), body, Up::Y, dt, self.walker.is_placed());
        let mut queries = Queries::new(body, world, scratch);
        self.frame = (self.frame + 1) % FRAME_CYCLE;
        let events = if self.is_walking {
            self.walker.play(settings, input, dt, &mut queries)
        } else {
            Events::default()
        };
        let mut step = Step { climber: self, queries, settings, input, dt, events };
        step.animate();
        step.run_script();
        let events = step.events;
        if !self.is_walking {
            self.walker.rest(input, dt);
        }
        scratch.path.end(self.walker.feet(), settings.body.height, None);
        events
    }

    /// As [`RapierWalker::spring`]. The tutorial's climb ignores it.
    pub fn spring(&mut self, velocity: Vec3) {
        self.walker.spring(velocity);
    }

    /// Its body: where it is, and what it stands on.
    pub fn walker(&self) -> &RapierWalker {
        &self.walker
    }

    /// Whether it is free, on a wall or mantling.
    pub fn state(&self) -> State {
        self.state
    }

    /// The normal of the wall that it holds.
    pub fn wall_normal(&self) -> Option<Vec3> {
        (self.state == State::OnWall).then_some(self.wall_normal)
    }

    /// What its animator plays.
    pub fn animation(&self) -> Animation {
        self.animation
    }
}

/// One fixed step.
struct Step<'a> {
    climber: &'a mut ClassicClimber,
    queries: Queries<'a>,
    settings: &'a Settings,
    input: Input,
    dt: f32,
    events: Events,
}

impl Step<'_> {
    /// The tutorial's `FixedUpdate`.
    fn run_script(&mut self) {
        let may_grab = self.climber.state == State::Free && self.input.y > 0.0 && self.climber.frame != 0;
        let mut bottom = None;
        if may_grab && let Some(wall) = self.probe().wall() {
            self.grab(wall);
        } else if self.climber.state != State::Free {
            bottom = self.keep_to_wall();
        }
        match (self.climber.state, bottom) {
            (State::OnWall, _) => self.move_on_wall(),
            (State::Mantling, Some(wall)) => self.mantle(wall),
            _ => {}
        }
        if self.input.drop && !self.climber.drop_held {
            self.exit();
        }
        self.climber.drop_held = self.input.drop;
    }

    /// Root motion. Nothing checks it against the terrain.
    fn animate(&mut self) {
        let (climb, animation) = (self.settings.climb, &mut self.climber.animation);
        let rise = match animation.mode {
            AnimationMode::Still => return,
            AnimationMode::Climbing => f64::from(animation.climb_rate * climb.climb_speed * self.dt),
            AnimationMode::Mantling => {
                let before = animation.mantle_progress;
                animation.mantle_progress = (before + self.dt / climb.mantle_time).min(1.0);
                f64::from(animation.mantle_progress - before) * self.metres(MANTLE_RISE)
            }
        };
        self.move_by(DVec3::Y * rise);
    }

    fn grab(&mut self, wall: Surface) {
        (self.climber.state, self.climber.is_walking) = (State::OnWall, false);
        self.climber.animation.mode = AnimationMode::Climbing;
        self.snap(wall);
        self.events.add_if(true, Event::Grab);
    }

    /// Returns the bottom ray's hit. Leaving at the floor does not end the step.
    fn keep_to_wall(&mut self) -> Option<Surface> {
        let (feet, length) = (self.feet(), self.metres(GROUND_RAY));
        let floor = self.queries.ray(Purpose::FindGround, Mask::Blocking, feet, DVec3::NEG_Y, length);
        if floor.is_some() && (self.input.y < 0.0 || self.climber.frame == 0) {
            self.exit();
        }
        let probed = self.probe();
        if let Some(wall) = probed.wall() {
            self.snap(wall);
        }
        if probed.top.is_none() && self.climber.state != State::Mantling {
            self.climber.state = State::Mantling;
            self.climber.animation = Animation { mode: AnimationMode::Mantling, ..Animation::default() };
            self.events.add_if(probed.bottom.is_some(), Event::Mantle);
        }
        if probed.bottom.is_none() {
            self.exit();
        }
        probed.bottom
    }

    /// The tutorial first eases towards its target. That is left out: a snap has always just arrived there.
    fn move_on_wall(&mut self) {
        let rate = |axis: f32| if axis == 0.0 { 0.0 } else { axis.signum() };
        let distance = f64::from(self.settings.climb.side_speed * self.input.x * self.dt);
        self.move_by(turned(self.yaw(), DVec3::X) * distance);
        let animation = &mut self.climber.animation;
        (animation.climb_rate, animation.side_rate) = (rate(self.input.y), rate(self.input.x));
    }

    fn mantle(&mut self, wall: Surface) {
        self.snap(wall);
        let progress = self.climber.animation.mantle_progress;
        if progress > MANTLE_END {
            let top = f64::from(self.queries.world.queries.colliders[wall.collider].compute_aabb().maxs.y);
            let rise = top + self.metres(MANTLE_CLEARANCE) - self.feet().y;
            self.move_by(DVec3::Y * rise + forward(self.yaw()) * self.metres(MANTLE_ADVANCE));
        }
        if progress >= 1.0 {
            self.exit();
        }
    }

    fn probe(&mut self) -> Probed {
        let (feet, forward, unit) = (self.feet(), forward(self.yaw()), self.metres(1.0));
        let found = (self.climber.state == State::Free)
            .then(|| probe::search(&mut self.queries, &mut self.climber.search_center, feet, forward));
        probe::cast_rays(&mut self.queries, feet, found.flatten().unwrap_or(forward), unit)
    }

    /// Teleports to the offset from `wall`, and faces it.
    fn snap(&mut self, wall: Surface) {
        let feet = (wall.point + wall.normal * self.queries.body.wall_offset).with_y(self.feet().y);
        self.climber.walker.teleport(feet, yaw_of(-level(wall.normal)));
        self.climber.wall_normal = wall.normal.as_vec3();
    }

    fn exit(&mut self) {
        self.events.add_if(self.climber.state != State::Free, Event::Release);
        (self.climber.state, self.climber.is_walking) = (State::Free, true);
        self.climber.animation = Animation::default();
    }

    fn move_by(&mut self, by: DVec3) {
        self.climber.walker.teleport(self.feet() + by, self.yaw());
    }

    fn feet(&self) -> DVec3 {
        self.climber.walker.feet()
    }

    fn yaw(&self) -> f64 {
        self.climber.walker.yaw().into()
    }

    fn metres(&self, length: f64) -> f64 {
        length * f64::from(self.settings.length_unit)
    }
}
