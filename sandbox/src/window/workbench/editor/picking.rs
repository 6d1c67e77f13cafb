//! What is under the pointer in a 2D view.

use super::Pointer;
use super::handles::corners_of;
use crate::draw::Region;
use crate::record::{BodyId, MarkKind};
use crate::terrain::{Part, Terrain};
use crate::window::session::Session;
use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_scenes::{Bounds, Level2d, Piece, Shape};

/// The box of a character whose feet are at `feet`.
pub(super) fn body_at(feet: DVec2, size: DVec2) -> Region {
    Region::centered(feet + DVec2::Y * size.y / 2.0, size)
}

/// Small things come before large ones. What moves is found both where it starts and where it is.
pub(super) fn pick(session: &Session, Pointer { at, reach }: Pointer) -> Option<BodyId> {
    let (Terrain::Dim2(terrain), first) = (session.terrain(), &session.panes()[0]) else { return None };
    let (level, actors) = (&terrain.level, first.recording().actors_at(first.tick));
    let holds = |start: Region, now: DVec3| {
        start.contains(at) || Region::centered(now.truncate(), start.size()).contains(at)
    };
    let region = |&Bounds { min, max }: &Bounds| Region { min, max };
    let walkers = level.walkers.iter().map(|walker| body_at(walker.spawn, walker.size));
    let mut crates = level.crates.iter().map(|each| region(&each.bounds)).zip(&actors[level.walkers.len()..]);
    let seconds = session.seconds();
    let gap_to =
        |part: &Part| gap(&part.piece, at).min(gap(&part.piece, terrain.placement(part, seconds).undo(at)));
    let parts = terrain.near(at - reach, at + reach).filter_map(|part| Some((gap_to(part), part.solid?)));
    let solid = parts.filter(|&(gap, _)| gap <= reach).min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
    (body_at(level.spawn, session.size()).contains(at).then_some(BodyId::Spawn))
        .or_else(|| walkers.zip(actors).position(|(start, &now)| holds(start, now)).map(BodyId::Walker))
        .or_else(|| crates.position(|(start, &now)| holds(start, now)).map(BodyId::Crate))
        .or_else(|| mark_at(level, Pointer { at, reach }))
        .or_else(|| level.ladders.iter().position(|ladder| region(ladder).contains(at)).map(BodyId::Ladder))
        .or(solid.map(|(_, solid)| BodyId::Solid(solid)))
}

fn mark_at(level: &Level2d, Pointer { at, reach }: Pointer) -> Option<BodyId> {
    let holds = |shape: &Shape| shape.pieces().iter().any(|piece| gap(piece, at) <= reach / 2.0);
    let found = [
        (MarkKind::Goal, level.goals.iter().position(|goal| goal.at.distance(at) <= reach)),
        (MarkKind::Spring, level.zones.springs.iter().position(|spring| holds(&spring.shape))),
        (MarkKind::Checkpoint, level.zones.checkpoints.iter().position(holds)),
        (MarkKind::Hazard, level.zones.hazards.iter().position(holds)),
    ];
    found.into_iter().find_map(|(kind, index)| Some(BodyId::Mark(kind, index?)))
}

/// How far `point` is outside `piece`.
fn gap(piece: &Piece, point: DVec2) -> f64 {
    let outline = match *piece {
        Piece::Circle { center, radius } => return (point.distance(center) - radius).max(0.0),
        Piece::Box { min, max } => corners_of(Bounds { min, max }).to_vec(),
        Piece::Segment(ends) => ends.to_vec(),
        Piece::Convex(ref points) => points.clone(),
    };
    let sides =
        || outline.iter().zip(outline.iter().cycle().skip(1)).map(|(from, to)| (point - from, to - from));
    if sides().all(|(offset, side)| side.perp_dot(offset) > 0.0) {
        return 0.0;
    }
    let to_side = |(offset, side): (DVec2, DVec2)| {
        offset.distance(side * (offset.dot(side) / side.length_squared()).clamp(0.0, 1.0))
    };
    sides().map(to_side).fold(f64::INFINITY, f64::min)
}
