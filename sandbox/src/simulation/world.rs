//! The player, the walkers and the crates of one run, tick by tick.

use super::order::{Order, Turn};
use crate::controllers::{Beginning, Controller, Snapshot, Start, Step};
use crate::physics::{CrateState, Member, PLAYER, Physics};
use crate::record::{Frame, Query, Spawn};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use surefoot_controller::Event;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::Held;

/// A world of either dimension.
pub(crate) trait AnyWorld: Send + Sync {
    /// Makes the step that leads to `tick`, and returns the player's frame.
    fn step(&mut self, tick: usize, held: Held) -> Frame;

    /// Makes a past step again, with the crates put as they then were, and lists the player's queries.
    fn replay(&mut self, tick: usize, held: Held, crates: &[CrateState]) -> Vec<Query>;

    /// The player's frame.
    fn player(&self) -> &Frame;

    /// The centre of each walker, then of each crate.
    fn actors(&self) -> Vec<DVec3>;

    /// The crates as the characters met them in the latest step.
    fn crates(&self) -> &[CrateState];

    /// Whether it has walkers or crates. rapier's contacts cannot be put back, so [`Self::restore`]
    /// restores all of a world only if it has none.
    fn has_actors(&self) -> bool;

    /// The state of every character, if their controller has snapshots.
    fn save(&self) -> Option<Saved>;

    fn restore(&mut self, saved: &Saved);

    /// Gives the player a new controller at `spawn`.
    fn respawn(&mut self, spawn: Spawn);

    /// Gives the player the state of another, if its controller understands that. If not, the place.
    fn take_state(&mut self, frame: &Frame, snapshot: Option<Snapshot>);

    fn player_snapshot(&self) -> Option<Snapshot>;

    /// Why the player's controller has stopped working.
    fn trouble(&self) -> Option<&str>;
}

/// For each character: its controller's state, its latest frame and its heading.
pub(crate) struct Saved(Vec<(Snapshot, Frame, f32)>);

struct Character<P: Physics> {
    member: Member<P::Settings>,
    controller: Box<dyn Controller<P>>,
    frame: Frame,
}

impl<P: Physics> Character<P> {
    fn center(&self) -> DVec3 {
        self.member.center_at(self.frame.feet)
    }
}

pub(crate) struct World<P: Physics> {
    physics: P,
    terrain: Arc<P::Terrain>,
    start: Start<P>,
    hz: f64,
    /// The player, then the walkers.
    characters: Vec<Character<P>>,
    order: Order,
    crates: Vec<CrateState>,
    catches_panics: bool,
}

impl<P: Physics> World<P> {
    pub fn new(terrain: &Arc<P::Terrain>, start: Start<P>, settings: P::Settings, hz: f64) -> Self {
        let members = P::members(terrain, settings);
        let physics = P::new(terrain, &members, hz);
        let character = |(index, member @ Member { settings, spawn, .. }): (usize, Member<_>)| Character {
            controller: start(Beginning { settings, spawn, terrain, hz, is_player: index == PLAYER }),
            frame: Frame::at(member.spawn),
            member,
        };
        Self {
            crates: physics.crates().collect(),
            physics,
            terrain: Arc::clone(terrain),
            start,
            hz,
            order: Order::default(),
            catches_panics: false,
            characters: members.into_iter().enumerate().map(character).collect(),
        }
    }

    /// A panic that is caught stops all the characters, and shows in the player's frames from then on.
    pub fn catching_panics(self, catches_panics: bool) -> Self {
        Self { catches_panics, ..self }
    }

    /// Lines up the walkers and then the player. `carry` is the velocity at which a character is about to be moved.
    fn line_up(&mut self, carry: impl Fn(&dyn Controller<P>, &P) -> DVec3) {
        let turn = |member: usize| {
            let Character { member: own, controller, frame } = &self.characters[member];
            let (size, carry) = (own.size_when(frame.claims.crouched), carry(&**controller, &self.physics));
            Turn { member, feet: frame.feet, size, carry }
        };
        self.order.begin((PLAYER + 1..self.characters.len()).chain([PLAYER]).map(turn));
    }

    /// Puts each body where its character is about to be carried, so that no other walks into that place.
    fn carry_bodies(&mut self) {
        self.line_up(|controller, physics| controller.ground_velocity(physics));
        while let Some(index) = self.order.take_turn() {
            let Character { member, controller, frame } = &mut self.characters[index];
            if let Some(feet) = controller.carried(&self.physics, index, (1.0 / self.hz) as f32) {
                self.physics.place(index, feet, member.size_when(frame.claims.crouched));
            }
        }
    }

    fn try_moving_all(&mut self, tick: usize, held: Held, queries: Option<&mut Vec<Query>>) {
        if !self.catches_panics {
            return self.move_all(tick, held, queries);
        }
        let has_panicked = self.player().has_panicked
            || panic::catch_unwind(AssertUnwindSafe(|| self.move_all(tick, held, queries))).is_err();
        if has_panicked {
            let frame = &mut self.characters[PLAYER].frame;
            *frame = Frame { held, has_panicked, ..Frame::at(frame.as_spawn()) };
        }
    }

    fn move_all(&mut self, tick: usize, held: Held, mut queries: Option<&mut Vec<Query>>) {
        if self.characters.len() > 1 && (self.physics.has_movers() || !self.crates.is_empty()) {
            self.carry_bodies();
        }
        self.line_up(|_, _| DVec3::ZERO);
        while let Some(member) = self.order.take_turn() {
            match member {
                PLAYER => self.move_character(tick, PLAYER, held, queries.take()),
                walker => self.move_walker(tick, walker),
            }
        }
    }

    fn move_character(&mut self, tick: usize, member: usize, held: Held, queries: Option<&mut Vec<Query>>) {
        let step =
            Step { tick, held, dt: (1.0 / self.hz) as f32, physics: &mut self.physics, member, queries };
        let character = &mut self.characters[member];
        let mut frame = Frame { held, ..character.controller.tick(step) };
        frame.events.add_if(frame.touches.is_hurt && !character.frame.touches.is_hurt, Event::Hurt);
        if (frame.feet.x, frame.claims.crouched) != (character.frame.feet.x, character.frame.claims.crouched)
        {
            self.physics.renew_contacts(member);
        }
        character.frame = frame;
        self.place(member);
    }

    fn move_walker(&mut self, tick: usize, index: usize) {
        self.move_character(tick, index, P::walk(self.characters[index].member.heading), None);
        let Character { member, frame, .. } = &mut self.characters[index];
        if P::turns_back(frame) {
            member.heading = -member.heading;
        }
    }

    /// The bodies are put back afterwards, so that a replay, which knows only the frames, meets them at the same places.
    fn step_physics(&mut self, tick: usize) {
        if self.crates.is_empty() || !self.physics.has_movers() {
            return self.physics.step(tick);
        }
        for (index, character) in self.characters.iter().enumerate() {
            self.physics.keep_pace(index, character.controller.carried_velocity());
        }
        self.physics.step(tick);
        (0..self.characters.len()).for_each(|index| self.place(index));
    }

    /// A lone player's body is met by nothing, and stays where it is.
    fn place(&mut self, index: usize) {
        if self.has_actors() {
            let Character { member, frame, .. } = &self.characters[index];
            self.physics.place(index, frame.feet, member.size_when(frame.claims.crouched));
        }
    }
}

impl<P: Physics> AnyWorld for World<P> {
    fn step(&mut self, tick: usize, held: Held) -> Frame {
        self.step_physics(tick);
        self.crates.clear();
        self.crates.extend(self.physics.crates());
        self.try_moving_all(tick, held, None);
        self.player().clone()
    }

    fn replay(&mut self, tick: usize, held: Held, crates: &[CrateState]) -> Vec<Query> {
        let mut queries = Vec::new();
        self.physics.step(tick);
        self.physics.set_crates(crates);
        self.try_moving_all(tick, held, Some(&mut queries));
        queries
    }

    fn player(&self) -> &Frame {
        &self.characters[PLAYER].frame
    }

    fn actors(&self) -> Vec<DVec3> {
        let walkers = self.characters[PLAYER + 1..].iter().map(Character::center);
        walkers.chain(self.physics.crates().map(|each| each.center)).collect()
    }

    fn crates(&self) -> &[CrateState] {
        &self.crates
    }

    fn has_actors(&self) -> bool {
        self.characters.len() > 1 || !self.crates.is_empty()
    }

    fn save(&self) -> Option<Saved> {
        let save = |each: &Character<P>| {
            Some((each.controller.snapshot()?, each.frame.clone(), each.member.heading))
        };
        self.characters.iter().map(save).collect::<Option<_>>().map(Saved)
    }

    fn restore(&mut self, saved: &Saved) {
        for (index, (snapshot, frame, heading)) in saved.0.iter().enumerate() {
            let character = &mut self.characters[index];
            character.controller.restore(snapshot);
            (character.frame, character.member.heading) = (frame.clone(), *heading);
            self.place(index);
        }
    }

    fn respawn(&mut self, spawn: Spawn) {
        let player = &mut self.characters[PLAYER];
        let (settings, terrain) = (player.member.settings, &self.terrain);
        player.controller =
            (self.start)(Beginning { settings, spawn, terrain, hz: self.hz, is_player: true });
        player.frame = Frame::at(spawn);
        self.place(PLAYER);
    }

    fn take_state(&mut self, frame: &Frame, snapshot: Option<Snapshot>) {
        self.respawn(frame.as_spawn());
        let player = &mut self.characters[PLAYER];
        snapshot.inspect(|snapshot| player.controller.restore(snapshot));
        player.frame = frame.clone();
    }

    fn player_snapshot(&self) -> Option<Snapshot> {
        self.characters[PLAYER].controller.snapshot()
    }

    fn trouble(&self) -> Option<&str> {
        self.characters[PLAYER].controller.trouble()
    }
}
