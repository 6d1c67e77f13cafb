//! Being inside a solid: by a fault, or by a crush.

use super::history::History;
use super::surroundings::Body;
use super::{Ruling, Tick, V2, Violation};
use crate::record::BodyId;
use crate::referee::gait::NOWHERE;
use surefoot_scenes::Edition;

/// Room is looked for in this many directions …
const DIRECTIONS: u32 = 24;
/// … and at this many distances.
const RINGS: u32 = 4;
/// A box this far inside a solid, in metres, only touches it.
pub(super) const TOUCHING: f64 = 0.0002;

/// The first edition leaves crates out.
fn deepest<'a>(now: &Tick<'a>, centre: V2, half: V2) -> Option<(&'a Body, f64)> {
    let counts = |body: &&Body| now.limits.edition >= Edition::Second || !matches!(body.id, BodyId::Crate(_));
    let solids = now.around.solids().filter(counts);
    let depths = solids.map(|body| (body, now.around.outline(body).depth_at(centre, half)));
    depths.filter(|&(_, depth)| depth >= 0.0).max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.id.cmp(&a.0.id)))
}

pub(super) fn penetration(now: &Tick<'_>, history: &History) -> Ruling<Violation> {
    let Some((body, _)) = deepest(now, now.to, now.limits.core) else {
        let is_in = |body: &Body| now.around.outline(body).depth_at(now.to, now.limits.core) >= 0.0;
        return if now.around.solids().any(is_in) { Ruling::NotJudged } else { Ruling::Pass };
    };
    let size = now.around.outline(body).depth_at(now.to, now.limits.half);
    let doing = match (history.claims.grounded, now.claims.grounded) {
        (false, true) => "landing",
        (true, true) if now.held.x == 0.0 => "standing",
        (true, true) => "walking",
        _ if now.moved().y > 0.0 => "rising",
        _ => "falling",
    };
    Ruling::Fault(Violation {
        size,
        id: Some(body.id),
        message: format!("sank {size:.2} into {{}} while {doing}"),
    })
}

/// Whether a moving solid is in the box, and no room that it could slide to is as near as that solid is deep.
pub(super) fn is_crushed(now: &Tick<'_>) -> bool {
    if now.is_static && !now.claims.crushed {
        return false;
    }
    let half = now.limits.half.add_scalar(-TOUCHING);
    let depth_of = |body: &Body, place: V2| {
        // A walker may have moved after a character that says it is crushed, so where it was counts too.
        let was = (now.claims.crushed && matches!(body.id, BodyId::Walker(_))).then(|| place + body.shift);
        let depths = was.into_iter().chain([place]).map(|at| now.around.outline(body).depth_at(at, half));
        depths.fold(f64::MIN, f64::max)
    };
    if now.claims.crushed && is_too_large(now) {
        return true;
    }
    let depth =
        now.around.solids().filter(|body| body.moves).map(|body| depth_of(body, now.to)).fold(0.0, f64::max);
    // A character that reports a crush stays put while a solid passes through it. It has to take only the
    // room that lies within one tick of that solid's travel.
    let crushers = now.around.solids().filter(|body| body.part.is_some() && depth_of(body, now.to) > 0.0);
    let reach = if now.claims.crushed {
        depth.min(crushers.map(|body| body.travel).fold(0.0, f64::max))
    } else {
        depth
    };
    let radius = (reach + now.limits.half.x - now.limits.core.x).min(now.limits.half.min());
    let is_free = |place: V2| {
        now.around.solids().all(|body| {
            let is_crusher = body.moves && depth_of(body, now.to) > 0.0;
            let is_in_the_way =
                || now.around.outline(body).depth_along(now.to, place, now.limits.core) >= 0.0;
            depth_of(body, place) < 0.0 && (is_crusher || !is_in_the_way())
        })
    };
    depth > 0.0 && !rings(now.to, radius).any(is_free)
}

/// Whether still solids are in the box, with no room within its own width on its own side of them.
fn is_too_large(now: &Tick<'_>) -> bool {
    let half = now.limits.half.add_scalar(-TOUCHING);
    let is_free = |place: V2| {
        now.around.solids().map(|body| now.around.outline(body)).all(|outline| {
            // It may not tunnel, and of a solid that it is in, its middle keeps to its side.
            let core =
                now.limits.core / if outline.depth_at(now.to, now.limits.core) < 0.0 { 2.0 } else { 100.0 };
            let is_crossed =
                outline.depth_at(now.to, core) < 0.0 && outline.depth_along(now.to, place, core) >= 0.0;
            outline.depth_at(place, half) < 0.0 && !is_crossed
        })
    };
    now.around.solids().any(|body| !body.moves && now.around.outline(body).depth_at(now.to, half) >= 0.0)
        && !rings(now.to, 2.0 * now.limits.core.x).any(is_free)
}

/// Places all round `centre`, out to `radius`.
fn rings(centre: V2, radius: f64) -> impl Iterator<Item = V2> {
    (0..DIRECTIONS * RINGS).map(move |index| {
        let angle = f64::from(index % DIRECTIONS) * std::f64::consts::TAU / f64::from(DIRECTIONS);
        centre
            + V2::new(angle.cos(), angle.sin()) * radius * f64::from(RINGS - index / DIRECTIONS)
                / f64::from(RINGS)
    })
}

/// A character that says it is crushed, and so does not move, though it has room.
pub(super) fn false_crush(now: &Tick<'_>) -> Option<Violation> {
    now.claims.crushed.then(|| Violation {
        size: 0.0,
        id: deepest(now, now.to, now.limits.half).map(|(body, _)| body.id),
        message: "says that {} crushes it, though there is room".to_owned(),
    })
}

/// A character that stays crouched, though that is not held and it has room to stand.
pub(super) fn needless_crouch(now: &Tick<'_>) -> Option<Violation> {
    let growth = now.limits.heights[0] - 2.0 * now.limits.half.y;
    // It reaches a little into the box, so that a roof of no thickness on the head is in it.
    let head = now.to + V2::y() * (now.limits.half.y + growth / 2.0 - NOWHERE);
    let half = V2::new(now.limits.half.x, growth / 2.0 + NOWHERE);
    // A walker may have been in the way, and have moved off later in the same tick.
    let is_clear =
        |body: &Body| now.around.outline(body).depth_along(head, head + body.shift, half) < -TOUCHING;
    (now.claims.crouched && !now.held.crouch && now.around.solids().all(is_clear)).then(|| Violation {
        size: growth,
        id: None,
        message: "stays crouched with room to stand".to_owned(),
    })
}
