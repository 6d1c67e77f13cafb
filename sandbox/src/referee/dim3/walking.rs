//! The ground rules: how a capsule stands and walks. They are those of two dimensions, with the same numbers.

use super::Tick;
use super::ground::Footing;
use super::history::{History, Stance};
use super::surroundings::Contact;
use crate::referee::gait::{BEYOND, Drift, NEAR, Perch, REACTION, SNAGGED, STOPPED, UP_TO_SPEED};
use crate::referee::{Fault, Ruling};
use surefoot_controller::glam::DVec3;
use surefoot_scenes::FaultKind;

impl Tick<'_> {
    /// The ground that it stood on a tick ago, if nothing has happened that may take it off.
    fn walked_on(&self, history: &History) -> Option<Contact> {
        let Footing::Ground(ground) = history.last.as_ref()?.footing? else { return None };
        let stood = self.frame(self.tick - 1).claims.grounded;
        (stood && !self.is_climbing() && !history.is_press_waiting(self)).then_some(ground)
    }

    /// The longer of the motor's two smoothing times.
    fn smoothing(&self) -> f64 {
        let motor = self.around.settings.motor;
        motor.ground_accel_time.max(motor.air_accel_time).into()
    }

    fn gravity(&self) -> f64 {
        let motor = self.around.settings.motor;
        2.0 * f64::from(motor.jump_height) / f64::from(motor.time_to_apex).powi(2)
    }

    pub fn lost_ground(&self, stance: &Stance, history: &History) -> Ruling<Fault> {
        let is_standing = self.frame(self.tick).claims.grounded && stance.footing.is_some();
        match self.walked_on(history).filter(|_| !is_standing) {
            None => Ruling::Pass,
            Some(_) if stance.is_disturbed => Ruling::NotJudged,
            Some(ground) => self.left_unbroken_ground(stance, ground).into(),
        }
    }

    fn left_unbroken_ground(&self, stance: &Stance, mut ground: Contact) -> Option<Fault> {
        let (across, now) = (stance.moved.with_y(0.0), self.placed(self.tick));
        let heading = across.try_normalize().unwrap_or_else(|| self.facing());
        let end = self.around.follow(stance.start, heading, across.length())?.end;
        self.around.follow(end, heading, BEYOND)?;
        ground.point += self.around.bodies.shift(ground.gap.body, ground.point, self.span(self.tick));
        let size = now.feet.y - end.feet.y;
        let words = if size > NEAR {
            format!("hopped {size:.2} off")
        } else {
            "was not grounded though it stood on".to_owned()
        };
        let is_unbroken = self.around.is_unbroken(&ground, now.seconds, heading, across.length() + BEYOND);
        is_unbroken.then(|| self.fault(FaultKind::LostGround, size, Some(ground.gap), &words))
    }

    pub fn snag(&self, stance: &Stance, history: &History) -> Ruling<Fault> {
        let stride = self.push().length() * f64::from(self.around.settings.motor.speed) * self.dt();
        let is_up_to_speed = history.steady_for >= UP_TO_SPEED * self.smoothing() + REACTION;
        let Some(ground) = self.walked_on(history).filter(|_| is_up_to_speed && stride > 0.0) else {
            return Ruling::Pass;
        };
        if stance.is_disturbed {
            return Ruling::NotJudged;
        }
        let moved = stance.moved.length();
        let heading = self.push().normalize();
        let ahead = || self.around.follow(stance.start, heading, stride + BEYOND);
        let is_fault = moved < SNAGGED * stride
            && !self.around.is_blocked(&stance.faces, &ground, heading)
            && ahead().is_some_and(|ahead| !ahead.turns);
        let slowed = || {
            let share = (100.0 * moved / stride).floor();
            let words = format!("slowed to {share:.0}% of its speed with nothing in the way on");
            self.fault(FaultKind::Snag, stride - moved, Some(ground.gap), &words)
        };
        is_fault.then(slowed).into()
    }

    pub fn creep(&self, stance: &Stance, history: &mut History) -> Ruling<Fault> {
        let is_at_rest = self.push() == DVec3::ZERO
            && history.steady_for > STOPPED * self.smoothing()
            && self.frame(self.tick).claims.grounded;
        let ground =
            self.walked_on(history).filter(|it| is_at_rest && it.normal.y >= self.around.surely_ground());
        let Some(ground) = ground.filter(|_| !stance.is_disturbed) else {
            history.drift = Drift::default();
            return if ground.is_some() { Ruling::NotJudged } else { Ruling::Pass };
        };
        let crept = |size| {
            self.fault(
                FaultKind::Creep,
                size,
                Some(ground.gap),
                &format!("crept {size:.3} with no input along"),
            )
        };
        history.drift.creep(history.seen_from_carrier(stance), 0.0, self.dt()).map(crept).into()
    }

    /// Gaining height on a face over the slope limit, or standing on one.
    pub fn steep_climb(&self, stance: &Stance, history: &mut History) -> Ruling<Fault> {
        let steep = |stance: &Stance| match stance.footing {
            Some(Footing::Steep(face)) if !self.is_climbing() => Some(face),
            _ => None,
        };
        // The tick that meets the face may have spent its rise on the ground before it.
        let face = history.last.as_ref().and_then(steep).and(steep(stance));
        let Some(face) = face.filter(|_| !stance.is_disturbed) else {
            (history.steep_gain, history.perch) = (0.0, Perch::default());
            return if face.is_some() { Ruling::NotJudged } else { Ruling::Pass };
        };
        let rise = stance.moved.y;
        history.steep_gain =
            if self.may_be_jumping(history) { 0.0 } else { (history.steep_gain + rise).max(0.0) };
        if !self.frame(self.tick).claims.grounded {
            history.perch = Perch::default();
        }
        let stands = history.perch.stands(
            rise,
            face.normal.y,
            self.gravity() * f64::from(self.around.settings.motor.fall_gravity),
            self.dt(),
        );
        let (gain, angle) = (history.steep_gain, face.normal.y.acos().to_degrees());
        let words = if gain > NEAR + f64::from(self.around.settings.body.step_height) {
            format!("climbed {gain:.2} up the {angle:.0}° face of")
        } else if stands {
            format!("stood on the {angle:.0}° face of")
        } else {
            return Ruling::Pass;
        };
        Ruling::Fault(self.fault(FaultKind::SteepClimb, gain, Some(face.gap), &words))
    }

    /// Whether a spring or the last press may still be lifting it, even from the fastest lift.
    fn may_be_jumping(&self, history: &History) -> bool {
        let motor = self.around.settings.motor;
        let rising = f64::from(motor.jump_buffer + motor.time_to_apex) + self.boost / self.gravity();
        self.impetus.vertical > 0.0 || history.since_press.is_some_and(|age| age <= rising + self.dt())
    }
}
