//! The paths that a view does not show by itself: what is yet to come, and what was before a change.

use crate::draw::Palette;
use crate::window::overlay::Overlay;
use crate::window::session::Pane;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::tick_at;

/// Seconds of a path that are drawn on each side of the tick in view.
const SPAN: f64 = 4.0;

pub(super) fn draw_future(overlay: &mut Overlay, pane: &Pane, palette: &Palette) {
    let (ahead, to_center) = (pane.recording().frames[pane.tick..].iter(), pane.actor().to_center());
    let path: Vec<_> =
        ahead.take(tick_at(SPAN, pane.entrant().hz)).map(|frame| frame.feet + to_center).collect();
    overlay.path(&path, 1.0, palette.of(pane.entrant()).faded(0.45));
}

/// Nothing, while the change has made no difference near the tick in view. Overlaid paths are not named,
/// since their labels would run into each other and into those of the characters.
pub(super) fn draw_before(overlay: &mut Overlay, pane: &Pane, is_named: bool, palette: &Palette) {
    let (actor, span) = (pane.actor(), tick_at(SPAN, pane.entrant().hz));
    let (first, to_center) = (actor.tick.saturating_sub(span), actor.to_center());
    let old = || pane.before.iter().copied().take(actor.tick + span).skip(first);
    if old().zip(&actor.recording.frames[first..]).all(|(feet, frame)| frame.is_near(feet)) {
        return;
    }
    overlay.dotted_path(&old().map(|feet| feet + to_center).collect::<Vec<_>>(), palette.muted);
    if let Some(&feet) = pane.before.get(actor.tick).filter(|&&feet| !actor.frame().is_near(feet)) {
        let size = actor.entrant.size();
        let half = DVec3::new(size.x, 0.0, if actor.entrant.spec.is_3d() { size.x } else { 0.0 }) / 2.0;
        overlay.cage(feet - half, feet + half + DVec3::Y * size.y, 1.0, palette.muted);
        if is_named {
            overlay.word(feet + DVec3::Y * size.y, "before", palette.muted);
        }
    }
}
