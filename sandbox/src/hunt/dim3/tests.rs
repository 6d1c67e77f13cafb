use crate::controllers::Spec;
use crate::hunt::{Hunt, Mix, Progress, Shard, Source, trial};
use crate::record::{Frame, Recording};
use crate::run::Run;
use fastrand::Rng;
use surefoot_controller::dim3::{Settings, State};
use surefoot_scenes::{ControllerName, Edition, Level, Level3d, Scene, Shape3d, Solid3d};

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
fn a_short_hunt_by_the_first_edition_finds_nothing_in_the_climber() {
    let source = Source::Generated(Spec::named("climb").unwrap(), Mix::Everything, Edition::First);
    let findings = Hunt { seed: 7, ..Hunt::new(source, 100_000) }.run(&Progress::default()).findings;
    let found: Vec<_> = findings.iter().map(|finding| finding.scene.to_toml()).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

fn has_mesh(level: &Level3d) -> bool {
    level.solids.iter().any(|solid| matches!(solid.shape, Shape3d::Mesh(_)))
}

#[test]
fn generated_terrain_has_meshes() {
    let mut rng = Rng::with_seed(1);
    assert!((0..100).filter(|_| has_mesh(&super::generate(&mut rng, true).0)).count() > 25);
}

#[test]
fn hulls_stand_where_the_triangles_of_a_mesh_near_the_path_were() {
    let mut rng = Rng::with_seed(1);
    let mut level = std::iter::repeat_with(|| super::generate(&mut rng, true).0).find(has_mesh).unwrap();
    level.solids.retain(|solid| matches!(solid.shape, Shape3d::Mesh(_)));
    let triangles: Vec<_> = level.solids.iter().flat_map(|solid| solid.shape.triangles()).collect();
    let frames = vec![Frame { feet: triangles[0][0], ..Frame::default() }];
    let plain = super::without_meshes(
        &level,
        &Settings::default(),
        &Recording { hz: 60.0, frames, actors: Vec::new() },
    );
    let face_of = |solid: &Solid3d| match &solid.shape {
        Shape3d::Hull(points) => [points[0], points[1], points[2]],
        other => panic!("{other:?} is no hull"),
    };
    let faces: Vec<_> = plain.solids.iter().map(face_of).collect();
    assert!(faces.contains(&triangles[0]) && faces.len() < triangles.len());
    assert!(faces.iter().all(|face| triangles.contains(face)));
    assert!(Scene::parse(&Scene::new("finding", Level::Dim3(plain)).to_toml(), "finding.toml").is_ok());
}

#[test]
fn a_fault_that_hulls_do_not_show_is_saved_with_its_mesh() {
    let source = Source::Generated(Spec::named("climb-classic").unwrap(), Mix::Everything, Edition::LATEST);
    let hunt = Hunt { seed: 3, keep: 1, shard: Shard { index: 6, count: 30 }, ..Hunt::new(source, 60_000) };
    let tally = hunt.run(&Progress::default());
    assert_eq!(tally.findings.len(), tally.counts.len());
    let mut saved =
        tally.findings.iter().map(|it| Scene::parse(&it.scene.to_toml(), "finding.toml").unwrap());
    let scene = saved.find(|it| matches!(&it.level, Level::Dim3(level) if has_mesh(level))).unwrap();
    assert!(!crate::run_scene(&scene, ControllerName::ClimbClassic).passed());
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

#[test]
fn generated_terrain_has_turning_solids_crates_and_walkers_unless_it_is_still() {
    let mut rng = Rng::with_seed(1);
    let kinds: [fn(&Level3d) -> bool; 3] = [
        |level| level.solids.iter().any(|solid| solid.spin != 0.0),
        |level| !level.crates.is_empty(),
        |level| !level.walkers.is_empty(),
    ];
    for has in kinds {
        let counts = [false, true]
            .map(|is_still| (0..60).filter(|_| has(&super::generate(&mut rng, is_still).0)).count());
        assert!(counts[0] > 5 && counts[1] == 0, "{counts:?}");
    }
}
