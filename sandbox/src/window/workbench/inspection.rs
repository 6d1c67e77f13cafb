//! A tick's queries in words, and the names of what they hit.

use crate::draw::{Palette, Region};
use crate::simulation::{Queries, Terrain};
use crate::window::overlay::Overlay;
use crate::window::project::Id;
use crate::window::session::{Lane, Session};
use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_controller::rapier2d::prelude::ColliderHandle;
use surefoot_controller::{ColliderId, dim2, dim3};
use surefoot_scenes::Level;

/// Metres from a hit within which its solid, or its cell, is looked for.
const HIT_SLACK: f64 = 0.005;

pub(in crate::window) struct QueryInWords {
    /// Why it was made, and with what.
    pub purpose: String,
    /// What it hit, and how far away.
    pub hit: Option<String>,
    pub decision: String,
}

/// "find ground, ray", but not "top ray, ray".
fn with_probe(purpose: String, probe: &str) -> String {
    if purpose.ends_with(probe) { purpose } else { format!("{purpose}, {probe}") }
}

pub(in crate::window) fn describe_queries(session: &Session, lane: &Lane) -> Vec<QueryInWords> {
    let at = |name: String, distance: f32| format!("{name} at {distance:.3} m");
    let in_2d = |query: &dim2::Query| QueryInWords {
        purpose: with_probe(query.purpose.to_string(), if query.half_size.is_some() { "box" } else { "ray" }),
        hit: query.hit.map(|hit| {
            at(
                name_of_collider(
                    session,
                    hit.collider,
                    hit.point.as_dvec2() - hit.normal.as_dvec2() * HIT_SLACK,
                ),
                query.from.distance(query.to),
            )
        }),
        decision: query.decision.to_string(),
    };
    let in_3d = |query: &dim3::Query| {
        let (probe, end) = match query.probe {
            dim3::Probe::Ray => ("ray", query.to),
            dim3::Probe::Capsule => ("capsule", query.to),
            _ => ("sphere", query.hit.map_or(query.to, |hit| hit.point)),
        };
        QueryInWords {
            purpose: with_probe(query.purpose.to_string(), probe),
            hit: query.hit.map(|hit| at(name_in_3d(session, hit.point.as_dvec3()), query.from.distance(end))),
            decision: query.decision.to_string(),
        }
    };
    match lane.actor().queries {
        Queries::Dim2(queries) => queries.iter().map(in_2d).collect(),
        Queries::Dim3(queries) => queries.iter().map(in_3d).collect(),
    }
}

/// A world's colliders are the terrain's parts, then the player, the walkers and the crates.
fn name_of_collider(session: &Session, collider: ColliderId, point: DVec2) -> String {
    let (Terrain::Dim2(terrain), Level::Dim2(level)) = (&session.stage().terrain, &session.scene().level)
    else {
        return String::new();
    };
    let index = ColliderHandle::from(collider).into_raw_parts().0 as usize;
    let actor = index.saturating_sub(terrain.parts.len() + 1);
    let id = match terrain.parts.get(index).map(|part| part.solid) {
        Some(Some(solid)) => Id::Solid(solid),
        Some(None) => Id::Ladder(index + level.ladders.len() - terrain.parts.len()),
        None if actor < level.walkers.len() => Id::Walker(actor),
        None => Id::Crate(actor - level.walkers.len()),
    };
    name_at(&session.scene().level, id, point)
}

/// The name of a thing, with the cell at `point` if it came from a level editor.
pub(in crate::window) fn name_at(level: &Level, id: Id, point: DVec2) -> String {
    let solid =
        if let (Id::Solid(index), Level::Dim2(level)) = (id, level) { level.solids.get(index) } else { None };
    solid.and_then(|solid| solid.name_at(point)).unwrap_or_else(|| id.name(level))
}

fn name_in_3d(session: &Session, point: DVec3) -> String {
    let Terrain::Dim3(terrain) = &session.stage().terrain else { return String::new() };
    let seconds = session.tick() as f64 / session.scene().hz;
    let mut solids: Vec<_> =
        terrain.near(point - HIT_SLACK, point + HIT_SLACK, seconds).map(|(part, _)| part.solid).collect();
    solids.sort_unstable();
    solids.dedup();
    let names: Vec<_> =
        solids.into_iter().map(|solid| Id::Solid(solid).name(&session.scene().level)).collect();
    names.join(" or ")
}

/// Makes one 2D query stand out. The 3D view does that by itself.
pub(super) fn light_query(overlay: &mut Overlay, lane: &Lane, index: usize, palette: &Palette) {
    let Queries::Dim2(queries) = lane.actor().queries else { return };
    let Some(query) = queries.get(index) else { return };
    let [from, to] = [query.from, query.to].map(|point| point.as_dvec2().extend(0.0));
    if let Some(half_size) = query.half_size {
        overlay.tint(Region::centered(to.truncate(), 2.0 * half_size.as_dvec2()), palette.good);
    }
    overlay.line(from, to, 4.0, palette.good);
    overlay.dot(from, 4.0, palette.good);
    let end = query.hit.map_or(to, |hit| hit.point.as_dvec2().extend(0.0));
    overlay.dot(end, 11.0, palette.good.faded(0.35));
}
