//! Characters that have bodies of their own, and meet each other.

use crate::rig::*;
use surefoot_controller::dim3::{Character, Input, Role, Scratch, Settings, World};
use surefoot_controller::glam::Vec3;
use surefoot_controller::rapier3d::prelude::*;
use surefoot_controller::{ColliderId, Event};

pub const FULL_SPEED_MASS: f32 = 20.0;

/// When the characters' bodies are put where they have gone.
#[derive(Clone, Copy, Debug)]
pub enum Placing {
    /// By the next step, so that each sees where the others were a tick ago.
    Late,
    AtOnce,
    /// At once, and also where they are about to be carried.
    Twice,
}

pub struct Member {
    pub character: Character,
    pub collider: ColliderHandle,
    pub forward: f32,
    pub events: Vec<Event>,
    pub path: Vec<Vec3>,
}

/// Characters that have bodies, on a floor.
pub struct Game {
    pub physics: PhysicsWorld,
    pub settings: Settings,
    pub members: Vec<Member>,
    pub placing: Placing,
}

fn role(_: ColliderHandle, collider: &Collider) -> Role {
    if collider.shape().as_capsule().is_some() { Role::Character } else { Role::Climbable }
}

pub fn games() -> impl Iterator<Item = Game> {
    let kinds = [30.0, 60.0, 240.0].into_iter().flat_map(|hz| [(hz, Placing::Late), (hz, Placing::AtOnce)]);
    kinds.map(|(hz, placing)| {
        let mut physics = PhysicsWorld::new();
        physics.integration_parameters.dt = 1.0 / hz;
        physics.colliders.insert(block([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]));
        Game { physics, settings: Settings::default(), members: Vec::new(), placing }
    })
}

impl Game {
    pub fn add_member(&mut self, feet: [f32; 3], yaw: f32, forward: f32) -> ColliderId {
        let (character, body) = (Character::new(Vec3::from(feet), yaw), self.settings.body);
        let (_, collider) = self.physics.insert(
            RigidBodyBuilder::kinematic_position_based().translation(character.center(&self.settings)),
            ColliderBuilder::capsule_y(body.height / 2.0 - body.radius, body.radius),
        );
        self.members.push(Member { character, collider, forward, events: Vec::new(), path: Vec::new() });
        collider.into()
    }

    pub fn play(&mut self, seconds: f32) {
        let (dt, mut scratch) = (self.physics.integration_parameters.dt, Scratch::default());
        let physics = &mut self.physics;
        for _ in 0..(seconds / dt).round() as u32 {
            physics.step();
            for member in self.members.iter_mut().filter(|_| matches!(self.placing, Placing::Twice)) {
                let world = World::new(physics.query_pipeline()).without(member.collider).with_roles(&role);
                let carried = member.character.carry(&self.settings, dt, &world, &mut scratch);
                let PhysicsWorld { bodies, colliders, broad_phase, .. } = physics;
                World::place_body(&carried, &self.settings, member.collider, bodies, colliders, broad_phase);
            }
            for Member { character, collider, forward, events, path } in &mut self.members {
                let world = World::new(physics.query_pipeline()).without(*collider).with_roles(&role);
                let input = Input::new(0.0, *forward, false);
                events.extend(character.tick(&self.settings, input, dt, &world, &mut scratch).iter());
                World::push_bodies(&scratch, &mut physics.bodies, &physics.colliders, FULL_SPEED_MASS);
                path.push(character.feet());
                let center = character.center(&self.settings);
                let body = &mut physics.bodies[physics.colliders[*collider].parent().expect("it has a body")];
                if let Placing::Late = self.placing {
                    body.set_next_kinematic_translation(center);
                    continue;
                }
                let PhysicsWorld { bodies, colliders, broad_phase, .. } = physics;
                World::place_body(character, &self.settings, *collider, bodies, colliders, broad_phase);
            }
        }
    }

    pub fn label(&self) -> String {
        format!("{:?}, {} Hz", self.placing, 1.0 / self.physics.integration_parameters.dt)
    }
}

impl Member {
    pub fn count(&self, event: Event) -> usize {
        self.events.iter().filter(|&&each| each == event).count()
    }

    /// How many of its moves went against `way`.
    pub fn setbacks(&self, way: Vec3) -> usize {
        self.path.windows(2).filter(|pair| (pair[1] - pair[0]).dot(way) < -1e-4).count()
    }
}

#[test]
fn two_characters_that_meet_head_on_stop_and_both_feel_one_bump() {
    for apart in [3.0, 3.02, 3.07, 3.13] {
        for mut game in games() {
            // A facing of 180° is not exactly along z, so the second walks backwards.
            let ids = [game.add_member([0.0; 3], 0.0, 1.0), game.add_member([0.0, 0.0, -apart], 0.0, -1.0)];
            game.play(3.0);
            let (label, [near, far]) = (game.label(), [&game.members[0], &game.members[1]]);
            let gap = near.character.feet().distance(far.character.feet()) - 0.5;
            assert!(gap.abs() < 0.003, "{label}: {gap}");
            assert!(near.setbacks(Vec3::NEG_Z) <= 1 && far.setbacks(Vec3::Z) <= 1, "{label}");
            for (member, other) in [(near, ids[1]), (far, ids[0])] {
                assert_eq!((member.count(Event::Bump), member.count(Event::Grab)), (1, 0), "{label}");
                assert_eq!(
                    [member.character.contacts().bumping, member.character.obstacle()],
                    [Some(other); 2]
                );
            }
        }
    }
}

#[test]
fn a_walk_back_along_a_ferry_ends_flush_with_a_neighbour_and_does_not_move_it() {
    for speed in [1.0, 4.0, 7.0] {
        for game in games().filter(|game| matches!(game.placing, Placing::AtOnce)) {
            let mut game = Game { placing: Placing::Twice, ..game };
            let ferry = RigidBodyBuilder::kinematic_velocity_based().linvel(Vec3::Z * speed);
            game.physics.insert(ferry, block([-4.0, 1.0, -4.0], [4.0, 2.0, 4.0]));
            game.add_member([0.0, 2.0, 1.3], 0.0, 1.0);
            game.add_member([0.0, 2.0, 0.0], 0.0, 0.0);
            game.play(1.0);
            let [walker, rider] = [0, 1].map(|index| game.members[index].character.feet().z - speed);
            assert!((walker - 0.5).abs() < 0.01 && rider.abs() < 0.01, "{}: {walker} {rider}", game.label());
        }
    }
}

#[test]
fn a_flight_over_a_ferry_does_not_hold_back_a_neighbour() {
    for game in games().filter(|game| matches!(game.placing, Placing::AtOnce)) {
        let mut game = Game { placing: Placing::Twice, ..game };
        let ferry = RigidBodyBuilder::kinematic_velocity_based().linvel(Vec3::Z * 5.0);
        game.physics.insert(ferry, block([-4.0, 1.0, -4.0], [4.0, 2.0, 4.0]));
        game.add_member([0.0, 2.0, 0.5], 0.0, 1.0);
        game.add_member([0.0, 2.0, 0.0], 0.0, 0.0);
        game.play(0.2);
        game.members[0].character.launch(Vec3::Y * 3.0);
        game.play(0.8);
        let [flier, rider] = [0, 1].map(|index| game.members[index].character.feet().z - 5.0);
        assert!((flier - 0.5).abs() < 0.01 && rider.abs() < 0.01, "{}: {flier} {rider}", game.label());
    }
}

#[test]
fn a_ferry_that_outruns_their_width_keeps_two_riders_flush() {
    for game in games().filter(|game| matches!(game.placing, Placing::AtOnce)) {
        let (dt, mut game) =
            (game.physics.integration_parameters.dt, Game { placing: Placing::Twice, ..game });
        let ferry = RigidBodyBuilder::kinematic_velocity_based().linvel(Vec3::Z / dt);
        game.physics.insert(ferry, block([-4.0, 1.0, -9.0], [4.0, 2.0, 9.0]));
        let starts = [0.5, 0.0];
        starts.into_iter().for_each(|z| _ = game.add_member([0.0, 2.0, z], 0.0, 0.0));
        game.play(10.0 * dt);
        for (member, start) in game.members.iter().zip(starts) {
            let feet = member.character.feet();
            assert!(feet.distance(Vec3::new(0.0, 2.0, start + 10.0)) < 0.01, "{}: {feet}", game.label());
        }
    }
}

#[test]
fn a_carry_changes_no_tick_whatever_the_game_does_in_between() {
    let deeds: [fn(&mut Rig, &mut Input); 6] = [
        |_, _| {},
        |_, input| input.crouch = true,
        |rig, _| rig.character.teleport(Vec3::Y * 24.0),
        |rig, _| rig.character.launch(Vec3::Y * 5.0),
        |rig, _| rig.physics.step(),
        |rig, _| {
            let world = World::new(rig.physics.query_pipeline());
            assert!(rig.character.resize(&mut rig.settings, 1.0, 0.25, &world, &mut rig.scratch));
        },
    ];
    for (index, deed) in deeds.into_iter().enumerate() {
        for (plain, carried) in rigs().zip(rigs()) {
            let [plain, carried] = [(plain, false), (carried, true)].map(|(mut rig, carries)| {
                // A ferry goes one way, and a beam at the height of the head pushes the other.
                rig.add_moving(block([-5.0, 19.0, -5.0], [5.0, 20.0, 5.0]), [4.0, 0.0, 0.0]);
                rig.add_moving(block([0.3, 21.1, -5.0], [1.0, 21.4, 5.0]), [-3.0, 0.0, 0.0]);
                rig.settings.body.crouch_height = 1.0;
                rig.place([0.0, 20.0, 0.0]);
                rig.hold(IDLE, 0.1);
                rig.physics.step();
                let (dt, mut input) = (1.0 / rig.hz, Input::default());
                if carries {
                    let world = World::new(rig.physics.query_pipeline());
                    _ = rig.character.carry(&rig.settings, dt, &world, &mut rig.scratch);
                }
                deed(&mut rig, &mut input);
                let world = World::new(rig.physics.query_pipeline());
                rig.character.tick(&rig.settings, input, dt, &world, &mut rig.scratch);
                rig.feet()
            });
            assert!(plain.distance(carried) < 0.002, "deed {index}: {carried} for {plain}");
        }
    }
}

#[test]
fn both_characters_feel_a_stomp_and_the_lower_does_not_carry() {
    for mut game in games() {
        let ids = [game.add_member([0.0; 3], 0.0, 0.0), game.add_member([0.0, 2.5, 0.0], 0.0, 0.0)];
        game.play(1.0);
        let [lower, upper] = [0, 1].map(|index| game.members[index].character.contacts());
        assert_eq!([upper.stomping, lower.stomped_by], ids.map(Some));
        assert!(game.members.iter().all(|member| member.count(Event::Stomp) == 1));
        game.members[0].forward = 1.0;
        game.play(1.0);
        let [lower, upper] = [0, 1].map(|index| game.members[index].character.feet());
        assert!(lower.z < -2.0 && upper.z > -0.1 && upper.y < 0.01, "{}: {lower} {upper}", game.label());
        assert!(
            game.members
                .iter()
                .all(|member| [Event::Stomp, Event::Bump].map(|it| member.count(it)) == [1, 0])
        );
    }
}

#[test]
fn a_stack_of_characters_rides_a_lift_up_and_down_in_either_order() {
    for (levels, speed) in
        [[0, 1, 2], [2, 1, 0], [1, 2, 0]].into_iter().flat_map(|order| [(order, 2.0), (order, -2.0)])
    {
        for mut game in games() {
            let body = RigidBodyBuilder::kinematic_velocity_based();
            let (lift, _) = game.physics.insert(body, block([-2.0, 9.0, -2.0], [2.0, 10.0, 2.0]));
            for level in levels {
                game.add_member([0.0, 10.0 + 1.58 * level as f32, 0.0], 0.0, 0.0);
            }
            game.play(0.3);
            game.members.iter_mut().for_each(|member| member.events.clear());
            game.physics.bodies[lift].set_linvel(Vec3::Y * speed, true);
            game.play(2.0);
            for (level, Member { character, events, .. }) in levels.into_iter().zip(&game.members) {
                let expected = Vec3::Y * (10.0 + 2.0 * speed + 1.58 * level as f32);
                let rides = character.feet().abs_diff_eq(expected, 0.15) && events.is_empty();
                assert!(
                    rides,
                    "{}, {levels:?} at {speed}: {} after {events:?}",
                    game.label(),
                    character.feet()
                );
            }
        }
    }
}

#[test]
fn a_rider_that_is_off_centre_stays_on_a_head_that_a_lift_raises() {
    let cases = [(0.001, 2.5), (0.05, 0.5), (0.05, 6.0), (0.2, 2.0)];
    for ((offset, speed), levels) in cases.into_iter().flat_map(|case| [(case, [0, 1]), (case, [1, 0])]) {
        let placings = [Placing::Late, Placing::AtOnce, Placing::Twice];
        for (mut game, placing) in
            placings.into_iter().flat_map(|it| games().step_by(2).map(move |game| (game, it)))
        {
            let body = RigidBodyBuilder::kinematic_velocity_based();
            let (lift, _) = game.physics.insert(body, block([-2.0, 9.0, -2.0], [2.0, 10.0, 2.0]));
            for level in levels {
                game.add_member([offset * level as f32, 10.0 + 1.58 * level as f32, 0.0], 0.0, 0.0);
            }
            game.placing = placing;
            game.play(0.3);
            game.physics.bodies[lift].set_linvel(Vec3::Y * speed, true);
            game.play(4.0);
            let feet = game.members[levels[1]].character.feet();
            let rides = (feet.x - offset).abs() < 0.002 && feet.y > 11.2 + 4.0 * speed;
            assert!(rides, "{}, {levels:?}, {offset} off at {speed}: {feet}", game.label());
        }
    }
}

#[test]
fn a_stack_on_a_lift_that_turns_back_or_stops_fires_no_event() {
    let eased: fn(f32) -> f32 = |seconds| 6.0 * (seconds * std::f32::consts::PI).sin();
    let speeds = [eased, |seconds| [6.0, -6.0, 0.0, -2.0, 2.0][(2.0 * seconds) as usize % 5]];
    let orders = [[0, 1, 2], [0, 2, 1], [1, 2, 0], [2, 1, 0]];
    for (levels, speed) in orders.into_iter().flat_map(|levels| speeds.map(|speed| (levels, speed))) {
        for (mut game, placing) in games().zip([Placing::AtOnce, Placing::Twice].into_iter().cycle()) {
            let (body, dt) =
                (RigidBodyBuilder::kinematic_velocity_based(), game.physics.integration_parameters.dt);
            let (lift, _) = game.physics.insert(body, block([-2.0, 9.0, -2.0], [2.0, 10.0, 2.0]));
            for level in levels {
                game.add_member([0.0, 10.0 + 1.58 * level as f32, 0.0], 0.0, 0.0);
            }
            game.placing = placing;
            game.play(0.3);
            game.members.iter_mut().for_each(|member| member.events.clear());
            for tick in 0..(3.0 / dt) as usize {
                game.physics.bodies[lift].set_linvel(Vec3::Y * speed(tick as f32 * dt), true);
                game.play(dt);
            }
            for member in &game.members {
                assert_eq!(member.events, [], "{}, {levels:?}", game.label());
            }
        }
    }
}

#[test]
fn both_feel_a_stomp_on_a_lift_that_sinks() {
    for (mut game, placing) in games().zip([Placing::AtOnce, Placing::Twice].into_iter().cycle()) {
        let lift = RigidBodyBuilder::kinematic_velocity_based().linvel(Vec3::NEG_Y * 3.0);
        game.physics.insert(lift, block([-2.0, 9.0, -2.0], [2.0, 10.0, 2.0]));
        game.add_member([0.0, 10.0, 0.0], 0.0, 0.0);
        game.add_member([0.0, 12.5, 0.0], 0.0, 0.0);
        game.placing = placing;
        game.play(2.0);
        assert!(game.members.iter().all(|member| member.count(Event::Stomp) == 1), "{}", game.label());
    }
}
