//! Holds one `[[expect]]` against a recording.

use super::Failure;
use crate::record::Recording;
use std::fmt;
use surefoot_controller::Event;
use surefoot_controller::dim3::State;
use surefoot_scenes::{Expectation, Range, Scene, When, tick_at};

/// One condition that a tick does not meet.
enum Miss {
    Number { name: &'static str, found: f64, wanted: Range },
    Grounded { wanted: bool },
    Event(Event),
    UnwantedEvent(Event),
    State { found: State, wanted: State },
}

/// How `expectation` has failed, unless it holds or may yet hold.
pub(super) fn failure(expectation: &Expectation, scene: &Scene, recording: &Recording) -> Option<Failure> {
    // At another tick rate, a time that rounded to the last tick may round past it.
    let tick = |seconds| tick_at(f64::min(seconds, scene.duration), recording.hz);
    let misses = |tick| misses(expectation, recording, tick);
    let first_miss =
        |from, to: usize| (from..=to.min(recording.last_tick())).find(|&tick| !misses(tick).is_empty());
    let (tick, when) = match expectation.when {
        When::By(time) if let Some(tick) = first_with(expectation.no_event, recording, tick(time)) => {
            let miss = expectation.no_event.map(Miss::UnwantedEvent)?;
            return Some(Failure::at(tick, format!("expected up to {time} s: {miss}")));
        }
        When::At(time) => (first_miss(tick(time), tick(time))?, format!("at {time} s")),
        When::During(Range { min, max }) => {
            (first_miss(tick(min), tick(max))?, format!("from {min} to {max} s"))
        }
        When::By(time) => {
            let end = Some(tick(time)).filter(|&end| end <= recording.last_tick())?;
            let distance = |tick| misses(tick).iter().map(Miss::size).reduce(|a, b| a + b);
            let distances: Vec<_> = (0..=end).map(distance).collect::<Option<_>>()?;
            let nearest = (0..=end).rev().min_by(|&a, &b| distances[a].total_cmp(&distances[b]))?;
            (nearest, format!("by {time} s (this tick came nearest)"))
        }
    };
    let misses: Vec<_> = misses(tick).iter().map(Miss::to_string).collect();
    Some(Failure::at(tick, format!("expected {when}: {}", misses.join("; "))))
}

/// The first tick up to `last` that has `event`.
fn first_with(event: Option<Event>, recording: &Recording, last: usize) -> Option<usize> {
    let event = event?;
    recording.frames.iter().take(last + 1).position(|frame| frame.events.contains(event))
}

fn misses(expectation: &Expectation, recording: &Recording, tick: usize) -> Vec<Miss> {
    let frame = &recording.frames[tick];
    let number = |name, found, wanted: Option<Range>| {
        wanted.filter(|range| !range.contains(found)).map(|wanted| Miss::Number { name, found, wanted })
    };
    let misses = [
        number("x", frame.feet.x, expectation.x),
        number("y", frame.feet.y, expectation.y),
        number("z", frame.feet.z, expectation.z),
        number("yaw", yaw_near(frame.yaw, expectation.yaw), expectation.yaw),
        expectation
            .state
            .filter(|&wanted| wanted != frame.state())
            .map(|wanted| Miss::State { found: frame.state(), wanted }),
        number("speed", recording.speed(tick), expectation.speed),
        expectation
            .grounded
            .filter(|&wanted| wanted != frame.claims.grounded)
            .map(|wanted| Miss::Grounded { wanted }),
        expectation.event.filter(|&event| !frame.events.contains(event)).map(Miss::Event),
        expectation.no_event.filter(|&event| frame.events.contains(event)).map(Miss::UnwantedEvent),
    ];
    misses.into_iter().flatten().collect()
}

/// The facing, give or take a whole turn if that brings it within `wanted`, which may straddle ±180°.
fn yaw_near(yaw: f32, wanted: Option<Range>) -> f64 {
    let mut same = [0.0, 360.0, -360.0].into_iter().map(|turn| f64::from(yaw) + turn);
    let is_bounded = |range: &Range| range.min.is_finite() && range.max.is_finite();
    wanted.filter(is_bounded).and_then(|range| same.find(|&yaw| range.contains(yaw))).unwrap_or(yaw.into())
}

impl Miss {
    /// How far off it is, only to pick the tick that is worth showing. A wrong flag counts as 1.
    fn size(&self) -> f64 {
        match *self {
            Self::Number { found, wanted, .. } => (wanted.min - found).max(found - wanted.max).min(f64::MAX),
            _ => 1.0,
        }
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number { name, found, wanted } => {
                // Rounded, a near miss would seem to lie in the range.
                let rounded = (found * 1000.0).round() / 1000.0 + 0.0;
                let shown = if wanted.contains(rounded) { found } else { rounded };
                write!(f, "{name} in [{}, {}], but it is {shown}", wanted.min, wanted.max)
            }
            Self::Grounded { wanted: true } => f.write_str("grounded, but it is not"),
            Self::Grounded { wanted: false } => f.write_str("in the air, but it is grounded"),
            Self::State { found, wanted } => write!(f, "`{wanted}`, but it is `{found}`"),
            Self::Event(event) => write!(f, "a `{event}` event, but there is none"),
            Self::UnwantedEvent(event) => write!(f, "no `{event}` event, but there is one"),
        }
    }
}
