//! Tunings compared, preset and copied out, whatever the dimensions of their level.

use std::fmt::Write;
use surefoot_controller::{SettingKind, dim2};
use surefoot_scenes::{Group, Level, Tuning};

/// A feel: the default motor, with some settings scaled. That suits 2D and 3D alike.
pub(crate) struct Preset {
    pub name: &'static str,
    pub help: &'static str,
    /// For each of [`FEEL`].
    factors: [f32; 6],
}

/// The settings of the motor that a preset sets.
const FEEL: [&str; 6] =
    ["speed", "jump_height", "time_to_apex", "ground_accel_time", "air_accel_time", "max_fall_speed"];

pub(crate) const PRESETS: [Preset; 5] = [
    Preset { name: "Default", help: "The library's own speed and jump", factors: [1.0; 6] },
    Preset {
        name: "Tight",
        help: "Fast, with a short jump and instant turns",
        factors: [1.5, 0.75, 0.75, 0.25, 0.25, 0.75],
    },
    Preset { name: "Floaty", help: "A long, slow jump", factors: [1.0, 1.25, 2.0, 1.5, 1.5, 0.25] },
    Preset {
        name: "Heavy",
        help: "Slow to start, with a low jump that is hard to steer",
        factors: [0.75, 0.5, 0.75, 2.5, 4.0, 1.5],
    },
    Preset { name: "Icy", help: "Fast, and slow to stop", factors: [1.5, 1.0, 1.0, 8.0, 3.0, 1.0] },
];

impl Preset {
    pub fn over(&self, tuning: &Tuning, level: &Level) -> Tuning {
        let defaults = level.entries(&Tuning::default());
        let tuned = FEEL.into_iter().zip(self.factors).fold(tuning.clone(), |tuning, (key, factor)| {
            let default =
                defaults.iter().find(|entry| entry.setting.key == key).and_then(|entry| entry.value);
            tuning.with(Group::Motor, key, default.map(|value| (value * factor * 1000.0).round() / 1000.0))
        });
        changes(level, &Tuning::default(), &tuned, Tuning::default())
    }
}

/// `onto`, with each setting that differs between the tunings `from` and `to` set as in `to`.
pub(crate) fn changes(level: &Level, from: &Tuning, to: &Tuning, mut onto: Tuning) -> Tuning {
    let [old, new] = [from, to].map(|tuning| tuning.settings::<dim2::Settings>().size);
    onto.size = (old != new).then_some(new).or(onto.size);
    let changed =
        level.entries(from).into_iter().zip(level.entries(to)).filter(|(old, new)| old.value != new.value);
    changed.fold(onto, |tuning, (_, new)| tuning.with(new.group, new.setting.key, new.value))
}

/// The tables of a scene file that give `tuning`.
pub(crate) fn to_toml(level: &Level, tuning: &Tuning) -> String {
    let mut entries: Vec<_> = level.given_entries(tuning).collect();
    entries.sort_by_key(|entry| entry.group != Group::Body);
    let (mut text, mut group) = ("[character]\n".to_owned(), Group::Body);
    text.extend(tuning.size.map(|size| format!("size = {:?}\n", size.to_array())));
    for entry in entries {
        if std::mem::replace(&mut group, entry.group) != entry.group {
            let _ = writeln!(text, "\n[{}]", group.table());
        }
        let _ = writeln!(text, "{} = {}", entry.setting.key, entry.literal());
    }
    text
}

/// Statements that make these settings in a game.
pub(crate) fn to_rust(level: &Level, tuning: &Tuning) -> String {
    let module = if matches!(level, Level::Dim2(_)) { "dim2" } else { "dim3" };
    let mut text = format!("let mut settings = surefoot_controller::{module}::Settings::default();\n");
    text.extend(tuning.size.map(|size| format!("settings.size = {:?}.into();\n", size.to_array())));
    for entry in level.given_entries(tuning) {
        let is_optional = entry.setting.kind == SettingKind::OptionalNumber;
        let value = if is_optional { format!("Some({})", entry.literal()) } else { entry.literal() };
        let _ = writeln!(text, "settings.{}.{} = {value};", entry.group.field(), entry.setting.key);
    }
    text
}
