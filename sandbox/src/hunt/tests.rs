use super::*;
use crate::controllers::Feature;
use crate::controllers::tests::entrant;
use crate::{run_scene, run_variant};
use surefoot_scenes::{ControllerName, Level, Level2d};

fn hunt(controller: ControllerName, ticks: u64, keep: usize) -> Hunt {
    let source = Source::Generated(Spec::named(controller.name()).unwrap(), Mix::Everything, Edition::LATEST);
    Hunt { seed: 7, keep, ..Hunt::new(source, ticks) }
}

#[test]
fn a_short_hunt_finds_nothing_in_our_controllers() {
    for controller in [ControllerName::Rays, ControllerName::ShapeCast] {
        let tally = hunt(controller, 300_000, 1).run(&Progress::default());
        assert_eq!(tally.coverage.ticks(), 300_000);
        let found: Vec<_> = tally.findings.iter().map(|finding| finding.scene.to_toml()).collect();
        assert!(found.is_empty(), "{}", found.join("\n"));
    }
}

#[test]
fn the_classics_faults_shrink_to_small_scenes_that_fail() {
    for controller in [ControllerName::RaysClassic, ControllerName::ShapeCastClassic] {
        let mut solids = Vec::new();
        for finding in hunt(controller, 20_000, 1).run(&Progress::default()).findings {
            let scene = Scene::parse(&finding.scene.to_toml(), "finding.toml").unwrap();
            let verdict = run_scene(&scene, controller);
            let opens_at = scene.tick_at(scene.open_at.unwrap());
            let is_the_fault = |failure: &crate::Failure| {
                failure.tick == opens_at && failure.reason.starts_with(finding.fault.kind.name())
            };
            assert!(verdict.failures().iter().any(is_the_fault), "{verdict}\n{}", scene.to_toml());
            let Level::Dim2(level) = &scene.level else { panic!("a 2D hunt gave a 3D scene") };
            solids.push(level.solids.len());
        }
        solids.sort_unstable();
        assert!(solids.len() >= 3 && solids[solids.len() / 2] <= 3, "{controller}: {solids:?}");
    }
}

#[test]
fn the_findings_of_a_common_fault_are_not_all_one_case() {
    let hunt = Hunt { seed: 0, ..hunt(ControllerName::RaysClassic, 30_000, 2) };
    let findings = hunt.run(&Progress::default()).findings;
    let sunk = findings.iter().filter(|finding| finding.fault.kind == FaultKind::Penetration);
    // The first five of this seed all fall onto the tip of a polygon.
    let doing: Vec<_> = sunk.filter_map(|finding| finding.fault.sentence.rsplit(' ').next()).collect();
    assert!(doing.len() == 2 && doing[0] != doing[1], "{doing:?}");
}

#[test]
fn neither_threads_nor_shards_change_the_result() {
    let whole = hunt(ControllerName::RaysClassic, 11_000, 0);
    let on_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| whole.run(&Progress::default()).counts)
    };
    let mut sum = BTreeMap::new();
    for index in 0..4 {
        let share = Hunt { shard: Shard { index, count: 4 }, ..whole.clone() };
        let tally = share.run(&Progress::default());
        assert_eq!(tally.coverage.ticks(), share.own_ticks());
        tally.counts.into_iter().for_each(|(kind, count)| *sum.entry(kind).or_default() += count);
    }
    assert!(!sum.is_empty());
    assert_eq!([on_threads(1), on_threads(3)], [sum.clone(), sum]);
}

#[test]
fn an_interrupted_hunt_stops() {
    let progress = Progress::default();
    progress.interrupt();
    assert_eq!(hunt(ControllerName::Rays, u64::MAX, 1).run(&progress).coverage.ticks(), 0);
}

#[test]
fn a_hunt_of_a_variant_follows_its_scene_and_gives_findings_that_it_fails() {
    let text = "format = 1\ncharacter.spawn = [0, 0]\n\
                solid = [{ box = [[-9, -1], [9, 0]] }, { polygon = [[1, 0], [1.2, 0], [1.1, 2]] }]\n\
                variant = [{ name = 'wide', controller = 'rays-classic', hz = 30, character.size = [2, 1] }]";
    let scene = Arc::new(Scene::parse(text, "spike.toml").unwrap());
    let source = Source::Level(Arc::clone(&scene), entrant(&scene, "wide"));
    let findings = Hunt::new(source, 20_000).run(&Progress::default()).findings;
    assert!(!findings.is_empty());
    for finding in findings {
        let scene = Scene::parse(&finding.scene.to_toml(), "finding.toml").unwrap();
        assert_eq!((scene.referee, scene.default_names()), (Edition::First, vec!["wide".to_owned()]));
        assert!(
            run_variant(&scene, "wide").failures().iter().any(|each| each.fault == Some(finding.fault.kind))
        );
    }
}

#[test]
fn terrain_of_what_a_controller_claims_has_all_of_that_and_nothing_else() {
    let (spec, mut rng, mut seen) = (Spec::named("rapier").unwrap(), fastrand::Rng::with_seed(1), Vec::new());
    (0..300)
        .for_each(|_| seen.extend(trial::generate(spec, Mix::Claimed, Edition::LATEST, &mut rng).1.features));
    assert!(seen.iter().all(|each| spec.features().contains(each)));
    // These move nobody, or come only from a game.
    let reported = [Feature::CrushReports, Feature::Hazards, Feature::Checkpoints, Feature::Recordings];
    assert!(spec.features().iter().all(|each| seen.contains(each) || reported.contains(each)));
}

#[test]
fn a_hunt_that_keeps_the_terrain_leads_with_what_a_player_meets() {
    let scene = Scene::open("playground").unwrap();
    let Level::Dim2(whole) = scene.level.clone() else { panic!("not 2D") };
    let corners = |level: &Level2d| {
        Vec::from_iter(level.solids.iter().flat_map(|it| it.parts()).map(|it| it.piece.bounds()))
    };
    let source = Source::Level(Arc::new(scene.clone()), entrant(&scene, "rays-classic"));
    let hunt = Hunt { keep: 3, keeps_terrain: true, ..Hunt::new(source, 60_000) };
    let findings = hunt.run(&Progress::default()).findings;
    assert!(findings.iter().any(|finding| finding.start == Start::Spawn));
    for finding in findings {
        let Level::Dim2(part) = &finding.scene.level else { panic!("not 2D") };
        assert!(
            corners(part).iter().all(|it| corners(&whole).contains(it))
                && finding.scene.tuning == scene.tuning
        );
        let run = Run::scripted(&entrant(&finding.scene, "rays-classic"), &finding.scene);
        assert!(!run.started_inside_a_solid() || finding.start == Start::InsideSolid);
    }
}

#[test]
fn on_one_thread_a_slice_is_one_trial_at_most() {
    let progress = Progress::default();
    let hunt = async || _ = hunt(ControllerName::RaysClassic, 20_000, 1).run_in_slices(&progress).await;
    assert_eq!(slices::largest_slice(|| progress.ticks.load(Relaxed), hunt), TRIAL_TICKS);
}
