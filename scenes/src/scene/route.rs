//! How a solid moves on its `path`.

use glam::DVec3;

/// Offsets that a solid visits from where it is drawn, there and back, at a steady speed.
/// A 2D route has z = 0 throughout.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The offsets, in order. With none, the solid stays still.
    pub path: Vec<DVec3>,
    /// In metres a second.
    pub speed: f64,
}

impl Default for Route {
    fn default() -> Self {
        Self::new(Vec::new(), 2.0)
    }
}

impl Route {
    /// The route through `path` at `speed`.
    pub fn new(path: Vec<DVec3>, speed: f64) -> Self {
        Self { path, speed }
    }

    /// Whether the solid ever leaves where it is drawn.
    pub fn moves(&self) -> bool {
        self.speed > 0.0 && self.length() > 0.0
    }

    /// How far the solid is from where it is drawn, `seconds` after the start.
    pub fn offset_at(&self, seconds: f64) -> DVec3 {
        if !self.moves() {
            return DVec3::ZERO;
        }
        let length = self.length();
        let mut left = length - ((seconds * self.speed).rem_euclid(2.0 * length) - length).abs();
        for (from, to) in self.legs() {
            let leg = from.distance(to);
            if left < leg {
                return from.lerp(to, left / leg);
            }
            left -= leg;
        }
        self.path.last().copied().unwrap_or_default()
    }

    /// The length of the way there, in metres.
    pub fn length(&self) -> f64 {
        self.legs().map(|(from, to)| from.distance(to)).sum()
    }

    fn legs(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        std::iter::once(DVec3::ZERO).chain(self.path.iter().copied()).zip(self.path.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_goes_there_and_back_and_round_again() {
        let route = Route::new(vec![DVec3::ZERO, DVec3::X * 2.0, DVec3::new(2.0, 4.0, 0.0)], 2.0);
        let offsets =
            [0.0, 0.5, 2.0, 3.0, 4.0, 6.0, 6.5].map(|time| route.offset_at(time).truncate().to_array());
        assert_eq!(offsets, [[0., 0.], [1., 0.], [2., 2.], [2., 4.], [2., 2.], [0., 0.], [1., 0.]]);
    }
}
