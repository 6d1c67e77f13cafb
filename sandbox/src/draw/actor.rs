//! One run, on the tick that is in view.

use super::{Color, Palette};
use crate::controllers::Entrant;
use crate::record::{Frame, Query, Recording};
use crate::referee::Fault;
use crate::run::Run;
use surefoot_controller::glam::DVec3;

/// Seconds in a recent trail.
const RECENT: f64 = 4.0;

/// A character that a view shows. Runs at different rates show the same time on different ticks.
#[derive(Clone, Copy)]
pub(crate) struct Actor<'a> {
    pub entrant: &'a Entrant,
    pub recording: &'a Recording,
    pub tick: usize,
    /// Those up to that tick.
    pub faults: &'a [Fault],
    /// Those of that tick.
    pub queries: &'a [Query],
}

/// How far back a trail goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trail {
    Recent,
    Whole,
}

impl<'a> Actor<'a> {
    pub fn of(run: &'a Run, tick: usize, queries: &'a [Query]) -> Self {
        let faults = &run.faults()[..run.faults().partition_point(|fault| fault.tick <= tick)];
        Self { entrant: run.entrant(), recording: run.recording(), tick, faults, queries }
    }

    pub fn frame(&self) -> &'a Frame {
        &self.recording.frames[self.tick]
    }

    pub fn seconds(&self) -> f64 {
        self.recording.time_of(self.tick)
    }

    pub fn color(&self, palette: &Palette) -> Color {
        palette.of(self.entrant)
    }

    /// From the feet to the middle of the character.
    pub fn to_center(self) -> DVec3 {
        DVec3::Y * self.entrant.size().y / 2.0
    }

    /// The height of the character on the tick in view.
    pub fn height(&self) -> f64 {
        if self.frame().claims.crouched { self.entrant.crouch_height() } else { self.entrant.size().y }
    }

    /// The frames of its trail, up to the one in view.
    pub fn trail(&self, trail: Trail) -> &'a [Frame] {
        let first = match trail {
            Trail::Recent => self.tick.saturating_sub((RECENT * self.recording.hz) as usize),
            Trail::Whole => 0,
        };
        &self.recording.frames[first..=self.tick]
    }
}
