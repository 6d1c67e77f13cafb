//! Where a 3D solid that travels or spins is at each moment.

use surefoot_controller::glam::{DMat3, DQuat, DVec3};
use surefoot_scenes::{Route, Solid3d};

/// How a solid moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Motion3d {
    pub route: Route,
    /// Radians a second, positive left.
    pub spin: f64,
    /// A point on the upright that it spins about, where it is drawn. It is the origin if it does not spin.
    pub pivot: DVec3,
}

impl Motion3d {
    pub fn of(solid: &Solid3d) -> Self {
        let centre = |[min, max]: [DVec3; 2]| min.midpoint(max);
        let pivot = if solid.spin == 0.0 { DVec3::ZERO } else { centre(solid.shape.bounds()) };
        Self { route: solid.route.clone(), spin: solid.spin.to_radians(), pivot }
    }

    pub fn placement(&self, seconds: f64) -> Placement3d {
        let turn =
            if self.spin == 0.0 { DQuat::IDENTITY } else { DQuat::from_rotation_y(self.spin * seconds) };
        Placement3d { pivot: self.pivot, shift: self.route.offset_at(seconds), turn }
    }

    /// The speed of its point at `place` after `seconds` is at most this.
    pub fn speed_at(&self, place: DVec3, seconds: f64) -> f64 {
        self.speed_within((place - self.pivot - self.route.offset_at(seconds)).with_y(0.0).length())
    }

    pub(super) fn speed_within(&self, radius: f64) -> f64 {
        self.spin.abs() * radius + if self.route.moves() { self.route.speed } else { 0.0 }
    }

    /// How far from the upright that it spins about the box of `corners` reaches.
    pub(super) fn radius_of(&self, [min, max]: [DVec3; 2]) -> f64 {
        (min - self.pivot).abs().max((max - self.pivot).abs()).with_y(0.0).length()
    }

    /// Everywhere that what is drawn within `corners` goes.
    pub fn sweep(&self, corners @ [min, max]: [DVec3; 2]) -> [DVec3; 2] {
        let radius = self.radius_of(corners);
        let spun = [(self.pivot - radius).with_y(min.y), (self.pivot + radius).with_y(max.y)];
        let [min, max] = if self.spin == 0.0 { corners } else { spun };
        self.route
            .path
            .iter()
            .fold([min, max], |[low, high], offset| [low.min(min + offset), high.max(max + offset)])
    }
}

/// Where a solid is at one moment, relative to where it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement3d {
    pub pivot: DVec3,
    pub shift: DVec3,
    /// About the upright.
    pub turn: DQuat,
}

impl Placement3d {
    /// Where the point of the solid that is drawn at `point` is.
    pub fn of(self, point: DVec3) -> DVec3 {
        self.spun(point, self.turn) + self.shift
    }

    /// Where the point of the solid that is at `point` is drawn.
    pub fn undo(self, point: DVec3) -> DVec3 {
        self.spun(point - self.shift, self.turn.conjugate())
    }

    /// Which way a `direction` of the solid, as it is drawn, points.
    pub fn turned(self, direction: DVec3) -> DVec3 {
        if self.turn.y == 0.0 { direction } else { (self.turn * direction).with_y(direction.y) }
    }

    fn spun(self, point: DVec3, turn: DQuat) -> DVec3 {
        if turn.y == 0.0 { point } else { (self.pivot + turn * (point - self.pivot)).with_y(point.y) }
    }

    /// A box that holds where all of the box from `min` to `max` is drawn.
    pub(super) fn undo_box(self, min: DVec3, max: DVec3) -> [DVec3; 2] {
        if self.turn.y == 0.0 {
            return [min - self.shift, max - self.shift];
        }
        let half = DMat3::from_quat(self.turn).abs() * (max - min) / 2.0;
        [-half, half].map(|corner| self.undo(min.midpoint(max)) + corner)
    }
}
