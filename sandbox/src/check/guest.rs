//! The user's own Rust controller, in tests.

use super::{scene_files_under, verdict_of};
use crate::controllers::guest::{dim2, dim3};
use crate::controllers::{Entrant, Spec};
use crate::hunt::{Hunt, Mix, Progress, Source};
use crate::terrain::Terrain;
use crate::verdict::Verdict;
use std::path::Path;
use surefoot_scenes::{Edition, Scene};

/// Your own controller, ready to be judged. [`run_command_line_with`](crate::run_command_line_with) gives it every
/// command, and a pane in the window.
#[derive(Clone, Copy)]
pub struct Guest(pub(crate) &'static Spec);

impl Guest {
    /// A 2D controller.
    pub fn dim2<C: dim2::Controller>() -> Self {
        Self(dim2::spec_of::<C>())
    }

    /// A 3D controller.
    pub fn dim3<C: dim3::Controller>() -> Self {
        Self(dim3::spec_of::<C>())
    }

    /// Plays the script of `scene`, and judges the run as `surefoot check` does.
    ///
    /// # Panics
    ///
    /// If `scene` has the other number of dimensions, or as [`run_scene`](crate::run_scene) does.
    pub fn run_scene(self, scene: &Scene) -> Verdict {
        self.verdict_on(scene)
            .unwrap_or_else(|| panic!("`{}` has other dimensions than `{}`", scene.name, self.0.name))
    }

    fn verdict_on(self, scene: &Scene) -> Option<Verdict> {
        Entrant::new(&Terrain::new(&scene.level), scene, self.0).map(|entrant| verdict_of(&entrant, scene))
    }

    /// Runs every scene under `folder` that has its dimensions. One that needs more than it claims is skipped, with
    /// a line on stderr.
    ///
    /// # Panics
    ///
    /// With a report of every scene that cannot be read or that fails; or if none was judged.
    #[track_caller]
    pub fn assert_scenes_pass(self, folder: impl AsRef<Path>) {
        let files = scene_files_under(folder.as_ref()).unwrap_or_else(|error| panic!("{error}")).scenes;
        let (mut problems, mut has_judged) = (Vec::new(), false);
        for file in files {
            match Scene::load(&file).map(|scene| self.verdict_on(&scene)) {
                Err(error) => problems.push(error.to_string()),
                Ok(Some(verdict)) if verdict.skipped().is_some() => {
                    eprintln!("{}, {verdict}", file.display());
                }
                Ok(Some(verdict)) if verdict.passed() => has_judged = true,
                Ok(verdict) => {
                    problems.extend(verdict.map(|verdict| format!("{}, {verdict}", file.display())));
                }
            }
        }
        assert!(problems.is_empty(), "{}", problems.join("\n\n"));
        assert!(has_judged, "`{}` can run no scene in {}", self.0.name, folder.as_ref().display());
    }

    /// Plays at random on generated terrain, and returns one small scene for each kind of fault that was found.
    /// Each says what happens in its `about`, and [`Scene::to_toml`] makes a file of it.
    pub fn hunt(self, ticks: u64, seed: u64) -> Vec<Scene> {
        let hunt =
            Hunt { seed, ..Hunt::new(Source::Generated(self.0, Mix::Claimed, Edition::LATEST), ticks) };
        hunt.run(&Progress::default()).findings.into_iter().map(|finding| finding.scene).collect()
    }
}
