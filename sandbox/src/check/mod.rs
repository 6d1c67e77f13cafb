//! A scene as a test: the verdict on its script, joined with the search for its goals.

mod folder;
mod guest;

pub use folder::assert_scenes_pass;
#[cfg(feature = "gui")]
pub(crate) use folder::may_be_scene;
pub(crate) use folder::{is_scene_file, scene_files_under};
pub use guest::Guest;

use crate::controllers::Entrant;
use crate::reach::{Budget, unmet_goals};
use crate::run::{Run, require_room};
use crate::slices;
use crate::terrain::Terrain;
use crate::verdict::Verdict;
use surefoot_scenes::{ControllerName, Scene, limits};

/// One entrant's whole run of a scene's script.
pub(crate) struct Played {
    pub run: Run,
    pub verdict: Verdict,
    /// Why the scene's goals were not searched for.
    pub unsearched: Option<String>,
}

impl Played {
    /// An error is a program's trouble.
    pub fn new(entrant: &Entrant, scene: &Scene) -> anyhow::Result<Self> {
        Self::of(Run::scripted(entrant, scene), scene)
    }

    /// The same for a `run` that has been made.
    pub fn of(run: Run, scene: &Scene) -> anyhow::Result<Self> {
        let run = run.untroubled()?;
        let entrant = run.entrant();
        let goals = if run.is_judged() {
            slices::finish(unmet_goals(scene, entrant, &Budget::default()))
        } else {
            Ok(Vec::new())
        };
        let unsearched = goals
            .as_ref()
            .err()
            .map(|error| format!("the goals of `{}` are not checked: {error}", scene.name));
        Ok(Self {
            verdict: Verdict::of(scene, &run).with_unmet_goals(goals.unwrap_or_default()),
            run,
            unsearched,
        })
    }
}

/// Plays the script of `scene` with `controller`, and judges the run and the scene's goals.
///
/// ```
/// use surefoot_sandbox::{ControllerName, Scene, run_scene};
///
/// let scene = Scene::open("tile-floor")?;
/// let verdict = run_scene(&scene, ControllerName::ShapeCast);
/// assert!(verdict.is_as_expected(), "{verdict}");
/// # Ok::<(), surefoot_sandbox::SceneError>(())
/// ```
///
/// # Panics
///
/// If `controller` is not one of [`Scene::controllers`], or `hz` or `duration` was set to what no file may ask for.
pub fn run_scene(scene: &Scene, controller: ControllerName) -> Verdict {
    run_variant(scene, controller.name())
}

/// Like [`run_scene`], for the `[[variant]]` of `scene`, or the controller, that has `name`.
///
/// ```
/// use surefoot_sandbox::{Scene, run_variant};
///
/// assert!(run_variant(&Scene::open("variants")?, "floaty").passed());
/// # Ok::<(), surefoot_sandbox::SceneError>(())
/// ```
///
/// # Panics
///
/// If nothing of that name can run `scene`, or `hz` or `duration` was set to what no file may ask for.
pub fn run_variant(scene: &Scene, name: &str) -> Verdict {
    verdict_of(
        &Entrant::named(&Terrain::new(&scene.level), scene, name).unwrap_or_else(|error| panic!("{error}")),
        scene,
    )
}

fn verdict_of(entrant: &Entrant, scene: &Scene) -> Verdict {
    assert!(
        limits::HZ.contains(&entrant.hz) && (1..=limits::TICKS).contains(&entrant.last_tick(scene)),
        "`{}` cannot run for {} s at {} Hz",
        scene.name,
        scene.duration,
        entrant.hz
    );
    let played =
        require_room(std::slice::from_ref(entrant), scene).and_then(|()| Played::new(entrant, scene));
    played.unwrap_or_else(|error| panic!("{error}")).verdict
}
