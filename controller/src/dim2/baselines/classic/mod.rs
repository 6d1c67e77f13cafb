//! The two tutorials as published, own velocity code and faults included.
//!
//! They know nothing of one-way platforms (solid to them), ladders or moving solids.

pub(in crate::dim2) mod rays;
pub(in crate::dim2) mod shape_cast;

use crate::dim2::query::Log;
use crate::dim2::terrain::{Bounds, Detail, Line, Nearby};
use crate::dim2::{Contacts, Decision, Hit, Purpose, Query, Role, Settings, World};
use crate::motor::Arc;
use crate::tolerance::{ROUNDING, least_normal_y};
use glam::{DVec2, Vec2};

/// What a classic keeps between ticks.
pub(in crate::dim2) struct Memory {
    pub velocity: Vec2,
    /// The normal of the last slope, which neither tutorial forgets at the right time.
    pub normal: Vec2,
}

/// One tick of a classic.
pub(in crate::dim2) struct Step<'a> {
    pub settings: &'a Settings,
    pub world: &'a World<'a>,
    pub near: &'a mut Nearby,
    pub log: &'a mut Log,
    pub memory: &'a mut Memory,
    pub contacts: &'a mut Contacts,
    pub centre: DVec2,
    /// Sideways speed; negative to the left.
    pub run_speed: f32,
    /// Whether jump was pressed on the ground.
    pub jumps: bool,
    pub dt: f64,
}

/// Where a cast meets one piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    distance: f64,
    normal: DVec2,
    hit: Hit,
}

impl Found {
    /// Degrees from straight up to the normal.
    fn angle(&self) -> f64 {
        angle_of(self.normal.as_vec2())
    }
}

fn angle_of(normal: Vec2) -> f64 {
    libm::acos(f64::from(normal.y).clamp(-1.0, 1.0)).to_degrees()
}

/// A ray, or the sweep of a box.
#[derive(Clone, Copy)]
struct Cast {
    from: DVec2,
    half: DVec2,
    direction: DVec2,
    length: f64,
}

impl Step<'_> {
    fn half(&self) -> DVec2 {
        self.settings.size.as_dvec2() / 2.0
    }

    fn arc(&self) -> Arc {
        Arc::new(self.settings.motor.jump_height, self.settings.motor.time_to_apex)
    }

    fn gather(&mut self, wanted: DVec2) {
        let unit = f64::from(self.settings.length_unit);
        let region =
            Bounds::around(self.centre, self.half()).grown(wanted.length() + self.half().min_element() / 4.0);
        let detail = Detail { unit, ground_normal_y: least_normal_y(self.settings.body.max_slope) };
        self.near.gather(self.world, region, detail);
    }

    /// One hit for each piece in the way, as Unity gives them: a piece that is touched at the start
    /// hits at once, with a normal that faces the cast.
    fn hits(&mut self, cast: Cast) -> impl Iterator<Item = Found> {
        self.near
            .cover(self.world, Bounds::swept(cast.from, cast.from + cast.direction * cast.length, cast.half));
        let line = Line::new(cast.direction, -ROUNDING * f64::from(self.settings.length_unit));
        let near = &*self.near;
        near.pieces.iter().filter(|piece| piece.source.role != Role::Ladder).filter_map(move |piece| {
            let edges = near.edges_of(piece);
            let interval = piece.clip(edges, cast.from, cast.half, &line)?;
            let (distance, normal) = if interval.enter > 0.0 {
                (interval.enter, interval.face.normal(edges))
            } else {
                (0.0, -cast.direction)
            };
            let at = cast.from + cast.direction * distance;
            let point = if interval.enter > 0.0 {
                piece.touch_point(edges, interval.face, at, cast.half)
            } else {
                at
            };
            let hit =
                Hit { point: point.as_vec2(), normal: normal.as_vec2(), collider: piece.source.collider };
            (interval.exit >= 0.0 && distance <= cast.length).then_some(Found { distance, normal, hit })
        })
    }

    fn record(
        &mut self,
        purpose: Purpose,
        cast: Cast,
        found: Option<Found>,
        decision: impl FnOnce(Found) -> Decision,
    ) {
        self.log.add(|| Query {
            purpose,
            from: cast.from.as_vec2(),
            to: (cast.from + cast.direction * found.map_or(cast.length, |found| found.distance)).as_vec2(),
            half_size: (cast.half != DVec2::ZERO).then(|| cast.half.as_vec2()),
            hit: found.map(|found| found.hit),
            decision: found.map_or(Decision::Clear, decision),
        });
    }
}
