//! Which controllers get a pane.

use surefoot_scenes::{ControllerName, Scene};

/// Each mended controller, and its classic.
const EDITIONS: [(ControllerName, ControllerName); 2] = [
    (ControllerName::Rays, ControllerName::RaysClassic),
    (ControllerName::ShapeCast, ControllerName::ShapeCastClassic),
];
const USUAL_PANES: usize = 3;

/// Which form of the two tutorials' controllers runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edition {
    Mended,
    Classic,
}

impl Edition {
    /// `None` if `cast` has both editions, or neither.
    pub(super) fn of_cast(cast: &[ControllerName]) -> Option<Self> {
        let mended = EDITIONS.iter().any(|(mended, _)| cast.contains(mended));
        let classic = EDITIONS.iter().any(|(_, classic)| cast.contains(classic));
        (mended != classic).then_some(if mended { Self::Mended } else { Self::Classic })
    }

    /// `controller` in this edition; itself if it has only one.
    pub(super) fn of(self, controller: ControllerName) -> ControllerName {
        let pair =
            EDITIONS.into_iter().find(|&(mended, classic)| controller == mended || controller == classic);
        pair.map_or(controller, |(mended, classic)| if self == Self::Mended { mended } else { classic })
    }
}

/// Whether all of `cast` can run `scene`.
pub(super) fn suits(cast: &[ControllerName], scene: &Scene) -> bool {
    cast.iter().all(|controller| scene.controllers().contains(controller))
}

/// Those that the scene compares. Spare panes go to a classic's mended form, then to the usual three.
pub(super) fn for_scene(scene: &Scene) -> Vec<ControllerName> {
    let mut cast = scene.default_controllers().to_vec();
    let mended: Vec<_> = cast.iter().map(|&controller| Edition::Mended.of(controller)).collect();
    for &controller in mended.iter().chain(scene.controllers()) {
        if cast.len() < USUAL_PANES && !cast.contains(&controller) {
            cast.push(controller);
        }
    }
    cast
}
