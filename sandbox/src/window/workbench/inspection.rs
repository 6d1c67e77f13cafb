//! A tick's queries in words, and the names of what they hit.

use crate::draw::{Palette, Region};
use crate::record::{BodyId, Hit, Probe, Query};
use crate::window::overlay::Overlay;
use crate::window::session::{Pane, Session};
use surefoot_controller::glam::DVec2;
use surefoot_scenes::Level;

/// Metres behind a hit at which its cell is looked for.
const HIT_SLACK: f64 = 0.005;

pub(in crate::window) struct QueryInWords {
    /// Why it was made, and with what.
    pub purpose: String,
    /// What it hit, and how far away.
    pub hit: Option<String>,
    pub decision: String,
}

pub(in crate::window) fn describe_queries(session: &Session, pane: &Pane) -> Vec<QueryInWords> {
    let in_words = |Query { purpose, probe, from, to, hit, decision, .. }: &Query| {
        let (probe, end) = match probe {
            Probe::Ray => ("ray", *to),
            Probe::Box { .. } => ("box", *to),
            Probe::Capsule => ("capsule", *to),
            Probe::Sphere { .. } => ("sphere", hit.map_or(*to, |hit| hit.point)),
        };
        let name = |hit: Hit| {
            name_at(&session.scene().level, hit.body, (hit.point - hit.normal * HIT_SLACK).truncate())
        };
        QueryInWords {
            // "find ground, ray", but not "top ray, ray".
            purpose: if purpose.ends_with(probe) { purpose.clone() } else { format!("{purpose}, {probe}") },
            hit: hit.map(|hit| format!("{} at {:.3} m", name(hit), from.distance(end))),
            decision: decision.clone(),
        }
    };
    pane.actor().queries.iter().map(in_words).collect()
}

/// The name of a thing, with the cell at `point` if it came from a level editor.
pub(in crate::window) fn name_at(level: &Level, id: BodyId, point: DVec2) -> String {
    let solid = if let (BodyId::Solid(index), Level::Dim2(level)) = (id, level) {
        level.solids.get(index)
    } else {
        None
    };
    solid.and_then(|solid| solid.name_at(point)).unwrap_or_else(|| id.name(level))
}

/// Makes one 2D query stand out. The 3D view does that by itself.
pub(super) fn light_query(overlay: &mut Overlay, pane: &Pane, index: usize, palette: &Palette) {
    let query = pane.actor().queries.get(index).filter(|_| !pane.entrant().spec.is_3d());
    let Some(&Query { probe, from, to, hit, .. }) = query else { return };
    if let Probe::Box { half_size } = probe {
        overlay.tint(Region::centered(to.truncate(), 2.0 * half_size.truncate()), palette.good);
    }
    overlay.line(from, to, 4.0, palette.good);
    overlay.dot(from, 4.0, palette.good);
    let end = hit.map_or(to, |hit| hit.point);
    overlay.dot(end, 11.0, palette.good.faded(0.35));
}
