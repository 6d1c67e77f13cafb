//! What is written reads back equal, and replaces a file whole.

use crate::{EVERYTHING, everything, with};
use std::fs;
use surefoot_scenes::{Scene, bundled, write_atomically};

#[track_caller]
fn assert_reads_back(scene: &Scene) {
    let text = scene.to_toml();
    assert_eq!(Scene::parse(&text, "another-name.toml").as_ref(), Ok(scene), "{text}");
}

#[test]
fn every_key_and_every_bundled_scene_reads_back_equal() {
    assert_reads_back(&everything());
    bundled().for_each(|scene| assert_reads_back(&scene.load().unwrap()));
}

#[test]
fn defaults_are_left_out_and_numbers_are_short() {
    let text = with("size = [1.0, 1.0]\n[motor]\nspeed = 6\ncoyote_time = 0.15\n[rays]\n[[input]]\nx = 1.0");
    let tidy = "format = 1\nname = \"a\"\n\n[character]\nspawn = [0, 0]\n\n[motor]\ncoyote_time = 0.15\n\n\
                [[input]]\nat = 0\nx = 1\n";
    assert_eq!(Scene::parse(&text, "a.toml").unwrap().to_toml(), tidy);
}

#[test]
fn a_damaged_file_is_refused_or_reads_back_equal() {
    let scraps =
        ["", "0", "9", "-", "e99", "nan", "inf", "[", "]", "\"", "\n", ",", ".", "#", "界", "\0", "\\"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..3000 {
        let mut text = EVERYTHING.to_owned();
        for _ in 0..random.usize(1..3) {
            let start = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(start + random.usize(..4));
            text.replace_range(start..end, scraps[random.usize(..scraps.len())]);
        }
        match Scene::parse(&text, "damaged.toml") {
            Ok(scene) => {
                assert_reads_back(&scene);
                accepted += 1;
            }
            Err(error) => assert!(error.to_string().starts_with("damaged.toml:")),
        }
    }
    assert!(accepted > 100, "too little of the damage got past the parser");
}

#[test]
fn a_write_replaces_the_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    write_atomically(&path, "a long first text").unwrap();
    write_atomically(&path, "second").unwrap();
    assert!(write_atomically(folder.path().join("missing/scene.toml"), "third").is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "second");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    symlink(&file, &link).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    write_atomically(&link, "new").unwrap();
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(write_atomically(&link, "refused").is_err());
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
}
