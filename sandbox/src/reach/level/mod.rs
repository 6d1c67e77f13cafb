//! What the search knows of a level before it starts.

mod actors;
mod cycles;
mod places;
mod surfaces;

pub(super) use cycles::{Cycle, moment};
pub(crate) use surfaces::Surface;

use crate::controllers::{Entrant, Plug2d};
use crate::physics::Probe2d;
use crate::terrain::Terrain2d;
use actors::Actors;
use places::Places;
use std::sync::{Arc, Mutex, PoisonError};
use surefoot_controller::dim2::{Role, Settings};
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Bounds, Shape, Solid};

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
        let flight = one_jump * f64::from(1 + motor.air_jumps.min(MOST_AIR_JUMPS)) + size;
        let cycles = Cycle::all(&terrain, flight, hz);
        let ladders = terrain.parts.iter().filter(|part| part.role == Role::Ladder && !part.is_ignored);
        let mut conveyors: Vec<_> = ladders.map(|part| part.bounds).collect();
        let has_ladders = !conveyors.is_empty();
        conveyors.extend(surfaces::slides(&terrain, &settings));
        conveyors.extend(cycles.iter().map(|cycle| cycle.sweep));
        let Bounds { min, max } = terrain.bounds.union(beyond);
        Self {
            settings,
            hz,
            places: Places::new(&terrain, &settings, surfaces::find(&terrain, &settings, level.solids.len())),
            actors,
            coyote_ticks: (f64::from(motor.coyote_time) * hz + TICK_ROUNDING) as u16,
            conveyors,
            bounds: Bounds { min: min - flight, max: max + 2.0 * flight },
            cycles,
            has_ladders,
            probes: Mutex::default(),
            terrain,
        }
    }

    /// Lends `work` a world of its own.
    pub fn with_probe<T>(&self, work: impl FnOnce(&mut Probe2d) -> T) -> T {
        let idle = || self.probes.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut probe = spare.unwrap_or_else(|| Probe2d::new(&self.terrain, self.settings, self.hz));
        let result = work(&mut probe);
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

    /// Whether `feet` may be on a one-way platform.
    pub fn is_at_one_way(&self, feet: DVec2) -> bool {
        self.touches(Role::OneWay, feet, 0.0)
    }

    fn touches(&self, role: Role, feet: DVec2, height: f64) -> bool {
        let reach = DVec2::new(f64::from(self.settings.size.x) / 2.0, 3.0 * surfaces::LIP);
        self.terrain.near(feet - reach, feet + reach + DVec2::Y * height).any(|part| part.role == role)
    }
}
