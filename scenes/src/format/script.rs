//! `[[input]]` and `[[expect]]`.

use super::table::Table;
use super::value_type::{ANY_NUMBER, Interval, Number, OneOf, Switch};
use super::writer::Writer;
use crate::{Expectation, Held, InputChange, Scene, When};
use surefoot_controller::Event;
#[cfg(feature = "3d")]
use surefoot_controller::dim3::State;

/// Seconds from the start.
pub(super) const TIME: Number = Number(0.0..=f64::MAX);
const AXIS: Number = Number(-1.0..=1.0);

pub(super) fn read_input(table: &mut Table<'_, '_>, is_3d: bool) -> InputChange {
    let at = table.get("at", TIME).unwrap_or_default();
    let held = Held {
        x: table.get("x", AXIS).unwrap_or_default() as f32,
        y: table.get("y", AXIS).unwrap_or_default() as f32,
        jump: table.get("jump", Switch).unwrap_or_default(),
        turn: is_3d.then(|| table.get("turn", AXIS)).flatten().unwrap_or_default() as f32,
        drop: is_3d && table.get("drop", Switch).unwrap_or_default(),
        crouch: table.get("crouch", Switch).unwrap_or_default(),
        dash: table.get("dash", Switch).unwrap_or_default(),
    };
    InputChange { at, held }
}

pub(super) fn write_input(writer: &mut Writer, InputChange { at, held }: &InputChange) {
    writer.entry("input");
    writer.set("at", at);
    writer.set_unless("x", &held.x, &0.0);
    writer.set_unless("y", &held.y, &0.0);
    writer.set_unless("jump", &held.jump, &false);
    writer.set_unless("turn", &held.turn, &0.0);
    writer.set_unless("drop", &held.drop, &false);
    writer.set_unless("crouch", &held.crouch, &false);
    writer.set_unless("dash", &held.dash, &false);
}

/// `scene` tells when the run ends, if that is known.
pub(super) fn read_expectation(
    table: &mut Table<'_, '_>,
    scene: Option<&Scene>,
    is_3d: bool,
) -> Option<Expectation> {
    let when = read_when(table, scene);
    let first_condition = table.asked().len();
    let expectation = Expectation {
        when: when.unwrap_or(When::At(0.0)),
        x: table.get("x", Interval(ANY_NUMBER)),
        y: table.get("y", Interval(ANY_NUMBER)),
        z: is_3d.then(|| table.get("z", Interval(ANY_NUMBER))).flatten(),
        yaw: is_3d.then(|| table.get("yaw", Interval(ANY_NUMBER))).flatten(),
        #[cfg(feature = "3d")]
        state: is_3d.then(|| table.get("state", OneOf(State::ALL, State::name))).flatten(),
        speed: table.get("speed", Interval(ANY_NUMBER)),
        grounded: table.get("grounded", Switch),
        event: table.get("event", OneOf(Event::ALL, Event::name)),
        no_event: table.get("no_event", OneOf(Event::ALL, Event::name)),
    };
    let conditions = table.asked()[first_condition..].to_vec();
    table.note(|schema| schema.require_any_of(&conditions));
    if !conditions.iter().any(|key| table.has(key)) {
        let fix = format!("give it at least one of `{}`", conditions.join("`, `"));
        table.refuse_table("this [[expect]] checks nothing", fix);
    }
    when.map(|_| expectation)
}

fn read_when(table: &mut Table<'_, '_>, scene: Option<&Scene>) -> Option<When> {
    table.require_one_of("time", &["at", "during", "by"]);
    let at = table.get("at", TIME).map(|time| ("at", time, When::At(time)));
    let during = table.get("during", Interval(TIME)).map(|span| ("during", span.max, When::During(span)));
    let by = table.get("by", TIME).map(|time| ("by", time, When::By(time)));
    let (key, end, when) = at.or(during).or(by)?;
    if let Some(scene) = scene.filter(|scene| scene.tick_at(end) > scene.last_tick()) {
        let cause = format!("`{key}` lies past the `duration` of {} s", scene.duration);
        table.refuse(key, cause, "make it earlier, or raise `duration`");
    }
    Some(when)
}

pub(super) fn write_expectation(writer: &mut Writer, expectation: &Expectation) {
    writer.entry("expect");
    match &expectation.when {
        When::At(time) => writer.set("at", time),
        When::During(span) => writer.set("during", span),
        When::By(time) => writer.set("by", time),
    }
    writer.set_some("x", expectation.x.as_ref());
    writer.set_some("y", expectation.y.as_ref());
    writer.set_some("z", expectation.z.as_ref());
    writer.set_some("yaw", expectation.yaw.as_ref());
    #[cfg(feature = "3d")]
    writer.set_some("state", expectation.state.as_ref());
    writer.set_some("speed", expectation.speed.as_ref());
    writer.set_some("grounded", expectation.grounded.as_ref());
    writer.set_some("event", expectation.event.as_ref());
    writer.set_some("no_event", expectation.no_event.as_ref());
}
