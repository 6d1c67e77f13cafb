//! The flags that several commands share.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;
use surefoot_scenes::{ControllerName, Scene, limits};

/// `--controller`.
#[derive(clap::Args)]
pub(super) struct Controllers {
    /// A controller to run; repeat it for several [default: the scene's, usually rays, shape-cast and rapier]
    #[arg(long = "controller", value_name = "NAME", value_parser = controller_name())]
    named: Vec<ControllerName>,
}

fn controller_name() -> impl TypedValueParser<Value = ControllerName> {
    let names = PossibleValuesParser::new(ControllerName::ALL.iter().map(|each| each.name()));
    names
        .try_map(|name| ControllerName::ALL.iter().copied().find(|each| each.name() == name).ok_or("unknown"))
}

impl Controllers {
    /// Those to run on one scene that the user chose. One that cannot run it is an error.
    pub fn for_scene(&self, scene: &Scene) -> Result<Vec<ControllerName>> {
        for name in &self.named {
            let able: Vec<_> = scene.controllers().iter().map(|each| each.name()).collect();
            ensure!(able.contains(&name.name()), "`{name}` cannot run this scene; use {}", able.join(", "));
        }
        Ok(self.able_to_run(scene, scene.default_controllers()))
    }

    /// The named ones, or else `defaults`, each once.
    pub fn named_or(&self, defaults: &[ControllerName]) -> Vec<ControllerName> {
        let mut chosen = Vec::new();
        for name in if self.named.is_empty() { defaults } else { &self.named } {
            if !chosen.contains(name) {
                chosen.push(*name);
            }
        }
        chosen
    }

    /// The named ones, or else `defaults`, that can run `scene`, each once.
    pub fn able_to_run(&self, scene: &Scene, defaults: &[ControllerName]) -> Vec<ControllerName> {
        self.named_or(defaults).into_iter().filter(|name| scene.controllers().contains(name)).collect()
    }
}

/// `--hz`.
#[derive(clap::Args)]
pub(super) struct TickRate {
    /// Ticks a second, in place of the scene's own rate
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
    if crate::verdict::is_scene_file(&path) || (path.exists() && surefoot_scenes::is_source_file(&path)) {
        Err("a report would overwrite this scene or level")
    } else {
        Ok(path)
    }
}
