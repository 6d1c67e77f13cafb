//! The last way on for a climber that is stalled: aside, straight up, and in.
//!
//! Rays miss a top that is under a slant or behind a rock, so this search sweeps the capsule itself. It rises in
//! *paces*, for as long as the hands touch something climbable and then by its own height. After each pace it
//! sweeps inwards, and tries to stand at each place that the pace before could not get to.
//!
//! ```text
//!   ^ --------> v v
//!   ^ ----->  /#####
//!   ^ ----->|#######
//! ```

use super::hold::{Hold, is_uncovered};
use super::mantle::Mantle;
use super::route::{SIDESTEPS, has_holds, is_back_down, lowest_top, stand_on_top};
use crate::dim3::Purpose;
use crate::dim3::free::surface_below;
use crate::dim3::geometry::Capsule;
use crate::dim3::terrain::Terrain;
use glam::DVec3;

/// A radius has this many paces.
const PACES: usize = 4;
/// A scramble rises, and goes in, by at most this many paces.
const MOST_PACES: usize = 128;
/// One search rises by at most this many paces, in all of its shafts together.
const PACES_IN_ALL: usize = 1024;
/// A hand touches what is within this many radii more than the wall's offset from the shoulders.
pub(super) const GRIP: f64 = 1.0 / 3.0;

/// How far to lean out round a climbable cornice, in radii.
const LEANS: [f64; 2] = [0.5, 1.0];

/// A way on.
pub(crate) enum Scramble {
    Onto(Mantle),
    /// A leg aside and a leg up, and what is held at their end. From there it can climb on, or reach a top.
    Up([DVec3; 2], Hold),
}

/// What a scramble is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    Onward,
    /// Ground before the wall, at most a radius below the feet. The climber goes on facing the wall.
    Off,
}

/// The way on that goes least far aside, across one of the level `directions`.
/// Ways that keep their distance from the wall come before those that go right up to it, and then those that lean out.
pub(super) fn scramble(
    terrain: &mut Terrain,
    feet: DVec3,
    hold: &Hold,
    directions: impl Iterator<Item = DVec3> + Clone,
    aim: Aim,
) -> Option<Scramble> {
    let (radius, lowest, mut budget) = (terrain.body.radius, lowest_top(terrain, feet), 0..PACES_IN_ALL);
    // A gap behind the back may be too narrow for the wall's offset, and wide enough for the capsule.
    let tucked = (hold.distance > radius + terrain.body.slop).then_some(radius - hold.distance);
    let overhead = terrain.sweep(Purpose::Mantle, feet, DVec3::Y * terrain.body.arm_reach()).hit;
    let leans = LEANS.into_iter().filter(|_| overhead.is_some_and(|cornice| cornice.source.climbable));
    let mut search = |Offset { out, side }, inward: DVec3| {
        let lean = hold.outward() * out;
        let start =
            terrain.brush(Purpose::Mantle, feet, feet + inward.cross(DVec3::Y) * radius * side + lean);
        let is_fitted = start.is_err();
        let start = start.unwrap_or_else(|slid| slid.with_y(feet.y));
        if is_fitted && !is_straight(terrain, feet, start) {
            return None;
        }
        let paces = budget.by_ref().take(if aim == Aim::Off { PACES } else { MOST_PACES });
        Shaft { feet, hold, start, lean, inward, lowest, aim, is_fitted }.search(terrain, paces)
    };
    let across = |out| std::iter::once(0.0).chain(SIDESTEPS).map(move |side| Offset { out, side });
    let leans = leans.map(|lean| Offset { out: lean * radius, side: 0.0 });
    let mut offsets = [0.0].into_iter().chain(tucked).flat_map(across).chain(leans);
    offsets.find_map(|offset| directions.clone().find_map(|inward| search(offset, inward)))
}

/// Where a shaft is, from the feet.
#[derive(Clone, Copy)]
struct Offset {
    /// Away from the wall.
    out: f64,
    /// To the right, in radii.
    side: f64,
}

/// The room straight above one place.
struct Shaft<'h> {
    feet: DVec3,
    hold: &'h Hold,
    /// Where the feet begin to rise.
    start: DVec3,
    /// How far that is drawn in to the wall, or leans out. The hands hold what they would without that.
    lean: DVec3,
    inward: DVec3,
    /// The height of the lowest top that counts.
    lowest: f64,
    aim: Aim,
    /// The shaft has been moved to fit a narrow gap. A detour up it must lead to a top, or rise by the capsule's height.
    is_fitted: bool,
}

impl Shaft<'_> {
    fn search(mut self, terrain: &mut Terrain, budget: impl Iterator) -> Option<Scramble> {
        let (body, pace) = (terrain.body, terrain.body.radius / PACES as f64);
        let (mut at, mut held, mut tried, planned) = (self.start, self.start, 0.0, self.start);
        for (paces, _) in budget.enumerate() {
            let hands =
                Capsule::sphere(body.shoulders(at - self.lean), body.wall_offset + GRIP * body.radius);
            if at.y - held.y < 1.5 * pace
                && terrain.any_overlap(hands, |it| it.source.climbable, |_| true, is_uncovered)
            {
                held = at;
                let is_past = if self.is_fitted { at.y - self.start.y > body.height } else { paces >= PACES };
                if let Some(hold) = is_past.then(|| self.hold.onward(terrain, at)).flatten() {
                    return Some(self.up(at, hold));
                }
            }
            let highest = held.y + body.height + body.ray_radius();
            match self.enter(terrain, at, highest, &mut tried) {
                Some(mantle) if mantle.landing().y <= self.feet.y + body.height + body.full_reach() => {
                    return Some(Scramble::Onto(mantle));
                }
                Some(_) => return (held.y > self.start.y).then(|| self.up(held, *self.hold)),
                None => {}
            }
            let risen = terrain.brush(Purpose::Mantle, at, self.start.with_y(at.y + pace));
            let risen = risen.or_else(|slid| self.shift_under(terrain, slid, planned).ok_or(slid));
            let risen = risen.unwrap_or_else(|_| terrain.sweep(Purpose::Mantle, at, DVec3::Y * pace).feet);
            at = Some(risen).filter(|risen| risen.y > at.y + body.slop && at.y < highest + body.radius)?;
        }
        None
    }

    fn up(&self, to: DVec3, hold: Hold) -> Scramble {
        Scramble::Up([self.start - self.feet, DVec3::Y * (to.y - self.start.y)], hold)
    }

    /// Moves the whole shaft under the place to which a rise has `slid` round an edge, if that is near where it was `planned`.
    fn shift_under(&mut self, terrain: &mut Terrain, slid: DVec3, planned: DVec3) -> Option<DVec3> {
        let start =
            Some(slid.with_y(planned.y)).filter(|it| it.distance(planned) < terrain.body.ray_radius())?;
        (is_straight(terrain, self.feet, start) && is_straight(terrain, start, slid)).then(|| {
            (self.start, self.is_fitted) = (start, true);
            slid
        })
    }

    /// The mantle that goes in from `at`, onto a top that is not over `highest`.
    /// The places that are nearer than `tried` have been tried from below.
    fn enter(&self, terrain: &mut Terrain, at: DVec3, highest: f64, tried: &mut f64) -> Option<Mantle> {
        let (body, pace) = (terrain.body, terrain.body.radius / PACES as f64);
        let furthest = (body.wall_offset + body.height).min(MOST_PACES as f64 * pace);
        let free = terrain.squeeze(Purpose::Mantle, at, self.inward * furthest).feet.distance(at);
        let first = (std::mem::replace(tried, free) / pace) as usize + 1;
        let mut mantles = (first..=(free / pace) as usize).map(|paces| {
            let above = at + self.inward * pace * paces as f64;
            // The capsule also rests on the very edge of a top that it has no room on.
            let under =
                surface_below(terrain, Purpose::FindTop, body.capsule(above).base, 3.0 * body.radius)?;
            let (landing, collider) = (body.is_ground(under.normal) && under.point.y <= highest)
                .then(|| stand_on_top(terrain, above))??;
            let path = [self.feet, self.start, at, at, above, landing];
            let outward = if self.aim == Aim::Off { self.hold.outward() } else { -self.inward };
            let mantle = Mantle { path, done: 0.0, outward, collider };
            let is_top = landing.y >= self.lowest
                && (self.aim == Aim::Off || !is_back_down(&body, self.feet, self.hold, landing));
            (is_top && has_holds(terrain, &path)).then_some(mantle)
        });
        // It ends up to a radius past the first place that will do, which is at the edge.
        let edge = mantles.find_map(|mantle| mantle)?;
        mantles.take(PACES).map_while(|mantle| mantle).last().or(Some(edge))
    }
}

/// Whether nothing is in the straight way. A detour that only slid through would be given up half way.
fn is_straight(terrain: &mut Terrain, from: DVec3, to: DVec3) -> bool {
    terrain.squeeze(Purpose::Mantle, from, to - from).hit.is_none()
}
