//! Scenes that name a `level`, and the parts of a level that are not terrain.

use crate::*;
use surefoot_scenes::Shape;

const SCENE: &str = "format = 1\nlevel = 'maps/cave.tmx' # Mine.\n\n[[solid]]\nbox = [[9, 0], [10, 1]]\n";

fn plane(scene: &Scene) -> &Level2d {
    let Level::Dim2(level) = &scene.level else { panic!("not 2D") };
    level
}

#[test]
fn a_scene_follows_its_level_and_saves_only_its_own() {
    let project = Project::new(&[("scene.toml", SCENE), ("maps/cave.tmx", &tmx(&layer("Ground", FLOOR)))]);
    let mut document = Document::open(project.path()).unwrap();
    assert_eq!((plane(document.scene()).solids.len(), plane(document.scene()).spawn.y), (2, -2.0));
    project.write("maps/cave.tmx", tmx(&layer("Ground", [0, 0, 0, 0, 1, 1, 1, 1, 11, 1, 1, 1])));
    assert!(document.changed_on_disk() && document.reload().is_ok());
    let mut scene = document.scene().clone();
    assert_eq!(plane(&scene).spawn.y, -1.0);
    document.save(&scene).unwrap();
    assert_eq!(fs::read_to_string(project.path()).unwrap(), SCENE);

    fs::rename(project.0.path().join("maps"), project.0.path().join("away")).unwrap();
    document.save(&scene).expect("a save needs no level");
    fs::rename(project.0.path().join("away"), project.0.path().join("maps")).unwrap();

    let mut merged = Overrides::default();
    merged.merge = true;
    scene.set_link(Some(scene.link().unwrap().overridden(merged, &surefoot_scenes::Disk).unwrap()));
    let elsewhere = project.0.path().join("maps/copy.toml");
    document.save_as(&elsewhere, &scene).unwrap();
    assert!(fs::read_to_string(&elsewhere).unwrap().contains("level = \"cave.tmx\""));
    assert!(matches!(plane(&Scene::load(&elsewhere).unwrap()).solids[0].shape, Shape::Box { .. }));

    let packed = Scene::parse(&document.packed(&elsewhere, &scene).unwrap(), "gone/packed.toml").unwrap();
    assert_eq!(plane(&packed).solids, plane(&scene).solids);
}

#[test]
fn a_scenes_own_spawn_wins_and_a_bad_level_is_named_at_its_line() {
    let text = format!("{SCENE}[character]\nspawn = [7, 7]");
    let project = Project::new(&[("scene.toml", &text), ("maps/cave.tmx", &tmx(&layer("Ground", FLOOR)))]);
    assert_eq!(plane(&Scene::load(project.path()).unwrap()).spawn, DVec2::splat(7.0));
    for (name, cause) in [("gone.tmx", "no such file"), ("scene.toml", "not a Tiled map")] {
        project.write("scene.toml", text.replace("maps/cave.tmx", name));
        let error = Scene::load(project.path()).unwrap_err().to_string();
        assert!(error.contains("scene.toml:2:") && error.contains(cause), "{error}");
    }
}

#[test]
fn hazards_springs_checkpoints_goals_and_paths_are_imported() {
    let things = format!(
        "<object type='Spring' width='10' height='2'/><object type='checkpoint' x='15' y='20'><point/></object>\
         <object type='Exit' x='30' width='10' height='20'/><object type='FireSlime' width='5' height='5'/>\
         <object type='elevator' width='20' height='5'>{}</object><object id='9' type='path'><polyline points='5,5 25,-5'/></object>",
        property("path", "9")
    );
    let sharp = "<properties><property name='collides' value='true'/><property name='spikes' value='true'/></properties>";
    let ground = layer("Ground", [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2]);
    let lava = layer("Lava", [0, 0, 0, 0, 0, 3, 3, 0, 0, 0, 0, 0]);
    let body =
        tileset("", &[&property("collides", "true"), sharp]) + &ground + &lava + &objects("Things", &things);
    let level = map(&body).guess().level;
    assert_eq!(level.zones.hazards, [Shape::Box { min: DVec2::new(1.0, -2.0), max: DVec2::new(3.0, -1.0) }]);
    assert_eq!((level.zones.springs.len(), level.zones.checkpoints.len()), (1, 1));
    assert_eq!(
        Vec::from_iter(level.goals.iter().map(|goal| (goal.at, goal.is_checked))),
        [(DVec2::new(3.5, -2.0), false)]
    );
    let solids =
        level.solids.iter().map(|solid| (solid.hazard, solid.route.path.first().map(|stop| stop.truncate())));
    assert_eq!(Vec::from_iter(solids), [(false, None), (true, None), (false, Some(DVec2::new(2.0, 1.0)))]);
}

#[test]
fn a_tile_is_pictured_by_its_part_of_an_image_that_is_there() {
    let set = "<tileset firstgid='1' tilewidth='10' tileheight='10' margin='1' spacing='2'><image source='set.png' width='24'/></tileset>";
    let project = map(&format!("{set}{}", layer("Ground", [0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0])));
    let art = || Document::open(project.path()).unwrap().report().unwrap().art.clone();
    assert!(art().sprites.is_empty());
    project.write("set.png", "");
    let sprite = art().sprites[0];
    assert_eq!(
        (sprite.part.min, sprite.place.transform_point2(DVec2::ONE)),
        (DVec2::splat(13.0), DVec2::new(2.0, -3.0))
    );
}
