//! The world around a character for one tick: what has been gathered of it, and the record of what was asked.

mod bodies;
mod casts;
mod overlaps;

pub(super) use casts::MOST_SLIDES;

use super::body::Body;
use super::geometry::{Bounds, Contact, Extent, Nearby};
use super::neighbours::{Displacement, Push, Sharing};
use super::scratch::Buffers;
use super::{Decision, Hit, Probe, Purpose, Query, Refusal, Scratch, World};
use crate::ColliderId;
use crate::solver::Solver;
use glam::DVec3;

/// A gather reaches this many radii past what was asked, so that one usually serves a whole tick.
const GATHER_MARGIN: f64 = 1.5;
/// The same for the triangles of a mesh, which are many.
const DETAIL_MARGIN: f64 = 0.5;

/// A face that has been found to belong to a step.
#[derive(Clone, Copy)]
pub(super) struct KnownStep {
    pub face: Contact,
    /// The height of the lip.
    pub top: f64,
    pub has_tread: bool,
}

/// The world around one character for one tick. It gathers again only if a query leaves the region.
pub(super) struct Terrain<'a> {
    pub body: Body,
    pub world: &'a World<'a>,
    /// The corners of the feet's path so far.
    pub path: &'a mut Vec<DVec3>,
    /// The latest step that was found among the pieces as they are now.
    pub step: Option<KnownStep>,
    buffers: &'a mut Buffers,
    queries: &'a mut Option<Vec<Query>>,
    pushes: &'a mut Vec<Push>,
    displacements: &'a mut Vec<Displacement>,
    casts: &'a mut u32,
    dt: f32,
    /// Where the triangles of a mesh have been needed, or are expected to be.
    detail: Bounds,
    /// The middle of the capsule when the tick began.
    center: DVec3,
    /// The carry, once that is known.
    sharing: Option<Sharing>,
    /// A pebble that counts as a crate.
    jammed: Option<ColliderId>,
}

impl<'a> Terrain<'a> {
    /// Gathers around the capsule at `feet`. With the box that the tick's queries are `likely` to stay in, once is enough.
    pub fn around(
        body: Body,
        feet: DVec3,
        likely: Bounds,
        world: &'a World<'a>,
        scratch: &'a mut Scratch,
        dt: f32,
    ) -> Self {
        let Scratch { workspace, queries, pushes, displacements, casts, path, .. } = scratch;
        let (buffers, around) = (workspace.buffers(), body.capsule(feet).bounds().grown(body.radius));
        buffers.fixed.clear();
        let (detail, center) = (likely, around.center());
        let mut terrain = Self {
            body,
            world,
            path: &mut path.corners,
            step: None,
            buffers,
            queries,
            pushes,
            displacements,
            casts,
            dt,
            detail,
            center,
            sharing: None,
            jammed: None,
        };
        terrain.gather(around.union(likely));
        terrain
    }

    /// The same, for a question about the capsule at `feet`.
    pub fn at(body: Body, feet: DVec3, world: &'a World<'a>, scratch: &'a mut Scratch, dt: f32) -> Self {
        Self::around(body, feet, body.touching(feet).bounds(), world, scratch, dt)
    }

    /// The pieces in `bounds`, and perhaps more.
    #[inline(always)]
    pub fn nearby(&mut self, bounds: Bounds) -> &Nearby {
        if !self.buffers.nearby.covers(bounds) {
            self.widen_to(bounds);
        }
        &self.buffers.nearby
    }

    #[cold]
    fn widen_to(&mut self, bounds: Bounds) {
        if !self.detail.contains(bounds) {
            self.detail = self.detail.union(bounds.grown(DETAIL_MARGIN * self.body.radius));
        }
        self.gather(self.region_with(bounds));
    }

    /// The pieces as the latest query left them.
    pub fn gathered(&self) -> &Nearby {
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
        self.world.gather(extent, &self.body, self.dt, self.displacements, colliders, nearby);
        self.shrink_neighbours();
    }

    /// Whether nothing near has moved, and nothing is in the capsule at `feet` by more than a sweep allows.
    pub fn leaves_alone(&mut self, feet: DVec3) -> bool {
        let capsule = self.body.capsule(feet).with_radius(self.body.radius - self.body.slop);
        let nearby = self.nearby(capsule.bounds());
        !nearby.has_movers() && nearby.overlaps(capsule).next().is_none()
    }

    /// Makes moves that are only tried, and so leave no corners in the path.
    #[inline]
    pub fn trying<T>(&mut self, moves: impl FnOnce(&mut Self) -> T) -> T {
        let corners = self.path.len();
        let outcome = moves(self);
        self.path.truncate(corners);
        outcome
    }

    pub fn solver(&mut self) -> &mut Solver {
        &mut self.buffers.solver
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
