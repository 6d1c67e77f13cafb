//! What the ground rules of both dimensions share: their thresholds, in metres and seconds, and their tallies.

use surefoot_controller::glam::DVec3;

/// Ground this close under the feet is stood on; a leap, hop or climb this long is a fault.
pub(super) const NEAR: f64 = 0.05;
/// Degrees either side of a slope limit within which a slope is not judged.
const DOUBTFUL_ANGLE: f64 = 0.25;
/// The ground is sampled this often.
pub(super) const STRIDE: f64 = 0.004;
/// A jump in height of more than this between samples, beyond their slope, breaks the ground.
pub(super) const SEAM: f64 = 0.003;
/// Ground must go on this far beyond a move for that move to be judged.
pub(super) const BEYOND: f64 = 0.01;
/// Ground turns where its normal changes by more than 5°: this is the cosine.
pub(super) const STRAIGHT: f64 = 0.996;
/// After this many smoothing times of steady input, the motor is within half a percent of its speed.
pub(super) const UP_TO_SPEED: f64 = 4.0;
/// Seconds more that a motor is given to answer the stick: about a player's reaction time.
pub(super) const REACTION: f64 = 0.2;
/// After this many smoothing times without input, the motor has stopped.
pub(super) const STOPPED: f64 = 5.0;
/// Less than this share of the motor's speed is a snag.
pub(super) const SNAGGED: f64 = 0.9;
/// Drifting this far in a second is creep.
const CREEP: f64 = 0.01;
/// Seconds of getting nowhere that make a character stuck.
pub(super) const STUCK_FOR: f64 = 0.5;
/// Moving less than this in that time is getting nowhere.
pub(super) const NOWHERE: f64 = 0.005;
/// Two bodies whose moves in a tick differ by less than this move as one.
pub(super) const TOGETHER: f64 = 1e-5;
/// Seconds at one height on a steep face after which a player sees a character stand there.
const STANDING_FOR: f64 = 0.3;
/// A character that keeps within this share of a free slide of that time is at one height.
const SLIDE_SHARE: f64 = 0.1;

/// The least y of a normal that is surely within a slope limit of `degrees`.
pub(super) fn surely_ground(degrees: f32) -> f64 {
    (f64::from(degrees) - DOUBTFUL_ANGLE).max(0.0).to_radians().cos()
}

/// A normal with less y than this is surely over a slope limit of `degrees`.
pub(super) fn surely_steep(degrees: f32) -> f64 {
    (f64::from(degrees) + DOUBTFUL_ANGLE).to_radians().cos()
}

/// The rise over one metre of a face whose normal has this `y`.
pub(super) fn grade(y: f64) -> f64 {
    (1.0 - y.powi(2)).max(0.0).sqrt() / y
}

/// How far a character at rest has moved in the present second.
#[derive(Default)]
pub(super) struct Drift {
    amount: DVec3,
    doubt: f64,
    seconds: f64,
}

impl Drift {
    /// Adds a move that is known to within `doubt`, and gives the drift if that is creep.
    pub fn creep(&mut self, moved: DVec3, doubt: f64, dt: f64) -> Option<f64> {
        *self = if self.seconds >= 1.0 {
            Self::default()
        } else {
            Self { amount: self.amount + moved, doubt: self.doubt + doubt, seconds: self.seconds + dt }
        };
        Some(self.amount.length()).filter(|&size| size > CREEP + self.doubt)
    }
}

/// For how long a grounded character has kept its height on a steep face.
#[derive(Default)]
pub(super) struct Perch {
    rise: f64,
    seconds: f64,
}

impl Perch {
    /// Adds a tick on a face whose normal has `normal_y`, and says whether the character stands there.
    pub fn stands(&mut self, rise: f64, normal_y: f64, gravity: f64, dt: f64) -> bool {
        let free_slide = gravity * (1.0 - normal_y.powi(2)) * STANDING_FOR.powi(2) / 2.0;
        (self.rise, self.seconds) = (self.rise + rise, self.seconds + dt);
        if self.rise.abs() > NEAR.min(SLIDE_SHARE * free_slide) {
            *self = Self::default();
        }
        self.seconds >= STANDING_FOR
    }
}
