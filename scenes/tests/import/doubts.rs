//! A clear level is read rightly and gets no warning. A doubtful one gets a warning, and its flag settles it.

use crate::*;
use serde_json::{Value, json};
use surefoot_scenes::Treatment::{self, Ladder, OneWay, Skip, Solid, Spawn};

const SHELF: [u32; 12] = [0, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const BOTH: [u32; 12] = [0, 2, 2, 0, 0, 0, 0, 0, 1, 1, 1, 1];
const SLAB: &str = "<object y='20' width='40' height='10'/>";

fn block(attributes: &str, inside: &str) -> String {
    format!("<object {attributes} x='10' width='10' height='10'>{inside}</object>")
}

fn shaped(inside: &str) -> String {
    format!("<objectgroup><object width='10' height='10'>{inside}</object></objectgroup>")
}

/// A project with one level of 4×2 cells of 8 pixels. Each layer has its definition's keys among its own.
fn ldtk(tileset: Value, layers: &[Value]) -> Project {
    let with = |mut keys: Value, more: &Value| {
        more.as_object().into_iter().flatten().for_each(|(key, value)| keys[key] = value.clone());
        keys
    };
    let common = |layer: &Value| json!({ "__identifier": layer["identifier"], "__cWid": 4, "__cHei": 2, "__gridSize": 8, "__tilesetDefUid": 1 });
    let instances: Vec<_> = layers.iter().map(|layer| with(common(layer), layer)).collect();
    let level = json!({ "identifier": "A", "pxWid": 32, "pxHei": 16, "layerInstances": instances });
    let defs = json!({ "layers": layers, "tilesets": [with(json!({ "uid": 1 }), &tileset)] });
    Project::new(&[("game.ldtk", &json!({ "defs": defs, "levels": [level] }).to_string())])
}

fn grid(name: &str, cells: [u32; 8]) -> Value {
    json!({ "identifier": name, "__type": "IntGrid", "intGridCsv": cells })
}

fn tiles(placed: &[[u32; 3]]) -> Value {
    placed.iter().map(|[x, y, tile]| json!({ "px": [x, y], "t": tile })).collect()
}

#[test]
fn clear_maps_are_read_rightly_with_no_warning() {
    let beside_slab = |object: &str| objects("Collision", &format!("{SLAB}{object}"));
    let typed =
        |kind| block("", &format!("<properties><property name='damage' type='{kind}'/></properties>"));
    let second_tile = |tile: &str| tileset("", &[&shaped(""), tile]) + &layer("Ground", BOTH);
    let cases = [
        (beside_slab(&typed("list")), 5.0),
        (beside_slab(&typed("file")), 5.0),
        (beside_slab(&typed("color")), 5.0),
        (
            tileset("fillmode='preserve-aspect-fit'", &[])
                + &beside_slab("<object gid='1' y='10' width='40' height='10'/>"),
            5.0,
        ),
        (second_tile(&shaped(&property("physics_layer", "0"))), 6.0),
        (second_tile(&shaped(&property("navigation_layer", "0"))), 4.0),
        (second_tile(&shaped(&property("occlusion_layer", "1"))), 4.0),
        (layer("Ebene 1", BOTH) + &objects("Hitboxes", SLAB), 4.0),
        (layer("Ground", FLOOR) + &objects("Stuff", &block("type='killing zone'", "")), 4.0),
        (tileset("", &[&property("solide", "true")]) + &layer("plateformes", BOTH), 4.0),
        (layer("Décor", SHELF) + &layer("Colisión", FLOOR) + &layer("Échelles", SHELF), 4.0),
        (
            tileset("", &[&property("blocked", "")]) + &layer("Picture", FLOOR) + &objects("Collision", SLAB),
            4.0,
        ),
        (layer("Ground", FLOOR) + &objects("Notes", &"<object width='6' height='6'/>".repeat(2)), 4.0),
        (objects("Ground", SLAB) + &objects("Things", &block("type='SpawnPoint'", "")), 4.0),
    ];
    for (body, area) in cases {
        let imported = map(&body).guess();
        assert_eq!((imported.area(), imported.warnings.as_str()), (area, ""), "{body}");
    }
}

#[test]
fn a_picture_that_keeps_its_aspect_is_centred_in_its_object() {
    let wide = objects("Collision", "<object gid='1' y='10' width='40' height='10'/>");
    assert_eq!(
        map(&(tileset("fillmode='preserve-aspect-fit'", &[]) + &wide)).guess().extent(),
        [1.5, 0.0, 2.5, 1.0]
    );
}

#[test]
fn a_pickups_spawn_is_not_the_players() {
    let with = |object: &str| map(&(layer("Ground", FLOOR) + &objects("Stuff", object))).guess().level.spawn;
    assert_eq!(with(&block("type='spawn' name='blue_gem'", "")), with(""));
    assert_ne!(with(&block("type='spawn'", "")), with(""));
}

#[test]
fn each_doubt_is_a_warning_whose_flag_settles_it() {
    let floor = |more: String| map(&(layer("Terrain", FLOOR) + &more));
    let flagged = tileset("", &["", &property("blocked", "")]) + &layer("Picture", BOTH);
    let cases: [(Project, &str, Treatment, f64); 13] = [
        (floor(layer("Platforms", SHELF)), "Platforms", OneWay, 4.0),
        (floor(objects("Stuff", &block("type='killing floor'", ""))), "Stuff", Skip, 4.0),
        (floor(layer("Exit Platform", SHELF)), "Exit Platform", Solid, 6.0),
        (floor(layer("Vines", SHELF)), "Vines", Skip, 4.0),
        (floor(objects("Props", &block("type='ladder'", ""))), "Props", Ladder, 4.0),
        (floor(objects("Coin Blocks", &block("", ""))), "Coin Blocks", Solid, 5.0),
        (floor(objects("Objects", &block("type='crate'", ""))), "Objects", Solid, 5.0),
        (floor(objects("Layer 2", &block("", ""))), "Layer 2", Solid, 5.0),
        (floor(objects("Objects", &block("type='BatSpawn'", ""))), "Objects/BatSpawn", Spawn, 4.0),
        (map(&layer("collision", BOTH)), "collision/gid=2", OneWay, 4.0),
        (map(&(flagged.clone() + &objects("Ground", SLAB))), "Picture/blocked=", Skip, 4.0),
        (map(&(flagged + &objects("Collision", SLAB))), "Picture/blocked=", Solid, 6.0),
        (
            ldtk(
                json!({}),
                &[grid("Pipes", [1, 0, 0, 0, 0, 0, 0, 0]), grid("Collisions", [0, 0, 0, 0, 1, 1, 1, 1])],
            ),
            "Pipes",
            Skip,
            4.0,
        ),
    ];
    for (project, selector, treatment, area) in cases {
        let warnings = project.guess().warnings;
        assert!(
            warnings.contains(&format!("`{selector}`"))
                && warnings.contains(&format!("--{}", treatment.name())),
            "{selector}: {warnings}"
        );
        let mut overrides = Overrides::default();
        overrides.set(selector, Some(treatment));
        let settled = project.import(overrides).unwrap();
        assert!(settled.area() == area && !settled.warnings.contains(selector), "{selector}: {settled:?}");
    }
}

#[test]
fn ldtk_tiles_have_their_size_their_custom_data_and_their_tags() {
    let ground = |placed| [json!({ "identifier": "Ground", "__type": "Tiles", "gridTiles": tiles(placed) })];
    let large = ldtk(json!({ "tileGridSize": 16 }), &ground(&[[0, 0, 0], [16, 0, 0]])).guess();
    assert_eq!((large.area(), large.extent()), (8.0, [0.0, 0.0, 4.0, 2.0]));
    for data in ["ladder", "type: ladder\nframe: 2", r#"{"ladder": true, "water": ""}"#] {
        let said = json!({ "customData": [{ "tileId": 1, "data": data }] });
        let imported = ldtk(said, &ground(&[[0, 8, 0], [8, 8, 0], [8, 0, 1]])).guess();
        assert_eq!((imported.area(), imported.pieces(Role::Ladder).len()), (2.0, 1), "{data}");
    }
    let tags = json!({ "enumTags": [{ "enumValueId": "Grass", "tileIds": [0] }, { "enumValueId": "OneWay", "tileIds": [1] }] });
    let mut walls = grid("Walls", [1, 0, 0, 0, 1, 1, 1, 1]);
    walls["autoLayerTiles"] = tiles(&[[0, 0, 1], [8, 8, 0]]);
    let imported = ldtk(tags, &[walls]).guess();
    assert_eq!(
        (imported.area(), imported.pieces(Role::OneWay).len(), imported.warnings.as_str()),
        (4.0, 1, "")
    );
}

#[test]
fn a_world_is_its_maps_side_by_side() {
    let room =
        tmx(&(layer("Ground", FLOOR) + &objects("Collision", "<object id='3' width='5' height='10'/>")));
    let listed =
        json!({ "maps": [{ "fileName": "a_0_0.tmx" }, { "fileName": "a_1_-1.tmx", "x": 40, "y": -30 }] });
    let matched =
        json!({ "patterns": [{ "regexp": r"a_(\d+)_(-?\d+)\.tmx", "multiplierX": 40, "multiplierY": 30 }] });
    for world in [listed, matched] {
        let project =
            Project::new(&[("all.world", &world.to_string()), ("a_0_0.tmx", &room), ("a_1_-1.tmx", &room)]);
        let whole = project.guess();
        assert_eq!((whole.area(), whole.extent()), (9.0, [0.0, -3.0, 8.0, 3.0]));
        assert_eq!(whole.name_at(5.5, -0.5).unwrap(), "a_1_-1/Ground cell 1,2");
        let mut one = Overrides::default();
        one.level = Some("a_1_-1".to_owned());
        assert_eq!(project.import(one).unwrap().extent(), [4.0, -3.0, 8.0, 0.0]);
    }
    assert!(
        Project::new(&[("all.world", r#"{"maps": [{"fileName": "gone.tmx"}]}"#)])
            .refusal()
            .contains("`gone.tmx` is missing")
    );
}
