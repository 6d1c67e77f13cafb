//! The editor's tools, and the properties of what is selected.

use super::properties::properties;
use crate::record::{BodyId, Frame};
use crate::window::panels::widgets::{action, field, hint, named_row, section, switch};
use crate::window::panels::{Shown, icons};
use crate::window::project::{Edit, Item};
use crate::window::request::Request;
use crate::window::workbench::{Editor, Tool, Workbench};
use egui::{Button, ComboBox, Ui};
use surefoot_controller::glam::{DQuat, DVec3};
use surefoot_scenes::{Crate3d, Level, Shape3d, Solid3d, Tile, Walker3d};

const TOOLS: [(Tool, &str, &str); 13] = [
    (
        Tool::Select,
        "Select",
        "Drag a thing to move it, or one of its dots to reshape it. Shift-click selects more. Right-click a corner to remove it.",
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
    (Tool::Hazard, "Hazard", "Drag over what hurts."),
    (Tool::Spring, "Spring", "Drag over what launches the character."),
    (Tool::Checkpoint, "Checkpoint", "Drag over where it respawns."),
    (Tool::Goal, "Goal", "Click where the feet must be able to get to."),
];
const TILES: [(Tile, &str, &str); 6] = [
    (Tile::Full, "Block", "A block"),
    (Tile::Rising, "Rising", "A floor that rises to the right"),
    (Tile::Falling, "Falling", "A floor that falls to the right"),
    (Tile::OneWay, "One-way", "A one-way platform"),
    (Tile::Ladder, "Rungs", "A ladder"),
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
/// Metres from the character to a thing that is added in 3D: to its right and ahead, where the camera sees it.
const ADDED_AT: DVec3 = DVec3::new(2.0, 0.0, -1.0);
/// It rises a metre in three.
const RAMP: [[f64; 3]; 6] =
    [[0., 0., 0.], [2., 0., 0.], [0., 0., -3.], [2., 0., -3.], [0., 1., -3.], [2., 1., -3.]];

pub(super) fn page(ui: &mut Ui, shown: Shown<'_>, workbench: &mut Workbench, requests: &mut Vec<Request>) {
    let (editor, pane) = (&mut workbench.editor, workbench.pane);
    let (project, level) = (shown.project, &shown.project.scene().level);
    let has_thing = editor.selection(level).is_some_and(|(id, _)| id != BodyId::Spawn);
    ui.horizontal(|ui| {
        let buttons = [
            ("Undo", "Ctrl+Z", project.can_undo(), Request::Undo),
            ("Redo", "Ctrl+Shift+Z", project.can_redo(), Request::Redo),
            ("Delete", "The selection (Delete)", has_thing, Request::DeleteSelection),
            ("Duplicate", "The selection (Ctrl+D)", has_thing, Request::Duplicate),
            ("Save as…", "Ctrl+Shift+S", true, Request::AskWhereToSave),
        ];
        for (label, help, enabled, request) in buttons {
            requests.extend(action(ui, label, help, enabled).then_some(request));
        }
    });
    match level {
        Level::Dim2(_) => tools(ui, editor),
        Level::Dim3(_) => {
            let added = add_in_3d(ui, shown.session.panes()[pane].actor().frame());
            choose_in_3d(ui, level, editor);
            requests.extend(added.map(|thing| Request::Edit(editor.add_in_the_clear(&thing, level))));
        }
    }
    if let Some((id, old)) = editor.selection(level) {
        section(ui, &id.name(level));
        let mut thing = old.clone();
        let source = id
            .source(level)
            .inspect(|file| hint(ui, &format!("It comes from `{file}`, and is changed there.")));
        ui.push_id(format!("{id:?}"), |ui| {
            ui.add_enabled_ui(source.is_none(), |ui| properties(ui, &mut thing))
        });
        requests.extend((thing != old).then_some(Request::Edit(Edit::Put(id, thing))));
    } else {
        section(ui, "Scene");
        let (mut name, mut about) = (project.scene().name.clone(), project.scene().about.clone());
        let is_renamed = named_row(ui, "title", NAME_WIDTH, |ui, _| {
            field(ui, &mut name, "Title of the scene", "").changed()
        });
        let is_told = named_row(ui, "about", NAME_WIDTH, |ui, _| {
            field(ui, &mut about, "About the scene", "What to watch for").changed()
        });
        requests.extend((is_renamed || is_told).then_some(Request::Edit(Edit::Title { name, about })));
    }
}

fn tools(ui: &mut Ui, editor: &mut Editor) {
    if let Some(tool) = palette(ui, editor.tool, &TOOLS) {
        editor.choose(tool);
    }
    if editor.tool == Tool::Tiles {
        section(ui, "Cell");
        editor.tile = palette(ui, editor.tile, &TILES).unwrap_or(editor.tile);
    } else {
        let chosen = named_row(ui, "snap, m", NAME_WIDTH, |ui, _| switch(ui, Some(editor.snap), &GRIDS));
        editor.snap = chosen.unwrap_or(editor.snap);
    }
    let help = TOOLS.iter().find(|(tool, ..)| *tool == editor.tool).map_or("", |(.., help)| help);
    hint(ui, &format!("{help} Right-drag pans."));
}

/// Rows of buttons with icons. Returns the one that was clicked.
fn palette<T: Copy + PartialEq + Into<icons::Icon>>(
    ui: &mut Ui,
    current: T,
    entries: &[(T, &str, &str)],
) -> Option<T> {
    let size = egui::vec2((ui.available_width() / 4.0).floor() - ui.spacing().item_spacing.x, 24.0);
    let buttons = |ui: &mut Ui| {
        (ui.spacing_mut().button_padding.x, ui.spacing_mut().icon_spacing) = (4.0, 4.0);
        let clicked = entries.iter().filter(|&&(value, label, help)| {
            icons::button(ui, value.into(), label, value == current, size).on_hover_text(help).clicked()
        });
        clicked.fold(None, |_, &(value, ..)| Some(value))
    };
    ui.horizontal_wrapped(buttons).inner
}

/// Returns a thing to add, on the level of the feet in `frame`.
fn add_in_3d(ui: &mut Ui, frame: &Frame) -> Option<Item> {
    let place = frame.feet + DQuat::from_rotation_y(f64::from(frame.yaw).to_radians()) * ADDED_AT;
    // The feet hover a skin above the ground.
    let base = place.round().with_y((frame.feet.y * 10.0).round() / 10.0) + 0.0;
    let solid = |shape| Item::Solid3d(Solid3d::new(shape));
    let things = [
        ("Box", solid(Shape3d::Box { min: base, max: base + 1.0 })),
        ("Ramp", solid(Shape3d::Hull(RAMP.map(|corner| base + DVec3::from(corner)).into()))),
        ("Cylinder", solid(Shape3d::Cylinder { base, radius: 0.5, height: 2.0 })),
        ("Crate", Item::Crate3d(Crate3d::new(base, base + 1.0))),
        ("Walker", Item::Walker3d(Walker3d::new(base))),
    ];
    named_row(ui, "add", NAME_WIDTH, |ui, _| {
        ui.spacing_mut().button_padding.x = 3.0;
        let clicked = things.into_iter().filter(|(label, _)| action(ui, label, "Beside the character", true));
        clicked.fold(None, |_, (_, thing)| Some(thing))
    })
}

fn choose_in_3d(ui: &mut Ui, level: &Level, editor: &mut Editor) {
    let (ids, mut selected) = (std::iter::once(BodyId::Spawn).chain(BodyId::all_in(level)), editor.selected);
    let current = selected.map_or("Choose…".to_owned(), |id| id.name(level));
    named_row(ui, "select", NAME_WIDTH, |ui, _| {
        let list = ComboBox::from_id_salt("thing").width(140.0).truncate().selected_text(current);
        let list = list.show_ui(ui, |ui| {
            ids.for_each(|id| _ = ui.selectable_value(&mut selected, Some(id), id.name(level)));
        });
        list.response.accessible_name("Selection");
        let is_placing = editor.tool == Tool::Spawn;
        if ui
            .add(Button::new("Place spawn").selected(is_placing))
            .on_hover_text("Then click where the feet start")
            .clicked()
        {
            editor.choose(if is_placing { Tool::Select } else { Tool::Spawn });
        }
    });
    if selected != editor.selected {
        editor.select(selected);
    }
    let chosen = named_row(ui, "snap, m", NAME_WIDTH, |ui, _| switch(ui, Some(editor.snap), &GRIDS));
    editor.snap = chosen.unwrap_or(editor.snap);
    hint(ui, "Click a thing in the view. Drag a ring to move it, or a dot to move one side.");
}
