//! A player that changes tactics every second or two, and makes for walls, corners and tops.

use crate::hunt::dice::{Bot, Dice};
use crate::record::Frame;
use fastrand::Rng;
use surefoot_controller::dim3::State;
use surefoot_scenes::Held;

#[derive(Clone, Copy)]
enum Tactic {
    /// Goes forward and up, and turns or goes round when blocked.
    Travel,
    /// Holds one direction whatever happens, which grinds along walls and into creases.
    Grind,
    /// Walks in a circle.
    Circle,
    /// Jumps on the tick that the ground ends, a wall begins or a wall is taken.
    JumpAtCorners,
    /// Turns round whenever the face that it stands on or holds changes.
    ReverseOnCrests,
    /// Changes keys at random, many times a second.
    Mash,
    /// Moves slowly, to the very edge of things.
    Inch,
    /// Holds nothing.
    Stand,
}

const TACTICS: [Tactic; 13] = {
    use Tactic::*;
    [
        Travel,
        Travel,
        Travel,
        Travel,
        Grind,
        Grind,
        Grind,
        Circle,
        JumpAtCorners,
        ReverseOnCrests,
        Mash,
        Inch,
        Stand,
    ]
};
/// A character slower than this, in metres a second, is blocked.
const BLOCKED: f64 = 0.2;

pub(in crate::hunt) struct Scrambler {
    dt: f64,
    tactic: Tactic,
    seconds_left: f64,
    /// Seconds for which jump stays held.
    jump_for: f64,
    held: Held,
    before: Option<Frame>,
}

impl Scrambler {
    pub fn new(hz: f64) -> Self {
        Self {
            dt: 1.0 / hz,
            tactic: Tactic::Stand,
            seconds_left: 0.0,
            jump_for: 0.0,
            held: Held::default(),
            before: None,
        }
    }

    fn change_tactic(&mut self, rng: &mut Rng) {
        (self.tactic, self.seconds_left) = (rng.pick(&TACTICS), rng.between(0.3, 2.5));
        let (x, y) = (rng.pick(&[0.0, 1.0, -1.0, 0.3]), rng.pick(&[1.0, 1.0, 0.0, -1.0]));
        (self.held.x, self.held.y, self.held.turn) = match self.tactic {
            Tactic::Travel | Tactic::JumpAtCorners => (0.0, 1.0, 0.0),
            Tactic::Circle => (x, y, rng.pick(&[-1.0, -0.3, 0.3, 1.0])),
            Tactic::Inch => (x / 8.0, y / 8.0, 0.0),
            Tactic::Stand => (0.0, 0.0, 0.0),
            _ => (x, y, 0.0),
        };
        self.held.drop = rng.chance(0.08);
    }

    /// True about `times` a second.
    fn now_and_then(&self, times: f64, rng: &mut Rng) -> bool {
        rng.chance(times * self.dt)
    }

    /// Changes what is held, and says whether to press jump.
    fn follow_tactic(&mut self, before: &Frame, now: &Frame, rng: &mut Rng) -> bool {
        let is_blocked = now.feet.distance(before.feet) / self.dt < BLOCKED;
        match self.tactic {
            Tactic::Travel if is_blocked && self.now_and_then(1.5, rng) => {
                let side = rng.pick(&[-1.0, 1.0]);
                (self.held.x, self.held.turn) =
                    if now.state() == State::Free { (0.0, side) } else { (side, 0.0) };
            }
            Tactic::Travel if self.now_and_then(2.0, rng) => self.held.turn = 0.0,
            Tactic::Travel | Tactic::Grind => return self.now_and_then(0.3, rng),
            Tactic::JumpAtCorners => {
                return (before.claims.grounded && !now.claims.grounded)
                    || (is_blocked && self.now_and_then(4.0, rng));
            }
            Tactic::ReverseOnCrests
                if before.surface_normal() != now.surface_normal() && self.now_and_then(10.0, rng) =>
            {
                (self.held.x, self.held.y) = (0.0 - self.held.x, 0.0 - self.held.y);
            }
            Tactic::Mash if self.now_and_then(12.0, rng) => {
                [self.held.x, self.held.y, self.held.turn] = [(); 3].map(|()| rng.pick(&[0.0, 1.0, -1.0]));
                self.held.drop = rng.chance(0.1);
                return rng.bool();
            }
            _ => {}
        }
        false
    }
}

impl Bot for Scrambler {
    fn hold(&mut self, last: &Frame, rng: &mut Rng) -> Held {
        self.seconds_left -= self.dt;
        if self.seconds_left <= 0.0 {
            self.change_tactic(rng);
        }
        let before = self.before.replace(last.clone()).unwrap_or_else(|| last.clone());
        let jumps = self.follow_tactic(&before, last, rng) && !self.held.jump;
        self.jump_for = if jumps { rng.pick(&[0.001, 0.1, 0.6]) } else { self.jump_for - self.dt };
        self.held.jump = self.jump_for > 0.0;
        self.held
    }
}
