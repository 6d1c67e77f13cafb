//! Importing levels, through the crate's public functions.

mod damage;
mod doubts;
mod guessing;
mod ldtk;
mod linked;
mod tiled;

use glam::DVec2;
use std::fs;
use surefoot_controller::dim2::Role;
use surefoot_scenes::{Bounds, Document, Level, Level2d, Overrides, Piece, Scene, Solid};
use tempfile::TempDir;

/// A folder with these files, of which the first is the level.
struct Project(TempDir, String);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().expect("a temporary folder"), files[0].0.to_owned());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, contents)).expect(name);
    }

    fn path(&self) -> std::path::PathBuf {
        self.0.path().join(&self.1)
    }

    /// Every import must also survive being written and read.
    #[track_caller]
    fn import(&self, overrides: Overrides) -> Result<Imported, String> {
        let document = Document::import(self.path(), overrides).map_err(|error| error.to_string())?;
        assert_eq!(Scene::parse(&document.scene().to_toml(), "out.toml").as_ref(), Ok(document.scene()));
        let warnings = document.report().expect("a report").warnings.join("\n");
        let Level::Dim2(level) = document.into_scene().level else { panic!("not 2D") };
        Ok(Imported { level, warnings })
    }

    #[track_caller]
    fn guess(&self) -> Imported {
        self.import(Overrides::default()).expect("an import")
    }

    #[track_caller]
    fn refusal(&self) -> String {
        self.import(Overrides::default()).expect_err("a refusal")
    }
}

#[derive(Debug, PartialEq)]
struct Imported {
    level: Level2d,
    warnings: String,
}

impl Imported {
    fn pieces(&self, role: Role) -> Vec<Piece> {
        let parts = self.level.solids.iter().flat_map(Solid::parts);
        parts.filter(|part| part.role == role).map(|part| part.piece).collect()
    }

    /// Of what is solid, to a thousandth.
    fn area(&self) -> f64 {
        let area = |piece: &Piece| match piece {
            Piece::Box { min, max } => (max - min).element_product(),
            Piece::Convex(points) => {
                points.windows(2).map(|edge| (edge[0] - points[0]).perp_dot(edge[1] - points[0]) / 2.0).sum()
            }
            Piece::Segment(_) => 0.0,
            Piece::Circle { radius, .. } => std::f64::consts::PI * radius * radius,
        };
        (self.pieces(Role::Solid).iter().map(area).sum::<f64>() * 1000.0).round() / 1000.0
    }

    /// Of what is solid, as in the editor: left, top, right and bottom, in tiles with y down.
    fn extent(&self) -> [f64; 4] {
        let Bounds { min, max } =
            self.pieces(Role::Solid).iter().map(Piece::bounds).reduce(Bounds::union).expect("solids");
        [min.x, -max.y, max.x, -min.y]
    }

    fn name_at(&self, x: f64, y: f64) -> Option<String> {
        let point = DVec2::new(x, -y);
        let holds = |solid: &&Solid| {
            point.cmpge(solid.shape.bounds().min).all() && point.cmple(solid.shape.bounds().max).all()
        };
        self.level.solids.iter().find(holds)?.name_at(point)
    }
}

/// A map of 4×3 tiles of 10 pixels.
fn tmx(body: &str) -> String {
    format!(
        "<?xml version='1.0'?>\n<map orientation='orthogonal' width='4' height='3' tilewidth='10' tileheight='10'>\n{body}\n</map>\n"
    )
}

fn map(body: &str) -> Project {
    Project::new(&[("map.tmx", &tmx(body))])
}

const FLOOR: [u32; 12] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

fn layer(name: &str, ids: [u32; 12]) -> String {
    format!(
        "<layer name='{name}'><data encoding='csv'>{}</data></layer>",
        ids.map(|id| id.to_string()).join(",")
    )
}

fn objects(name: &str, objects: &str) -> String {
    format!("<objectgroup name='{name}'>{objects}</objectgroup>")
}

fn property(key: &str, value: &str) -> String {
    format!("<properties><property name='{key}' value='{value}'/></properties>")
}

/// A tileset whose tiles have these contents, from global id 1 on.
fn tileset(attributes: &str, tiles: &[&str]) -> String {
    let tiles: String =
        tiles.iter().enumerate().map(|(id, tile)| format!("<tile id='{id}'>{tile}</tile>")).collect();
    format!("<tileset firstgid='1' {attributes}>{tiles}</tileset>")
}
