//! The rule about not moving: hanging in the air, or standing before free space.

use super::{SNUG, Tick};
use crate::referee::gait::{NOWHERE, STUCK_FOR};
use crate::referee::{Fault, Ruling};
use surefoot_controller::glam::DVec3;

use surefoot_controller::dim3::State;
use surefoot_scenes::FaultKind;

/// Free space is clear at each of these many metres ahead.
const AHEAD: [f64; 4] = [0.01, 0.03, 0.06, 0.1];
/// Ways ahead are tried at this many slopes on each side of level, up to the steepest ground.
const SLOPES: i32 = 8;
/// Ground within this many metres of the end of a way is ground that the way leads onto.
const UNDERFOOT: f64 = 0.01;

impl Tick<'_> {
    pub fn stuck(&self) -> Ruling<Fault> {
        if self.state(self.tick) != State::Free {
            return Ruling::NotJudged;
        }
        Ruling::from(self.standstill()).unless(|| self.is_pushed(self.tick) || self.is_truly_crushed())
    }

    fn standstill(&self) -> Option<Fault> {
        let first = self.tick.checked_sub((STUCK_FOR * self.recording.hz).ceil() as usize)?;
        let (now, frame) = (self.placed(self.tick), self.frame(self.tick));
        let offset = |tick: usize| self.placed(tick).feet - now.feet;
        let throughout = |holds: &dyn Fn(usize) -> bool| {
            (first..=self.tick).all(|tick| {
                holds(tick)
                    && self.frame(tick).claims.grounded == frame.claims.grounded
                    && self.frame(tick).claims.crouched == frame.claims.crouched
                    && self.state(tick) == State::Free
            })
        };
        let words = if frame.claims.grounded {
            let stalls =
                throughout(&|tick| offset(tick).length() < NOWHERE && self.frame(tick).held == frame.held);
            (stalls && self.pushes_at_free_space()).then_some("could not walk into free space")?
        } else {
            let is_upheld =
                |tick: usize| self.may_be_dashing(tick) || self.frame(tick).touches.spring.is_some();
            throughout(&|tick| offset(tick).y.abs() < NOWHERE && self.would_fall() && !is_upheld(tick))
                .then_some("hung in the air")?
        };
        Some(self.misstep(FaultKind::Stuck, 0.0, words))
    }

    /// Whether dash was pressed within a dash's time before `tick`.
    fn may_be_dashing(&self, tick: usize) -> bool {
        let motor = self.around.settings.motor;
        let first =
            tick.saturating_sub((f64::from(motor.dash_time) * self.recording.hz).ceil() as usize).max(1);
        motor.dash_distance > 0.0
            && (first..=tick).any(|tick| self.frame(tick).held.dash && !self.frame(tick - 1).held.dash)
    }

    /// Whether gravity is strong enough to show in the time, even at the top of a jump.
    fn would_fall(&self) -> bool {
        let motor = self.around.settings.motor;
        let drop = f64::from(motor.jump_height) * (STUCK_FOR / 2.0 / f64::from(motor.time_to_apex)).powi(2);
        (drop * f64::from(motor.fall_gravity.min(1.0))).min(f64::from(motor.max_fall_speed) * STUCK_FOR / 2.0)
            > 2.0 * NOWHERE
    }

    /// Whether the input points along a clear way that leads onto walkable ground, or level off a ledge.
    fn pushes_at_free_space(&self) -> bool {
        let (settings, frame, now) = (&self.around.settings, self.frame(self.tick), self.placed(self.tick));

        let stick = DVec3::new(frame.held.x.into(), 0.0, (-frame.held.y).into());
        let could_cover = stick.length()
            * f64::from(settings.motor.speed)
            * (STUCK_FOR - f64::from(settings.motor.ground_accel_time));
        // A turning push sweeps past a gap without ever heading into it.
        if could_cover < 10.0 * NOWHERE || frame.held.turn != 0.0 {
            return false;
        }
        let heading = self.push().normalize();
        let steepest = f64::from(settings.body.max_slope).to_radians();
        (-SLOPES..=SLOPES).any(|slope| {
            let way = heading + DVec3::Y * (steepest * f64::from(slope) / f64::from(SLOPES)).tan();
            let end = now.moved(way * AHEAD[AHEAD.len() - 1]);
            let is_ground =
                |at| self.around.normal(at, UNDERFOOT).is_some_and(|normal| normal.y >= steepest.cos());
            AHEAD.iter().all(|&distance| self.around.is_clear(now.moved(way * distance), -SNUG / 2.0))
                && (AHEAD.iter().all(|&distance| is_ground(now.moved(way * distance)))
                    || (slope == 0 && !self.around.is_supported(end, self.around.radius)))
        })
    }
}
