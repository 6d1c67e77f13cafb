//! Events and faults, marked where they happened.

use super::character::Figure;
use super::sketch::Sketch;
use super::{Actor, Anchor, Color, Mark, Palette, Picture};
use crate::referee::Fault;
use surefoot_controller::Event;
use surefoot_controller::glam::Vec2;

/// Seconds for which an event's name stays.
const EVENT_TIME: f64 = 1.0;
/// Only this many of the latest faults are marked.
const MOST_FAULTS: usize = 200;
/// The pixels that a word needs to itself.
const WORD_ROOM: Vec2 = Vec2::new(64.0, 13.0);

/// Writes words where they are readable: one that would cover an earlier one is left out.
#[derive(Default)]
pub(super) struct Words(Vec<Vec2>);

impl Words {
    fn write(&mut self, picture: &mut Picture, word: &str, at: Vec2, color: Color) {
        if !self.0.iter().any(|&other| (other - at).abs().cmplt(WORD_ROOM).all()) {
            self.0.push(at);
            picture.text(word, at, Anchor::Middle, 12.0, color);
        }
    }

    /// A warning sign under the feet's place for each fault.
    pub fn mark_faults(&mut self, sketch: &mut Sketch, faults: &[Fault], palette: &Palette) {
        for fault in faults.iter().rev().take(MOST_FAULTS) {
            let Some(at) = sketch.locate(fault.place.truncate()) else { continue };
            draw_warning(&mut sketch.picture, at + Vec2::Y * 3.0, palette);
            self.write(&mut sketch.picture, fault.kind.name(), at + Vec2::Y * 26.0, palette.bad);
        }
    }

    /// A dot on the trail for each recent event, and its name, fading, over where the character was.
    pub fn mark_events(
        &mut self,
        sketch: &mut Sketch,
        Actor { recording, tick, .. }: Actor<'_>,
        figure: Figure,
    ) {
        let span = (EVENT_TIME * recording.hz).ceil() as usize;
        let above = Vec2::Y * ((figure.size.y / 2.0 * sketch.camera.scale) as f32 + 10.0);
        for (age, frame) in recording.frames[..=tick].iter().rev().take(span).enumerate() {
            let Some(at) = sketch.locate(figure.center(frame)) else { continue };
            let color = figure.color.faded((2.0 - 2.0 * age as f32 / span as f32).min(1.0));
            // A stomp is also a landing, and the rarer word says more.
            for event in Event::ALL.iter().rev().filter(|&&event| frame.events.contains(event)) {
                sketch.picture.dot(at, 3.0, color);
                self.write(&mut sketch.picture, event.name(), at - above, color);
            }
        }
    }
}

/// A triangle with an exclamation mark, hanging from `tip`.
pub(super) fn draw_warning(picture: &mut Picture, tip: Vec2, palette: &Palette) {
    let points = vec![tip, tip + Vec2::new(8.0, 14.0), tip + Vec2::new(-8.0, 14.0)];
    picture.marks.push(Mark::Fill { points, color: palette.bad });
    picture.line(tip + Vec2::Y * 4.5, tip + Vec2::Y * 9.5, 1.6, palette.card);
    picture.dot(tip + Vec2::Y * 11.7, 1.0, palette.card);
}
