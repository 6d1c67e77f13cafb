//! Turns what was held on each tick into a scene's script.

use surefoot_scenes::{Held, InputChange, Level, Scene};

/// The shortest decimal that means `tick` at the scene's rate.
pub(crate) fn time_of(scene: &Scene, tick: usize) -> f64 {
    let exact = tick as f64 / scene.hz;
    let rounded = (0..9).map(|places| (exact * 10f64.powi(places)).round() / 10f64.powi(places));
    let is_close = |&seconds: &f64| (seconds * scene.hz - tick as f64).abs() < 0.25;
    rounded.into_iter().find(is_close).unwrap_or(exact)
}

/// Makes `held`, one entry a tick, the whole script of `scene`.
pub(crate) fn set_script(scene: &mut Scene, held: &[Held]) {
    let before = std::iter::once(Held::default()).chain(held.iter().copied());
    let changes = held.iter().zip(before).enumerate().filter(|(_, (now, before))| *now != before);
    scene.inputs = changes.map(|(tick, (&now, _))| InputChange::new(time_of(scene, tick), now)).collect();
    scene.duration = time_of(scene, held.len().max(1));
}

/// Removes all that `scene` says of its own script and level, which need not hold of one made from it.
pub(crate) fn clear_claims(scene: &mut Scene) {
    (scene.expectations, scene.known_failing, scene.open_at) = (Vec::new(), Vec::new(), None);
    if let Level::Dim2(level) = &mut scene.level {
        level.goals.clear();
    }
}
