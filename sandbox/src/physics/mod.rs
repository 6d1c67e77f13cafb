//! A terrain as a rapier world, built and stepped the way a game would.

mod crates;
mod dim2;
mod dim3;
mod probe;
mod seams;

pub(crate) use crates::CrateState;
pub(crate) use dim2::{Physics2d, input_of, role_for_player as role_2d};
pub(crate) use dim3::{Physics3d, input_of as input_3d_of, role_for_player as role_3d};
pub(crate) use probe::Probe2d;

use crate::record::{Frame, Spawn};
use std::sync::Arc;
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_scenes::Held;

/// The player's place in the list of characters. The walkers follow it.
pub(crate) const PLAYER: usize = 0;

/// Metres under a guest's feet within which its ground is looked for.
const UNDERFOOT: f32 = 0.05;

/// The player or a walker, before it has moved.
#[derive(Clone, Copy)]
pub(crate) struct Member<S> {
    pub spawn: Spawn,
    pub settings: S,
    /// Of the box around it.
    pub size: Vec3,
    pub crouch_height: f32,
    /// The way that a walker goes at first, +1 or -1.
    pub heading: f32,
}

impl<S> Member<S> {
    pub fn size_when(&self, is_crouched: bool) -> Vec3 {
        if is_crouched { self.size.with_y(self.crouch_height) } else { self.size }
    }

    pub fn center_at(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Y * f64::from(self.size.y / 2.0)
    }
}

/// All that differs between simulating in two dimensions and in three.
pub(crate) trait Physics: Send + Sync + Sized + 'static {
    type Terrain: Send + Sync;
    type Settings: surefoot_scenes::Settings + Send + Sync;

    /// What a walker holds to go one way or the other: `heading` is +1 or -1.
    fn walk(heading: f32) -> Held;

    /// Whether a walker goes the other way after this `frame`.
    fn turns_back(frame: &Frame) -> bool;

    /// The player, who has `settings`, and then the level's walkers.
    fn members(terrain: &Self::Terrain, settings: Self::Settings) -> Vec<Member<Self::Settings>>;

    /// The world on tick 0, with a body for each of `members`. In 3D, a player with no walkers or crates has none.
    fn new(terrain: &Arc<Self::Terrain>, members: &[Member<Self::Settings>], hz: f64) -> Self;

    /// Whether any solid follows a path or turns.
    fn has_movers(&self) -> bool;

    /// Takes the moving solids and the crates to `tick`. Where the solids were until now does not matter.
    fn step(&mut self, tick: usize);

    /// Moves a member's body, which has `size`, and lets the next member's queries see that.
    fn place(&mut self, member: usize, feet: DVec3, size: Vec3);

    /// Makes rapier forget the contact points of a member that has gone sideways or changed its size. A capsule needs
    /// that only for the latter, which [`Self::place`] sees to.
    fn renew_contacts(&mut self, _member: usize) {}

    /// Sends a member's body along with the crates next to it in the coming step, as a game's would go.
    fn keep_pace(&mut self, member: usize, carried: Vec3);

    fn crates(&self) -> impl Iterator<Item = CrateState>;

    /// Puts the crates as a step once left them.
    fn set_crates(&mut self, crates: &[CrateState]);
}
