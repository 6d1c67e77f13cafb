//! `surefoot reach`, and the goals of `check`.

use super::Desk;
use serde_json::json;

/// A floor, a pit too deep to leave, the ground beyond it, and a shelf too high to get onto.
const LEVEL: &str = "format = 1\ncharacter.spawn = [0, 0]\n\
    [[solid]]\nbox = [[-9, -7], [2, 0]]\n[[solid]]\nbox = [[2, -7], [5, -6]]\n\
    [[solid]]\nbox = [[5, -7], [12, 0]]\n[[solid]]\nbox = [[8, 5], [10, 6]]\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("level.toml", LEVEL);
    desk
}

#[test]
fn the_json_lists_each_surface_by_its_ends() {
    let report = desk().run("reach level.toml --json").exits(0).json();
    let surface = |from: [f64; 2], to: [f64; 2], reached, trap| json!({ "from": from, "to": to, "reached": reached, "trap": trap, "moving": false });
    let expected = [
        surface([-9.0, 0.0], [2.0, 0.0], true, false),
        surface([2.0, -6.0], [5.0, -6.0], true, true),
        surface([5.0, 0.0], [12.0, 0.0], true, false),
        surface([8.0, 6.0], [10.0, 6.0], false, false),
    ];
    assert_eq!((&report["complete"], &report["surfaces"]), (&json!(true), &json!(expected)));
}

#[test]
fn yes_no_and_undecided_have_their_own_exit_codes() {
    let desk = desk();
    assert!(desk.run("reach level.toml --to 11,0 -o route.toml").exits(0).stdout.contains("window of"));
    desk.run("check route.toml").exits(0);
    desk.run("reach level.toml --to -8,0 --controller rays").exits(0);
    assert!(desk.run("reach level.toml --to 9,6 -o none.toml").exits(1).stdout.contains("no route found"));
    assert!(!desk.0.path().join("none.toml").exists());
    assert!(!desk.run("reach level.toml --to 9,6 --budget 900").exits(3).stdout.contains("no route"));
    assert_eq!(desk.run("reach level.toml --budget 900 --json").exits(3).json()["complete"], false);
}

#[test]
fn bad_usage_exits_2_and_keeps_the_level() {
    let desk = desk();
    let misuses = ["--to 1", "--to nan,0", "-o route.toml", "--to 1,0 -o level.toml", "--controller climb"];
    for arguments in misuses {
        desk.run(&format!("reach level.toml {arguments}")).exits(2);
    }
    desk.write("tiles.tsx", "<tileset/>");
    desk.run("reach level.toml --to 1,0 -o tiles.tsx").exits(2);
    assert_eq!(desk.read("tiles.tsx"), "<tileset/>");
    assert!(desk.run("reach course").exits(2).stderr.contains("3D"));
    assert_eq!(desk.read("level.toml"), LEVEL);
}

#[test]
fn check_names_the_goal_that_fails_and_render_draws_the_map() {
    let desk = desk();
    desk.write("goal.toml", &format!("{LEVEL}[[goal]]\nname = 'shelf'\nat = [9, 6]"));
    assert!(desk.run("check goal.toml --controller rays").exits(1).stdout.contains("goal `shelf`"));
    desk.run("render goal.toml --reach -o map.svg").exits(0);
    assert!(desk.read("map.svg").contains("3 reached (1 with no way back), 1 with no route found"));
}

/// With no smoothing, a jump of 0.8 s at 6 m/s takes a character of 1 m over 3.8 m, less what it needs to rise clear.
#[test]
fn a_hazard_is_jumped_only_if_it_is_short_enough() {
    for (length, code) in [(3.5, 0), (3.9, 1)] {
        let desk = Desk::new();
        let motor =
            "speed = 6, jump_height = 4, time_to_apex = 0.4, ground_accel_time = 0, air_accel_time = 0";
        let level = format!(
            "solid = [{{ box = [[-4, -1], [9, 0]] }}]\nhazard = [{{ box = [[2, 0], [{}, 0.1]] }}]",
            2.0 + length
        );
        desk.write(
            "pit.toml",
            &format!("format = 1\ncharacter.spawn = [0, 0]\nmotor = {{ {motor} }}\n{level}"),
        );
        desk.run("reach pit.toml --to 8,0").exits(code);
    }
}
