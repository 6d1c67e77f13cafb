//! The flags that several commands share.

use crate::controllers::{Entrant, REGISTRY};
use crate::terrain::Terrain;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use surefoot_scenes::{Edition, Scene, limits};

/// `--controller`.
#[derive(clap::Args)]
pub(super) struct Controllers {
    #[arg(long = "controller", value_name = "NAME", help = controller_help())]
    pub named: Vec<String>,
}

fn controller_help() -> String {
    let default = "[default: the scene's, usually rays, shape-cast and rapier]";
    format!("One of {}, or a variant of the scene; repeat it for several {default}", controller_list())
}

pub(super) fn controller_list() -> String {
    REGISTRY.iter().map(|spec| spec.name).collect::<Vec<_>>().join(", ")
}

impl Controllers {
    /// Those to run on one scene that the user chose. One that cannot run it is an error.
    pub fn for_scene(&self, scene: &Scene) -> Result<Vec<Entrant>> {
        self.mention_unlisted(scene);
        Entrant::all(&Terrain::new(&scene.level), scene, &self.named_or(scene.default_names()))
    }

    /// A variant runs only where it is named, which is easily overlooked in a scene with no `compare`.
    pub fn mention_unlisted(&self, scene: &Scene) {
        if self.named.is_empty() && scene.compared_names().is_empty() && !scene.variants.is_empty() {
            super::output::notice(format_args!(
                "`{}` has variants, but no `compare` that names them",
                scene.name
            ));
        }
    }

    /// The named ones, or else `defaults`, each once.
    pub fn named_or(&self, defaults: Vec<String>) -> Vec<String> {
        let mut chosen = Vec::new();
        for name in if self.named.is_empty() { defaults } else { self.named.clone() } {
            if !chosen.contains(&name) {
                chosen.push(name);
            }
        }
        chosen
    }
}

/// `--referee`.
#[derive(clap::Args)]
pub(super) struct Referee {
    /// The edition of the referee's rules, 1 or 2, in place of the scene's own
    #[arg(long = "referee", value_name = "N", value_parser = edition)]
    pub edition: Option<Edition>,
}

fn edition(text: &str) -> Result<Edition, &'static str> {
    text.parse().ok().and_then(Edition::numbered).ok_or("give 1 or 2")
}

impl Referee {
    pub fn apply(&self, mut scene: Scene) -> Scene {
        scene.referee = self.edition.unwrap_or(scene.referee);
        scene
    }
}

/// `--hz`.
#[derive(clap::Args)]
pub(super) struct TickRate {
    /// Ticks a second, in place of the scene's own rate. A variant with a rate keeps it
    #[arg(long, value_name = "N", value_parser = tick_rate, allow_negative_numbers = true)]
    hz: Option<f64>,
}

fn tick_rate(text: &str) -> Result<f64, String> {
    let hz = text.parse().ok().filter(|hz| limits::HZ.contains(hz));
    hz.ok_or_else(|| format!("give a number from {} to {}", limits::HZ.start(), limits::HZ.end()))
}

impl TickRate {
    pub fn apply(&self, mut scene: Scene) -> Result<Scene> {
        scene.hz = self.hz.unwrap_or(scene.hz);
        ensure!(
            scene.last_tick() <= limits::TICKS,
            "at {} Hz, `{}` is over the limit of {} ticks; lower --hz or its `duration`",
            scene.hz,
            scene.name,
            limits::TICKS
        );
        Ok(scene)
    }
}

/// Where a report goes. `--junit a.toml b.toml` is an easy slip, and must not overwrite a scene.
pub(super) fn report_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if crate::check::is_scene_file(&path) || (path.exists() && surefoot_scenes::is_source_file(&path)) {
        Err("a report would overwrite this scene or level")
    } else {
        Ok(path)
    }
}
