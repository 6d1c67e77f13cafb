//! The order in which characters move in one tick. All are carried first, and then all walk.
//!
//! The player walks last, and so meets the walkers where they are drawn. But a character waits for any that is
//! under it or has come into it from below, and while it is carried, for any that it is being carried towards.

use crate::physics::PLAYER;
use std::ops::Range;
use surefoot_controller::glam::{DVec3, Vec3};

/// Feet that are this many of a character's heights above its own may be on its head.
const HEAD: Range<f64> = 0.75..1.5;

/// A character, as the tick begins.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub member: usize,
    pub feet: DVec3,
    /// Of the box around it, which is lower if it is crouched.
    pub size: Vec3,
    /// The velocity of its ground, or zero for the walk.
    pub carry: DVec3,
}

impl Turn {
    /// Whether its head is under `upper`'s feet, and at about their height. One that is beside it on a step is no rider.
    fn is_under(&self, upper: &Self) -> bool {
        let apart = (upper.feet - self.feet).as_vec3();
        HEAD.contains(&f64::from(apart.y / self.size.y))
            && apart.abs().with_y(0.0).cmplt((self.size + upper.size) / 2.0).all()
    }

    /// Whether it is in `other` by over a tenth of their size, and its centre is no higher.
    fn is_low_in(&self, other: &Self) -> bool {
        let apart = (other.feet - self.feet).as_vec3() + Vec3::Y * (other.size.y - self.size.y) / 2.0;
        let share = apart / (self.size + other.size) * 2.0;
        share.y >= 0.0 && share.y.max(share.with_y(0.0).length()) < 0.9
    }

    /// Whether the two are carried from this one towards `other`. One that is in the air may go with the other's ground.
    fn is_behind(&self, other: &Self) -> bool {
        let apart = other.feet - self.feet;
        (self.carry + other.carry).with_y(0.0).dot(apart) > 0.0
            && (-f64::from(other.size.y)..f64::from(self.size.y)).contains(&apart.y)
    }

    fn follows(&self, other: &Self) -> bool {
        other.is_under(self) || other.is_low_in(self) || (self.is_behind(other) && !self.is_under(other))
    }

    /// A player that moves early still waits for every neighbour beside it that need not follow it.
    fn waits_for(&self, other: &Self) -> bool {
        let is_near =
            (other.feet - self.feet).abs().as_vec3().with_y(0.0).cmplt(self.size + other.size).all();
        let is_above = other.feet.y - self.feet.y >= f64::from(self.size.y);
        is_near && (self.follows(other) || (self.member == PLAYER && !is_above && !other.follows(self)))
    }
}

/// The turns that are left. An index is a place in `turns`.
#[derive(Default)]
pub(super) struct Order {
    turns: Vec<Turn>,
    /// It has moved, or is waiting. Nobody waits for it then, so no two wait for each other.
    is_called: Vec<bool>,
    /// The level axis along which they are most spread out.
    axis: usize,
    /// Sorted along that axis, so that a character is compared only with those near it.
    in_line: Vec<usize>,
    widest: f32,
    /// Each waits for the one after it.
    waiting: Vec<usize>,
    /// All before this one have been called.
    next: usize,
}

impl Order {
    /// `turns` are taken as they come, but for the waiting.
    pub fn begin(&mut self, turns: impl Iterator<Item = Turn>) {
        self.turns.clear();
        self.turns.extend(turns);
        self.is_called.clear();
        self.is_called.resize(self.turns.len(), false);
        let feet = || self.turns.iter().map(|turn| turn.feet);
        let spread = feet().fold(DVec3::MIN, DVec3::max) - feet().fold(DVec3::MAX, DVec3::min);
        (self.axis, self.next) = (if spread.z > spread.x { 2 } else { 0 }, 0);
        self.widest = self.turns.iter().map(|turn| turn.size[self.axis]).fold(0.0, f32::max);
        self.in_line.clear();
        self.in_line.extend(0..self.turns.len());
        let place = |index: usize| self.turns[index].feet[self.axis];
        self.in_line.sort_unstable_by(|&a, &b| place(a).total_cmp(&place(b)));
    }

    /// The member that moves next.
    pub fn take_turn(&mut self) -> Option<usize> {
        loop {
            let call = match self.waiting.last() {
                Some(&index) => self.first_awaited(&self.turns[index]),
                None => {
                    self.next += self.is_called[self.next..].iter().position(|is_called| !is_called)?;
                    Some(self.next)
                }
            };
            let Some(index) = call else { return self.waiting.pop().map(|index| self.turns[index].member) };
            self.is_called[index] = true;
            self.waiting.push(index);
        }
    }

    /// The first of those that `turn` waits for.
    fn first_awaited(&self, turn: &Turn) -> Option<usize> {
        let (place, reach) = (turn.feet[self.axis], f64::from(self.widest + turn.size[self.axis]));
        let [low, high] = [place - reach, place + reach].map(|end| {
            self.in_line.partition_point(|&index| self.turns[index].feet[self.axis].total_cmp(&end).is_lt())
        });
        let near = self.in_line.get(low..high)?.iter().copied();
        near.filter(|&index| !self.is_called[index] && turn.waits_for(&self.turns[index])).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn members_in_order(turns: &[Turn]) -> Vec<usize> {
        let mut order = Order::default();
        order.begin(turns.iter().copied());
        std::iter::from_fn(|| order.take_turn()).collect()
    }

    /// Takes `turn` out of `left`, after all that it waits for, by looking at all of them.
    fn by_every_pair(turn: usize, left: &mut Vec<Turn>, members: &mut Vec<usize>) {
        let turn = left.remove(turn);
        while let Some(awaited) = left.iter().position(|other| turn.waits_for(other)) {
            by_every_pair(awaited, left, members);
        }
        members.push(turn.member);
    }

    #[test]
    fn a_heap_moves_in_the_order_that_comparing_every_pair_gives() {
        let mut brought_forward = 0;
        for seed in 0..200 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let room = if seed % 2 == 0 { DVec3::new(20.0, 5.0, 2.0) } else { DVec3::new(2.0, 5.0, 20.0) };
            let turn = |member| Turn {
                member,
                feet: DVec3::from([(); 3].map(|()| rng.f64() - 0.5)) * room,
                size: Vec3::from([(); 3].map(|()| 0.2 + rng.f32() * 2.0)),
                carry: DVec3::X * f64::from(rng.i8(-1..=1)),
            };
            let mut turns: Vec<_> = (0..1 + seed as usize % 60).map(turn).collect();
            let (fast, mut slow) = (members_in_order(&turns), Vec::new());
            while !turns.is_empty() {
                by_every_pair(0, &mut turns, &mut slow);
            }
            assert_eq!(fast, slow, "seed {seed}");
            brought_forward += usize::from(!fast.is_sorted());
        }
        assert!(brought_forward > 100, "{brought_forward}");
    }

    #[test]
    fn the_player_moves_before_a_walker_only_if_that_must_follow_it() {
        let at =
            |member, x, y| Turn { member, feet: DVec3::new(x, y, 0.0), size: Vec3::ONE, carry: DVec3::ZERO };
        let (on_its_head, beside, player) = (at(1, -0.6, 1.0), at(2, 1.5, 0.0), at(PLAYER, 0.0, 0.0));
        assert_eq!(members_in_order(&[beside, player]), [2, PLAYER]);
        assert_eq!(members_in_order(&[on_its_head, beside, player]), [2, PLAYER, 1]);
    }

    #[test]
    fn a_row_on_a_platform_moves_from_the_front_and_a_stack_from_the_bottom() {
        let turns = |step: DVec3, carry| {
            [1, 2, 3].map(|member| Turn { member, feet: step * member as f64, size: Vec3::ONE, carry })
        };
        assert_eq!(members_in_order(&turns(DVec3::X, DVec3::X)), [3, 2, 1]);
        assert_eq!(members_in_order(&turns(DVec3::X, DVec3::NEG_X)), [1, 2, 3]);
        assert_eq!(members_in_order(&turns(DVec3::X, DVec3::ZERO)), [1, 2, 3]);
        assert_eq!(members_in_order(&turns(DVec3::NEG_Y, DVec3::Y)), [3, 2, 1]);
        let [last, jumping, first] = turns(DVec3::X, DVec3::X);
        assert_eq!(members_in_order(&[last, Turn { carry: DVec3::ZERO, ..jumping }, first]), [3, 2, 1]);
    }
}
