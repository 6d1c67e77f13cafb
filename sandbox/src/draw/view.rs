//! One moment of some 2D runs, seen through a camera.

use super::character::{Figure, draw_cast_box, draw_query};
use super::moments::Words;
use super::picture::kept_whole;
use super::props::{draw_crate, draw_walker};
use super::sketch::Sketch;
use super::{Actor, Anchor, Camera, Palette, Picture, Region, Trail, terrain};
use crate::terrain::Terrain2d;
use surefoot_controller::glam::{DVec2, Vec2};

/// In pixels.
const TRAIL_WIDTH: f32 = 1.5;
/// Pixels between the trails of one view; askew, so that they part on floors, walls and 45° slopes alike.
const TRACK_GAP: DVec2 = DVec2::new(0.9, 2.2);

/// What one pane shows.
pub(crate) struct View<'a> {
    pub terrain: &'a Terrain2d,
    /// Drawn in full, and told apart by name and colour. There is at least one, and the view is at its time.
    pub actors: &'a [Actor<'a>],
    /// Drawn as outlines, to show how far they have parted from the actors.
    pub others: &'a [Actor<'a>],
    /// The one that the actors are measured against. It is drawn faintly, with its trail and its name.
    pub ghost: Option<Actor<'a>>,
    pub trail: Trail,
    pub palette: &'a Palette,
}

impl View<'_> {
    pub fn picture(&self, camera: Camera) -> Picture {
        let (mut sketch, palette) =
            (Sketch::new(camera, Picture::filled(camera.size, self.palette.sky)), self.palette);
        terrain::draw_grid(&mut sketch, palette);
        terrain::draw_parts(&mut sketch, self.terrain, self.actors[0].seconds(), palette);
        self.draw_walkers_and_crates(&mut sketch);
        if let Some(ghost) = self.ghost {
            let figure = Figure::new(ghost, palette);
            Figure { color: figure.color.faded(0.5), ..figure }.draw_trail(
                &mut sketch,
                ghost.trail(self.trail),
                TRAIL_WIDTH,
            );
            sketch.fill(&figure.region(ghost.frame()).corners(), figure.color.faded(0.2));
        }
        self.draw_trails(&mut sketch);
        for &other in self.others.iter().chain(&self.ghost) {
            Figure::new(other, palette).draw_outline(&mut sketch, other.frame());
        }
        for &actor in self.actors {
            actor.queries.iter().for_each(|query| draw_cast_box(&mut sketch, query, palette));
            Figure::new(actor, palette).draw_body(&mut sketch, actor.frame());
            actor.queries.iter().for_each(|query| draw_query(&mut sketch, query, palette));
        }
        self.annotate(&mut sketch);
        terrain::draw_scale_bar(&mut sketch, palette);
        sketch.picture
    }

    /// Each run has its own. The first actor's are drawn in full, and the other actors' as outlines.
    fn draw_walkers_and_crates(&self, sketch: &mut Sketch) {
        let level = &self.terrain.level;
        let crates = level.crates.iter().map(|each| each.size());
        let sizes = level.walkers.iter().map(|walker| walker.size).chain(crates);
        for (rank, actor) in self.actors.iter().enumerate().rev() {
            let [now, before] =
                [actor.tick, actor.tick.saturating_sub(1)].map(|tick| actor.recording.actors_at(tick));
            for (index, size) in sizes.clone().enumerate() {
                let region = Region::centered(now[index].truncate(), size);
                if rank > 0 {
                    sketch.outline(region, 1.0, actor.color(self.palette).faded(0.55));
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
        self.actors.iter().for_each(|actor| words.mark_faults(sketch, actor.faults, self.palette));
        let mut names = Vec::from_iter(self.ghost.map(|ghost| (ghost, ghost.entrant.title())));
        match self.actors {
            &[only] if self.ghost.is_none() => {
                words.mark_events(sketch, only, Figure::new(only, self.palette));
            }
            [_] => {}
            several => names.extend(several.iter().rev().map(|&actor| (actor, actor.entrant.to_string()))),
        }
        self.draw_names(sketch, names);
    }

    /// Several trails are set a line's width apart, as on a metro map, so all show where they coincide.
    fn draw_trails(&self, sketch: &mut Sketch) {
        let camera = sketch.camera;
        for (index, &actor) in self.actors.iter().enumerate() {
            let track = index as f64 - (self.actors.len() - 1) as f64 / 2.0;
            sketch.camera = camera.shifted(TRACK_GAP * track / camera.scale);
            Figure::new(actor, self.palette).draw_trail(sketch, actor.trail(self.trail), TRAIL_WIDTH);
        }
        sketch.camera = camera;
    }

    /// Each name stands above its character, raised clear of the names before it.
    fn draw_names(&self, sketch: &mut Sketch, names: Vec<(Actor<'_>, String)>) {
        const ROOM: Vec2 = Vec2::new(110.0, 16.0);
        let mut taken: Vec<Vec2> = Vec::new();
        for (actor, name) in names {
            let Some(mut at) = sketch.locate((actor.frame().feet + 2.0 * actor.to_center()).truncate())
            else {
                continue;
            };
            at.y -= ROOM.y;
            at.x = kept_whole(at.x, &name, sketch.picture.size.x);
            while taken.iter().any(|&other| (other - at).abs().cmplt(ROOM).all()) {
                at.y -= 1.0;
            }
            taken.push(at);
            sketch.picture.text(name, at, Anchor::Middle, 13.0, actor.color(self.palette));
        }
    }
}
