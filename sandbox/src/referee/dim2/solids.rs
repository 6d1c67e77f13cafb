//! Being inside a solid: by a fault, or by a crush.

use super::history::History;
use super::surroundings::{Thing, Who};
use super::{Call, Moment, V2};
use surefoot_scenes::FaultKind;

/// Room is looked for in this many directions …
const DIRECTIONS: u32 = 24;
/// … and at this many distances.
const RINGS: u32 = 4;
/// A box this far inside a solid, in metres, only touches it.
const TOUCHING: f64 = 0.0002;

/// Crates are left out: where they rest is up to rapier's solver, not the controller.
fn deepest<'a>(now: &Moment<'a>, centre: V2, half: V2) -> Option<(&'a Thing, f64)> {
    let solids = now.around.solids().filter(|thing| !matches!(thing.who, Who::Crate(_)));
    let depths = solids.map(|thing| (thing, now.around.outline(thing).depth_at(centre, half)));
    depths.filter(|&(_, depth)| depth >= 0.0).max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.who.cmp(&a.0.who)))
}

pub(super) fn penetration(now: &Moment<'_>, history: &History) -> Option<Call> {
    let (thing, _) = deepest(now, now.to, now.limits.core)?;
    let size = now.around.outline(thing).depth_at(now.to, now.limits.half);
    let doing = match (history.claims.grounded, now.claims.grounded) {
        (false, true) => "landing",
        (true, true) if now.held.x == 0.0 => "standing",
        (true, true) => "walking",
        _ if now.moved().y > 0.0 => "rising",
        _ => "falling",
    };
    Some(Call {
        kind: FaultKind::Penetration,
        size,
        who: Some(thing.who),
        story: format!("sank {size:.2} into {{}} while {doing}"),
    })
}

/// Whether a moving solid is in the box, and no room that it could slide to is as near as that solid is deep.
pub(super) fn is_crushed(now: &Moment<'_>) -> bool {
    if now.is_calm && !now.claims.crushed {
        return false;
    }
    let half = now.limits.half.add_scalar(-TOUCHING);
    let depth_of = |thing: &Thing, place: V2| {
        // A walker may have moved after a character that says it is crushed, so where it was counts too.
        let was = (now.claims.crushed && matches!(thing.who, Who::Walker(_))).then(|| place + thing.shift);
        let depths = was.into_iter().chain([place]).map(|at| now.around.outline(thing).depth_at(at, half));
        depths.fold(f64::MIN, f64::max)
    };
    let depth = now
        .around
        .solids()
        .filter(|thing| thing.moves)
        .map(|thing| depth_of(thing, now.to))
        .fold(0.0, f64::max);
    // One that says it is crushed stays put while the solid goes on through it, until room is a tick's travel away.
    let crushers = now.around.solids().filter(|thing| thing.part.is_some() && depth_of(thing, now.to) > 0.0);
    let reach = if now.claims.crushed {
        depth.min(crushers.map(|thing| thing.travel).fold(0.0, f64::max))
    } else {
        depth
    };
    let radius = (reach + now.limits.half.x - now.limits.core.x).min(now.limits.half.min());
    let around = |index: u32| {
        let angle = f64::from(index % DIRECTIONS) * std::f64::consts::TAU / f64::from(DIRECTIONS);
        now.to
            + V2::new(angle.cos(), angle.sin()) * radius * f64::from(RINGS - index / DIRECTIONS)
                / f64::from(RINGS)
    };
    let is_free = |place: V2| {
        now.around.solids().all(|thing| {
            let is_crusher = thing.moves && depth_of(thing, now.to) > 0.0;
            let is_in_the_way =
                || now.around.outline(thing).depth_along(now.to, place, now.limits.core) >= 0.0;
            depth_of(thing, place) < 0.0 && (is_crusher || !is_in_the_way())
        })
    };
    depth > 0.0 && !(0..DIRECTIONS * RINGS).map(around).any(is_free)
}

/// A character that says it is crushed, and so does not move, though it has room.
pub(super) fn false_crush(now: &Moment<'_>) -> Option<Call> {
    now.claims.crushed.then(|| Call {
        kind: FaultKind::Stuck,
        size: 0.0,
        who: deepest(now, now.to, now.limits.half).map(|(thing, _)| thing.who),
        story: "says that {} crushes it, though there is room".to_owned(),
    })
}
