//! The things that generated 3D terrain is made of.

use crate::hunt::dice::Dice;
use fastrand::Rng;
use std::f64::consts::TAU;
use surefoot_controller::dim3::Settings;
use surefoot_controller::glam::{DQuat, DVec3, dvec3};
use surefoot_scenes::{Climbable, Level3d, Shape3d, Solid3d, Spring};

pub(super) type Feature = fn(&mut Yard<'_>);

pub(super) const FLOORS: [Feature; 5] = [
    |yard| yard.heightfield(),
    |yard| yard.slab(),
    |yard| yard.slab(),
    |yard| yard.uneven_blocks(),
    |yard| yard.hills(),
];
pub(super) const FEATURES: [Feature; 19] = [
    |yard| yard.rock(),
    |yard| yard.rock(),
    |yard| yard.block(),
    |yard| yard.sliver(),
    |yard| yard.wedge(),
    |yard| yard.tower(),
    |yard| yard.stairs(),
    |yard| yard.tight_gap(),
    |yard| yard.ramp(),
    |yard| yard.brick_wall(),
    |yard| yard.house(),
    |yard| yard.tiled_face(),
    |yard| yard.coursed_face(),
    |yard| yard.rough_rock(),
    |yard| yard.rough_rock(),
    |yard| yard.door(),
    |yard| yard.window(),
    |yard| yard.railing(),
    |yard| yard.terrace(),
];

/// Where a feature stands, and how it is turned.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub place: DVec3,
    pub turn: DQuat,
}

pub(super) const CENTRE: Site = Site { place: DVec3::ZERO, turn: DQuat::IDENTITY };

/// A level being built. Features lie within `half_width` of `origin`, with the floor at about its height.
pub(super) struct Yard<'a> {
    pub level: Level3d,
    pub settings: Settings,
    pub origin: DVec3,
    pub half_width: f64,
    pub rng: &'a mut Rng,
}

impl Yard<'_> {
    pub fn vector(&mut self, low: f64, high: f64) -> DVec3 {
        DVec3::from([(); 3].map(|()| self.rng.between(low, high)))
    }

    /// An upright site, square to the axes half the time.
    pub fn site(&mut self, highest: f64) -> Site {
        let place = self.vector(-self.half_width, self.half_width).with_y(self.rng.between(0.0, highest));
        let yaw = self.rng.between(0.0, TAU);
        Site { place, turn: self.rng.pick(&[DQuat::IDENTITY, DQuat::from_rotation_y(yaw)]) }
    }

    fn tilted_site(&mut self, highest: f64) -> Site {
        Site { turn: DQuat::from_scaled_axis(self.vector(-1.5, 1.5)), ..self.site(highest) }
    }

    /// An angle that is often exactly a limit, or 45°.
    fn slope(&mut self) -> f64 {
        let (any, settings) = (self.rng.between(1.0, 88.0), self.settings);
        let limits = [settings.body.max_slope, 90.0 - settings.climb.max_lean].map(f64::from);
        self.rng.pick(&[any, any, any, 45.0, limits[0], limits[1]]).to_radians()
    }

    pub fn add(&mut self, shape: Shape3d) {
        if !shape.triangles().is_empty() {
            self.level.solids.push_mut(Solid3d::new(shape)).climbable =
                Climbable::Whole(self.rng.chance(0.8));
        }
    }

    fn add_hull(&mut self, site: Site, points: impl IntoIterator<Item = DVec3>) {
        let placed = points.into_iter().map(|point| self.origin + site.place + site.turn * point);
        self.add(Shape3d::Hull(placed.collect()));
    }

    pub fn add_box(&mut self, site: Site, a: DVec3, b: DVec3) {
        if site.turn == DQuat::IDENTITY {
            let place = self.origin + site.place;
            self.add(Shape3d::Box { min: place + a.min(b), max: place + a.max(b) });
        } else {
            self.add_prism(site, [a.x, b.x], &[(a.z, a.y), (a.z, b.y), (b.z, a.y), (b.z, b.y)]);
        }
    }

    /// The hull of a `profile` of (z, y) points at each of the `ends` along x.
    pub fn add_prism(&mut self, site: Site, ends: [f64; 2], profile: &[(f64, f64)]) {
        self.add_hull(site, profile.iter().flat_map(|&(z, y)| ends.map(|x| dvec3(x, y, z))));
    }

    pub fn enclose(&mut self) {
        let (inner, outer) = (self.half_width, self.half_width + 1.0);
        for side in [-1.0, 1.0] {
            self.add_box(CENTRE, dvec3(side * inner, -2.0, -outer), dvec3(side * outer, 30.0, outer));
            self.add_box(CENTRE, dvec3(-inner, -2.0, side * inner), dvec3(inner, 30.0, side * outer));
        }
        // Climbing the fence would take up most of a life, so only its first wall may be climbable.
        self.level.solids[1..].iter_mut().for_each(|wall| wall.climbable = Climbable::Whole(false));
    }

    fn slab(&mut self) {
        let half = self.half_width + self.rng.pick(&[0.0, 0.0, 0.0, 100.0]);
        self.add_box(CENTRE, dvec3(-half, -2.0, -half), dvec3(half, 0.0, half));
    }

    /// The corners of the cells, `size` wide, that cover the yard.
    fn cells(&self, size: f64) -> impl Iterator<Item = DVec3> + use<> {
        let (count, start) = ((2.0 * self.half_width / size).ceil() as u32, -self.half_width);
        (0..count * count).map(move |i| {
            dvec3(start + size * f64::from(i % count), 0.0, start + size * f64::from(i / count))
        })
    }

    /// Blocks that nearly line up, as hand-placed ones do.
    fn uneven_blocks(&mut self) {
        let (size, error) = (self.rng.pick(&[1.0, 2.0]), self.rng.pick(&[0.0, 0.001, 0.01, 0.06, 0.4]));
        for corner in self.cells(size) {
            let far = corner + dvec3(size, 0.0, size) + self.vector(-error, error);
            self.add_box(CENTRE, corner.with_y(-2.0), far);
        }
    }

    /// A height field, with a hull under each of its triangles.
    fn hills(&mut self) {
        let size = self.rng.pick(&[1.0, 2.0]);
        let (height, seed) = (size * self.rng.pick(&[0.2, 0.8, 1.6]), self.rng.u64(..));
        let raised = |point: DVec3| {
            let key = seed ^ point.x.to_bits().rotate_left(17) ^ point.z.to_bits().rotate_left(41);
            point.with_y(Rng::with_seed(key).f64() * height)
        };
        for corner in self.cells(size) {
            for middle in [DVec3::X, DVec3::Z] {
                let plan = [corner, corner + middle * size, corner + dvec3(size, 0.0, size)];
                self.add_hull(CENTRE, plan.into_iter().flat_map(|point| [point.with_y(-2.0), raised(point)]));
            }
        }
    }

    fn rock(&mut self) {
        let (site, size) = (self.tilted_site(2.5), self.vector(0.2, 2.0));
        let points: Vec<_> = (0..self.rng.u32(4..12)).map(|_| self.vector(-1.0, 1.0) * size).collect();
        self.add_hull(site, points);
    }

    pub fn block(&mut self) {
        let site = if self.rng.chance(0.3) { self.tilted_site(2.0) } else { self.site(2.0) };
        let half = self.vector(0.1, 1.6);
        self.add_box(site, -half, half);
    }

    fn sliver(&mut self) {
        let site = if self.rng.bool() { self.tilted_site(3.0) } else { self.site(3.0) };
        let mut half = self.vector(0.1, 2.5);
        half[self.rng.u32(..3) as usize] = self.rng.between(0.003, 0.05);
        self.add_box(site, -half, half);
    }

    /// Two faces that meet in a line, opening up or any other way.
    fn wedge(&mut self) {
        let site = if self.rng.bool() { self.tilted_site(2.0) } else { self.site(1.0) };
        for side in [-1.0, 1.0] {
            let (rise, run) = self.rng.between(0.5, 1.52).sin_cos();
            self.add_prism(
                site,
                [-2.0, 2.0],
                &[(0.0, 0.0), (side * run * 3.0, rise * 3.0), (side * (run * 3.0 + 0.2), 0.0)],
            );
        }
    }

    fn tower(&mut self) {
        let (highest, widest) = (self.rng.pick(&[0.0, 0.0, 2.0]), self.rng.pick(&[0.3, 2.0]));
        let base = self.origin + self.site(highest).place;
        let (radius, height) = (self.rng.between(0.03, widest), self.rng.between(0.1, 5.0));
        self.add(Shape3d::Cylinder { base, radius, height });
    }

    fn stairs(&mut self) {
        let (site, any) = (self.site(0.0), self.rng.between(0.02, 0.6));
        let rise = self.rng.pick(&[any, f64::from(self.settings.body.step_height).max(0.1)]);
        let (tread, count) = (self.rng.between(0.15, 1.0), self.rng.u32(2..7));
        let (nosing, back) = (self.rng.pick(&[rise, rise, 0.02]), tread * f64::from(count));
        for step in (1..=count).map(f64::from) {
            self.add_box(
                site,
                dvec3(-1.5, rise * step - nosing, tread * (step - 1.0)),
                dvec3(1.5, rise * step, back),
            );
        }
    }

    /// A corridor of the character's own size, or very nearly.
    fn tight_gap(&mut self) {
        let (site, body) = (self.site(0.0), self.settings.body);
        let (length, spare) =
            (self.rng.between(0.5, 3.0), self.rng.pick(&[0.0, 0.0, 0.004, -0.004, 0.03, -0.03, 0.2]));
        let (half, height) = (f64::from(body.radius) + spare / 2.0, f64::from(body.height) + spare);
        for side in [-1.0, 1.0] {
            self.add_box(site, dvec3(side * half, 0.0, 0.0), dvec3(side * 1.2, 3.0, length));
        }
        if self.rng.bool() {
            self.add_box(site, dvec3(-1.2, height, -1.0), dvec3(1.2, height + 0.3, length));
        }
    }

    /// A roof that leaves room to crouch, and often exactly that.
    pub fn crawlway(&mut self) {
        let (low, high) = (f64::from(self.settings.body.crouch_height), f64::from(self.settings.body.height));
        let (any, site, half) = (self.rng.between(low, high), self.site(0.0), self.vector(0.2, 2.0));
        let height = self.rng.pick(&[low, any, any, high]);
        self.add_box(site, (-half).with_y(height), half.with_y(height + 0.3));
    }

    pub fn spring(&mut self) {
        let (min, any) = (self.origin + self.site(1.5).place, self.vector(-1.0, 1.0).normalize_or(DVec3::Y));
        let shape = Shape3d::Box { min, max: min + self.vector(0.2, 2.0) };
        let velocity = self.rng.pick(&[DVec3::Y, DVec3::Y, DVec3::X, any, any]) * self.rng.between(2.0, 15.0);
        self.level.zones.springs.push(Spring { shape, velocity });
    }

    fn ramp(&mut self) {
        let (site, length) = (self.site(0.0), self.rng.between(0.5, 5.0));
        let (rise, run) = self.slope().sin_cos();
        let back = run * length + self.rng.pick(&[0.0, 0.3, 2.0]);
        self.add_prism(site, [-1.5, 1.5], &[(0.0, 0.0), (run * length, rise * length), (back, 0.0)]);
    }

    /// A wall of blocks that stick out unevenly, some of them missing.
    fn brick_wall(&mut self) {
        let (site, size, error) =
            (self.site(0.0), self.vector(0.4, 1.4), self.rng.pick(&[0.0, 0.002, 0.05, 0.3]));
        for brick in 0..12 {
            let corner =
                size * dvec3(f64::from(brick % 3), f64::from(brick / 3), self.rng.between(-1.0, 1.0) * error);
            if self.rng.chance(0.9) {
                self.add_box(site, corner, corner + size);
            }
        }
    }

    /// A leaning wall with a sloped top, and perhaps an eave or a roof over it.
    fn house(&mut self) {
        let (site, height, depth) = (self.site(0.0), self.rng.between(0.5, 4.0), self.rng.between(0.2, 2.5));
        let lip = height * self.rng.pick(&[0.0, 0.0, 0.2, -0.2, 0.57, -0.57]);
        let peak = height + (depth * self.slope().tan()).min(3.0) * self.rng.pick(&[0.0, 1.0]);
        self.add_prism(
            site,
            [-1.5, 1.5],
            &[(0.0, 0.0), (lip, height), (lip + depth, peak), (lip.max(0.0) + depth, 0.0)],
        );
        if self.rng.bool() {
            let front = dvec3(-1.5, height + self.rng.between(-0.5, 2.2), lip - self.rng.between(-0.3, 1.0));
            self.add_box(site, front, front + dvec3(3.0, 0.2, 2.0));
        }
    }
}
