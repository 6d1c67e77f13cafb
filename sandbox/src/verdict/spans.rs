//! What holds over stretches of a recording, so that an expectation need not read each of its ticks.

use crate::record::{Frame, Recording};
use std::ops::RangeInclusive;
use surefoot_controller::Event;
use surefoot_controller::dim3::State;
use surefoot_scenes::{Expectation, Range};

/// Ticks in the shortest stretch.
const SHORTEST: usize = 32;

/// Something that is true of a tick or not, as one bit.
#[derive(Clone, Copy)]
enum Fact {
    Grounded,
    NotANumber,
    State(State),
    Event(Event),
}

impl Fact {
    fn bit(self) -> u64 {
        1 << match self {
            Self::Grounded => 0,
            Self::NotANumber => 1,
            Self::State(state) => 2 + state as u32,
            Self::Event(event) => 16 + event as u32,
        }
    }
}

/// One stretch.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// Of x, y, z, the speed and the yaw.
    extents: [Range; 5],
    on_some_tick: u64,
    on_every_tick: u64,
}

impl Span {
    fn of(frame: &Frame, speed: f64) -> Self {
        let numbers = [frame.feet.x, frame.feet.y, frame.feet.z, speed, frame.yaw.into()];
        let flags = [
            (Fact::Grounded, frame.claims.grounded),
            (Fact::NotANumber, numbers.iter().any(|it| it.is_nan())),
        ];
        let flags = flags.into_iter().filter_map(|(fact, holds)| holds.then_some(fact));
        let facts = flags.chain([Fact::State(frame.state())]).chain(frame.events.iter().map(Fact::Event));
        let bits = facts.map(Fact::bit).sum();
        Self {
            extents: numbers.map(|at| Range { min: at, max: at }),
            on_some_tick: bits,
            on_every_tick: bits,
        }
    }

    fn join(self, other: Self) -> Self {
        let both = |index: usize| {
            let [own, other] = [self.extents[index], other.extents[index]];
            Range { min: own.min.min(other.min), max: own.max.max(other.max) }
        };
        Self {
            extents: std::array::from_fn(both),
            on_some_tick: self.on_some_tick | other.on_some_tick,
            on_every_tick: self.on_every_tick & other.on_every_tick,
        }
    }

    /// For each range that `expectation` gives: the ways to write it, and what was found.
    fn ranges(&self, expectation: &Expectation) -> impl Iterator<Item = ([Range; 3], Range)> {
        let Expectation { x, y, z, speed, yaw, .. } = *expectation;
        let turns = [0.0, 0.0, 0.0, 0.0, 360.0];
        [x, y, z, speed, yaw].into_iter().zip(turns).zip(self.extents).filter_map(
            |((wanted, turn), found)| {
                let Range { min, max } = wanted?;
                let turn = if min.is_finite() && max.is_finite() { turn } else { 0.0 };
                Some(([0.0, turn, -turn].map(|by| Range { min: min + by, max: max + by }), found))
            },
        )
    }

    /// For each other condition: whether it holds on some tick, and whether on every one.
    fn flags(&self, expectation: &Expectation) -> impl Iterator<Item = (bool, bool)> {
        let wanted = [
            expectation.grounded.map(|wanted| (Fact::Grounded, wanted)),
            expectation.state.map(|state| (Fact::State(state), true)),
            expectation.event.map(|event| (Fact::Event(event), true)),
            expectation.no_event.map(|event| (Fact::Event(event), false)),
        ];
        wanted.into_iter().flatten().map(|(fact, wanted)| {
            let [some, every] = [self.on_some_tick, self.on_every_tick].map(|bits| bits & fact.bit() != 0);
            if wanted { (some, every) } else { (!every, !some) }
        })
    }

    pub fn has(&self, event: Event) -> bool {
        self.on_some_tick & Fact::Event(event).bit() != 0
    }

    /// Whether `expectation` surely holds on every tick.
    pub fn meets(&self, expectation: &Expectation) -> bool {
        let lies_in = |found: Range, wanted: &Range| wanted.contains(found.min) && wanted.contains(found.max);
        self.on_some_tick & Fact::NotANumber.bit() == 0
            && self.ranges(expectation).all(|(ways, found)| ways.iter().any(|wanted| lies_in(found, wanted)))
            && self.flags(expectation).all(|(_, every)| every)
    }

    /// No tick is nearer than this to meeting `expectation`.
    pub fn least_distance(&self, expectation: &Expectation) -> f64 {
        let gap = |found: Range, wanted: Range| {
            (wanted.min - found.max).max(found.min - wanted.max).clamp(0.0, f64::MAX)
        };
        let gaps = self
            .ranges(expectation)
            .map(|(ways, found)| ways.map(|way| gap(found, way)).into_iter().fold(f64::MAX, f64::min));
        gaps.sum::<f64>() + self.flags(expectation).filter(|(some, _)| !some).count() as f64
    }
}

/// A tree of stretches. Each level has stretches twice as long as the one before.
pub(super) struct Spans(Vec<Vec<Span>>);

/// A stretch, by its level and its place there.
#[derive(Clone, Copy)]
pub(super) struct Node(usize, usize);

impl Spans {
    pub fn new(recording: &Recording) -> Self {
        let of_tick = |tick: usize| Span::of(&recording.frames[tick], recording.speed(tick));
        let starts = (0..recording.frames.len()).step_by(SHORTEST);
        let shortest = starts.filter_map(|from| {
            (from..recording.frames.len().min(from + SHORTEST)).map(of_tick).reduce(Span::join)
        });
        let longer = |level: &Vec<Span>| {
            (level.len() > 1)
                .then(|| level.chunks(2).filter_map(|pair| pair.iter().copied().reduce(Span::join)).collect())
        };
        Self(std::iter::successors(Some(shortest.collect()), longer).collect())
    }

    pub fn root(&self) -> Node {
        Node(self.0.len() - 1, 0)
    }

    pub fn span(&self, Node(level, place): Node) -> &Span {
        &self.0[level][place]
    }

    /// The ticks of `node` that are among `ticks`.
    pub fn ticks(Node(level, place): Node, ticks: &RangeInclusive<usize>) -> RangeInclusive<usize> {
        let length = SHORTEST << level;
        (place * length).max(*ticks.start())..=((place + 1) * length - 1).min(*ticks.end())
    }

    /// The halves of `node` that have any of `ticks`, unless it is one of the shortest.
    pub fn halves(&self, Node(level, place): Node, ticks: &RangeInclusive<usize>) -> Option<Vec<Node>> {
        let level = level.checked_sub(1)?;
        let halves = (2 * place..self.0[level].len().min(2 * place + 2)).map(|place| Node(level, place));
        Some(halves.filter(|&half| !Self::ticks(half, ticks).is_empty()).collect())
    }

    /// The first of `ticks` that `is_it`. It can only be in a stretch that `may_have_it`.
    pub fn first(
        &self,
        ticks: RangeInclusive<usize>,
        may_have_it: impl Fn(&Span) -> bool,
        is_it: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut open = vec![self.root()];
        while let Some(node) = open.pop() {
            match may_have_it(self.span(node)).then(|| self.halves(node, &ticks)) {
                Some(Some(halves)) => open.extend(halves.into_iter().rev()),
                Some(None) if let Some(tick) = Self::ticks(node, &ticks).find(|&tick| is_it(tick)) => {
                    return Some(tick);
                }
                _ => {}
            }
        }
        None
    }
}
