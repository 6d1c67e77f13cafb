//! The questions that a tick asks of the world: sweeps, rays and overlaps, recorded on request.

use super::body::Body;
use super::geometry::{Bounds, Capsule, Contact, Heft, Impact, Nearby, Piece, Planes};
use super::neighbours::{Push, share_of_neighbour};
use super::{Decision, Hit, Probe, Purpose, Query, Refusal, Scratch, World};
use crate::ColliderId;
use crate::solver::Solver;
use glam::DVec3;

/// A slide meets at most this many surfaces; the rest of the move is dropped.
pub(super) const MOST_SLIDES: usize = 6;
/// A gather reaches this many radii past what was asked, so that one usually serves a whole tick.
const GATHER_MARGIN: f64 = 1.5;

/// The world around one character for one tick. It gathers again only if a query leaves the region.
pub(super) struct Terrain<'a> {
    pub body: Body,
    pub world: &'a World<'a>,
    scratch: &'a mut Scratch,
    dt: f32,
    /// The feet before and after the carry, once that is known.
    sharing: Option<[DVec3; 2]>,
    /// A pebble that counts as a crate.
    jammed: Option<ColliderId>,
}

/// The outcome of a sweep.
#[derive(Clone, Copy)]
pub(super) struct Swept {
    /// Where the feet stopped.
    pub feet: DVec3,
    /// The share of the move that is left, 0 … 1.
    pub left: f64,
    pub hit: Option<Contact>,
}

impl<'a> Terrain<'a> {
    pub fn new(body: Body, world: &'a World<'a>, scratch: &'a mut Scratch, dt: f32) -> Self {
        scratch.begin_tick();
        Self { body, world, scratch, dt, sharing: None, jammed: None }
    }

    /// The pieces in `bounds`, and perhaps more.
    pub fn nearby(&mut self, bounds: Bounds) -> &Nearby {
        let region = self.scratch.nearby.region();
        if !region.contains(bounds) {
            self.gather(region.union(bounds.grown(GATHER_MARGIN * self.body.radius)));
        }
        &self.scratch.nearby
    }

    fn gather(&mut self, region: Bounds) {
        self.world.gather(region, &self.body, self.dt, &mut self.scratch.nearby);
        self.shrink_neighbours();
    }

    /// From now on, neighbours are thinner by their shares of their overlaps with a capsule that is carried along `feet`.
    pub fn share_overlaps(&mut self, feet: [DVec3; 2], jammed: Option<ColliderId>) {
        (self.sharing, self.jammed) = (Some(feet), jammed);
        self.shrink_neighbours();
    }

    fn shrink_neighbours(&mut self) {
        self.jammed.inspect(|&pebble| self.scratch.nearby.set_heft(pebble, Heft::Crate));
        let Some(capsules) = self.sharing.map(|feet| feet.map(|feet| self.body.capsule(feet))) else {
            return;
        };
        self.scratch.nearby.shrink_neighbours(capsules, |contacts| share_of_neighbour(&self.body, contacts));
    }

    pub fn solver(&mut self) -> &mut Solver {
        &mut self.scratch.solver
    }

    /// The characters and pushable bodies within `margin` of the capsule at `feet`.
    pub fn neighbours(&mut self, feet: DVec3, margin: f64) -> impl Iterator<Item = Contact> {
        let capsule = self.body.capsule(feet).with_radius(self.body.radius + margin);
        self.nearby(capsule.bounds()).neighbours(capsule)
    }

    /// Leaves, for [`World::push_bodies`], the `push` on each neighbour that touches the capsule at `feet`.
    pub fn push_neighbours(&mut self, feet: DVec3, push: impl FnMut(Contact) -> Option<Push>) {
        let mut pushes = std::mem::take(&mut self.scratch.pushes);
        pushes.extend(self.neighbours(feet, self.body.touch()).filter_map(push));
        self.scratch.pushes = pushes;
    }

    /// Whether `collider` is a pebble that has been gathered, and is not jammed.
    pub fn is_pebble(&self, collider: ColliderId) -> bool {
        let nearby = &self.scratch.nearby;
        nearby
            .within(nearby.region())
            .any(|piece| piece.source.heft == Heft::Pebble && piece.source.collider == collider)
    }

    /// Moves the capsule along `by` until it hits something.
    pub fn sweep(&mut self, purpose: Purpose, feet: DVec3, by: DVec3) -> Swept {
        self.sweep_among(purpose, feet, by, |_| true)
    }

    pub fn sweep_among(
        &mut self,
        purpose: Purpose,
        feet: DVec3,
        by: DVec3,
        counts: impl Fn(&Piece) -> bool,
    ) -> Swept {
        if by == DVec3::ZERO {
            return Swept { feet, left: 0.0, hit: None };
        }
        let impact = self.cast(self.body.capsule(feet), by, counts);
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
            let swept = self.sweep_among(purpose, feet, planes.slide(by), &counts);
            (feet, by) = (swept.feet, by * swept.left);
            let Some(hit) = swept.hit else { break };
            planes.block(hit.normal);
        }
        feet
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
            None => self.cast(tip, by, |_| true),
        };
        let (share, hit) = (impact.map_or(1.0, |impact| impact.share), impact.map(|impact| impact.contact));
        self.record(purpose, Probe::Ray, [from, from + by * share], hit);
        hit
    }

    pub fn overlaps(&mut self, capsule: Capsule) -> impl Iterator<Item = Contact> {
        self.nearby(capsule.bounds()).overlaps(capsule)
    }

    /// The contacts that touch the capsule at `feet`, without those that a nearer one [hides](Contact::hides).
    pub fn touches(&mut self, feet: DVec3) -> impl Iterator<Item = Contact> {
        let mut contacts = std::mem::take(&mut self.scratch.contacts);
        contacts.clear();
        contacts.extend(self.overlaps(self.body.touching(feet)).filter(|contact| !contact.is_inside()));
        self.scratch.contacts = contacts;
        let all = &self.scratch.contacts;
        all.iter().filter(|contact| !all.iter().any(|nearer| nearer.hides(contact))).copied()
    }

    /// The overlap of `capsule` with the lowest `cost`, among those that pass `test`, which may ask
    /// more of the terrain. One with no cost is left out.
    pub fn best_overlap(
        &mut self,
        capsule: Capsule,
        cost: impl Fn(&Contact) -> Option<f64>,
        mut test: impl FnMut(&mut Self, &Contact) -> bool,
    ) -> Option<Contact> {
        /// Only this many of the best are tested, so that a dense mesh costs a fixed number of queries.
        const MOST_TESTS: usize = 12;
        let mut contacts = std::mem::take(&mut self.scratch.contacts);
        contacts.clear();
        contacts
            .extend(self.overlaps(capsule).filter(|contact| !contact.is_inside() && cost(contact).is_some()));
        let mut in_order = std::iter::from_fn(|| {
            let costs = contacts.iter().filter_map(&cost).enumerate();
            let (cheapest, _) = costs.min_by(|a, b| a.1.total_cmp(&b.1))?;
            Some(contacts.remove(cheapest))
        })
        .take(MOST_TESTS);
        let best = in_order.find(|contact| test(self, contact));
        self.scratch.contacts = contacts;
        best
    }

    fn cast(&mut self, capsule: Capsule, by: DVec3, counts: impl Fn(&Piece) -> bool) -> Option<Impact> {
        let slop = self.body.slop;
        self.scratch.casts += 1;
        self.nearby(capsule.bounds().swept(by)).sweep(capsule, by, slop, counts)
    }

    pub fn record(&mut self, purpose: Purpose, probe: Probe, [from, to]: [DVec3; 2], hit: Option<Contact>) {
        if let Some(queries) = &mut self.scratch.queries {
            let decision = hit.map_or(Decision::Clear, |hit| decide(&self.body, purpose, &hit));
            let hit = hit.map(|hit| Hit {
                point: hit.point.as_vec3(),
                normal: hit.normal.as_vec3(),
                collider: hit.source.collider,
            });
            queries.push(Query { purpose, probe, from: from.as_vec3(), to: to.as_vec3(), hit, decision });
        }
    }

    /// Overrules what was recorded as the outcome of the latest query.
    pub fn conclude(&mut self, decision: Decision) {
        if let Some(query) = self.scratch.queries.as_mut().and_then(|queries| queries.last_mut()) {
            query.decision = decision;
        }
    }
}

/// What a surface means to a query of this purpose.
fn decide(body: &Body, purpose: Purpose, hit: &Contact) -> Decision {
    use Purpose::{BottomRay, FindWall, SideProbe, TopRay};
    if !matches!(purpose, FindWall | TopRay | BottomRay | SideProbe) || !body.is_wall(hit.normal) {
        body.classify(hit.normal)
    } else if hit.source.climbable {
        Decision::Climbable
    } else {
        Decision::Refused(Refusal::NotClimbable)
    }
}
