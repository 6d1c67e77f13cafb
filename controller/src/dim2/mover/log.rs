//! Recording a cast for display. The cast is run again with a listener, so the log holds what was really cast.

use super::{Caster, Impact, Mover, Ray, Sweep};
use crate::dim2::terrain::{Bounds, Piece};
use crate::dim2::{Decision, Hit, Purpose, Query};
use glam::DVec2;

impl<C: Caster> Mover<'_, C> {
    #[cold]
    pub(super) fn record(&mut self, purpose: Purpose, direction: DVec2, max_distance: f64, region: Bounds) {
        let mut queries = std::mem::take(&mut self.scratch.log.queries);
        let sweep = self.sweep(direction, max_distance);
        let first = self.first_impact(&sweep, region, |_, _| {});
        if C::IS_BOX {
            queries.push(self.box_query(purpose, &sweep, first));
        } else {
            let start = queries.len();
            let mut add = |piece: Option<&Piece>, ray: Ray| {
                merge(&mut queries, start, self.ray_query(purpose, ray, piece, first));
            };
            self.caster.trace_open_air(&sweep, &mut |ray| add(None, ray));
            self.first_impact(&sweep, region, |piece, ray| add(Some(piece), ray));
        }
        self.scratch.log.queries = queries;
    }

    fn box_query(&self, purpose: Purpose, sweep: &Sweep, first: Option<(&Piece, Impact)>) -> Query {
        let to =
            self.at + sweep.line.direction * first.map_or(sweep.max_distance, |(_, impact)| impact.distance);
        let hit = first.map(|(piece, impact)| {
            let point = piece.touch_point(self.scratch.near.edges_of(piece), impact.face, to, self.half);
            self.hit(piece, impact, point)
        });
        let decision = hit.map_or(Decision::Clear, |hit| Decision::on(hit.normal, self.ground_normal_y));
        let (from, half_size) = (self.at.as_vec2(), Some(self.half.as_vec2()));
        Query { purpose, from, to: to.as_vec2(), half_size, hit, decision }
    }

    /// `ray` as cast at `piece`. Its hit counts only if it is as near as `first`, on the same face.
    fn ray_query(
        &self,
        purpose: Purpose,
        ray: Ray,
        piece: Option<&Piece>,
        first: Option<(&Piece, Impact)>,
    ) -> Query {
        let (from, to) = (ray.from.as_vec2(), ray.to.as_vec2());
        let clear = Query { purpose, from, to, half_size: None, hit: None, decision: Decision::Clear };
        let Some((piece, (impact, point))) = piece.zip(ray.hit) else { return clear };
        let counts = first.is_some_and(|(first_piece, first)| {
            std::ptr::eq(piece, first_piece)
                && impact.face == first.face
                && impact.distance <= first.distance + self.rounding
        });
        let hit = self.hit(piece, impact, point);
        let decision =
            if counts { Decision::on(hit.normal, self.ground_normal_y) } else { Decision::Ignored };
        Query { hit: Some(hit), decision, ..clear }
    }

    fn hit(&self, piece: &Piece, impact: Impact, point: DVec2) -> Hit {
        let normal = impact.face.normal(self.scratch.near.edges_of(piece)).as_vec2();
        Hit { point: point.as_vec2(), normal, collider: piece.source.collider }
    }
}

/// Adds `ray` to the cast that begins at `start`. A ray that is tested against several pieces is listed
/// once, with the hit that counts or else the nearest.
fn merge(queries: &mut Vec<Query>, start: usize, ray: Query) {
    let rank = |query: &Query| {
        (query.hit.is_none(), query.decision == Decision::Ignored, query.from.distance_squared(query.to))
    };
    match queries[start..].iter_mut().find(|listed| listed.from == ray.from) {
        Some(listed) if rank(&ray) < rank(listed) => *listed = ray,
        Some(_) => {}
        None => queries.push(ray),
    }
}
