//! The questions that the rules ask about a capsule among the solids.

use super::geometry::Axis;
use crate::terrain::Terrain3d;
use surefoot_controller::dim3::Settings;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::Level3d;

/// A path is tested at no more than this many places.
const MOST_SAMPLES: f64 = 512.0;

/// A gap of this many metres is a touch.
const TOUCH: f64 = 0.001;
/// A change of distance of this many metres is more than rounding.
const CLOSER: f64 = 1e-6;
/// Surfaces within this many metres of each other are flush.
const FLUSH: f64 = 5e-5;

/// Where the feet are, and when.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub feet: DVec3,
    pub seconds: f64,
}

impl Placed {
    pub fn moved(self, by: DVec3) -> Self {
        Self { feet: self.feet + by, ..self }
    }
}

/// How near a solid is to the capsule's surface; negative inside it.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub width: f64,
    pub solid: usize,
    pub is_climbable: bool,
}

/// The nearest point of one convex part.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub gap: Gap,
    pub point: DVec3,
    /// Towards the capsule; zero if the axis is in the part.
    pub normal: DVec3,
}

impl Contact {
    /// Whether `other` is only the edge of a part that carries on this face, or falls away behind it.
    fn hides(&self, other: &Self) -> bool {
        // Ground at a slight angle to a steep face is all but flush with it, and still holds a capsule that touches it.
        let lead = if other.normal.y > FLUSH { FLUSH } else { 0.0 };
        other.gap.width > self.gap.width + lead
            && self.normal.dot(other.normal) > 0.5
            && (other.point - self.point).dot(self.normal) < FLUSH
    }
}

/// The level, as the character's capsule meets it.
pub(super) struct Surroundings<'a> {
    pub level: &'a Level3d,
    pub settings: &'a Settings,
    terrain: &'a Terrain3d,
    pub radius: f64,
    height: f64,
}

impl<'a> Surroundings<'a> {
    pub fn new(terrain: &'a Terrain3d, settings: &'a Settings) -> Self {
        let body = settings.body;
        Self {
            level: &terrain.level,
            settings,
            terrain,
            radius: body.radius.into(),
            height: body.height.into(),
        }
    }

    /// Each gap of at most `margin`. A negative margin asks about a capsule shrunk by that much.
    pub fn gaps(&self, at: Placed, margin: f64) -> impl Iterator<Item = Gap> {
        let (reach, length) = (self.radius + margin, (self.height - 2.0 * self.radius).max(0.0));
        let low = DVec3::new(at.feet.x, at.feet.y + self.radius, at.feet.z);
        let parts = self.terrain.near(low - reach, low + DVec3::Y * length + reach, at.seconds);
        let gaps = parts.map(move |(part, offset)| {
            let distance = Axis { low: offset.undo(low), length }.distance_to(&part.piece, reach);
            Gap { width: distance - self.radius, solid: part.solid, is_climbable: part.is_climbable }
        });
        gaps.filter(move |gap| gap.width <= margin)
    }

    /// The same level, as a ball meets it. The ball's lowest point stands for the feet.
    pub fn ball(&self, radius: f64) -> Self {
        Self { radius, height: 2.0 * radius, ..*self }
    }

    /// The nearest point of each part within `margin`.
    pub fn contacts(&self, at: Placed, margin: f64) -> impl Iterator<Item = Contact> {
        let (reach, length) = (self.radius + margin, (self.height - 2.0 * self.radius).max(0.0));
        let low = DVec3::new(at.feet.x, at.feet.y + self.radius, at.feet.z);
        let parts = self.terrain.near(low - reach, low + DVec3::Y * length + reach, at.seconds);
        parts.filter_map(move |(part, offset)| {
            let way = Axis { low: offset.undo(low), length }.way_from(&part.piece, reach);
            let here = Some(way.length()).filter(|&here| here <= reach)?;
            let end = low + DVec3::Y * if way.y < 0.0 { length } else { 0.0 };
            let gap = Gap { width: here - self.radius, solid: part.solid, is_climbable: part.is_climbable };
            Some(Contact { gap, point: end - way, normal: way.normalize_or_zero() })
        })
    }

    /// The contacts within `margin` that a player would see, the nearest first: joints in a face are left out.
    pub fn faces(&self, at: Placed, margin: f64) -> Vec<Contact> {
        let mut all: Vec<_> = self.contacts(at, margin).collect();
        all.sort_by(|a, b| a.gap.width.total_cmp(&b.gap.width).then(a.gap.solid.cmp(&b.gap.solid)));
        all.iter().filter(|face| !all.iter().any(|nearer| nearer.hides(face))).copied().collect()
    }

    /// How far `solid` moves between two times.
    pub fn shift(&self, solid: usize, from: f64, to: f64) -> DVec3 {
        let route = &self.level.solids[solid].route;
        route.offset_at(to) - route.offset_at(from)
    }

    /// The narrowest gap of at most `margin`.
    pub fn nearest(&self, at: Placed, margin: f64) -> Option<Gap> {
        self.gaps(at, margin).min_by(|a, b| a.width.total_cmp(&b.width).then(a.solid.cmp(&b.solid)))
    }

    /// Whether every gap is wider than `margin`.
    pub fn is_clear(&self, at: Placed, margin: f64) -> bool {
        self.gaps(at, margin).next().is_none()
    }

    pub fn has_movers(&self) -> bool {
        self.terrain.top_speed > 0.0
    }

    /// The speed of the fastest solid.
    pub fn top_speed(&self) -> f64 {
        self.terrain.top_speed
    }

    /// Whether lowering the capsule by `depth` brings it onto something. A wall beside it is not that.
    pub fn is_supported(&self, at: Placed, depth: f64) -> bool {
        let (reach, length) = (self.radius + TOUCH, (self.height - 2.0 * self.radius).max(0.0));
        let low = DVec3::new(at.feet.x, at.feet.y + self.radius, at.feet.z);
        let lowest = low - DVec3::Y * depth;
        self.terrain.near(lowest - reach, low + reach, at.seconds).any(|(part, offset)| {
            let distance =
                |low: DVec3, length| Axis { low: offset.undo(low), length }.distance_to(&part.piece, reach);
            let lowered = distance(lowest, length + depth);
            lowered <= reach && lowered < distance(low, length) - CLOSER
        })
    }

    /// The direction in which the capsule gets clear of what is within `margin` fastest.
    pub fn normal(&self, at: Placed, margin: f64) -> Option<DVec3> {
        let width = |by: DVec3| self.nearest(at.moved(by), margin + TOUCH).map(|gap| gap.width);
        let here = self.nearest(at, margin)?.width;
        let [x, y, z] = [DVec3::X, DVec3::Y, DVec3::Z].map(|axis| width(axis * CLOSER));
        (DVec3::new(x?, y?, z?) - here).try_normalize()
    }

    /// The first solid that a capsule of half the radius touches on the straight way between two
    /// moments. The ends themselves are not tested.
    pub fn blocker(&self, from: Placed, to: Placed) -> Option<Gap> {
        let span = (to.feet - from.feet).length() + self.terrain.top_speed * (to.seconds - from.seconds);
        let samples = (2.0 * span / self.radius).ceil().min(MOST_SAMPLES);
        (1..samples as u32).map(|sample| f64::from(sample) / samples).find_map(|share| {
            let seconds = from.seconds + (to.seconds - from.seconds) * share;
            self.nearest(Placed { feet: from.feet.lerp(to.feet, share), seconds }, -self.radius / 2.0)
        })
    }
}
