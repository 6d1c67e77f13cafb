//! Faults in how far, and which way, a character moves.

use super::footing::{ground_under_move, should_walk};
use super::history::History;
use super::solids::TOUCHING;
use super::{Ruling, Tick, Violation};
use crate::referee::gait::{Drift, NEAR, STOPPED};
use surefoot_scenes::Edition;

/// A reversal by more than this, in metres, counts towards jitter …
const TWITCH: f64 = 0.002;
/// … on this many ticks running.
const TWITCHES: u32 = 3;
/// In the first edition, a solid that closes at a slant squeezes a character out at up to this many times its own speed.
const SQUEEZE: f64 = 13.0;
/// The narrowest tread, in metres, of the stairs that one tick may take several of.
const TREAD: f64 = 0.1;

pub(super) fn creep(now: &Tick<'_>, history: &mut History) -> Ruling<Violation> {
    let is_at_rest =
        now.held.x == 0.0 && history.steady_for > STOPPED * now.limits.smoothing && now.claims.grounded;
    let ground = history.support.filter(|support| is_at_rest && support.normal.y >= now.limits.surely_ground);
    if ground.is_none() || history.is_disturbed(now) {
        history.drift = Drift::default();
        return if ground.is_some() { Ruling::NotJudged } else { Ruling::Pass };
    }
    let crept = |size| {
        let message = format!("crept {size:.3} along {{}} with no input");
        Violation { size, id: ground.map(|ground| ground.id), message }
    };
    history.drift.creep(now.moved_in_space(), now.doubt, now.limits.dt).map(crept).into()
}

/// Moving out and back again and again under steady input.
pub(super) fn shuttling(now: &Tick<'_>, history: &mut History) -> Ruling<Violation> {
    let is_unclear = history.is_disturbed(now) || now.doubt > 0.0;
    if now.held != history.held || history.impetus.is_launched || is_unclear {
        history.shuttle.restart();
        return if is_unclear { Ruling::NotJudged } else { Ruling::Pass };
    }
    let id = now.support.map(|support| support.id);
    let shuttled = |size| {
        let place = if id.is_some() { " on {}" } else { "" };
        let message = format!("goes {size:.3} out and back again and again{place} under steady input");
        Violation { size, id, message }
    };
    history.shuttle.add(now.moved_in_space()).map(shuttled).into()
}

pub(super) fn jitter(now: &Tick<'_>, history: &mut History) -> Ruling<Violation> {
    let (moved, last, is_steady) = (now.moved(), history.last_move, history.steady_for > 0.0);
    if is_steady && now.is_jostled {
        history.reversals = [0; 2];
        return Ruling::NotJudged;
    }
    let is_getting_on = moved.x * last.x > 0.0 && moved.x.abs().min(last.x.abs()) > TWITCH / 2.0;
    for axis in 0..2 {
        let reverses =
            moved[axis] * last[axis] < 0.0 && moved[axis].abs().min(last[axis].abs()) > TWITCH + now.doubt;
        // Bumpy ground reverses y under a steady walk, and a bumpy wall reverses x beside a steady fall.
        let follows_bumps =
            if axis == 1 { is_getting_on } else { moved.y * last.y > 0.0 && moved.y.abs() > moved.x.abs() };
        history.reversals[axis] =
            if is_steady && reverses && !follows_bumps { history.reversals[axis] + 1 } else { 0 };
    }
    let size = moved.norm();
    let message = || format!("shakes by {size:.3} against {{}} under steady input");
    let id = now.support.map(|support| support.id);
    let shakes = history.reversals.iter().any(|&count| count >= TWITCHES);
    shakes.then(|| Violation { size, id, message: message() }).into()
}

pub(super) fn pop(now: &Tick<'_>, history: &History) -> Ruling<Violation> {
    let (limits, moved) = (now.limits, now.moved().norm());
    let mut explained = limits.speed * limits.dt;
    if moved <= explained + NEAR {
        return Ruling::Pass;
    }
    if !(should_walk(now, history)
        && now.is_static
        && ground_under_move(now).is_some_and(|ground| now.to.y > ground.end.y - NEAR))
    {
        explained += in_flight(now, history) + on_steps(now, history);
    }
    let pushed = if now.is_jostled { pushed(now, explained) } else { now.doubt };
    let size = moved - explained - pushed;
    let message = || format!("leapt {moved:.2} in one tick by {{}}, {size:.2} more than its speed explains");
    let id = now.support.or(history.support).map(|support| support.id);
    let leap = (moved - explained > NEAR).then(|| Violation { size, id, message: message() });
    Ruling::from(leap).unless(|| history.was_sunk || size <= NEAR)
}

/// How far the bodies that jostle it may take it in this tick, beyond the distance that is `explained`.
fn pushed(now: &Tick<'_>, explained: f64) -> f64 {
    let (half, closing) = (now.limits.half, 2.0 * now.max_displacement);
    if now.limits.edition == Edition::First {
        return (SQUEEZE * closing).max(half.min() / 2.0);
    }
    // A solid that closes at a slant squeezes a box out faster than it moves itself, but only as far as
    // the first room, and a player sees more than the box's own length as a leap.
    let direct = closing.max(half.min() / 2.0);
    let short = now.to - now.moved().normalize() * (explained + direct);
    let had_no_room =
        now.around.solids().any(|body| now.around.outline(body).depth_at(short, half) > TOUCHING);
    if had_no_room { direct.max(2.0 * half.norm()) } else { direct }
}

/// How far a jump, a fall or a ladder may take it in this tick.
fn in_flight(now: &Tick<'_>, history: &History) -> f64 {
    let limits = now.limits;
    let dropped = if history.may_have_dropped {
        (limits.speed + history.boost) * limits.steepest_grade() + history.boost
    } else {
        0.0
    };
    let falling = (dropped + history.impetus.vertical + limits.gravity * history.airborne_for)
        .min(limits.max_fall_speed);
    let (rising, nudge) = if history.may_have_jumped {
        (limits.launch_speed.max(history.impetus.vertical) + history.boost, limits.corner_correction)
    } else {
        (0.0, 0.0)
    };
    let climbing = if now.is_on_ladder { 2.0 * limits.ladder_speed } else { 0.0 };
    (falling.max(rising).max(climbing) + history.boost) * limits.dt + nudge
}

/// How far steps and lips may take it in this tick, beyond its stride.
fn on_steps(now: &Tick<'_>, history: &History) -> f64 {
    let limits = now.limits;
    let is_in_open_air = now.moved().y > 0.0 && history.may_have_jumped && !now.claims.grounded;
    let height = if is_in_open_air { NEAR / 2.0 } else { limits.step_height.max(NEAR) };
    // A slanted riser is crossed within the tick as well.
    let slant = 1.0 / (1.0 - limits.surely_ground.powi(2)).sqrt().max(NEAR);
    // Narrower treads than that count if each is really there, between the two heights.
    let passed = now.from.y.min(now.to.y) + NEAR..now.from.y.max(now.to.y) - NEAR;
    let tops = now
        .around
        .solids()
        .filter_map(|body| now.around.outline(body).column(now.to.x, limits.half.add_scalar(TREAD)));
    let treads = tops.filter(|column| passed.contains(&(column.top - TREAD))).count() as f64;
    height * slant * (1.0 + (limits.speed * limits.dt / TREAD).floor().max(treads))
}
