//! A rapier world with one character in it, which checks every tick against parry's own geometry.

use surefoot_controller::dim3::{Character, Input, Role, Scratch, Settings, State, World};
use surefoot_controller::glam::{Quat, Vec3};
use surefoot_controller::rapier3d::prelude::*;
use surefoot_controller::{Event, Events};

/// The `user_data` of a collider that cannot be climbed.
pub const SMOOTH: u128 = 1;
/// How deep parry, in f32, may find the capsule in a solid.
const SUNK: f32 = 0.005;

pub const IDLE: (f32, f32) = (0.0, 0.0);
pub const FORWARD: (f32, f32) = (0.0, 1.0);
pub const BACK: (f32, f32) = (0.0, -1.0);
pub const RIGHT: (f32, f32) = (1.0, 0.0);
pub const LEFT: (f32, f32) = (-1.0, 0.0);

/// Tests give and read places as if the character faced -z; the whole world is turned by `turn`.
pub struct Rig {
    pub physics: PhysicsWorld,
    pub settings: Settings,
    pub character: Character,
    pub scratch: Scratch,
    pub hz: f32,
    pub turn: Quat,
    pub events: Vec<Event>,
    /// The highest speed of any tick so far.
    pub top_speed: f32,
    pub label: String,
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> ColliderBuilder {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    let half = (max - min) / 2.0;
    ColliderBuilder::cuboid(half.x, half.y, half.z).translation(min + half)
}

/// The corners of an outline of (z, y) points, stretched from x = -8 to 8.
fn stretched(profile: &[(f32, f32)]) -> Vec<Vec3> {
    profile.iter().flat_map(|&(z, y)| [Vec3::new(-8.0, y, z), Vec3::new(8.0, y, z)]).collect()
}

pub fn prism(profile: &[(f32, f32)]) -> ColliderBuilder {
    ColliderBuilder::convex_hull(&stretched(profile)).expect("the profile has an area")
}

/// The same surface as triangles.
pub fn meshed(convex: ColliderBuilder) -> ColliderBuilder {
    let (points, faces) = match (convex.shape.as_cuboid(), convex.shape.as_convex_polyhedron()) {
        (Some(cuboid), _) => cuboid.to_trimesh(),
        (_, hull) => hull.expect("a box or a hull").to_trimesh(),
    };
    ColliderBuilder::trimesh(points, faces).expect("it has faces").position(convex.position)
}

/// The same solid as it is, as a hull or as a mesh, by turns as `case` counts up.
pub fn in_form(convex: ColliderBuilder, case: usize) -> ColliderBuilder {
    let (position, user_data) = (convex.position, convex.user_data);
    let formed = match (case % 3, convex.shape.as_cuboid()) {
        (1, Some(cuboid)) => {
            ColliderBuilder::convex_hull(&cuboid.to_trimesh().0).expect("a box has a volume")
        }
        (2, _) => meshed(convex),
        _ => convex,
    };
    formed.position(position).user_data(user_data)
}

/// A mesh of `columns` by `rows` cells, with the vertex of each column and row at `place`.
pub fn sheet([columns, rows]: [u32; 2], mut place: impl FnMut(f32, f32) -> Vec3) -> ColliderBuilder {
    let stride = columns + 1;
    let points = (0..stride * (rows + 1)).map(|i| place((i % stride) as f32, (i / stride) as f32)).collect();
    let corners = (0..columns * rows).map(|cell| cell / columns * stride + cell % columns);
    let faces = corners.flat_map(|i| [[i, i + 1, i + stride], [i + 1, i + stride + 1, i + stride]]);
    ColliderBuilder::trimesh(points, faces.collect()).expect("it has faces")
}

/// Heights, radii and wall offsets.
const SIZES: [(f32, f32, f32); 3] = [(1.58, 0.25, 0.32), (1.9, 0.4, 0.5), (1.2, 0.18, 0.25)];
const TURNS: [f32; 4] = [0.0, 37.0, 180.0, -101.5];

fn rig_with_floor(turn: f32, hz: f32, (height, radius, offset): (f32, f32, f32)) -> Rig {
    let mut rig = Rig::new(turn, hz);
    (rig.settings.body.height, rig.settings.body.radius) = (height, radius);
    rig.settings.climb.wall_offset = offset;
    rig.label += &format!(", radius {radius}");
    rig.add(block([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]));
    rig
}

/// A rig with a floor, for each of several facings, tick rates and sizes.
pub fn rigs() -> impl Iterator<Item = Rig> {
    let kinds = TURNS.into_iter().flat_map(move |turn| [30.0, 60.0, 120.0].map(|hz| (turn, hz)));
    kinds.flat_map(move |(turn, hz)| SIZES.map(|size| rig_with_floor(turn, hz, size)))
}

/// Fewer rigs, for tests with many cases of their own: each size at 30 to 240 Hz, with the facing by turns.
pub fn wide_rigs() -> impl Iterator<Item = Rig> {
    (0..12).map(|i| rig_with_floor(TURNS[(i + i / 4) % 4], [30.0, 60.0, 144.0, 240.0][i % 4], SIZES[i / 4]))
}

impl Rig {
    pub fn new(turn: f32, hz: f32) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.integration_parameters.dt = 1.0 / hz;
        Self {
            physics,
            settings: Settings::default(),
            character: Character::new(Vec3::ZERO, turn),
            scratch: Scratch::default(),
            hz,
            turn: Quat::from_rotation_y(turn.to_radians()),
            events: Vec::new(),
            top_speed: 0.0,
            label: format!("turned {turn}°, {hz} Hz"),
        }
    }

    fn turned(&self, collider: ColliderBuilder) -> ColliderBuilder {
        let position = Pose::from_rotation(self.turn) * collider.position;
        collider.position(position)
    }

    pub fn add(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        let collider = self.turned(collider);
        self.physics.colliders.insert(collider)
    }

    /// Adds a kinematic body that keeps `velocity`.
    pub fn add_moving(&mut self, collider: ColliderBuilder, velocity: [f32; 3]) -> RigidBodyHandle {
        let collider = self.turned(collider);
        let body = RigidBodyBuilder::kinematic_velocity_based().linvel(self.turn * Vec3::from(velocity));
        let body = self.physics.bodies.insert(body);
        self.physics.colliders.insert_with_parent(collider, body, &mut self.physics.bodies);
        body
    }

    pub fn place(&mut self, feet: [f32; 3]) {
        self.character = Character::new(self.turn * Vec3::from(feet), self.character.yaw());
    }

    pub fn feet(&self) -> Vec3 {
        self.turn.inverse() * self.character.feet()
    }

    pub fn facing(&self) -> Vec3 {
        self.turn.inverse() * Quat::from_rotation_y(self.character.yaw().to_radians()) * Vec3::NEG_Z
    }

    pub fn speed(&self) -> f32 {
        self.character.actual_velocity().length()
    }

    pub fn tick(&mut self, input: Input) -> Events {
        self.physics.step();
        let roles = |_, collider: &Collider| match collider.user_data {
            SMOOTH => Role::Solid,
            _ => Role::Climbable,
        };
        let world = World::new(self.physics.query_pipeline()).with_roles(&roles);
        let events = self.character.tick(&self.settings, input, 1.0 / self.hz, &world, &mut self.scratch);
        self.events.extend(events.iter());
        self.top_speed = self.top_speed.max(self.speed());
        let sunk = -self.clearance(Vec3::ZERO) / self.settings.length_unit;
        self.check(sunk < SUNK || self.character.is_crushed(), &format!("sank {sunk}"));
        events
    }

    pub fn hold(&mut self, (x, y): (f32, f32), seconds: f32) {
        self.hold_each(Input::new(x, y, false), seconds, |_| {});
    }

    pub fn hold_each(&mut self, input: Input, seconds: f32, mut after_tick: impl FnMut(&Self)) {
        for _ in 0..(seconds * self.hz).round() as u32 {
            self.tick(input);
            after_tick(self);
        }
    }

    /// Holds the stick until the character is in `state`, which must be within `seconds`.
    #[track_caller]
    pub fn hold_until(&mut self, (x, y): (f32, f32), state: State, seconds: f32) {
        let reached = (0..(seconds * self.hz) as u32).any(|_| {
            self.tick(Input::new(x, y, false));
            self.character.state() == state
        });
        self.check(reached, &format!("never {state}"));
    }

    /// Takes the wall ahead and climbs a metre of it.
    #[track_caller]
    pub fn get_on_wall(&mut self) {
        self.hold_until(FORWARD, State::OnWall, 2.0);
        self.hold(FORWARD, 0.5);
    }

    /// The gap between the terrain and the capsule moved `by`, up to a radius.
    pub fn clearance(&self, by: Vec3) -> f32 {
        const SAMPLES: u16 = 24;
        let body = self.settings.body;
        let queries = self.physics.query_pipeline();
        let gaps = (0..=SAMPLES).filter_map(|sample| {
            let height = body.radius
                + (self.character.height(&self.settings) - 2.0 * body.radius) * f32::from(sample)
                    / f32::from(SAMPLES);
            let point = self.character.feet() + by + Vec3::Y * height;
            Some(queries.project_point(point, 2.0 * body.radius, true)?.1.point.distance(point) - body.radius)
        });
        gaps.fold(body.radius, f32::min)
    }

    #[track_caller]
    pub fn check(&self, holds: bool, what: &str) {
        let character = &self.character;
        let (state, refusal) = (character.state(), character.refusal());
        assert!(holds, "{what}: {state} at {}, refusal {refusal:?} ({})", self.feet(), self.label);
    }

    #[track_caller]
    pub fn check_near(&self, what: &str, value: f32, expected: f32, within: f32) {
        self.check((value - expected).abs() <= within, &format!("{what} is {value}, not {expected}"));
    }

    #[track_caller]
    pub fn check_state(&self, state: State) {
        self.check(self.character.state() == state, &format!("not {state}"));
    }

    #[track_caller]
    pub fn check_stands_at(&self, height: f32) {
        self.check(self.character.is_grounded(), "not grounded");
        self.check_near("y", self.feet().y, height, 0.003);
    }
}
