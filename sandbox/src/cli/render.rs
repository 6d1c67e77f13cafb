//! `surefoot render`.

use super::destination::{Product, claim};
use super::options::{Controllers, TickRate};
use super::progress::watch;
use super::{output, reach};
use crate::controllers::Roster;
use crate::draw::Palette;
use crate::reach::{Budget, Survey};
use crate::render::{Format, Subject, render, render_map};
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A scene file, or the name of a bundled scene
    scene: PathBuf,
    /// The picture to write: .png or .svg for the whole run, .gif to animate it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    controllers: Controllers,
    #[command(flatten)]
    tick_rate: TickRate,
    /// Show a close-up of this moment; a .gif stops there
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    at: Option<f64>,
    /// Draw all the controllers in one view
    #[arg(long)]
    overlay: bool,
    /// Draw the whole level, with its surfaces tinted by whether the player can get there
    #[arg(long, conflicts_with_all = ["at", "overlay"])]
    reach: bool,
    /// Use the dark theme
    #[arg(long)]
    dark: bool,
}

pub(super) fn execute(arguments: &Arguments, roster: Roster) -> Result<()> {
    let (format, choice) = (Format::of(&arguments.output)?, arguments.controllers.among(roster)?);
    let document = super::import::open_document(&arguments.scene)?;
    claim(&arguments.output, Product::Picture, document.files(), false)?;
    let scene = arguments.tick_rate.apply(document.into_scene())?;
    let (until, duration) = (arguments.at.map(|seconds| scene.tick_at(seconds)), scene.duration);
    if let Some(seconds) = arguments.at {
        ensure!(
            (0.0..=duration).contains(&seconds),
            "--at {seconds} is outside the scene; give 0 to {duration}"
        );
    }
    let palette = if arguments.dark { &Palette::DARK } else { &Palette::LIGHT };
    if arguments.reach {
        let entrant = reach::entrant(choice, &scene)?;
        let (mut survey, budget) = (Survey::new(&scene, &entrant, Vec::new())?, Budget::default());
        let map = reach::watched(&budget, || crate::slices::finish(survey.map(&budget)));
        return output::save(&arguments.output, render_map(&scene.name, &map, palette, format)?);
    }
    let mut runs = super::run::runs_of(&scene, choice)?;
    for run in runs.extract_if(.., |run| !run.is_judged()) {
        output::notice(format_args!("{}: skipped: {}", run.entrant(), run.skipped().unwrap_or_default()));
    }
    ensure!(!runs.is_empty(), "no controller is left to draw");
    let subject = Subject { scene: &scene, runs: &mut runs, until, overlaid: arguments.overlay, palette };
    output::save(&arguments.output, watch("drawing", 0, || 0.into(), || render(subject, format))?)
}
