//! The rules about a capsule on a wall: that there is one, and that a clear top is not refused.

use super::ground::UPWARD;
use super::history::{History, Stall, Stance};
use super::surroundings::{Contact, Gap, Placed};
use super::{SNUG, Tick};
use crate::referee::gait::{NEAR, NOWHERE, STUCK_FOR, TOGETHER};
use crate::referee::{Fault, Ruling};
use surefoot_controller::dim3::State;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::FaultKind;

/// A climber has something climbable within this many metres.
const ARMS_REACH: f64 = 1.0;
/// A stick that is pushed this far up clearly asks a hanging character to pull itself up.
const PULLING_UP: f32 = 0.5;
/// A way is tested at this many places in each radius of its length.
const PACES: i32 = 4;
/// A wall is searched for its top over at most this many paces.
const MOST_PACES: usize = 2000;
/// The way in is no longer than the capsule is tall, or than this many radii.
const FURTHEST_IN: f64 = 16.0;

impl Tick<'_> {
    /// Whether it was off the free state at either end of the tick.
    pub fn is_climbing(&self) -> bool {
        [self.tick - 1, self.tick].into_iter().any(|tick| self.state(tick) != State::Free)
    }

    /// The gap that the settings ask for between a climber and its wall, and a little more.
    fn grip(&self) -> f64 {
        (f64::from(self.around.settings.climb.wall_offset) - self.around.radius).max(0.0) + NEAR
    }

    /// The nearest climbable thing within reach that is not a floor.
    pub fn held_wall(&self) -> Option<Contact> {
        let key = |it: &Contact| (it.normal.y >= self.around.surely_ground(), it.gap.width);
        let order = |a: &Contact, b: &Contact| key(a).0.cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1));
        let within = |reach| {
            self.around.contacts(self.placed(self.tick), reach).filter(|it| it.gap.is_climbable).min_by(order)
        };
        within(self.grip()).filter(|wall| !key(wall).0).or_else(|| within(ARMS_REACH.max(self.grip())))
    }

    pub fn empty_hold(&self) -> Option<Fault> {
        let is_within = |reach| self.around.gaps(self.placed(self.tick), reach).any(|gap| gap.is_climbable);
        let words = || format!("was `{}` with nothing climbable within reach", self.state(self.tick).name());
        (!is_within(self.grip()) && !is_within(ARMS_REACH))
            .then(|| self.fault(FaultKind::Hover, ARMS_REACH, None, &words()))
    }

    pub fn stalled_climb(
        &self,
        stance: &Stance,
        History { stall, is_waiting_at_a_ledge, .. }: &mut History,
    ) -> Ruling<Fault> {
        let climb_speed = f64::from(self.around.settings.climb.climb_speed);
        let could_rise = f64::from(self.frame(self.tick).held.y) * climb_speed * STUCK_FOR;
        (stall.moved, stall.seconds) = (stall.moved + stance.moved, stall.seconds + self.dt());
        let may_rest = match self.state(self.tick - 1) {
            State::OnWall => false,
            State::Hanging => *is_waiting_at_a_ledge || self.frame(self.tick).held.y < PULLING_UP,
            _ => true,
        };
        if may_rest || could_rise < NEAR || stall.moved.length() >= NOWHERE {
            *stall = Stall::default();
        }
        if stall.seconds < STUCK_FOR - self.dt() / 2.0 {
            return Ruling::Pass;
        }
        let has_way = *stall.has_way.get_or_insert_with(|| self.has_way_onto_a_top());
        let stuck = || self.misstep(FaultKind::Stuck, 0.0, "climbed no further under a clear top");
        let ruling = Ruling::from(has_way.then(stuck)).unless(|| self.is_among_movers());
        if matches!(ruling, Ruling::NotJudged) {
            *stall = Stall::default();
        }
        ruling
    }

    /// Whether bodies within its own length move against each other, so that a way may only just have opened.
    pub fn is_among_movers(&self) -> bool {
        let (bodies, now) = (self.around.bodies, self.placed(self.tick));
        let gaps = self.around.gaps(now, self.around.settings.body.height.into());
        let mut shifts = gaps.map(|gap| bodies.shift(gap.body, now.feet, self.span(self.tick)));
        bodies.any_can_move()
            && shifts.next().is_some_and(|first| shifts.any(|shift| (shift - first).length() > TOGETHER))
    }

    /// Whether straight up and then in, from at most a radius to the side, is a clear way onto a walkable top.
    fn has_way_onto_a_top(&self) -> bool {
        let now = self.placed(self.tick);
        let towards_wall = self.held_wall().and_then(|wall| (-wall.normal).with_y(0.0).try_normalize());
        let floor = self.around.ground_below(now.moved(DVec3::Y * NEAR), self.around.radius + NEAR, UPWARD);
        let lowest = floor.map_or(now.feet.y - self.around.radius, |floor| floor + NEAR);
        [self.facing()].into_iter().chain(towards_wall).any(|inward| {
            let aside = |side: f64| self.clear_paces(now, inward.cross(DVec3::Y) * side).take(PACES as usize);
            let mut starts = [now].into_iter().chain(aside(1.0)).chain(aside(-1.0));
            starts.any(|start| self.has_top_above(start, inward, lowest))
        })
    }

    /// Whether a top over `lowest` can be reached from straight above `start`. The hands go as high as the
    /// wall is climbable, and the top is no higher than the head is then.
    fn has_top_above(&self, start: Placed, inward: DVec3, lowest: f64) -> bool {
        let (radius, height) = (self.around.radius, f64::from(self.around.settings.body.height));
        let (head, mut highest) = (self.around.ball(radius), start.feet.y + height);
        let mut has_hold = true;
        for at in [start].into_iter().chain(self.clear_paces(start, DVec3::Y)) {
            let hands = at.moved(DVec3::Y * (height - 2.0 * radius));
            has_hold = has_hold && head.contacts(hands, self.grip()).any(|it| self.is_hold(&it, at.seconds));
            highest = if has_hold { at.feet.y + height } else { highest };
            if at.feet.y > highest + radius {
                break;
            }
            let paces = ((self.grip() + height) / radius).min(FURTHEST_IN) as usize * PACES as usize;
            let is_on_top = |at| self.top_under(at).is_some_and(|top| (lowest..=highest).contains(&top));
            // A top must be two paces deep: three places in a row have to be on it.
            let mut run = 0;
            if self.clear_paces(at, inward).take(paces).any(|at| {
                run = if is_on_top(at) { run + 1 } else { 0 };
                run > 2
            }) {
                return true;
            }
        }
        false
    }

    /// Whether `face` is climbable, and is not inside a bare solid, as a wall behind cladding is.
    fn is_hold(&self, face: &Contact, seconds: f64) -> bool {
        let just_outside = Placed { feet: face.point + face.normal * SNUG, seconds };
        let covers = |gap: Gap| !gap.is_climbable && self.around.bodies.is_terrain(gap.body);
        face.gap.is_climbable && !self.around.ball(0.0).gaps(just_outside, 0.0).any(covers)
    }

    /// The height of the walkable terrain under the axis, if the capsule would stand on that.
    fn top_under(&self, at: Placed) -> Option<f64> {
        let (radius, least_y) = (self.around.radius, self.around.surely_ground());
        let top = self.around.ground_below(at.moved(DVec3::Y * NEAR), radius + NEAR, least_y)?;
        let (_, rest) = self.around.settle(at, radius, UPWARD)?;
        (rest.normal.y >= least_y && self.around.bodies.is_terrain(rest.gap.body)).then_some(top)
    }

    /// The places from one pace beyond `start` along `direction`, for as long as the capsule has room.
    fn clear_paces(&self, start: Placed, direction: DVec3) -> impl Iterator<Item = Placed> {
        let pace = direction * self.around.radius / f64::from(PACES);
        let places = (1..=MOST_PACES).map(move |count| start.moved(pace * count as f64));
        places.take_while(|&at| self.around.is_clear(at, -SNUG / 2.0))
    }
}
