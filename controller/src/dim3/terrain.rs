//! The questions that a tick asks of the world: sweeps, rays and overlaps, recorded on request.

use super::body::Body;
use super::geometry::{Bounds, Capsule, Contact, Extent, Heft, Impact, Nearby, Piece, Planes, Priced};
use super::neighbours::{Push, share_of_neighbour};
use super::scratch::Buffers;
use super::{Decision, Hit, Probe, Purpose, Query, Refusal, Scratch, World};
use crate::ColliderId;
use crate::solver::Solver;
use crate::tolerance::ARRIVED;
use glam::DVec3;

/// A slide meets at most this many surfaces; the rest of the move is dropped.
pub(super) const MOST_SLIDES: usize = 6;
/// A gather reaches this many radii past what was asked, so that one usually serves a whole tick.
const GATHER_MARGIN: f64 = 1.5;
/// The same for the triangles of a mesh, which are many.
const DETAIL_MARGIN: f64 = 0.5;
/// Only this many of the best overlaps are tested, so that a dense mesh costs a fixed number of queries.
const MOST_TESTS: usize = 12;

/// The world around one character for one tick. It gathers again only if a query leaves the region.
pub(super) struct Terrain<'a> {
    pub body: Body,
    pub world: &'a World<'a>,
    buffers: &'a mut Buffers,
    queries: &'a mut Option<Vec<Query>>,
    pushes: &'a mut Vec<Push>,
    casts: &'a mut u32,
    dt: f32,
    /// Where the triangles of a mesh have been needed, or are expected to be.
    detail: Bounds,
    /// The middle of the capsule when the tick began.
    center: DVec3,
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
        let Scratch { workspace, queries, pushes, casts } = scratch;
        let buffers = workspace.buffers();
        buffers.nearby.begin(Extent::default());
        Self {
            body,
            world,
            buffers,
            queries,
            pushes,
            casts,
            dt,
            detail: Bounds::EMPTY,
            center: DVec3::ZERO,
            sharing: None,
            jammed: None,
        }
    }

    /// Gathers around the capsule at `feet`. With the box that this tick's queries are `likely` to stay in, once is enough.
    pub fn look_around(&mut self, feet: DVec3, likely: Bounds) {
        let around = self.body.capsule(feet).bounds().grown(self.body.radius);
        (self.center, self.detail) = (around.center(), likely);
        self.gather(around.union(likely));
    }

    /// The pieces in `bounds`, and perhaps more.
    #[inline]
    pub fn nearby(&mut self, bounds: Bounds) -> &Nearby {
        if !self.buffers.nearby.covers(bounds) {
            if !self.detail.contains(bounds) {
                self.detail = self.detail.union(bounds.grown(DETAIL_MARGIN * self.body.radius));
            }
            self.gather(self.region_with(bounds));
        }
        &self.buffers.nearby
    }

    /// The same, but a still shape of many parts may lack some.
    #[inline]
    pub fn colliders_in(&mut self, bounds: Bounds) -> &Nearby {
        if !self.buffers.nearby.region().contains(bounds) {
            self.gather(self.region_with(bounds));
        }
        &self.buffers.nearby
    }

    /// The gathered region, widened if it does not hold `bounds`.
    fn region_with(&self, bounds: Bounds) -> Bounds {
        let region = self.buffers.nearby.region();
        if region.contains(bounds) {
            region
        } else {
            region.union(bounds.grown(GATHER_MARGIN * self.body.radius))
        }
    }

    fn gather(&mut self, region: Bounds) {
        let extent = Extent { region, detail: self.detail.intersection(region), center: self.center };
        let Buffers { colliders, nearby, .. } = self.buffers;
        self.world.gather(extent, &self.body, self.dt, colliders, nearby);
        self.shrink_neighbours();
    }

    /// From now on, neighbours are thinner by their shares of their overlaps with a capsule that is carried along `feet`.
    pub fn share_overlaps(&mut self, feet: [DVec3; 2], jammed: Option<ColliderId>) {
        (self.sharing, self.jammed) = (Some(feet), jammed);
        self.shrink_neighbours();
    }

    fn shrink_neighbours(&mut self) {
        self.jammed.inspect(|&pebble| self.buffers.nearby.set_heft(pebble, Heft::Crate));
        let Some(capsules) = self.sharing.map(|feet| feet.map(|feet| self.body.capsule(feet))) else {
            return;
        };
        self.buffers.nearby.shrink_neighbours(capsules, |contacts| share_of_neighbour(&self.body, contacts));
    }

    /// Whether nothing near has moved, and nothing is in the capsule at `feet` by more than a sweep allows.
    pub fn leaves_alone(&mut self, feet: DVec3) -> bool {
        let capsule = self.body.capsule(feet).with_radius(self.body.radius - self.body.slop);
        let nearby = self.nearby(capsule.bounds());
        !nearby.has_movers() && nearby.overlaps(capsule).next().is_none()
    }

    pub fn solver(&mut self) -> &mut Solver {
        &mut self.buffers.solver
    }

    /// The characters and pushable bodies within `margin` of the capsule at `feet`.
    pub fn neighbours(&mut self, feet: DVec3, margin: f64) -> impl Iterator<Item = Contact> {
        let capsule = self.body.capsule(feet).with_radius(self.body.radius + margin);
        self.colliders_in(capsule.bounds()).neighbours(capsule)
    }

    /// Leaves, for [`World::push_bodies`], the `push` on each neighbour that touches the capsule at `feet`.
    pub fn push_neighbours(&mut self, feet: DVec3, push: impl FnMut(Contact) -> Option<Push>) {
        let mut pushes = std::mem::take(self.pushes);
        pushes.extend(self.neighbours(feet, self.body.touch()).filter_map(push));
        *self.pushes = pushes;
    }

    /// Whether `collider` is a pebble that has been gathered, and is not jammed.
    pub fn is_pebble(&self, collider: ColliderId) -> bool {
        self.buffers
            .nearby
            .neighbouring_pieces()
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
            None => self.cast_ray(tip, by),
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
        let nearest = self.overlaps(capsule).reduce(|a, b| if b.distance < a.distance { b } else { a });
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

    pub fn record(&mut self, purpose: Purpose, probe: Probe, [from, to]: [DVec3; 2], hit: Option<Contact>) {
        if let Some(queries) = self.queries {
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
        if let Some(query) = self.queries.as_mut().and_then(|queries| queries.last_mut()) {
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
