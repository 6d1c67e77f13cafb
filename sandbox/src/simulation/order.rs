//! The order in which characters move in one tick. Each meets those that move after it where they were a tick ago.
//!
//! Those on moving ground go first, from the front to the back, so that none is carried into a neighbour.
//! The rest go from the lowest centre up, so that one that stands on another follows it.
//! For the same reason, each waits for any that is under it.

use surefoot_controller::glam::{DVec3, Vec3};

/// A character, as the tick begins.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub member: usize,
    pub is_carried: bool,
    pub rank: f64,
    pub feet: DVec3,
    /// Of the box around it, which is lower if it is crouched.
    pub size: Vec3,
}

impl Turn {
    /// Whether it is under `upper`, or nearly, and may be lifted into it.
    fn is_under(&self, upper: &Self) -> bool {
        let (apart, height) = (upper.feet - self.feet, f64::from(self.size.y));
        (0.75 * height..1.5 * height).contains(&apart.y)
            && apart.abs().as_vec3().with_y(0.0).cmplt(self.size + upper.size).all()
    }
}

/// The turns that are left. An index is a place in `turns`.
#[derive(Default)]
pub(super) struct Order {
    turns: Vec<Turn>,
    is_taken: Vec<bool>,
    /// From left to right, so that a character is compared only with those near it.
    by_x: Vec<usize>,
    widest: f32,
    /// The last is next, unless it has to wait.
    waiting: Vec<usize>,
}

impl Order {
    pub fn begin(&mut self, turns: impl Iterator<Item = Turn>) {
        self.turns.clear();
        self.turns.extend(turns);
        self.turns.sort_by(|a, b| b.is_carried.cmp(&a.is_carried).then(a.rank.total_cmp(&b.rank)));
        self.is_taken.clear();
        self.is_taken.resize(self.turns.len(), false);
        self.waiting.clear();
        self.waiting.extend((0..self.turns.len()).rev());
        self.by_x.clone_from(&self.waiting);
        self.by_x.sort_unstable_by(|&a, &b| self.turns[a].feet.x.total_cmp(&self.turns[b].feet.x));
        self.widest = self.turns.iter().map(|turn| turn.size.x).fold(0.0, f32::max);
    }

    /// The member that moves next.
    pub fn take_turn(&mut self) -> Option<usize> {
        loop {
            let index = self.waiting.pop()?;
            if self.is_taken[index] {
                continue;
            }
            let Some(bearer) = self.first_under(&self.turns[index]) else {
                self.is_taken[index] = true;
                return Some(self.turns[index].member);
            };
            self.waiting.extend([index, bearer]);
        }
    }

    /// The first of those under `upper` that have not had their turn.
    fn first_under(&self, upper: &Turn) -> Option<usize> {
        let reach = f64::from(self.widest + upper.size.x);
        let [left, right] = [upper.feet.x - reach, upper.feet.x + reach]
            .map(|x| self.by_x.partition_point(|&index| self.turns[index].feet.x.total_cmp(&x).is_lt()));
        let near = self.by_x.get(left..right)?.iter().copied();
        near.filter(|&index| !self.is_taken[index] && self.turns[index].is_under(upper)).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Brings forward the first later turn that is under each, by looking at all of them.
    fn by_every_pair(mut turns: Vec<Turn>) -> Vec<usize> {
        for now in 0..turns.len() {
            while let Some(bearer) = (now + 1..turns.len()).find(|&it| turns[it].is_under(&turns[now])) {
                turns[now..=bearer].rotate_right(1);
            }
        }
        turns.iter().map(|turn| turn.member).collect()
    }

    #[test]
    fn a_heap_moves_in_the_order_that_comparing_every_pair_gives() {
        let (mut order, mut brought_forward) = (Order::default(), 0);
        for seed in 0..200 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let count = rng.usize(1..60);
            let turn = |member| Turn {
                member,
                is_carried: member < count / 2,
                rank: member as f64,
                feet: DVec3::new(rng.f64() * 20.0 - 10.0, rng.f64() * 5.0, rng.f64() * 2.0),
                size: Vec3::from([(); 3].map(|()| 0.2 + rng.f32() * 2.0)),
            };
            let turns: Vec<_> = (0..count).map(turn).collect();
            order.begin(turns.iter().rev().copied());
            let members: Vec<_> = std::iter::from_fn(|| order.take_turn()).collect();
            assert_eq!(members, by_every_pair(turns), "seed {seed}");
            brought_forward += usize::from(!members.is_sorted());
        }
        assert!(brought_forward > 100, "{brought_forward}");
    }
}
