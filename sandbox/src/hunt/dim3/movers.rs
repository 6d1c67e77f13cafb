//! The things in generated 3D terrain that move: platforms, turntables, crates and walkers.

use super::features::{FEATURES, Yard};
use crate::hunt::dice::Dice;
use surefoot_controller::glam::{DVec3, dvec3};
use surefoot_scenes::{Crate3d, Route, Shape3d, Walker3d};

/// The four walls round the yard come first among its solids.
const WALLS: usize = 4;

impl Yard<'_> {
    /// One more feature, all of which travels.
    pub fn mover(&mut self) {
        let first = self.level.solids.len();
        let feature = self.rng.pick(&FEATURES);
        self.rng.pick(&[feature, |yard| yard.block()])(self);
        let stops = self.rng.u32(1..3);
        let stop = |_| self.rng.pick(&[DVec3::X, DVec3::Y, DVec3::ONE]) * self.vector(-4.0, 4.0);
        let route = Route::new((0..stops).map(stop).collect(), self.rng.between(0.3, 6.0));
        self.level.solids[first..].iter_mut().for_each(|solid| solid.route = route.clone());
    }

    /// A platform that rises from the floor to a landing beside it.
    pub fn lift(&mut self) {
        let (site, height, gap) =
            (self.site(0.0), self.rng.between(1.0, 4.0), self.rng.pick(&[0.0, 0.02, 0.2]));
        self.add_box(site, dvec3(-1.0, 0.0, gap), dvec3(1.0, height, 2.0));
        let first = self.level.solids.len();
        self.add_box(site, dvec3(-1.0, -0.2, -2.0), DVec3::X);
        let route = Route::new(vec![DVec3::Y * height], self.rng.between(0.5, 5.0));
        self.level.solids[first..].iter_mut().for_each(|solid| solid.route = route.clone());
    }

    /// A turntable, a sweeping arm, a tower or a block that spins, and now and then travels too.
    pub fn spinner(&mut self) {
        let (first, site) = (self.level.solids.len(), self.site(0.0));
        let (reach, top) = (self.rng.between(0.6, 3.0), self.rng.pick(&[0.0, 0.02, 0.2, 1.0, 3.0]));
        match self.rng.u32(..4) {
            0 => self.add(Shape3d::Cylinder {
                base: self.origin + site.place - DVec3::Y,
                radius: reach,
                height: top + 1.0,
            }),
            1 => self.add_box(site, dvec3(-reach, -1.0, -reach), dvec3(reach, top, reach)),
            2 => self.add_box(site, dvec3(-reach, top / 2.0, -0.1), dvec3(reach, top + 0.3, 0.1)),
            _ => self.block(),
        }
        let spin = self.rng.pick(&[-1.0, 1.0]) * self.rng.between(10.0, 180.0);
        let path = Vec::from_iter(self.rng.chance(0.2).then(|| self.vector(-2.0, 2.0)));
        for solid in &mut self.level.solids[first..] {
            (solid.spin, solid.route.path) = (spin, path.clone());
        }
    }

    /// From a pebble to a block that is too heavy to push.
    pub fn loose_crate(&mut self) {
        let (size, mass) = match self.rng.u32(..5) {
            0 => (self.vector(0.05, 0.3), self.rng.between(0.05, 2.0)),
            1 => (self.vector(0.8, 2.0), self.rng.between(200.0, 2000.0)),
            _ => (self.vector(0.4, 1.4), self.rng.between(5.0, 100.0)),
        };
        let min = self.free_place(size) - (size / 2.0).with_y(0.0);
        self.level.crates.push_mut(Crate3d::new(min, min + size)).mass = mass;
    }

    pub fn walker(&mut self) {
        let (radius, axis) = (self.rng.between(0.15, 0.5), self.rng.between(0.0, 1.2));
        let size = DVec3::splat(2.0 * radius) + DVec3::Y * axis;
        let mut walker = Walker3d::new(self.free_place(size));
        (walker.radius, walker.height) = (radius as f32, size.y as f32);
        (walker.facing, walker.speed) = (self.rng.i32(-180..180).into(), self.rng.between(0.0, 5.0));
        self.level.walkers.push(walker);
    }

    /// The middle of the underside of a body of `size`, above all that is in its column.
    fn free_place(&mut self, size: DVec3) -> DVec3 {
        let place = self.origin + self.vector(-1.0, 1.0) * (self.half_width - size / 2.0);
        let level = &self.level;
        let solids = level.solids.iter().skip(WALLS).map(|solid| solid.shape.bounds());
        let walkers = level.walkers.iter().map(|walker| {
            let (radius, top) = (f64::from(walker.radius), walker.spawn.y + f64::from(walker.height));
            [walker.spawn - radius, (walker.spawn + radius).with_y(top)]
        });
        let boxes = solids.chain(walkers).chain(level.crates.iter().map(|each| [each.min, each.max]));
        let is_in_column = |&[min, max]: &[DVec3; 2]| {
            (place - place.clamp(min, max)).with_y(0.0).abs().cmplt(size / 2.0).all()
        };
        place.with_y(boxes.filter(is_in_column).fold(self.origin.y, |top, [_, max]| top.max(max.y)))
    }
}
