//! `surefoot import` and `surefoot schema`, and levels in place of scenes.

use crate::Desk;
use serde_json::{Value, json};

pub const LEVEL: &str = "<map width='3' height='2' tilewidth='8' tileheight='8'>\
    <layer name='Ground'><data encoding='csv'>0,0,0,1,1,1</data></layer>\
    <layer name='Water'><data encoding='csv'>0,0,1,0,0,0</data></layer></map>";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("cave.tmx", LEVEL);
    desk
}

#[test]
fn an_import_reports_and_runs_like_the_level_itself() {
    let desk = desk();
    let report = desk.run("import cave.tmx -o cave.toml").exits(0).stdout;
    assert!(report.contains("skipped") && report.contains("`Water` means a liquid"), "{report}");
    let direct = desk.run("run cave.tmx --json").exits(0);
    assert_eq!(direct.stdout, desk.run("run cave.toml --json").exits(0).stdout);
    assert!(direct.stderr.contains("`Water` means a liquid"));
}

#[test]
fn flags_hold_until_they_are_forgotten() {
    let desk = desk();
    let water = |flags: &str| {
        let report = desk.run(&format!("import cave.tmx --json {flags}")).exits(0).stdout;
        serde_json::from_str::<Value>(&report).expect("JSON")["rows"][1]["taken_as"].clone()
    };
    assert_eq!(
        [water("--one-way water"), water(""), water("--forget"), water("")],
        ["one-way", "one-way", "skip", "skip"]
    );
    assert!(desk.run("import cave.tmx --solid Grund").exits(2).stderr.contains("`Ground`, `Water`"));
}

#[test]
fn importing_again_keeps_what_was_added_to_the_scene_and_never_writes_the_level() {
    let desk = desk();
    desk.run("import cave.tmx -o cave.toml").exits(0);
    let edited =
        desk.read("cave.toml") + "\n# Mine.\n[[solid]]\nbox = [[5, 0], [6, 1]]\n\n[motor]\nspeed = 9\n";
    desk.write("cave.toml", &edited);
    desk.write("cave.tmx", &LEVEL.replace("1,1,1", "1,1,0"));
    desk.run("import cave.tmx -o cave.toml").exits(0);
    assert_eq!(desk.read("cave.toml"), edited.replace("###", "##").replace("[1.5, -1]", "[0.5, -1]"));
    desk.run("import cave.tmx -o ./cave.tmx").exits(2);
    desk.run("run cave.toml --trace cave.tmx").exits(2);
    assert!(desk.read("cave.tmx").starts_with("<map"));
}

#[test]
fn importing_again_loses_no_work_in_a_retitled_or_mistyped_scene() {
    let desk = desk();
    desk.write("pit.tmx", LEVEL);
    desk.write("out.toml", "");
    desk.run("import pit.tmx -o out.toml").exits(0);
    desk.run("import cave.tmx -o out.toml").exits(0);
    let first = desk.read("out.toml");
    assert!(first.contains("name = \"cave\""), "{first}");
    for (motor, code) in [("speed = 9", 0), ("sped = 9", 2)] {
        let edited = format!("{}\n[motor]\n{motor}\n", first.replace("\"cave\"", "\"The long jump\""));
        desk.write("out.toml", &edited);
        desk.run("import cave.tmx -o out.toml").exits(code);
        assert_eq!(desk.read("out.toml"), edited);
    }
}

#[test]
fn the_schema_has_the_keys_of_both_kinds_of_scene() {
    let schema: Value = serde_json::from_str(&Desk::new().run("schema").exits(0).stdout).unwrap();
    let (flat, deep) = (&schema["else"]["properties"], &schema["then"]["properties"]);
    assert_eq!(schema["required"], json!(["format"]));
    assert_eq!(flat["character"]["properties"]["spawn"]["maxItems"], 2);
    assert_eq!(deep["character"]["properties"]["spawn"]["maxItems"], 3);
    let solid = &flat["solid"]["items"];
    assert_eq!((&solid["required"], &solid["additionalProperties"]), (&json!([]), &json!(false)));
    assert_eq!(solid["properties"]["circle"]["required"], json!(["center", "radius"]));
    assert!(flat["climb"].is_null() && deep["climb"]["properties"]["hold_time"]["maximum"].is_number());
}

#[test]
fn a_pack_runs_as_its_scene_did_with_the_level_gone() {
    let desk = desk();
    desk.write("linked.toml", "format = 1\nlevel = 'cave.tmx'\ninput = [{ x = 1 }]");
    let before = desk.run("run linked.toml --json").exits(0).stdout;
    for (output, code) in [("one.toml", 0), ("one.toml", 0), ("linked.toml", 2)] {
        desk.run(&format!("pack linked.toml -o {output}")).exits(code);
    }
    desk.run("import cave.tmx -o linked.toml").exits(2);
    std::fs::remove_file(desk.0.path().join("cave.tmx")).unwrap();
    assert_eq!(desk.run("run one.toml --json").exits(0).stdout, before);
}

#[test]
fn a_link_opens_whatever_its_site_and_has_a_short_name() {
    let desk = desk();
    for (site, start) in [("", "surefoot:#"), (" localhost:8000 ", "localhost:8000#")] {
        let output = desk.command("pack crack --link").env("SUREFOOT_SITE", site).output().unwrap();
        let link = String::from_utf8(output.stdout).unwrap();
        assert!(link.starts_with(start), "{link}");
        let table = desk.run(&format!("check '{link}'")).exits(0).stdout;
        assert!(table.contains("\nthe link ") && table.lines().all(|line| line.len() < 80), "{table}");
    }
}
