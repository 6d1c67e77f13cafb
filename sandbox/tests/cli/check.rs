//! `surefoot check`.

use crate::{Desk, walk};

#[test]
fn the_bundled_scenes_pass() {
    let report = Desk::new().run("check").exits(0).stdout;
    assert!(report.contains(&format!("{} scenes: ", surefoot_scenes::bundled().count())), "{report}");
}

#[test]
fn a_failure_deep_in_a_folder_exits_1_and_is_explained() {
    let desk = Desk::new();
    desk.write("levels/right.toml", &walk("", 3.0));
    desk.write("levels/.backup/broken.toml", "?");
    desk.run("check levels --controller rays").exits(0);
    desk.write("levels/deep/wrong.toml", &walk("", 8.0));
    let report = desk.run("check levels --controller rays").exits(1).stdout;
    assert!(
        report.contains("wrong.toml, rays: FAIL\n  tick 60: expected at 1 s: x in [7.8, 8.2]"),
        "{report}"
    );
    assert!(report.ends_with("2 scenes: 1 passed, 1 FAILED\n"), "{report}");
}

#[test]
fn a_known_failure_is_accepted_and_must_not_pass() {
    let desk = Desk::new();
    let known = "known_failing = [\"rays-classic\"]";
    desk.write("fails.toml", &walk(known, 8.0));
    desk.run("check fails.toml --controller rays-classic").exits(0);
    desk.write("passes.toml", &walk(known, 3.0));
    desk.run("check passes.toml --controller rays").exits(0);
    assert!(desk.run("check passes.toml").exits(1).stdout.contains("take it out of `known_failing`"));
}

#[test]
fn a_bad_file_exits_2_and_the_others_are_still_checked() {
    let desk = Desk::new();
    desk.write("a.toml", "format = 1");
    desk.write("b.toml", &walk("", 8.0));
    let report = desk.run("check . --controller rays --json").exits(2).json();
    assert_eq!((&report["ok"], &report["results"][0]["passed"]), (&false.into(), &false.into()));
    assert!(report["errors"][0]["message"].as_str().unwrap().contains("`spawn` is missing"));
}

#[test]
fn junit_counts_each_outcome_and_keeps_text_as_text() {
    let desk = Desk::new();
    desk.write("a&b.toml", &walk("", 3.0));
    desk.write("broken.toml", "format = 1\n\"<b>\\u0007\" = 1");
    desk.write("known.toml", &walk("known_failing = [\"rays\"]", 8.0));
    desk.write("wrong.toml", &walk("", 8.0));
    desk.run("check . --controller rays --junit report.xml").exits(2);
    let xml = desk.read("report.xml");
    assert!(xml.contains(r#"name="surefoot" tests="4" failures="1" errors="1""#), "{xml}");
    assert!(
        xml.contains(r#"skipped="1""#)
            && xml.contains("a&amp;b.toml")
            && xml.contains("&lt;b&gt;")
            && !xml.contains('\u{7}'),
        "{xml}"
    );
}
