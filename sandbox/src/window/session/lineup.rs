//! Which controllers and variants get a pane. A lineup is their names, from left to right.

use crate::controllers::{REGISTRY, Roster, SHAPE_CAST, Spec};
use crate::window::project::MOST_PANES;
use surefoot_scenes::Scene;

/// Which form of the tutorials' controllers runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tutorials {
    Fixed,
    Published,
}

/// The name of each tutorial's controller as it was published, and as we fixed it. The climbers have no
/// such switch: their usual lineup shows both forms, and a flip would lose one.
fn forms() -> impl Iterator<Item = [&'static str; 2]> {
    REGISTRY.iter().filter(|spec| !spec.is_3d()).filter_map(|spec| Some([spec.name, spec.fixed_as?.name]))
}

impl Tutorials {
    /// Whether any of `lineup` has two forms.
    pub fn apply_to(lineup: &[String]) -> bool {
        forms().flatten().any(|form| lineup.iter().any(|name| name == form))
    }

    /// `None` if `lineup` has both forms, or neither.
    pub(super) fn in_lineup(lineup: &[String]) -> Option<Self> {
        let has = |form: usize| forms().any(|pair| lineup.iter().any(|name| name == pair[form]));
        (has(0) != has(1)).then_some(if has(0) { Self::Published } else { Self::Fixed })
    }

    /// This form of `name`; itself if it has only one.
    pub(super) fn form_of(self, name: &str) -> String {
        let pair = forms().find(|pair| pair.contains(&name));
        pair.map_or(name, |[published, fixed]| if self == Self::Fixed { fixed } else { published }).to_owned()
    }
}

/// What the scene compares. Someone else's controller alone, as in a finding, gets ours beside it.
/// Guests come first.
pub(super) fn for_scene(scene: &Scene, roster: Roster) -> Vec<String> {
    let mut lineup = scene.default_names();
    if let [only] = &lineup[..]
        && let Some(spec) = Spec::named(only).filter(|spec| !spec.is_ours && scene.ghost.is_none())
    {
        let is_alike = |other: &&Spec| other.is_ours && other.is_3d() == spec.is_3d();
        let ours =
            spec.fixed_as.into_iter().chain([&SHAPE_CAST]).chain(REGISTRY.iter().copied()).find(is_alike);
        lineup.extend(ours.map(|ours| ours.name.to_owned()));
    }
    lineup.splice(..0, roster.guests_for(scene));
    lineup.truncate(MOST_PANES);
    lineup
}

/// What becomes of the `lineup` on `old` when that scene changes into `new`. A changed `compare` is
/// followed. A variant that is gone leaves its controller, and a controller that cannot run `new` leaves nothing.
pub(super) fn after_change(lineup: &[String], old: &Scene, new: &Scene, roster: Roster) -> Vec<String> {
    let kept = |name: &String| {
        let controller = old.variant(name).map(|variant| variant.controller.to_string());
        std::iter::once(name.clone()).chain(controller).find(|name| roster.names(new).contains(name))
    };
    let is_told = !new.compared_names().is_empty() && new.compared_names() != old.compared_names();
    lineup
        .iter()
        .map(kept)
        .collect::<Option<_>>()
        .filter(|_| !is_told)
        .unwrap_or_else(|| for_scene(new, roster))
}
