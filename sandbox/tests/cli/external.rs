//! Programs as controllers.

use crate::*;
use std::time::Duration;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");

/// A program that logs what it hears, starts a child, and does `on_tick` after it has answered `welcome` to a start.
fn desk_with(welcome: &str, on_tick: &str) -> Desk {
    let desk = Desk::new();
    let script = format!(
        "sleep 60 >/dev/null 2>&1 & echo $$ $! >> pids\nwhile read -r line; do\necho \"$line\" >> heard\n\
         case $line in *'\"start\"'*) echo '{welcome}';; *) {on_tick};; esac\ndone"
    );
    desk.write("program.sh", &script);
    desk.write("walk.toml", &walk("", 3.0));
    desk
}

const MINE: &str = "--external 'mine=sh program.sh'";
const SHARED: &str = r#"{"motor": "shared", "more": 1}"#;
const STANDS: &str = r#"echo '{"feet": [0, 0], "grounded": true}'"#;

#[track_caller]
fn assert_none_left(desk: &Desk) {
    let is_running = |pid: &str| {
        let state = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
        state.rsplit_once(") ").is_some_and(|(_, rest)| !rest.starts_with('Z'))
    };
    let have_ended = |_| {
        std::thread::sleep(Duration::from_millis(20));
        !desk.read("pids").split_whitespace().any(is_running)
    };
    assert!((0..100).any(have_ended));
}

#[test]
fn a_program_hears_the_level_and_the_motor_and_is_judged() {
    let desk = desk_with(SHARED, STANDS);
    let result =
        &desk.run(&format!("check walk.toml --controller mine {MINE} --json")).exits(1).json()["results"][0];
    assert_eq!(
        (&result["controller"], &result["position"]),
        (&"mine".into(), &serde_json::json!([0.0, 0.0]))
    );
    let heard: Vec<serde_json::Value> =
        desk.read("heard").lines().map(|line| line.parse().unwrap()).collect();
    let (start, last) = (&heard[0], &heard[60]);
    assert_eq!([&start["character"]["max_slope"], &start["motor"]["coyote_time"]], [50.0, 0.1]);
    assert_eq!(
        start["solids"][0]["points"],
        serde_json::json!([[-5.0, -1.0], [9.0, -1.0], [9.0, 0.0], [-5.0, 0.0]])
    );
    assert!(last["tick"] == 60 && (last["wanted"][0].as_f64().unwrap() - 0.1).abs() < 1e-6);
    assert_none_left(&desk);
}

#[test]
fn an_own_motor_is_not_judged_by_our_speed() {
    let desk = desk_with(r#"{"motor": "own"}"#, STANDS);
    let judged = &desk.run(&format!("run walk.toml --controller mine {MINE} --json")).exits(0).json()["results"]
        [0]["judged"];
    assert_eq!([&judged["snag"], &judged["pop"], &judged["penetration"]], [0.0, 0.0, 1.0]);
}

#[test]
fn a_scene_that_needs_more_is_skipped_with_the_reason() {
    let lift = walk("", 3.0).replace("[[input]]", "path = [[0, 1]]\nspin = 30\n[[input]]");
    let desk = desk_with(SHARED, STANDS);
    desk.write("lift.toml", &lift);
    for command in ["run", "check", "hunt"] {
        let report =
            desk.run(&format!("{command} lift.toml --controller mine {MINE} --json")).exits(0).json();
        assert!(report["skipped"][0]["reason"].as_str().unwrap().contains("moving solids"), "{report}");
        assert!(report["results"][0].is_null() && !desk.read("heard").contains("\"tick\""));
    }
    let desk = desk_with(r#"{"motor": "shared", "supports": ["flying", "moving"]}"#, STANDS);
    desk.write("lift.toml", &lift);
    desk.run(&format!("check lift.toml --controller mine {MINE}")).exits(1);
    let moved =
        &desk.read("heard").lines().nth(15).unwrap().parse::<serde_json::Value>().unwrap()["moved"][0];
    assert!(moved["offset"][1] == 0.5 && (moved["angle"].as_f64().unwrap() - 7.5).abs() < 1e-9, "{moved}");
}

#[test]
fn a_program_that_misbehaves_gives_exit_2_and_is_ended() {
    let cases = [
        ("echo Traceback >&2; exit 3", "ended early (exit status: 3)"),
        ("echo hello", "it last said: hello"),
        (r#"echo '{"feet": [0], "grounded": true}'"#, "`feet` needs 2 numbers"),
        (r#"echo '{"feet": [0, 0]}'"#, "missing field `grounded`"),
        ("yes | tr -d '\\n'", "not of protocol 1"),
    ];
    for (on_tick, words) in cases {
        for command in ["run walk.toml", "check walk.toml", "hunt", "render walk.toml -o a.png"] {
            let desk = desk_with(SHARED, on_tick);
            let stderr = desk.run(&format!("{command} {MINE}")).exits(2).stderr;
            assert!(stderr.contains(words) && stderr.contains("on tick 1, `mine`"), "{command}: {stderr}");
            assert_none_left(&desk);
        }
    }
}

#[test]
fn a_program_that_hangs_is_ended_after_ten_seconds() {
    let desk = desk_with(SHARED, "trap '' TERM; sleep 600");
    assert!(desk.run(&format!("run walk.toml {MINE}")).exits(2).stderr.contains("silent for 10 s"));
    assert_none_left(&desk);
}

#[test]
fn a_signal_leaves_no_program_behind() {
    let desk = desk_with(SHARED, "kill -TERM $PPID; sleep 600");
    desk.run(&format!("run walk.toml {MINE}"));
    assert_none_left(&desk);
}

#[test]
fn a_bad_flag_is_refused_and_a_scene_starts_nothing() {
    let desk = desk_with(SHARED, STANDS);
    for (flag, words) in [
        ("sh", "NAME=COMMAND"),
        ("a=", "empty"),
        ("rays=sh", "already"),
        ("../a=sh", "cannot be called"),
        ("a=./none", "could not be started"),
    ] {
        assert!(
            desk.run(&format!("run walk.toml --external {flag}")).exits(2).stderr.contains(words),
            "{flag}"
        );
    }
    desk.write("asks.toml", &walk("compare = ['mine=sh program.sh']", 3.0));
    desk.run("run asks.toml").exits(2);
    assert!(!desk.0.path().join("pids").exists());
}

/// Checks `scenes`, and that a hunt finds a fault that is a small failing scene.
fn assert_adapter_works(flag: &str, scenes: &str, hunt: &str) {
    let desk = Desk::new();
    let report = desk.run(&format!("check {scenes} --controller it {flag} --json")).exits(0).json();
    assert_eq!(report["results"].as_array().expect("a list").len(), scenes.split(' ').count());
    desk.run(&format!("hunt {hunt} --ticks 20000 --keep 1 {flag}")).exits(1);
    let findings = desk.run(&format!("check findings --controller it {flag} --json")).exits(1).json();
    assert!(findings["results"].as_array().expect("a list").iter().all(|result| result["passed"] == false));
}

#[test]
#[ignore = "needs python3"]
fn the_python_adapter_is_checked_and_hunted() {
    assert_adapter_works(
        &format!("--external \"it=python3 '{EXAMPLES}/python/controller.py'\""),
        "crack jump-height",
        "",
    );
}

#[test]
#[ignore = "needs Godot, and does nothing unless GODOT names it"]
fn the_godot_adapter_is_checked_and_hunted() {
    let Ok(godot) = std::env::var("GODOT") else {
        return eprintln!("GODOT is not set, so Godot was not tested");
    };
    let flag =
        format!("--external \"it={godot} --headless --no-header --fixed-fps 60 --path '{EXAMPLES}/godot'\"");
    assert_adapter_works(&flag, "crack jump-height jumps-on-a-ferry", "");
    assert_adapter_works(&flag, "along-a-wall ride-a-lift", "--3d");
}
