//! `surefoot hunt`.

use crate::Desk;

/// A slab that fits between the classic's rays, and a goal that is far from it.
const LEVEL: &str = "format = 1\ncharacter.spawn = [0, 0]\n\
    [[solid]]\nbox = [[-9, -1], [9, 0]]\n[[solid]]\nbox = [[2, 0.45], [4, 0.55]]\n\
    [[solid]]\nbox = [[-14, -1], [-9, 3]]\n[[goal]]\nname = 'exit'\nat = [-12, 3]\n";

#[test]
fn a_finding_fails_the_controller_that_was_hunted_and_passes_a_sound_one() {
    let desk = Desk::new();
    desk.write("level.toml", LEVEL);
    desk.run("check level.toml --controller rays").exits(0);
    let report = desk.run("hunt level.toml --controller rays-classic --ticks 20000 --json").exits(1).json();
    let findings = report["results"][0]["findings"].as_array().unwrap();
    assert!(!findings.is_empty());
    for finding in findings {
        let [scene, kind] = ["scene", "kind"].map(|key| finding[key].as_str().unwrap());
        assert!(desk.run(&format!("check {scene}")).exits(1).stdout.contains(&format!("{kind}: ")));
    }
    desk.run("check findings --controller rays").exits(0);
}

#[test]
fn a_hunt_that_finds_nothing_exits_0_and_makes_no_folder() {
    let desk = Desk::new();
    let report =
        desk.run("hunt tile-floor --controller rays --ticks 3000 --shard 1/2 --json").exits(0).json();
    assert_eq!(report["results"][0]["ticks"], 1000);
    assert!(!desk.0.path().join("findings").exists());
}
