//! Getting to the other side of something that should have been in the way.

use super::history::History;
use super::surroundings::Body;
use super::{Ruling, Tick, V2, Violation};
use crate::referee::gait::NEAR;
use std::collections::{HashSet, VecDeque};
use surefoot_controller::dim2::Role;
use surefoot_scenes::Edition;

/// The search for a way round gives up, and calls no fault, after this many places.
const MOST_PLACES: usize = 50_000;
/// Feet this far under the top of a one-way platform, in metres, are still on it.
const ON_TOP: f64 = 0.003;

/// No short clear path joins the two positions, among the still solids or as any moving one sees it.
/// A character that `is_upset` is crushed, or in a solid or just out of one. It may pass through what moves,
/// and in the first edition through anything.
pub(super) fn tunnel(now: &Tick<'_>, is_upset: bool) -> Ruling<Violation> {
    let mut movers = now.around.solids().filter(|body| body.moves && body.role == Role::Solid);
    let still = || crossed(now, now.from, |body| !body.moves);
    let body = match (is_upset, now.limits.edition) {
        (false, _) => still().or_else(|| {
            movers.find_map(|mover| crossed(now, now.from + mover.shift, |body| body.id == mover.id))
        }),
        (true, Edition::First) => None,
        (true, _) => still(),
    };
    let size = (now.to - now.from).norm();
    let message = || format!("passed through {{}} in a move of {size:.2}");
    match body {
        Some(body) => Ruling::Fault(Violation { size, id: Some(body.id), message: message() }),
        None if is_upset => Ruling::NotJudged,
        None => Ruling::Pass,
    }
}

/// A solid, of those that `counts`, that cuts every short way from `from` to where the tick ended.
fn crossed<'a>(now: &Tick<'a>, from: V2, counts: impl Fn(&Body) -> bool) -> Option<&'a Body> {
    let (to, half) = (now.to, now.limits.core / 2.0);
    if (to - from).norm() < half.min() {
        return None;
    }
    let in_the_way = |a: V2, b: V2| {
        now.around
            .solids()
            .find(|body| counts(body) && now.around.outline(body).depth_along(a, b, half) >= 0.0)
    };
    let body = in_the_way(from, to)?;
    let is_clear = |a: V2, b: V2| in_the_way(a, b).is_none();
    let has_simple_way = [V2::new(from.x, to.y), V2::new(to.x, from.y)]
        .into_iter()
        .any(|via| is_clear(from, via) && is_clear(via, to));
    let longest =
        2.0 * ((to - from).abs().sum().max(now.limits.speed * now.limits.dt) + now.limits.step_height);
    (is_clear(from, from)
        && is_clear(to, to)
        && !has_simple_way
        && !has_way_round(from, to, half.min() / 2.0, longest, is_clear))
    .then_some(body)
}

/// A breadth-first search on a grid of `cell`, for a way no longer than `longest`.
fn has_way_round(from: V2, to: V2, cell: f64, longest: f64, is_clear: impl Fn(V2, V2) -> bool) -> bool {
    let place = |[x, y]: [i32; 2]| from + V2::new(x.into(), y.into()) * cell;
    let (mut seen, mut queue) = (HashSet::from([[0, 0]]), VecDeque::from([([0, 0], 0.0)]));
    while let Some(([x, y], travelled)) = queue.pop_front() {
        let here = place([x, y]);
        if seen.len() > MOST_PLACES || ((to - here).norm() <= 2.0 * cell && is_clear(here, to)) {
            return true;
        }
        for next in [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
            if travelled + (to - place(next)).norm() <= longest
                && is_clear(here, place(next))
                && seen.insert(next)
            {
                queue.push_back((next, travelled + cell));
            }
        }
    }
    false
}

/// The feet were above a one-way platform and are now under it, with no drop, ladder or solid to explain that.
pub(super) fn fall_through(now: &Tick<'_>, history: &mut History) -> Option<Violation> {
    let is_allowed =
        history.may_have_dropped && history.airborne_for <= 2.0 * now.limits.dt || now.is_on_ladder;
    let half = now.limits.half - V2::x() * NEAR.min(now.limits.half.x / 2.0);
    let was_above = std::mem::take(&mut history.above);
    let mut violation = None;
    for body in now.around.bodies.iter().filter(|body| body.role == Role::OneWay) {
        let outline = now.around.outline(body);
        let (Some(part), Some(column)) = (body.part, outline.column(now.to.x, half)) else { continue };
        let whole = outline.column(now.to.x, now.limits.half).unwrap_or(column);
        let is_walkable = column.normal.y.min(whole.normal.y) >= now.limits.surely_ground;
        // A turning platform may have become too steep to hold it since the tick before.
        let stayed_walkable = || {
            body.only_slides
                || outline
                    .column(now.from.x + body.shift.x, now.limits.half)
                    .is_none_or(|column| column.normal.y >= now.limits.surely_ground)
        };
        let is_held_down = || {
            let on_top = V2::new(now.to.x, whole.top);
            now.around.solids().any(|solid| {
                now.around.outline(solid).depth_along(now.to, on_top, now.limits.half.add_scalar(ON_TOP))
                    >= 0.0
            })
        };
        if is_walkable && now.to.y >= whole.top - ON_TOP {
            history.above.push(part);
        } else if is_walkable
            && was_above.contains(&part)
            && !is_allowed
            && stayed_walkable()
            && (now.is_static || !is_held_down())
        {
            let size = column.top - now.to.y;
            if size <= NEAR {
                history.above.push(part);
            } else if !may_have_gone_round(now, history, body) {
                violation = Some(Violation {
                    size,
                    id: Some(body.id),
                    message: "fell through the one-way {}".to_owned(),
                });
            }
        }
    }
    violation
}

/// Whether one tick can have taken it off the end of `platform` and back underneath: the platform
/// moved out from under it, or a fall slid back along something else.
fn may_have_gone_round(now: &Tick<'_>, history: &History, platform: &Body) -> bool {
    let (stride, half) = (now.limits.speed * now.limits.dt, now.limits.half);
    let is_past_the_end = |side: f64| {
        now.around.outline(platform).column(now.from.x + platform.shift.x + side * stride, half).is_none()
    };
    let is_beside = |other: &Body| {
        (other.is_solid() || (other.blocks() && other.id != platform.id))
            && now.around.outline(other).depth_along(now.from, now.to, half + V2::x() * stride) >= 0.0
    };
    let was_left_behind = now.around.outline(platform).column(now.from.x, half).is_none();
    let slid_back =
        || [-1.0, 1.0].into_iter().any(is_past_the_end) && now.around.bodies.iter().any(is_beside);
    (was_left_behind && !now.claims.grounded)
        || (!(now.claims.grounded && history.claims.grounded) && slid_back())
}
