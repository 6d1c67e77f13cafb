//! What the search knows of a level before it starts.

mod actors;
mod places;
mod surfaces;
mod tides;

pub(crate) use surfaces::Surface;
pub(super) use tides::{Tide, moment};

use crate::simulation::{Probe2d, Terrain2d};
use actors::Actors;
use places::Places;
use std::sync::{Mutex, PoisonError};
use surefoot_controller::dim2::{Controller, Role, Settings};
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Bounds, Level2d, Shape, Solid};

/// Air jumps beyond this many are not told apart, and widen no bounds.
pub(super) const MOST_AIR_JUMPS: u32 = 3;
/// The share of a tick by which a time in `f32` may fall short of a whole number of them.
const TICK_ROUNDING: f64 = 0.01;

/// A level as one controller meets it.
pub(super) struct Course {
    pub settings: Settings,
    pub hz: f64,
    /// With each crate as a block.
    pub terrain: Terrain2d,
    pub places: Places,
    pub actors: Actors,
    /// Ticks after the last one on the ground in which a jump still counts.
    pub coyote_ticks: u16,
    /// What takes the character further than a flight would: ladders, slides and moving solids.
    pub relays: Vec<Bounds>,
    /// Nothing comes back from outside this.
    pub bounds: Bounds,
    pub tides: Vec<Tide>,
    has_ladders: bool,
    /// The worlds that no thread is using.
    probes: Mutex<Vec<Probe2d>>,
}

impl Course {
    /// `terrain` is that of `level`. The search covers `beyond` too, wherever that is.
    pub fn new(
        level: &Level2d,
        terrain: &Terrain2d,
        controller: Controller,
        hz: f64,
        beyond: Bounds,
    ) -> Self {
        let mut settings = level.settings;
        settings.controller = controller;
        let actors = Actors::new(level, terrain, controller, hz);
        let mut blocked = level.clone();
        blocked
            .solids
            .extend(actors.crates.iter().map(|&Bounds { min, max }| Solid::new(Shape::Box { min, max })));
        let terrain = Terrain2d::new(&blocked);

        let (motor, size) = (settings.motor, settings.size.as_dvec2());
        let one_jump =
            DVec2::new(f64::from(2.0 * motor.speed * motor.time_to_apex), f64::from(motor.jump_height));
        let flight = one_jump * f64::from(1 + motor.air_jumps.min(MOST_AIR_JUMPS)) + size;
        let tides = Tide::all(&terrain, flight, hz);
        let ladders = terrain.parts.iter().filter(|part| part.role == Role::Ladder && !part.is_ignored);
        let mut relays: Vec<_> = ladders.map(|part| part.bounds).collect();
        let has_ladders = !relays.is_empty();
        relays.extend(surfaces::slides(&terrain, &settings));
        relays.extend(tides.iter().map(|tide| tide.sweep));
        let Bounds { min, max } = terrain.bounds.union(beyond);
        Self {
            settings,
            hz,
            places: Places::new(&terrain, &settings, surfaces::find(&terrain, &settings, level.solids.len())),
            actors,
            coyote_ticks: (f64::from(motor.coyote_time) * hz + TICK_ROUNDING) as u16,
            relays,
            bounds: Bounds { min: min - flight, max: max + 2.0 * flight },
            tides,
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
        self.tides.iter().filter(|tide| meets(tide.sweep)).map(|tide| tide.pace * self.hz).fold(0.0, f64::max)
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
