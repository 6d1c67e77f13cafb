//! Keys → requests.

use super::lens::Lens;
use super::request::Request;
use super::session::{Button, Command, Edition, Session};
use egui::{Event, InputState, Key};

const BUTTONS: [(Button, &[Key]); 5] = [
    (Button::Left, &[Key::ArrowLeft, Key::A]),
    (Button::Right, &[Key::ArrowRight, Key::D]),
    (Button::Up, &[Key::ArrowUp, Key::W]),
    (Button::Down, &[Key::ArrowDown, Key::S]),
    (Button::Jump, &[Key::Space]),
];

/// Takes the keys that it knows out of `input`, so that Space does not also click a button.
pub(super) fn read(input: &mut InputState, session: &Session, lens: &Lens) -> Vec<Request> {
    let mut requests: Vec<_> = holds(|key| input.key_down(key)).collect();
    input.events.retain(|event| {
        let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return true };
        let request = match (modifiers.command, key) {
            (true, Key::O) => Some(Request::Browse),
            (true, _) => None,
            (false, _) => meaning(key, session, lens),
        };
        let unknown = request.is_none();
        requests.extend(request.filter(|_| !repeat || key == Key::Period));
        unknown
    });
    requests
}

/// Lets go of every button, for when the keys belong to something else.
pub(super) fn release() -> Vec<Request> {
    holds(|_| false).collect()
}

fn holds(is_down: impl Fn(Key) -> bool) -> impl Iterator<Item = Request> {
    BUTTONS
        .into_iter()
        .map(move |(button, keys)| Command::Hold(button, keys.iter().any(|&key| is_down(key))).into())
}

fn meaning(key: Key, session: &Session, lens: &Lens) -> Option<Request> {
    Some(match key {
        Key::R => Command::Start(session.driver()).into(),
        Key::P => Command::TogglePause.into(),
        Key::Period => Command::Step.into(),
        Key::C if session.edition() == Some(Edition::Classic) => Command::SetEdition(Edition::Mended).into(),
        Key::C => Command::SetEdition(Edition::Classic).into(),
        Key::O => Request::Overlay(!lens.overlaid),
        Key::G => Request::ShowGallery(true),
        _ => Command::Press(BUTTONS.iter().find(|(_, keys)| keys.contains(&key))?.0).into(),
    })
}
