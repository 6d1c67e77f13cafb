//! The messages of protocol 1. docs/your-controller.md is its definition.

use super::{Claim, Motor, Question, Report, Support};
use crate::physics::{Physics, Physics2d, Physics3d};
use crate::record::Spawn;
use crate::terrain::{Part, Terrain2d, Terrain3d};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::f64::consts::{PI, TAU};
use surefoot_controller::dim2::{self, Role};
use surefoot_controller::dim3::{self, State};
use surefoot_controller::glam::{DVec2, DVec3, Vec2};
use surefoot_scenes::{Held, Piece, Shape3d};

/// The facets of a circle stay within this many metres of it, unless that takes more than [`MOST_FACETS`].
const FACET_ERROR: f64 = 0.001;
const MOST_FACETS: f64 = 512.0;

/// The answer to `start`.
#[derive(Deserialize)]
#[serde(expecting = "an object such as {\"motor\": \"shared\"}")]
pub(super) struct Welcome {
    pub motor: Motor,
    #[serde(default)]
    supports: Vec<Value>,
    /// The only number of dimensions that the program has.
    dimensions: Option<usize>,
    version: Option<Value>,
}

impl Welcome {
    /// Like a key, a word in `supports` that is not known is ignored.
    pub fn claim(&self, dimensions: usize) -> Claim {
        let supports: Vec<_> =
            self.supports.iter().filter_map(|word| Support::deserialize(word).ok()).collect();
        // It goes into a table of Markdown.
        let plain = |text: &str| {
            text.replace(|letter: char| !letter.is_alphanumeric() && !".-+".contains(letter), " ")
        };
        let version = self.version.as_ref().and_then(Value::as_str).map(plain);
        Claim {
            fits: self.dimensions.is_none_or(|own| own == dimensions),
            version,
            ..Claim::new(self.motor, &supports)
        }
    }
}

/// The answer to `tick`.
#[derive(Deserialize)]
#[serde(expecting = "an object with `feet` and `grounded`")]
pub(super) struct Reply {
    feet: Vec<f64>,
    grounded: bool,
    ceiling: Option<bool>,
    wall: Option<bool>,
    crushed: Option<bool>,
    on_ladder: Option<bool>,
    yaw: Option<f32>,
    state: Option<String>,
}

impl Reply {
    pub fn report(self, dimensions: usize) -> Result<Report<DVec3>> {
        ensure!(self.feet.len() == dimensions, "`feet` needs {dimensions} numbers");
        let feet = DVec3::new(self.feet[0], self.feet[1], self.feet.get(2).copied().unwrap_or(0.0));
        let named = |name: &String| {
            let state = State::ALL.iter().copied().find(|state| state.name() == name);
            state.context("`state` is none of free, on-wall, hanging and mantling")
        };
        let state =
            self.state.as_ref().filter(|_| dimensions == 3).map(named).transpose()?.unwrap_or_default();
        let [ceiling, wall, crushed, on_ladder] =
            [self.ceiling, self.wall, self.crushed, self.on_ladder].map(Option::unwrap_or_default);
        Ok(Report { feet, grounded: self.grounded, ceiling, wall, crushed, on_ladder, yaw: self.yaw, state })
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "start")]
struct Start<'a, More> {
    protocol: u32,
    dimensions: usize,
    hz: f64,
    feet: &'a [f64],
    #[serde(flatten)]
    more: More,
    solids: Vec<Value>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "tick")]
struct Tick<'a> {
    tick: usize,
    held: Buttons,
    wanted: &'a [f64],
    #[serde(skip_serializing_if = "Option::is_none")]
    yaw: Option<f32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    drops: bool,
    moved: Vec<Moved>,
}

#[derive(Serialize)]
struct Buttons {
    x: f32,
    y: f32,
    jump: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drop: Option<bool>,
}

/// Where a solid is, measured from where `start` gave it.
#[derive(Serialize)]
pub(super) struct Moved {
    id: usize,
    offset: Vec<f64>,
    /// In degrees.
    angle: f64,
}

/// What differs between the messages of two dimensions and of three.
pub(super) trait Speaks: Physics {
    const DIMENSIONS: usize;

    fn start(terrain: &Self::Terrain, settings: &Self::Settings, spawn: Spawn, hz: f64) -> Result<String>;

    fn moved(terrain: &Self::Terrain, seconds: f64) -> Vec<Moved>;
}

fn start<P: Speaks>(spawn: Spawn, hz: f64, more: impl Serialize, solids: Vec<Value>) -> Result<String> {
    let feet = &spawn.feet.to_array()[..P::DIMENSIONS];
    Ok(serde_json::to_string(&Start { protocol: 1, dimensions: P::DIMENSIONS, hz, feet, more, solids })?)
}

pub(super) fn tick<P: Speaks>(terrain: &P::Terrain, question: Question, hz: f64) -> Result<String> {
    let Question { tick, held: Held { x, y, jump, turn, drop, .. }, wanted, yaw, drops } = question;
    let is_3d = P::DIMENSIONS == 3;
    let held = Buttons { x, y, jump, turn: is_3d.then_some(turn), drop: is_3d.then_some(drop) };
    let (wanted, moved) = (&wanted.to_array()[..P::DIMENSIONS], P::moved(terrain, tick as f64 / hz));
    Ok(serde_json::to_string(&Tick { tick, held, wanted, yaw: is_3d.then_some(yaw), drops, moved })?)
}

/// The corners of a circle of `radius` about the origin, counter-clockwise. One is at the top.
fn facets(radius: f64) -> impl Iterator<Item = DVec2> {
    let count = (PI / (1.0 - FACET_ERROR / radius).max(0.0).acos()).clamp(8.0, MOST_FACETS);
    let count = (count as u32).next_multiple_of(4);
    (0..count).map(move |index| DVec2::from_angle(TAU * f64::from(index) / f64::from(count)) * radius)
}

/// The parts that exist for the character, each with its id.
fn parts_of(terrain: &Terrain2d) -> impl Iterator<Item = (usize, &Part)> {
    terrain.parts.iter().enumerate().filter(|(_, part)| !part.is_ignored)
}

impl Speaks for Physics2d {
    const DIMENSIONS: usize = 2;

    fn start(terrain: &Terrain2d, settings: &dim2::Settings, spawn: Spawn, hz: f64) -> Result<String> {
        #[derive(Serialize)]
        struct Character {
            size: Vec2,
            #[serde(flatten)]
            body: dim2::BodySettings,
        }
        #[derive(Serialize)]
        struct More {
            character: Character,
            motor: dim2::MotorSettings,
            ladders: Vec<Value>,
        }
        let describe = |(id, part): (usize, &Part)| {
            let points = match &part.piece {
                &Piece::Box { min, max } => vec![min, min.with_x(max.x), max, min.with_y(max.y)],
                Piece::Convex(points) => points.clone(),
                Piece::Segment(ends) => ends.to_vec(),
                &Piece::Circle { center, radius } => facets(radius).map(|corner| center + corner).collect(),
            };
            let (one_way, moves) = (part.role == Role::OneWay, part.mover.is_some());
            let mut solid = json!({ "id": id, "points": points, "one_way": one_way, "moves": moves });
            if let Piece::Circle { center, radius } = part.piece {
                solid["circle"] = json!({ "center": center, "radius": radius });
            }
            if let Some(mover) = part.mover {
                solid["pivot"] = json!(terrain.movers[mover].pivot);
            }
            solid
        };
        let described = |are_ladders: bool| {
            parts_of(terrain)
                .filter(|(_, part)| (part.role == Role::Ladder) == are_ladders)
                .map(describe)
                .collect()
        };
        let character = Character { size: settings.size, body: settings.body };
        start::<Self>(
            spawn,
            hz,
            More { character, motor: settings.motor, ladders: described(true) },
            described(false),
        )
    }

    fn moved(terrain: &Terrain2d, seconds: f64) -> Vec<Moved> {
        if terrain.movers.is_empty() {
            return Vec::new();
        }
        let moving = parts_of(terrain).filter(|(_, part)| part.mover.is_some() && part.role != Role::Ladder);
        let moved = moving.map(|(id, part)| (id, terrain.placement(part, seconds)));
        moved
            .map(|(id, at)| Moved { id, offset: at.shift.to_array().into(), angle: at.turn.to_degrees() })
            .collect()
    }
}

/// A mesh is two solids if only some of it can be climbed. The second of the solid at `index` has this id.
fn second_id(terrain: &Terrain3d, index: usize) -> usize {
    terrain.level.solids.len() + index
}

/// Whether the solid at `index` is a mesh with nodes that can be climbed, and with others.
fn is_mixed(terrain: &Terrain3d, index: usize) -> bool {
    let solid = &terrain.level.solids[index];
    let Shape3d::Mesh(mesh) = &solid.shape else { return false };
    [true, false]
        .into_iter()
        .all(|can| mesh.nodes.iter().any(|node| solid.climbable.includes(Some(node)) == can))
}

impl Speaks for Physics3d {
    const DIMENSIONS: usize = 3;

    fn start(terrain: &Terrain3d, settings: &dim3::Settings, spawn: Spawn, hz: f64) -> Result<String> {
        #[derive(Serialize)]
        struct More {
            yaw: f32,
            character: dim3::BodySettings,
            motor: dim3::MotorSettings,
            climb: dim3::ClimbSettings,
        }
        let mut solids = Vec::new();
        for (index, solid) in terrain.level.blocking_solids() {
            let mut add = |id: usize, climbable: bool, mut shape: Value| {
                (shape["id"], shape["climbable"], shape["moves"]) =
                    (id.into(), climbable.into(), solid.moves().into());
                if solid.moves() {
                    shape["pivot"] = json!(terrain.motions[index].pivot);
                }
                solids.push(shape);
            };
            let Shape3d::Mesh(mesh) = &solid.shape else {
                add(index, solid.climbable.includes(None), convex(&solid.shape));
                continue;
            };
            for can in [true, false] {
                let nodes = mesh.nodes.iter().filter(|node| solid.climbable.includes(Some(node)) == can);
                let triangles: Vec<_> = nodes.flat_map(|node| node.triangles.iter()).collect();
                let id = if !can && is_mixed(terrain, index) { second_id(terrain, index) } else { index };
                if !triangles.is_empty() {
                    add(id, can, json!({ "triangles": triangles }));
                }
            }
        }
        let more =
            More { yaw: spawn.yaw, character: settings.body, motor: settings.motor, climb: settings.climb };
        start::<Self>(spawn, hz, more, solids)
    }

    fn moved(terrain: &Terrain3d, seconds: f64) -> Vec<Moved> {
        let moving = terrain.level.blocking_solids().filter(|(_, solid)| solid.moves());
        let moved = moving.flat_map(|(index, solid)| {
            let ids = [index].into_iter().chain(is_mixed(terrain, index).then(|| second_id(terrain, index)));
            let (offset, angle) = (solid.route.offset_at(seconds).to_array(), solid.spin * seconds);
            ids.map(move |id| Moved { id, offset: offset.into(), angle })
        });
        moved.collect()
    }
}

/// The `points` of a shape that is no mesh, and its own description for an engine that has that shape.
fn convex(shape: &Shape3d) -> Value {
    match *shape {
        Shape3d::Box { min, max } => {
            let corner = |index: u8| DVec3::select([1, 2, 4].map(|bit| index & bit != 0).into(), max, min);
            json!({ "points": Vec::from_iter((0..8).map(corner)), "box": [min, max] })
        }
        Shape3d::Cylinder { base, radius, height } => {
            let points =
                facets(radius).flat_map(|at| [0.0, height].map(|y| base + DVec3::new(at.x, y, at.y)));
            let cylinder = json!({ "base": base, "radius": radius, "height": height });
            json!({ "points": Vec::from_iter(points), "cylinder": cylinder })
        }
        Shape3d::Hull(ref points) => json!({ "points": points }),
        _ => json!({ "points": shape.triangles().as_flattened() }),
    }
}
