//! Chooses where the character starts: at the level's own mark if it can land from there, and
//! otherwise on ground that has room for it.

use super::ground::{Ground, LONGEST_FALL, SIZE, STEP, is_inside};
use super::outline::rounded;
use crate::import::guess::Choice;
use crate::import::plan::{Place, Plan};
use crate::{Bounds, Level2d, Report, Treatment};
use glam::{DAffine2, DVec2};

/// A mark in a wall is tried at these distances to the side, in metres.
const NUDGES: [f64; 9] = [0.0, 0.125, -0.125, 0.25, -0.25, 0.5, -0.5, 1.0, -1.0];
/// How far from the left end of a long part a place is tried, in metres: past a wall that stands on it.
const INSET: f64 = 2.5;
/// An open space of this many cells, about a screenful, is where the level is played, and no sealed pocket.
const AMPLE_CELLS: usize = 256;
/// How many places are tried in each search, so that a level with none is not searched for long.
const MOST_TRIES: usize = 20_000;
/// The same for places whose open space is measured.
const MOST_MEASURED: usize = 500;

const EVERYWHERE: Bounds = Bounds { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };

/// What the level says about its spawn.
struct Mark {
    name: String,
    /// In metres.
    feet: DVec2,
}

pub(super) fn choose(
    plan: &Plan,
    choices: &[Vec<Choice>],
    level: &Level2d,
    to_metres: DAffine2,
    report: &mut Report,
) -> DVec2 {
    let ground = Ground::new(level);
    let room = plan
        .first_room
        .map(|room| Bounds::around([room.min, room.max].map(|corner| to_metres.transform_point2(corner))));
    let place = match mark(plan, choices, to_metres) {
        Some(mark) => from_mark(&ground, &mark, room, report),
        None => {
            report.spawn = "none is marked, so a place to stand was chosen".to_owned();
            leftmost_ground(&ground, room)
        }
    };
    place.unwrap_or_else(|| {
        report.spawn = "above the level".to_owned();
        report.warnings.push("no ground has room for a 1×1 character to stand".to_owned());
        rounded(DVec2::new(ground.bounds.center().x, ground.bounds.max.y))
    })
}

/// The item that was taken as the spawn.
fn mark(plan: &Plan, choices: &[Vec<Choice>], to_metres: DAffine2) -> Option<Mark> {
    let layers = plan.layers.iter().zip(choices);
    let mut items = layers.flat_map(|(layer, choices)| {
        layer.items.iter().zip(choices).map(move |(item, choice)| (layer, item, choice))
    });
    let (layer, item, _) = items.find(|(.., choice)| choice.treatment == Treatment::Spawn)?;
    let (name, feet) = match &item.place {
        Place::Object { title, feet, .. } => (title.clone(), *feet),
        Place::Cells(cells) => {
            let cell = *cells.first()?;
            let name = format!("{} cell {},{}", layer.title, cell.at.x, cell.at.y);
            (name, layer.feet(cell))
        }
    };
    Some(Mark { name, feet: rounded(to_metres.transform_point2(feet)) })
}

fn from_mark(ground: &Ground, mark: &Mark, room: Option<Bounds>, report: &mut Report) -> Option<DVec2> {
    let Mark { name, feet } = mark;
    if let Some(place) = near_mark(ground, *feet) {
        let moved = if place == *feet { "" } else { ", moved clear of the terrain" };
        report.spawn = format!("at `{name}`{moved}");
        return Some(place);
    }
    let mut tops = tops(ground);
    tops.sort_by(|a, b| a.distance_squared(*feet).total_cmp(&b.distance_squared(*feet)));
    let place = first_landing(ground, &tops, room)?;
    report.spawn = format!("on the ground nearest to `{name}`");
    report.warnings.push(format!("a 1×1 character cannot land from `{name}`, so it starts elsewhere"));
    Some(place)
}

/// The mark itself, or else the nearest place about it from which the character lands.
fn near_mark(ground: &Ground, feet: DVec2) -> Option<DVec2> {
    // A mark often sinks a pixel into the floor, and one that is a point may be the head.
    let beside = NUDGES.iter().map(|&nudge| feet + nudge * DVec2::X);
    let mut places: Vec<_> = beside
        .flat_map(|place| {
            let slices = ground.column(place.x, place.y - SIZE, place.y + SIZE);
            let edges = slices.flat_map(|slice| [slice.top, slice.bottom - SIZE]);
            edges.chain([place.y]).map(move |y| rounded(place.with_y(y)))
        })
        .filter(|place| place.distance(feet) <= SIZE + STEP)
        .collect();
    places.sort_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)));
    places.into_iter().take(MOST_TRIES).find(|&place| ground.lands(place))
}

/// The leftmost roomy ground of the level's main space or, failing that, any ground.
fn leftmost_ground(ground: &Ground, room: Option<Bounds>) -> Option<DVec2> {
    let mut tops = tops(ground);
    tops.sort_by(|a, b| a.x.total_cmp(&b.x).then(b.y.total_cmp(&a.y)));
    let start = match room {
        Some(room) => most_open(ground, &tops, room),
        // A map with no edges is a cave if its solids enclose ample space.
        None => most_open(ground, &tops, ground.bounds)
            .filter(Start::is_ample)
            .or_else(|| most_open(ground, &tops, EVERYWHERE)),
    };
    start.map(|start| start.feet).or_else(|| first_landing(ground, &tops, room))
}

/// Roomy ground, and the size of the open space that it lies in.
struct Start {
    feet: DVec2,
    open_cells: usize,
}

impl Start {
    fn is_ample(&self) -> bool {
        self.open_cells >= AMPLE_CELLS
    }
}

/// The first roomy ground in `room` that lies in ample space or, with none, in the largest.
fn most_open(ground: &Ground, tops: &[DVec2], room: Bounds) -> Option<Start> {
    let roomy = floors(ground, tops, room).filter(|&feet| ground.is_roomy(feet) && ground.lands(feet));
    let mut best: Option<Start> = None;
    for feet in roomy.take(MOST_MEASURED) {
        // The space may go on into the other levels of a world.
        let start =
            Start { feet, open_cells: ground.open_cells(feet, room.union(ground.bounds), AMPLE_CELLS) };
        if start.is_ample() {
            return Some(start);
        }
        best = best.filter(|best| best.open_cells >= start.open_cells).or(Some(start));
    }
    best
}

/// Ground in `room` comes first: the top of a level's outer wall is no place to start.
fn first_landing(ground: &Ground, tops: &[DVec2], room: Option<Bounds>) -> Option<DVec2> {
    let mut places = room.into_iter().chain([EVERYWHERE]).flat_map(|room| floors(ground, tops, room));
    places.find(|&feet| ground.lands(feet))
}

/// The ground in `room` under each of `tops` that is clear.
fn floors(ground: &Ground, tops: &[DVec2], room: Bounds) -> impl Iterator<Item = DVec2> {
    let clear = tops.iter().filter(|&&top| ground.has_room(top, SIZE));
    let floors = clear.filter_map(|&top| Some(rounded(top.with_y(ground.floor(top, LONGEST_FALL)?))));
    floors.filter(move |&feet| is_inside(feet, room)).take(MOST_TRIES)
}

/// Places level with the top of each part: its middle and, if it is long, one near its left end.
fn tops(ground: &Ground) -> Vec<DVec2> {
    let places = ground.boxes().flat_map(|Bounds { min, max }| {
        let (middle, near_left) = (min.x.midpoint(max.x), min.x + INSET);
        [middle].into_iter().chain((near_left < middle).then_some(near_left)).map(move |x| max.with_x(x))
    });
    places.collect()
}
