//! A scene as a test: the verdict on its script, joined with the search for its goals.

mod folder;

pub use folder::assert_scenes_pass;
pub(crate) use folder::{is_scene_file, scene_files_under};

use crate::controllers::Entrant;
use crate::reach::unmet_goals;
use crate::run::Run;
use crate::terrain::Terrain;
use crate::verdict::Verdict;
use surefoot_scenes::{ControllerName, Scene, limits};

/// One entrant's whole run of a scene's script.
pub(crate) struct Played {
    pub run: Run,
    pub verdict: Verdict,
}

impl Played {
    pub fn new(entrant: &Entrant, scene: &Scene) -> Self {
        let run = Run::scripted(entrant, scene);
        Self { verdict: Verdict::of(scene, &run).with_unmet_goals(unmet_goals(scene, entrant)), run }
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
    let entrant =
        Entrant::named(&Terrain::new(&scene.level), scene, name).unwrap_or_else(|error| panic!("{error}"));
    assert!(
        limits::HZ.contains(&entrant.hz) && (1..=limits::TICKS).contains(&entrant.last_tick(scene)),
        "`{}` cannot run for {} s at {} Hz",
        scene.name,
        scene.duration,
        entrant.hz
    );
    Played::new(&entrant, scene).verdict
}
