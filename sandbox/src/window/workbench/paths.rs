//! The paths that a view does not show by itself: what is yet to come, and what was before a change.

use crate::draw::{Palette, character_size};
use crate::simulation::Frame;
use crate::window::overlay::Overlay;
use crate::window::session::{Lane, Session};
use surefoot_controller::glam::DVec3;

/// Seconds of a path that are drawn on each side of the tick in view.
const REACH: f64 = 4.0;

/// From the feet to the middle, where trails run.
fn to_middle(session: &Session) -> DVec3 {
    DVec3::Y * character_size(session.stage()).y / 2.0
}

pub(super) fn draw_future(overlay: &mut Overlay, session: &Session, lane: &Lane, palette: &Palette) {
    let ahead = lane.recording().frames[session.tick()..].iter().take(session.scene().tick_at(REACH));
    let path: Vec<_> = ahead.map(Frame::feet).map(|feet| feet + to_middle(session)).collect();
    overlay.path(&path, 1.0, palette.of(lane.controller()).faded(0.45));
}

/// Nothing, while the change has made no difference near the tick in view. Overlaid ghosts are not named,
/// since their labels would run into each other and into those of the characters.
pub(super) fn draw_ghost(
    overlay: &mut Overlay,
    session: &Session,
    lane: &Lane,
    is_named: bool,
    palette: &Palette,
) {
    let (tick, reach) = (session.tick(), session.scene().tick_at(REACH));
    let first = tick.saturating_sub(reach);
    let old = || lane.ghost.iter().copied().take(tick + reach).skip(first);
    if old().zip(&lane.recording().frames[first..]).all(|(feet, frame)| frame.is_near(feet)) {
        return;
    }
    overlay.dotted_path(&old().map(|feet| feet + to_middle(session)).collect::<Vec<_>>(), palette.muted);
    if let Some(&feet) = lane.ghost.get(tick).filter(|&&feet| !lane.recording().frames[tick].is_near(feet)) {
        let size = character_size(session.stage());
        let half = DVec3::new(size.x, 0.0, if session.is_3d() { size.x } else { 0.0 }) / 2.0;
        overlay.cage(feet - half, feet + half + DVec3::Y * size.y, 1.0, palette.muted);
        if is_named {
            overlay.word(feet + DVec3::Y * size.y, "before", palette.muted);
        }
    }
}
