//! `surefoot pack`.

use super::destination::{Product, claim};
use super::output;
use crate::address;
use anyhow::{Result, anyhow};
use std::path::PathBuf;
use surefoot_scenes::link_to;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A scene file, a level, a mesh, or the name of a bundled scene
    scene: PathBuf,
    /// The scene file to write
    #[arg(short, long, value_name = "FILE", required_unless_present = "link")]
    output: Option<PathBuf>,
    /// Print it as a link, which starts with the address in SUREFOOT_SITE
    #[arg(long, conflicts_with = "output")]
    link: bool,
    /// Replace the file even if it is not an earlier pack
    #[arg(long)]
    force: bool,
}

pub(super) fn execute(Arguments { scene, output, force, .. }: &Arguments) -> Result<()> {
    let document = super::import::open_document(scene)?;
    let Some(output) = output else {
        let link = link_to(&address::site(), &document.packed(scene, document.scene())?);
        return output::print(link.map_err(|excess| anyhow!("{excess}; write a file with -o"))?);
    };
    claim(output, Product::Pack, document.files(), *force)?;
    output::save(output, document.packed(output, document.scene())?)?;
    output::notice(format_args!("wrote {}", output.display()));
    Ok(())
}
