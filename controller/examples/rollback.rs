//! Rollback for two players on moving platforms. Each peer guesses the other's input, and plays the past again when
//! the real one arrives. Both end on the same bits as a game with no delay.
//!
//! A `Character` is one `Copy` value and a platform's place follows from the tick, so they are all that is saved.
//! The rapier world is put right from them before each tick.
//!
//! `cargo run -p surefoot-controller --example rollback`

use surefoot_controller::dim2::{Character, Input, Role, Scratch, Settings, World};
use surefoot_controller::rapier2d::prelude::*;

const DT: f32 = 1.0 / 60.0;
const TICKS: usize = 600;
/// The `user_data` of a player's collider.
const PLAYER: u128 = 1;

/// Everything that is saved and restored.
#[derive(Clone, Copy, Debug, PartialEq)]
struct State {
    tick: usize,
    players: [Character; 2],
}

impl State {
    fn first() -> Self {
        Self { tick: 0, players: [Character::new([-6.0, 0.0]), Character::new([-1.5, 1.25])] }
    }
}

/// A ferry and a lift, each going there and back.
fn platform_poses(tick: usize) -> [Pose; 2] {
    let away = |period: usize| (tick % period).min(period - tick % period) as f32 * DT;
    [Pose::translation(2.0 * away(240), 1.0), Pose::translation(-16.0, -0.25 + 0.5 * away(150))]
}

/// What a player really holds.
fn held(player: usize, tick: usize) -> Input {
    let x = [1.0, 0.0, -1.0, 0.0, 1.0, 1.0, -1.0][(tick / (23 + 8 * player) + 2 * player) % 7];
    Input::new(x, 0.0, (tick + 30 * player) % 95 > 80)
}

/// One machine's copy of the game.
struct Game {
    physics: PhysicsWorld,
    platforms: [RigidBodyHandle; 2],
    own: [ColliderHandle; 2],
    settings: Settings,
    scratch: Scratch,
}

impl Game {
    fn new() -> Self {
        let mut physics = PhysicsWorld::new();
        physics.colliders.insert(ColliderBuilder::cuboid(60.0, 0.5).translation(Vector::new(0.0, -0.5)));
        let mut add = |collider| physics.insert(RigidBodyBuilder::kinematic_position_based(), collider);
        let platforms = [4.0, 12.0].map(|half_width| add(ColliderBuilder::cuboid(half_width, 0.25)).0);
        let own = [(); 2].map(|()| add(ColliderBuilder::default().user_data(PLAYER)).1);
        Self { physics, platforms, own, settings: Settings::default(), scratch: Scratch::default() }
    }

    /// The state after `state`, whatever the world was last used for.
    fn next(&mut self, mut state: State, inputs: [Input; 2]) -> State {
        let (from, to) = (platform_poses(state.tick), platform_poses(state.tick + 1));
        for (index, &platform) in self.platforms.iter().enumerate() {
            self.physics.bodies[platform].set_position(from[index], true);
            self.physics.bodies[platform].set_next_kinematic_position(to[index]);
        }
        (0..2).for_each(|player| self.place(&state.players[player], player));
        self.physics.step();

        let role = |_, it: &Collider| if it.user_data == PLAYER { Role::Character } else { Role::Solid };
        for player in 0..2 {
            let world = World::new(self.physics.query_pipeline()).without(self.own[player]).with_roles(&role);
            let carried = state.players[player].carry(&self.settings, DT, &world, &mut self.scratch);
            self.place(&carried, player);
        }
        for (player, input) in inputs.into_iter().enumerate() {
            let world = World::new(self.physics.query_pipeline()).without(self.own[player]).with_roles(&role);
            state.players[player].tick(&self.settings, input, DT, &world, &mut self.scratch);
            self.place(&state.players[player], player);
        }
        State { tick: state.tick + 1, ..state }
    }

    fn place(&mut self, character: &Character, player: usize) {
        let PhysicsWorld { bodies, colliders, broad_phase, .. } = &mut self.physics;
        World::place_body(character, &self.settings, self.own[player], bodies, colliders, broad_phase);
    }
}

/// Every state of a game in which both inputs come on time.
fn play_on_time() -> Vec<State> {
    let (mut game, mut states) = (Game::new(), vec![State::first()]);
    for tick in 0..TICKS {
        states.push(game.next(states[tick], [held(0, tick), held(1, tick)]));
    }
    states
}

/// The same on a machine that hears of the `remote` player's input `delay` ticks late, and how often it rolled back.
fn play_with_delay(remote: usize, delay: usize) -> (Vec<State>, usize) {
    // `states[k]` is the game after k ticks of `inputs`, some of which are guesses.
    let (mut game, mut states, mut rollbacks) = (Game::new(), vec![State::first()], 0);
    let mut inputs: Vec<[Input; 2]> = Vec::new();
    for now in 0..TICKS + delay {
        let mut guess = inputs.last().copied().unwrap_or_default();
        guess[1 - remote] = held(1 - remote, now);
        inputs.push(guess);
        if let Some(late) = now.checked_sub(delay).filter(|&late| inputs[late][remote] != held(remote, late))
        {
            inputs[late..].iter_mut().for_each(|both| both[remote] = held(remote, late));
            states.truncate(late + 1);
            rollbacks += 1;
        }
        for tick in states.len() - 1..inputs.len() {
            states.push(game.next(states[tick], inputs[tick]));
        }
    }
    states.truncate(TICKS + 1);
    (states, rollbacks)
}

fn main() {
    let on_time = play_on_time();
    for (remote, delay) in [(1, 8), (0, 13)] {
        let (states, rollbacks) = play_with_delay(remote, delay);
        assert!(states == on_time);
        println!(
            "With player {remote} {delay} ticks late: {rollbacks} rollbacks, and all {TICKS} ticks the same."
        );
    }
}

#[test]
fn every_delay_gives_the_same_bits_while_the_players_ride_and_meet() {
    let on_time = play_on_time();
    let bits = |states: &[State]| format!("{states:?}");
    for (remote, delay) in (1..30).map(|delay| (delay % 2, delay)) {
        assert!(bits(&play_with_delay(remote, delay).0) == bits(&on_time), "{delay} ticks late");
    }
    let players = || on_time.iter().flat_map(|state| state.players);
    for platform in 1..=2 {
        let rides = |it: &Character| {
            it.support().is_some_and(|id| ColliderHandle::from(id).into_raw_parts().0 == platform)
        };
        assert!(players().filter(rides).count() > 30, "platform {platform}");
    }
    assert!(players().any(|it| it.contacts().bumping_right.is_some()));
}
