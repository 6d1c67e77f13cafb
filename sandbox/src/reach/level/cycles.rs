//! Where the time matters: within a jump of a moving solid.

use crate::terrain::Terrain2d;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::Bounds;

/// Solids that are out of step are followed for this many cycles of the slowest.
const CYCLES_OUT_OF_STEP: f64 = 3.0;
/// Two cycles are in step if a whole number of one fills the other to within this share of itself.
const IN_STEP: f64 = 0.02;
/// The fewest and the most moments into which one cycle is split.
const MOMENTS: [f64; 2] = [8.0, 24.0];

/// The surroundings of one moving solid.
#[derive(Clone)]
pub(in crate::reach) struct Cycle {
    /// Its index among the terrain's moving solids.
    pub mover: usize,
    /// Everywhere that the solid goes.
    pub sweep: Bounds,
    /// Everywhere from which a jump or a fall is timed to meet it.
    zone: Bounds,
    /// Ticks until its motion repeats.
    cycle: f64,
    /// Metres that it goes in a tick, at most.
    pub pace: f64,
}

impl Cycle {
    /// One for each moving solid. `jump` is how far and how high the character gets in one flight.
    pub fn all(terrain: &Terrain2d, jump: DVec2, hz: f64) -> Vec<Self> {
        let mut drawn: Vec<Option<Bounds>> = vec![None; terrain.movers.len()];
        for (mover, part) in terrain.parts.iter().filter_map(|part| Some((part.mover?, part))) {
            if !part.is_ignored {
                drawn[mover] = Some(drawn[mover].map_or(part.bounds, |others| others.union(part.bounds)));
            }
        }
        let cycles = terrain.movers.iter().zip(drawn).enumerate().filter_map(|(index, (mover, drawn))| {
            let (drawn, route) = (drawn?, &mover.route);
            let (sweep, radius) = (mover.sweep(drawn), drawn.min.distance(drawn.max) / 2.0);
            let speed = if route.moves() { route.speed } else { 0.0 };
            let cycles = [2.0 * route.length() / speed, std::f64::consts::TAU / mover.spin.abs()];
            Some(Self {
                mover: index,
                sweep,
                zone: Bounds { min: sweep.min - jump, max: sweep.max + jump * DVec2::new(1.0, 2.0) },
                cycle: cycles.into_iter().filter(|cycle| cycle.is_finite()).fold(0.0, f64::max) * hz,
                pace: (speed + mover.spin.abs() * radius) / hz,
            })
        });
        cycles.collect()
    }
}

/// Which moment of their common cycle `tick` is for the solids near `feet`, if there are any.
/// In one moment they go about `distance`.
pub(in crate::reach) fn moment(cycles: &[Cycle], feet: DVec2, tick: usize, distance: f64) -> Option<u8> {
    let near =
        cycles.iter().filter(|cycle| feet.cmpge(cycle.zone.min).all() && feet.cmple(cycle.zone.max).all());
    let slowest = near.clone().map(|cycle| cycle.cycle).reduce(f64::max)?;
    let is_in_step =
        |cycle: &Cycle| (slowest / cycle.cycle - (slowest / cycle.cycle).round()).abs() <= IN_STEP;
    let cycles = if near.clone().all(is_in_step) { 1.0 } else { CYCLES_OUT_OF_STEP };
    let pace = near.map(|cycle| cycle.pace).fold(0.0, f64::max);
    let moments = (slowest * pace / distance).round().clamp(MOMENTS[0], MOMENTS[1]);
    Some(((tick as f64 / slowest) % cycles * moments) as u8)
}
