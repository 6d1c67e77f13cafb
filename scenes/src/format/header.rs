//! The keys at the top of a scene file, and the order of the parts below them.

#[cfg(feature = "3d")]
use super::level3d;
use super::syntax::{DIMENSIONS, FORMAT};
use super::table::Table;
use super::value_type::{List, Number, OneOf, Text, Whole};
use super::writer::Writer;
use super::{level2d, script, variant};
use crate::{Edition, FaultKind, Level, Level2d, Link, Scene, limits};
use std::path::Path;

pub(super) fn read(root: &mut Table<'_, '_>, path: &Path, known: Option<&Link>) -> Scene {
    root.require("format", Whole(FORMAT..=FORMAT));
    let is_3d = root.get("dimensions", DIMENSIONS) == Some(3);
    let (level, tuning) = match is_3d {
        #[cfg(feature = "3d")]
        true => level3d::read(root, path.parent().unwrap_or(path)),
        _ => level2d::read(root, path.parent().unwrap_or(path), known),
    };
    let mut scene = Scene::new(path.file_stem().unwrap_or_default().to_string_lossy(), level);
    scene.tuning = tuning;
    root.fill(&mut scene.name, "name", Text);
    root.fill(&mut scene.about, "about", Text);
    root.fill(&mut scene.hz, "hz", Number(limits::HZ));
    let duration = read_duration(root, &scene);
    scene.duration = duration.unwrap_or(scene.duration);
    scene.open_at = root.get("open_at", script::TIME);
    let edition = root.get("referee", Whole(1..=Edition::LATEST as u32));
    scene.referee = edition.and_then(Edition::numbered).unwrap_or_default();
    variant::read(root, &mut scene);
    root.fill(&mut scene.allow_faults, "allow_faults", List(OneOf(FaultKind::ALL, FaultKind::name)));
    scene.inputs = root.tables("input", |table| Some(script::read_input(table, is_3d)));
    scene.expectations =
        root.tables("expect", |table| script::read_expectation(table, duration.map(|_| &scene), is_3d));
    scene
}

/// The length of the run, or `None` if the file gives a wrong one.
fn read_duration(root: &mut Table<'_, '_>, scene: &Scene) -> Option<f64> {
    let default = (!root.has("duration")).then_some(scene.duration);
    let duration = root.get("duration", script::TIME).or(default)?;
    if duration == 0.0 {
        root.refuse(
            "duration",
            "`duration` is 0, so nothing would run",
            "write the seconds that a run lasts",
        );
        return None;
    }
    if scene.tick_at(duration) > limits::TICKS {
        let cause = format!("`duration` is over the limit of {} ticks", limits::TICKS);
        let longest = (limits::TICKS as f64 / scene.hz).floor();
        root.refuse("duration", cause, format!("at {} Hz, write at most {longest}", scene.hz));
        return None;
    }
    Some(duration)
}

pub(super) fn write(writer: &mut Writer, scene: &Scene) {
    let default = Scene::new("", Level::Dim2(Level2d::default()));
    writer.set("format", &FORMAT);
    writer.set("name", &scene.name);
    writer.set_unless("about", &scene.about, &default.about);
    writer.set_unless("hz", &scene.hz, &default.hz);
    writer.set_unless("duration", &scene.duration, &default.duration);
    writer.set_some("open_at", scene.open_at.as_ref());
    writer.set_unless("referee", &(scene.referee as u32), &(default.referee as u32));
    variant::write_lists(writer, scene);
    writer.set_unless("allow_faults", &scene.allow_faults[..], &[]);
    match &scene.level {
        Level::Dim2(level) => level2d::write(writer, level, &scene.tuning.settings()),
        #[cfg(feature = "3d")]
        Level::Dim3(level) => level3d::write(writer, level, &scene.tuning.settings()),
    }
    variant::write_tables(writer, scene);
    scene.inputs.iter().for_each(|input| script::write_input(writer, input));
    scene.expectations.iter().for_each(|expectation| script::write_expectation(writer, expectation));
}
