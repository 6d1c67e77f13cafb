//! Whether the bodies that move near a character have any part in its move.

use super::surroundings::Body;
use super::{Tick, V2};
use crate::record::BodyId;
use crate::referee::gait::{BEYOND, NEAR, TOGETHER};

/// Whether a body that moves against the `carrier` pushes the box, is underfoot too, or is in its way. One
/// that only passes by does not. A crate that moves under the feet may or may not take them along.
pub(super) fn is_jostled(now: &Tick<'_>, carrier: Option<&Body>) -> bool {
    let (carried, half) = (now.start - now.from, now.limits.half);
    let stride = f64::from(now.held.x) * (now.limits.speed * now.limits.dt + BEYOND);
    let along = now.support.map_or(V2::x(), |support| V2::new(support.normal.y, -support.normal.x));
    let places = [now.start, now.to, now.start + along * stride];
    let turning = |body: &Body| body.travel - body.shift.norm();
    let jostles = |body: &Body| {
        if carrier.is_some_and(|carrier| carrier.id == body.id) {
            return matches!(body.id, BodyId::Crate(_)) && body.travel > TOGETHER;
        }
        let turn = turning(body) + carrier.map_or(0.0, turning);
        let (relative, outline) = ((body.shift - carried).norm() + turn, now.around.outline(body));
        let is_near =
            |&place: &V2| outline.depth_along(now.start, place, half.add_scalar(NEAR + relative)) >= 0.0;
        if relative <= TOGETHER || !places.iter().any(is_near) {
            return false;
        }
        let was = now.from + body.shift;
        // A walker or a crate may have moved after the character did, which then met it where it had been.
        let delay = if body.part.is_none() { body.shift } else { V2::zeros() };
        let depth = |place: V2, by: V2| outline.depth_along(now.start + by, place + by, half);
        let closes = |&place: &V2| {
            depth(place, V2::zeros()).max(depth(place, delay)) > outline.depth_at(was, half) + TOGETHER
        };
        let is_underfoot = |place: &V2| {
            let column = outline.column(place.x, half + V2::x() * BEYOND / 2.0);
            column.is_some_and(|column| (place.y - column.top).abs() <= NEAR + relative)
        };
        turn > 0.0 || places.iter().any(closes) || places.iter().chain([&was]).any(is_underfoot)
    };
    now.around.bodies.iter().filter(|body| body.blocks()).any(jostles)
}
