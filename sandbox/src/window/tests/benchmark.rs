//! What the window costs as levels and recordings grow. It prints figures and judges none:
//!
//! ```sh
//! cargo test --release --lib -- --ignored --nocapture window_benchmark
//! ```

use super::*;
use crate::window::session::{Command, Session};
use egui::{Context, RawInput, Rect};
use std::time::{Duration, Instant};
use surefoot_scenes::Held;

/// The time that a frame has at 60 Hz.
const FRAME: Duration = Duration::from_nanos(16_666_667);
/// Of a recording, those that are made frame by frame.
const WATCHED_FRAMES: usize = 120;

/// A window with no screen, whose frames are laid out and cut into triangles.
struct Rig {
    app: App,
    context: Context,
}

impl Rig {
    fn on(source: &Path) -> Self {
        let context = Context::default();
        let mut rig =
            Self { app: App::for_test(&context, source, Default::default(), Platform::default()), context };
        rig.app.workbench.is_open = true;
        rig.frame();
        rig
    }

    fn frame(&mut self) -> Duration {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        let start = Instant::now();
        let mut output =
            self.context.run_ui(RawInput { screen_rect, ..RawInput::default() }, |ui| self.app.frame(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        start.elapsed()
    }

    /// Records `minutes` of a script, which unlike live play no fall can cut short.
    fn record(&mut self, minutes: usize) {
        let mut scene = Scene::clone(self.app.session.scene());
        scene.set_script(&(0..minutes * 3600).map(to_and_fro).collect::<Vec<_>>());
        self.app.session = Session::new(Arc::new(scene), Driver::Script, Default::default());
        // A recording is made under the user's eyes, so the letters of its panels are rasterised by now.
        (0..WATCHED_FRAMES).for_each(|_| _ = self.frame());
        while self.app.session.is_running() {
            self.app.session.advance(1.0);
        }
        assert_eq!(self.app.session.end(), minutes * 3600);
    }
}

/// Runs to and fro near the spawn, and jumps.
fn to_and_fro(tick: usize) -> Held {
    let mut held = Held::default();
    (held.x, held.jump) = (if (tick / 20).is_multiple_of(2) { -1.0 } else { 1.0 }, tick % 120 < 5);
    held
}

/// Ten rows of tiles, so that a view of it holds the same whatever its length. Each is a collider.
fn tile_level(folder: &TempDir, tiles: usize) -> PathBuf {
    let (path, width) = (folder.path().join(format!("{tiles}.toml")), tiles / 10);
    let rows = format!("{}\n", "#".repeat(width)).repeat(10);
    let solid = format!("[[solid]]\norigin = [-{}, -10]\ntiles = '''\n{rows}'''", width / 2);
    fs::write(&path, format!("format = 1\ncharacter.spawn = [0, 0]\n{solid}")).unwrap();
    path
}

/// The same from Tiled, with a picture on each tile.
fn level_with_art(folder: &TempDir, tiles: usize) -> PathBuf {
    let level = painted_level(folder.path(), tiles / 10, 10);
    let (path, name) = (level.with_extension("toml"), level.file_name().unwrap());
    let spawn = format!("character.spawn = [{}, 10]", tiles / 20);
    fs::write(&path, format!("format = 1\nlevel = {name:?}\nimport.merge = false\n{spawn}")).unwrap();
    path
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// The two levels take turns, so that the machine's load falls on both alike.
fn frame_cost(kind: &str, level: fn(&TempDir, usize) -> PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let mut rigs = [1000, 100_000].map(|tiles| (Rig::on(&level(&folder, tiles)), Vec::new()));
    for tick in 0..600 {
        for (rig, times) in &mut rigs {
            rig.app.session.apply(Command::Gamepad(to_and_fro(tick)));
            times.push(rig.frame());
        }
    }
    let [small, large] = rigs.map(|(_, mut times)| milliseconds(*times.select_nth_unstable(300).1));
    println!(
        "frame in play {kind}, median: {small:.2} ms on 1,000 tiles, {large:.2} ms on 100,000: {:.2}×",
        large / small
    );
}

fn seek_cost() {
    let (mut rig, mut rng) = (Rig::on("playground".as_ref()), fastrand::Rng::with_seed(1));
    rig.record(10);
    let seek = |tick| {
        let start = Instant::now();
        rig.app.session.apply(Command::Seek(tick));
        start.elapsed() + rig.frame()
    };
    // The last tick also shows the verdict and the hash.
    let ticks = (0..498).map(|_| rng.usize(..=36_000)).chain([0, 36_000]);
    let mut times: Vec<_> = ticks.map(seek).collect();
    times.sort();
    for (name, time) in [("median", times[250]), ("slowest", times[499])] {
        println!(
            "seek in ten minutes and its frame, {name}: {:.2} ms: {:.2}× a frame at 60 Hz",
            milliseconds(time),
            time.div_duration_f64(FRAME)
        );
    }
}

/// Only Linux tells this without a further dependency.
fn resident_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// Returns the window, so that its memory is not used again by what is measured next.
fn memory_of_an_hour(scene: &str) -> Rig {
    let mut rig = Rig::on(scene.as_ref());
    let before = resident_megabytes();
    rig.record(60);
    if let Some((before, after)) = before.zip(resident_megabytes()) {
        let (used, panes) = (after - before, rig.app.session.panes().len());
        println!("an hour on {scene}, panes: {panes}: {used:.0} MB: {:.2}× 200 MB", used / 200.0);
    }
    rig
}

#[test]
#[ignore = "a benchmark"]
fn window_benchmark() {
    let kept = ["playground", "course"].map(memory_of_an_hour);
    frame_cost("without art", tile_level);
    frame_cost("with art", level_with_art);
    seek_cost();
    drop(kept);
}
