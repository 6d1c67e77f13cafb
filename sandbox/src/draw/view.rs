//! One tick of some recordings, seen through a camera.

use super::character::{Figure, draw_cast_box, draw_query};
use super::moments::Words;
use super::props::{draw_crate, draw_walker};
use super::sketch::Sketch;
use super::{Anchor, Camera, Palette, Picture, Region, terrain};
use crate::simulation::{Queries, Recording, Stage, Terrain};
use surefoot_controller::dim2::Settings;
use surefoot_controller::glam::{DVec2, Vec2};
use surefoot_scenes::Level;

/// Seconds in a recent trail.
const RECENT: f64 = 4.0;
/// In pixels.
const TRAIL_WIDTH: f32 = 1.5;
/// Pixels between the trails of one view; askew, so that they part on floors, walls and 45° slopes alike.
const TRACK_GAP: DVec2 = DVec2::new(0.9, 2.2);

/// A character that a view is about.
#[derive(Clone, Copy)]
pub(crate) struct Actor<'a> {
    pub recording: &'a Recording,
    /// Those of the tick in view.
    pub queries: &'a Queries,
}

/// How far back a trail goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trail {
    Recent,
    Whole,
}

/// What one pane shows.
pub(crate) struct View<'a> {
    pub stage: &'a Stage,
    pub tick: usize,
    /// Drawn in full. Several are told apart by name and colour.
    pub actors: &'a [Actor<'a>],
    /// Drawn as outlines, to show how far they have parted from the actors.
    pub ghosts: &'a [&'a Recording],
    pub trail: Trail,
    pub palette: &'a Palette,
}

/// The width and height of the character, which cameras are scaled by.
pub(crate) fn character_size(stage: &Stage) -> DVec2 {
    match &stage.scene.level {
        Level::Dim2(level) => level.settings.size.as_dvec2(),
        Level::Dim3(level) => {
            Vec2::new(2.0 * level.settings.body.radius, level.settings.body.height).as_dvec2()
        }
    }
}

fn settings(stage: &Stage) -> &Settings {
    match &stage.scene.level {
        Level::Dim2(level) => &level.settings,
        _ => unreachable!("2D terrain is made from a 2D level"),
    }
}

impl View<'_> {
    pub fn picture(&self, camera: Camera) -> Picture {
        let mut sketch = Sketch::new(camera, Picture::filled(camera.size, self.palette.sky));
        terrain::draw_grid(&mut sketch, self.palette);
        let Terrain::Dim2(solids) = &self.stage.terrain else { return sketch.picture };
        terrain::draw_parts(&mut sketch, solids, self.tick as f64 / self.stage.scene.hz, self.palette);
        self.draw_walkers_and_crates(&mut sketch);
        self.draw_trails(&mut sketch);
        for ghost in self.ghosts {
            self.figure(ghost).draw_ghost(&mut sketch, &ghost.frames[self.tick]);
        }
        for actor in self.actors {
            let Queries::Dim2(queries) = actor.queries else { continue };
            queries.iter().for_each(|query| draw_cast_box(&mut sketch, query, self.palette));
            self.figure(actor.recording).draw_body(&mut sketch, &actor.recording.frames[self.tick]);
            queries.iter().for_each(|query| draw_query(&mut sketch, query, self.palette));
        }
        self.annotate(&mut sketch);
        terrain::draw_scale_bar(&mut sketch, self.palette);
        sketch.picture
    }

    fn figure(&self, recording: &Recording) -> Figure {
        Figure::new(recording.controller, settings(self.stage), self.palette)
    }

    /// Each run has its own. The first actor's are drawn in full, and the other actors' as outlines.
    fn draw_walkers_and_crates(&self, sketch: &mut Sketch) {
        let Level::Dim2(level) = &self.stage.scene.level else { return };
        let crates = level.crates.iter().map(|bounds| bounds.max - bounds.min);
        let sizes = level.walkers.iter().map(|walker| walker.size).chain(crates);
        for (rank, Actor { recording, .. }) in self.actors.iter().enumerate().rev() {
            let (now, before) =
                (recording.actors_at(self.tick), recording.actors_at(self.tick.saturating_sub(1)));
            for (index, size) in sizes.clone().enumerate() {
                let region = Region::centered(now[index], size);
                if rank > 0 {
                    sketch.outline(region, 1.0, self.palette.of(recording.controller).faded(0.55));
                } else if index < level.walkers.len() {
                    draw_walker(sketch, region, (now[index].x - before[index].x).signum(), self.palette);
                } else {
                    draw_crate(sketch, region, self.palette);
                }
            }
        }
    }

    /// Faults, and over each character either its events or, among several, its name.
    fn annotate(&self, sketch: &mut Sketch) {
        let mut words = Words::default();
        for actor in self.actors {
            words.mark_faults(sketch, actor.recording, self.tick, self.palette);
        }
        match self.actors {
            [only] => words.mark_events(sketch, only.recording, self.tick, self.figure(only.recording)),
            _ => self.draw_names(sketch),
        }
    }

    /// Several trails are set a line's width apart, as on a metro map, so all show where they coincide.
    fn draw_trails(&self, sketch: &mut Sketch) {
        let camera = sketch.camera;
        for (index, Actor { recording, .. }) in self.actors.iter().enumerate() {
            let first = match self.trail {
                Trail::Recent => self.tick.saturating_sub((RECENT * recording.hz) as usize),
                Trail::Whole => 0,
            };
            let track = index as f64 - (self.actors.len() - 1) as f64 / 2.0;
            sketch.camera = camera.shifted(TRACK_GAP * track / camera.scale);
            self.figure(recording).draw_trail(sketch, &recording.frames[first..=self.tick], TRAIL_WIDTH);
        }
        sketch.camera = camera;
    }

    /// Each name stands above its character, raised clear of the names before it.
    fn draw_names(&self, sketch: &mut Sketch) {
        const ROOM: Vec2 = Vec2::new(110.0, 16.0);
        let mut taken: Vec<Vec2> = Vec::new();
        for Actor { recording, .. } in self.actors.iter().rev() {
            let figure = self.figure(recording);
            let top = figure.center(&recording.frames[self.tick]) + DVec2::Y * figure.size.y / 2.0;
            let Some(mut at) = sketch.locate(top) else { continue };
            at.y -= ROOM.y;
            while taken.iter().any(|&other| (other - at).abs().cmplt(ROOM).all()) {
                at.y -= 1.0;
            }
            taken.push(at);
            sketch.picture.text(recording.controller.name(), at, Anchor::Middle, 13.0, figure.color);
        }
    }
}
