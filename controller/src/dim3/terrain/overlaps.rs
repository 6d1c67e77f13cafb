//! What is within some distance of an axis: all of it, any of it, or the best of it.

use super::Terrain;
use crate::dim3::geometry::{Capsule, Contact, Heft, Piece, Priced};
use crate::dim3::{Probe, Purpose};
use crate::tolerance::{ARRIVED, RESTING};
use glam::DVec3;

/// Only this many of the best overlaps are tested, so that a dense mesh costs a fixed number of queries.
const MOST_TESTS: usize = 12;

impl Terrain<'_> {
    #[inline(always)]
    pub fn overlaps(&mut self, capsule: Capsule) -> impl Iterator<Item = Contact> {
        self.nearby(capsule.bounds()).overlaps(capsule)
    }

    /// Whether nothing is deeper in `capsule` than a character may rest against it.
    pub fn has_room_for(&mut self, capsule: Capsule) -> bool {
        let body = self.body;
        self.overlaps(capsule).all(|contact| {
            capsule.radius - contact.distance
                <= match contact.source.heft {
                    Heft::Terrain | Heft::Character => 1.5 * body.slop,
                    Heft::Crate => RESTING * body.metre,
                    Heft::Pebble => f64::INFINITY,
                }
        })
    }

    /// The contacts that touch the capsule at `feet`, without those that a nearer one [hides](Contact::hides).
    pub fn touches(&mut self, feet: DVec3) -> impl Iterator<Item = Contact> {
        let mut contacts = std::mem::take(&mut self.buffers.contacts);
        contacts.clear();
        contacts.extend(self.overlaps(self.body.touching(feet)).filter(|contact| !contact.is_inside()));
        self.buffers.contacts = contacts;
        let (all, most) = (&self.buffers.contacts, self.body.touch() + self.body.slop);
        all.iter().filter(move |contact| !all.iter().any(|nearer| nearer.hides(contact, most))).copied()
    }

    /// The ground, if that is the nearest thing to the capsule at `feet`, and so near that no sweep would lower it.
    pub fn ground_at_rest(&mut self, feet: DVec3) -> Option<Contact> {
        let capsule = self.body.capsule(feet).with_radius(self.body.radius + ARRIVED * self.body.slop);
        let nearest = self.overlaps(capsule).min_by(|a, b| a.distance.total_cmp(&b.distance));
        let ground = nearest.filter(|it| self.body.is_ground(it.normal) && it.source.heft != Heft::Pebble)?;
        self.record(Purpose::FindGround, Probe::Capsule, [feet; 2], nearest);
        Some(ground)
    }

    /// Whether an overlap of `capsule` with a piece that `counts` is a `candidate` and passes `test`, which
    /// may ask more of the terrain.
    pub fn any_overlap(
        &mut self,
        capsule: Capsule,
        counts: impl Fn(&Piece) -> bool,
        candidate: impl Fn(&Contact) -> bool,
        mut test: impl FnMut(&mut Self, &Contact) -> bool,
    ) -> bool {
        let mut contacts = std::mem::take(&mut self.buffers.contacts);
        contacts.clear();
        contacts.extend(self.nearby(capsule.bounds()).overlaps_among(capsule, counts).filter(candidate));
        let passes = contacts.iter().any(|contact| test(self, contact));
        self.buffers.contacts = contacts;
        passes
    }

    /// The overlap of `capsule` with the lowest `cost`. One with no cost is left out. No cost may be less than
    /// the distance, so nothing has to be gathered beyond the answer.
    pub fn cheapest_overlap(
        &mut self,
        capsule: Capsule,
        cost: impl Fn(&Contact) -> Option<f64>,
    ) -> Option<Priced> {
        let found = self.buffers.nearby.cheapest(capsule, &cost);
        let reach = found.map_or(capsule.radius, |found| capsule.radius.min(found.cost.max(0.0)));
        let needed = capsule.with_radius(reach).bounds();
        if self.buffers.nearby.covers(needed) { found } else { self.nearby(needed).cheapest(capsule, &cost) }
    }

    /// The same, among those that pass `test`, which may ask more of the terrain.
    pub fn best_overlap(
        &mut self,
        capsule: Capsule,
        cost: impl Fn(&Contact) -> Option<f64>,
        mut test: impl FnMut(&mut Self, &Contact) -> bool,
    ) -> Option<Contact> {
        let cost = |contact: &Contact| if contact.is_inside() { None } else { cost(contact) };
        let first = self.cheapest_overlap(capsule, cost)?;
        if test(self, &first.contact) {
            return Some(first.contact);
        }
        // The rest are taken in bands of cost, each twice as wide as the last.
        let (mut band, mut rank) = (std::mem::take(&mut self.buffers.priced), 0);
        let (mut least, mut width, mut best) = (f64::NEG_INFINITY, self.body.radius / 2.0, None);
        while best.is_none() && rank < MOST_TESTS && least < f64::INFINITY {
            let most = Some(least.max(first.cost) + width)
                .filter(|&most| least < most && most < capsule.radius)
                .unwrap_or(f64::INFINITY);
            let near = capsule.with_radius(capsule.radius.min(most + self.body.slop));
            let priced =
                self.overlaps(near).filter_map(|contact| Some(Priced { contact, cost: cost(&contact)? }));
            band.clear();
            band.extend(priced.filter(|it| (least..most).contains(&it.cost)));
            while best.is_none()
                && rank < MOST_TESTS
                && let Some(next) = (0..band.len()).min_by(|&a, &b| band[a].cost.total_cmp(&band[b].cost))
            {
                best = Some(band.remove(next).contact).filter(|contact| rank > 0 && test(self, contact));
                rank += 1;
            }
            (least, width) = (most, 2.0 * width);
        }
        self.buffers.priced = band;
        best
    }
}
