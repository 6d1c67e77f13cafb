//! Faults in how a character stands and walks.

use super::ground::{self, Stretch};
use super::history::{History, Tally};
use super::solids::TOUCHING;
use super::surroundings::Body;
use super::{Ruling, Tick, V2, Violation};
use crate::record::BodyId;
use crate::referee::gait::{
    BEYOND, NEAR, NOWHERE, Perch, REACTION, SNAGGED, STRAIGHT, STUCK_FOR, UP_TO_SPEED,
};

pub(super) fn hover(now: &Tick<'_>) -> Option<Violation> {
    if !now.claims.grounded
        || now.support.is_some_and(|support| support.gap <= NEAR)
        || is_held_by_an_edge(now)
    {
        return None;
    }
    let columns = now.around.bodies.iter().filter(|body| body.blocks());
    let gaps = columns.filter_map(|body| {
        Some((now.to.y - now.around.outline(body).column(now.to.x, now.limits.half)?.top, body.id))
    });
    let nearest = gaps.filter(|&(gap, _)| gap > 0.0).min_by(|a, b| a.0.total_cmp(&b.0));
    let message = nearest
        .map_or("is grounded on nothing".to_owned(), |(gap, _)| format!("is grounded {gap:.2} above {{}}"));
    Some(Violation { size: nearest.map_or(NEAR, |(gap, _)| gap), id: nearest.map(|(_, id)| id), message })
}

/// Whether a millimetre of width decides what is under it, as on a tip or a nearly upright face,
/// or it stood on a walker that moved off later in the same tick.
fn is_held_by_an_edge(now: &Tick<'_>) -> bool {
    const INSETS: [f64; 3] = [0.0005, 0.001, -0.001];
    let is_wedged = |inset: f64| {
        ground::support(now.around, now.limits, now.to, inset).is_some_and(|support| support.gap <= NEAR)
    };
    let was_underfoot = |walker: &Body| {
        let column = now.around.outline(walker).column(now.to.x + walker.shift.x, now.limits.half);
        column.is_some_and(|column| (now.to.y + walker.shift.y - column.top).abs() <= NEAR)
    };
    INSETS.into_iter().any(is_wedged)
        || now.around.bodies.iter().filter(|body| matches!(body.id, BodyId::Walker(_))).any(was_underfoot)
}

/// Whether it stood a tick ago, and nothing has happened that may take it off the ground.
pub(super) fn should_walk(now: &Tick<'_>, history: &History) -> bool {
    history.support.is_some() && !history.is_press_waiting(now) && !now.is_on_ladder
}

/// The unbroken ground under the whole of this tick's move, and a little further.
pub(super) fn ground_under_move(now: &Tick<'_>) -> Option<Stretch> {
    let (side, distance) = (now.moved().x.signum(), now.moved().x.abs());
    let stretch =
        ground::follow(now.around, now.limits, now.start, side, |sideways, _| sideways >= distance)?;
    ground::follow(now.around, now.limits, stretch.end, side, |sideways, _| sideways >= BEYOND)?;
    let (end, _) = ground::surface(now.around, now.limits, [now.to.x, stretch.end.y].into(), NEAR / 2.0)?;
    Some(Stretch { end, ..stretch })
}

pub(super) fn lost_ground(now: &Tick<'_>, history: &History) -> Ruling<Violation> {
    let is_standing = now.claims.grounded && now.support.is_some_and(|support| support.gap <= NEAR);
    if is_standing || !should_walk(now, history) {
        return Ruling::Pass;
    }
    if history.is_disturbed(now) { Ruling::NotJudged } else { left_unbroken_ground(now, history).into() }
}

fn left_unbroken_ground(now: &Tick<'_>, history: &History) -> Option<Violation> {
    let size = now.to.y - ground_under_move(now)?.end.y;
    let is_one_way = |support: ground::Support| {
        now.around.bodies.iter().any(|body| body.id == support.id && !body.is_solid())
    };
    // To be under a one-way platform is not to stand on it. How it got there is a matter for `tunnel`.
    if size < -NOWHERE && history.support.is_some_and(is_one_way) {
        return None;
    }
    let message = if size > NEAR {
        format!("hopped {size:.2} off {{}}")
    } else {
        "is not grounded though it stands on {}".to_owned()
    };
    Some(Violation { size, id: history.support.map(|support| support.id), message })
}

/// How far the motor wants to walk in this tick, once it is surely up to speed.
fn stride(now: &Tick<'_>, history: &History) -> Option<f64> {
    let is_up_to_speed = history.steady_for >= UP_TO_SPEED * now.limits.smoothing + REACTION;
    let stride = f64::from(now.held.x.abs()) * now.limits.run_speed * now.limits.dt;
    (is_up_to_speed && stride > 0.0 && should_walk(now, history)).then_some(stride)
}

fn ground_ahead(now: &Tick<'_>, length: f64) -> Option<Stretch> {
    ground::follow(now.around, now.limits, now.start, now.held.x.signum().into(), |_, along| {
        along >= length + BEYOND
    })
}

pub(super) fn snag(now: &Tick<'_>, history: &History) -> Ruling<Violation> {
    match stride(now, history) {
        None => Ruling::Pass,
        Some(_) if history.is_disturbed(now) => Ruling::NotJudged,
        Some(stride) => fell_short_of(stride, now, history).into(),
    }
}

fn fell_short_of(stride: f64, now: &Tick<'_>, history: &History) -> Option<Violation> {
    let moved = now.moved().norm();
    // A stride shorter than a toe can turn a corner that the samples ahead have already passed.
    let has_turned =
        history.support.zip(now.support).is_some_and(|(was, is)| was.normal.dot(&is.normal) < STRAIGHT);
    if moved + now.doubt >= SNAGGED * stride
        || (has_turned && stride < BEYOND)
        || ground_ahead(now, stride)?.turns
    {
        return None;
    }
    let message = format!(
        "slowed to {:.0}% of its speed on {{}} with nothing in the way",
        (100.0 * moved / stride).floor()
    );
    Some(Violation { size: stride - moved, id: history.support.map(|support| support.id), message })
}

pub(super) fn steep_climb(now: &Tick<'_>, history: &mut History) -> Ruling<Violation> {
    let may_rise = history.may_have_jumped || now.is_on_ladder;
    let slope = now.support.filter(|support| !support.has_ground && !may_rise);
    let Some(slope) = slope.filter(|_| !history.is_disturbed(now)) else {
        history.steep_gain = 0.0;
        return if slope.is_some() { Ruling::NotJudged } else { Ruling::Pass };
    };
    // The tick that meets the slope may have spent its rise on the ground before it.
    let was_on_it = history.last_support_was_steep;
    history.steep_gain =
        if was_on_it { (history.steep_gain + now.moved().y - now.doubt).max(0.0) } else { 0.0 };
    let size = history.steep_gain;
    let message = || format!("climbed {size:.2} up the {:.0}° face of {{}}", slope.angle());
    let is_fault = size > NEAR + now.limits.step_height;
    is_fault.then(|| Violation { size, id: Some(slope.id), message: message() }).into()
}

/// Standing on a face over the slope limit, with nothing to stop a slide down it.
pub(super) fn steep_stand(now: &Tick<'_>, history: &mut History) -> Ruling<Violation> {
    let face = now.support.filter(|support| !support.has_ground && now.claims.grounded && !now.is_on_ladder);
    let face = face.filter(|face| !is_wedged(now, face));
    let Some(face) = face.filter(|_| !history.is_disturbed(now)) else {
        history.perch = Perch::default();
        return if face.is_some() { Ruling::NotJudged } else { Ruling::Pass };
    };
    let stands = history.perch.stands(now.moved().y, face.normal.y, now.limits.gravity, now.limits.dt);
    let message = || format!("stands on the {:.0}° face of {{}}", face.angle());
    stands.then(|| Violation { size: 0.0, id: Some(face.id), message: message() }).into()
}

/// Whether a short slide down `face` meets something else, or a corner of the box is on ground after all.
fn is_wedged(now: &Tick<'_>, face: &ground::Support) -> bool {
    let downhill = V2::new(face.normal.y * face.normal.x.signum(), -face.normal.x.abs());
    let (half, slid) = (now.limits.half, now.to + downhill * NEAR);
    let stops = |body: &Body| {
        let depth = |centre| now.around.outline(body).depth_at(centre, half);
        let deeper_than = depth(now.to).max(0.0);
        // A wall may be so short that a slide would pass under it, and still hold the box.
        depth(slid) > deeper_than + NOWHERE.min(NEAR * face.normal.y / 2.0)
            || depth(now.to + V2::x() * NOWHERE.copysign(downhill.x)) > deeper_than + TOUCHING
    };
    let has_toehold =
        || ground::support(now.around, now.limits, now.to, -NOWHERE).is_some_and(|it| it.has_ground);
    now.around.bodies.iter().filter(|body| body.blocks()).any(stops) || has_toehold()
}

pub(super) fn stuck(now: &Tick<'_>, history: &mut History) -> Ruling<Violation> {
    let dt = now.limits.dt;
    history.hanging.add(now.moved(), dt);
    let has_fallen = history.hanging.amount.y.abs() > NOWHERE * now.limits.gravity.min(1.0);
    let hangs = !now.claims.grounded
        && !now.is_on_ladder
        && !has_fallen
        && !history.impetus.is_dashing()
        && !history.impetus.is_launched;
    if !hangs || now.is_jostled {
        history.hanging = Tally::default();
    }
    let is_held =
        stride(now, history).is_some_and(|stride| now.moved().norm() + now.doubt < stride * (1.0 - SNAGGED));
    history.blocked_for = if is_held && !history.is_disturbed(now) { history.blocked_for + dt } else { 0.0 };
    let message = if history.hanging.seconds >= STUCK_FOR {
        "hangs on {}, neither grounded nor falling"
    } else if history.blocked_for >= STUCK_FOR && ground_ahead(now, NEAR).is_some() {
        "cannot walk on along {}, though nothing is in the way"
    } else if (hangs && now.is_jostled) || (is_held && history.is_disturbed(now)) {
        return Ruling::NotJudged;
    } else {
        return Ruling::Pass;
    };
    Ruling::Fault(Violation {
        size: 0.0,
        id: now.support.map(|support| support.id),
        message: message.to_owned(),
    })
}
