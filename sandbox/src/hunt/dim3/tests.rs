use super::*;
use crate::hunt::{Grounds, Hunt, Progress, Shard};
use crate::simulation::{Queries, Run};
use std::sync::Arc;
use surefoot_controller::dim3::State;
use surefoot_scenes::ControllerName::Climb;

/// One life of the bot on new terrain.
fn life(seed: u64, ticks: usize) -> Run {
    let mut rng = Rng::with_seed(seed);
    let stage = Stage::new(Arc::new(Volume.generate(&mut rng, false)));
    let (mut run, mut bot) = (Run::new(&stage, Climb), Volume.bot(&stage.scene));
    run.restart_from(Volume.starting_pose(&stage, &mut rng));
    for _ in 0..ticks {
        run.step(bot.hold(run.recording().last(), &mut rng));
    }
    run
}

#[test]
fn a_short_hunt_finds_nothing_in_the_climber() {
    let hunt = Hunt {
        grounds: Grounds::Generated,
        controller: Climb,
        ticks: 100_000,
        seed: 7,
        shard: Shard::WHOLE,
        keep: 1,
    };
    let findings = hunt.run(&Progress::default()).findings;
    let found: Vec<_> = findings.iter().map(|finding| finding.scene.to_toml()).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn the_bot_walks_climbs_and_mantles() {
    let frames: Vec<_> = (0..60).flat_map(|seed| life(seed, 500).into_recording().frames).collect();
    let share = |holds: &dyn Fn(&Character) -> bool| {
        frames.iter().filter(|frame| frame.climber().is_some_and(holds)).count() as f64 / frames.len() as f64
    };
    let in_state = |state| share(&|climber| climber.state() == state);
    let shares = [share(&Character::is_grounded), in_state(State::OnWall), in_state(State::Mantling)];
    assert!(shares[0] > 0.3 && shares[1] > 0.04 && shares[2] > 0.01, "{shares:?}");
}

#[test]
fn a_rewound_run_plays_the_same_again() {
    for seed in 0..20 {
        let mut run = life(seed, 300);
        let frames = run.recording().frames.clone();
        assert!(matches!(run.queries_at(200), Queries::Dim3(queries) if !queries.is_empty()));
        run.rewind(100);
        frames[101..].iter().for_each(|frame| run.step(frame.held));
        assert!(run.recording().frames == frames, "seed {seed}");
    }
}
