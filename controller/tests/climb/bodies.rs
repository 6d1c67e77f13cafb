//! Dynamic bodies that a character pushes, or is pushed against.

use crate::neighbours::{FULL_SPEED_MASS, Game, Placing, games};
use crate::rig::*;
use surefoot_controller::Event;
use surefoot_controller::dim3::{Input, State, World};
use surefoot_controller::glam::Vec3;
use surefoot_controller::rapier3d::prelude::*;

impl Game {
    /// How deep the box or ball `collider` is in the first member, by where its body is now.
    fn depth_of(&self, collider: ColliderHandle) -> f32 {
        let (other, body) = (&self.physics.colliders[collider], self.settings.body);
        let pose = self.physics.bodies[other.parent().expect("it has a body")].position();
        let on_axis = |step: u16| {
            let height = body.radius + (body.height - 2.0 * body.radius) * f32::from(step) / 64.0;
            self.members[0].character.feet() + Vec3::Y * height
        };
        let distances = (0..=64).map(|step| other.shape().distance_to_point(pose, on_axis(step), true));
        body.radius - distances.fold(f32::MAX, f32::min)
    }

    /// Adds a member between a ram, which comes at `speed`, and a crate of `mass`. Returns the crate.
    fn add_ram_and_crate(&mut self, speed: f32, mass: f32) -> ColliderHandle {
        self.add_member([0.0; 3], 0.0, 0.0);
        let ram = RigidBodyBuilder::kinematic_velocity_based().linvel(Vec3::X * speed);
        let cargo = RigidBodyBuilder::dynamic().lock_rotations();
        self.physics.insert(ram, block([-3.0, 0.05, -3.0], [-0.5, 4.0, 3.0]));
        let cargo = cargo.translation(Vec3::new(1.0, 1.5, 0.0));
        self.physics.insert(cargo, ColliderBuilder::cuboid(0.5, 1.5, 2.0).mass(mass)).1
    }
}

#[test]
fn a_thrown_ball_moves_a_character_only_if_it_is_heavy() {
    for (mass, is_moved) in [(0.05, false), (0.4, false), (4.0, false), (400.0, true)] {
        for mut game in games() {
            game.add_member([0.0; 3], 0.0, 0.0);
            let thrown =
                RigidBodyBuilder::dynamic().translation(Vec3::new(0.03, 1.0, -1.07)).linvel(Vec3::Z * 15.0);
            game.physics.insert(thrown, ColliderBuilder::ball(0.1).mass(mass));
            game.play(1.0);
            let furthest = game.members[0].path.iter().map(|feet| feet.length()).fold(0.0, f32::max);
            assert_eq!(furthest > 0.002, is_moved, "{mass} kg, {}: {furthest}", game.label());
        }
    }
}

#[test]
fn a_fast_ball_that_ends_a_step_under_the_axis_is_not_ridden() {
    for (speed, height) in [15.0, 22.0].into_iter().flat_map(|speed| [(speed, 0.1), (speed, 0.17)]) {
        for mut game in games() {
            game.add_member([0.0; 3], 0.0, 0.0);
            game.play(0.1);
            let start = Vec3::new(0.0, height, -speed / 30.0);
            let thrown = RigidBodyBuilder::dynamic().translation(start).linvel(Vec3::Z * speed);
            game.physics.insert(thrown, ColliderBuilder::ball(0.1).mass(0.05));
            game.play(1.0);
            let furthest = game.members[0].path.iter().map(|feet| feet.length()).fold(0.0, f32::max);
            assert!(furthest < 0.002, "{speed} m/s at {height}, {}: {furthest}", game.label());
        }
    }
}

#[test]
fn a_bullet_from_behind_does_not_carry_a_runner() {
    for speed in [8.0, 14.0, 20.0] {
        for mut game in games().filter(|game| matches!(game.placing, Placing::AtOnce)) {
            game.add_member([0.0; 3], 0.0, 1.0);
            game.play(1.0);
            let from = game.members[0].character.feet();
            let bullet = RigidBodyBuilder::dynamic().translation(from + Vec3::new(0.0, 0.7, 1.03));
            let bullet = bullet.linvel(Vec3::NEG_Z * speed).gravity_scale(0.0);
            game.physics.insert(bullet, ColliderBuilder::ball(0.06).mass(0.02));
            game.play(1.0);
            let gone = game.members[0].character.feet().distance(from);
            // One that has passed the axis comes out in front, and is in the way for a tick.
            assert!((2.89..3.01).contains(&gone), "{speed} m/s, {}: {gone}", game.label());
        }
    }
}

#[test]
fn a_push_from_inside_a_sledge_does_not_drive_it() {
    for mut game in games().filter(|game| matches!(game.placing, Placing::AtOnce)) {
        game.add_member([0.0, 0.3, 0.0], 0.0, 1.0);
        let bed = block([-1.0, 0.0, -1.5], [1.0, 0.3, 1.5]).mass(100.0);
        let (sledge, _) = game.physics.insert(RigidBodyBuilder::dynamic(), bed);
        let wall = block([-1.0, 0.3, -1.5], [1.0, 2.0, -1.3]).mass(1.0);
        game.physics.colliders.insert_with_parent(wall, sledge, &mut game.physics.bodies);
        game.play(2.0);
        let (gone, feet) =
            (game.physics.bodies[sledge].translation().length(), game.members[0].character.feet());
        assert!(gone < 0.05 && feet.z < -1.0, "{}: {gone}, {feet}", game.label());
    }
}

#[test]
fn a_wave_that_spawns_in_a_heap_is_not_crushed() {
    for mut game in games().filter(|game| matches!(game.placing, Placing::AtOnce)) {
        let mut rng = fastrand::Rng::with_seed(3);
        (0..8).for_each(|_| _ = game.add_member([rng.f32(), 0.0, rng.f32()], 0.0, 0.0));
        game.play(1.0);
        assert!(game.members.iter().all(|member| member.count(Event::Crushed) == 0), "{}", game.label());
    }
}

#[test]
fn a_light_ball_is_out_of_the_character_by_the_end_of_each_tick() {
    for speed in [4.0, 9.0, 15.0] {
        for mut game in games() {
            game.add_member([0.0; 3], 0.0, 0.0);
            let thrown =
                RigidBodyBuilder::dynamic().translation(Vec3::new(0.03, 1.2, -0.93)).linvel(Vec3::Z * speed);
            let (_, ball) = game.physics.insert(thrown, ColliderBuilder::ball(0.1).mass(0.4));
            let dt = game.physics.integration_parameters.dt;
            let depths = (0..(0.5 / dt) as u32).map(|_| (game.play(dt), game.depth_of(ball)).1);
            let deepest = depths.fold(f32::MIN, f32::max);
            assert!((-0.02..0.02).contains(&deepest), "{speed} m/s, {}: {deepest}", game.label());
        }
    }
}

#[test]
fn a_character_that_is_rammed_against_a_crate_takes_it_along() {
    for (speed, mass) in [(1.0, 1.0), (3.0, 20.0), (6.0, 200.0)] {
        for mut game in games().filter(|game| matches!(game.placing, Placing::AtOnce)) {
            let (dt, cargo) = (game.physics.integration_parameters.dt, game.add_ram_and_crate(speed, mass));
            for _ in 0..(1.0 / dt).round() as u32 {
                game.play(dt);
                let depth = game.depth_of(cargo);
                assert!(depth < 0.02, "{mass} kg, {}: {depth}", game.label());
            }
            let (member, label) = (&game.members[0], game.label());
            assert!((member.character.feet().x - (speed - 0.25)).abs() < 0.01, "{mass} kg, {label}");
            assert_eq!(member.count(Event::Crushed), 0, "{mass} kg, {label}");
        }
    }
}

#[test]
fn a_crate_is_rammed_on_past_what_is_loose_or_does_not_collide_with_it() {
    let for_players = InteractionGroups::all().with_filter(Group::NONE);
    let behind = || ColliderBuilder::cuboid(0.1, 0.3, 0.3).translation(Vec3::new(1.6, 0.3, 1.0));
    for other in
        [behind().mass(0.1), behind().mass(30.0), behind().mass(9000.0).collision_groups(for_players)]
    {
        for mut game in games().filter(|game| matches!(game.placing, Placing::AtOnce)) {
            game.add_ram_and_crate(3.0, 20.0);
            let body = RigidBodyBuilder::dynamic().gravity_scale(0.0).lock_rotations();
            game.physics.insert(body, other.clone());
            game.play(1.0);
            let (member, label) = (&game.members[0], game.label());
            assert!((member.character.feet().x - 2.75).abs() < 0.01, "{label}: {}", member.character.feet());
            assert_eq!(member.count(Event::Crushed), 0, "{label}");
        }
    }
}

#[test]
fn a_character_that_is_rammed_against_a_crate_with_no_room_stays_out_of_it_and_is_crushed() {
    for (speed, mass) in [(1.0, 1.0), (3.0, 20.0), (6.0, 200.0)] {
        for mut game in games().filter(|game| matches!(game.placing, Placing::AtOnce)) {
            let (dt, cargo) = (game.physics.integration_parameters.dt, game.add_ram_and_crate(speed, mass));
            game.physics.colliders.insert(block([1.5, 0.0, -9.0], [3.0, 9.0, 9.0]));
            for _ in 0..(1.0 / speed / dt).round() as u32 {
                game.play(dt);
                let depth = game.depth_of(cargo);
                assert!(depth < 0.02, "{mass} kg, {}: {depth}", game.label());
            }
            assert!(game.members[0].character.is_crushed(), "{mass} kg, {}", game.label());
        }
    }
}

#[test]
fn a_football_gives_way() {
    for mut game in games() {
        game.settings.body.step_height = 0.25;
        game.add_member([0.0; 3], 0.0, 1.0);
        let football = RigidBodyBuilder::dynamic().translation(Vec3::new(0.0, 0.11, -1.0));
        let (ball, _) = game.physics.insert(football, ColliderBuilder::ball(0.11).mass(0.43));
        game.play(2.0);
        let (feet, ball) = (game.members[0].character.feet(), game.physics.bodies[ball].translation());
        assert!(feet.z < -5.0 && ball.z < feet.z, "{}: {feet} {ball}", game.label());
        assert!(game.members[0].path.iter().all(|feet| feet.y < 0.01));
        assert_eq!(game.members[0].count(Event::Wall), 0, "{}", game.label());
    }
}

#[test]
fn a_crate_is_pushed_more_slowly_the_heavier_it_is_and_climbed_only_if_it_cannot_be() {
    for rig in rigs().step_by(5) {
        let pushed = [20.0, 40.0, 240.0, 260.0].map(|mass| {
            let mut rig = Rig { settings: rig.settings, ..Rig::new(rig.character.yaw(), rig.hz) };
            rig.add(block([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]));
            let start = Pose::from_rotation(rig.turn) * Pose::from_translation(Vec3::new(0.0, 0.5, -1.0));
            let collider = ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(mass).friction(0.3);
            let (body, _) =
                rig.physics.insert(RigidBodyBuilder::dynamic().pose(start).lock_rotations(), collider);
            for _ in 0..rig.hz as u32 {
                rig.tick(Input::new(0.0, 1.0, false));
                World::push_bodies(
                    &rig.scratch,
                    &mut rig.physics.bodies,
                    &rig.physics.colliders,
                    FULL_SPEED_MASS,
                );
            }
            rig.check(rig.events.contains(&Event::Grab) == (mass > 250.0), &format!("{mass} kg"));
            rig.physics.bodies[body].translation().distance(start.translation)
        });
        let [light, twice, heavy, fixed] = pushed;
        let is_by_mass = (1.5..2.2).contains(&light) && (0.45..0.6).contains(&(twice / light));
        assert!(is_by_mass && (0.05..0.25).contains(&heavy) && fixed < 0.002, "{}: {pushed:?}", rig.label);
    }
}

#[test]
fn a_mantle_ends_on_a_body_only_if_that_is_too_heavy_to_push() {
    for mass in [20.0, 900.0] {
        for mut game in games() {
            game.physics.colliders.insert(block([-5.0, 0.0, -9.0], [5.0, 1.0, -1.0]));
            let slab = RigidBodyBuilder::dynamic().translation(Vec3::new(0.0, 1.1, -3.0));
            game.physics.insert(slab, ColliderBuilder::cuboid(2.0, 0.1, 2.0).mass(mass));
            game.add_member([0.0; 3], 0.0, 1.0);
            game.play(2.0);
            assert_eq!(
                game.members[0].path.iter().any(|feet| feet.y > 1.19),
                mass > 250.0,
                "{}",
                game.label()
            );
        }
    }
}

#[test]
fn the_obstacle_is_the_ceiling_or_the_wall_that_stopped_it() {
    let mut rig = Rig::new(37.0, 60.0);
    rig.add(block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]));
    let wall = rig.add(block([-9.0, 0.0, -9.0], [9.0, 9.0, -1.0]).user_data(SMOOTH));
    let roof = rig.add(block([-9.0, 2.0, -9.0], [9.0, 9.0, 9.0]).user_data(SMOOTH));
    rig.hold(FORWARD, 0.1);
    assert_eq!(rig.character.obstacle(), None);
    rig.hold(FORWARD, 1.0);
    assert_eq!((rig.character.obstacle(), rig.character.state()), (Some(wall.into()), State::Free));
    assert!((0..20).any(|_| rig.tick(Input::new(0.0, 1.0, true)).contains(Event::Ceiling)));
    assert_eq!(rig.character.obstacle(), Some(roof.into()));
}

#[test]
fn a_heavy_crate_stays_when_a_character_walks_off_it() {
    for (mass, size, yaw) in [(500.0, 1.0, 0.0), (300.0, 0.6, 40.0), (2000.0, 1.5, 100.0), (60.0, 1.0, 0.0)] {
        for mut game in games().filter(|game| matches!(game.placing, Placing::AtOnce)) {
            let body = RigidBodyBuilder::dynamic().translation(Vec3::Y * size / 2.0);
            let (cargo, _) = game
                .physics
                .insert(body, ColliderBuilder::cuboid(size / 2.0, size / 2.0, size / 2.0).mass(mass));
            game.add_member([0.0, size, 0.0], yaw, 0.0);
            game.play(0.5);
            game.members[0].forward = 1.0;
            game.play(2.0);
            let moved = game.physics.bodies[cargo].translation().with_y(0.0).length();
            let is_off = game.members[0].character.feet().y < 0.01;
            assert!(moved < 0.01 && is_off, "{}: {mass} kg went {moved}", game.label());
        }
    }
}
