//! What is taken for ground, one-ways, ladders and the spawn, and how that is overridden.

use crate::*;
use surefoot_scenes::{SaveError, Treatment};

const POST: [u32; 12] = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0];
const MIXED: [u32; 12] = [0, 0, 0, 0, 0, 0, 2, 0, 1, 1, 1, 1];
const BLOCK: &str = "<objectgroup><object width='10' height='10'/></objectgroup>";

fn with(overrides: &[(&str, Treatment)]) -> Overrides {
    let mut all = Overrides::default();
    overrides.iter().for_each(|&(selector, treatment)| all.set(selector, Some(treatment)));
    all
}

#[test]
fn layers_are_told_by_their_names() {
    let beside_floor = |name| map(&(layer("Ground", FLOOR) + &layer(name, POST))).guess();
    for name in ["Water", "lava", "Coins", "Deco", "background walls", "Moving Platforms"] {
        let imported = beside_floor(name);
        assert_eq!((imported.area(), imported.warnings.as_str()), (4.0, ""), "{name}");
    }
    assert_eq!(beside_floor("Platforms").area(), 6.0);
    assert_eq!(beside_floor("OneWay").pieces(Role::OneWay).len(), 2);
    assert_eq!(beside_floor("Ladders").pieces(Role::Ladder).len(), 2);
    assert!(beside_floor("Stuff").warnings.contains("2 cells of `Stuff` were skipped"));
}

#[test]
fn tiles_are_told_by_their_properties_and_shapes() {
    let area = |name, tiles: &[&str]| map(&(tileset("", tiles) + &layer(name, MIXED))).guess().area();
    assert_eq!(area("Ground", &[]), 5.0);
    assert_eq!(area("Ground", &["", &property("collides", "false")]), 4.0);
    assert_eq!(area("Ground", &["", &property("type", "water")]), 4.0);
    assert_eq!(area("World", &[&property("collides", "true")]), 4.0);
    assert_eq!(area("Ground", &[BLOCK]), 4.0);
    assert_eq!(area("Ground", &["", BLOCK]), 5.0);
    let slope = property("slopeTopLeft", "9") + &property("slopeTopRight", "0");
    assert_eq!(area("Ground", &["", &slope]), 4.5);
}

#[test]
fn collision_replaces_the_art_that_it_traces_and_adds_to_the_rest() {
    let over_floor = |object| map(&(layer("Ground", FLOOR) + &objects("Collision", object))).guess().area();
    assert_eq!(over_floor("<object y='20' width='40' height='2'/>"), 0.8);
    assert_eq!(over_floor("<object width='5' height='10'/>"), 4.5);
}

#[test]
fn a_platform_is_one_way_only_beside_other_ground() {
    let platform = "<object type='platform' width='20' height='5'/>";
    assert_eq!(map(&objects("Collision", platform)).guess().area(), 1.0);
    let both =
        map(&objects("Collision", &format!("{platform}<object y='20' width='40' height='10'/>"))).guess();
    assert_eq!((both.area(), both.pieces(Role::OneWay).len()), (4.0, 1));
}

#[test]
fn with_no_telling_name_the_likeliest_layer_is_taken() {
    let alone = map(&layer("background", FLOOR)).guess();
    assert_eq!((alone.area(), alone.warnings.as_str()), (4.0, ""));
    let picked =
        map(&(layer("Tile Layer 1", [1; 12]) + &layer("Tile Layer 2", FLOOR) + &layer("Tile Layer 3", POST)))
            .guess();
    assert!(picked.area() == 4.0 && picked.warnings.contains("`Tile Layer 2` was picked"));
    assert!(
        map(&(layer("Water", FLOOR) + &layer("Coins", POST)))
            .refusal()
            .contains("its layers are `Water`, `Coins`")
    );
}

#[test]
fn walls_at_the_edges_are_not_the_ground_but_outlines_beside_a_typed_floor_are() {
    let edges = "<object><polyline points='0,0 0,10'/></object><object x='39' width='1' height='10'/>";
    assert_eq!(map(&(layer("Layer 1", FLOOR) + &objects("Walls", edges))).guess().area(), 4.1);
    let traced =
        "<object type='floor' y='20' width='5' height='10'/><object x='5' y='20' width='35' height='2'/>";
    assert_eq!(map(&(layer("Layer 1", FLOOR) + &objects("Things", traced))).guess().area(), 1.2);
}

#[test]
fn the_spawn_is_the_players_mark_if_the_character_lands_from_there() {
    let spawn = |marks: &str| {
        map(&(layer("Ground", FLOOR) + &objects("Things", marks))).guess().level.spawn.to_array()
    };
    assert_eq!(spawn("<object name='enemy spawn'/><object name='Player' x='30' y='5'/>"), [3.0, -0.5]);
    assert_eq!(spawn("<object name='start' x='20' y='11' width='10' height='10'/>"), [2.5, -2.0], "sunk");
    assert_eq!(spawn("<object name='start' x='200' y='0'/>"), [3.5, -2.0], "over nothing");
    assert_eq!(spawn(""), [1.5, -2.0]);
    let cave = map(&layer("Ground", [1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1])).guess();
    assert_eq!(cave.level.spawn.to_array(), [2.5, -2.0], "inside, and not on the roof");
}

/// The spawn of a map with no mark: a room of `side`×`side` cells, with a sealed pocket to its left.
fn spawn_beside_a_pocket(side: usize, is_infinite: bool) -> [f64; 2] {
    let (width, height) = (side + 7, side + 2);
    let is_open = |x, y| {
        ((1..5).contains(&x) && (1..3).contains(&y))
            || ((6..6 + side).contains(&x) && (1..=side).contains(&y))
    };
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| if is_open(x, y) { "0" } else { "1" }));
    let (cells, size) = (Vec::from_iter(cells).join(","), format!("width='{width}' height='{height}'"));
    let data = if is_infinite { format!("<chunk x='0' y='0' {size}>{cells}</chunk>") } else { cells };
    let text = tmx(&format!("<layer name='Ground'><data encoding='csv'>{data}</data></layer>"));
    Project::new(&[("map.tmx", &text.replace("width='4' height='3'", &size))]).guess().level.spawn.to_array()
}

#[test]
fn with_no_mark_the_spawn_is_in_the_main_space() {
    assert_eq!(spawn_beside_a_pocket(5, false), [7.5, -6.0]);
    assert_eq!(spawn_beside_a_pocket(20, false), [7.5, -21.0]);
    assert_eq!(spawn_beside_a_pocket(20, true), [7.5, -21.0], "and not on the roof");
}

#[test]
fn overrides_name_layers_properties_and_rows() {
    let body =
        tileset("", &["", &property("oneway", "true")]) + &layer("Ground", MIXED) + &layer("Water", POST);
    let area = |overrides: &[_]| map(&body).import(with(overrides)).unwrap().area();
    assert_eq!(area(&[("water", Treatment::Solid)]), 6.0);
    assert_eq!(area(&[("Water", Treatment::Solid), ("Ground", Treatment::Skip)]), 2.0);
    assert_eq!(area(&[("Ground", Treatment::Solid)]), 4.0);
    assert_eq!(area(&[("oneway=true", Treatment::Solid)]), 5.0);
    assert_eq!(area(&[("Water/tiles", Treatment::Solid)]), 6.0);
}

#[test]
fn overrides_are_saved_beside_the_level_and_the_level_is_never_written() {
    let project = map(&(layer("Ground", FLOOR) + &layer("Water", POST)));
    let text = fs::read(project.path()).unwrap();
    let (guessed, import) =
        (Scene::load(project.path()).unwrap(), |overrides| Document::import(project.path(), overrides));
    assert!(import(with(&[("Ground", Treatment::Skip)])).is_err());
    let mut document = import(with(&[("Water", Treatment::Solid), ("Gone", Treatment::Skip)])).unwrap();
    assert_eq!(Scene::load(project.path()).as_ref(), Ok(&guessed));
    document.save_overrides();
    assert!(!document.changed_on_disk() && *document.scene() != guessed);
    assert_eq!(document.report().unwrap().unmatched, ["Gone"]);
    assert_eq!(Scene::load(project.path()).as_ref(), Ok(document.scene()));
    assert!(matches!(document.save(&guessed), Err(SaveError::NoFile)));
    assert!(matches!(document.save_as(project.path(), &guessed), Err(SaveError::SourceLevel(_))));
    import(Overrides::default()).unwrap().save_overrides();
    assert_eq!(fs::read_dir(project.0.path()).unwrap().count(), 1);
    assert_eq!(fs::read(project.path()).unwrap(), text);
}

#[test]
fn an_override_that_displaces_the_only_likely_ground_says_so() {
    let project = map(&(layer("Stuff", FLOOR) + &layer("Water", POST)));
    let warnings = |overrides: &[(&str, Treatment)]| project.import(with(overrides)).unwrap().warnings;
    let water = ("Water", Treatment::Solid);
    assert!(warnings(&[water]).contains("`Stuff` is no longer guessed to be the ground"));
    assert_eq!(warnings(&[water, ("Stuff", Treatment::Solid)]), "");
    assert_eq!(warnings(&[water, ("Stuff", Treatment::Skip)]), "");
}
