//! Moving and sizing a thing in 3D, along one axis at a time.

use super::{Drag, Editor};
use crate::record::BodyId;
use crate::window::project::{Edit, Item};
use surefoot_controller::glam::{DVec3, IVec3};
use surefoot_scenes::{Crate3d, Level, Shape3d, Solid3d};

/// Metres by which the grip that moves a thing stands off its side.
const ARM: f64 = 0.8;
/// A new thing whose place is taken is tried this many metres around it.
const ELBOW_ROOM: i32 = 6;

/// A point of the selection that can be dragged along an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::window) struct Grip {
    pub axis: usize,
    /// Whether it holds the side that faces along the axis or the other. With neither, it moves the whole.
    pub side: Option<bool>,
    pub place: DVec3,
}

impl Editor {
    /// Those of the selection, each beside where it was when its drag began.
    pub fn grips(&self, level: &Level) -> Vec<(Grip, DVec3)> {
        let Some((_, now)) = self.selection(level) else { return Vec::new() };
        let before = if let Some(Drag::Pull(before)) = &self.drag { before } else { &now };
        grips_of(&now).into_iter().zip(grips_of(before).into_iter().map(|grip| grip.place)).collect()
    }

    /// Takes `grip` this many `metres` from where its drag began.
    pub fn pull(&mut self, grip: Grip, metres: f64, level: &Level) -> Option<Edit> {
        let (id, now) = self.selection(level)?;
        let Drag::Pull(before) = self.drag.get_or_insert_with(|| Drag::Pull(now.clone())).clone() else {
            return None;
        };
        let by = DVec3::AXES[grip.axis] * (metres / self.snap).round() * self.snap;
        let thing = match grip.side {
            None => moved(&before, by),
            Some(is_high) => sized(&before, grip.axis, is_high, by)?,
        };
        (thing != now).then_some(Edit::Put(id, thing))
    }

    /// Adds `thing` at the nearest place on its own level where nothing else is, so that it is not hidden.
    pub fn add_in_the_clear(&mut self, thing: &Item, level: &Level) -> Edit {
        let all = BodyId::all_in(level).chain([BodyId::Spawn]).filter_map(|id| id.find(level));
        let taken = Vec::from_iter(all.filter_map(|other| bounds_of(&other)));
        let is_clear = |[min, max]: [DVec3; 2]| {
            // A walker or a spawn is only its feet.
            let meets = |&[low, high]: &[DVec3; 2]| {
                low.cmple(max).all() && min.cmple(high).all() && (high.y > min.y || low == high)
            };
            !taken.iter().any(meets)
        };
        let steps = || -ELBOW_ROOM..=ELBOW_ROOM;
        let shifts = steps().rev().flat_map(|x| steps().map(move |z| IVec3::new(x, 0, z)));
        let clear = shifts.filter(|by| bounds_of(&moved(thing, by.as_dvec3())).is_some_and(is_clear));
        let by = clear.min_by_key(|by| by.length_squared()).unwrap_or_default();
        self.add(moved(thing, by.as_dvec3()), level)
    }

    /// The edit that puts the spawn at `place`.
    pub fn spawn_at(&mut self, place: DVec3, level: &Level) -> Option<Edit> {
        let Item::Spawn3d { facing, .. } = BodyId::Spawn.find(level)? else { return None };
        Some(self.add(Item::Spawn3d { feet: (place * 100.0).round() / 100.0 + 0.0, facing }, level))
    }
}

fn bounds_of(thing: &Item) -> Option<[DVec3; 2]> {
    match *thing {
        Item::Solid3d(ref solid) => Some(solid.shape.bounds()),
        Item::Crate3d(Crate3d { min, max, .. }) => Some([min, max]),
        Item::Spawn3d { feet, .. } => Some([feet; 2]),
        Item::Walker3d(walker) => Some([walker.spawn; 2]),
        _ => None,
    }
}

fn grips_of(thing: &Item) -> Vec<Grip> {
    let Some([min, max]) = bounds_of(thing) else { return Vec::new() };
    let has_sides = matches!(
        thing,
        Item::Crate3d(_) | Item::Solid3d(Solid3d { shape: Shape3d::Box { .. } | Shape3d::Hull(_), .. })
    );
    let of_axis = |axis: usize| {
        let (middle, half) = (min.midpoint(max), DVec3::AXES[axis] * (max - min) / 2.0);
        let all = [
            (None, middle + half + DVec3::AXES[axis] * ARM),
            (Some(true), middle + half),
            (Some(false), middle - half),
        ];
        all.into_iter().take(if has_sides { 3 } else { 1 }).map(move |(side, place)| Grip {
            axis,
            side,
            place,
        })
    };
    (0..3).flat_map(of_axis).collect()
}

fn mapped(thing: &Item, map: impl Fn(DVec3) -> DVec3) -> Item {
    let (mut thing, mut placing) = (thing.clone(), None);
    let points = match &mut thing {
        Item::Spawn3d { feet, .. } => vec![feet],
        Item::Walker3d(walker) => vec![&mut walker.spawn],
        Item::Crate3d(Crate3d { min, max, .. })
        | Item::Solid3d(Solid3d { shape: Shape3d::Box { min, max }, .. }) => vec![min, max],
        Item::Solid3d(Solid3d { shape: Shape3d::Hull(points), .. }) => points.iter_mut().collect(),
        Item::Solid3d(Solid3d { shape: Shape3d::Cylinder { base, .. }, .. }) => vec![base],
        Item::Solid3d(Solid3d { shape: Shape3d::Mesh(mesh), .. }) => {
            vec![&mut placing.insert(mesh.placing().clone()).offset]
        }
        _ => Vec::new(),
    };
    points.into_iter().for_each(|point| *point = (map(*point) * 1e6).round() / 1e6 + 0.0);
    if let (Item::Solid3d(Solid3d { shape: Shape3d::Mesh(mesh), .. }), Some(placing)) = (&mut thing, placing)
    {
        *mesh = mesh.placed(placing);
    }
    thing
}

pub(super) fn moved(thing: &Item, by: DVec3) -> Item {
    mapped(thing, |point| point + by)
}

/// `thing`, stretched so that one side has moved `by` that much, unless that would pass the other.
fn sized(thing: &Item, axis: usize, is_high: bool, by: DVec3) -> Option<Item> {
    let [min, max] = bounds_of(thing)?.map(|corner| corner[axis]);
    let (still, dragged) = if is_high { (min, max) } else { (max, min) };
    (by[axis] / (dragged - still) > -1.0)
        .then(|| mapped(thing, |point| point + by * (point[axis] - still) / (dragged - still)))
}
