//! Files as people write and save them.

use crate::{EVERYTHING, everything, level, settings, with};
use glam::DVec2;
use surefoot_scenes::{Level, Level2d, Piece, Scene};

fn pieces(solid: &str) -> Vec<Piece> {
    level(&with(&format!("[[solid]]\n{solid}"))).solids[0].shape.pieces()
}

#[test]
fn the_shortest_scene_is_all_defaults_and_named_after_its_file() {
    let scene = Scene::parse(&with(""), "levels/first.toml").unwrap();
    assert_eq!(scene, Scene::new("first", Level::Dim2(Level2d::default())));
}

#[test]
fn settings_reach_their_fields() {
    let settings = settings(EVERYTHING);
    assert_eq!(settings.size.to_array(), [0.6, 1.8]);
    assert_eq!((settings.body.max_slope, settings.motor.jump_height), (45.5, 0.3));
    assert_eq!((settings.rays.horizontal_rays, settings.rays.max_climb_angle), (7, Some(50.0)));
    assert_eq!((settings.shape_cast.shell_radius, settings.rapier.offset), (0.02, 0.03));
}

#[test]
fn a_setting_may_stand_at_its_limit() {
    assert_eq!(settings(&with("[rays]\nskin = 0.0001")).rays.skin, 0.0001);
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("关卡 1.toml");
    for mark in ["", "\u{feff}"] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!("{mark}{}", EVERYTHING.replace('\n', line_end));
            let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
            for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
                std::fs::write(&path, bytes).unwrap();
                assert_eq!(Scene::load(&path).unwrap(), everything());
            }
        }
    }
}

#[test]
fn winding_and_repeated_points_make_no_difference() {
    let plain = pieces("polygon = [[0,0], [4,0], [4,1], [1,1], [1,4], [0,4]]");
    assert_eq!(pieces("polygon = [[1,1], [4,1], [4,0], [4,0], [0,0], [0,4], [1,4], [1,1]]"), plain);
    assert_eq!(pieces("polyline = [[0,0], [0,0], [1,0]]"), [Piece::Segment([DVec2::ZERO, DVec2::X])]);
}

#[test]
fn tiles_stand_on_their_origin_with_blank_ends_dropped() {
    let point = DVec2::new;
    let expected = [
        Piece::Box { min: point(10.0, 20.0), max: point(11.0, 21.0) },
        Piece::Convex(vec![point(11.0, 22.0), point(12.0, 22.0), point(12.0, 23.0)]),
        Piece::Convex(vec![point(12.0, 22.0), point(13.0, 22.0), point(12.0, 23.0)]),
    ];
    assert_eq!(pieces("origin = [10, 20]\ntiles = '''\n\n /\\\n\n#.\n  '''"), expected);
}

#[test]
fn inputs_come_in_any_order_and_the_later_of_two_wins() {
    let inputs = "[[input]]\nat = 0.05\n[[input]]\nat = 0.02\nx = 1\n[[input]]\nat = 0.015\nx = -1";
    let script = Scene::parse(&with(inputs), "script.toml").unwrap().script(60.0);
    assert_eq!(script.map(|held| held.x).take(5).collect::<Vec<_>>(), [0.0, -1.0, -1.0, 0.0, 0.0]);
}

#[test]
fn a_bundled_scene_opens_by_name_or_with_its_group() {
    assert_eq!(Scene::open("crack").unwrap(), Scene::open("seams/crack").unwrap());
    assert!(Scene::open("crak").unwrap_err().to_string().contains("`crack`"));
}
