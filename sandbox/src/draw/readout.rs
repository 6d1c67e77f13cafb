//! The words and numbers that go with a view.

use super::{Color, Palette, dim3};
use crate::referee::Fault;
use crate::simulation::{Pose, Recording};
use crate::verdict::Verdict;

/// What a controller reports on one tick.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Readout {
    /// Each contact flag's name, and whether it is set.
    pub flags: Vec<(&'static str, bool)>,
    pub speed: String,
    pub slope: String,
}

impl Readout {
    pub fn at(recording: &Recording, tick: usize) -> Self {
        let speed = format!("{:.2} m/s", recording.speed(tick));
        let contacts = match &recording.frames[tick].pose {
            Pose::Dim2(character) => character.contacts(),
            Pose::Dim3(character) => return dim3::readout(character, speed),
        };
        let supported = contacts.below || contacts.sliding;
        Self {
            flags: vec![
                ("below", contacts.below),
                ("above", contacts.above),
                ("left", contacts.left),
                ("right", contacts.right),
                ("climbing", contacts.climbing),
                ("descending", contacts.descending),
                ("sliding", contacts.sliding),
            ],
            speed,
            slope: if contacts.crushed {
                "crushed".into()
            } else if contacts.on_ladder {
                "on a ladder".into()
            } else if supported {
                format!("slope {:.0}°", contacts.slope_angle())
            } else {
                "airborne".into()
            },
        }
    }
}

pub(super) fn faults_until(recording: &Recording, tick: usize) -> &[Fault] {
    &recording.faults[..recording.faults.partition_point(|fault| fault.tick <= tick)]
}

/// How a controller is doing: a headline and, if it is bad news, why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub headline: String,
    pub reason: Option<String>,
}

impl Standing {
    /// By the referee alone, up to `tick`.
    pub fn so_far(recording: &Recording, tick: usize) -> Self {
        let faults = faults_until(recording, tick);
        let headline = match faults.len() {
            0 => "no faults".to_owned(),
            1 => "1 fault".to_owned(),
            count => format!("{count} faults"),
        };
        Self {
            headline,
            reason: faults.last().map(|fault| format!("tick {}: {}: {fault}", fault.tick, fault.kind)),
        }
    }

    /// The verdict on a run of the scene's whole script.
    pub fn of_script(verdict: &Verdict) -> Self {
        let reason = verdict.reason();
        let headline = match (&reason, verdict.is_known_failing()) {
            (None, _) => "passes",
            (Some(_), true) => "known to fail",
            (Some(_), false) => "fails",
        };
        Self { headline: headline.to_owned(), reason }
    }

    pub fn color(&self, palette: &Palette) -> Color {
        if self.reason.is_none() { palette.good } else { palette.bad }
    }
}
