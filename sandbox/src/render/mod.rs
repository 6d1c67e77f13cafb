//! Pictures of scripted runs, made without a display: recordings → sheet → PNG, SVG or GIF.

mod animation;
mod font;
mod map;
mod plans;
mod raster;
mod sheet;
mod svg;
#[cfg(test)]
mod tests;

use crate::draw::Palette;
use crate::reach::Map;
use crate::run::Run;
use anyhow::{Result, bail};
use font::Font;
use sheet::{Composer, Sheet};
use std::path::Path;
use surefoot_scenes::Scene;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Svg,
    Gif,
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("png") => Self::Png,
            Some("svg") => Self::Svg,
            Some("gif") => Self::Gif,
            _ => {
                bail!("cannot tell what to draw into {}: end its name in .png, .svg or .gif", path.display())
            }
        })
    }
}

/// What to make a picture of.
pub(crate) struct Subject<'a> {
    pub scene: &'a Scene,
    /// Each has played the whole script. There is at least one.
    pub runs: &'a mut [Run],
    /// The tick of the scene's to stop at, with the cameras close in; by default the whole run is framed.
    pub until: Option<usize>,
    /// One pane for all the runs, in place of one each.
    pub overlaid: bool,
    pub palette: &'a Palette,
}

/// The bytes of the picture file.
pub(crate) fn render(subject: Subject<'_>, format: Format) -> Result<Vec<u8>> {
    let font = Font::new()?;
    let mut composer = Composer::new(subject, &font);
    match format {
        Format::Gif => animation::encode(&mut composer),
        _ => encode_still(&composer.still(), &font, format),
    }
}

/// The bytes of a picture of the whole level, with `map` over it.
pub(crate) fn render_map(title: &str, map: &Map, palette: &Palette, format: Format) -> Result<Vec<u8>> {
    let font = Font::new()?;
    encode_still(&map::compose(title, map, palette, &font), &font, format)
}

fn encode_still(sheet: &Sheet, font: &Font, format: Format) -> Result<Vec<u8>> {
    Ok(match format {
        Format::Png => raster::paint(sheet, font, raster::SHARP)?.encode_png()?,
        Format::Svg => svg::write(sheet)?.into_bytes(),
        Format::Gif => bail!("this picture does not move: end its name in .png or .svg"),
    })
}
