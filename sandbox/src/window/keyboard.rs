//! Keys → requests.

use super::cameras::Cameras;
use super::request::{Departure, Request};
use super::session::{Button, Command, Session, Tutorials};
use crate::controllers::Feature;
use egui::{Event, InputState, Key};
use surefoot_controller::dim3::State;
use surefoot_scenes::is_link;

type Bindings = [(Button, &'static [Key]); 10];

/// In 3D the side arrows turn, except on a wall, where there is no turning and they move along it.
fn bindings(session: &Session) -> Bindings {
    let state = session.is_3d().then(|| session.panes()[0].actor().frame().state());
    let only_3d = |keys: &'static [Key]| if state.is_some() { keys } else { &[] };
    let [left, right, turn_left, turn_right]: [&[Key]; 4] = match state {
        Some(State::Free) => [&[Key::A], &[Key::D], &[Key::ArrowLeft, Key::Q], &[Key::ArrowRight, Key::E]],
        _ => [&[Key::ArrowLeft, Key::A], &[Key::ArrowRight, Key::D], &[Key::Q], &[Key::E]],
    };
    let is_used = |feature| session.panes().iter().any(|pane| pane.entrant().features.contains(&feature));
    [
        (Button::Left, left),
        (Button::Right, right),
        (Button::Up, &[Key::ArrowUp, Key::W]),
        (Button::Down, &[Key::ArrowDown, Key::S]),
        (Button::Jump, &[Key::Space]),
        (Button::TurnLeft, only_3d(turn_left)),
        (Button::TurnRight, only_3d(turn_right)),
        (Button::Drop, only_3d(&[Key::X])),
        (Button::Crouch, if is_used(Feature::Crouching) { &[Key::Z] } else { &[] }),
        (Button::Dash, if is_used(Feature::Dashes) { &[Key::V] } else { &[] }),
    ]
}

/// Takes the keys that it knows out of `input`, so that Space does not also click a button.
/// While a control `has_focus`, the arrows are its own.
pub(super) fn read(
    input: &mut InputState,
    session: &Session,
    cameras: &Cameras,
    has_focus: bool,
) -> Vec<Request> {
    let is_ours =
        |key| !(has_focus && matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown));
    let mut requests: Vec<_> =
        holds(session, |key| input.key_down(key) && is_ours(key) && !input.modifiers.command).collect();
    input.events.retain(|event| {
        match event {
            Event::Copy => requests.push(Request::CopySelection),
            Event::Paste(text) if is_link(text) => {
                requests.push(Request::Leave(Departure::File(text.into())));
            }
            Event::Paste(text) => requests.push(Request::Paste(text.clone())),
            _ => {}
        }
        let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return true };
        let request = meaning(key, session, cameras).filter(|_| is_ours(key) && !modifiers.command);
        let unknown = request.is_none();
        requests.extend(request.filter(|_| !repeat || key == Key::Period));
        unknown
    });
    requests
}

/// Lets go of every button, for when the keys belong to something else.
pub(super) fn release(session: &Session) -> Vec<Request> {
    holds(session, |_| false).collect()
}

fn holds(session: &Session, is_down: impl Fn(Key) -> bool) -> impl Iterator<Item = Request> {
    bindings(session)
        .into_iter()
        .map(move |(button, keys)| Command::Hold(button, keys.iter().any(|&key| is_down(key))).into())
}

fn meaning(key: Key, session: &Session, cameras: &Cameras) -> Option<Request> {
    Some(match key {
        Key::R => Command::Start(session.driver()).into(),
        Key::P => Command::TogglePause.into(),
        Key::Period => Command::Step.into(),
        Key::C if session.tutorials() == Some(Tutorials::Published) => {
            Command::SetTutorials(Tutorials::Fixed).into()
        }
        Key::C => Command::SetTutorials(Tutorials::Published).into(),
        Key::O => Request::Overlay(!cameras.overlaid),
        Key::G => Request::ShowGallery,
        _ => Command::Press(bindings(session).iter().find(|(_, keys)| keys.contains(&key))?.0).into(),
    })
}
