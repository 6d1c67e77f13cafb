//! A control for every setting, made from the settings' own descriptions, for all panes or for one.

use crate::window::panels::Shown;
use crate::window::panels::widgets::{action, field, hint, named_row, section, switch, was_entered};
use crate::window::project::{Edit, PRESETS, changes, to_rust, to_toml};
use crate::window::request::Request;
use crate::window::storage::NamedPreset;
use crate::window::workbench::Workbench;
use egui::{Align, Button, Checkbox, DragValue, Layout, Slider, SliderClamping, Ui};
use surefoot_controller::{SettingKind, dim2};
use surefoot_scenes::limits::{CHARACTER_SIZE, HZ};
use surefoot_scenes::{ControllerName, Entry, Group, Level, Scene, Tuning, Variant};

/// In points.
const NAME_WIDTH: f32 = 128.0;
/// Points that a row needs after its slider, for the number and the reset.
const TAIL_WIDTH: f32 = 108.0;

pub(super) fn page(ui: &mut Ui, shown: Shown<'_>, workbench: &mut Workbench, requests: &mut Vec<Request>) {
    let (scene, lineup) = (shown.project.scene(), shown.session.lineup());
    choose_target(ui, lineup, workbench);
    let variant = workbench.tunes_one_pane.then(|| variant_for(scene, &lineup[workbench.pane])).flatten();
    let Some(old) = variant else {
        hint(ui, "A change replays your input. The old path is dotted.");
        let tuned =
            controls(ui, shown, &scene.tuning, &shown.project.document().scene().tuning, workbench, requests);
        return requests.extend((tuned != scene.tuning).then_some(Request::Edit(Edit::Tune(tuned))));
    };
    let mut variant = old.clone();
    name_and_rate(ui, &mut variant, scene.hz);
    let now = old.tuning.over(&scene.tuning);
    let tuned = controls(ui, shown, &now, &scene.tuning, workbench, requests);
    if tuned != now {
        variant.tuning = changes(&scene.level, &scene.tuning, &tuned, Tuning::default());
    }
    let edit = || Edit::Pane { lineup: lineup.to_vec(), pane: workbench.pane, variant: variant.clone() };
    requests.extend((variant != old).then(edit).map(Request::Edit));
}

fn choose_target(ui: &mut Ui, lineup: &[String], workbench: &mut Workbench) {
    let panes =
        lineup.iter().enumerate().map(|(pane, name)| (Some(pane), name.as_str(), "Tune this pane alone"));
    let segments: Vec<_> =
        [(None, "All panes", "Tune the scene's own settings")].into_iter().chain(panes).collect();
    let current = workbench.tunes_one_pane.then_some(workbench.pane);
    if let Some(chosen) = ui.horizontal_wrapped(|ui| switch(ui, Some(current), &segments)).inner {
        (workbench.tunes_one_pane, workbench.pane) = (chosen.is_some(), chosen.unwrap_or(workbench.pane));
    }
}

/// The variant that a pane shows or, for a plain controller, the one that a change would make of it.
fn variant_for(scene: &Scene, name: &str) -> Option<Variant> {
    scene.variant(name).cloned().or_else(|| {
        let free =
            (2..).map(|number| format!("{name} {number}")).find(|name| scene.variant(name).is_none())?;
        Some(Variant::new(free, ControllerName::named(name)?))
    })
}

fn name_and_rate(ui: &mut Ui, variant: &mut Variant, scene_hz: f64) {
    named_row(ui, "name", NAME_WIDTH, |ui, _| {
        // A name is taken when its typing ends, since each letter on the way would be a change to the scene.
        let id = ui.scope_id().with("typed name");
        let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| variant.name.clone());
        let response = field(ui, &mut typed, "Name of the variant", "");
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, typed));
        } else if response.lost_focus() {
            variant.name = typed.trim().to_owned();
        }
    });
    named_row(ui, "tick rate", NAME_WIDTH, |ui, _| {
        let mut hz = variant.hz.unwrap_or(scene_hz);
        let number = DragValue::new(&mut hz).range(HZ).suffix(" Hz").update_while_editing(false);
        let is_typed = ui.add(number).accessible_name("Tick rate").changed();
        let usual = [(30.0, "30", "30 Hz"), (60.0, "60", "60 Hz"), (144.0, "144", "144 Hz")];
        if let Some(hz) = switch(ui, Some(hz), &usual).or(is_typed.then_some(hz)) {
            variant.hz = Some(hz).filter(|&hz| hz != scene_hz);
        }
    });
}

/// Returns `now` as the user has changed it. Resetting goes `back` to another tuning.
fn controls(
    ui: &mut Ui,
    shown: Shown<'_>,
    now: &Tuning,
    back: &Tuning,
    workbench: &mut Workbench,
    requests: &mut Vec<Request>,
) -> Tuning {
    let level = &shown.project.scene().level;
    let whole = changes(level, &Tuning::default(), now, Tuning::default());
    let mut tuned =
        presets(ui, shown, &whole, &mut workbench.preset_name, requests).unwrap_or_else(|| now.clone());
    ui.horizontal(|ui| {
        let copies = [
            ("Copy TOML", "For a scene file", to_toml as fn(&_, &_) -> _),
            ("Copy Rust", "For a game", to_rust),
        ];
        for (label, help, text) in copies {
            requests.extend(action(ui, label, help, true).then(|| Request::Copy(text(level, &whole))));
        }
        if action(ui, "Reset all", "Back to the scene's own settings", now != back) {
            tuned = back.clone();
        }
    });
    super::jump::curve(ui, level, &mut tuned);
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
    ui.spacing_mut().slider_width = ui.available_width() - NAME_WIDTH - TAIL_WIDTH;
    let (mut group, defaults) = (None, level.entries(&Tuning::default()));
    for ((entry, back), default) in level.entries(now).into_iter().zip(level.entries(back)).zip(defaults) {
        if group.replace(entry.group) != Some(entry.group) {
            section(ui, &entry.group.table().replace('_', " "));
            if entry.group == Group::Body && matches!(level, Level::Dim2(_)) {
                size(ui, &mut tuned);
            }
        }
        if let Some(value) =
            ui.push_id((entry.group, entry.setting.key), |ui| row(ui, entry, back, default)).inner
        {
            tuned = tuned.with(entry.group, entry.setting.key, value);
        }
    }
    tuned
}

/// The built-in presets, the user's own, and a way to keep `now` as another. Returns the one that was clicked.
fn presets(
    ui: &mut Ui,
    shown: Shown<'_>,
    now: &Tuning,
    name: &mut String,
    requests: &mut Vec<Request>,
) -> Option<Tuning> {
    let (level, is_3d, mut chosen) = (&shown.project.scene().level, shown.session.is_3d(), None);
    ui.horizontal_wrapped(|ui| {
        let mut offer = |ui: &mut Ui, name: &str, help: &str, tuning: Tuning| {
            if ui.add(Button::new(name).selected(tuning == *now)).on_hover_text(help).clicked() {
                chosen = Some(tuning);
            }
        };
        PRESETS.iter().for_each(|preset| offer(ui, preset.name, preset.help, preset.over(now, level)));
        for preset in shown.presets.iter().filter(|preset| preset.is_3d == is_3d) {
            offer(ui, &preset.name, "Your own, with every setting", preset.tuning.clone());
            let forget =
                ui.add(Button::new("✖").frame(false)).accessible_name(format!("Forget {}", preset.name));
            requests.extend(
                forget.on_hover_text("Forget it").clicked().then(|| Request::ForgetPreset(preset.clone())),
            );
        }
    });
    let keep = |ui: &mut Ui| {
        let is_clicked =
            action(ui, "Keep as preset", "Under that name, for any scene", !name.trim().is_empty());
        let typed = field(ui, name, "Name of the preset", "A name for this tuning");
        (is_clicked || was_entered(ui, &typed)) && !name.trim().is_empty()
    };
    if ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), keep).inner).inner {
        let name = std::mem::take(name).trim().to_owned();
        requests.push(Request::KeepPreset(NamedPreset { name, is_3d, tuning: now.clone() }));
    }
    chosen
}

fn size(ui: &mut Ui, tuning: &mut Tuning) {
    let mut size = tuning.settings::<dim2::Settings>().size;
    let before = size;
    named_row(ui, "size", NAME_WIDTH, |ui, label| {
        label.on_hover_text("The width and height of the character's box.");
        for (side, name) in [(&mut size.x, "width"), (&mut size.y, "height")] {
            let number = DragValue::new(side).range(CHARACTER_SIZE).clamp_existing_to_range(false);
            ui.add(number.speed(0.01).suffix(" m").update_while_editing(false)).accessible_name(name);
        }
    });
    tuning.size = (size != before).then_some(size).or(tuning.size);
}

/// Returns the new value, if there is one.
fn row(ui: &mut Ui, entry: Entry, saved: Entry, default: Entry) -> Option<Option<f32>> {
    let setting = entry.setting;
    named_row(ui, &setting.key.replace('_', " "), NAME_WIDTH, |ui, label| {
        label.on_hover_text(format!(
            "{}\nIn a scene: {} = {} {}, by default",
            setting.help,
            setting.key,
            default.literal(),
            setting.unit
        ));
        let changed = match (setting.kind, entry.value) {
            (SettingKind::Switch, value) => {
                let mut is_on = value == Some(1.0);
                let switch = ui.add(Checkbox::without_text(&mut is_on)).accessible_name(setting.key);
                switch.changed().then_some(Some(f32::from(is_on)))
            }
            (_, None) => {
                let middle = setting.usual.start().midpoint(*setting.usual.end());
                action(ui, "follows max_slope", "Click to give it a value of its own", true)
                    .then_some(Some(middle))
            }
            (_, Some(value)) => number(ui, entry, value).map(Some),
        };
        // An optional setting that is as it was saved can still be unset.
        let back = if entry.value == saved.value && setting.kind == SettingKind::OptionalNumber {
            default
        } else {
            saved
        };
        let reset = (entry.value != back.value).then(|| ui.add(Button::new("↺").frame(false)));
        let reset = reset.map(|button| button.accessible_name(format!("Reset {}", setting.key)));
        let is_reset =
            reset.is_some_and(|button| button.on_hover_text(format!("Back to {}", back.literal())).clicked());
        changed.or(is_reset.then_some(back.value))
    })
}

/// The slider spans the usual values, and any value within the limits can be typed.
fn number(ui: &mut Ui, Entry { setting, .. }: Entry, old: f32) -> Option<f32> {
    let (mut value, is_whole) = (old, setting.kind == SettingKind::Count);
    let slider = Slider::new(&mut value, setting.usual.clone()).show_value(false).trailing_fill(true);
    let slider = slider.clamping(SliderClamping::Never).max_decimals(if is_whole { 0 } else { 4 });
    let slid = ui.add(slider).accessible_name(setting.key).on_hover_text(setting.help).changed();
    let typed = DragValue::new(&mut value).range(setting.limits.clone()).clamp_existing_to_range(false);
    let typed =
        typed.speed((setting.usual.end() - setting.usual.start()) / 200.0).update_while_editing(false);
    let suffix = if matches!(setting.unit, "" | "°") {
        setting.unit.to_owned()
    } else {
        format!(" {}", setting.unit)
    };
    let typed = typed
        .suffix(suffix)
        .custom_formatter(|value, _| (value as f32).to_string())
        .min_size(egui::vec2(72.0, 0.0));
    let typed = ui.add(typed).accessible_name(format!("{} value", setting.key)).changed();
    ((slid || typed) && value != old).then(|| value.clamp(*setting.limits.start(), *setting.limits.end()))
}
