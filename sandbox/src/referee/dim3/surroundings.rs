//! The questions that the rules ask about a capsule among the bodies.

use super::bodies::{Bodies, Part};
use super::geometry::Axis;
use crate::record::BodyId;
use crate::terrain::Solids;
use std::cmp::Ordering;
use surefoot_controller::dim3::{BodySettings, Settings};
use surefoot_controller::glam::DVec3;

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

/// How near a body is to the capsule's surface; negative inside it.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub width: f64,
    pub body: BodyId,
    pub is_climbable: bool,
}

impl Gap {
    /// The narrowest first.
    pub fn order(&self, other: &Self) -> Ordering {
        self.width.total_cmp(&other.width).then(self.body.cmp(&other.body))
    }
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
    pub bodies: Bodies<'a>,
    pub settings: &'a Settings,
    pub radius: f64,
    height: f64,
}

impl<'a> Surroundings<'a> {
    pub fn new(bodies: Bodies<'a>, settings: &'a Settings, is_crouched: bool) -> Self {
        let BodySettings { radius, height, crouch_height, .. } = settings.body;
        Self {
            bodies,
            settings,
            radius: radius.into(),
            height: if is_crouched { crouch_height } else { height }.into(),
        }
    }

    fn axis(&self, feet: DVec3) -> Axis {
        Axis { low: feet.with_y(feet.y + self.radius), length: (self.height - 2.0 * self.radius).max(0.0) }
    }

    /// The parts that may be within `reach` of `axis`.
    fn parts(&self, axis: Axis, reach: f64, seconds: f64) -> impl Iterator<Item = Part<'a>> + use<'a> {
        self.bodies.near(axis.low - reach, axis.high() + reach, seconds)
    }

    fn gap(&self, part: &Part<'_>, distance: f64) -> Gap {
        Gap { width: distance - self.radius, body: part.body, is_climbable: part.is_climbable }
    }

    /// Each gap of at most `margin`. A negative margin asks about a capsule shrunk by that much.
    pub fn gaps(&self, at: Placed, margin: f64) -> impl Iterator<Item = Gap> {
        let (axis, reach) = (self.axis(at.feet), self.radius + margin);
        let parts = self.parts(axis, reach, at.seconds);
        parts
            .map(move |part| self.gap(&part, part.way_to(axis, reach).length()))
            .filter(move |gap| gap.width <= margin)
    }

    /// The same level, as a ball meets it. The ball's lowest point stands for the feet.
    pub fn ball(&self, radius: f64) -> Self {
        Self { radius, height: 2.0 * radius, ..*self }
    }

    /// The same level, without its still solids.
    pub fn moving(&self) -> Self {
        Self { bodies: Bodies { solids: Solids::Moving, ..self.bodies }, ..*self }
    }

    /// The nearest point of each part within `margin`.
    pub fn contacts(&self, at: Placed, margin: f64) -> impl Iterator<Item = Contact> {
        let (axis, reach) = (self.axis(at.feet), self.radius + margin);
        self.parts(axis, reach, at.seconds).filter_map(move |part| {
            let way = part.way_to(axis, reach);
            let gap = self.gap(&part, Some(way.length()).filter(|&distance| distance <= reach)?);
            let end = if way.y < 0.0 { axis.high() } else { axis.low };
            Some(Contact { gap, point: end - way, normal: way.normalize_or_zero() })
        })
    }

    /// The contacts within `margin` that a player would see, the nearest first: joints in a face are left out.
    pub fn faces(&self, at: Placed, margin: f64) -> Vec<Contact> {
        let mut all: Vec<_> = self.contacts(at, margin).collect();
        all.sort_by(|a, b| a.gap.order(&b.gap));
        // The farthest go first, since a face is hidden only by a nearer one.
        for index in (1..all.len()).rev() {
            if all[..index].iter().any(|nearer| nearer.hides(&all[index])) {
                all.remove(index);
            }
        }
        all
    }

    /// The narrowest gap of at most `margin`.
    pub fn nearest(&self, at: Placed, margin: f64) -> Option<Gap> {
        self.gaps(at, margin).min_by(Gap::order)
    }

    /// Whether every gap is wider than `margin`.
    pub fn is_clear(&self, at: Placed, margin: f64) -> bool {
        self.gaps(at, margin).next().is_none()
    }

    /// Whether lowering the capsule by `depth` brings it onto something. A wall beside it is not that.
    pub fn is_supported(&self, at: Placed, depth: f64) -> bool {
        self.supports(at, depth).next().is_some()
    }

    /// The bodies that lowering the capsule by `depth` brings it onto.
    pub fn supports(&self, at: Placed, depth: f64) -> impl Iterator<Item = BodyId> {
        let (axis, reach) = (self.axis(at.feet), self.radius + TOUCH);
        let lowered = Axis { low: axis.low - DVec3::Y * depth, length: axis.length + depth };
        let holds = move |part: &Part<'_>| {
            let distance = part.way_to(lowered, reach).length();
            distance <= reach && distance < part.way_to(axis, reach).length() - CLOSER
        };
        self.parts(Axis { length: depth, ..lowered }, reach, at.seconds).filter(holds).map(|part| part.body)
    }

    /// The direction in which the capsule gets clear of what is within `margin` fastest.
    pub fn normal(&self, at: Placed, margin: f64) -> Option<DVec3> {
        let width = |by: DVec3| self.nearest(at.moved(by), margin + TOUCH).map(|gap| gap.width);
        let here = self.nearest(at, margin)?.width;
        let [x, y, z] = [DVec3::X, DVec3::Y, DVec3::Z].map(|axis| width(axis * CLOSER));
        (DVec3::new(x?, y?, z?) - here).try_normalize()
    }

    /// Whether a short way from `from` goes no deeper into any part of a body that `counts` than half a radius, or
    /// than it began.
    pub fn keeps_its_side(&self, from: Placed, to: DVec3, counts: impl Fn(BodyId) -> bool) -> bool {
        const SAMPLES: u32 = 16;
        let half = self.radius / 2.0;
        let parts = self.parts(self.axis(from.feet), half + from.feet.distance(to), from.seconds);
        parts.filter(|part| counts(part.body)).all(|part| {
            let distance = |sample| {
                let feet = from.feet.lerp(to, f64::from(sample) / f64::from(SAMPLES));
                part.way_to(self.axis(feet), half).length().min(half)
            };
            let least = distance(0) - CLOSER;
            (1..SAMPLES).all(|sample| distance(sample) >= least)
        })
    }

    /// The first body that `counts` and that a capsule of half the radius touches on the straight way between
    /// two moments. The ends themselves are not tested.
    pub fn blocker(&self, from: Placed, to: Placed, counts: impl Fn(BodyId) -> bool) -> Option<Gap> {
        let span =
            (to.feet - from.feet).length() + self.bodies.terrain.top_speed * (to.seconds - from.seconds);
        let samples = (2.0 * span / self.radius).ceil().min(MOST_SAMPLES);
        (1..samples as u32).map(|sample| f64::from(sample) / samples).find_map(|share| {
            let feet = from.feet.lerp(to.feet, share);
            let touched = |seconds| self.gaps(Placed { feet, seconds }, -self.radius / 2.0);
            // A walker or a crate moves before the character or after it, so it has to be in the way either way.
            let is_in_the_way = |gap: &Gap| {
                matches!(gap.body, BodyId::Solid(_))
                    || [from, to].iter().all(|end| touched(end.seconds).any(|other| other.body == gap.body))
            };
            let gaps = touched(from.seconds + (to.seconds - from.seconds) * share);
            gaps.filter(|gap| counts(gap.body) && is_in_the_way(gap)).min_by(Gap::order)
        })
    }
}
