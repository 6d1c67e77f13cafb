//! The rules about how the capsule moves: too far in a tick, or to and fro.

use super::Tick;
use super::history::{History, Stance};
use crate::referee::{Fault, Ruling};
use surefoot_controller::dim3::State;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::FaultKind;

/// Metres by which a tick may outrun its speed.
const POP: f64 = 0.05;
/// A spawn with something within this many metres under it stands there.
const STANDING: f64 = 0.005;
/// A mantle ends at most this many metres in from the edge.
const MANTLE_DEPTH: f64 = 1.0;
/// Metres by which a move must go back on the one before to be a reversal, and how many make jitter.
const REVERSAL: f64 = 0.002;
const REVERSALS: usize = 3;

impl Tick<'_> {
    /// `is_excused` says whether a push explains a leap of some size.
    pub fn pop(&self, is_excused: impl FnOnce(f64) -> bool) -> Ruling<Fault> {
        let excess = self.unexplained_distance();
        let is_fault = excess > POP && excess > POP + self.carrier_speed() / self.recording.hz;
        let leap =
            || self.misstep(FaultKind::Pop, excess, &format!("leapt {excess:.2} further than its speed"));
        Ruling::from(is_fault.then(leap)).unless(|| is_excused(excess))
    }

    /// How much further the feet moved in this tick than the character's own speeds explain.
    fn unexplained_distance(&self) -> f64 {
        let (settings, dt, step) = (&self.around.settings, 1.0 / self.recording.hz, self.step(self.tick));
        let (body, climb, frame) = (settings.body, settings.climb, self.frame(self.tick));
        let run = self.impetus.top_speed(settings.motor.speed.max(climb.jump_off_speed).into());
        let was_grounded = self.frame(self.tick - 1).claims.grounded;
        // A spawn never claims to be grounded, so the geometry is asked.
        let stood = was_grounded || (self.tick == 1 && self.around.is_supported(self.placed(0), STANDING));
        let stair = if stood { f64::from(body.step_height) } else { 0.0 };
        let without_stair = step.with_y(0.0).length().hypot((step.y.abs() - stair).max(0.0));
        // Along the wall, and at once towards its offset.
        let climbing = f64::from(climb.climb_speed.hypot(climb.side_speed) + climb.climb_speed);
        // It may have left, or landed, with the speed of a solid that it rode.
        let flying = || run + self.boost + self.vertical_speed(without_stair / dt - run);
        let speed = match self.state(self.tick - 1) {
            State::OnWall | State::Hanging if self.state(self.tick) != State::Free => climbing,
            // It jumped off, or it climbed for the whole tick and then found the wall gone.
            State::OnWall | State::Hanging => climbing.max(flying()),
            State::Mantling if self.impetus.is_launched => flying(),
            State::Mantling => {
                let reach =
                    f64::from(body.height + 2.0 * body.radius + climb.wall_offset + climb.detect_distance)
                        + MANTLE_DEPTH;
                reach / f64::from(climb.mantle_time)
            }
            _ if was_grounded && frame.claims.grounded && !self.impetus.is_launched => run,
            _ => flying(),
        };
        without_stair - speed * dt
    }

    /// The speed of a jump, or of a fall that began when the character last had a hold. It looks no
    /// further back than a fall needs to reach the speed `enough`.
    fn vertical_speed(&self, enough: f64) -> f64 {
        let motor = self.around.settings.motor;
        let launch = f64::from(2.0 * motor.jump_height / motor.time_to_apex);
        let gain = launch / f64::from(motor.time_to_apex) * f64::from(motor.fall_gravity) / self.recording.hz;
        let is_falling = |&tick: &usize| !self.frame(tick).claims.grounded && self.state(tick) == State::Free;
        let ticks = (0..self.tick).rev().take((enough / gain).ceil() as usize).take_while(is_falling).count();
        let thrown = self.impetus.vertical;
        (thrown + (ticks + 1) as f64 * gain).min(motor.max_fall_speed.into()).max(launch).max(thrown)
    }

    /// Moving out and back again and again under steady input.
    pub fn shuttling(&self, stance: &Stance, history: &mut History) -> Ruling<Fault> {
        let (before, frame) = (self.frame(self.tick - 1), self.frame(self.tick));
        // A character that has turned about is walking in a circle, or climbing round a pillar.
        if frame.held != before.held
            || history.turned.abs() > 180.0
            || self.impetus.is_launched
            || stance.is_shaken
        {
            history.shuttle.restart();
            history.turned = 0.0;
            return if stance.is_shaken { Ruling::NotJudged } else { Ruling::Pass };
        }
        let shuttled = |size| {
            let words = format!("went {size:.3} out and back again and again under steady input");
            self.misstep(FaultKind::Jitter, size, &words)
        };
        Ruling::from(history.shuttle.add(history.seen_from_carrier(stance)).map(shuttled))
            .unless(|| self.is_climbing() && self.is_among_movers())
    }

    pub fn jitter(&self) -> Ruling<Fault> {
        let Some(first) = self.tick.checked_sub(REVERSALS).filter(|&first| first > 0) else {
            return Ruling::Pass;
        };
        let reversal = |tick: usize, part: fn(DVec3) -> DVec3| {
            let (before, now) = (part(self.step(tick - 1)), part(self.step(tick)));
            -before.dot(now) / before.length().max(now.length()).max(f64::MIN_POSITIVE)
        };
        let ticks = || first + 1..=self.tick;
        let size = ticks().map(|tick| reversal(tick, |step| step)).fold(f64::INFINITY, f64::min);
        let is_steady = || {
            ticks().all(|tick| {
                self.frame(tick).held == self.frame(first).held
                    && self.frame(tick - 1).touches.spring.is_none()
            })
        };
        // Up and down, but onwards all the while.
        let follows_bumps = || {
            ticks().all(|tick| {
                self.frame(tick).claims.grounded
                    && reversal(tick, |step| DVec3::new(step.x, 0.0, step.z)) < -REVERSAL
            })
        };
        let is_shaken = || {
            ticks().any(|tick| self.is_pushed(tick)) || size <= 2.0 * self.carrier_speed() / self.recording.hz
        };
        let is_fault = size > REVERSAL && is_steady() && !follows_bumps();
        let shake =
            || self.misstep(FaultKind::Jitter, size, &format!("shook by {size:.3} under steady input"));
        Ruling::from(is_fault.then(shake)).unless(is_shaken)
    }
}
