//! The window, driven by its labels as a user would drive it. No test is given the user's own folders.

mod benchmark;
mod designer;
mod dim3;
mod files;
mod playing;
mod reach;
mod sharing;
mod tools;
mod variants;

use super::app::App;
use super::request::{Departure, Request};
use super::session::{Driver, Pane};
use crate::controllers::Roster;
use crate::platform::Platform;
use egui::{Key, Modifiers, Pos2, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use surefoot_scenes::Scene;
use tempfile::TempDir;

type Window = Harness<'static, App>;

const FLOOR: &str = "\
# My level.
format = 1

[character]
spawn = [0, 0]   # by the door

# Long enough to run on.
[[solid]]
name = 'floor'
box = [[-20, -1], [40, 0]]
";

fn open(builder: HarnessBuilder<App>, source: &Path, platform: Platform) -> Window {
    open_among(builder, source, Roster::default(), platform)
}

fn open_among(builder: HarnessBuilder<App>, source: &Path, roster: Roster, platform: Platform) -> Window {
    let builder = builder.with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0).with_max_steps(60);
    builder.build_eframe(|creation| App::for_test(&creation.egui_ctx, source, roster, platform))
}

fn window_on(source: impl AsRef<Path>) -> Window {
    open(Harness::builder(), source.as_ref(), Platform::default())
}

fn window() -> Window {
    window_on("playground")
}

/// A folder with [`FLOOR`] in it, and that file.
fn floor_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    fs::write(&path, FLOOR).unwrap();
    (folder, path)
}

/// What every tile of a [`painted_level`] looks like.
const PAINT: [u8; 4] = [200, 40, 160, 255];

/// Writes a Tiled map that is all ground, and its tileset's image.
fn painted_level(folder: &Path, width: usize, height: usize) -> PathBuf {
    image::RgbaImage::from_pixel(8, 8, PAINT.into()).save(folder.join("paint.png")).unwrap();
    let (path, cells) = (folder.join(format!("painted-{width}.tmx")), vec!["1"; width * height].join(","));
    let map = format!(
        "<map width='{width}' height='{height}' tilewidth='8' tileheight='8'>\
        <tileset firstgid='1' name='paint' tilewidth='8' tileheight='8' tilecount='1' columns='1'>\
        <image source='paint.png' width='8' height='8'/></tileset>\
        <layer name='Ground'><data encoding='csv'>{cells}</data></layer></map>"
    );
    fs::write(&path, map).unwrap();
    path
}

fn ask(window: &mut Window, request: Request) {
    let context = window.ctx.clone();
    window.state_mut().apply(&context, request);
    window.run_steps(3);
}

fn from_file_menu(window: &mut Window, entry: &str) {
    click(window, "File");
    click(window, entry);
}

#[track_caller]
fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(3);
}

fn press(window: &mut Window, key: Key) {
    window.key_press(key);
    window.run_steps(3);
}

fn hold(window: &mut Window, key: Key, frames: usize) {
    window.key_down(key);
    window.run_steps(frames);
    window.key_up(key);
    window.step();
}

fn type_into(window: &mut Window, label: &str, text: &str) {
    window.get_by_label(label).focus();
    window.step();
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.get_by_label(label).type_text(text);
    window.run_steps(2);
}

fn drag(window: &mut Window, from: Pos2, to: Pos2) {
    window.hover_at(from);
    window.drag_at(from);
    window.hover_at(from.lerp(to, 0.5));
    window.hover_at(to);
    window.drop_at(to);
    window.run_steps(3);
}

fn open_tab(window: &mut Window, tab: &str) {
    if !window.state().workbench.is_open {
        click(window, "Workbench");
    }
    click(window, tab);
}

fn slide(window: &mut Window, setting: &str, value: f64) {
    open_tab(window, "Tune");
    window.get_by_role_and_label(Role::Slider, setting).set_value_accesskit(value);
    window.run_steps(3);
}

/// Draws a wall some three metres to the right of the character.
fn draw_wall(window: &mut Window) {
    open_tab(window, "Edit");
    click(window, "Box");
    let middle = window.get_by_label("overlaid view").rect().center();
    drag(window, middle + vec2(110.0, -60.0), middle + vec2(150.0, 100.0));
}

fn panes(window: &Window) -> &[Pane] {
    window.state().session.panes()
}

fn hashes(window: &Window) -> Vec<u64> {
    panes(window).iter().map(|pane| pane.recording().hash()).collect()
}

fn tick(window: &Window) -> usize {
    window.state().session.tick()
}

/// Where the first controller's run ends.
fn last_x(window: &Window) -> f64 {
    panes(window)[0].recording().last().feet.x
}

fn setting(window: &Window, key: &str) -> f32 {
    let scene = window.state().session.scene();
    let entries = scene.level.entries(&scene.tuning);
    entries.into_iter().find(|entry| entry.setting.key == key).unwrap().value.unwrap()
}
