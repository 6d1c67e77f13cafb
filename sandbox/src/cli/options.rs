//! The flags that several commands share.

use crate::controllers::guest::specs_of_program;
use crate::controllers::{Entrant, Roster};
use crate::terrain::Terrain;
use anyhow::{Context, Result, ensure};
use surefoot_scenes::{Edition, Scene, limits};

/// `--external`.
#[derive(clap::Args)]
pub(super) struct Externals {
    /// Make NAME a controller: a program, which COMMAND starts without a shell. Repeat it for several
    #[arg(long = "external", value_name = "NAME=COMMAND")]
    programs: Vec<String>,
}

impl Externals {
    /// `roster` with these programs.
    pub fn join(&self, roster: Roster) -> Result<Roster> {
        self.programs.iter().try_fold(roster, |roster, text| {
            let parts = text.split_once('=').context("write it as NAME=COMMAND");
            let joined = parts.and_then(|(name, command)| roster.with(&specs_of_program(name, command)?));
            joined.with_context(|| format!("--external {text}"))
        })
    }
}

/// `--controller` and `--external`.
#[derive(clap::Args)]
pub(super) struct Controllers {
    #[arg(long = "controller", value_name = "NAME", help = controller_help())]
    named: Vec<String>,
    #[command(flatten)]
    externals: Externals,
}

fn controller_help() -> String {
    let default = "[default: the scene's, usually rays, shape-cast and rapier, and your own]";
    let list = Roster::default().list();
    format!("One of {list}, a variant of the scene, or your own; repeat it for several {default}")
}

impl Controllers {
    pub fn among(&self, roster: Roster) -> Result<Choice<'_>> {
        Ok(Choice { named: &self.named, roster: self.externals.join(roster)? })
    }
}

/// The controllers that the user has named, and all that could be.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub named: &'a [String],
    pub roster: Roster,
}

impl Choice<'_> {
    /// Those to run on one scene that the user chose. One that cannot run it is an error.
    pub fn for_scene(&self, scene: &Scene) -> Result<Vec<Entrant>> {
        self.mention_unlisted(scene);
        self.entrants(scene, [scene.default_names(), self.roster.guests_for(scene)].concat())
    }

    /// The named ones, or else `defaults`.
    pub fn entrants(&self, scene: &Scene, defaults: Vec<String>) -> Result<Vec<Entrant>> {
        self.roster.entrants(&Terrain::new(&scene.level), scene, &self.named_or(defaults))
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
        for name in if self.named.is_empty() { defaults } else { self.named.to_vec() } {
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
