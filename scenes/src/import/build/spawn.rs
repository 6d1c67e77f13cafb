//! Finds where the character starts: at the level's own mark if it can land from there, and
//! otherwise on the nearest ground that has room for it.

use super::outline::rounded;
use crate::import::guess::Ruling;
use crate::import::index::Index;
use crate::import::plan::{Item, Layer, Place, Plan};
use crate::{Bounds, Level2d, Piece, Report, Solid, SolidPart, Treatment};
use glam::{DAffine2, DVec2};
use surefoot_controller::dim2::Role;

/// How far from the solids a spawn may lie, in metres. A fall this long takes under two seconds.
pub(super) const REACH: f64 = 50.0;
/// Half the width of the default character, which is also a metre high.
const HALF_WIDTH: f64 = 0.5;
/// Overlaps of less than this, in metres, are only touching.
const TOUCH: f64 = 1e-5;
/// Ground is followed this far to each side, in metres, to find its slope.
const STEP: f64 = 0.05;
/// The rise over the run of the steepest ground to start on: just under the default 50°.
const STEEPEST: f64 = 1.15;
/// A mark in a wall is tried at these distances to the side and upwards, in metres.
const NUDGES: [f64; 9] = [0.0, 0.125, -0.125, 0.25, -0.25, 0.5, -0.5, 1.0, -1.0];
/// How many places are tried in each search, so that a level with none is not searched for long.
const MOST_TRIES: usize = 20_000;

pub(super) fn choose(
    plan: &Plan,
    rulings: &[Vec<Ruling>],
    level: &Level2d,
    to_metres: DAffine2,
    report: &mut Report,
) -> DVec2 {
    let ground = Ground::new(level);
    let mark = marked(plan, rulings).map(|(name, feet)| (name, rounded(to_metres.transform_point2(feet))));
    if let Some((name, feet)) = &mark
        && let Some(place) = ground.near_mark(*feet)
    {
        let moved = if place == *feet { "" } else { ", moved clear of the terrain" };
        report.spawn = format!("at `{name}`{moved}");
        return place;
    }
    let room = plan
        .first_room
        .map(|room| Bounds::around([room.min, room.max].map(|corner| to_metres.transform_point2(corner))));
    let place = ground.place_to_stand(mark.as_ref().map(|(_, feet)| *feet), room);
    report.spawn = match (&mark, place) {
        (_, None) => "above the level".to_owned(),
        (None, _) => "none is marked, so a place to stand was chosen".to_owned(),
        (Some((name, _)), _) => format!("on the ground nearest to `{name}`"),
    };
    report.warnings.extend(match (mark, place) {
        (_, None) => Some("no ground has room for a 1×1 character to stand".to_owned()),
        (mark, _) => {
            mark.map(|(name, _)| format!("a 1×1 character cannot land from `{name}`, so it starts elsewhere"))
        }
    });
    place.unwrap_or_else(|| rounded(DVec2::new(ground.bounds.center().x, ground.bounds.max.y)))
}

/// The name and the feet of the item that was taken as the spawn.
fn marked(plan: &Plan, rulings: &[Vec<Ruling>]) -> Option<(String, DVec2)> {
    let layers = plan.layers.iter().zip(rulings);
    let mut items = layers.flat_map(|(layer, rulings)| {
        layer.items.iter().zip(rulings).map(move |(item, ruling)| (layer, item, ruling))
    });
    let (layer, item, _) = items.find(|(.., ruling)| ruling.treatment == Treatment::Spawn)?;
    mark_of(layer, item)
}

fn mark_of(layer: &Layer, item: &Item) -> Option<(String, DVec2)> {
    match &item.place {
        Place::Object { title, feet } => Some((title.clone(), *feet)),
        Place::Cells(cells) => {
            let cell = *cells.first()?;
            let name = format!("{} cell {},{}", layer.title, cell.at.x, cell.at.y);
            Some((name, layer.corner(cell) + layer.cell * DVec2::new(0.5, 1.0)))
        }
    }
}

/// What can be stood on, and found by place.
struct Ground {
    parts: Vec<SolidPart>,
    index: Index,
    bounds: Bounds,
}

impl Ground {
    fn new(level: &Level2d) -> Self {
        let parts: Vec<_> =
            level.solids.iter().flat_map(Solid::parts).filter(|part| part.role != Role::Ladder).collect();
        let bounds = parts.iter().map(|part| part.piece.bounds());
        let index = Index::new(bounds.clone());
        let bounds = bounds.reduce(Bounds::union).unwrap_or(Bounds::around([]));
        Self { index, parts, bounds }
    }

    /// The role, the bottom and the top of each part in the upright strip of the character at `x`,
    /// as far as it lies between the heights `low` and `high`.
    fn column(&self, x: f64, low: f64, high: f64) -> impl Iterator<Item = (Role, f64, f64)> {
        let (min, max) = (DVec2::new(x - HALF_WIDTH + TOUCH, low), DVec2::new(x + HALF_WIDTH - TOUCH, high));
        self.index.near(Bounds { min, max }).filter_map(move |index| {
            let part = &self.parts[index];
            let (bottom, top) = heights(&part.piece, min.x, max.x)?;
            (bottom <= high && top >= low).then_some((part.role, bottom, top))
        })
    }

    fn has_room(&self, feet: DVec2, height: f64) -> bool {
        self.column(feet.x, feet.y + TOUCH, feet.y + height - TOUCH).all(|(role, ..)| role != Role::Solid)
    }

    /// The height of the highest top that lies at most `depth` below `feet`.
    fn floor(&self, feet: DVec2, depth: f64) -> Option<f64> {
        let tops = self.column(feet.x, feet.y - depth, feet.y + TOUCH).map(|(.., top)| top);
        tops.filter(|&top| top <= feet.y + TOUCH).reduce(f64::max)
    }

    /// Whether the character, let go at `feet`, comes to rest where it falls.
    fn lands(&self, feet: DVec2) -> bool {
        let Some(floor) = self.has_room(feet, 1.0).then(|| self.floor(feet, REACH)).flatten() else {
            return false;
        };
        let stays_up = |side: f64| {
            let beside = DVec2::new(feet.x + side * STEP, floor + STEP * STEEPEST);
            self.floor(beside, 2.0 * STEP * STEEPEST).is_some() || !self.has_room(beside, 1.0)
        };
        stays_up(-1.0) && stays_up(1.0)
    }

    /// The mark itself, or else the nearest place about it from which the character lands.
    fn near_mark(&self, feet: DVec2) -> Option<DVec2> {
        // A mark often sinks a pixel into the floor, and one that is a point may be the head.
        let beside = NUDGES.iter().map(|&nudge| feet + nudge * DVec2::X);
        let mut places: Vec<_> = beside
            .flat_map(|place| {
                let edges = self
                    .column(place.x, place.y - 1.0, place.y + 1.0)
                    .flat_map(|(_, bottom, top)| [top, bottom - 1.0]);
                edges.chain([place.y]).map(move |y| rounded(place.with_y(y)))
            })
            .filter(|place| place.distance(feet) <= 2.0 * HALF_WIDTH + STEP)
            .collect();
        places.sort_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)));
        places.into_iter().take(MOST_TRIES).find(|&place| self.lands(place))
    }

    /// Ground nearest to `mark` or, with none, furthest left. Roomy ground in `room` comes first:
    /// the top of a level's outer wall is no place to start.
    fn place_to_stand(&self, mark: Option<DVec2>, room: Option<Bounds>) -> Option<DVec2> {
        let mut places: Vec<_> = self.parts.iter().flat_map(|part| tops(part.piece.bounds())).collect();
        match mark {
            Some(mark) => {
                places.sort_by(|a, b| a.distance_squared(mark).total_cmp(&b.distance_squared(mark)));
            }
            None => places.sort_by(|a, b| a.x.total_cmp(&b.x).then(b.y.total_cmp(&a.y))),
        }
        let standing = || {
            let clear = places.iter().filter(|&&above| self.has_room(above, 1.0));
            clear.filter_map(|&above| Some(rounded(above.with_y(self.floor(above, REACH)?))))
        };
        let is_inside = |feet: &DVec2| {
            room.is_none_or(|room| (*feet + DVec2::Y).cmple(room.max).all() && feet.cmpge(room.min).all())
        };
        let is_roomy = |feet: &DVec2| {
            [-1.0, 0.0, 1.0].iter().all(|&side| {
                let beside = *feet + side * DVec2::X;
                self.has_room(beside, 2.0) && self.floor(beside, STEP).is_some()
            })
        };
        let lands = |feet: &DVec2| self.lands(*feet);
        let inside = || standing().filter(is_inside).take(MOST_TRIES);
        let roomy = mark.is_none().then(|| inside().filter(is_roomy).find(lands)).flatten();
        roomy.or_else(|| inside().find(lands)).or_else(|| standing().take(MOST_TRIES).find(lands))
    }
}

/// Places level with the top of a part: its middle and, if it is long, one near its left end.
fn tops(Bounds { min, max }: Bounds) -> impl Iterator<Item = DVec2> {
    let (middle, near_left) = ((min.x + max.x) / 2.0, min.x + 5.0 * HALF_WIDTH);
    [Some(middle), (near_left < middle).then_some(near_left)]
        .into_iter()
        .flatten()
        .map(move |x| DVec2::new(x, max.y))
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
            let half = (radius.powi(2) - (center.x.clamp(left, right) - center.x).powi(2)).max(0.0).sqrt();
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
