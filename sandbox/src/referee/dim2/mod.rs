//! The referee in two dimensions. Each rule is one function of a [`Tick`].

mod footing;
mod ground;
mod history;
mod jostle;
mod limits;
mod motion;
mod outline;
mod passage;
mod solids;
mod surroundings;

use super::gait::NEAR;
use super::{Fault, Rules, Ruling};
use crate::controllers::{Allowance, Entrant};
use crate::record::{BodyId, Claims, Recording};
use crate::terrain::Terrain2d;
use ground::Support;
use history::History;
use limits::Limits;
use std::sync::Arc;
use surefoot_controller::dim2::{Role, Settings};
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Edition, FaultKind, Held};
use surroundings::{Body, Surroundings};

type V2 = nalgebra::Vector2<f64>;

/// All that the referee is told about one tick.
#[derive(Clone, Copy)]
struct Sample<'a> {
    tick: usize,
    /// The centres of the walkers and crates, before and after.
    actors: [&'a [DVec3]; 2],
    held: Held,
    claims: Claims,
}

/// One tick, measured.
struct Tick<'a> {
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
    is_static: bool,
    /// It is not clear what its motion is relative to. In the first edition, that is whenever it is not static.
    is_jostled: bool,
    /// How far `start` may be off, because what carries it turns and the box does not.
    doubt: f64,
    /// How far the fastest body near it moved.
    max_displacement: f64,
    /// It holds a ladder that is really there, or did a tick ago.
    is_on_ladder: bool,
}

impl Tick<'_> {
    /// The move relative to what carries it.
    fn moved(&self) -> V2 {
        self.to - self.start
    }

    fn moved_in_space(&self) -> DVec3 {
        DVec3::new(self.moved().x, self.moved().y, 0.0)
    }
}

/// A fault, before its solid is named. `message` has `{}` where the name goes.
struct Violation {
    size: f64,
    id: Option<BodyId>,
    message: String,
}

pub(super) struct Judge {
    terrain: Arc<Terrain2d>,
    limits: Limits,
    around: Surroundings,
    history: History,
}

impl Judge {
    pub fn new(
        terrain: &Arc<Terrain2d>,
        settings: &Settings,
        allowance: Allowance,
        entrant: &Entrant,
    ) -> Self {
        Self {
            terrain: Arc::clone(terrain),
            limits: Limits::new(settings, allowance, entrant),
            around: Surroundings::default(),
            history: History::default(),
        }
    }
}

impl Rules for Judge {
    fn started_inside(&self) -> bool {
        self.history.started_inside
    }

    fn examine(
        &mut self,
        recording: &Recording,
        tick: usize,
        rule: &mut dyn FnMut(FaultKind, Ruling<Fault>),
    ) {
        let Self { terrain, limits, around, history } = self;
        let (before, frame) = (&recording.frames[tick - 1], &recording.frames[tick]);
        history.impetus.begin_tick(before, frame, limits.moves, limits.dt);
        if frame.touches.is_teleported {
            return history.forget_place();
        }
        // It crouches before it moves, and stands up after.
        limits.begin_tick(before.claims.crouched || frame.claims.crouched, &history.impetus);
        let actors = [recording.actors_at(tick - 1), recording.actors_at(tick)];
        let sample = Sample { tick, actors, held: frame.held, claims: frame.claims };
        let centres = [before.feet, frame.feet].map(|feet| V2::new(feet.x, feet.y + limits.half.y));
        around.gather(terrain, &sample, limits, centres);
        let now = &measure(limits, around, history, &sample, centres);
        history.begin_tick(now);
        if history.is_excused(now) {
            return history.end_excused_tick(now);
        }
        let mut rule =
            |kind, ruling: Ruling<Violation>| rule(kind, ruling.map(|it| it.into_fault(kind, terrain, now)));
        let sunk = solids::penetration(now, history);
        let is_sunk = matches!(sunk, Ruling::Fault(_));
        rule(FaultKind::Penetration, sunk);
        // Whatever else is wrong with a character inside a solid follows from that.
        rule(FaultKind::Stuck, Ruling::from(solids::false_crush(now)).unless(|| is_sunk));
        let is_upset = is_sunk || now.claims.crushed || history.was_sunk;
        rule(FaultKind::Tunnel, passage::tunnel(now, is_upset));
        rule(FaultKind::Tunnel, passage::fall_through(now, history).into());
        rule(FaultKind::Hover, Ruling::from(footing::hover(now)).unless(|| is_sunk));
        rule(FaultKind::LostGround, footing::lost_ground(now, history));
        rule(FaultKind::Snag, footing::snag(now, history));
        rule(FaultKind::SteepClimb, footing::steep_climb(now, history));
        rule(FaultKind::Stuck, footing::stuck(now, history));
        rule(FaultKind::Creep, motion::creep(now, history));
        rule(FaultKind::Jitter, motion::jitter(now, history));
        rule(FaultKind::Pop, motion::pop(now, history));
        if limits.edition >= Edition::Second {
            rule(FaultKind::SteepClimb, footing::steep_stand(now, history));
            rule(FaultKind::Stuck, solids::needless_crouch(now).into());
            rule(FaultKind::Jitter, motion::shuttling(now, history));
        }
        history.end_tick(now, is_sunk);
    }
}

fn measure<'a>(
    limits: &'a Limits,
    around: &'a Surroundings,
    history: &History,
    sample: &Sample<'_>,
    [from, to]: [V2; 2],
) -> Tick<'a> {
    let is_near = |body: &&Body, margin: f64| {
        let half = limits.half.add_scalar(NEAR + margin + (to - from).norm() / 2.0);
        body.blocks() && around.outline(body).depth_at((from + to) / 2.0, half) >= 0.0
    };
    let carrier = history.support.and_then(|support| around.bodies.iter().find(|body| body.id == support.id));
    let carrier = carrier.filter(|body| body.role != Role::Character);
    let (mut max_displacement, mut is_static, mut is_carried) = (0.0_f64, true, false);
    for body in around.bodies.iter().filter(|body| body.moves).filter(|body| is_near(body, body.travel)) {
        max_displacement = max_displacement.max(body.travel);
        is_carried = body.only_slides && carrier.is_some_and(|carrier| carrier.id == body.id);
        is_static &= is_carried;
    }
    if is_carried {
        is_static &= !around.bodies.iter().any(|body| !body.moves && is_near(&body, max_displacement));
    }
    // A ladder goes on up to a one-way platform that is within the box's height of its top.
    let lengthened = V2::y()
        * if around.bodies.iter().any(|body| body.role == Role::OneWay) { limits.half.y } else { 0.0 };
    let grip = (limits.half + lengthened).add_scalar(NEAR);
    let is_at_ladder =
        || around.ladders().any(|ladder| ladder.depth_along(from - lengthened, to - lengthened, grip) >= 0.0);
    let mut tick = Tick {
        tick: sample.tick,
        held: sample.held,
        claims: sample.claims,
        limits,
        around,
        from,
        start: from + carrier.map_or(V2::zeros(), |carrier| carrier.shift),
        to,
        support: ground::support(around, limits, to, 0.0),
        is_static,
        is_jostled: !is_static,
        doubt: 0.0,
        max_displacement,
        is_on_ladder: (history.claims.on_ladder || sample.claims.on_ladder || sample.held.y != 0.0)
            && is_at_ladder(),
    };
    if limits.edition >= Edition::Second && !is_static {
        tick.is_jostled = jostle::is_jostled(&tick, carrier);
        tick.doubt = carrier.map_or(0.0, |carrier| carrier.travel - carrier.shift.norm());
    }
    tick
}

impl Violation {
    fn into_fault(self, kind: FaultKind, terrain: &Terrain2d, now: &Tick<'_>) -> Fault {
        let (tick, place) = (now.tick, DVec3::new(now.to.x, now.to.y - now.limits.half.y, 0.0));
        let depth = |body: &&Body| now.around.outline(body).depth_at(now.to, now.limits.half);
        let parts = now.around.bodies.iter().filter(|body| Some(body.id) == self.id);
        let nearest = parts
            .max_by(|a, b| depth(a).total_cmp(&depth(b)).then(b.part.cmp(&a.part)))
            .and_then(|body| body.part);
        let point = nearest.map_or(place.truncate(), |part| terrain.parts[part].bounds.center());
        let name = match self.id {
            Some(BodyId::Solid(index)) => terrain.level.solids[index]
                .name_at(point)
                .map_or_else(|| format!("solid {}", index + 1), |name| format!("`{name}`")),
            Some(BodyId::Walker(index)) => format!("walker {}", index + 1),
            Some(BodyId::Crate(index)) => format!("crate {}", index + 1),
            Some(BodyId::Ladder(_)) => "a ladder".to_owned(),
            _ => "nothing".to_owned(),
        };
        Fault { kind, tick, place, size: self.size, sentence: self.message.replace("{}", &name) }
    }
}

#[cfg(test)]
mod tests;
