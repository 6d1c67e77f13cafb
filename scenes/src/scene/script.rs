//! Scripted input, and what is expected of it.

use surefoot_controller::Event;
use surefoot_controller::dim3::State;

/// Everything that the player holds on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Held {
    /// Left to right, -1 … 1.
    pub x: f32,
    /// Down to up, -1 … 1. In 3D, back to forward while off a wall.
    pub y: f32,
    /// The jump button.
    pub jump: bool,
    /// In 3D: right to left, -1 … 1.
    pub turn: f32,
    /// In 3D: lets go of the wall.
    pub drop: bool,
}

/// One `[[input]]`: held from `at` until the next one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InputChange {
    /// When it starts, in seconds.
    pub at: f64,
    /// What is held.
    pub held: Held,
}

impl InputChange {
    /// `held` from `at` seconds on.
    pub fn new(at: f64, held: Held) -> Self {
        Self { at, held }
    }
}

/// The numbers from `min` to `max`, both included. Either may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The lowest.
    pub min: f64,
    /// The highest.
    pub max: f64,
}

impl Range {
    /// Whether `value` lies in the range. NaN never does.
    pub fn contains(self, value: f64) -> bool {
        self.min <= value && value <= self.max
    }
}

/// The ticks on which an expectation is judged, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    /// On this tick.
    At(f64),
    /// On every tick of this span.
    During(Range),
    /// On some tick up to this one.
    By(f64),
}

/// One `[[expect]]`: conditions that must all hold on the same tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expectation {
    /// When they must hold.
    pub when: When,
    /// Where the feet are, left to right.
    pub x: Option<Range>,
    /// How high the feet are.
    pub y: Option<Range>,
    /// In 3D: where the feet are along z.
    pub z: Option<Range>,
    /// In 3D: the facing, in degrees.
    pub yaw: Option<Range>,
    /// In 3D: what the character is doing.
    pub state: Option<State>,
    /// The distance moved in that tick, times the tick rate.
    pub speed: Option<Range>,
    /// Whether the character stands on ground.
    pub grounded: Option<bool>,
    /// An event that the tick has.
    pub event: Option<Event>,
}

impl Expectation {
    /// An expectation with no conditions yet.
    pub fn new(when: When) -> Self {
        Self {
            when,
            x: None,
            y: None,
            z: None,
            yaw: None,
            state: None,
            speed: None,
            grounded: None,
            event: None,
        }
    }
}
