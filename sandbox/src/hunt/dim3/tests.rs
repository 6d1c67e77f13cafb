use crate::controllers::Spec;
use crate::hunt::{Hunt, Mix, Progress, Source, trial};
use crate::record::Frame;
use crate::run::Run;
use fastrand::Rng;
use surefoot_controller::dim3::State;
use surefoot_scenes::Edition;

/// One life of the bot on new terrain.
fn life(seed: u64) -> Vec<Frame> {
    let mut rng = Rng::with_seed(seed);
    let (_, climber) =
        trial::generate(Spec::named("climb").unwrap(), Mix::Everything, Edition::LATEST, &mut rng);
    let mut run = Run::new(&climber);
    trial::live(&mut run, 500, &mut rng);
    run.recording().frames.clone()
}

#[test]
fn a_short_hunt_finds_nothing_in_the_climber() {
    let source = Source::Generated(Spec::named("climb").unwrap(), Mix::Everything, Edition::LATEST);
    let findings = Hunt { seed: 7, ..Hunt::new(source, 100_000) }.run(&Progress::default()).findings;
    let found: Vec<_> = findings.iter().map(|finding| finding.scene.to_toml()).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn the_bot_walks_climbs_and_mantles() {
    let frames: Vec<_> = (0..60).flat_map(life).collect();
    let share =
        |holds: &dyn Fn(&&Frame) -> bool| frames.iter().filter(holds).count() as f64 / frames.len() as f64;
    let in_state = |state| share(&|frame| frame.state() == state);
    let shares = [share(&|frame| frame.claims.grounded), in_state(State::OnWall), in_state(State::Mantling)];
    assert!(shares[0] > 0.3 && shares[1] > 0.04 && shares[2] > 0.01, "{shares:?}");
}
