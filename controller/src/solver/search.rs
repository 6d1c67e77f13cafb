//! The nearest move that has nothing in its way: a best-first search over the faces of what is.

use super::planes::BoundMove;
use super::{AXES, Face, Obstacles, Planes, Rule};
use crate::tolerance::SQUARED_ROUNDING;
use glam::DVec3;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// The cosine of the widest angle, 60°, between a push and a move that counts as along it.
const ALONG_PUSH: f64 = 0.5;
/// The way between a free move and a blocked one is halved this many times.
const HALVINGS: usize = 6;
/// A buried character passes at most this many pieces on its way out.
const DEEPEST_BURIAL: usize = 1024;

/// What one search looks for: the move nearest to `wanted`, and within `limit` of it.
pub(super) struct Goal {
    pub wanted: DVec3,
    pub limit: f64,
    /// A longer move will do too if it goes along this push, and is no longer than that.
    pub push: Option<DVec3>,
}

impl Goal {
    fn longest(&self) -> f64 {
        self.push.map_or(0.0, DVec3::length).max(self.limit)
    }

    fn is_met_by(&self, by: DVec3) -> bool {
        let (way, length) = (by - self.wanted, by.distance(self.wanted));
        let is_along = |push: DVec3| way.dot(push.normalize_or_zero()) >= ALONG_PUSH * length;
        length < self.limit || (length < self.longest() && self.push.is_some_and(is_along))
    }
}

/// A straight way out of the solids.
pub(super) struct Heading {
    pub axis: DVec3,
    /// It leaves a piece only by a face whose normal has more than this along the axis.
    pub cone: f64,
    pub furthest: f64,
}

/// A move that is still to be tried, and the planes that it lies on. The nearest to the goal is the greatest.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    distance: f64,
    by: DVec3,
    planes: Planes,
}

impl Candidate {
    /// Whether `other` is the same move, and can lead nowhere that this does not.
    fn covers(&self, other: &Self) -> bool {
        self.by.distance_squared(other.by) <= SQUARED_ROUNDING * other.by.length_squared()
            && self.planes.are_among(&other.planes)
    }
}

impl Ord for Candidate {
    /// Of two that are as near, the higher comes first.
    fn cmp(&self, other: &Self) -> Ordering {
        other.distance.total_cmp(&self.distance).then(self.by.y.total_cmp(&other.by.y))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Candidate {}

/// The solver's working memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solver {
    open: BinaryHeap<Candidate>,
    tried: Vec<Candidate>,
    pub(super) faces: Vec<Face>,
    /// Of the faces met in this tick, the one that advanced furthest.
    pub(super) pusher: Option<Face>,
}

impl Solver {
    /// The move that has nothing in its way and is nearest to `goal`.
    pub(super) fn nearest<O: Obstacles>(
        &mut self,
        obstacles: &mut O,
        rule: Rule,
        goal: Goal,
    ) -> Option<DVec3> {
        let (wanted, furthest) = (goal.wanted, goal.longest() + obstacles.rounding());
        self.tried.clear();
        self.open.clear();
        self.open.push(Candidate { distance: 0.0, by: wanted, planes: Planes::default() });
        while let Some(candidate @ Candidate { by, planes, .. }) =
            self.open.pop().filter(|_| self.tried.len() < O::MOST_TRIES)
        {
            if self.tried.iter().rev().any(|tried| tried.covers(&candidate)) {
                continue;
            }
            self.tried.push(candidate);
            self.faces.clear();
            if !obstacles.is_blocked(by, rule, &mut self.faces) {
                let by = self.tightened(obstacles, by, wanted, rule);
                if goal.is_met_by(by) {
                    return Some(by);
                }
            }
            for face in self.faces.iter().filter(|face| face.normal.dot(by) < face.least) {
                if face.closing > self.pusher.map_or(0.0, |pusher| pusher.closing) {
                    self.pusher = Some(*face);
                }
                if face.least - face.normal.dot(wanted) >= furthest {
                    continue;
                }
                let next = planes
                    .with_demand(face.normal, face.least, wanted)
                    .map(|BoundMove { by, planes }| Candidate { distance: by.distance(wanted), by, planes });
                self.open.extend(next.filter(|next| next.distance < furthest));
            }
        }
        None
    }

    /// The normals of the faces that led the latest search to its move.
    pub(super) fn bearing_normals(&self) -> impl Iterator<Item = DVec3> {
        self.tried.last().into_iter().flat_map(|found| found.planes.normals())
    }

    /// The free move `by`, taken nearer to `wanted`, but not so far round a corner that it is behind a piece.
    fn tightened(&mut self, obstacles: &mut impl Obstacles, by: DVec3, wanted: DVec3, rule: Rule) -> DVec3 {
        let tight = obstacles.tighten(by, wanted, rule);
        let mut is_free = |by| !obstacles.is_blocked(by, rule, &mut self.faces);
        if tight == by || is_free(tight) {
            return tight;
        }
        let halve = |[free, blocked]: [DVec3; 2], _| {
            let middle = free.midpoint(blocked);
            if is_free(middle) { [middle, blocked] } else { [free, middle] }
        };
        (0..HALVINGS).fold([by, tight], halve)[0]
    }

    /// The nearest of the ways out that keep heading along one axis. A heap can have too many faces to try them all.
    pub(super) fn straight_out(
        &mut self,
        obstacles: &mut impl Obstacles,
        rule: Rule,
        wanted: DVec3,
        limit: f64,
    ) -> Option<DVec3> {
        let furthest = limit + obstacles.rounding();
        let ways = AXES.into_iter().filter_map(|axis| {
            let by = self.along(obstacles, rule, wanted, Heading { axis, cone: ALONG_PUSH, furthest })?;
            Some(self.tightened(obstacles, by, wanted, rule)).filter(|by| by.distance(wanted) < limit)
        });
        ways.min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)))
    }

    /// The first free move on from `wanted`, with that heading.
    pub(super) fn along(
        &mut self,
        obstacles: &mut impl Obstacles,
        rule: Rule,
        wanted: DVec3,
        Heading { axis, cone, furthest }: Heading,
    ) -> Option<DVec3> {
        let mut by = wanted;
        for _ in 0..DEEPEST_BURIAL {
            self.faces.clear();
            if !obstacles.is_blocked(by, rule, &mut self.faces) {
                return Some(by);
            }
            let ahead = self.faces.iter().filter(|face| face.normal.dot(axis) > cone);
            let lengths = ahead.map(|face| (face.least - face.normal.dot(by)) / face.normal.dot(axis));
            by += axis * lengths.filter(|&length| length > 0.0).min_by(f64::total_cmp)?;
            if by.distance(wanted) > furthest {
                break;
            }
        }
        None
    }
}
