//! The things that generated terrain is made of.

use crate::hunt::dice::Dice;
use fastrand::Rng;
use std::f64::consts::TAU;
use surefoot_controller::dim2::Settings;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Bounds, Crate, Level2d, Route, Shape, Solid, Spring, Tile, Walker};

type Feature = fn(&mut Yard<'_>);

pub(super) const FLOORS: [Feature; 4] =
    [|yard| yard.slab(), |yard| yard.tiles(), |yard| yard.hills(), |yard| yard.uneven_blocks()];
pub(super) const STILL: [Feature; 8] = [
    |yard| yard.rock(),
    |yard| yard.rock(),
    |yard| yard.sliver(),
    |yard| yard.wedge(),
    |yard| yard.circle(),
    |yard| yard.stairs(),
    |yard| yard.tight_gap(),
    |yard| yard.ramp(),
];
pub(super) const LIVELY: [Feature; 8] = [
    |yard| yard.one_way(),
    |yard| yard.one_way(),
    |yard| yard.platform(),
    |yard| yard.platform(),
    |yard| yard.spinner(),
    |yard| yard.ladder(),
    |yard| yard.walker(),
    |yard| yard.loose_crate(),
];

/// A level being built. Features are laid out from 0 to `width`, with the floor at about 0.
pub(super) struct Yard<'a> {
    pub level: Level2d,
    pub settings: Settings,
    pub origin: DVec2,
    pub width: f64,
    pub rng: &'a mut Rng,
}

impl Yard<'_> {
    fn size(&self) -> DVec2 {
        self.settings.size.as_dvec2()
    }

    fn somewhere(&mut self, highest: f64) -> DVec2 {
        DVec2::new(self.rng.between(0.0, self.width), self.rng.between(0.0, highest))
    }

    fn add(&mut self, shape: Shape) -> &mut Solid {
        self.level.solids.push_mut(Solid::new(shape))
    }

    fn bounds(&self, corner: DVec2, size: DVec2) -> Bounds {
        Bounds::around([self.origin + corner, self.origin + corner + size])
    }

    fn add_box(&mut self, corner: DVec2, size: DVec2) -> &mut Solid {
        let Bounds { min, max } = self.bounds(corner, size);
        self.add(Shape::Box { min, max })
    }

    /// Adds `outline`, of either winding, turned by `angle` and moved to `place`.
    fn add_polygon(&mut self, place: DVec2, angle: f64, outline: &[DVec2]) -> &mut Solid {
        let mut points: Vec<_> = outline
            .iter()
            .map(|&point| self.origin + place + DVec2::from_angle(angle).rotate(point))
            .collect();
        if points.windows(2).map(|edge| (edge[0] - points[0]).perp_dot(edge[1] - points[0])).sum::<f64>()
            < 0.0
        {
            points.reverse();
        }
        self.add(Shape::Polygon(points))
    }

    fn add_plank(&mut self, place: DVec2, angle: f64, size: DVec2) -> &mut Solid {
        self.add_polygon(
            place,
            angle,
            &[DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)].map(|corner| corner - size / 2.0),
        )
    }

    fn add_line(&mut self, points: impl IntoIterator<Item = DVec2>) -> &mut Solid {
        let points = points.into_iter().map(|point| self.origin + point).collect();
        self.add(Shape::Polyline(points))
    }

    /// An angle that is often exactly the slope limit, or 45°.
    fn slope(&mut self) -> f64 {
        let any = self.rng.between(0.5, 89.0);
        self.rng.pick(&[any, any, any, 45.0, f64::from(self.settings.body.max_slope)]).to_radians()
    }

    pub fn walls(&mut self) {
        for x in [-1.0, self.width] {
            self.add_box(DVec2::new(x, -4.0), DVec2::new(1.0, 40.0));
        }
    }

    fn slab(&mut self) {
        let overhang = self.rng.pick(&[0.0, 0.0, 100.0]);
        self.add_box(DVec2::new(-overhang, -2.0), DVec2::new(self.width + 2.0 * overhang, 2.0));
    }

    fn tiles(&mut self) {
        const ROWS: usize = 9;
        let mut rows = vec![vec![Tile::Empty; self.width as usize]; ROWS];
        let (mut height, clutter) = (2, self.rng.pick(&[0.0, 0.08, 0.25]));
        for x in 0..self.width as usize {
            let (cap, change) = self.rng.pick(&[
                (Tile::Empty, 0),
                (Tile::Empty, 0),
                (Tile::Rising, 1),
                (Tile::Falling, -1),
                (Tile::Empty, 1),
                (Tile::Empty, -1),
            ]);
            let next = (height + change).clamp(1, 5);
            for (y, row) in (0..).zip(rows.iter_mut().rev()) {
                let stray = self.rng.pick(&[Tile::Full, Tile::Full, Tile::Rising, Tile::Falling]);
                let above = if self.rng.chance(clutter) { stray } else { Tile::Empty };
                row[x] = [Tile::Full, cap, above][(y - height.min(next) + 1).clamp(0, 2) as usize];
            }
            height = next;
        }
        self.add(Shape::Tiles { origin: self.origin - DVec2::Y * 2.0, rows });
    }

    fn hills(&mut self) {
        let (longest, steepest) = (self.rng.pick(&[0.4, 1.5, 4.0]), self.rng.pick(&[0.3, 1.0, 2.5]));
        let mut points = vec![DVec2::new(-0.5, 0.0)];
        while let Some(&last) = points.last().filter(|last| last.x < self.width) {
            let run = self.rng.between(0.05, longest);
            points.push(DVec2::new(
                last.x + run,
                (last.y + run * self.rng.between(-steepest, steepest)).clamp(-2.0, 4.0),
            ));
        }
        if self.rng.bool() {
            self.add_line(points);
        } else {
            points.extend([points[points.len() - 1].with_y(-3.0), points[0].with_y(-3.0)]);
            self.add_polygon(DVec2::ZERO, 0.0, &points);
        }
    }

    /// Blocks that nearly line up, as hand-drawn tiles do.
    fn uneven_blocks(&mut self) {
        let (mut x, error) = (0.0, self.rng.pick(&[0.001, 0.01, 0.06]));
        while x < self.width {
            let (width, top) = (self.rng.between(0.3, 2.0), self.rng.between(-error, error));
            self.add_box(DVec2::new(x, -2.0), DVec2::new(width, 2.0 + top));
            x += width + self.rng.between(-error, error);
        }
    }

    fn rock(&mut self) {
        let (radius, corners) = (self.rng.between(0.15, 2.0), self.rng.u32(3..8));
        let (place, angle, squash) =
            (self.somewhere(4.0), self.rng.between(0.0, TAU), self.rng.between(0.3, 1.0));
        let corner = |index| {
            DVec2::from_angle((f64::from(index) + self.rng.between(0.0, 0.8)) * TAU / f64::from(corners))
        };
        let outline: Vec<_> =
            (0..corners).map(corner).map(|point| point * DVec2::new(radius, radius * squash)).collect();
        self.add_polygon(place, angle, &outline);
    }

    fn sliver(&mut self) {
        let (place, length, thickness) =
            (self.somewhere(4.0), self.rng.between(0.3, 5.0), self.rng.between(0.005, 0.15));
        let any = self.rng.between(0.0, TAU);
        let angle = self.rng.pick(&[any, any, 0.0, TAU / 4.0]);
        match self.rng.u32(0..3) {
            0 => self.add_plank(place, angle, DVec2::new(length, thickness)),
            1 => self.add_polygon(place, angle, &[DVec2::ZERO, DVec2::X * length, DVec2::Y * thickness]),
            _ => self.add_line([place, place + DVec2::from_angle(angle) * length]),
        };
    }

    /// Two faces that meet at a point, opening up, down or sideways.
    fn wedge(&mut self) {
        let (apex, any) = (self.somewhere(3.0), self.rng.between(0.0, TAU));
        let facing = self.rng.pick(&[TAU / 4.0, TAU / 4.0, -TAU / 4.0, any]);
        for side in [-1.0, 1.0] {
            let face = DVec2::from_angle(side * self.rng.between(0.05, 1.0)) * self.rng.between(2.0, 6.0);
            self.add_polygon(apex, facing, &[DVec2::ZERO, face, face.with_x(0.0) + DVec2::Y * side * 0.2]);
        }
    }

    fn ramp(&mut self) {
        let (place, side, length) =
            (self.somewhere(0.0), self.rng.pick(&[-1.0, 1.0]), self.rng.between(0.5, 5.0));
        let top = DVec2::from_angle(self.slope()) * DVec2::new(side * length, length);
        let back = top.with_y(0.0) + DVec2::X * side * self.rng.pick(&[0.0, 0.3, 2.0]);
        self.add_polygon(place, 0.0, &[DVec2::ZERO, top, back]);
    }

    fn circle(&mut self) {
        let largest = self.rng.pick(&[0.4, 2.0, 8.0]);
        let radius = self.rng.between(0.05, largest);
        let center = self.origin + self.somewhere(3.0) - DVec2::Y * radius * self.rng.f64();
        self.add(Shape::Circle { center, radius });
    }

    fn stairs(&mut self) {
        let (foot, side, any) =
            (self.somewhere(0.0), self.rng.pick(&[-1.0, 1.0]), self.rng.between(0.02, 0.6));
        let rise = self.rng.pick(&[any, f64::from(self.settings.body.step_height).max(0.1)]);
        let (tread, count) = (self.rng.between(0.15, 1.0), f64::from(self.rng.u32(2..7)));
        for step in (0..count as u32).map(f64::from) {
            self.add_box(
                foot + DVec2::new(side * tread * step, rise * step),
                DVec2::new(side * tread * (count - step), rise),
            );
        }
    }

    /// A corridor or a shaft of the character's own size, or very nearly.
    fn tight_gap(&mut self) {
        let (place, length) = (self.somewhere(1.5), self.rng.between(0.5, 3.0));
        let gap = self.size() + self.rng.pick(&[0.0, 0.0, 0.004, -0.004, 0.03, -0.03]);
        if self.rng.bool() {
            self.add_box(place - DVec2::X * 2.0, DVec2::new(length + 4.0, -0.5));
            self.add_box(place + DVec2::Y * gap.y, DVec2::new(length, 0.5));
        } else {
            self.add_box(place, DVec2::new(-1.0, length));
            self.add_box(place + DVec2::X * gap.x, DVec2::new(1.0, length));
        }
    }

    /// A roof that leaves room to crouch, and often exactly that.
    pub fn crawlway(&mut self) {
        let (low, high) = (f64::from(self.settings.body.crouch_height), self.size().y);
        let (any, length) = (self.rng.between(low, high), self.rng.between(0.2, 4.0));
        let corner = self.somewhere(0.0).with_y(self.rng.pick(&[low, any, any, high]));
        self.add_box(corner, DVec2::new(length, 0.5));
    }

    pub fn spring(&mut self) {
        let (corner, size) =
            (self.somewhere(2.0), DVec2::new(self.rng.between(0.1, 2.0), self.rng.between(0.1, 1.0)));
        let (Bounds { min, max }, any) = (self.bounds(corner, size), self.rng.between(0.0, TAU));
        let way = self.rng.pick(&[DVec2::Y, DVec2::Y, DVec2::X, DVec2::NEG_X, DVec2::from_angle(any)]);
        let velocity = (way * self.rng.between(3.0, 35.0)).extend(0.0);
        self.level.zones.springs.push(Spring { shape: Shape::Box { min, max }, velocity });
    }

    fn one_way(&mut self) {
        let (place, length, slope) = (self.somewhere(5.0), self.rng.between(0.5, 5.0), self.slope());
        let angle = self.rng.pick(&[0.0, 0.0, slope, -slope]);
        let bend = DVec2::new(1.0, self.rng.between(-0.8, 0.8));
        let end = place + DVec2::from_angle(angle) * length;
        match self.rng.u32(0..3) {
            0 => self.add_plank(place, angle, DVec2::new(length, 0.3)),
            1 => self.add_line([place, end]),
            _ => self.add_line([place, end, end + bend]),
        }
        .one_way = true;
    }

    fn platform(&mut self) {
        match self.rng.u32(0..6) {
            0 => self.rock(),
            1 => self.circle(),
            2 => self.one_way(),
            _ => {
                let (place, size) =
                    (self.somewhere(3.0), DVec2::new(self.rng.between(0.5, 4.0), self.rng.between(0.1, 2.0)));
                self.add_box(place, size);
            }
        }
        let stops = self.rng.u32(1..3);
        let stop = |_| {
            let along = self.rng.pick(&[DVec2::X, DVec2::Y, DVec2::ONE]);
            (along * DVec2::new(self.rng.between(-6.0, 6.0), self.rng.between(-4.0, 4.0))).extend(0.0)
        };
        let route = Route::new((0..stops).map(stop).collect(), self.rng.between(0.3, 8.0));
        self.level.solids.last_mut().into_iter().for_each(|solid| solid.route = route.clone());
    }

    fn spinner(&mut self) {
        let (place, spin) = (self.somewhere(4.0), self.rng.between(-120.0, 120.0));
        let size = DVec2::new(self.rng.between(1.0, 6.0), self.rng.between(0.15, 1.5));
        let is_one_way = self.rng.chance(0.15);
        let solid = self.add_box(place, size);
        (solid.spin, solid.one_way) = (spin, is_one_way);
    }

    fn ladder(&mut self) {
        let (foot, size) = (self.somewhere(1.0), DVec2::new(1.0, self.rng.between(1.0, 7.0)));
        self.level.ladders.push(self.bounds(foot, size));
        if self.rng.bool() {
            let top = foot + DVec2::Y * size.y;
            self.add_line([top - DVec2::X, top + DVec2::X * 2.0]).one_way = true;
        }
    }

    fn walker(&mut self) {
        let mut walker = Walker::new(self.origin + self.somewhere(6.0));
        walker.size = DVec2::new(self.rng.between(0.4, 1.5), self.rng.between(0.4, 1.5));
        walker.speed = self.rng.between(-5.0, 5.0);
        self.level.walkers.push(walker);
    }

    fn loose_crate(&mut self) {
        let (place, size) = (self.somewhere(2.0) + DVec2::Y * 5.0, DVec2::splat(self.rng.between(0.4, 1.5)));
        self.level.crates.push(Crate::new(self.bounds(place, size)));
    }
}
