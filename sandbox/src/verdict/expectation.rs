//! Holds one `[[expect]]` against a recording.

use super::Failure;
use super::spans::Spans;
use crate::record::Recording;
use std::cmp::Reverse;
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
pub(super) fn failure(
    expectation: &Expectation,
    scene: &Scene,
    recording: &Recording,
    spans: &Spans,
) -> Option<Failure> {
    // At another tick rate, a time that rounded to the last tick may round past it.
    let tick = |seconds| tick_at(f64::min(seconds, scene.duration), recording.hz);
    let misses = |tick| misses(expectation, recording, tick);
    let recorded = |from, to| tick(from)..=tick(to).min(recording.last_tick());
    let first_miss =
        |ticks| spans.first(ticks, |span| !span.meets(expectation), |tick| !misses(tick).is_empty());
    let first_with = |event, ticks| {
        spans.first(ticks, |span| span.has(event), |tick| recording.frames[tick].events.contains(event))
    };
    let (tick, when) = match expectation.when {
        When::By(time)
            if let Some(event) = expectation.no_event
                && let Some(tick) = first_with(event, recorded(0.0, time)) =>
        {
            return Some(Failure::at(
                tick,
                format!("expected up to {time} s: {}", Miss::UnwantedEvent(event)),
            ));
        }
        When::At(time) => (first_miss(recorded(time, time))?, format!("at {time} s")),
        When::During(Range { min, max }) => {
            (first_miss(recorded(min, max))?, format!("from {min} to {max} s"))
        }
        When::By(time) => {
            let end = Some(tick(time)).filter(|&end| end <= recording.last_tick())?;
            (
                nearest_miss(expectation, recording, spans, end)?,
                format!("by {time} s (this tick came nearest)"),
            )
        }
    };
    let misses: Vec<_> = misses(tick).iter().map(Miss::to_string).collect();
    Some(Failure::at(tick, format!("expected {when}: {}", misses.join("; "))))
}

/// The latest of the ticks up to `end` that come nearest to meeting `expectation`, unless one does meet it.
fn nearest_miss(
    expectation: &Expectation,
    recording: &Recording,
    spans: &Spans,
    end: usize,
) -> Option<usize> {
    let (ticks, mut open, mut best) = (0..=end, vec![spans.root()], (f64::INFINITY, Reverse(0)));
    let at_best =
        |node| (spans.span(node).least_distance(expectation), Reverse(*Spans::ticks(node, &ticks).end()));
    while let Some(node) = open.pop() {
        if at_best(node) >= best {
            continue;
        }
        if let Some(mut halves) = spans.halves(node, &ticks) {
            halves.sort_by(|&a, &b| at_best(b).0.total_cmp(&at_best(a).0));
            open.extend(halves);
            continue;
        }
        for tick in Spans::ticks(node, &ticks) {
            let own = (
                misses(expectation, recording, tick).iter().map(Miss::size).reduce(|a, b| a + b)?,
                Reverse(tick),
            );
            best = if own < best { own } else { best };
        }
    }
    Some(best.1.0)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Frame;

    /// The stretches give what reading every tick gives.
    #[test]
    fn the_failing_tick_is_that_of_a_plain_search() {
        let (scene, mut rng) = (Scene::open("playground").unwrap(), fastrand::Rng::with_seed(1));
        let mut recording = Recording { hz: scene.hz, frames: vec![Frame::default()], actors: Vec::new() };
        for tick in 1..=scene.last_tick() {
            let mut frame = Frame {
                feet: recording.frames[tick - 1].feet + f64::from(rng.i8(-1..=1)),
                ..Frame::default()
            };
            frame.claims.grounded = tick / 70 % 2 == 0;
            recording.frames.push(frame);
        }
        let (spans, mut failures) = (Spans::new(&recording), 0);
        for _ in 0..2000 {
            let (from, to) =
                (rng.usize(..scene.last_tick() / 2), rng.usize(scene.last_tick() / 2..scene.last_tick()));
            let (min, width) = (f64::from(rng.i8(-60..60)), f64::from(rng.u8(..90)));
            let wanted = |when| {
                let mut it = Expectation::new(when);
                (it.x, it.grounded) =
                    (Some(Range { min, max: min + width }), (from % 3 == 0).then_some(true));
                it
            };
            let [by, during] = [
                When::By(scene.time_of(to)),
                When::During(Range { min: scene.time_of(from), max: scene.time_of(to) }),
            ]
            .map(wanted);
            let distance = |&tick: &usize| misses(&by, &recording, tick).iter().map(Miss::size).sum::<f64>();
            let nearest = (0..=to)
                .rev()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .filter(|tick| distance(tick) > 0.0);
            let found = [&by, &during].map(|it| failure(it, &scene, &recording, &spans).map(|it| it.tick));
            assert_eq!(found, [nearest, (from..=to).find(|tick| distance(tick) > 0.0)]);
            failures += found.iter().flatten().count();
        }
        assert!((500..3900).contains(&failures), "{failures}");
    }
}
