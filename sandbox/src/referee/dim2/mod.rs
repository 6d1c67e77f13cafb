//! The referee in two dimensions. Each fault is one function of a [`Moment`].

mod footing;
mod ground;
mod history;
mod limits;
mod motion;
mod outline;
mod passage;
mod solids;
mod surroundings;

use super::Fault;
use crate::simulation::{Recording, Terrain2d};
use ground::Support;
use history::History;
use limits::{Limits, NEAR};
use surefoot_controller::dim2::Role;
use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_scenes::{ControllerName, FaultKind, Held, Level2d};
use surroundings::{Surroundings, Thing, Who};

type V2 = nalgebra::Vector2<f64>;

/// All that the referee is told about one tick.
#[derive(Clone, Copy)]
struct Sample<'a> {
    tick: usize,
    feet: [DVec2; 2],
    /// The centres of the walkers and crates, before and after.
    actors: [&'a [DVec2]; 2],
    held: Held,
    claims: Claims,
}

/// What the controller says of itself.
#[derive(Clone, Copy, Default)]
struct Claims {
    grounded: bool,
    crushed: bool,
    on_ladder: bool,
}

/// One tick, measured.
struct Moment<'a> {
    tick: usize,
    held: Held,
    claims: Claims,
    limits: &'a Limits,
    around: &'a Surroundings,
    /// The centre of the box before the tick.
    from: V2,
    /// The same, taken along by whatever it stood on.
    start: V2,
    to: V2,
    /// What is under it now.
    support: Option<Support>,
    /// Nothing that moves is near, but for one solid that only carries it.
    is_calm: bool,
    /// How far the fastest thing near it moved.
    stir: f64,
    /// It holds a ladder that is really there, or did a tick ago.
    is_on_ladder: bool,
}

impl Moment<'_> {
    /// The move relative to what carries it.
    fn moved(&self) -> V2 {
        self.to - self.start
    }
}

/// A fault, before its solid is named. `story` has `{}` where the name goes.
struct Call {
    kind: FaultKind,
    size: f64,
    who: Option<Who>,
    story: String,
}

pub(super) struct Judge {
    limits: Limits,
    around: Surroundings,
    history: History,
}

impl Judge {
    pub fn new(level: &Level2d, controller: ControllerName, hz: f64) -> Self {
        Self {
            limits: Limits::new(&level.settings, controller, hz),
            around: Surroundings::default(),
            history: History::default(),
        }
    }

    /// Judges `tick`. Ticks must come in order, from 1.
    pub fn examine(
        &mut self,
        level: &Level2d,
        terrain: &Terrain2d,
        recording: &Recording,
        tick: usize,
        found: &mut Vec<Fault>,
    ) {
        let (before, now) = (&recording.frames[tick - 1], &recording.frames[tick]);
        let contacts = now.pose.dim2().map(|character| character.contacts()).unwrap_or_default();
        let sample = Sample {
            tick,
            feet: [before.feet().truncate(), now.feet().truncate()],
            actors: [recording.actors_at(tick - 1), recording.actors_at(tick)],
            held: now.held,
            claims: Claims {
                grounded: contacts.below,
                crushed: contacts.crushed,
                on_ladder: contacts.on_ladder,
            },
        };
        self.judge(level, terrain, sample, found);
    }

    fn judge(&mut self, level: &Level2d, terrain: &Terrain2d, sample: Sample<'_>, found: &mut Vec<Fault>) {
        let [from, to] = sample.feet.map(|feet| V2::new(feet.x, feet.y + self.limits.half.y));
        self.around.gather(level, terrain, &sample, &self.limits, [from, to]);
        let moment = measure(&self.limits, &self.around, &self.history, &sample, [from, to]);
        self.history.begin_tick(&moment);
        let history = &mut self.history;
        let mut report =
            |call: Option<Call>| found.extend(call.map(|call| call.into_fault(level, terrain, &moment)));
        if history.is_excused(&moment) {
            return history.end_excused_tick(&moment);
        }
        let sunk = solids::penetration(&moment, history);
        let is_sunk = sunk.is_some();
        report(sunk.or_else(|| solids::false_crush(&moment)).or_else(|| passage::tunnel(&moment, history)));
        report(passage::fall_through(&moment, history));
        report(footing::hover(&moment).filter(|_| !is_sunk));
        report(footing::lost_ground(&moment, history));
        report(footing::snag(&moment, history));
        report(footing::steep_climb(&moment, history));
        report(footing::stuck(&moment, history));
        report(motion::creep(&moment, history));
        report(motion::jitter(&moment, history));
        report(motion::pop(&moment, history));
        history.end_tick(&moment, is_sunk);
    }
}

fn measure<'a>(
    limits: &'a Limits,
    around: &'a Surroundings,
    history: &History,
    sample: &Sample<'_>,
    [from, to]: [V2; 2],
) -> Moment<'a> {
    let is_near = |thing: &&Thing, margin: f64| {
        let half = limits.half.add_scalar(NEAR + margin + (to - from).norm() / 2.0);
        thing.blocks() && around.outline(thing).depth_at((from + to) / 2.0, half) >= 0.0
    };
    let carrier =
        history.support.and_then(|support| around.things.iter().find(|thing| thing.who == support.who));
    let carrier = carrier.filter(|thing| !matches!(thing.who, Who::Walker(_)));
    let (mut stir, mut is_calm, mut is_carried) = (0.0_f64, true, false);
    for thing in around.things.iter().filter(|thing| thing.moves).filter(|thing| is_near(thing, thing.travel))
    {
        stir = stir.max(thing.travel);
        is_carried = thing.only_slides && carrier.is_some_and(|carrier| carrier.who == thing.who);
        is_calm &= is_carried;
    }
    if is_carried {
        is_calm &= !around.things.iter().any(|thing| !thing.moves && is_near(&thing, stir));
    }
    // A ladder goes on up to a one-way platform that is within the box's height of its top.
    let lengthened = V2::y()
        * if around.things.iter().any(|thing| thing.role == Role::OneWay) { limits.half.y } else { 0.0 };
    let grip = (limits.half + lengthened).add_scalar(NEAR);
    let is_at_ladder =
        || around.ladders().any(|ladder| ladder.depth_along(from - lengthened, to - lengthened, grip) >= 0.0);
    Moment {
        tick: sample.tick,
        held: sample.held,
        claims: sample.claims,
        limits,
        around,
        from,
        start: from + carrier.map_or(V2::zeros(), |carrier| carrier.shift),
        to,
        support: ground::support(around, limits, to, 0.0),
        is_calm,
        stir,
        is_on_ladder: (history.claims.on_ladder || sample.claims.on_ladder || sample.held.y != 0.0)
            && is_at_ladder(),
    }
}

impl Call {
    fn into_fault(self, level: &Level2d, terrain: &Terrain2d, now: &Moment<'_>) -> Fault {
        let (tick, place) = (now.tick, DVec3::new(now.to.x, now.to.y - now.limits.half.y, 0.0));
        let depth = |thing: &&Thing| now.around.outline(thing).depth_at(now.to, now.limits.half);
        let parts = now.around.things.iter().filter(|thing| Some(thing.who) == self.who);
        let nearest = parts
            .max_by(|a, b| depth(a).total_cmp(&depth(b)).then(b.part.cmp(&a.part)))
            .and_then(|thing| thing.part);
        let point = nearest.map_or(place.truncate(), |part| terrain.parts[part].bounds.center());
        let name = match self.who {
            Some(Who::Solid(index)) => level.solids[index]
                .name_at(point)
                .map_or_else(|| format!("solid {}", index + 1), |name| format!("`{name}`")),
            Some(Who::Walker(index)) => format!("walker {}", index + 1),
            Some(Who::Crate(index)) => format!("crate {}", index + 1),
            Some(Who::Ladder) => "a ladder".to_owned(),
            None => "nothing".to_owned(),
        };
        let solid = if let Some(Who::Solid(index)) = self.who { Some(index) } else { None };
        Fault {
            kind: self.kind,
            tick,
            place,
            size: self.size,
            solid,
            sentence: self.story.replace("{}", &name),
        }
    }
}

#[cfg(test)]
mod tests;
