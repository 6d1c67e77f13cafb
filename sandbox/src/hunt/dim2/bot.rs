//! A player that changes tactics every second or two, and whose tactics are the ones that find bugs.

use crate::hunt::dice::{Bot, Dice};
use crate::record::Frame;
use fastrand::Rng;
use surefoot_controller::glam::Vec3;
use surefoot_scenes::Held;

#[derive(Clone, Copy)]
enum Tactic {
    /// Runs on, and jumps or turns when blocked.
    Travel,
    /// Pushes at whatever is ahead, and keeps jumping.
    HugWall,
    /// Jumps on the tick that the ground ends or a wall begins.
    JumpAtCorners,
    /// Turns round whenever the slope under it changes.
    ReverseOnCrests,
    /// Changes keys at random, many times a second.
    Mash,
    /// Walks slowly, in short taps, to the very edge of things.
    Inch,
    /// Holds nothing.
    Stand,
    /// Holds up or down, for ladders and one-way platforms.
    Climb,
}

const TACTICS: [Tactic; 11] = {
    use Tactic::*;
    [Travel, Travel, Travel, HugWall, HugWall, JumpAtCorners, ReverseOnCrests, Mash, Inch, Stand, Climb]
};

pub(in crate::hunt) struct Runner {
    dt: f64,
    tactic: Tactic,
    seconds_left: f64,
    heading: f32,
    /// Seconds for which jump stays held.
    jump_for: f64,
    held: Held,
    before: Frame,
}

impl Runner {
    pub fn new(hz: f64) -> Self {
        let (held, before) = Default::default();
        Self {
            dt: 1.0 / hz,
            tactic: Tactic::Stand,
            seconds_left: 0.0,
            heading: 1.0,
            jump_for: 0.0,
            held,
            before,
        }
    }

    fn change_tactic(&mut self, rng: &mut Rng) {
        (self.tactic, self.seconds_left) = (rng.pick(&TACTICS), rng.between(0.3, 2.5));
        self.heading *= if rng.chance(0.3) { -1.0 } else { 1.0 };
        self.held.y = if matches!(self.tactic, Tactic::Climb) { rng.pick(&[1.0, 1.0, -1.0]) } else { 0.0 };
    }

    /// True about `times` a second.
    fn now_and_then(&self, times: f64, rng: &mut Rng) -> bool {
        rng.chance(times * self.dt)
    }

    /// The sideways input, and whether to press jump.
    fn follow_tactic(&mut self, frame: &Frame, rng: &mut Rng) -> (f32, bool) {
        let now = frame.claims;
        let is_blocked = now.left || now.right || now.above;
        let normal = |frame: &Frame| frame.ground_normal.unwrap_or(Vec3::Y);
        let (turns, x, jumps) = match self.tactic {
            Tactic::Travel => (
                is_blocked && self.now_and_then(2.0, rng),
                1.0,
                self.now_and_then(if is_blocked { 6.0 } else { 0.3 }, rng),
            ),
            Tactic::HugWall => (false, 1.0, is_blocked && self.now_and_then(3.0, rng)),
            Tactic::JumpAtCorners => {
                (false, 1.0, (self.before.claims.grounded && !now.grounded) || (is_blocked && now.grounded))
            }
            Tactic::ReverseOnCrests => (normal(frame) != normal(&self.before) && rng.chance(0.6), 1.0, false),
            Tactic::Mash if self.now_and_then(12.0, rng) => {
                self.held.y = rng.pick(&[0.0, 0.0, 1.0, -1.0]);
                (rng.bool(), rng.pick(&[0.0, 1.0, 1.0]), rng.bool())
            }
            Tactic::Inch if self.now_and_then(4.0, rng) => (false, rng.pick(&[0.0, 0.1, 0.25, 0.5]), false),
            Tactic::Mash | Tactic::Inch => (false, self.held.x.abs(), false),
            Tactic::Stand => (false, 0.0, false),
            Tactic::Climb => {
                (false, f32::from(!now.on_ladder || self.now_and_then(5.0, rng)), self.now_and_then(0.8, rng))
            }
        };
        self.heading *= if turns { -1.0 } else { 1.0 };
        (x * self.heading + 0.0, jumps)
    }
}

impl Bot for Runner {
    fn hold(&mut self, last: &Frame, rng: &mut Rng) -> Held {
        self.seconds_left -= self.dt;
        if self.seconds_left <= 0.0 {
            self.change_tactic(rng);
        }
        let (x, jumps) = self.follow_tactic(last, rng);
        self.jump_for = if jumps && !self.held.jump {
            rng.pick(&[0.001, 0.1, 0.25, 0.6])
        } else {
            self.jump_for - self.dt
        };
        (self.held.x, self.held.jump, self.before) = (x, self.jump_for > 0.0, last.clone());
        self.held
    }
}
