//! A save changes what was edited, and nothing else.

use crate::EVERYTHING;
use glam::DVec2;
use std::fs;
use std::path::Path;
use surefoot_controller::dim2::Settings;
use surefoot_scenes::{
    Bounds, Document, Expectation, Held, InputChange, Level, Level2d, SaveError, Scene, Shape, Solid, Tile,
    Tuning, When, bundled,
};

const ANNOTATED: &str = "\
# A hill.
format = 1
hz   = 60.0 # as in the game

[character]
spawn = [ 0.0, 0.0 ]

[motor]
speed = 7 # brisk
jump_height = 3

# --- Terrain ---

# The floor.
[[solid]]
box = [[-5, -1], [5, 0]] # wide

[[input]]
at = 0
x = 1

# The hill, clockwise.
[[solid]]
polygon = [
  [2, 0], # foot
  [4, 2],
  [6, 2],
  [6, 0],
]

[[solid]]
tiles = '''
  #
###
'''
";

fn level(scene: &mut Scene) -> &mut Level2d {
    let Level::Dim2(level) = &mut scene.level else { panic!("not 2D") };
    level
}

fn tune(scene: &mut Scene, change: impl FnOnce(&mut Settings)) {
    let mut settings = scene.tuning.settings();
    change(&mut settings);
    scene.tuning = Tuning::of(settings);
}

fn opened(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, Document) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    fs::write(folder.path().join("hill.toml"), bytes).expect("a file");
    let document = Document::open(folder.path().join("hill.toml")).expect("a scene");
    (folder, document)
}

fn saved(bytes: impl AsRef<[u8]>, edit: impl FnOnce(&mut Scene)) -> Vec<u8> {
    let (folder, mut document) = opened(bytes);
    let mut scene = document.scene().clone();
    edit(&mut scene);
    document.save(&scene).expect("a save");
    assert_eq!(Scene::load(folder.path().join("hill.toml")), Ok(scene));
    fs::read(folder.path().join("hill.toml")).expect("the file")
}

#[track_caller]
fn assert_changes(from: &str, to: &str, edit: impl FnOnce(&mut Scene)) {
    assert!(ANNOTATED.contains(from));
    assert_eq!(String::from_utf8_lossy(&saved(ANNOTATED, edit)), ANNOTATED.replacen(from, to, 1));
}

#[test]
fn one_change_is_one_line() {
    assert_changes("60.0", "30", |scene| scene.hz = 30.0);
    assert_changes("[ 0.0, 0.0 ]", "[ 0.0, 2.5 ]", |scene| level(scene).spawn.y = 2.5);
    assert_changes("speed = 7", "speed = 6", |scene| tune(scene, |it| it.motor.speed = 6.0));
    assert_changes("jump_height = 3\n", "", |scene| tune(scene, |it| it.motor.jump_height = 4.0));
    assert_changes("x = 1\n", "x = 1\njump = true\n", |scene| scene.inputs[0].held.jump = true);
    assert_changes("[4, 2]", "[4, 3]", |scene| {
        let Shape::Polygon(points) = &mut level(scene).solids[1].shape else { panic!() };
        points[2].y = 3.0;
    });
    assert_changes("###", "##/", |scene| {
        let Shape::Tiles { rows, .. } = &mut level(scene).solids[2].shape else { panic!() };
        rows[1][2] = Tile::Rising;
    });
    assert_changes("box = [[-5, -1], [5, 0]]", "polyline = [[0, 0], [1, 0]]", |scene| {
        level(scene).solids[0].shape = Shape::Polyline(vec![DVec2::ZERO, DVec2::X]);
    });
}

#[test]
fn entries_come_and_go_with_their_own_comments() {
    let floor = "# The floor.\n[[solid]]\nbox = [[-5, -1], [5, 0]] # wide\n\n";
    assert_changes(floor, "", |scene| drop(level(scene).solids.remove(0)));
    assert_changes("x = 1\n", "x = 1\n\n[[input]]\nat = 2\n", |scene| {
        scene.inputs.push(InputChange::new(2.0, Held::default()));
    });
    assert_changes("= 3\n", "= 3\n\n[rays]\nskin = 0.02\n", |scene| tune(scene, |it| it.rays.skin = 0.02));
    let swapped = String::from_utf8(saved(ANNOTATED, |scene| level(scene).solids.swap(0, 1))).unwrap();
    assert!(swapped.contains("# --- Terrain ---\n\n# The hill, clockwise.\n[[solid]]\npolygon"), "{swapped}");
    assert!(swapped.contains(&format!("x = 1\n\n{floor}")), "{swapped}");
}

#[test]
fn the_encoding_and_the_line_ends_are_kept() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        utf16,
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.trim_end().into(),
    ];
    for way in ways {
        let slower = saved(way(ANNOTATED), |scene| tune(scene, |it| it.motor.speed = 5.0));
        assert_eq!(slower, way(&ANNOTATED.replace("speed = 7", "speed = 5")));
    }
}

#[test]
fn mixed_line_ends_are_saved_as_the_most_common() {
    let slower = |scene: &mut Scene| tune(scene, |it| it.motor.speed = 5.0);
    let expected = ANNOTATED.replace("speed = 7", "speed = 5");
    assert_eq!(saved(Vec::from(ANNOTATED.replacen('\n', "\r\n", 2)), slower), expected.as_bytes());
    let mostly_crlf = ANNOTATED.replace('\n', "\r\n").replacen("\r\n", "\n", 2);
    assert_eq!(saved(Vec::from(mostly_crlf), slower), expected.replace('\n', "\r\n").as_bytes());
}

#[test]
fn an_unchanged_bundled_scene_is_saved_as_it_is() {
    for scene in bundled() {
        let document = scene.open().unwrap();
        let text = document.text_at(Path::new(&format!("{}.toml", scene.name())), document.scene());
        assert_eq!(text.unwrap(), scene.text());
    }
}

fn edit_at_random(scene: &mut Scene, random: &mut fastrand::Rng) {
    let corner = DVec2::new(random.i8(..).into(), random.f64());
    let solids = &mut level(scene).solids;
    let index = random.usize(..=solids.len());
    match random.u8(..10) {
        0 => solids.insert(index, Solid::new(Shape::Circle { center: corner, radius: 1.0 })),
        1 if index < solids.len() => drop(solids.remove(index)),
        2 if index < solids.len() => solids[index].shape = Shape::Polyline(vec![corner, corner + 1.0]),
        3 if index < solids.len() => solids[index].name = random.bool().then(|| "地面 \"1\"".to_owned()),
        4 => random.shuffle(solids),
        5 => level(scene).ladders.push(Bounds { min: corner, max: corner + 1.0 }),
        6 => tune(scene, |it| it.motor.speed = random.u8(5..8).into()),
        7 => scene.inputs.insert(0, InputChange::new(corner.y, Held::default())),
        8 => drop(scene.inputs.pop()),
        _ => {
            let mut expectation = Expectation::new(When::By(corner.y));
            expectation.grounded = Some(true);
            scene.expectations.push(expectation);
        }
    }
}

#[test]
fn random_edits_read_back_equal_and_undoing_them_restores_the_text() {
    let terse = "format = 1\ncharacter.spawn = [0, 0]\nmotor = { speed = 5 }\ninput = []\n\
                 solid = [\n  { box = [[0, 0], [1, 1]] },\n  { circle = { center = [0, 0], radius = 2 } },\n]\n";
    let mut random = fastrand::Rng::with_seed(1);
    for text in [ANNOTATED, EVERYTHING, terse].repeat(10) {
        let text = format!("# Kept.\n{text}");
        let (folder, mut document) = opened(&text);
        let (path, first) = (folder.path().join("hill.toml"), document.scene().clone());
        let mut scene = first.clone();
        for _ in 0..12 {
            edit_at_random(&mut scene, &mut random);
            document.save(&scene).unwrap();
            assert_eq!(Scene::load(&path).as_ref(), Ok(&scene));
            assert!(fs::read_to_string(&path).unwrap().starts_with("# Kept."), "{}", scene.to_toml());
        }
        document.save(&first).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_file_that_changed_on_disk_is_not_overwritten_unasked() {
    let (folder, mut document) = opened(ANNOTATED);
    let (path, scene) = (folder.path().join("hill.toml"), document.scene().clone());
    document.save(&scene).unwrap();
    assert!(!document.changed_on_disk());
    fs::write(&path, "format = 1\n[charac").unwrap();
    assert!(document.changed_on_disk());
    assert!(document.reload().is_err());
    assert!(!document.changed_on_disk() && *document.scene() == scene);
    assert!(matches!(document.save(&scene), Err(SaveError::ChangedOnDisk(_))));
    document.save_as(&path, &scene).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), ANNOTATED);
}

#[test]
fn neither_a_level_nor_an_invalid_scene_is_written() {
    let (folder, mut document) = opened(ANNOTATED);
    let mut scene = document.scene().clone();
    assert!(matches!(document.save_as(folder.path().join("a.TMX"), &scene), Err(SaveError::SourceLevel(_))));
    scene.hz = 0.0;
    assert!(matches!(document.save(&scene), Err(SaveError::Invalid(_))));
    assert_eq!(fs::read_to_string(folder.path().join("hill.toml")).unwrap(), ANNOTATED);
}
