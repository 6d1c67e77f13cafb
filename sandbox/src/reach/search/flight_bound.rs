//! Whether a flight can still come to anything, by ballistics with every obstacle taken away.

use crate::reach::level::SearchSpace;
use crate::reach::player::Player;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::Bounds;

/// With more boxes than this, looking through them costs more than the flights that it saves.
const MOST_BOXES: usize = 2000;
/// Metres added to every reach, for lips, nudges and rounding.
const SPARE: f64 = 0.15;
/// A moving solid throws the character. This many seconds of its flight are allowed for.
const THROW_TIME: f64 = 2.0;

/// What is still being looked for, and whatever may lead to it.
pub(in crate::reach) struct FlightBound {
    /// `None` if nothing can be ruled out.
    boxes: Option<Vec<Bounds>>,
    speed: f64,
    /// On the way down.
    gravity: f64,
    /// On the way up.
    rise_gravity: f64,
    launch_speed: f64,
    dash_distance: f64,
    air_dashes: u32,
    jump_height: f64,
    max_fall_speed: f64,
    air_jumps: u32,
    coyote_time: f64,
    /// How much further and higher than its flight the character can get.
    spare: DVec2,
}

/// The start of a flight.
#[derive(Clone, Copy)]
struct Launch {
    /// Everywhere that it may start.
    from: Bounds,
    rise_speed: f64,
    jumps: u32,
    dashes: u32,
    /// How much further it may go than steering takes it.
    drift: f64,
}

impl FlightBound {
    /// `wanted` holds where the feet would have to be.
    pub fn new(space: &SearchSpace, wanted: Vec<Bounds>) -> Self {
        let (motor, body) = (space.settings.motor, space.settings.body);
        let gravity = 2.0 * motor.jump_height / motor.time_to_apex.powi(2);
        let mut flight_bound = Self {
            boxes: None,
            speed: motor.speed.into(),
            gravity: (gravity * motor.fall_gravity).into(),
            rise_gravity: gravity.into(),
            launch_speed: (2.0 * f64::from(gravity) * f64::from(motor.jump_height)).sqrt(),
            dash_distance: motor.dash_distance.into(),
            air_dashes: if motor.dash_distance > 0.0 { motor.air_dashes } else { 0 },
            jump_height: motor.jump_height.into(),
            max_fall_speed: motor.max_fall_speed.into(),
            air_jumps: motor.air_jumps,
            coyote_time: motor.coyote_time.into(),
            spare: DVec2::new(motor.corner_correction.into(), body.step_height.into()) + SPARE,
        };
        if !motor.wall_jump && wanted.len() + space.conveyors.len() <= MOST_BOXES {
            // Any spring may be the way to anything.
            let wanted =
                [wanted, space.springs.iter().map(|spring| touching(space, spring)).collect()].concat();
            flight_bound.boxes = Some(flight_bound.with_relays(space, wanted));
        }
        flight_bound
    }

    /// Whether a jump from somewhere in `place` may lead to anything wanted.
    pub fn are_open_from(&self, space: &SearchSpace, place: Bounds) -> bool {
        self.are_open(self.launch_from(space, place))
    }

    /// Whether `player`, in the air, may yet get to anything wanted.
    pub fn are_open_to(&self, space: &SearchSpace, player: &Player) -> bool {
        let velocity = player.character.velocity().as_dvec2();
        let jumps = player.air_jumps_left(space) + u32::from(player.airborne <= space.coyote_ticks);
        let from = Bounds { min: player.feet(), max: player.feet() };
        if velocity.x.abs() > self.speed && !space.springs.is_empty() {
            return true;
        }
        let dashes = player.dashes_left(space) + u32::from(player.character.is_dashing());
        let drift = if space.terrain.movers.is_empty() { 0.0 } else { velocity.x.abs() * THROW_TIME };
        self.are_open(Launch { from, rise_speed: velocity.y, jumps, dashes, drift })
    }

    fn are_open(&self, launch: Launch) -> bool {
        self.boxes.as_ref().is_none_or(|boxes| boxes.iter().any(|&to| self.can_fly(launch, to)))
    }

    /// `boxes`, and each relay from which one of them, or another such relay, can be flown to.
    fn with_relays(&self, space: &SearchSpace, mut boxes: Vec<Bounds>) -> Vec<Bounds> {
        let mut conveyors: Vec<_> = space.conveyors.iter().map(|relay| touching(space, relay)).collect();
        let mut next = 0;
        while let Some(&to) = boxes.get(next) {
            boxes.extend(conveyors.extract_if(.., |relay| self.can_fly(self.launch_from(space, *relay), to)));
            next += 1;
        }
        boxes
    }

    /// The best start that standing in `place` offers, even if the fastest solid throws the character.
    fn launch_from(&self, space: &SearchSpace, place: Bounds) -> Launch {
        let throw = space.fastest_solid_at(place);
        // A dash may leave the brink, and a jump in the coyote time may follow it.
        let drift = self.speed * self.coyote_time + throw * THROW_TIME + self.dash_distance;
        Launch {
            from: place,
            rise_speed: self.launch_speed + throw,
            jumps: self.air_jumps,
            dashes: self.air_dashes,
            drift,
        }
    }

    fn can_fly(&self, Launch { from, rise_speed, jumps, dashes, drift }: Launch, to: Bounds) -> bool {
        let gravity = if rise_speed > 0.0 { self.rise_gravity } else { self.gravity };
        let (jumps, head_start) = (f64::from(jumps), rise_speed * rise_speed / (2.0 * gravity));
        let above = from.max.y + self.spare.y + jumps * self.jump_height - to.min.y;
        if above + if rise_speed > 0.0 { head_start } else { 0.0 } < 0.0 {
            return false;
        }
        // The longest flight falls by an equal share of its height after each jump, and after each dash.
        let falls = jumps + f64::from(dashes) + 1.0;
        let falling = falls * self.time_to_fall((above + head_start) / falls);
        let rising = rise_speed / gravity + jumps * self.launch_speed / self.rise_gravity;
        let gap = (to.min.x - from.max.x).max(from.min.x - to.max.x);
        gap <= self.speed * (rising + falling).max(0.0)
            + f64::from(dashes) * self.dash_distance
            + drift
            + self.spare.x
    }

    fn time_to_fall(&self, height: f64) -> f64 {
        let speeding_up = self.max_fall_speed * self.max_fall_speed / (2.0 * self.gravity);
        (2.0 * height.min(speeding_up) / self.gravity).sqrt()
            + (height - speeding_up).max(0.0) / self.max_fall_speed
    }
}

/// Where the feet are while the box touches `bounds`.
fn touching(space: &SearchSpace, bounds: &Bounds) -> Bounds {
    let size = space.settings.size.as_dvec2();
    Bounds { min: bounds.min - size, max: bounds.max + DVec2::X * size.x }
}
