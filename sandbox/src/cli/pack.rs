//! `surefoot pack`.

use super::destination::{Product, claim};
use super::output;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A scene file, a level, a mesh, or the name of a bundled scene
    scene: PathBuf,
    /// The scene file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the file even if it is not an earlier pack
    #[arg(long)]
    force: bool,
}

pub(super) fn execute(Arguments { scene, output, force }: &Arguments) -> Result<()> {
    let document = super::import::open_document(scene)?;
    claim(output, Product::Pack, document.files(), *force)?;
    output::save(output, document.packed(output, document.scene())?)?;
    output::notice(format_args!("wrote {}", output.display()));
    Ok(())
}
