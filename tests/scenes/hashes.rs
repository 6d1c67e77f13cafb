//! The pinned hash of each bundled scene's run with each controller, kept in `hashes.txt`.

use libtest_mimic::Failed;
use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::{ARCH, OS};
use std::hint::black_box;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{env, fs};
use surefoot_sandbox::Verdict;
use surefoot_scenes::{Bundled, ControllerName};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/hashes.txt");
const RENEW: &str = "if that is meant, run `RENEW_HASHES=1 cargo test --test scenes`";

/// The hashes of one scene, by controller.
type Hashes = BTreeMap<String, String>;

/// The file: a line that names its platform, then sorted lines of scene, controller and hash.
struct Pins {
    platform: String,
    scenes: BTreeMap<String, Hashes>,
}

static PLATFORM: LazyLock<String> = LazyLock::new(platform);
static PINS: LazyLock<Mutex<Pins>> = LazyLock::new(|| Mutex::new(Pins::parse(&file_text())));

fn pins() -> MutexGuard<'static, Pins> {
    PINS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn file_text() -> String {
    fs::read_to_string(FILE).unwrap_or_default().replace("\r\n", "\n")
}

fn is_renewing() -> bool {
    env::var_os("RENEW_HASHES").is_some_and(|value| value == "1")
}

impl Pins {
    fn parse(text: &str) -> Self {
        let mut lines = text.lines();
        let mut pins =
            Self { platform: lines.next().unwrap_or_default().to_owned(), scenes: BTreeMap::new() };
        for line in lines {
            if let [scene, controller, hash] = line.split(' ').collect::<Vec<_>>()[..] {
                pins.scenes
                    .entry(scene.to_owned())
                    .or_default()
                    .insert(controller.to_owned(), hash.to_owned());
            }
        }
        pins
    }

    fn text(&self) -> String {
        let lines = self.scenes.iter().flat_map(|(scene, hashes)| {
            hashes.iter().map(move |(controller, hash)| format!("{scene} {controller} {hash}\n"))
        });
        format!("{}\n{}", self.platform, String::from_iter(lines))
    }
}

/// The target, and a digest of its maths library: two versions of one system may round a sine differently.
fn platform() -> String {
    let samples = (1..4000).map(|step| black_box(f64::from(step) / 4000.0)).flat_map(|x| {
        let (angle, y) = (7.0 * x, x as f32);
        let doubles = [angle.sin(), angle.cos(), angle.tan(), x.acos(), x.atan2(0.3), x.exp(), x.exp2()];
        let singles = [(7.0 * y).sin(), (7.0 * y).cos(), y.tan(), y.acos(), y.atan2(0.3), y.exp(), y.exp2()];
        doubles.into_iter().chain(singles.map(f64::from))
    });
    let digest = samples.fold(0_u64, |digest, sample| digest.wrapping_mul(31).wrapping_add(sample.to_bits()));
    format!("# {ARCH}-{OS}, maths library {digest:016x}")
}

/// How the hashes of `verdicts` differ from those pinned for `scene`. A renewal pins them instead.
pub fn differences(scene: &str, verdicts: &[Verdict]) -> Vec<String> {
    let entry = |verdict: &Verdict| (verdict.name().replace(' ', "-"), format!("{:016x}", verdict.hash()));
    let (found, mut pins) = (Hashes::from_iter(verdicts.iter().map(entry)), pins());
    if is_renewing() {
        if pins.platform != *PLATFORM {
            *pins = Pins::parse(&PLATFORM);
        }
        pins.scenes.insert(scene.to_owned(), found);
        return Vec::new();
    }
    let pinned = pins.scenes.get(scene).cloned().unwrap_or_default();
    let difference = |controller: &String| {
        let cause = match (pinned.get(controller), found.get(controller)) {
            (Some(old), Some(new))
                if old == new || (pins.platform != *PLATFORM && !is_portable(controller)) =>
            {
                return None;
            }
            (Some(old), Some(new)) => format!("the run has changed, from hash {old} to {new}"),
            (None, _) => "no hash is pinned".to_owned(),
            (_, None) => "a hash is pinned, but the controller cannot run the scene".to_owned(),
        };
        Some(format!("{scene}, {controller}: {cause}; {RENEW}"))
    };
    BTreeSet::from_iter(pinned.keys().chain(found.keys())).into_iter().filter_map(difference).collect()
}

/// Our own controllers give the same bits on every platform.
fn is_portable(name: &str) -> bool {
    ControllerName::named(name).is_some_and(super::is_ours)
}

/// Says so if the hashes were pinned on another platform.
pub fn report_platform() {
    if !is_renewing() && pins().platform != *PLATFORM {
        eprintln!(
            "Only our own controllers' hashes are compared: hashes.txt starts `{}`, and this is `{}`.",
            pins().platform,
            *PLATFORM
        );
    }
}

/// The test of the file as a whole.
pub fn check_file() -> Result<(), Failed> {
    if is_renewing() {
        return Ok(());
    }
    let pins = pins();
    if let Some(scene) = pins.scenes.keys().find(|scene| Bundled::named(scene).is_none()) {
        return Err(format!("{scene}: hashes are pinned, but there is no such scene; {RENEW}").into());
    }
    if pins.text() != file_text() {
        return Err(
            format!("hashes.txt has a line that is damaged, repeated or out of order; {RENEW}").into()
        );
    }
    Ok(())
}

/// After a renewal, writes the file. Scenes that a filter left out keep their lines.
pub fn save_if_renewing() {
    if is_renewing() {
        let mut pins = pins();
        pins.scenes.retain(|scene, _| Bundled::named(scene).is_some());
        fs::write(FILE, pins.text()).expect("hashes.txt can be written");
    }
}
