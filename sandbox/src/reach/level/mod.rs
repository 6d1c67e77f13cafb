//! What the search knows of a level before it starts.

mod actors;
mod cycles;
mod places;
mod surfaces;

pub(super) use cycles::{Cycle, moment};
pub(crate) use surfaces::Surface;

use super::player::Stepper;
use crate::controllers::{Entrant, Feature, Plug2d};
use crate::physics::Probe2d;
use crate::reach::player::Player;
use crate::terrain::{Part, Terrain2d};
use actors::Actors;
use places::Places;
use std::sync::{Arc, Mutex, PoisonError};
use surefoot_controller::dim2::{Role, Settings};
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Bounds, Effect, Shape, Solid, Spring};

/// Air jumps beyond this many are not told apart, and widen no bounds.
pub(super) const MOST_AIR_JUMPS: u32 = 3;
/// The share of a tick by which a time in `f32` may fall short of a whole number of them.
const TICK_ROUNDING: f64 = 0.01;

/// A level as one controller meets it.
pub(super) struct SearchSpace {
    pub settings: Settings,
    pub hz: f64,
    /// With each crate as a block.
    pub terrain: Arc<Terrain2d>,
    pub places: Places,
    pub actors: Actors,
    /// Ticks after the last one on the ground in which a jump still counts.
    pub coyote_ticks: u16,
    /// What takes the character further than a flight would: ladders, slides and moving solids.
    pub conveyors: Vec<Bounds>,
    pub springs: Vec<Bounds>,
    /// Nothing comes back from outside this.
    pub bounds: Bounds,
    pub cycles: Vec<Cycle>,
    has_ladders: bool,
    /// The worlds that no thread is using.
    probes: Mutex<Vec<Probe2d>>,
}

impl SearchSpace {
    /// `entrant` is `plug` on the `real` terrain. The search covers `beyond` too, wherever that is.
    pub fn new(entrant: &Entrant, real: &Terrain2d, plug: &Plug2d, beyond: Bounds) -> Self {
        let (level, settings, hz) = (&real.level, plug.settings(&entrant.tuning), entrant.hz);
        let actors = Actors::new(real, plug, settings, hz);
        let mut blocked = level.clone();
        blocked
            .solids
            .extend(actors.crates.iter().map(|&Bounds { min, max }| Solid::new(Shape::Box { min, max })));
        let terrain = Arc::new(Terrain2d::new(blocked));

        let (motor, size) = (settings.motor, settings.size.as_dvec2());
        let one_jump =
            DVec2::new(f64::from(2.0 * motor.speed * motor.time_to_apex), f64::from(motor.jump_height));
        let dashes =
            DVec2::X * f64::from(motor.dash_distance) * f64::from(1 + motor.air_dashes.min(MOST_AIR_JUMPS));
        let flight = one_jump * f64::from(1 + motor.air_jumps.min(MOST_AIR_JUMPS)) + dashes + size;
        let cycles = Cycle::all(&terrain, flight, hz);
        let ladders = terrain.parts.iter().filter(|part| part.role == Role::Ladder && !part.is_ignored);
        let mut conveyors: Vec<_> = ladders.map(|part| part.bounds).collect();
        let has_ladders = !conveyors.is_empty();
        conveyors.extend(surfaces::slides(&terrain, &settings));
        conveyors.extend(cycles.iter().map(|cycle| cycle.sweep));
        let thrown = level.zones.springs.iter().map(|spring| flight_from(spring, &settings));
        let Bounds { min, max } = thrown.fold(terrain.bounds.union(beyond), Bounds::union);
        // Ground counts if there is room to crouch on it.
        let mut lowest = settings;
        lowest.size.y = if can_crouch(entrant) { entrant.crouch_height() as f32 } else { settings.size.y };
        Self {
            settings,
            hz,
            places: Places::new(&terrain, &settings, surfaces::find(&terrain, &lowest, level.solids.len())),
            actors,
            coyote_ticks: (f64::from(motor.coyote_time) * hz + TICK_ROUNDING) as u16,
            conveyors,
            springs: level.zones.springs.iter().map(|spring| spring.shape.bounds()).collect(),
            bounds: Bounds { min: min - flight, max: max + 2.0 * flight },
            cycles,
            has_ladders,
            probes: Mutex::default(),
            terrain,
        }
    }

    /// Lends `work` a stepper with a world of its own.
    pub async fn with_stepper<T>(&self, work: impl AsyncFnOnce(&mut Stepper<'_>) -> T) -> T {
        let idle = || self.probes.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut probe = spare.unwrap_or_else(|| Probe2d::new(&self.terrain, self.settings, self.hz));
        let result = work(&mut Stepper::new(self, &mut probe)).await;
        idle().push(probe);
        result
    }

    /// The whole number of ticks nearest to `seconds`, and at least one.
    pub fn ticks(&self, seconds: f64) -> usize {
        (seconds * self.hz).round().max(1.0) as usize
    }

    /// The speed of the fastest solid that ever comes within `region`.
    pub fn fastest_solid_at(&self, region: Bounds) -> f64 {
        let meets = |sweep: Bounds| sweep.min.cmple(region.max).all() && region.min.cmple(sweep.max).all();
        self.cycles
            .iter()
            .filter(|cycle| meets(cycle.sweep))
            .map(|cycle| cycle.pace * self.hz)
            .fold(0.0, f64::max)
    }

    /// Whether the character's box, with its `feet` there, touches a ladder.
    pub fn is_at_ladder(&self, feet: DVec2) -> bool {
        self.has_ladders && self.touches(Role::Ladder, feet, f64::from(self.settings.size.y))
    }

    /// Whether a solid or a hazard lies within `distance` of what a crouch takes from the box of `player`.
    pub fn is_under_something_low(&self, player: &Player, distance: f64) -> bool {
        let (feet, size, crouched) =
            (player.feet(), self.settings.size.as_dvec2(), f64::from(self.settings.body.crouch_height));
        let reach = DVec2::new(size.x / 2.0 + distance, if player.is_grounded() { 0.0 } else { distance });
        let is_overhead = |part: &Part| {
            let is_in_the_way = part.role == Role::Solid && !part.is_ignored;
            is_in_the_way
                && (part.mover.is_some() || part.bounds.max.y > feet.y + crouched - reach.y + surfaces::LIP)
        };
        let (min, max) =
            (feet + DVec2::Y * crouched - reach, feet + DVec2::Y * (size.y - surfaces::FIT) + reach);
        crouched > 0.0
            && (self.terrain.near(min, max).any(is_overhead)
                || self.terrain.zones_near(min, max).any(|zone| zone.effect == Effect::Hazard))
    }

    /// Whether `feet` may be on a one-way platform.
    pub fn is_at_one_way(&self, feet: DVec2) -> bool {
        self.touches(Role::OneWay, feet, 0.0)
    }

    fn touches(&self, role: Role, feet: DVec2, height: f64) -> bool {
        let reach = DVec2::new(f64::from(self.settings.size.x) / 2.0, 3.0 * surfaces::LIP);
        self.terrain.near(feet - reach, feet + reach + DVec2::Y * height).any(|part| part.role == role)
    }
}

fn can_crouch(entrant: &Entrant) -> bool {
    entrant.features.contains(&Feature::Crouching) && entrant.spec.features().contains(&Feature::Crouching)
}

/// The box around a flight from `spring`, until it is down at that height again.
fn flight_from(spring: &Spring<Shape>, Settings { motor, .. }: &Settings) -> Bounds {
    let gravity = f64::from(2.0 * motor.jump_height / motor.time_to_apex.powi(2));
    let (Bounds { min, max }, rising) = (spring.shape.bounds(), spring.velocity.y.max(0.0) / gravity);
    let seconds = rising * (1.0 + f64::from(motor.fall_gravity).sqrt().recip());
    let across = spring.velocity.x.abs().max(motor.speed.into()) * seconds;
    Bounds { min: min - DVec2::X * across, max: max + DVec2::new(across, gravity * rising * rising / 2.0) }
}
