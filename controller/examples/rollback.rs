//! Rollback: a late input arrives, and the past is played again. A character's state is one `Copy`
//! value, so saving it is a push and restoring it is an assignment.
//!
//! `cargo run -p surefoot-controller --example rollback`

use surefoot_controller::dim2::{Character, Input, Scratch, Settings, World};
use surefoot_controller::rapier2d::prelude::*;

const TICKS: usize = 120;
/// The remote player's input is this many ticks late.
const DELAY: usize = 8;

fn remote_input(tick: usize) -> Input {
    Input::new(if tick < 70 { 1.0 } else { -1.0 }, 0.0, (20..35).contains(&tick))
}

fn main() {
    let mut physics = PhysicsWorld::new();
    physics.colliders.insert(ColliderBuilder::cuboid(30.0, 0.5).translation(Vector::new(0.0, -0.5)));
    physics.colliders.insert(ColliderBuilder::ball(4.0).translation(Vector::new(5.0, -3.0)));
    physics.step();

    let (world, settings, mut scratch) =
        (World::new(physics.query_pipeline()), Settings::default(), Scratch::default());
    let mut after = |mut character: Character, input: Input| {
        character.tick(&settings, input, 1.0 / 60.0, &world, &mut scratch);
        character
    };

    // `states[k]` is the character after k ticks of `inputs`, some of which are guesses.
    let (mut states, mut inputs, mut rollbacks) = (vec![Character::new([0.0, 0.0])], Vec::new(), 0);
    for now in 0..TICKS + DELAY {
        inputs.push(inputs.last().copied().unwrap_or_default());
        if let Some(late) = now.checked_sub(DELAY).filter(|&late| inputs[late] != remote_input(late)) {
            inputs[late..].fill(remote_input(late));
            states.truncate(late + 1);
            rollbacks += 1;
        }
        for tick in states.len() - 1..inputs.len() {
            states.push(after(states[tick], inputs[tick]));
        }
    }

    let on_time = (0..TICKS).map(remote_input).fold(states[0], after);
    assert_eq!(states[TICKS], on_time);
    println!("After {rollbacks} rollbacks the character is at {}, exactly as with no delay.", on_time.feet());
}
