//! Every mistake is told by line, cause and fix.

use crate::{EVERYTHING, with};
use surefoot_scenes::{Scene, SceneError, limits};

fn error(text: &str) -> SceneError {
    Scene::parse(text, "bad.toml").expect_err(text)
}

#[track_caller]
fn assert_refused(text: &str, line: usize, words: &str) {
    let error = error(text);
    assert_eq!(error.lines().collect::<Vec<_>>(), [line], "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn an_error_shows_file_line_cause_and_fix() {
    let expected = "bad.toml:5:1: unknown key `sped` in [motor]\n  |\n5 | sped = 3\n  | ^^^^\n  \
                    fix: did you mean `speed`?";
    assert_eq!(error(&with("[motor]\nsped = 3")).to_string(), expected);
}

#[test]
fn mistakes_in_the_header() {
    let top = |keys: &str| with("").replacen('\n', &format!("\n{keys}\n"), 1);
    assert_refused("[character]\nspawn = [0, 0]", 1, "`format` is missing");
    assert_refused("format = 1", 1, "`spawn` is missing");
    assert_refused("format = 7\nwind = 3\n[[a]", 1, "format 7");
    assert_refused("format = 1\ndimensions = '3'\ncharacter.spawn = [0, 0, 0]", 2, "cannot be text");
    assert_refused(&top("hz =\u{a0}60"), 2, "(U+00A0) as a plain space");
    assert_refused(&top("name = “Hill”"), 2, "retype `“`");
    assert_refused(&top("hz = 0"), 2, "from 4 to 10000");
    assert_refused(&top("hz = \"60\""), 2, "cannot be text");
    assert_refused(&top("duration = nan"), 2, "nan");
    assert_refused(&top("duration = 0"), 2, "nothing would run");
    assert_refused(&top("duration = 1e300"), 2, "over the limit");
    assert_refused(&top("known_failing = [\"raiper\"]"), 2, "`rapier`?");
    assert_refused(&top("allow_faults = \"tunnel\""), 2, "a list");
}

#[test]
fn mistakes_in_the_settings() {
    assert_refused(&with("duration = 3"), 4, "move it to the top of the file");
    assert_refused(&with("jump_height = 3"), 4, "move it to [motor]");
    assert_refused(&with("size = [1, 0]"), 4, "out of range");
    assert_refused(&with("size = [1, 1, 1]"), 4, "needs 2 values");
    assert_refused(&with("[motor]\ntime_to_apex = 0"), 5, "out of range");
    assert_refused(&with("[rays]\nvertical_rays = 2.5"), 5, "not whole");
    assert_refused(&with("[rays]\nskin = 0.25"), 5, "a quarter");
    assert_refused(&with("size = [0.2, 1]\n[shape_cast]\nshell_radius = 0.06"), 6, "a quarter");
}

#[test]
fn mistakes_in_solids() {
    let solid = |keys: &str| with(&format!("[[solid]]\n{keys}"));
    assert_refused(&solid("name = \"a\""), 4, "has no shape");
    assert_refused(&solid("box = [[0,0], [1,1]]\npolyline = [[0,0], [1,1]]"), 6, "both");
    assert_refused(&solid("box = [[0,0], [0,1]]"), 5, "no area");
    assert_refused(&solid("box = [[0,0], [inf,1]]"), 5, "out of range");
    assert_refused(&solid("box = [[0,0], [1,1]]\norigin = [1, 1]"), 6, "only places `tiles`");
    assert_refused(&solid("polygon = []"), 5, "no area");
    assert_refused(&solid("polygon = [[0,0], [2,2], [2,0], [0,2]]"), 5, "crosses itself");
    assert_refused(&solid("polyline = [[1,1], [1,1]]"), 5, "no length");
    assert_refused(&solid("circle = { center = [0,0], radius = -1 }"), 5, "`radius`");
    assert_refused(&solid("circle = 3"), 5, "must be one table");
    assert_refused(&solid("tiles = '''\n##\n#x\n'''"), 7, "unknown cell 'x'");
    assert_refused(&solid("tiles = \"\"\"\n/\\#\n\"\"\""), 6, "'''");
    assert_refused(&with("[solid]\nbox = [[0,0], [1,1]]"), 4, "[[solid]]");
}

#[test]
fn mistakes_in_the_script() {
    assert_refused(&with("[[input]]\nx = 2"), 5, "from -1 to 1");
    assert_refused(&with("[[input]]\nat = -1"), 5, "0 or more");
    assert_refused(&with("[[expect]]\nat = 1"), 4, "checks nothing");
    assert_refused(&with("[[expect]]\ngrounded = true"), 4, "has no time");
    assert_refused(&with("[[expect]]\nduring = [1, 6]\ngrounded = true"), 5, "past the `duration`");
    assert_refused(&with("[[expect]]\nat = 1\nx = [2, 1]"), 6, "ends below its start");
    assert_refused(&with("[[expect]]\nat = 1\nevent = \"landed\""), 6, "`land`?");
}

#[test]
fn all_mistakes_come_at_once_in_the_order_of_the_file() {
    let text = with("[[input]]\njump = 1\n[motor]\nsped = 1\nspeed = -1\n[[solid]]\nbox = 3");
    assert_eq!(error(&text).lines().collect::<Vec<_>>(), [5, 7, 8, 10]);
}

#[test]
fn a_slip_of_syntax_is_one_error_and_two_are_two() {
    assert_refused(&EVERYTHING.replace("hz = 120", "hz = 120\nhz = 60"), 6, "duplicate");
    assert_refused(&EVERYTHING.replace("[0.1, -2]", "[0.1, -2"), 12, "not valid TOML");
    let two = EVERYTHING.replace("= 45.5", "= steep").replace("\"floor\"", "floor");
    assert_eq!(error(&two).lines().collect::<Vec<_>>(), [13, 30]);
}

#[test]
fn errors_stay_short() {
    let points = "[1, 2], ".repeat(10_000);
    let huge_line = with(&format!("[[solid]]\npolyline = [{points}[nan, 0], {points}]"));
    let huge_key = with(&format!("{} = 1", "k".repeat(100_000)));
    let deep = with(&format!("size = {}", "[".repeat(100_000)));
    for text in [huge_line, huge_key, deep] {
        assert!(error(&text).to_string().len() < 700);
    }
    assert!(error(&with(&"[[solid]]\n".repeat(5000))).to_string().len() < 10_000);
}

#[test]
fn errors_have_no_control_characters() {
    for line in ["\u{1b}[2J = \u{7}", "\"\\u001b[2J\" = 1 # \u{9b}", "size = \"\0\t\u{7f}\""] {
        let shown = error(&with(line)).to_string();
        assert!(shown.chars().all(|letter| letter == '\n' || !letter.is_control()), "{shown:?}");
    }
}

#[test]
fn unreadable_files_are_refused_by_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file.toml");
    std::fs::write(&path, b"format = 1\nname = \"caf\xe9\"").unwrap();
    assert_eq!(Scene::load(&path).unwrap_err().lines().collect::<Vec<_>>(), [2]);
    std::fs::File::create(&path).unwrap().set_len(limits::FILE_BYTES + 1).unwrap();
    assert!(Scene::load(&path).unwrap_err().to_string().contains("128 MB"));
    assert!(Scene::load(folder.path()).unwrap_err().to_string().contains("cannot be read"));
}

#[test]
fn a_layer_that_is_all_but_ignored_is_a_mistake() {
    let parse = |layer: &str| {
        let more = format!("ignore_layers = ['ghost']\n[[solid]]\nbox = [[0, 0], [1, 1]]\nlayer = '{layer}'");
        Scene::parse(&with(&more), "a.toml")
    };
    assert!(parse("ghost").is_ok() && parse("ghost 2").is_ok());
    for layer in ["Ghost", "ghost.", "ｇｈｏｓｔ"] {
        assert!(parse(layer).unwrap_err().to_string().contains("is `ghost` in `ignore_layers`"));
    }
}

#[test]
fn too_many_values_are_refused_before_they_are_parsed() {
    let text = with(&"[".repeat(limits::MARKS));
    assert!(Scene::parse(&text, "a.toml").unwrap_err().to_string().contains("over the limit"));
}

#[test]
fn mistakes_in_zones() {
    let spring = |more: &str| with(&format!("[[spring]]\nbox = [[0, 0], [1, 1]]\n{more}"));
    assert_refused(&spring(""), 4, "`velocity` is missing");
    assert_refused(&spring("velocity = [0, 9, 0]"), 6, "needs 2 values");
    assert_refused(&spring("velocity = [0, 900000]"), 6, "over the limit");
    assert_refused(&with("[[hazard]]"), 4, "shape");
    assert_refused(&with("[[hazards]]\nbox = [[0, 0], [1, 1]]"), 4, "`hazard`?");
}
