//! The colliders that a recorded character has been near, and the solids that they become.

use crate::angle;
use crate::{Bounds, Key, Level2d, Range, Shape, Solid, Track};
use glam::DVec2;
use std::collections::HashMap;
use std::f64::consts::{PI, TAU};
use std::sync::Arc;
use surefoot_controller::dim2::{Role, Scratch, Settings, Whereabouts, World};
use surefoot_controller::rapier2d::prelude::{ColliderHandle, Compound, SharedShape};

/// Metres within which two corners of one collider are the same.
const SAME_CORNER: f64 = 0.0005;
/// A compound of more parts than this is a level's terrain.
const MOST_PARTS: usize = 64;
/// Metres, or degrees, by which a track may cut a corner. `f32` has as much noise.
const STRAIGHT: f64 = 5e-6;

/// One collider, for as long as it keeps its shape and its role.
#[derive(Clone, Debug)]
struct Thing {
    handle: ColliderHandle,
    shape: SharedShape,
    /// The tick before it was first near, and then each on which it had moved. Never empty.
    moves: Vec<(usize, Whereabouts)>,
    /// The first and the latest tick on which it was near.
    came_on: usize,
    seen_on: usize,
    gone_on: Option<usize>,
    /// The pieces that were near, in its own frame.
    outlines: Vec<Vec<DVec2>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Things(Vec<Thing>);

impl Things {
    /// Follows those that are known to `tick`, and learns of those within `sight`.
    pub fn watch(
        &mut self,
        tick: usize,
        sight: [DVec2; 2],
        settings: &Settings,
        dt: f32,
        world: &World<'_>,
        scratch: &mut Scratch,
    ) {
        let mut present = HashMap::new();
        for (index, thing) in self.0.iter_mut().enumerate().filter(|(_, thing)| thing.gone_on.is_none()) {
            thing.follow(tick, world.whereabouts(thing.handle, settings));
            present.extend(thing.gone_on.is_none().then_some((thing.handle, index)));
        }
        let mut newcomers = Vec::new();
        world.visit_outlines(sight, settings, scratch, |handle, outline| {
            let Some((now, shape)) = world.whereabouts(handle, settings) else { return };
            let index = *present.entry(handle).or_insert_with(|| {
                let mut moves =
                    vec![(tick - 1, world.whereabouts_before(handle, now, settings, dt)), (tick, now)];
                moves.dedup_by_key(|&mut (_, place)| place);
                newcomers.push((self.0.len(), now));
                self.0.push(Thing {
                    handle,
                    shape: shape.clone(),
                    moves,
                    came_on: tick,
                    seen_on: tick,
                    gone_on: None,
                    outlines: Vec::new(),
                });
                self.0.len() - 1
            });
            let thing = &mut self.0[index];
            thing.seen_on = tick;
            if !thing.is_taken_whole() {
                thing.learn(outline, now);
            }
        });
        for (index, now) in newcomers {
            let thing = &mut self.0[index];
            let own = thing.handle;
            let sphere = thing.shape.compute_local_bounding_sphere();
            let reach = f64::from((sphere.center.length() + sphere.radius) / settings.length_unit);
            if thing.is_taken_whole() {
                let all = [now.place - reach, now.place + reach];
                world.visit_outlines(all, settings, scratch, |handle, outline| {
                    if handle == own {
                        thing.learn(outline, now);
                    }
                });
            }
        }
    }

    /// Where each was on the tick before is kept, so that its move on `tick` is.
    pub fn forget_before(&mut self, tick: usize) {
        self.0.retain(|thing| thing.seen_on >= tick);
        for Thing { moves, .. } in &mut self.0 {
            moves.drain(..moves.partition_point(|&(on, _)| on < tick).saturating_sub(1));
        }
    }

    /// Adds them as solids and ladders. `sights` are those of the ticks from `first` on, and `time_of` says when a tick ends.
    pub fn add_to(
        &self,
        level: &mut Level2d,
        first: usize,
        sights: &[[DVec2; 2]],
        time_of: impl Fn(usize) -> f64,
        hz: f64,
    ) {
        for thing in &self.0 {
            let (came_on, drawn) = (thing.came_on.max(first), thing.moves[0].1);
            for own in &thing.outlines {
                let shape = shape_of(
                    own.iter().map(|&corner| drawn.place + angle::direction(drawn.turn).rotate(corner)),
                );
                let bounds = shape.bounds();
                if drawn.role == Role::Ladder {
                    level.ladders.push(bounds);
                    continue;
                }
                // One that lies where the character had looked before was not there then.
                let had_looked =
                    |&[min, max]: &[DVec2; 2]| min.cmple(bounds.max).all() && bounds.min.cmple(max).all();
                let is_newcomer = sights[..came_on - first].iter().any(had_looked);
                let since = if is_newcomer { time_of(came_on) - 0.5 / hz } else { 0.0 };
                let until = thing
                    .gone_on
                    .map_or(time_of(first + sights.len()) + 1e4, |tick| time_of(tick) - 0.5 / hz);
                let during =
                    (is_newcomer || thing.gone_on.is_some()).then_some(Range { min: since, max: until });
                let keys = thing.keys(bounds.center(), first, &time_of);
                let track = Track { keys, during, is_character: drawn.role == Role::Character };
                level.solids.push(Solid { one_way: drawn.role == Role::OneWay, track, ..Solid::new(shape) });
            }
        }
    }
}

impl Thing {
    /// A curve has its facets only where it is looked at, and new ones when it turns. So a shape that may have one is
    /// taken whole, once. Meshes, which may be as large as the level, are taken piece by piece.
    fn is_taken_whole(&self) -> bool {
        let is_small = |compound: &Compound| compound.shapes().len() <= MOST_PARTS;
        self.shape.as_support_map().is_some() || self.shape.as_compound().is_some_and(is_small)
    }

    fn learn(&mut self, outline: &[DVec2], now: Whereabouts) {
        let own: Vec<_> =
            outline.iter().map(|corner| angle::direction(-now.turn).rotate(corner - now.place)).collect();
        let is_known = |known: &Vec<DVec2>| {
            known.len() == own.len()
                && own.iter().all(|at| known.iter().any(|it| it.abs_diff_eq(*at, SAME_CORNER)))
        };
        if !self.outlines.iter().rev().any(is_known) {
            self.outlines.push(own);
        }
    }

    fn follow(&mut self, tick: usize, found: Option<(Whereabouts, &SharedShape)>) {
        let (_, last) = self.moves[self.moves.len() - 1];
        match found.filter(|(now, shape)| now.role == last.role && Arc::ptr_eq(&shape.0, &self.shape.0)) {
            None => self.gone_on = Some(tick),
            Some((now, _)) => {
                let turn = now.turn + TAU * ((last.turn - now.turn + PI) / TAU).floor();
                self.moves.extend(Some((tick, Whereabouts { turn, ..now })).filter(|(_, now)| *now != last));
            }
        }
    }

    /// The track of a piece that is drawn around `pivot`, with no key that lies on a straight way between its neighbours.
    fn keys(&self, pivot: DVec2, first: usize, time_of: impl Fn(usize) -> f64) -> Vec<Key> {
        let drawn = self.moves[0].1;
        let key = |tick: usize, now: Whereabouts| {
            let offset =
                now.place + angle::direction(now.turn - drawn.turn).rotate(pivot - drawn.place) - pivot;
            Key { at: time_of(tick.max(first - 1)), offset, angle: (now.turn - drawn.turn).to_degrees() }
        };
        // It waits until the tick before each move.
        let mut all: Vec<_> = self
            .moves
            .windows(2)
            .flat_map(|pair| [key(pair[1].0 - 1, pair[0].1), key(pair[1].0, pair[1].1)])
            .collect();
        all.dedup_by_key(|key| key.at);
        let (mut keys, mut from) = (Vec::from_iter(all.first().copied()), 0);
        for to in 1..all.len() {
            let is_on_the_way = |next: &Key, key: &Key| {
                let straight = all[from].towards(next, key.at);
                straight.offset.abs_diff_eq(key.offset, STRAIGHT)
                    && (straight.angle - key.angle).abs() <= STRAIGHT
            };
            if all
                .get(to + 1)
                .is_none_or(|next| !all[from + 1..=to].iter().all(|key| is_on_the_way(next, key)))
            {
                keys.push(all[to]);
                from = to;
            }
        }
        keys
    }
}

fn shape_of(corners: impl Iterator<Item = DVec2>) -> Shape {
    // That drops the noise of a turn there and back.
    let corners: Vec<_> = corners.map(|corner| (corner * 1e9).round() / 1e9).collect();
    let Bounds { min, max } = Bounds::around(corners.iter().copied());
    match corners.len() {
        ..=2 => Shape::Polyline(corners),
        4 if corners.iter().all(|at| (at.cmpeq(min) | at.cmpeq(max)).all()) => Shape::Box { min, max },
        _ => Shape::Polygon(corners),
    }
}
