//! The top of the window: which scene, which panes, which layout.

use super::Shown;
use super::widgets::{action, switch};
use crate::window::project::{MOST_PANES, blank};
use crate::window::request::{Departure, Request};
use crate::window::session::{Command, Session, Tutorials};
use crate::window::workbench::Workbench;
use egui::{Button, Label, RichText, Sides, Ui};
use std::sync::Arc;

pub(in crate::window) fn toolbar(
    ui: &mut Ui,
    shown: Shown<'_>,
    workbench: &Workbench,
    requests: &mut Vec<Request>,
) {
    let Shown { project, session, cameras, .. } = shown;
    let scene = project.scene();
    let title = |ui: &mut Ui| {
        let mut asked = ui.menu_button("File", file_menu).inner.flatten();
        let buttons = [
            (true, "Scenes…", "Open a bundled scene, a file or a level (G)", Request::ShowGallery),
            (project.is_unsaved(), "Save", "There are unsaved changes (Ctrl+S)", Request::Save),
            (
                shown.behind.is_some(),
                "Back",
                &format!("To “{}”, with its recording", shown.behind.unwrap_or_default()),
                Request::Leave(Departure::Back),
            ),
            (
                shown.is_started_elsewhere,
                "From the spawn",
                "Play starts where you right-clicked. The scene is not changed",
                Request::PlayFrom(None),
            ),
        ];
        for (_, label, help, request) in buttons.into_iter().filter(|(is_shown, ..)| *is_shown) {
            asked = asked.or(action(ui, label, help, true).then_some(request));
        }
        let name = ui.add(Label::new(RichText::new(&scene.name).heading()).truncate());
        project.origin().map(|path| name.on_hover_text(path.display().to_string()));
        asked
    };
    let (opened, ()) = Sides::new().height(30.0).shrink_left().show(ui, title, |ui| {
        let button = ui.add(Button::new("Workbench").selected(workbench.is_open));
        let is_toggled = button
            .on_hover_text("Inspect, plot, tune, edit, save a test, hunt and map the reach (B)")
            .clicked();
        requests.extend(is_toggled.then_some(Request::ToggleWorkbench));
        requests.extend(action(ui, "Keys", "Every shortcut (F1)", true).then_some(Request::ShowShortcuts));
        theme_button(ui, requests);
        ui.add_enabled_ui(!workbench.needs_one_view(), |ui| {
            layout_switch(ui, cameras.overlaid || workbench.needs_one_view(), requests);
        });
        ui.menu_button("Panes", |ui| panes_menu(ui, shown, requests));
        if Tutorials::apply_to(session.lineup()) {
            ui.add_space(8.0);
            tutorials_switch(ui, session, requests);
        }
    });
    requests.extend(opened);
    if !scene.about.is_empty() && !workbench.is_open {
        ui.add(Label::new(RichText::new(scene.about.replace('\n', " ")).weak()).truncate());
    }
}

fn file_menu(ui: &mut Ui) -> Option<Request> {
    let new = |is_3d| Request::Leave(Departure::Scene(Arc::new(blank(is_3d))));
    let entries = [
        ("New 2D", "", new(false)),
        ("New 3D", "", new(true)),
        ("Open…", "G", Request::ShowGallery),
        ("Save the scene", "Ctrl+S", Request::Save),
        ("Save the scene as…", "Ctrl+Shift+S", Request::AskWhereToSave),
        ("Share this moment", "F9", Request::Share),
        ("Copy link", "Shift+F9", Request::CopyLink),
        ("Show or fold the keys", "H", Request::ToggleGuide),
    ];
    let clicked = entries.into_iter().filter(|(label, keys, _)| {
        ui.add(Button::new(*label).shortcut_text(*keys)).accessible_name(*label).clicked()
    });
    clicked.fold(None, |_, (.., request)| Some(request))
}

fn theme_button(ui: &mut Ui, requests: &mut Vec<Request>) {
    let other_theme = if ui.visuals().dark_mode { "Light" } else { "Dark" };
    if ui.button(other_theme).on_hover_text("Change the theme").clicked() {
        requests.push(Request::ToggleTheme);
    }
}

fn layout_switch(ui: &mut Ui, overlaid: bool, requests: &mut Vec<Request>) {
    let layouts = [
        (false, "Side by side", "A pane for each controller (O)"),
        (true, "Overlaid", "All of them in one view (O)"),
    ];
    requests.extend(switch(ui, Some(overlaid), &layouts).map(Request::Overlay));
}

fn panes_menu(ui: &mut Ui, Shown { session, cameras, .. }: Shown<'_>, requests: &mut Vec<Request>) {
    let mut lineup = session.lineup().to_vec();
    let help = format!("Up to {MOST_PANES}. A pane's own list chooses what it runs, or closes it");
    if action(ui, "Add a pane", &help, lineup.len() < MOST_PANES && !session.is_replaying()) {
        let unshown = session.choices().into_iter().find(|name| !lineup.contains(name));
        lineup.push(unshown.unwrap_or_else(|| lineup[0].clone()));
        requests.push(Command::SetLineup(lineup).into());
    }
    let mut is_linked = !cameras.unlinked;
    if ui
        .checkbox(&mut is_linked, "Link the cameras")
        .on_hover_text("All show one place, so a lag shows")
        .changed()
    {
        requests.push(Request::Unlink(!is_linked));
    }
    let is_copied = action(ui, "Copy as a table", "The whole recording of every pane, in Markdown", true);
    requests.extend(is_copied.then(|| Request::Copy(session.comparison())));
}

fn tutorials_switch(ui: &mut Ui, session: &Session, requests: &mut Vec<Request>) {
    let forms = [
        (Tutorials::Published, "As published", "The tutorials' controllers, faults included (C)"),
        (Tutorials::Fixed, "Fixed", "Our controllers that started from them. Your run is replayed (C)"),
    ];
    requests.extend(switch(ui, session.tutorials(), &forms).map(|form| Command::SetTutorials(form).into()));
    if ui.available_width() > 300.0 {
        ui.weak("Tutorials");
    }
}
