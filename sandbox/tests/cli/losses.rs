//! No command destroys what it did not write, hangs, or dies without a word.
#![expect(clippy::unwrap_used, reason = "all of this file is test code")]

use crate::import::LEVEL;
use crate::{Desk, walk};
use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

impl Desk {
    fn with_work() -> Self {
        let desk = Self::new();
        desk.write("cave.tmx", LEVEL);
        desk.write("walk.toml", &walk("", 3.0));
        desk.write("mine.toml", &walk("name = 'Mine'", 3.0));
        desk.write("Cargo.toml", "[package]\nname = 'game'\n");
        desk.write("main.rs", "fn main() {}\n");
        desk
    }

    #[track_caller]
    fn assert_spares(&self, name: &str, command: &str) {
        let bytes = || fs::read(self.0.path().join(name)).unwrap();
        let before = bytes();
        self.run(command).exits(2);
        assert_eq!(bytes(), before, "{command}");
    }
}

#[test]
fn a_file_that_a_command_did_not_write_goes_only_by_force() {
    for command in ["import cave.tmx -o", "reach walk.toml --to 2,0 -o"] {
        let desk = Desk::with_work();
        for name in ["mine.toml", "Cargo.toml", "main.rs"] {
            desk.assert_spares(name, &format!("{command} {name}"));
        }
        desk.assert_spares("cave.tmx", &format!("{command} cave.tmx --force"));
        desk.run(&format!("{command} mine.toml --force")).exits(0);
        desk.run(&format!("{command} mine.toml")).exits(0);
    }
}

#[test]
fn a_report_replaces_only_its_like_and_a_pack_only_one_that_is_unchanged() {
    let desk = Desk::with_work();
    desk.write("enemies.csv", "name,hp\n");
    desk.assert_spares("enemies.csv", "run walk.toml --trace enemies.csv");
    desk.write("tiles.png", "art");
    desk.write(
        "art.tmx",
        &LEVEL.replacen(
            "<layer",
            "<tileset firstgid='1'><image source='tiles.png' width='8'/></tileset><layer",
            1,
        ),
    );
    desk.assert_spares("tiles.png", "render art.tmx -o tiles.png");
    desk.run("pack cave.tmx -o pack.toml").exits(0);
    desk.assert_spares("pack.toml", "import cave.tmx -o pack.toml");
    desk.write("pack.toml", &(desk.read("pack.toml") + "[motor]\nspeed = 9\n"));
    desk.assert_spares("pack.toml", "pack cave.tmx -o pack.toml");
}

#[test]
fn importing_again_keeps_the_settings_of_springs_and_goals() {
    let desk = Desk::new();
    let things = "<objectgroup name='Things'><object type='spring' width='8' height='2'/><object type='exit' x='20' y='8'/></objectgroup></map>";
    desk.write("cave.tmx", &LEVEL.replace("</map>", things));
    desk.run("import cave.tmx -o cave.toml").exits(0);
    let edited = desk.read("cave.toml").replace("[0, 30]", "[0, 12]").replace("checked = false\n", "");
    assert!(edited.contains("[0, 12]") && edited.contains("[[goal]]"));
    desk.write("cave.toml", &edited);
    desk.run("import cave.tmx -o cave.toml").exits(0);
    assert_eq!(desk.read("cave.toml"), edited);
}

#[test]
fn a_link_is_the_file_that_it_leads_to() {
    let desk = Desk::with_work();
    let at = |name: &str| desk.0.path().join(name);
    for (flag, ending) in
        [("run walk.toml --trace", "csv"), ("render walk.toml -o", "svg"), ("check walk.toml --junit", "xml")]
    {
        symlink("walk.toml", at(&format!("soft.{ending}"))).unwrap();
        symlink("main.rs", at(&format!("other.{ending}"))).unwrap();
        fs::hard_link(at("walk.toml"), at(&format!("hard.{ending}"))).unwrap();
        for (link, file) in [("soft", "walk.toml"), ("hard", "walk.toml"), ("other", "main.rs")] {
            desk.assert_spares(file, &format!("{flag} {link}.{ending}"));
        }
    }
}

#[test]
fn a_report_to_standard_output_is_added_to_a_log() {
    let desk = Desk::with_work();
    desk.write("log", "earlier\n");
    let log = fs::File::options().append(true).open(desk.0.path().join("log")).unwrap();
    assert!(desk.command("check walk.toml --junit /dev/stdout").stdout(log).status().unwrap().success());
    let log = desk.read("log");
    assert!(log.starts_with("earlier\n") && log.contains("<testsuite ") && log.contains(" time=\""), "{log}");
}

#[test]
fn importing_again_leaves_a_scene_that_it_cannot_read() {
    let desk = Desk::with_work();
    desk.run("import cave.tmx -o cave.toml").exits(0);
    let text = desk.read("cave.toml");
    let utf_16 =
        format!("\u{feff}{text}\n[motor]\nsped = 9\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [[text.as_bytes(), b"# caf\xe9\n"].concat(), utf_16] {
        fs::write(desk.0.path().join("cave.toml"), bytes).unwrap();
        desk.assert_spares("cave.toml", "import cave.tmx -o cave.toml");
    }
}

#[test]
fn importing_again_keeps_a_title_and_what_was_added_though_the_layers_are_renamed() {
    let desk = Desk::with_work();
    desk.write("cave.tmx", &LEVEL.replace("Water", "Ladders"));
    desk.run("import cave.tmx -o cave.toml").exits(0);
    let added =
        ["[[ladder]]\nbox = [[7, 0], [8, 4]]\n", "[[solid]]\nlayer = \"mine\"\nbox = [[5, 0], [6, 1]]\n"];
    desk.write("cave.toml", &(desk.read("cave.toml").replace("\"cave\"", "\"The pit\"") + &added.concat()));
    desk.write("cave.tmx", &LEVEL.replace("Ground", "Floor"));
    desk.run("import cave.tmx -o cave.toml").exits(0);
    let text = desk.read("cave.toml");
    assert!(added.iter().chain(&["The pit", "Floor"]).all(|it| text.contains(it)), "{text}");
    assert!(!text.contains("Ground") && !text.contains("Ladders"), "{text}");
}

#[test]
fn a_projects_other_files_are_passed_over_and_a_typo_is_not() {
    let desk = Desk::with_work();
    desk.write("target/copy.toml", &walk("", 9.0));
    symlink("gone", desk.0.path().join("link.toml")).unwrap();
    let said = desk.run("check .").exits(0).stderr;
    assert!(said.contains("1 TOML file that is no scene, 1 `target` folder, 1 link to nothing"), "{said}");
    desk.write("typo.toml", &walk("", 3.0).replace("format", "fromat"));
    desk.run("check .").exits(2);
}

#[test]
fn a_hunt_finds_out_first_that_it_cannot_save_and_saves_when_it_is_terminated() {
    let (desk, hunt) = (Desk::with_work(), "hunt --controller rays-classic --ticks 99999999999 --keep 1");
    desk.assert_spares("main.rs", &format!("{hunt} -o main.rs/found"));
    let child = desk.command(hunt).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(3));
    assert!(Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap().success());
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
    desk.run("check findings").exits(1);
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let desk = Desk::new();
    desk.write("odd.toml", &walk("name = \"a\\u001b[2J\\u009bb\"\nabout = \"\\u0007\\u0085\"", 3.0));
    for command in ["run odd.toml", "check odd.toml", "run odd\u{1b}.toml"] {
        let said = desk.run(command);
        assert!((said.stdout + &said.stderr).chars().all(|it| it == '\n' || !it.is_control()), "{command}");
    }
}

#[test]
fn what_is_too_far_is_a_warning_and_what_is_too_much_is_refused_at_once() {
    let desk = Desk::new();
    desk.write("far.toml", &(walk("", 3.0) + "\n[[solid]]\nbox = [[140000, 0], [140001, 1]]"));
    assert!(desk.run("run far.toml").exits(0).stderr.contains("140 km from the origin"));
    desk.write("pile.toml", &(walk("", 3.0) + &"\n[[crate]]\nbox = [[5, 0], [6, 1]]".repeat(1000)));
    assert!(desk.run("run pile.toml").exits(2).stderr.contains("crates"));
}
