//! Everything near the character, where it is at the end of one tick.

use super::limits::Limits;
use super::outline::Outline;
use super::{Sample, V2};
use crate::record::BodyId;
use crate::referee::gait::NEAR;
use crate::terrain::{Part, Terrain2d, crate_outline};
use std::ops::Range;
use surefoot_controller::dim2::Role;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Edition, Piece};

/// One convex body.
pub(super) struct Body {
    pub id: BodyId,
    /// Its index among the terrain's parts.
    pub part: Option<usize>,
    pub role: Role,
    pub moves: bool,
    /// It is a solid that travels without turning.
    pub only_slides: bool,
    /// How far this tick took the point of it where the character was.
    pub shift: V2,
    /// The most that any point of it at the character moved.
    pub travel: f64,
    corners: Range<usize>,
    radius: f64,
}

impl Body {
    /// Whether it can be stood on.
    pub fn blocks(&self) -> bool {
        self.role != Role::Ladder
    }

    /// Whether it blocks from every side.
    pub fn is_solid(&self) -> bool {
        matches!(self.role, Role::Solid | Role::Character)
    }
}

#[derive(Default)]
pub(super) struct Surroundings {
    pub bodies: Vec<Body>,
    corners: Vec<V2>,
}

fn v2(point: DVec2) -> V2 {
    V2::new(point.x, point.y)
}

impl Surroundings {
    pub fn outline(&self, body: &Body) -> Outline<'_> {
        Outline { corners: &self.corners[body.corners.clone()], radius: body.radius }
    }

    pub fn solids(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter(|body| body.is_solid())
    }

    pub fn ladders(&self) -> impl Iterator<Item = Outline<'_>> {
        self.bodies.iter().filter(|body| body.role == Role::Ladder).map(|body| self.outline(body))
    }

    /// Finds what is within one more stride of the box's way from `from` to `to`, and what moves within a body's length.
    pub fn gather(&mut self, terrain: &Terrain2d, sample: &Sample<'_>, limits: &Limits, [from, to]: [V2; 2]) {
        let level = &terrain.level;
        self.bodies.clear();
        self.corners.clear();
        let room_to_escape = match sample.claims.crushed {
            true => limits.half.max().max(2.0 * limits.half.x),
            false if terrain.movers.is_empty() => 0.0,
            false => limits.half.max(),
        };
        let reach = limits
            .half
            .add_scalar(limits.speed * limits.dt + limits.step_height + room_to_escape + 4.0 * NEAR);
        let to_a_ladder =
            if sample.claims.on_ladder || sample.held.y != 0.0 { 2.0 * limits.half.y } else { 0.0 };
        let reach = reach + V2::y() * to_a_ladder.max(limits.heights[0] - 2.0 * limits.half.y);
        let [min, max] =
            [from.inf(&to) - reach, from.sup(&to) + reach].map(|corner| DVec2::new(corner.x, corner.y));
        let times = [sample.tick - 1, sample.tick].map(|tick| tick as f64 * limits.dt);
        let is_there = |part: &Part| !part.is_ignored && terrain.has(part, times[1]);
        for index in terrain.indices_near(min, max).filter(|&index| is_there(&terrain.parts[index])) {
            self.add_part(terrain, index, times, DVec2::new(from.x, from.y), limits.half.norm());
        }
        let walkers =
            level.walkers.iter().enumerate().map(|(index, walker)| (BodyId::Walker(index), walker.size));
        let crates = level.crates.iter().enumerate().map(|(index, each)| (BodyId::Crate(index), each.size()));
        for ((id, size), (before, now)) in
            walkers.chain(crates).zip(sample.actors[0].iter().zip(sample.actors[1]))
        {
            let (before, now) = (before.truncate(), now.truncate());
            let (low, high) = (now - size / 2.0, now + size / 2.0);
            if (now.min(before) - size / 2.0).cmple(max).all()
                && (now.max(before) + size / 2.0).cmpge(min).all()
            {
                let (role, travel) = (
                    if matches!(id, BodyId::Walker(_)) { Role::Character } else { Role::Solid },
                    before.distance(now),
                );
                // The first edition takes a crate for the box around it.
                let corners = if role == Role::Solid && limits.edition >= Edition::Second {
                    self.add_corners(
                        crate_outline(size.as_vec2() / 2.0).map(|corner| now + corner.as_dvec2()),
                    )
                } else {
                    self.add_corners(box_corners(low, high))
                };
                let shift = v2(now - before);
                self.bodies.push(Body {
                    id,
                    part: None,
                    role,
                    moves: true,
                    only_slides: false,
                    shift,
                    travel,
                    corners,
                    radius: 0.0,
                });
            }
        }
    }

    fn add_part(&mut self, terrain: &Terrain2d, index: usize, times: [f64; 2], centre: DVec2, arm: f64) {
        let part: &Part = &terrain.parts[index];
        let [before, now] = times.map(|seconds| terrain.placement(part, seconds));
        let placed = |point: &DVec2| now.of(*point);
        let (corners, radius) = match &part.piece {
            Piece::Box { min, max } => (self.add_corners(box_corners(*min, *max).iter().map(placed)), 0.0),
            Piece::Convex(points) => (self.add_corners(points.iter().map(placed)), 0.0),
            Piece::Segment(ends) => (self.add_corners(ends.iter().map(placed)), 0.0),
            Piece::Circle { center, radius } => (self.add_corners([placed(center)]), *radius),
        };
        let (shift, turn) = (v2(now.of(before.undo(centre)) - centre), (now.turn - before.turn).abs());
        self.bodies.push(Body {
            id: terrain.body_of(index),
            part: Some(index),
            role: part.role,
            moves: part.mover.is_some(),
            only_slides: turn == 0.0,
            shift,
            travel: shift.norm() + turn * arm,
            corners,
            radius,
        });
    }

    fn add_corners(&mut self, corners: impl IntoIterator<Item = DVec2>) -> Range<usize> {
        let first = self.corners.len();
        self.corners.extend(corners.into_iter().map(v2));
        first..self.corners.len()
    }
}

fn box_corners(min: DVec2, max: DVec2) -> [DVec2; 4] {
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}
