//! What is under a box, and whether the ground ahead of it is unbroken.

use super::V2;
use super::limits::Limits;
use super::surroundings::Surroundings;
use crate::record::BodyId;
use crate::referee::gait::{NEAR, SEAM, STRAIGHT, STRIDE};
use surefoot_controller::dim2::Role;

/// Ground must reach this far under the box to hold it: a hole of exactly its width is a hole.
const TOE: f64 = 0.0015;
/// A ceiling may be this much too low and still leave room, so that a corridor of exactly its height does.
const ROUNDING: f64 = 1e-4;

/// What the box stands on, or would within [`NEAR`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    pub id: BodyId,
    /// From it up to the feet; negative if they are inside.
    pub gap: f64,
    pub normal: V2,
    /// Something that is not too steep is within reach too.
    pub has_ground: bool,
}

impl Support {
    pub fn angle(&self) -> f64 {
        self.normal.y.acos().to_degrees()
    }
}

/// The highest surface within [`NEAR`] of the feet, measured across it, for a box narrower by `inset` on each side.
pub(super) fn support(around: &Surroundings, limits: &Limits, centre: V2, inset: f64) -> Option<Support> {
    let mut best: Option<Support> = None;
    for body in around.bodies.iter().filter(|body| body.blocks()) {
        let Some(column) = around.outline(body).column(centre.x, limits.half - V2::x() * inset) else {
            continue;
        };
        let gap = centre.y - column.top;
        if (gap * column.normal.y).abs() <= NEAR && column.bottom < centre.y {
            let has_ground =
                column.normal.y >= limits.surely_steep || best.is_some_and(|best| best.has_ground);
            let this = Support { id: body.id, gap, normal: column.normal, has_ground };
            best = Some(
                best.filter(|best| (best.gap, best.id) <= (gap, body.id))
                    .map_or(this, |best| Support { has_ground, ..best }),
            );
        }
    }
    best
}

/// A stretch of unbroken walkable ground, with room for the box all along it.
pub(super) struct Stretch {
    /// The centre of a box that stands at its end.
    pub end: V2,
    /// Whether its slope changes by more than a few degrees.
    pub turns: bool,
}

/// Follows the ground from under `start` towards `side`, until `is_far_enough` says so of the
/// sideways distance and the distance along the ground.
pub(super) fn follow(
    around: &Surroundings,
    limits: &Limits,
    start: V2,
    side: f64,
    is_far_enough: impl Fn(f64, f64) -> bool,
) -> Option<Stretch> {
    let (mut here, first_normal) = surface(around, limits, start, NEAR)?;
    let (mut normal, mut along, mut turns) = (first_normal, 0.0, false);
    while !is_far_enough((here.x - start.x).abs(), along) {
        let step = STRIDE * normal.y;
        let (next, next_normal) =
            surface(around, limits, here + V2::x() * side * step, SEAM + step * limits.steepest_grade())?;
        let grade = |normal: V2| (normal.x / normal.y).abs();
        if (next.y - here.y).abs() > SEAM + step * grade(normal).max(grade(next_normal)) {
            return None;
        }
        along += (next - here).norm();
        turns |= next_normal.dot(&first_normal) < STRAIGHT;
        (here, normal) = (next, next_normal);
    }
    Some(Stretch { end: here, turns })
}

/// Where a box near `centre` stands, if walkable ground is within `reach` up or down and nothing is in its way.
pub(super) fn surface(around: &Surroundings, limits: &Limits, centre: V2, reach: f64) -> Option<(V2, V2)> {
    let columns = |half: V2| {
        let blocking = around.bodies.iter().filter(|body| body.blocks());
        blocking.filter_map(move |body| Some((body.role, around.outline(body).column(centre.x, half)?)))
    };
    let within_reach = columns(limits.half - V2::x() * TOE).filter(|(role, column)| {
        let highest = if *role == Role::OneWay { reach.min(SEAM + STRIDE) } else { reach };
        (-reach..=highest).contains(&(column.top - centre.y))
    });
    let (_, ground) = within_reach.max_by(|a, b| a.1.top.total_cmp(&b.1.top))?;
    let leeway = SEAM + TOE * limits.steepest_grade();
    let is_in_the_way = columns(limits.half).any(|(role, column)| {
        let is_higher = column.top > ground.top + leeway;
        let is_steep_at_the_toe = column.normal.y < limits.surely_ground && column.top > ground.top - SEAM;
        // A one-way platform just above the feet may or may not be stepped onto.
        let is_low = if role == Role::OneWay {
            column.top < ground.top + NEAR
        } else {
            column.bottom < ground.top - ROUNDING
        };
        (is_higher || is_steep_at_the_toe) && is_low
    });
    // The corner of a low ceiling may lie between two samples.
    let mut overhead = columns(limits.half + V2::x() * STRIDE).filter(|(role, _)| *role != Role::OneWay);
    let is_too_low = overhead.any(|(_, column)| (ROUNDING..NEAR).contains(&(ground.top - column.bottom)));
    (ground.normal.y >= limits.surely_ground && !is_in_the_way && !is_too_low)
        .then_some((V2::new(centre.x, ground.top), ground.normal))
}
