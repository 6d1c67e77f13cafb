//! Starting a hunt, watching it, and opening what it found.

use crate::hunt::Start;
use crate::window::panels::Shown;
use crate::window::panels::widgets::{hint, list_row, named_row, primary, prose, section, switch};
use crate::window::request::{Departure, Request};
use crate::window::theme;
use crate::window::workbench::Hunter;
use egui::{DragValue, ProgressBar, Ui};
use std::sync::Arc;

const TERRAINS: [(bool, &str, &str); 2] = [
    (false, "This level", "With its tuning, from many starting places"),
    (true, "Generated", "New terrain for each trial"),
];
const LENGTHS: [(u64, &str, &str); 4] = [
    (20_000, "20k", "A glance"),
    (100_000, "100k", "About half an hour of play"),
    (1_000_000, "1M", "Hours of play"),
    (10_000_000, "10M", "Days of play"),
];
/// In points.
const NAME_WIDTH: f32 = 60.0;

pub(super) fn page(ui: &mut Ui, shown: Shown<'_>, hunter: &mut Hunter, requests: &mut Vec<Request>) {
    hint(
        ui,
        "A bot plays each pane's controller under the referee. Each fault is cut down to a small scene.",
    );
    ui.add_enabled_ui(hunter.progress().is_none(), |ui| options(ui, hunter));
    if let Some((share, faults)) = hunter.progress() {
        let text =
            if share < 1.0 { format!("{faults} faults so far") } else { "Shrinking the findings…".into() };
        ui.add(ProgressBar::new(share).corner_radius(theme::RADIUS).text(text));
        if ui.button("Stop").on_hover_text("What was found is kept").clicked() {
            hunter.stop();
        }
    } else if primary(ui, "Start hunt", true) {
        hunter.start(shown.session, shown.project.document().storage());
    }
    if hunter.progress().is_some() || !hunter.catches.is_empty() {
        hint(
            ui,
            &hunter.level.as_ref().map_or("On generated terrain:".to_owned(), |name| format!("On `{name}`:")),
        );
    }
    for (pane, catch) in hunter.catches.iter().enumerate() {
        if let Some(excuse) = &catch.excuse {
            section(ui, &format!("{}: not hunted", catch.name));
            ui.add(egui::Label::new(prose(excuse).size(13.0)).wrap());
            continue;
        }
        section(ui, &format!("{}: {} faults in {} ticks", catch.name, catch.faults, catch.ticks));
        for (index, finding) in catch.findings.iter().enumerate() {
            let row = list_row(ui, &format!("Open finding {}.{}", pane + 1, index + 1), |ui| {
                ui.colored_label(
                    theme::palette(ui).bad,
                    format!("{} at tick {}", finding.fault.kind, finding.fault.tick),
                );
                ui.add(egui::Label::new(prose(&finding.fault).size(13.0)).wrap());
                hunter.level.iter().for_each(|_| hint(ui, words_for(finding.start)));
            });
            if row.on_hover_text("Open it, paused at the fault").clicked() {
                requests.push(Request::Leave(Departure::Finding(Arc::new(finding.scene.clone()))));
            }
        }
    }
}

fn words_for(start: Start) -> &'static str {
    match start {
        Start::Spawn => "The bot came from the spawn, so a player can meet this.",
        Start::Elsewhere => "The bot was put down near by. Reach says whether a player can get there.",
        Start::InsideSolid => "The bot started inside a solid, which no player does.",
    }
}

fn options(ui: &mut Ui, hunter: &mut Hunter) {
    let chosen = named_row(ui, "terrain", NAME_WIDTH, |ui, _| {
        switch(ui, Some(hunter.on_generated_terrain), &TERRAINS)
    });
    hunter.on_generated_terrain = chosen.unwrap_or(hunter.on_generated_terrain);
    let ticks = named_row(ui, "ticks", NAME_WIDTH, |ui, _| switch(ui, Some(hunter.ticks), &LENGTHS));
    hunter.ticks = ticks.unwrap_or(hunter.ticks);
    named_row(ui, "seed", NAME_WIDTH, |ui, _| {
        ui.add(DragValue::new(&mut hunter.seed)).accessible_name("Seed of the hunt")
    });
}
