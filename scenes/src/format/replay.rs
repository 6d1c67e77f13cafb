//! `[[verb]]`, and the keys of a solid that was recorded in a game.

use super::script::TIME;
use super::table::Table;
use super::value_type::{COORDINATE, FASTEST, Interval, List, Number, Point, Row, Switch};
use super::writer::Writer;
use crate::{Cue, Key, Track};
use glam::DVec2;
use surefoot_controller::dim2::Verbs;

pub(super) fn read_track(table: &mut Table<'_, '_>) -> Track {
    let rows = table.get("track", List(Row::<_, 4>(COORDINATE))).unwrap_or_default();
    let keys: Vec<_> =
        rows.into_iter().map(|[at, x, y, angle]| Key { at, offset: DVec2::new(x, y), angle }).collect();
    if !keys.is_sorted_by(|a, b| a.at < b.at) {
        table.refuse(
            "track",
            "the times of this `track` do not rise",
            "write each entry as [seconds, x, y, degrees], earliest first",
        );
    }
    let during = table.get("during", Interval(TIME));
    Track { keys, during, is_character: table.get("character", Switch).unwrap_or_default() }
}

pub(super) fn write_track(writer: &mut Writer, track: &Track) {
    let rows: Vec<_> = track.keys.iter().map(|key| [key.at, key.offset.x, key.offset.y, key.angle]).collect();
    writer.set_unless("character", &track.is_character, &false);
    writer.set_some("during", track.during.map(|during| [during.min, during.max]).as_ref());
    writer.set_unless("track", &rows[..], &[]);
}

pub(super) fn read_cue(table: &mut Table<'_, '_>) -> Option<Cue> {
    let (at, teleport) = (table.get("at", TIME).unwrap_or_default(), table.get("teleport", Point));
    let [launch, set_velocity, add_velocity] = ["launch", "set_velocity", "add_velocity"]
        .map(|key| table.get(key, Row(Number(-FASTEST..=FASTEST))).map(|parts| DVec2::from(parts).as_vec2()));
    let [lock_steering, gravity_scale] = ["lock_steering", "gravity_scale"]
        .map(|key| table.get(key, Number(0.0..=1e6)).map(|value| value as f32));
    let refill_air_moves = table.get("refill_air_moves", Switch).unwrap_or_default();
    let verbs = Verbs {
        teleport,
        launch,
        set_velocity,
        add_velocity,
        lock_steering,
        gravity_scale,
        refill_air_moves,
    };
    Some(Cue { at, verbs })
}

pub(super) fn write_cue(writer: &mut Writer, Cue { at, verbs }: &Cue) {
    writer.entry("verb");
    writer.set("at", at);
    writer.set_some("teleport", verbs.teleport.as_ref());
    for (key, velocity) in
        [("launch", verbs.launch), ("set_velocity", verbs.set_velocity), ("add_velocity", verbs.add_velocity)]
    {
        writer.set_some(key, velocity.map(|velocity| velocity.to_array()).as_ref());
    }
    writer.set_some("lock_steering", verbs.lock_steering.as_ref());
    writer.set_some("gravity_scale", verbs.gravity_scale.as_ref());
    writer.set_unless("refill_air_moves", &verbs.refill_air_moves, &false);
}
