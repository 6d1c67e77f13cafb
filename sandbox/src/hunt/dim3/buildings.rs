//! Generated terrain that is built: doors, windows, railings and posts.

use super::features::{Site, Yard};
use crate::hunt::dice::Dice;
use surefoot_controller::glam::{DVec3, dvec3};
use surefoot_scenes::Shape3d;

impl Yard<'_> {
    pub fn door(&mut self) {
        let sill = self.rng.pick(&[0.0, 0.0, 0.03, 0.15]);
        self.wall_with_opening(sill);
    }

    pub fn window(&mut self) {
        let sill = self.rng.between(0.5, 2.5);
        self.wall_with_opening(sill);
    }

    /// An opening from a little under the character's size to a few times that, perhaps with a floor behind it.
    fn wall_with_opening(&mut self, sill: f64) {
        let (site, body, depth) = (self.site(0.0), self.settings.body, self.rng.between(0.1, 0.8));
        let half = f64::from(body.radius) * self.rng.between(0.9, 3.0);
        let lintel = sill + f64::from(body.height) * self.rng.between(0.9, 1.6);
        let top = lintel + self.rng.between(0.2, 2.0);
        for side in [-1.0, 1.0] {
            self.add_box(site, dvec3(side * half, 0.0, 0.0), dvec3(side * (half + 1.2), top, depth));
        }
        self.add_box(site, dvec3(-half, lintel, 0.0), dvec3(half, top, depth));
        let back = depth + self.rng.pick(&[0.0, 1.5]);
        self.add_box(site, dvec3(-half, -0.5, 0.0), dvec3(half, sill, back));
    }

    /// A fence of thin posts, with a rail or a panel between them.
    pub fn railing(&mut self) {
        let (site, height, half) = (self.site(0.0), self.rng.between(0.4, 2.2), self.rng.between(0.01, 0.08));
        let spacing = self.rng.between(0.3, 1.2);
        for post in (-2..=2).map(f64::from) {
            self.post(site, DVec3::X * post * spacing, height + 0.1);
        }
        let bottom = self.rng.pick(&[0.0, height - 0.08]);
        self.add_box(site, dvec3(-2.0 * spacing, bottom, -half), dvec3(2.0 * spacing, height, half));
    }

    fn post(&mut self, site: Site, foot: DVec3, height: f64) {
        let radius = self.rng.between(0.02, 0.12);
        if self.rng.bool() {
            self.add(Shape3d::Cylinder { base: self.origin + site.place + site.turn * foot, radius, height });
        } else {
            self.add_box(site, foot - dvec3(radius, 0.0, radius), foot + dvec3(radius, height, radius));
        }
    }

    /// A ledge beside a taller wall, with posts on it.
    pub fn terrace(&mut self) {
        let (site, height) = (self.site(0.0), self.rng.between(0.6, 3.0));
        self.add_box(site, dvec3(-2.0, 0.0, 0.0), dvec3(0.0, height, 2.0));
        let front = self.rng.pick(&[0.0, 0.0, -0.3, 0.3]);
        self.add_box(site, dvec3(0.0, 0.0, front), dvec3(1.5, height + 2.5, 2.0));
        for _ in 0..self.rng.u32(..3) {
            let foot = dvec3(self.rng.between(-2.0, 0.0), height, self.rng.between(0.1, 0.8));
            self.post(site, foot, 1.0);
        }
    }
}
