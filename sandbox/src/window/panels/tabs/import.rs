//! What an import took and skipped, with a way to overrule each guess.

use crate::window::panels::widgets::{action, hint, prose, section};
use crate::window::project::{Edit, Project};
use crate::window::request::Request;
use crate::window::theme;
use egui::{ComboBox, Label, RichText, Sides, Ui};
use std::path::Path;
use surefoot_scenes::{Overrides, Report, Row, Treatment};

pub(super) fn page(ui: &mut Ui, project: &Project, clicked: &[String], requests: &mut Vec<Request>) {
    let Some(link) = project.scene().link() else {
        return hint(ui, "This scene is not linked to a level.");
    };
    let (report, mut overrides) =
        (project.document().report().unwrap_or(&link.report), link.overrides.clone());
    let unmatched =
        report.unmatched.iter().map(|selector| format!("The override `{selector}` names nothing."));
    for warning in report.warnings.iter().cloned().chain(unmatched) {
        ui.add(Label::new(prose(warning).size(13.0).color(theme::palette(ui).bad)).wrap());
    }
    let kept = if project.document().report().is_some() { "beside the level" } else { "in the scene" };
    hint(
        ui,
        &format!(
            "Click a thing, or change a guess here. Your choices are saved {kept}; `{}` is never written.",
            Path::new(&link.file).file_name().unwrap_or_default().display()
        ),
    );
    whole_level(ui, report, &mut overrides);
    let group_of = |row: &Row| match row.taken_as {
        _ if clicked.contains(&row.selector) => "Clicked",
        Treatment::Skip => "Skipped",
        _ => "Taken",
    };
    for title in ["Clicked", "Taken", "Skipped"] {
        let mut rows = report.rows.iter().enumerate().filter(|(_, row)| group_of(row) == title).peekable();
        rows.peek().into_iter().for_each(|_| section(ui, title));
        rows.for_each(|(index, row)| _ = ui.push_id(index, |ui| part(ui, row, &mut overrides)));
    }
    requests.extend((overrides != link.overrides).then_some(Request::Override(overrides)));
    ui.add_space(6.0);
    let help =
        "Copies its terrain into the scene, to be edited here. Later saves of the level no longer show";
    requests.extend(action(ui, "Unlink the level", help, true).then_some(Request::Edit(Edit::Link(None))));
}

fn whole_level(ui: &mut Ui, report: &Report, overrides: &mut Overrides) {
    const WHOLE: &str = "The whole world";
    ui.horizontal(|ui| {
        ui.checkbox(&mut overrides.merge, "Merge tiles")
            .on_hover_text("Without it each cell is a collider, with real seams");
        if report.levels.len() > 1 {
            let list = ComboBox::from_id_salt("level").width(170.0).truncate();
            let shown = list.selected_text(overrides.level.as_deref().unwrap_or(WHOLE)).show_ui(ui, |ui| {
                ui.selectable_value(&mut overrides.level, None, WHOLE);
                report
                    .levels
                    .iter()
                    .for_each(|name| _ = ui.selectable_value(&mut overrides.level, Some(name.clone()), name));
            });
            shown.response.accessible_name("Level");
        }
    });
    hint(ui, &format!("Spawn: {}", report.spawn));
}

fn part(ui: &mut Ui, row: &Row, overrides: &mut Overrides) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let name = |ui: &mut Ui| ui.add(Label::new(RichText::new(&row.selector).size(13.0)).truncate());
    Sides::new().shrink_left().show(ui, name, |ui| {
        let list =
            ComboBox::from_id_salt("treatment").width(84.0).height(360.0).selected_text(row.taken_as.name());
        let shown = ui.add_enabled_ui(row.count > 0, |ui| {
            list.show_ui(ui, |ui| {
                for treatment in Treatment::ALL.iter().copied().map(Some).chain([None]) {
                    let is_set = overrides.get(&row.selector) == treatment;
                    if ui.selectable_label(is_set, treatment.map_or("as guessed", Treatment::name)).clicked()
                    {
                        overrides.set(&row.selector, treatment);
                    }
                }
            })
        });
        shown.inner.response.accessible_name(format!("Take {} as", row.selector));
    });
    let count = match row.count {
        0 => String::new(),
        1 => "1 cell or object. ".to_owned(),
        count => format!("{count} cells or objects. "),
    };
    ui.add(Label::new(prose(format!("{count}Reason: {}", row.why)).small().weak()).wrap());
}
