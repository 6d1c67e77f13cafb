//! Which part of the level a picture shows.

use crate::record::{Frame, Recording};
use crate::terrain::Terrain2d;
use surefoot_controller::glam::{DVec2, Vec2};

/// Seconds of movement that a following camera averages, sideways and vertically. The second
/// outlasts a jump, so the ground stays in view.
const FOLLOW_TIME: DVec2 = DVec2::new(0.2, 1.2);
/// How far a following camera may lag, as a share of the picture.
const MOST_LAG: f64 = 0.27;
/// The least and the most pixels that a character takes in a view of a whole level. Below the first,
/// nothing could be made out, and a picture would cost as much as the level is large.
const SURVEY_SIZE: (f64, f64) = (4.0, 40.0);
/// Characters of room around what an overview frames.
const MARGIN: f64 = 2.5;

/// An upright box of the level, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Region {
    pub min: DVec2,
    pub max: DVec2,
}

impl Region {
    /// The smallest region that holds every finite one of `points`; the origin if there is none.
    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let mut points = points.into_iter().filter(|point| point.is_finite());
        let first = points.next().unwrap_or_default();
        let (min, max) = points.fold((first, first), |(min, max), point| (min.min(point), max.max(point)));
        Self { min, max }
    }

    /// All of a level.
    pub fn of_level(terrain: &Terrain2d) -> Self {
        Self { min: terrain.bounds.min, max: terrain.bounds.max }
    }

    pub fn centered(center: DVec2, size: DVec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    pub fn grown(self, margin: DVec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// With the room that an overview leaves for a character of size `body`.
    pub fn with_margin(self, body: DVec2) -> Self {
        self.grown(DVec2::splat(MARGIN * body.max_element()))
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn center(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn contains(self, point: DVec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Counter-clockwise from the lower left.
    pub fn corners(self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }
}

/// Maps metres, y up, to the pixels of a picture, y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The place in the middle of the picture.
    pub center: DVec2,
    /// Pixels to a metre.
    pub scale: f64,
    /// The picture's size in pixels.
    pub size: Vec2,
}

impl Camera {
    /// Shows the whole of `region`.
    pub fn framing(region: Region, size: Vec2) -> Self {
        Self { center: region.center(), scale: (size.as_dvec2() / region.size()).min_element(), size }
    }

    /// Shows the whole of `level` or, if that is too large, as much as it can around `feet`.
    pub fn surveying(level: Region, feet: DVec2, body: DVec2, size: Vec2) -> Self {
        let (level, (least, most)) = (level.with_margin(body), SURVEY_SIZE);
        let scale =
            (Self::framing(level, size).scale * body.max_element()).clamp(least, most) / body.max_element();
        let slack = (level.size() - size.as_dvec2() / scale).max(DVec2::ZERO) / 2.0;
        let feet = if feet.is_finite() { feet } else { level.center() };
        Self { center: level.center() + (feet - level.center()).clamp(-slack, slack), scale, size }
    }

    /// Follows the feet. It has no memory, so a tick looks the same however it was reached.
    pub fn following(recording: &Recording, tick: usize, scale: f64, size: Vec2) -> Self {
        let span = (FOLLOW_TIME * recording.hz).ceil();
        let place = |frame: &Frame| Some(frame.feet.truncate()).filter(|feet| feet.is_finite());
        let recent: Vec<_> =
            recording.frames[..=tick].iter().rev().filter_map(place).take(span.y as usize).collect();
        let now = recent.first().copied().unwrap_or_default();
        let lag_over =
            |ticks: f64| recent.iter().take(ticks as usize).map(|&feet| feet - now).sum::<DVec2>() / ticks;
        let lag = DVec2::new(lag_over(span.x).x, lag_over(span.y).y);
        let most = size.as_dvec2() / scale * MOST_LAG;
        Self { center: now + lag.clamp(-most, most), scale, size }
    }

    pub fn shifted(self, by: DVec2) -> Self {
        Self { center: self.center + by, ..self }
    }

    pub fn to_pixels(self, place: DVec2) -> Vec2 {
        let offset = (place - self.center) * self.scale;
        self.size / 2.0 + Vec2::new(offset.x as f32, -offset.y as f32)
    }

    /// What is in view.
    pub fn region(self) -> Region {
        Region::centered(self.center, self.size.as_dvec2() / self.scale)
    }
}
