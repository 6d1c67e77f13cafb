//! Where a character of the default size fits in a level, and where it can stand.

use crate::import::index::Index;
use crate::{Bounds, Level2d, Piece, Solid, SolidPart};
use glam::{DVec2, IVec2};
use std::collections::HashSet;
use surefoot_controller::dim2::Role;

/// The width and the height of the default character, in metres.
pub(super) const SIZE: f64 = 1.0;
/// How far above the solids a spawn may lie, in metres. A fall this long takes under two seconds.
pub(super) const LONGEST_FALL: f64 = 50.0;
/// Ground is followed this far to each side, in metres, to find its slope.
pub(super) const STEP: f64 = 0.05;
/// Overlaps of less than this, in metres, are only touching.
const TOUCH: f64 = 1e-5;
/// The rise over the run of the steepest ground to start on: just under the default 50°.
const STEEPEST: f64 = 1.15;

/// What can be stood on, and found by place.
pub(super) struct Ground {
    parts: Vec<SolidPart>,
    index: Index,
    pub bounds: Bounds,
}

/// As much of one part as lies in the character's upright strip.
pub(super) struct Slice {
    role: Role,
    pub bottom: f64,
    pub top: f64,
}

impl Ground {
    pub fn new(level: &Level2d) -> Self {
        let parts: Vec<_> =
            level.solids.iter().flat_map(Solid::parts).filter(|part| part.role != Role::Ladder).collect();
        let bounds = parts.iter().map(|part| part.piece.bounds());
        let index = Index::new(bounds.clone());
        let bounds = bounds.reduce(Bounds::union).unwrap_or(Bounds::around([]));
        Self { index, parts, bounds }
    }

    /// The box around each part.
    pub fn boxes(&self) -> impl Iterator<Item = Bounds> {
        self.parts.iter().map(|part| part.piece.bounds())
    }

    /// What a character at `x` meets between the heights `low` and `high`.
    pub fn column(&self, x: f64, low: f64, high: f64) -> impl Iterator<Item = Slice> {
        let half = SIZE / 2.0 - TOUCH;
        let (min, max) = (DVec2::new(x - half, low), DVec2::new(x + half, high));
        self.index.near(Bounds { min, max }).filter_map(move |index| {
            let part = &self.parts[index];
            let (bottom, top) = heights(&part.piece, min.x, max.x)?;
            (bottom <= high && top >= low).then_some(Slice { role: part.role, bottom, top })
        })
    }

    pub fn has_room(&self, feet: DVec2, height: f64) -> bool {
        self.column(feet.x, feet.y + TOUCH, feet.y + height - TOUCH).all(|slice| slice.role != Role::Solid)
    }

    /// The height of the highest top that lies at most `depth` below `feet`.
    pub fn floor(&self, feet: DVec2, depth: f64) -> Option<f64> {
        let tops = self.column(feet.x, feet.y - depth, feet.y + TOUCH).map(|slice| slice.top);
        tops.filter(|&top| top <= feet.y + TOUCH).reduce(f64::max)
    }

    /// Whether the character, let go at `feet`, comes to rest where it falls.
    pub fn lands(&self, feet: DVec2) -> bool {
        let Some(floor) = self.has_room(feet, SIZE).then(|| self.floor(feet, LONGEST_FALL)).flatten() else {
            return false;
        };
        let stays_up = |side: f64| {
            let beside = DVec2::new(feet.x + side * STEP, floor + STEP * STEEPEST);
            self.floor(beside, 2.0 * STEP * STEEPEST).is_some() || !self.has_room(beside, SIZE)
        };
        stays_up(-1.0) && stays_up(1.0)
    }

    /// Whether there is level ground and a jump's headroom at `feet`, and a stride to each side.
    pub fn is_roomy(&self, feet: DVec2) -> bool {
        [-SIZE, 0.0, SIZE].iter().all(|&side| {
            let beside = feet + side * DVec2::X;
            self.has_room(beside, 2.0 * SIZE) && self.floor(beside, STEP).is_some()
        })
    }

    /// How many cells of its own size the character could fly to from `feet` without leaving
    /// `limits`, counted up to `most`.
    pub fn open_cells(&self, feet: DVec2, limits: Bounds, most: usize) -> usize {
        let place = |cell: IVec2| feet + cell.as_dvec2() * SIZE;
        let (mut found, mut unexplored) = (HashSet::from([IVec2::ZERO]), vec![IVec2::ZERO]);
        while let Some(cell) = unexplored.pop().filter(|_| found.len() < most) {
            for next in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| cell + step) {
                // A thin wall may stand between two cells that both have room.
                let way = [place(cell).midpoint(place(next)), place(next)];
                let is_open = || way.iter().all(|&feet| self.has_room(feet, SIZE));
                if !found.contains(&next) && is_inside(place(next), limits) && is_open() {
                    found.insert(next);
                    unexplored.push(next);
                }
            }
        }
        found.len().min(most)
    }
}

/// Whether the character's middle line lies in `room`, from its `feet` to its head.
pub(super) fn is_inside(feet: DVec2, room: Bounds) -> bool {
    (feet + SIZE * DVec2::Y).cmple(room.max).all() && feet.cmpge(room.min).all()
}

/// The lowest and the highest point of `piece` between `left` and `right`.
fn heights(piece: &Piece, left: f64, right: f64) -> Option<(f64, f64)> {
    let Bounds { min, max } = piece.bounds();
    if max.x < left || min.x > right {
        return None;
    }
    let points = match *piece {
        Piece::Box { .. } => return Some((min.y, max.y)),
        Piece::Circle { center, radius } => {
            let aside = center.x.clamp(left, right) - center.x;
            let half = (radius * radius - aside * aside).max(0.0).sqrt();
            return Some((center.y - half, center.y + half));
        }
        Piece::Convex(ref points) => &points[..],
        Piece::Segment(ref ends) => &ends[..],
    };
    let crossings = points.iter().zip(points.iter().cycle().skip(1)).flat_map(|(a, b)| {
        let shares = [left, right].map(|x| (x - a.x) / (b.x - a.x));
        shares
            .into_iter()
            .filter(|share| (0.0..=1.0).contains(share))
            .map(move |share| a.y + share * (b.y - a.y))
    });
    let within = points.iter().filter(|point| (left..=right).contains(&point.x)).map(|point| point.y);
    within.chain(crossings).map(|y| (y, y)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
