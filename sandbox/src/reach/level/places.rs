//! Surfaces that a walk joins, grouped into places. Each moving solid is one place.

use super::surfaces::{LIP, Surface};
use crate::terrain::{Part, Terrain2d};
use surefoot_controller::dim2::Settings;
use surefoot_controller::glam::DVec2;
use surefoot_controller::rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use surefoot_controller::rapier2d::prelude::Aabb;
use surefoot_scenes::Bounds;

/// Metres between the feet and a track on which they stand: a controller's gap, or a circle's facet.
const UNDERFOOT: f64 = 0.06;

pub(in crate::reach) struct Place {
    /// Around everywhere that the feet are while they stand on it.
    pub bounds: Bounds,
    pub moves: bool,
}

pub(in crate::reach) struct Places {
    /// From left to right.
    pub surfaces: Vec<Surface>,
    /// For each surface, the index of its place.
    pub of_surface: Vec<usize>,
    pub all: Vec<Place>,
    /// For each moving solid, its place.
    pub of_mover: Vec<Option<usize>>,
    tracks: Bvh,
    half_width: f64,
    /// Metres from the feet to a track that still count as on it.
    tolerance: f64,
}

impl Places {
    pub fn new(terrain: &Terrain2d, settings: &Settings, surfaces: Vec<Surface>) -> Self {
        let tracks = surfaces.iter().map(|surface| Bounds::around(surface.track));
        let boxes: Vec<_> = tracks.map(|track| Aabb::new(track.min.as_vec2(), track.max.as_vec2())).collect();
        let gap = settings.rapier.offset.max(settings.shape_cast.shell_radius);
        let mut places = Self {
            of_surface: vec![usize::MAX; surfaces.len()],
            surfaces,
            all: Vec::new(),
            of_mover: vec![None; terrain.movers.len()],
            tracks: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            half_width: f64::from(settings.size.x) / 2.0,
            tolerance: UNDERFOOT + f64::from(gap),
        };
        let step = DVec2::new(1.5 * LIP, LIP.max(f64::from(settings.body.step_height)));
        for first in 0..places.surfaces.len() {
            match places.surfaces[first].mover {
                Some(mover) => places.add_to_mover(terrain, mover, first),
                None if places.of_surface[first] == usize::MAX => places.add_walk_from(first, step),
                None => {}
            }
        }
        places
    }

    /// The place that grounded `feet` stand on after `seconds`. A wedge between two slides is none.
    pub fn under(&self, terrain: &Terrain2d, feet: DVec2, seconds: f64) -> Option<usize> {
        let distance = |surface: usize| self.surfaces[surface].track_at(feet.x).distance(feet);
        let near = self.still_near(Bounds { min: feet - self.tolerance, max: feet + self.tolerance });
        let nearest = near.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let still = nearest.filter(|&surface| distance(surface) <= self.tolerance);
        still.map(|surface| self.of_surface[surface]).or_else(|| self.mover_under(terrain, feet, seconds))
    }

    fn mover_under(&self, terrain: &Terrain2d, feet: DVec2, seconds: f64) -> Option<usize> {
        let sole = DVec2::new(self.half_width, 0.0);
        let touches = |part: &&Part| {
            let placement = terrain.placement(part, seconds);
            let drawn = Bounds::around([feet - sole, feet + sole].map(|end| placement.undo(end)));
            (drawn.min - self.tolerance).cmple(part.bounds.max).all()
                && (drawn.max + self.tolerance).cmpge(part.bounds.min).all()
        };
        let near = terrain.near(feet - sole - self.tolerance, feet + sole + self.tolerance);
        near.filter(touches).find_map(|part| self.of_mover[part.mover?])
    }

    /// The still surfaces whose tracks may come within `region`.
    fn still_near(&self, region: Bounds) -> impl Iterator<Item = usize> {
        let (min, max) = (region.min.as_vec2(), region.max.as_vec2());
        let leaves =
            self.tracks.leaves(move |node| node.mins().cmple(max).all() && min.cmple(node.maxs()).all());
        leaves.map(|index| index as usize).filter(|&index| self.surfaces[index].mover.is_none())
    }

    fn add_to_mover(&mut self, terrain: &Terrain2d, mover: usize, surface: usize) {
        let Surface { from, to, .. } = self.surfaces[surface];
        let Bounds { min, max } = terrain.movers[mover].sweep(Bounds::around([from, to]));
        let bounds = Bounds { min: min - DVec2::X * self.half_width, max: max + DVec2::X * self.half_width };
        let place = *self.of_mover[mover].get_or_insert_with(|| {
            self.all.push(Place { bounds, moves: true });
            self.all.len() - 1
        });
        self.all[place].bounds = self.all[place].bounds.union(bounds);
        self.of_surface[surface] = place;
    }

    /// Makes a place of `first` and every surface that a walk from it gets to, over gaps of up to `step`.
    fn add_walk_from(&mut self, first: usize, step: DVec2) {
        let (place, mut bounds) = (self.all.len(), Bounds::around(self.surfaces[first].track));
        let mut open = vec![first];
        self.of_surface[first] = place;
        while let Some(here) = open.pop() {
            let track = Bounds::around(self.surfaces[here].track);
            bounds = bounds.union(track);
            let near = self.still_near(Bounds { min: track.min - step, max: track.max + step });
            let is_new = |&other: &usize| {
                self.of_surface[other] == usize::MAX
                    && meet(&self.surfaces[here], &self.surfaces[other], step)
            };
            let known = open.len();
            open.extend(near.filter(is_new));
            open[known..].iter().for_each(|&other| self.of_surface[other] = place);
        }
        self.all.push(Place { bounds, moves: false });
    }
}

/// Whether one track carries on where the other ends, or lies along it. A fork is neither.
fn meet(a: &Surface, b: &Surface, step: DVec2) -> bool {
    let ends_on = |ends: &Surface, other: &Surface| {
        ends.track.iter().filter(|end| (other.track_at(end.x) - **end).abs().cmple(step).all()).count()
    };
    ends_on(a, b) + ends_on(b, a) >= 2
}
