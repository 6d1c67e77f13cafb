//! The editor's tools, and the properties of what is selected.

use super::properties::properties;
use crate::record::BodyId;
use crate::window::panels::Shown;
use crate::window::panels::widgets::{action, hint, named_row, section, switch};
use crate::window::project::{Edit, Item};
use crate::window::request::Request;
use crate::window::workbench::{Editor, Tool};
use egui::{Button, ComboBox, Ui};
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Level, Level3d, Shape3d, Solid3d, Tile};

const TOOLS: [(Tool, &str, &str); 9] = [
    (
        Tool::Select,
        "Select",
        "Drag a thing to move it, or one of its dots to reshape it. Right-click a corner to remove it.",
    ),
    (Tool::Box, "Box", "Drag from one corner to the opposite one."),
    (
        Tool::Polygon,
        "Polygon",
        "Click each corner, then the first again, or press Enter. Two corners make a thin line.",
    ),
    (Tool::Tiles, "Tiles", "Click or drag to paint cells of one metre."),
    (Tool::Ladder, "Ladder", "Drag from one corner to the opposite one."),
    (
        Tool::Path,
        "Path",
        "Click a solid, then each place that its middle goes to. Right-click a stop to remove it.",
    ),
    (Tool::Spawn, "Spawn", "Click where the character's feet start."),
    (Tool::Crate, "Crate", "Drag from one corner to the opposite one."),
    (Tool::Walker, "Walker", "Click where its feet start."),
];
const TILES: [(Tile, &str, &str); 6] = [
    (Tile::Full, "#", "A block"),
    (Tile::Rising, "/", "A floor that rises to the right"),
    (Tile::Falling, "\\", "A floor that falls to the right"),
    (Tile::OneWay, "–", "A one-way platform"),
    (Tile::Ladder, "H", "A ladder"),
    (Tile::Empty, "Erase", "Nothing"),
];
const GRIDS: [(f64, &str, &str); 5] = [
    (1.0, "1", "Metres"),
    (0.5, "0.5", "Half metres"),
    (0.25, "0.25", "Quarter metres"),
    (0.1, "0.1", "Tenths of a metre"),
    (0.001, "Off", "To the millimetre"),
];
/// In points.
const NAME_WIDTH: f32 = 60.0;

pub(super) fn page(ui: &mut Ui, shown: Shown<'_>, editor: &mut Editor, requests: &mut Vec<Request>) {
    let (project, level) = (shown.project, &shown.project.scene().level);
    ui.horizontal(|ui| {
        let buttons = [
            ("Undo", "Ctrl+Z", project.can_undo(), Request::Undo),
            ("Redo", "Ctrl+Shift+Z", project.can_redo(), Request::Redo),
            (
                "Delete",
                "The selection (Delete)",
                editor.selected.is_some_and(|id| id != BodyId::Spawn),
                Request::DeleteSelection,
            ),
            ("Save as…", "Ctrl+Shift+S", true, Request::AskWhereToSave),
        ];
        for (label, help, enabled, request) in buttons {
            requests.extend(action(ui, label, help, enabled).then_some(request));
        }
    });
    match level {
        Level::Dim2(_) => tools(ui, editor),
        Level::Dim3(solids) => {
            let feet = shown.session.panes()[0].actor().frame().feet;
            let added = choose_in_3d(ui, (level, solids), editor, feet);
            requests.extend(
                added.map(|shape| Request::Edit(editor.add(Item::Solid3d(Solid3d::new(shape)), level))),
            );
        }
    }
    if let Some((id, old)) = editor.selected.and_then(|id| Some((id, id.find(level)?))) {
        section(ui, &id.name(level));
        let mut thing = old.clone();
        ui.push_id(format!("{id:?}"), |ui| properties(ui, &mut thing));
        requests.extend((thing != old).then_some(Request::Edit(Edit::Put(id, thing))));
    }
}

fn tools(ui: &mut Ui, editor: &mut Editor) {
    let size = egui::vec2(((ui.available_width() - 21.0) / 5.0).floor(), 24.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        for (tool, label, help) in TOOLS {
            if ui
                .add(Button::new(label).selected(editor.tool == tool).min_size(size))
                .on_hover_text(help)
                .clicked()
            {
                editor.choose(tool);
            }
        }
    });
    if editor.tool == Tool::Tiles {
        let chosen = named_row(ui, "cell", NAME_WIDTH, |ui, _| switch(ui, Some(editor.tile), &TILES));
        editor.tile = chosen.unwrap_or(editor.tile);
    } else {
        let chosen = named_row(ui, "snap, m", NAME_WIDTH, |ui, _| switch(ui, Some(editor.snap), &GRIDS));
        editor.snap = chosen.unwrap_or(editor.snap);
    }
    let help = TOOLS.iter().find(|(tool, ..)| *tool == editor.tool).map_or("", |(.., help)| help);
    hint(ui, &format!("{help} Right-drag pans."));
}

/// Returns the shape of a solid to add, beside the character's `feet`.
fn choose_in_3d(
    ui: &mut Ui,
    (level, solids): (&Level, &Level3d),
    editor: &mut Editor,
    feet: DVec3,
) -> Option<Shape3d> {
    let current = editor.selected.map_or("Choose…".to_owned(), |id| id.name(level));
    let base = (feet + DVec3::X * 2.0).round();
    let row = ui.horizontal(|ui| {
        let list = ComboBox::from_id_salt("thing").width(130.0).truncate().selected_text(current).show_ui(
            ui,
            |ui| {
                for id in std::iter::once(BodyId::Spawn).chain((0..solids.solids.len()).map(BodyId::Solid)) {
                    ui.selectable_value(&mut editor.selected, Some(id), id.name(level));
                }
            },
        );
        list.response.accessible_name("Selection");
        let cube = action(ui, "Add box", "Beside the character", true);
        let cylinder = action(ui, "Add cylinder", "Beside the character", true);
        let cube = cube.then_some(Shape3d::Box { min: base, max: base + 1.0 });
        cube.or(cylinder.then_some(Shape3d::Cylinder { base, radius: 0.5, height: 2.0 }))
    });
    hint(ui, "Click a solid in the view, or choose one, and change its numbers.");
    row.inner
}
