//! The workbench's keys. One table serves both the keyboard and the sheet that lists them.

use super::request::Request;
use super::session::{Command, Marks, Session};
use super::workbench::Tab;
use egui::{InputState, Key, KeyboardShortcut, Modifiers};

pub(super) struct Shortcut {
    pub keys: KeyboardShortcut,
    pub help: &'static str,
    /// Nothing, if there is nothing to do.
    meaning: fn(&Session) -> Option<Request>,
}

const fn key(
    modifiers: Modifiers,
    key: Key,
    help: &'static str,
    meaning: fn(&Session) -> Option<Request>,
) -> Shortcut {
    Shortcut { keys: KeyboardShortcut::new(modifiers, key), help, meaning }
}

const PLAIN: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub(super) const ALL: &[&[Shortcut]] = &[TIME, TOOLS, EDITING, FILES];

pub(super) const TIME: &[Shortcut] = &[
    key(PLAIN, Key::Comma, "step back", |session| seek(session.tick().checked_sub(1))),
    key(PLAIN, Key::Home, "first tick", |_| seek(Some(0))),
    key(PLAIN, Key::End, "last tick", |session| seek(Some(session.end()))),
    key(PLAIN, Key::N, "next fault", |session| session.next_fault().map(Request::SeekFault)),
    key(Modifiers::SHIFT, Key::N, "previous fault", |session| {
        session.previous_fault().map(Request::SeekFault)
    }),
    key(PLAIN, Key::F, "first parting", |session| seek(session.parted())),
    key(PLAIN, Key::OpenBracket, "start the range here", |session| {
        mark(session.marks().starting_at(session.tick()))
    }),
    key(PLAIN, Key::CloseBracket, "end the range here", |session| {
        mark(session.marks().ending_at(session.tick()))
    }),
    key(PLAIN, Key::L, "loop the range", |session| mark(session.marks().with_loop_toggled())),
];

pub(super) const TOOLS: &[Shortcut] = &[
    key(PLAIN, Key::B, "the workbench", |_| Some(Request::ToggleWorkbench)),
    key(PLAIN, Key::Num1, "inspect", |_| Some(Request::ShowTab(Tab::Inspect))),
    key(PLAIN, Key::Num2, "plot", |_| Some(Request::ShowTab(Tab::Plot))),
    key(PLAIN, Key::Num3, "tune", |_| Some(Request::ShowTab(Tab::Tune))),
    key(PLAIN, Key::Num4, "edit", |_| Some(Request::ShowTab(Tab::Edit))),
    key(PLAIN, Key::Num5, "save as test", |_| Some(Request::ShowTab(Tab::Test))),
    key(PLAIN, Key::Num6, "hunt", |_| Some(Request::ShowTab(Tab::Hunt))),
    key(PLAIN, Key::Num7, "reach", |_| Some(Request::ShowTab(Tab::Reach))),
    key(PLAIN, Key::Num8, "a level's import", |session| {
        session.scene().link().map(|_| Request::ShowTab(Tab::Import))
    }),
    key(PLAIN, Key::H, "fold the keys and legend", |_| Some(Request::ToggleGuide)),
    key(PLAIN, Key::F1, "this sheet", |_| Some(Request::ShowShortcuts)),
];

pub(super) const EDITING: &[Shortcut] = &[
    key(COMMAND, Key::Z, "undo", |_| Some(Request::Undo)),
    key(COMMAND_SHIFT, Key::Z, "redo", |_| Some(Request::Redo)),
    key(COMMAND, Key::Y, "redo", |_| Some(Request::Redo)),
    key(COMMAND, Key::D, "duplicate the selection", |_| Some(Request::Duplicate)),
    key(PLAIN, Key::Delete, "delete the selection", |_| Some(Request::DeleteSelection)),
    key(PLAIN, Key::Backspace, "the same", |_| Some(Request::DeleteSelection)),
];

/// A text field has no use for these, so they work while it has the other keys.
pub(super) const FILES: &[Shortcut] = &[
    key(COMMAND, Key::O, "open a file", |_| Some(Request::Browse)),
    key(COMMAND, Key::S, "save", |_| Some(Request::Save)),
    key(COMMAND_SHIFT, Key::S, "save as", |_| Some(Request::AskWhereToSave)),
    key(PLAIN, Key::F9, "share this moment", |_| Some(Request::Share)),
    key(Modifiers::SHIFT, Key::F9, "copy a link to it", |_| Some(Request::CopyLink)),
];

fn seek(tick: Option<usize>) -> Option<Request> {
    tick.map(|tick| Command::Seek(tick).into())
}

fn mark(marks: Marks) -> Option<Request> {
    Some(Command::Mark(marks).into())
}

/// Takes the keys of `tables` out of `input`.
pub(super) fn read(input: &mut InputState, tables: &[&[Shortcut]], session: &Session) -> Vec<Request> {
    let mut all: Vec<_> = tables.iter().copied().flatten().collect();
    // A shortcut without Shift also matches with it, so those with it go first.
    all.sort_by_key(|shortcut| !shortcut.keys.modifiers.shift);
    all.into_iter()
        .filter(|each| input.consume_shortcut(&each.keys))
        .filter_map(|each| (each.meaning)(session))
        .collect()
}
