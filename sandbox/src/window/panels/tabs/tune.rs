//! A control for every setting, made from the settings' own descriptions.

use crate::window::panels::widgets::{action, hint, named_row, section};
use crate::window::project::{Edit, Entry, PRESETS, Project, Tuning};
use crate::window::request::Request;
use egui::{Button, Checkbox, DragValue, Slider, SliderClamping, Ui};
use surefoot_controller::SettingKind;
use surefoot_scenes::limits::CHARACTER_SIZE;

/// In points.
const NAME_WIDTH: f32 = 128.0;
/// Points that a row needs after its slider, for the number and the reset.
const TAIL_WIDTH: f32 = 108.0;

pub(super) fn page(ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
    let (now, saved) = (Tuning::of(&project.scene().level), Tuning::of(&project.document().scene().level));
    let mut tuned = presets(ui, now);
    ui.horizontal(|ui| {
        let copies = [
            ("Copy TOML", "For a scene file", Tuning::to_toml as fn(_) -> _),
            ("Copy Rust", "For a game", Tuning::to_rust),
        ];
        for (label, help, text) in copies {
            requests.extend(action(ui, label, help, true).then(|| Request::Copy(text(now))));
        }
        if action(ui, "Reset all", "Back to the scene's own settings", now != saved) {
            tuned = saved;
        }
    });
    hint(ui, "A change replays your input. The old path is dotted.");
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
    ui.spacing_mut().slider_width = ui.available_width() - NAME_WIDTH - TAIL_WIDTH;
    let mut group = "";
    for ((entry, saved), default) in
        now.entries().into_iter().zip(saved.entries()).zip(now.defaults().entries())
    {
        if std::mem::replace(&mut group, entry.group) != entry.group {
            section(ui, &group.replace("body", "character").replace('_', " "));
            if group == "body" {
                size(ui, &mut tuned);
            }
        }
        if let Some(value) = ui.push_id((group, entry.setting.key), |ui| row(ui, entry, saved, default)).inner
        {
            tuned = tuned.with(group, entry.setting.key, value);
        }
    }
    if tuned != now {
        requests.push(Request::Edit(Edit::Tune(tuned)));
    }
}

fn presets(ui: &mut Ui, now: Tuning) -> Tuning {
    let mut chosen = now;
    ui.horizontal_wrapped(|ui| {
        for preset in &PRESETS {
            let tuning = now.with_preset(preset);
            if ui.add(Button::new(preset.name).selected(tuning == now)).on_hover_text(preset.help).clicked() {
                chosen = tuning;
            }
        }
    });
    chosen
}

fn size(ui: &mut Ui, tuning: &mut Tuning) {
    let Tuning::Dim2(settings) = tuning else { return };
    named_row(ui, "size", NAME_WIDTH, |ui, label| {
        label.on_hover_text("The width and height of the character's box.");
        for (side, name) in [(&mut settings.size.x, "width"), (&mut settings.size.y, "height")] {
            let number = DragValue::new(side).range(CHARACTER_SIZE).clamp_existing_to_range(false);
            ui.add(number.speed(0.01).suffix(" m").update_while_editing(false)).accessible_name(name);
        }
    });
}

/// Returns the new value, if there is one.
fn row(ui: &mut Ui, entry: Entry, saved: Entry, default: Entry) -> Option<Option<f32>> {
    let setting = entry.setting;
    named_row(ui, setting.key, NAME_WIDTH, |ui, label| {
        label.on_hover_text(format!("{}\nDefault: {} {}", setting.help, default.literal(), setting.unit));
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
