//! `surefoot render`.

use super::options::{Controllers, TickRate};
use super::{output, reach};
use crate::draw::Palette;
use crate::reach::Budget;
use crate::render::{Format, Subject, render, render_map};
use crate::simulation::{Run, Stage};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::sync::Arc;
use surefoot_scenes::Scene;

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

pub(super) fn execute(arguments: &Arguments) -> Result<()> {
    let format = Format::of(&arguments.output)?;
    let scene = arguments.tick_rate.apply(super::import::open(&arguments.scene)?)?;
    let until = arguments.at.map(|seconds| tick_of(&scene, seconds)).transpose()?;
    let controllers = arguments.controllers.for_scene(&scene)?;
    let stage = Stage::new(Arc::new(scene));
    let palette = if arguments.dark { &Palette::DARK } else { &Palette::LIGHT };
    if arguments.reach {
        let controller = reach::controller(&arguments.controllers, &stage.scene)?;
        let map = reach::survey(&stage, controller, None)?.map(&Budget::default());
        return output::save(&arguments.output, render_map(&stage, &map, palette, format)?);
    }
    let mut runs: Vec<_> =
        controllers.into_iter().map(|controller| Run::scripted(&stage, controller)).collect();
    let subject = Subject { stage: &stage, runs: &mut runs, until, overlaid: arguments.overlay, palette };
    output::save(&arguments.output, render(subject, format)?)
}

fn tick_of(scene: &Scene, seconds: f64) -> Result<usize> {
    let duration = scene.duration;
    ensure!((0.0..=duration).contains(&seconds), "--at {seconds} is outside the scene; give 0 to {duration}");
    Ok(scene.tick_at(seconds))
}
