//! PhysicsObject as Unity's tutorial has it.
//!
//! 1. Apply the jump and gravity, and fix the tick's move.
//! 2. Cast the box along the last ground, in the air too.
//! 3. Cast the box vertically.
//!
//! Each cast stops a shell short of its nearest hit, and what a hit cuts off is lost.

use super::{Cast, Found, Step, angle_of};
use crate::dim2::{Contacts, Decision, Purpose};
use crate::tolerance::CEILING_NORMAL_Y;
use glam::{DVec2, Vec2};

/// The size of the tutorial's hit buffer.
const MOST_HITS: usize = 16;
/// Unity normalises a vector shorter than this, in metres, to zero.
const SHORTEST_MOVE: f64 = 1e-5;

/// Runs one tick and returns where the centre ends.
pub(in crate::dim2) fn advance(mut step: Step<'_>) -> DVec2 {
    let (arc, velocity) = (step.arc(), &mut step.memory.velocity);
    if step.jumps {
        velocity.y = arc.launch_speed;
    }
    velocity.y -= arc.gravity * step.dt as f32;
    velocity.x = step.run_speed;
    let wanted = velocity.as_dvec2() * step.dt;
    *step.contacts = Contacts::default();
    step.gather(wanted);

    let along_ground = -step.memory.normal.as_dvec2().perp() * wanted.x;
    pass(&mut step, Purpose::Sideways, along_ground);
    pass(&mut step, Purpose::Vertical, DVec2::Y * wanted.y);
    if step.contacts.below {
        step.contacts.ground_normal = step.memory.normal;
        (step.contacts.climbing, step.contacts.descending) = (along_ground.y > 0.0, along_ground.y < 0.0);
    }
    step.centre
}

fn pass(step: &mut Step<'_>, purpose: Purpose, motion: DVec2) {
    let (settings, mut travel) = (step.settings.shape_cast, motion.length());
    if travel <= SHORTEST_MOVE * f64::from(step.settings.length_unit) {
        return;
    }
    let (direction, shell) = (motion / travel, f64::from(settings.shell_radius));
    if travel > f64::from(settings.min_move_distance) {
        let cast = Cast { from: step.centre, half: step.half(), direction, length: travel + shell };
        let hits = nearest_first(step.hits(cast));
        if hits[0].is_none() {
            step.record(purpose, cast, None, |_| Decision::Clear);
        }
        for found in hits.into_iter().flatten() {
            let decision = respond(step, purpose, found.normal.as_vec2());
            step.record(purpose, cast, Some(found), |_| decision);
            travel = travel.min(found.distance - shell);
        }
    }
    step.centre += direction * travel;
}

fn nearest_first(hits: impl Iterator<Item = Found>) -> [Option<Found>; MOST_HITS] {
    let mut sorted = [None; MOST_HITS];
    for found in hits {
        if let Some(place) =
            sorted.iter().position(|held| held.is_none_or(|held: Found| found.distance < held.distance))
        {
            sorted[place..].rotate_right(1);
            sorted[place] = Some(found);
        }
    }
    sorted
}

/// Sets the flags for one hit and takes the part that points into it out of the velocity.
fn respond(step: &mut Step<'_>, purpose: Purpose, mut normal: Vec2) -> Decision {
    let by_default = || libm::cos(f64::from(step.settings.body.max_slope).to_radians()) as f32;
    let least_y = step.settings.shape_cast.min_ground_normal_y.unwrap_or_else(by_default);
    let angle = angle_of(normal) as f32;
    let decision = if normal.y > least_y {
        step.contacts.below = true;
        if purpose == Purpose::Vertical {
            step.memory.normal = normal;
            normal.x = 0.0;
        }
        Decision::Ground { angle }
    } else if f64::from(normal.y) <= CEILING_NORMAL_Y {
        step.contacts.above = true;
        Decision::Ceiling
    } else {
        step.contacts.left |= normal.x > 0.0;
        step.contacts.right |= normal.x < 0.0;
        Decision::Wall { angle, limit: libm::acosf(least_y).to_degrees() }
    };
    step.memory.velocity -= normal * step.memory.velocity.dot(normal).min(0.0);
    decision
}
