use super::*;
use crate::controllers::tests::{entrant, played};
use crate::run::Run;
use crate::terrain::Terrain;
use surefoot_controller::glam::Vec2;
use surefoot_scenes::{Held, Scene};

fn picture(run: &mut Run, tick: usize, trail: Trail, camera: Camera) -> Picture {
    let Terrain::Dim2(terrain) = &run.entrant().terrain() else { panic!("a 2D scene") };
    let queries = run.queries_at(tick);
    let actors = &[Actor::of(run, tick, &queries)];
    View { terrain, actors, others: &[], ghost: None, trail, palette: &Palette::DARK }.picture(camera)
}

/// A floor of tiles, two deep, with the spawn on it.
fn tiled(columns: usize) -> Scene {
    let row = "#".repeat(columns);
    let text = format!("format = 1\ncharacter.spawn = [20, 2]\n[[solid]]\ntiles = '''\n{row}\n{row}\n'''");
    Scene::parse(&text, "tiles.toml").unwrap()
}

/// The picture at the end of jumping on the spot once a second.
fn after_jumping(scene: &Scene, seconds: usize) -> Picture {
    let mut run = Run::new(&entrant(scene, "rays-classic"));
    let tick = seconds * 60;
    for now in 0..tick {
        let mut held = Held::default();
        held.jump = (10..40).contains(&(now % 60));
        run.step(held);
    }
    let camera = Camera::following(run.recording(), tick, 40.0, Vec2::splat(500.0));
    picture(&mut run, tick, Trail::Recent, camera)
}

#[test]
fn a_large_level_makes_as_many_marks_as_a_small_one() {
    let (small, large) = (after_jumping(&tiled(50), 1), after_jumping(&tiled(5000), 1));
    let is_tile = |mark: &&Mark| matches!(mark, Mark::Fill { color, .. } if *color == Palette::DARK.solid);
    assert_eq!(small.marks.iter().filter(is_tile).count(), 28);
    assert_eq!(large.marks.len(), small.marks.len());
}

#[test]
fn a_long_recording_makes_as_many_marks_as_a_short_one() {
    let scene = tiled(50);
    assert_eq!(after_jumping(&scene, 100).marks.len(), after_jumping(&scene, 10).marks.len());
}

#[test]
fn a_moving_solid_is_drawn_where_it_is_on_that_tick() {
    let text = "format = 1\ncharacter.spawn = [0, 0]\n[[solid]]\nbox = [[-1, -1], [1, 0]]\npath = [[4, 0]]";
    let scene = Scene::parse(text, "ferry.toml").unwrap();
    let camera = Camera { center: Default::default(), scale: 20.0, size: Vec2::splat(200.0) };
    let picture = picture(&mut Run::scripted(&entrant(&scene, "rays"), &scene), 60, Trail::Recent, camera);
    let points = [(120.0, 120.0), (160.0, 120.0), (160.0, 100.0), (120.0, 100.0)].map(Vec2::from).to_vec();
    assert!(picture.marks.contains(&Mark::Fill { points, color: Palette::DARK.solid }));
}

#[test]
fn a_fault_is_marked_from_its_tick_on() {
    let mut run = played("playground", "rays-classic");
    let fault = run.faults()[0].clone();
    let camera = Camera { center: fault.place.truncate(), scale: 40.0, size: Vec2::splat(200.0) };
    for (tick, marked) in [(fault.tick - 1, false), (fault.tick, true)] {
        let names_it = |mark: &Mark| matches!(mark, Mark::Text { text, .. } if text == fault.kind.name());
        assert_eq!(picture(&mut run, tick, Trail::Whole, camera).marks.iter().any(names_it), marked);
    }
}
