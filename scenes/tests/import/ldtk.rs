//! LDtk's worlds, layouts, depths and external levels.

use crate::*;
use serde_json::{Value, json};
use surefoot_scenes::Treatment;

/// A level of 4×2 cells of 8 pixels, with a floor, one ladder cell and one of water.
fn level(name: &str, [x, y, depth]: [i32; 3]) -> Value {
    let layer = |name, kind| json!({ "__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 2, "__gridSize": 8 });
    let (mut entities, mut grid) = (layer("Entities", "Entities"), layer("Map", "IntGrid"));
    grid["intGridCsv"] = json!([0, 0, 2, 3, 7, 7, 7, 7]);
    entities["entityInstances"] =
        json!([{ "__identifier": "Player", "__pivot": [0.5, 0.5], "px": [8, 4], "width": 8, "height": 8 }]);
    json!({ "identifier": name, "worldX": x, "worldY": y, "worldDepth": depth, "pxWid": 32, "pxHei": 16, "layerInstances": [entities, grid] })
}

fn project_with(mut keys: Value) -> String {
    let values = [(7, "rock"), (2, "ladder"), (3, "water")]
        .map(|(value, name)| json!({ "value": value, "identifier": name }));
    keys["defs"] = json!({ "layers": [{ "identifier": "Map", "intGridValues": values }] });
    keys["defaultGridSize"] = json!(16);
    format!("{keys:#}")
}

pub fn free_world() -> String {
    project_with(
        json!({ "worldLayout": "Free", "levels": [level("A", [-32, 8, 0]), level("B", [64, 0, 0]), level("Cellar", [0, 0, -1])] }),
    )
}

fn only(level: &str) -> Overrides {
    let mut overrides = Overrides::default();
    overrides.level = Some(level.to_owned());
    overrides
}

#[test]
fn a_project_is_its_world_at_depth_0_unless_a_level_is_picked() {
    let project = Project::new(&[("game.ldtk", &free_world())]);
    let world = project.guess();
    assert_eq!((world.area(), world.extent()), (8.0, [-4.0, 1.0, 12.0, 3.0]));
    assert_eq!((world.pieces(Role::Ladder).len(), world.level.spawn.to_array()), (2, [-3.0, -2.0]));
    assert_eq!(world.name_at(9.5, 1.5).unwrap(), "B/Map cell 1,1");
    assert!(world.warnings.contains("Cellar"));
    assert_eq!(project.import(only("cellar")).unwrap().extent(), [0.0, 1.0, 4.0, 2.0]);
    assert!(project.import(only("C")).unwrap_err().contains("its levels are `A`, `B`, `Cellar`"));
}

#[test]
fn linear_levels_follow_each_other_in_the_world_that_is_picked() {
    let world = |name, layout| json!({ "identifier": name, "worldLayout": layout, "levels": [level("A", [-1, -1, 0]), level("B", [-1, -1, 0])] });
    let text = project_with(
        json!({ "levels": [], "worlds": [world("Plain", "LinearHorizontal"), world("Tower", "LinearVertical")] }),
    );
    let project = Project::new(&[("game.ldtk", &text)]);
    assert_eq!(project.guess().extent(), [0.0, 1.0, 8.0, 2.0]);
    assert_eq!(project.import(only("Tower")).unwrap().extent(), [0.0, 1.0, 4.0, 4.0]);
}

#[test]
fn an_external_level_is_read_through_its_project_or_by_itself() {
    let mut stub = level("A", [0, 0, 0]);
    (stub["layerInstances"], stub["externalRelPath"]) = (Value::Null, json!("game/A.ldtkl"));
    let project = Project::new(&[("game.ldtk", &project_with(json!({ "levels": [stub] })))]);
    assert!(project.refusal().contains("game/A.ldtkl"));
    project.write("game/A.ldtkl", level("A", [0, 0, 0]).to_string());
    assert_eq!(project.guess().area(), 4.0);
    assert_eq!(
        Scene::load(project.0.path().join("game/A.ldtkl")).unwrap().level,
        Level::Dim2(project.guess().level)
    );
}

#[test]
fn nameless_values_are_solid_with_a_warning_until_one_is_named() {
    let text = ["rock", "ladder", "water"]
        .iter()
        .fold(free_world(), |text, name| text.replace(&format!("\"{name}\""), "null"));
    let project = Project::new(&[("game.ldtk", &text)]);
    assert!(project.guess().area() == 12.0 && project.guess().warnings.contains("values do not say so"));
    let mut overrides = Overrides::default();
    overrides.set("7", Some(Treatment::Solid));
    assert_eq!(project.import(overrides).unwrap().area(), 8.0);
}
