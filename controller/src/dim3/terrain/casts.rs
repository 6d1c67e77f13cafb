//! Sweeps of the capsule, and rays.

use super::Terrain;
use crate::dim3::geometry::{Capsule, Contact, Impact, Piece, Planes};
use crate::dim3::{Probe, Purpose};
use glam::DVec3;

/// A slide meets at most this many surfaces; the rest of the move is dropped.
pub(crate) const MOST_SLIDES: usize = 6;

/// The outcome of a sweep.
#[derive(Clone, Copy)]
pub(crate) struct Swept {
    /// Where the feet stopped.
    pub feet: DVec3,
    /// The share of the move that is left, 0 … 1.
    pub left: f64,
    pub hit: Option<Contact>,
}

impl Terrain<'_> {
    /// Moves the capsule along `by` until it hits something.
    pub fn sweep(&mut self, purpose: Purpose, feet: DVec3, by: DVec3) -> Swept {
        self.sweep_among(purpose, feet, by, self.body.radius, |_| true)
    }

    /// The same, with twice the slop: that of a floor and that of a roof.
    pub fn squeeze(&mut self, purpose: Purpose, feet: DVec3, by: DVec3) -> Swept {
        self.sweep_among(purpose, feet, by, self.body.radius - self.body.slop, |_| true)
    }

    fn sweep_among(
        &mut self,
        purpose: Purpose,
        feet: DVec3,
        by: DVec3,
        radius: f64,
        counts: impl Fn(&Piece) -> bool,
    ) -> Swept {
        if by == DVec3::ZERO {
            return Swept { feet, left: 0.0, hit: None };
        }
        let impact = self.cast(self.body.capsule(feet).with_radius(radius), by, counts);
        let share = impact.map_or(1.0, |impact| impact.share);
        let swept =
            Swept { feet: feet + by * share, left: 1.0 - share, hit: impact.map(|impact| impact.contact) };
        self.record(purpose, Probe::Capsule, [feet, swept.feet], swept.hit);
        swept
    }

    /// Moves the capsule along `by`, sliding along `planes` and whatever it hits.
    pub fn slide_among(
        &mut self,
        purpose: Purpose,
        mut feet: DVec3,
        mut by: DVec3,
        mut planes: Planes,
        counts: impl Fn(&Piece) -> bool,
    ) -> DVec3 {
        for _ in 0..MOST_SLIDES {
            let swept = self.sweep_among(purpose, feet, planes.slide(by), self.body.radius, &counts);
            (feet, by) = (swept.feet, by * swept.left);
            let Some(hit) = swept.hit else { break };
            planes.block(hit.normal);
        }
        feet
    }

    /// Moves the capsule towards `goal`, round whatever it only brushes. If it is then not there, that is the error.
    pub fn brush(&mut self, purpose: Purpose, feet: DVec3, goal: DVec3) -> Result<DVec3, DVec3> {
        let end = self.slide_among(purpose, feet, goal - feet, Planes::default(), |_| true);
        if end.distance(goal) <= self.body.touch() { Ok(end) } else { Err(end) }
    }

    /// The first surface along a ray. A ray that starts in a solid meets it at once, with no normal.
    pub fn ray(&mut self, purpose: Purpose, from: DVec3, by: DVec3) -> Option<Contact> {
        self.ray_of(self.body.ray_radius(), purpose, from, by)
    }

    /// The same, for a ray of any `radius` over [`Body::touch`].
    pub fn ray_of(&mut self, radius: f64, purpose: Purpose, from: DVec3, by: DVec3) -> Option<Contact> {
        let tip = Capsule::sphere(from, radius);
        let blocked = self.overlaps(tip.with_radius(tip.radius - self.body.touch())).next();
        let impact = match blocked {
            Some(contact) => Some(Impact { share: 0.0, contact: Contact { normal: DVec3::ZERO, ..contact } }),
            None => self.cast_ray(tip, by),
        };
        let (share, hit) = (impact.map_or(1.0, |impact| impact.share), impact.map(|impact| impact.contact));
        self.record(purpose, Probe::Ray, [from, from + by * share], hit);
        hit
    }

    /// A long ray usually ends among what has been gathered already.
    fn cast_ray(&mut self, tip: Capsule, by: DVec3) -> Option<Impact> {
        let (nearby, slop) = (&self.buffers.nearby, self.body.slop);
        if !nearby.covers(tip.bounds().swept(by))
            && let Some(impact) = nearby.sweep(tip, by, slop, |_| true)
            && nearby.covers(tip.bounds().swept(by * impact.share).grown(slop))
        {
            *self.casts += 1;
            return Some(impact);
        }
        self.cast(tip, by, |_| true)
    }

    fn cast(&mut self, capsule: Capsule, by: DVec3, counts: impl Fn(&Piece) -> bool) -> Option<Impact> {
        let slop = self.body.slop;
        *self.casts += 1;
        self.nearby(capsule.bounds().swept(by)).sweep(capsule, by, slop, counts)
    }
}
