//! A guest's run: the shared motor steers, the guest moves, and the motor is told what came of it.

use super::{Motor, Mover, Question, Report, Said};
use crate::controllers::{Beginning, Controller, Snapshot, Step};
use crate::physics::{PLAYER, Physics2d, Physics3d, input_3d_of, input_of};
use crate::record::{Claims, Climb, Frame, Touches};
use std::convert::identity;
use std::sync::Arc;
use surefoot_controller::dim3::State;
use surefoot_controller::dim3::baselines::{self, SharedMotor};
use surefoot_controller::glam::DVec3;
use surefoot_controller::{Event, Events, dim2, dim3};
use surefoot_scenes::Held;

/// Metres from the origin beyond which a place counts as infinite: ten times the largest level.
const FURTHEST: f64 = 1e7;

pub(super) struct Visit2d {
    /// The motor's state.
    character: dim2::Character,
    mover: Box<dyn Mover<Physics2d>>,
    settings: dim2::Settings,
    scratch: dim2::Scratch,
    said: Said,
    last: Frame,
}

/// The state of a 2D guest's run.
#[derive(Clone)]
pub(crate) struct Snapshot2d {
    pub character: dim2::Character,
    pub mover: Arc<dyn Mover<Physics2d>>,
}

impl Visit2d {
    pub fn new(beginning: &Beginning<'_, Physics2d>, said: Said, mover: Box<dyn Mover<Physics2d>>) -> Self {
        let Beginning { settings, spawn, .. } = *beginning;
        let character = dim2::Character::new(spawn.feet.truncate());
        Self { character, mover, settings, scratch: dim2::Scratch::default(), said, last: Frame::at(spawn) }
    }
}

/// One tick of `mover` behind the motor of `character`. `None` if it does not answer.
pub(crate) fn step_2d(
    (character, mover): (&mut dim2::Character, &mut dyn Mover<Physics2d>),
    settings: &dim2::Settings,
    (tick, dt, held): (usize, f32, Held),
    physics: &Physics2d,
    scratch: &mut dim2::Scratch,
) -> Option<Frame> {
    let intent = character.steer(settings, input_of(held), dt);
    let wanted = intent.displacement().as_dvec2().extend(0.0);
    let report =
        mover.answer(Question { tick, held, wanted, yaw: 0.0, drops: intent.is_dropping() }, physics)?;
    let mut frame = frame_of(report);
    if !frame.feet.is_finite() {
        return Some(frame);
    }
    let Report { grounded: below, ceiling: above, wall, on_ladder, crushed, .. } = report;
    let feet = report.feet.truncate();
    let ground =
        if below { physics.ground_under(feet.as_vec2(), settings.size.x) } else { Default::default() };
    let (one_way, ground_velocity) = (ground.one_way.map(Into::into), ground.velocity);
    let resolved = dim2::Resolved { feet, below, above, wall, on_ladder, crushed, one_way, ground_velocity };
    let world = physics.seen_by(PLAYER);
    frame.events = character.follow(settings, intent, resolved, &world, scratch);
    (frame.claims.left, frame.claims.right) = (character.contacts().left, character.contacts().right);
    frame.touches = Touches::of(physics.level.act_on(character, &world, scratch), |it| it.extend(0.0));
    Some(frame)
}

impl Controller<Physics2d> for Visit2d {
    fn tick(&mut self, Step { tick, held, dt, physics, .. }: Step<'_, Physics2d>) -> Frame {
        let Self { character, mover, settings, scratch, said, last } = self;
        let frame = step_2d((character, &mut **mover), settings, (tick, dt, held), physics, scratch);
        finish(frame, said, last)
    }

    fn snapshot(&self) -> Option<Snapshot> {
        Some(Box::new(Snapshot2d { character: self.character, mover: self.mover.snapshot()?.into() }))
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        if let Some(Snapshot2d { character, mover }) = snapshot.downcast_ref()
            && let Some(mover) = mover.snapshot()
        {
            (self.character, self.mover) = (*character, mover);
            self.last.feet = character.precise_feet().extend(0.0);
        }
    }

    fn trouble(&self) -> Option<&str> {
        self.mover.trouble()
    }
}

pub(super) struct Visit3d {
    motor: SharedMotor,
    mover: Box<dyn Mover<Physics3d>>,
    settings: dim3::Settings,
    scratch: dim3::Scratch,
    said: Said,
    last: Frame,
}

impl Visit3d {
    pub fn new(beginning: &Beginning<'_, Physics3d>, said: Said, mover: Box<dyn Mover<Physics3d>>) -> Self {
        let Beginning { settings, spawn, .. } = *beginning;
        let (motor, scratch) = (SharedMotor::new(spawn.feet, spawn.yaw), dim3::Scratch::default());
        Self { motor, mover, settings, scratch, said, last: Frame::at(spawn) }
    }

    fn step(&mut self, Step { tick, held, dt, physics, .. }: Step<'_, Physics3d>) -> Option<Frame> {
        let Self { motor, mover, settings, scratch, .. } = self;
        let wanted = motor.steer(settings, input_3d_of(held), dt);
        let report =
            mover.answer(Question { tick, held, wanted, yaw: motor.yaw(), drops: false }, physics)?;
        let mut frame = frame_of(report);
        if !frame.feet.is_finite() {
            return Some(frame);
        }
        let Report { feet, grounded: below, ceiling: above, wall, state, yaw, .. } = report;
        let (yaw, ground_velocity) =
            (yaw.filter(|yaw| yaw.is_finite()), physics.velocity_under(feet.as_vec3(), settings.body.radius));
        let resolved = baselines::Resolved { feet, yaw, below, above, wall, state, ground_velocity };
        (frame.events, frame.yaw) = (motor.follow(settings, resolved, dt, scratch), motor.yaw());
        frame.climb = (state != State::Free).then(|| Climb { state, ..Climb::default() }.into());
        frame.touches = Touches::of(physics.level.touched(&physics.seen_by(PLAYER), scratch), identity);
        frame.touches.spring.inspect(|&velocity| motor.spring(velocity));
        Some(frame)
    }
}

impl Controller<Physics3d> for Visit3d {
    fn tick(&mut self, step: Step<'_, Physics3d>) -> Frame {
        finish(self.step(step), self.said, &mut self.last)
    }

    fn snapshot(&self) -> Option<Snapshot> {
        Some(Box::new((self.motor, self.mover.snapshot()?, self.last.clone())))
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        if let Some((motor, mover, last)) =
            snapshot.downcast_ref::<(SharedMotor, Box<dyn Mover<Physics3d>>, Frame)>()
            && let Some(mover) = mover.snapshot()
        {
            (self.motor, self.mover, self.last) = (*motor, mover, last.clone());
        }
    }

    fn trouble(&self) -> Option<&str> {
        self.mover.trouble()
    }
}

fn frame_of(Report { feet, grounded, ceiling, crushed, on_ladder, .. }: Report<DVec3>) -> Frame {
    Frame {
        feet: if feet.abs().max_element() > FURTHEST { DVec3::INFINITY } else { feet },
        claims: Claims { grounded, above: ceiling, crushed, on_ladder, ..Claims::default() },
        ..Frame::default()
    }
}

/// The tick's `frame`, which becomes the `last`. A guest that gave none stays where it was.
fn finish(frame: Option<Frame>, said: Said, last: &mut Frame) -> Frame {
    let mut frame = frame.unwrap_or_else(|| Frame::at(last.as_spawn()));
    frame.has_own_motor = said.get().is_some_and(|claim| claim.motor == Motor::Own);
    if frame.has_own_motor {
        // The guest ignores the shared motor, so that motor's jump counts only if the guest rose too.
        let (heard, has_jumped) = (frame.events, frame.feet.y > last.feet.y && !frame.claims.grounded);
        frame.events = Events::default();
        heard.iter().for_each(|event| {
            frame.events.add_if(event != Event::Dash && (event != Event::Jump || has_jumped), event);
        });
    }
    last.clone_from(&frame);
    frame
}
