//! Imports real levels, which cannot be part of this repository, and compares them with the truth.
//!
//! `cargo test --test levels -- FOLDER` reads `FOLDER/manifest.json`. With no options, each level
//! must have the solid area of one of its readings, lie the right way up, and land the character.

use libtest_mimic::{Arguments, Failed, Trial};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use surefoot_controller::dim2::Role;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{ControllerName, Expectation, Level, Level2d, Piece, Range, Scene, Solid, When};

/// The share by which an area may differ.
const AREA_TOLERANCE: f64 = 0.015;
/// How far the centre of the solids may lie from the truth, in tiles.
const CENTER_TOLERANCE: f64 = 0.5;

#[derive(Deserialize)]
struct Entry {
    name: String,
    file: PathBuf,
    ground_truth: Truth,
}

#[derive(Deserialize)]
struct Truth {
    /// A 3D level has none.
    solid_area_tiles: Option<f64>,
    /// With y down.
    solid_centroid_tiles: Option<DVec2>,
    #[serde(default)]
    other_readings: Vec<Reading>,
}

#[derive(Deserialize)]
struct Reading {
    reading: String,
    solid_area_tiles: f64,
}

fn main() -> ExitCode {
    let mut arguments = Arguments::from_args();
    let folder = PathBuf::from(arguments.filter.take().expect("a folder of levels"));
    let manifest = std::fs::read_to_string(folder.join("manifest.json")).expect("a manifest.json");
    let entries: Vec<Entry> = serde_json::from_str(&manifest).expect("a list of levels");
    let flat = entries.into_iter().filter(|entry| entry.ground_truth.solid_area_tiles.is_some());
    let trial = |Entry { name, file, ground_truth }| {
        let path = folder.join(file);
        Trial::test(name, move || test(&path, &ground_truth))
    };
    libtest_mimic::run(&arguments, flat.map(trial).collect()).exit_code()
}

fn test(path: &Path, truth: &Truth) -> Result<(), Failed> {
    let scene = Scene::load(path)?;
    let Level::Dim2(level) = &scene.level else { return Err("not 2D".into()) };
    let (area, center) = measure(level);
    let is_near = |truth: f64| (area / truth - 1.0).abs() <= AREA_TOLERANCE;
    let mut others = truth.other_readings.iter().filter(|other| !other.reading.contains("wrong"));
    if truth.solid_area_tiles.is_some_and(is_near) {
        let expected = truth.solid_centroid_tiles.unwrap_or_default() * DVec2::new(1.0, -1.0);
        if center.distance(expected) > CENTER_TOLERANCE {
            return Err(format!("the solids are centred at {center}, and not {expected}").into());
        }
    } else if !others.any(|other| is_near(other.solid_area_tiles)) {
        return Err(format!("an area of {area} matches no reading").into());
    }
    require_landing(scene)
}

/// The area of what is solid, and its centre. Overlaps count twice.
fn measure(level: &Level2d) -> (f64, DVec2) {
    let parts = level.solids.iter().flat_map(Solid::parts).filter(|part| part.role == Role::Solid);
    let weights = parts.flat_map(|part| match part.piece {
        Piece::Box { min, max } => vec![((max - min).element_product(), min.midpoint(max))],
        Piece::Circle { center, radius } => vec![(std::f64::consts::PI * radius * radius, center)],
        Piece::Segment(_) => Vec::new(),
        Piece::Convex(points) => {
            let triangle = |edge: &[DVec2]| {
                (
                    (edge[0] - points[0]).perp_dot(edge[1] - points[0]) / 2.0,
                    (points[0] + edge[0] + edge[1]) / 3.0,
                )
            };
            points.windows(2).map(triangle).collect()
        }
    });
    let (area, moment) =
        weights.fold((0.0, DVec2::ZERO), |sum, (area, at)| (sum.0 + area, sum.1 + area * at));
    (area, moment / area)
}

fn require_landing(mut scene: Scene) -> Result<(), Failed> {
    let mut standing = Expectation::new(When::During(Range { min: 2.0, max: scene.duration }));
    standing.grounded = Some(true);
    scene.expectations.push(standing);
    for controller in [ControllerName::Rays, ControllerName::ShapeCast] {
        if let Some(failure) = surefoot_sandbox::run_scene(&scene, controller).failures().first() {
            return Err(format!("{controller}: {failure}").into());
        }
    }
    Ok(())
}
