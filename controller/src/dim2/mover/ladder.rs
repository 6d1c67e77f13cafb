//! Moving on a ladder.

use super::one_ways::OneWays;
use super::{Caster, Mover};
use crate::dim2::ladder::Ladder;
use crate::dim2::{Purpose, Role};
use crate::motor::DELIBERATE;
use glam::DVec2;

impl<C: Caster> Mover<'_, C> {
    /// Climbs, through one-way platforms, as far as the ladder goes. The feet stop level with its
    /// top. The climb ends on ground at either end, or when the box leaves the ladder.
    pub(super) fn climb_ladder(&mut self) {
        let wanted = self.wanted;
        let Some(ladder) = self.ladder(self.lip + wanted.y.abs()) else { return self.find_ground_in_place() };
        let feet_y = self.at.y - self.half.y - self.clearance;
        let rise = wanted.y.min((ladder.top - feet_y).max(0.0));
        self.one_ways.open_above = ladder.bottom + self.lip;
        let segment = self.go(Purpose::Vertical, DVec2::Y * rise.signum(), rise.abs());
        let mut sideways = wanted.x;
        let leads_on = rise > 0.0 || ladder.bottom < feet_y - segment.length - self.lip;
        if segment.stop.is_some() && sideways == 0.0 && leads_on {
            sideways = self.way_into_shaft(ladder, rise.signum(), (rise.abs() - segment.length).max(0.0));
        }
        self.move_across_ladder(sideways, rise);
        let is_at_top = feet_y + rise >= ladder.top - self.clearance;
        if is_at_top && wanted.y >= 0.0 {
            self.one_ways.open_above = f64::INFINITY;
        }
        if is_at_top || wanted.y < 0.0 {
            self.find_ground_in_place();
        }
        self.outcome.contacts.on_ladder = self.ground.is_none() && self.ladder(self.lip).is_some();
        self.outcome.contacts.on_ladder |= sideways != wanted.x;
    }

    /// How far the ladder that the box was on has gone. Of several, the slowest counts.
    #[cold]
    pub(super) fn carry_on_ladder(&mut self) -> DVec2 {
        let carry = self.slowest_carry(|mover, piece, from| {
            Ladder::gripped(&mover.scratch.near, piece, from, mover.half, mover.lip).is_some()
        });
        let carry = carry.unwrap_or_default();
        self.outcome.platform_velocity = (carry / self.step.dt).as_vec2();
        carry
    }

    /// Moves `sideways`, unless that leaves the ladder by a mere lean of a climb that has a `rise`, or for a steep slope
    /// that would slide the box back onto it.
    fn move_across_ladder(&mut self, sideways: f64, rise: f64) {
        let (from, may_step_off) = (self.at, sideways != 0.0 && self.ladder(self.lip).is_some());
        let segment = self.go(Purpose::Sideways, DVec2::X * sideways.signum(), sideways.abs());
        match segment.stop {
            // A ramp at the foot of the ladder is walked up.
            Some(ramp) if self.is_ground(ramp.normal) && self.wanted.y <= 0.0 => {
                self.ground = Some(ramp);
                self.walk(sideways - segment.length.copysign(sideways));
            }
            Some(wall) => self.outcome.blocked_side = -wall.normal.x.signum() as f32,
            None => {}
        }
        // Off the ladder, every one-way is solid to a fall.
        let open =
            std::mem::replace(&mut self.one_ways, OneWays { steep_too: true, open_above: f64::INFINITY });
        let is_lean = sideways.abs() < f64::from(DELIBERATE) * rise.abs();
        let slides_back = |mover: &mut Self| {
            let below = mover.cast(Purpose::LookAhead, DVec2::NEG_Y, 2.0 * mover.half.y);
            below.is_some_and(|below| !mover.is_ground(below.normal) && below.normal.x * sideways < 0.0)
        };
        if may_step_off && self.ladder(self.lip).is_none() && (is_lean || slides_back(self)) {
            (self.at, self.outcome.blocked_side) = (from, sideways.signum() as f32);
        }
        self.one_ways = open;
    }

    /// How far to shuffle, by at most `allowance`, towards the middle of the ladder, if the way along it is free there.
    fn way_into_shaft(&mut self, ladder: Ladder, up: f64, allowance: f64) -> f64 {
        let (start, off_centre) = (self.at, ladder.middle_x - self.at.x);
        self.go(Purpose::Nudge, DVec2::X * off_centre.signum(), off_centre.abs());
        let is_free = self.cast(Purpose::Nudge, DVec2::Y * up, self.lip).is_none();
        self.at = start;
        if is_free { off_centre.clamp(-allowance, allowance) } else { 0.0 }
    }

    /// Only a ladder that would be held is offered, or taking it would stop a fall in mid air.
    #[inline]
    pub(super) fn notice_ladder(&mut self) {
        // A ladder may end under a one-way platform, out of what has been gathered.
        if (self.scratch.near.has(Role::Ladder) || self.scratch.near.has(Role::OneWay))
            && let Some(ladder) = self.ladder(self.lip)
        {
            self.outcome.ladder = ladder.exits(&self.scratch.near, self.at, self.half, 2.0 * self.lip);
        }
    }

    fn ladder(&mut self, margin: f64) -> Option<Ladder> {
        self.scratch.near.cover(self.step.world, Ladder::region(self.at, self.half, margin));
        Ladder::at(&self.scratch.near, self.at, self.half, margin)
    }
}
