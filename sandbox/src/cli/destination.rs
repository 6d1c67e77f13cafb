//! The one rule on what a command may write over: never what it reads, and never what it did not write.
//!
//! A file is known by its identity and its contents. A link or an ending changes neither.

use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use surefoot_scenes::{Document, Level, Scene, is_source_file};

/// What a command writes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Product {
    Trace,
    Junit,
    Picture,
    Import,
    Route,
    Pack,
}

/// Refuses `path` unless `product` can be written there with nothing lost. `force` lets any file go but `inputs`
/// and level editors' files. It returns the earlier scene that is there, if that is of the same kind.
pub(super) fn claim<'a>(
    path: &Path,
    product: Product,
    inputs: impl IntoIterator<Item = &'a Path>,
    force: bool,
) -> Result<Option<Document>> {
    let (name, found) = (path.display(), fs::metadata(path).ok());
    if let Some(found) = found.as_ref().filter(|found| !found.is_file()) {
        ensure!(!found.is_dir(), "cannot write {name}: it is a folder");
        return Ok(None);
    }
    let mut inputs = inputs.into_iter().filter(|input| input.is_file());
    if let Some(input) =
        inputs.find(|input| found.is_some() && same_file::is_same_file(path, input).unwrap_or(false))
    {
        bail!(
            "writing {name} would overwrite {}, which this command reads; name another file",
            input.display()
        );
    }
    if super::output::is_open_stream(path) {
        return Ok(None);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    require_writable(&target.with_file_name(".")).with_context(|| format!("cannot write {name}"))?;
    let is_scene = matches!(product, Product::Import | Product::Route | Product::Pack);
    ensure!(
        !(is_source_file(&target) && (is_scene || found.is_some())),
        "{name} is a level editor's file, and a command would never overwrite one; name {}",
        if is_scene { "a .toml file" } else { "another file" }
    );
    ensure!(
        is_scene || !crate::check::is_scene_file(&target),
        "a report would overwrite the scene {name}; name another file"
    );
    if found.is_none_or(|found| found.len() == 0) {
        return Ok(None);
    }
    if !is_scene {
        ensure!(
            product.is_report_at(&target),
            "this would overwrite {name}, which it did not write; name another file, or delete that"
        );
        return Ok(None);
    }
    let is_pack = Product::Pack.is_report_at(&target);
    if product == Product::Pack
        && is_pack
        && fs::read_to_string(&target).is_ok_and(|text| surefoot_scenes::is_as_packed(&text))
    {
        return Ok(None);
    }
    let way_out = "name another file, or give --force to replace it";
    match Document::open(&target)
        .map(|it| Some(it).filter(|it| it.path().is_some() && !is_pack && product.has_made(it.scene())))
    {
        Ok(Some(earlier)) => Ok(Some(earlier)),
        _ if force => Ok(None),
        Ok(None) => {
            bail!("this would overwrite {name}, which this command did not write as it is; {way_out}")
        }
        Err(error) => bail!("{name} cannot be updated, and is left alone; correct it, {way_out}\n{error}"),
    }
}

/// Finds out before long work whether its result can be kept in `folder`.
pub(super) fn require_writable(folder: &Path) -> Result<()> {
    ensure!(folder.is_dir(), "its folder does not exist");
    let _writing = super::output::writing();
    Ok(tempfile::tempfile_in(folder).map(drop)?)
}

impl Product {
    /// Whether the file at `path` is a report of this kind, by how it starts. A picture has only its ending to go by.
    fn is_report_at(self, path: &Path) -> bool {
        let mut start = Vec::new();
        _ = File::open(path).and_then(|file| file.take(200).read_to_end(&mut start));
        let ends = |ending: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        let start = String::from_utf8_lossy(&start);
        match self {
            Self::Pack => start.starts_with(surefoot_scenes::PACKED),
            Self::Trace => start.starts_with("controller,tick,"),
            Self::Junit => start.contains("<testsuites name=\"surefoot\""),
            _ => ["png", "gif", "svg"].into_iter().any(ends),
        }
    }

    /// Imports and routes carry no mark, so they are known by what only these commands write.
    fn has_made(self, scene: &Scene) -> bool {
        match (self, &scene.level) {
            (Self::Import, Level::Dim2(level)) => {
                !Self::Route.has_made(scene)
                    && level.link.is_none()
                    && level.solids.iter().any(|solid| solid.is_imported())
            }
            (Self::Route, _) => scene.about.starts_with("A route for "),
            _ => false,
        }
    }
}
