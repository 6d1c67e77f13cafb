//! Which states have been tried. The first to enter a cell visited it, and later ones stop there.
//!
//! That alone would lose the longest and the highest jumps, which differ from others by less than
//! a cell. So in the fine pass a state also goes on if it beats all that came before it.

use super::{Job, Pass, Resolution};
use crate::reach::level::{Cycle, MOST_AIR_JUMPS, SearchSpace, moment};
use crate::reach::player::{Buttons, Player, Spot};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use surefoot_controller::glam::{DVec2, DVec3, IVec2, Vec3};

/// A flight beats another if it gets this share of a cell further or higher.
const BETTER_FLIGHT: f64 = 0.06;
/// A run beats another if it is faster by a quarter of this share of top speed.
const BETTER_RUN: f64 = 0.02;
/// Rows of floors that are told apart in the height of one cell.
const FLOORS_IN_A_CELL: f64 = 4.0;
/// Runs are told apart by where in this many parts of a stride their ticks fall: that decides how
/// near the brink the last one is.
const STRIDE_PARTS: f64 = 2.0;
/// Velocities are told apart in this many steps of the motor's top speed, and of a jump's first speed.
const SPEED_STEPS: DVec2 = DVec2::new(1.75, 4.0);
/// A long fall forgets how it began, so all that are this many times as fast as a jump are one.
const FASTEST_FALL: f64 = 1.25;

/// States that count as the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    at: IVec2,
    velocity: [i8; 2],
    buttons: Buttons,
    footing: Footing,
    /// Near moving solids, where they are in their cycle.
    pub moment: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Footing {
    Ground { stride_part: u8 },
    Ladder,
    Coyote,
    Air { jumps_left: u8, dashes_left: u8, is_at_wall: bool },
}

pub(super) struct Visited<'a> {
    space: &'a SearchSpace,
    resolution: Resolution,
    /// The best of each merit so far.
    best: FxHashMap<Cell, Vec3>,
    /// The motor's top speed, and the speed at which a jump starts.
    speeds: DVec2,
    /// On the way up.
    gravity: f64,
    /// The moving solids that a way onto is wanted.
    aimed_at: Vec<Cycle>,
    /// Metres that a moving solid goes in one moment of its cycle.
    moment_length: f64,
}

impl<'a> Visited<'a> {
    pub fn new(space: &'a SearchSpace, job: &Job<'_>) -> Self {
        let (motor, resolution) = (space.settings.motor, job.resolution);
        let is_wanted = |cycle: &&Cycle| {
            space.places.of_mover[cycle.mover].is_some_and(|place| (job.is_wanted)(Spot::Place(place)))
        };
        let aimed_at = space.cycles.iter().filter(is_wanted).cloned().collect();
        let moment_length = Resolution::of(space, Pass::Quick).cell.x;
        let launch_speed = f64::from(2.0 * motor.jump_height / motor.time_to_apex);
        let speeds = DVec2::new(f64::from(motor.speed).max(f64::EPSILON), launch_speed);
        let gravity = launch_speed / f64::from(motor.time_to_apex);
        Self { space, resolution, best: FxHashMap::default(), speeds, gravity, aimed_at, moment_length }
    }

    pub fn len(&self) -> usize {
        self.best.len()
    }

    /// The cell of `player`, about to hold `buttons`.
    pub fn cell(&self, player: &Player, buttons: Buttons, turns_in_flight: u8) -> Cell {
        let (feet, mut size) = (player.feet(), self.resolution.cell);
        let pace = player.character.velocity().as_dvec2() / self.speeds;
        if player.is_grounded() {
            size.y /= FLOORS_IN_A_CELL;
        }
        let steps = pace.with_y(pace.y.max(-FASTEST_FALL)) * SPEED_STEPS;
        Cell {
            at: (feet / size).round().as_ivec2(),
            velocity: [steps.x.round() as i8, steps.y.ceil() as i8],
            buttons,
            footing: self.footing(player, pace.x),
            moment: moment(self.cycles(player, turns_in_flight), feet, player.tick, self.moment_length),
        }
    }

    /// Whether `player` is the first in `cell`, or the best in some way.
    pub fn claim(&mut self, cell: Cell, player: &Player, turns_in_flight: u8) -> bool {
        let merits = self.merits(cell, player, turns_in_flight);
        match self.best.entry(cell) {
            Entry::Vacant(vacant) => {
                vacant.insert(merits);
                true
            }
            Entry::Occupied(mut best) => {
                let is_better = merits.cmpgt(*best.get() + 1.0).any();
                if is_better {
                    best.insert(merits.max(*best.get()));
                }
                is_better
            }
        }
    }

    /// The moving solids whose cycles tell this state from others. Each multiplies the work, so
    /// flights are timed only while they are plain, or nearly plain and may be aimed at one.
    fn cycles(&self, player: &Player, turns_in_flight: u8) -> &[Cycle] {
        if player.is_supported() || (turns_in_flight == 0 && self.resolution.pass == Pass::Quick) {
            &self.space.cycles
        } else if is_nearly_plain(player, turns_in_flight) {
            &self.aimed_at
        } else {
            &[]
        }
    }

    fn footing(&self, player: &Player, pace: f64) -> Footing {
        const FULL_SPEED: f64 = 0.98;
        if player.is_grounded() {
            let stride = (player.feet().x * self.space.hz / self.speeds.x).rem_euclid(1.0);
            let matters = self.resolution.pass == Pass::Fine && pace.abs() > FULL_SPEED;
            Footing::Ground { stride_part: if matters { (stride * STRIDE_PARTS) as u8 } else { 0 } }
        } else if player.is_supported() {
            Footing::Ladder
        } else if player.airborne <= self.space.coyote_ticks {
            Footing::Coyote
        } else {
            let jumps_left = player.air_jumps_left(self.space).min(MOST_AIR_JUMPS) as u8;
            let dashes_left = player.dashes_left(self.space).min(MOST_AIR_JUMPS) as u8;
            Footing::Air { jumps_left, dashes_left, is_at_wall: player.can_jump_off_wall(self.space) }
        }
    }

    /// How good a state is, in steps that are worth following. Only runs and nearly plain flights compete.
    fn merits(&self, cell: Cell, player: &Player, turns_in_flight: u8) -> Vec3 {
        let heading = f64::from(cell.buttons.x);
        if self.resolution.pass == Pass::Quick || !is_nearly_plain(player, turns_in_flight) {
            Vec3::NEG_INFINITY
        } else if player.is_supported() {
            let pace = (heading * f64::from(player.character.velocity().x) / self.speeds.x).max(0.0);
            // The fourth power spends the steps near top speed, where the longest jumps are decided.
            Vec3::splat((pace.powi(4) / BETTER_RUN) as f32)
        } else {
            self.flight_merits(cell, player, heading).as_vec3()
        }
    }

    /// How far ahead a flight's peak is. On the way up, also how high it is and both together; on the way
    /// down, how far ahead it crosses the middle of the cell. None changes along a flight at top speed.
    fn flight_merits(&self, cell: Cell, player: &Player, heading: f64) -> DVec3 {
        let (size, velocity) = (self.resolution.cell, player.character.velocity().as_dvec2());
        let (inside, step) = (player.feet() - cell.at.as_dvec2() * size, size * BETTER_FLIGHT);
        let smoothing = f64::from(self.space.settings.motor.air_accel_time);
        let here = heading * inside.x + (heading * velocity.x - self.speeds.x) * smoothing;
        let is_under_way = heading * velocity.x > 0.0;
        let ahead_after =
            |seconds: f64| if is_under_way { (here + self.speeds.x * seconds) / step.x } else { f64::MIN };
        let times_gravity =
            if velocity.y > 0.0 { 1.0 } else { self.space.settings.motor.fall_gravity.into() };
        let peak_ahead = ahead_after(velocity.y / (self.gravity * times_gravity));
        if velocity.y > 0.0 {
            let peak_height = (inside.y + velocity.y * velocity.y / (2.0 * self.gravity)) / step.y;
            DVec3::new(peak_ahead, peak_height, peak_ahead + peak_height)
        } else {
            DVec3::new(peak_ahead, f64::MIN, ahead_after(inside.y / (-velocity.y).max(self.speeds.x)))
        }
    }
}

/// Whether a flight has changed its input at most once, besides its air jumps and dashes.
fn is_nearly_plain(player: &Player, turns_in_flight: u8) -> bool {
    u32::from(turns_in_flight)
        <= 1 + player.air_jumps_used.min(MOST_AIR_JUMPS) + player.air_dashes_used.min(MOST_AIR_JUMPS)
}
