//! How finely a search tells states apart.

use crate::reach::level::SearchSpace;
use std::fmt;
use surefoot_controller::glam::DVec2;

/// One of the passes over a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::reach) enum Pass {
    /// Plain jumps from each place to its neighbours.
    Quick,
    /// Any steering, and the best of each cell's flights, towards what the quick pass missed.
    Fine,
}

/// The grid of one pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Resolution {
    /// The width and height of a cell, in metres.
    pub cell: DVec2,
    /// Ticks between the moments at which the input may change, apart from brinks, peaks and landings.
    pub ticks: usize,
    pub(super) pass: Pass,
}

impl Resolution {
    /// Cells are about the size of the character, but always a fair share of a jump.
    pub(in crate::reach) fn of(space: &SearchSpace, pass: Pass) -> Self {
        /// Metres, so that a motor with no speed has cells.
        const LEAST_RUN: f64 = 0.01;
        let (motor, size) = (space.settings.motor, space.settings.size.as_dvec2());
        let rise_time = f64::from(motor.time_to_apex);
        let (run, height) =
            ((f64::from(motor.speed) * rise_time).max(LEAST_RUN), f64::from(motor.jump_height));
        let unit = DVec2::new(size.x.clamp(run / 5.0, run / 2.0), size.y.clamp(height / 6.0, height / 2.0));
        let cell = if pass == Pass::Quick { unit } else { unit / 2.0 };
        Self { cell, ticks: space.ticks(rise_time * cell.x / run), pass }
    }
}

impl fmt::Display for Resolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, ticks, .. } = self;
        write!(f, "cells of {:.2} × {:.2} m and a choice of input every {ticks} ticks", cell.x, cell.y)
    }
}
