//! Which boxes of a list are near to another, four at a time.
//!
//! The lanes are f32, measured from a point near by. A query is widened by more than their rounding, so it
//! may give a box that is just out of reach, and never misses one that is within it.

use super::Bounds;
use crate::tolerance::F32_ROUNDING;
use glam::{DVec3, Mat4, Vec3, Vec4};

const LANES: usize = 4;

/// Four boxes, one in each lane, by axis.
#[derive(Clone, Copy, Debug)]
struct Quad {
    min: [Vec4; 3],
    max: [Vec4; 3],
}

impl Quad {
    const EMPTY: Self = Self { min: [Vec4::INFINITY; 3], max: [Vec4::NEG_INFINITY; 3] };

    #[inline(always)]
    fn splat(min: Vec3, max: Vec3) -> Self {
        let lanes = |corner: Vec3| [Vec4::splat(corner.x), Vec4::splat(corner.y), Vec4::splat(corner.z)];
        Self { min: lanes(min), max: lanes(max) }
    }

    /// The box around each of up to four `quads`.
    fn around(quads: &[Self]) -> Self {
        let mut group = Self::EMPTY;
        for axis in 0..3 {
            let quad = |lane: usize| quads.get(lane).unwrap_or(&Self::EMPTY);
            let by_lane = |of: fn(&Self) -> &[Vec4; 3]| {
                Mat4::from_cols(of(quad(0))[axis], of(quad(1))[axis], of(quad(2))[axis], of(quad(3))[axis])
                    .transpose()
            };
            let (min, max) = (by_lane(|quad| &quad.min), by_lane(|quad| &quad.max));
            group.min[axis] = min.x_axis.min(min.y_axis).min(min.z_axis.min(min.w_axis));
            group.max[axis] = max.x_axis.max(max.y_axis).max(max.z_axis.max(max.w_axis));
        }
        group
    }

    /// The squared distance between the two boxes of each lane.
    #[inline(always)]
    fn gaps(&self, other: &Self) -> Vec4 {
        let squared = |axis: usize| {
            let gap =
                (self.min[axis] - other.max[axis]).max(other.min[axis] - self.max[axis]).max(Vec4::ZERO);
            gap * gap
        };
        squared(0) + squared(1) + squared(2)
    }
}

/// A list of boxes.
#[derive(Clone, Debug, Default)]
pub(super) struct BoxIndex {
    origin: DVec3,
    quads: Vec<Quad>,
    /// Each lane is the box around one quad. Neighbours in the list are near each other, so most are passed over.
    groups: Vec<Quad>,
    count: usize,
}

/// A box and a distance from it, in every lane.
#[derive(Clone)]
struct Reach {
    bounds: Quad,
    squared: Vec4,
}

impl Reach {
    /// One bit for each lane of `quad` that is within reach.
    #[inline(always)]
    fn lanes(&self, quad: &Quad) -> u32 {
        quad.gaps(&self.bounds).cmple(self.squared).bitmask()
    }
}

impl BoxIndex {
    /// Empties the list. Queries will be near to `origin`.
    pub fn begin(&mut self, origin: DVec3) {
        self.quads.clear();
        self.groups.clear();
        (self.origin, self.count) = (origin, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, bounds: Bounds) {
        let (quad, lane) = (self.count / LANES, self.count % LANES);
        if lane == 0 {
            self.quads.push(Quad::EMPTY);
        }
        let ([min, max], quad) = (self.local(bounds), &mut self.quads[quad]);
        for axis in 0..3 {
            (quad.min[axis].as_mut()[lane], quad.max[axis].as_mut()[lane]) = (min[axis], max[axis]);
        }
        self.count += 1;
    }

    /// Makes the list ready for queries.
    pub fn finish(&mut self) {
        if self.quads.len() > LANES {
            self.groups.extend(self.quads.chunks(LANES).map(Quad::around));
        }
    }

    /// The places in the list of the boxes within `distance` of `bounds`, in order.
    #[inline(always)]
    pub fn near(&self, bounds: Bounds, distance: f64) -> Scan<'_> {
        let quads = if self.groups.is_empty() { (1 << self.quads.len()) - 1 } else { 0 };
        Scan {
            index: self,
            reach: self.reach(bounds, distance),
            next_group: 0,
            quads,
            quad: 0,
            lanes: 0,
            promoted: None,
            is_promoted_next: false,
        }
    }

    #[inline(always)]
    fn local(&self, bounds: Bounds) -> [Vec3; 2] {
        [(bounds.min - self.origin).as_vec3(), (bounds.max - self.origin).as_vec3()]
    }

    #[inline(always)]
    fn reach(&self, bounds: Bounds, distance: f64) -> Reach {
        let ([min, max], distance) = (self.local(bounds), distance.max(0.0) as f32);
        let distance = distance + F32_ROUNDING * (distance + max.max(-min).max_element());
        // An empty lane is infinitely far, and has to stay out of reach.
        Reach { bounds: Quad::splat(min, max), squared: Vec4::splat(distance * distance).min(Vec4::MAX) }
    }
}

/// A pass through a [`BoxIndex`].
#[derive(Clone)]
pub(super) struct Scan<'a> {
    index: &'a BoxIndex,
    reach: Reach,
    next_group: usize,
    /// One bit for each quad that is still to come in the group before `next_group`.
    quads: u32,
    quad: usize,
    /// The same for the boxes of `quad`.
    lanes: u32,
    /// The box that is given out of its turn.
    promoted: Option<usize>,
    is_promoted_next: bool,
}

impl Scan<'_> {
    /// Of the boxes that are still to come, brings the one that is nearest to `bounds` to the front.
    /// `bounds` lies within the box of this pass. Call it only once.
    #[inline(always)]
    pub fn promote_nearest(&mut self, bounds: Bounds) {
        let [min, max] = self.index.local(bounds);
        let (bounds, mut rest, mut least) = (Quad::splat(min, max), self.clone(), f32::INFINITY);
        while rest.next_quad().is_some() {
            let gaps = self.index.quads[rest.quad].gaps(&bounds);
            let mut nearer = std::mem::take(&mut rest.lanes) & gaps.cmplt(Vec4::splat(least)).bitmask();
            while nearer != 0 {
                let lane = take_lowest(&mut nearer);
                if gaps[lane] < least {
                    (least, self.promoted) = (gaps[lane], Some(rest.quad * LANES + lane));
                    rest.reach.squared = rest.reach.squared.min(Vec4::splat(least));
                }
            }
        }
        self.is_promoted_next = true;
    }

    /// Takes back the box that was given last, at `place`.
    #[inline(always)]
    pub fn put_back(&mut self, place: usize) {
        self.lanes |= 1 << (place % LANES);
    }

    /// Goes on to the next quad that has a box within reach, unless this one still has one.
    #[inline(always)]
    fn next_quad(&mut self) -> Option<()> {
        while self.lanes == 0 {
            while self.quads == 0 {
                self.quads = self.reach.lanes(self.index.groups.get(self.next_group)?);
                self.next_group += 1;
            }
            self.quad = self.next_group.saturating_sub(1) * LANES + take_lowest(&mut self.quads);
            self.lanes = self.reach.lanes(self.index.quads.get(self.quad)?);
        }
        Some(())
    }

    /// Gives the rest of the pass a new reach.
    #[inline(always)]
    pub fn narrow(&mut self, bounds: Bounds, distance: f64) {
        self.reach = self.index.reach(bounds, distance);
        if self.lanes != 0 {
            self.lanes &= self.reach.lanes(&self.index.quads[self.quad]);
        }
    }
}

impl Iterator for Scan<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if std::mem::take(&mut self.is_promoted_next) && self.promoted.is_some() {
            return self.promoted;
        }
        loop {
            self.next_quad()?;
            let place = Some(self.quad * LANES + take_lowest(&mut self.lanes));
            if place != self.promoted {
                return place.filter(|&place| place < self.index.count);
            }
        }
    }
}

/// Clears the lowest bit that is set, and gives its place.
#[inline(always)]
fn take_lowest(bits: &mut u32) -> usize {
    let place = bits.trailing_zeros() as usize;
    *bits &= *bits - 1;
    place
}
