//! Where a scene's `[[expect]]` entries want the feet.

use crate::draw::{Palette, Region};
use crate::window::overlay::Overlay;
use crate::window::session::{Driver, Pane, Session};
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Expectation, Range, When, tick_at};

const ANYWHERE: Range = Range { min: f64::NEG_INFINITY, max: f64::INFINITY };
/// A scene with more regions than this has only its first ones drawn.
const MOST_REGIONS: usize = 100;
/// A caption within this many of the character's heights of a fault's mark would cover it.
const CROWDED: f64 = 2.0;

/// Each one that can be drawn, with its corners: in 2D, any side is enough, and in 3D it takes all six.
/// They hold only for the script, so play by hand has none.
fn regions(session: &Session) -> impl Iterator<Item = (&Expectation, [DVec3; 2])> {
    let region = |&Expectation { x, y, z, .. }: &Expectation| {
        let ranges = [x, y, z].map(|range| range.unwrap_or(ANYWHERE));
        let corners = [ranges.map(|range| range.min), ranges.map(|range| range.max)];
        let mut is_limit = corners.as_flattened().iter().map(|side| side.is_finite());
        let is_drawn = if session.is_3d() { is_limit.all(|it| it) } else { is_limit.any(|it| it) };
        is_drawn.then(|| corners.map(DVec3::from))
    };
    let judged = if session.driver() == Driver::Script { &session.scene().expectations[..] } else { &[] };
    judged.iter().filter_map(move |each| Some((each, region(each)?))).take(MOST_REGIONS)
}

pub(in crate::window) fn shows_expectations(session: &Session) -> bool {
    regions(session).next().is_some()
}

/// A side with no limit has no line, and ends a character's height past where `pane` is at the time.
pub(super) fn draw(
    overlay: &mut Overlay,
    session: &Session,
    pane: &Pane,
    is_captioned: bool,
    palette: &Palette,
) {
    let height = session.size().y;
    for (&Expectation { when, event, no_event, .. }, [min, max]) in regions(session) {
        let (due, words) = match when {
            When::At(time) => (time, format!("at {time} s")),
            When::By(time) => (time, format!("by {time} s")),
            When::During(Range { min, max }) => (min, format!("{min} to {max} s")),
        };
        let Some(frame) = pane.recording().frames.get(tick_at(due, pane.entrant().hz)) else { continue };
        let near = frame.feet.max(min).min(max);
        let from = DVec3::select(min.is_finite_mask(), min, near - height);
        let to = DVec3::select(max.is_finite_mask(), max, near + height);
        if session.is_3d() {
            overlay.cage(from, to, 1.0, palette.good);
        } else {
            let region = Region { min: from.truncate(), max: to.truncate() };
            let corners = region.corners().map(|corner| corner.extend(0.0));
            overlay.shade(region, palette.good);
            for (side, limit) in [min.y, max.x, max.y, min.x].into_iter().enumerate() {
                if limit.is_finite() {
                    overlay.line(corners[side], corners[(side + 1) % 4], 1.0, palette.good);
                }
            }
        }
        // A fault's mark stands under the feet too, and matters more.
        let mut faults = pane.actor().faults.iter();
        if is_captioned && !faults.any(|fault| fault.place.distance(from) < CROWDED * height) {
            let wanted = event.map(|event| format!(", with {event}")).unwrap_or_default();
            let unwanted = no_event.map(|event| format!(", with no {event}")).unwrap_or_default();
            overlay.caption(from, format!("expected {words}{wanted}{unwanted}"), palette.good);
        }
    }
}
