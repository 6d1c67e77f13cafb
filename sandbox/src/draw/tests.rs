use super::*;
use crate::simulation::{Run, Stage};
use std::path::Path;
use std::sync::Arc;
use surefoot_controller::glam::Vec2;
use surefoot_scenes::{ControllerName, Held, Scene};

/// A floor of tiles, two deep, with the spawn on it.
fn tiled(columns: usize) -> Arc<Stage> {
    let row = "#".repeat(columns);
    let text = format!("format = 1\ncharacter.spawn = [20, 2]\n[[solid]]\ntiles = '''\n{row}\n{row}\n'''");
    Stage::new(Arc::new(Scene::parse(&text, Path::new("tiles.toml")).unwrap()))
}

/// The picture at the end of jumping on the spot once a second.
fn after_jumping(stage: &Arc<Stage>, seconds: usize) -> Picture {
    let mut run = Run::new(stage, ControllerName::RaysClassic);
    let tick = seconds * 60;
    for now in 0..tick {
        let mut held = Held::default();
        held.jump = (10..40).contains(&(now % 60));
        run.step(held);
    }
    let queries = run.queries_at(tick);
    let actors = [Actor { recording: run.recording(), queries: &queries }];
    let view =
        View { stage, tick, actors: &actors, ghosts: &[], trail: Trail::Recent, palette: &Palette::DARK };
    view.picture(Camera::following(run.recording(), tick, 40.0, Vec2::splat(500.0)))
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
    let stage = tiled(50);
    assert_eq!(after_jumping(&stage, 100).marks.len(), after_jumping(&stage, 10).marks.len());
}

#[test]
fn a_moving_solid_is_drawn_where_it_is_on_that_tick() {
    let text = "format = 1\ncharacter.spawn = [0, 0]\n[[solid]]\nbox = [[-1, -1], [1, 0]]\npath = [[4, 0]]";
    let stage = Stage::new(Arc::new(Scene::parse(text, Path::new("ferry.toml")).unwrap()));
    let view = View {
        stage: &stage,
        tick: 60,
        actors: &[],
        ghosts: &[],
        trail: Trail::Recent,
        palette: &Palette::DARK,
    };
    let picture = view.picture(Camera { center: Default::default(), scale: 20.0, size: Vec2::splat(200.0) });
    let points = [(120.0, 120.0), (160.0, 120.0), (160.0, 100.0), (120.0, 100.0)].map(Vec2::from).to_vec();
    assert!(picture.marks.contains(&Mark::Fill { points, color: Palette::DARK.solid }));
}

#[test]
fn a_fault_is_marked_from_its_tick_on() {
    let stage = Stage::new(Arc::new(Scene::open("playground").unwrap()));
    let mut run = Run::scripted(&stage, ControllerName::RaysClassic);
    let fault = run.recording().faults[0].clone();
    let camera = Camera { center: fault.place.truncate(), scale: 40.0, size: Vec2::splat(200.0) };
    for (tick, marked) in [(fault.tick - 1, false), (fault.tick, true)] {
        let queries = run.queries_at(tick);
        let actors = [Actor { recording: run.recording(), queries: &queries }];
        let view = View {
            stage: &stage,
            tick,
            actors: &actors,
            ghosts: &[],
            trail: Trail::Whole,
            palette: &Palette::DARK,
        };
        let names_it = |mark: &Mark| matches!(mark, Mark::Text { text, .. } if text == fault.kind.name());
        assert_eq!(view.picture(camera).marks.iter().any(names_it), marked);
    }
}
