//! Crates on moving platforms, next to a character that has a body.

use crate::rig::{MENDED, Rig, block, run};
use surefoot_controller::dim2::{Character, Controller, Input, World};
use surefoot_controller::rapier2d::prelude::*;

/// A character at `feet` on a deck that goes at `velocity`, and a crate of `mass` at `x`.
struct Hold {
    rig: Rig,
    own: ColliderHandle,
    deck: RigidBodyHandle,
    cargo: RigidBodyHandle,
}

impl Hold {
    fn new(controller: Controller, hz: f32, velocity: Vector, feet: [f32; 2], x: f32, mass: f32) -> Self {
        let mut rig = Rig::new(controller, feet, []).at_rate(hz);
        let deck = RigidBodyBuilder::kinematic_velocity_based().linvel(velocity);
        let deck = rig.physics.insert(deck, block([-40.0, -1.0], [40.0, 0.0])).0;
        let cargo = RigidBodyBuilder::dynamic().translation(Vector::new(x, 0.5)).linvel(velocity);
        let cargo =
            rig.physics.insert(cargo.lock_rotations(), ColliderBuilder::cuboid(0.5, 0.5).mass(mass)).0;
        let body = RigidBodyBuilder::kinematic_position_based().translation(Vector::Y * 99.0);
        let own = rig.physics.insert(body, ColliderBuilder::default()).1;
        Self { rig, own, deck, cargo }
    }

    /// Plays a tick, and returns where the crate is on the deck.
    fn tick(&mut self, input: Input) -> Vector {
        let (dt, Rig { physics, settings, character, scratch, .. }) = (self.rig.dt(), &mut self.rig);
        physics.step();
        character.tick(settings, input, dt, &World::new(physics.query_pipeline()).without(self.own), scratch);
        let PhysicsWorld { bodies, colliders, broad_phase, .. } = physics;
        World::push_bodies(scratch, bodies, colliders, 20.0);
        World::place_body(character, settings, self.own, bodies, colliders, broad_phase);
        bodies[self.cargo].translation() - bodies[self.deck].translation()
    }
}

fn crouching(crouch: bool) -> Input {
    let mut input = run(0.0);
    input.crouch = crouch;
    input
}

#[test]
fn a_rider_does_not_hold_down_the_crate_that_it_stands_or_crouches_on() {
    for (controller, hz) in MENDED.into_iter().flat_map(|each| [30.0, 60.0, 240.0].map(|hz| (each, hz))) {
        for velocity in [Vector::ZERO, Vector::Y * 2.0, Vector::new(-3.0, 5.0)] {
            let mut hold = Hold::new(controller, hz, velocity, [0.0, 1.0], 0.0, 20.0);
            hold.rig.settings.body.crouch_height = 0.5;
            let worst = (0..2 * hz as u32)
                .map(|tick| hold.tick(crouching(tick % 20 > 9)).distance(Vector::Y * 0.5))
                .fold(0.0, f32::max);
            assert!(worst < 0.005 && hold.rig.is_grounded(), "{controller:?}, {hz} Hz, {velocity}: {worst}");
        }
    }
}

#[test]
fn a_crate_is_pushed_over_a_ferry_as_over_still_ground() {
    for controller in [Controller::Rays, Controller::ShapeCast, Controller::Rapier] {
        for (hz, way, mass) in
            [(30.0, 1.0, 20.0), (60.0, -1.0, 20.0), (60.0, -1.0, 100.0), (240.0, 1.0, 100.0)]
        {
            let [still, slow, fast] = [0.0, 1.0, 7.0].map(|speed| {
                let mut hold = Hold::new(controller, hz, Vector::X * speed, [0.0; 2], 2.0 * way, mass);
                (0..2 * hz as u32).fold(0.0, |_, _| hold.tick(run(way)).x * way - 2.0)
            });
            let is_same = [slow, fast].iter().all(|gone| (gone / still - 1.0).abs() < 0.05);
            assert!(
                still > 1.0 && is_same,
                "{controller:?}, {hz} Hz, {way}, {mass} kg: {still}, {slow}, {fast}"
            );
        }
    }
}

#[test]
fn a_ferry_does_not_ram_its_rider_through_a_heavy_crate_on_the_quay() {
    for controller in MENDED {
        let mut hold = Hold::new(controller, 60.0, Vector::X * 4.0, [0.0; 2], 3.0, 2000.0);
        hold.rig.physics.colliders.insert(block([2.8, 0.1], [9.0, 0.3]));
        let cargo = &mut hold.rig.physics.bodies[hold.cargo];
        cargo.set_translation(Vector::new(3.0, 0.8), true);
        cargo.set_linvel(Vector::ZERO, true);
        (0..120).for_each(|_| _ = hold.tick(run(0.0)));
        let (cargo, rider) = (hold.rig.physics.bodies[hold.cargo].translation().x, hold.rig.feet().x);
        assert!((cargo - 3.0).abs() < 0.01 && (rider - 2.0).abs() < 0.02, "{controller:?}: {cargo}, {rider}");
    }
}

#[test]
fn a_crate_on_a_belt_stops_at_a_character_that_a_wall_holds() {
    for (controller, speed) in MENDED.into_iter().flat_map(|each| [(each, 1.0), (each, 3.0)]) {
        let mut hold = Hold::new(controller, 60.0, Vector::X * speed, [0.0; 2], -2.0, 20.0);
        hold.rig.physics.colliders.insert(block([0.6, 0.1], [2.0, 3.0]));
        (0..180).for_each(|_| _ = hold.tick(run(0.0)));
        let gap = hold.rig.feet().x - hold.rig.physics.bodies[hold.cargo].translation().x - 1.0;
        assert!(gap.abs() < 0.02, "{controller:?}, {speed}: {gap}");
    }
}

#[test]
fn a_push_goes_by_a_dynamic_deck_and_not_by_what_moves_under_it() {
    for controller in MENDED {
        let [still, raft, over_a_belt] = [(0.0, 0.0), (3.0, 0.0), (0.0, -5.0)].map(|(speed, belt)| {
            let mut hold = Hold::new(controller, 60.0, Vector::X * speed, [0.0; 2], 2.0, 0.01);
            let deck = &mut hold.rig.physics.bodies[hold.deck];
            deck.set_body_type(RigidBodyType::Dynamic, true);
            deck.set_locked_axes(LockedAxes::ROTATION_LOCKED | LockedAxes::TRANSLATION_LOCKED_Y, true);
            let belt = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * belt);
            hold.rig.physics.insert(belt, block([-40.0, -3.0], [40.0, -1.5]));
            (0..120).fold(0.0, |_, _| hold.tick(run(1.0)).x - 2.0)
        });
        let is_same = [raft, over_a_belt].iter().all(|gone| (gone / still - 1.0).abs() < 0.02);
        assert!(still > 5.0 && is_same, "{controller:?}: {still}, {raft}, {over_a_belt}");
    }
}

#[test]
fn a_crate_on_two_heads_is_lifted_once() {
    for controller in MENDED {
        let mut rig = Rig::new(controller, [0.0, 0.0], []);
        let (dt, Rig { physics, settings, scratch, .. }) = (rig.dt(), &mut rig);
        let lift = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::Y * 6.0);
        physics.insert(lift, block([-9.0, -1.0], [9.0, 0.0]));
        let plank = RigidBodyBuilder::dynamic().translation(Vector::Y * 1.25).gravity_scale(0.0);
        let plank = physics.insert(plank, ColliderBuilder::cuboid(3.0, 0.25)).0;
        physics.step();
        for x in [-1.0, 1.0] {
            let mut character = Character::new([x, 0.0]);
            character.tick(settings, Input::default(), dt, &World::new(physics.query_pipeline()), scratch);
            World::push_bodies(scratch, &mut physics.bodies, &physics.colliders, 20.0);
        }
        let rise = physics.bodies[plank].translation().y - 1.25;
        assert!((rise - 6.0 * dt).abs() < 0.002, "{controller:?}: {rise}");
    }
}

#[test]
fn a_walk_onto_a_crate_that_is_a_hair_higher_does_not_drive_it_along() {
    for (controller, hz) in MENDED.into_iter().flat_map(|each| [30.0, 60.0, 240.0].map(|hz| (each, hz))) {
        for (way, hair) in [(1.0, 0.0003), (-1.0, 0.0008)] {
            // It starts against the top of the crate's side, on a ledge beside it.
            let mut hold = Hold::new(controller, hz, Vector::ZERO, [0.0, 1.0 - hair], way, 20.0);
            hold.rig.physics.colliders.insert(block([-0.49, 0.5], [0.49, 1.0 - hair]));
            (0..3).for_each(|_| _ = hold.tick(run(0.0)));
            let gone = (0..(0.25 * hz) as u32).fold(0.0, |_, _| hold.tick(run(way)).x - way);
            assert!(gone.abs() < 0.005, "{controller:?}, {hz} Hz, {way}: {gone}");
            assert!(hold.rig.feet().x * way > 0.7, "{controller:?}, {hz} Hz, {way}: {}", hold.rig.feet());
        }
    }
}

#[test]
fn a_thrown_ball_bounces_off_and_neither_shoves_nor_carries() {
    let throws = [(5.0, 0.0), (-15.0, 0.0), (-30.0, 0.0), (15.0, 4.0), (30.0, 4.0)];
    for (controller, hz) in MENDED.into_iter().flat_map(|each| [30.0, 60.0, 144.0].map(|hz| (each, hz))) {
        for ((speed, ferry), height) in throws.into_iter().flat_map(|it| [0.12, 0.4, 0.95].map(|y| (it, y))) {
            let mut hold = Hold::new(controller, hz, Vector::X * ferry, [0.0; 2], 30.0, 20.0);
            hold.tick(run(0.0));
            let start = hold.rig.feet() + Vector::new(-2.07 * f32::signum(speed), height);
            let thrown = RigidBodyBuilder::dynamic().translation(start).linvel(Vector::X * (speed + ferry));
            let ball = ColliderBuilder::ball(0.1).mass(0.05).restitution(0.5);
            let ball = hold.rig.physics.insert(thrown.gravity_scale(0.0), ball).0;
            let label = format!("{controller:?}, {hz} Hz, {speed} at {height}, ferry {ferry}");
            for _ in 0..hz as u32 {
                hold.tick(run(0.0));
                let moved = hold.rig.feet() - hold.rig.physics.bodies[hold.deck].translation();
                assert!(moved.length() < 0.002, "{label}: {moved}");
            }
            let ahead = (hold.rig.physics.bodies[ball].translation() - hold.rig.feet()).x * speed.signum();
            assert!(ahead < -0.59, "{label}: {ahead}");
        }
    }
}

#[test]
fn a_ball_that_rolls_into_a_runners_back_is_stopped_by_it() {
    for (controller, hz) in MENDED.into_iter().flat_map(|each| [30.0, 60.0, 144.0].map(|hz| (each, hz))) {
        for (radius, speed) in [(0.5, 9.0), (0.1, 14.0), (0.3, 7.5)] {
            let mut hold = Hold::new(controller, hz, Vector::ZERO, [-20.0, 0.0], 30.0, 20.0);
            (0..hz as u32).for_each(|_| _ = hold.tick(run(1.0)));
            let from = hold.rig.feet();
            let ball = RigidBodyBuilder::dynamic().translation(from + Vector::new(-1.5, radius));
            let ball = ball.linvel(Vector::X * speed).angvel(-speed / radius);
            let ball = hold.rig.physics.insert(ball, ColliderBuilder::ball(radius).mass(100.0)).0;
            (0..2 * hz as u32).for_each(|_| _ = hold.tick(run(1.0)));
            let (gone, left) = (hold.rig.feet().x - from.x, hold.rig.physics.bodies[ball].linvel().length());
            assert!(
                (gone - 12.0).abs() < 0.01 && left < 6.0,
                "{controller:?}, {hz} Hz, {speed}: {gone}, {left}"
            );
        }
    }
}

#[test]
fn a_push_from_inside_a_cart_neither_drives_nor_brakes_it() {
    for (controller, hz) in MENDED.into_iter().flat_map(|each| [30.0, 144.0].map(|hz| (each, hz))) {
        // It pushes the cart's wall, or a crate that is against that wall and may be heavier than the cart.
        let loads = [(-3.0, 20.0), (1.5, 20.0), (1.5, 100.0)];
        for ((cargo, mass), speed) in
            loads.into_iter().flat_map(|it| [0.0, 5.0, -5.0].map(|speed| (it, speed)))
        {
            let mut hold = Hold::new(controller, hz, Vector::X * speed, [0.0; 2], cargo, mass);
            let PhysicsWorld { bodies, colliders, .. } = &mut hold.rig.physics;
            bodies[hold.deck].set_body_type(RigidBodyType::Dynamic, true);
            bodies[hold.deck]
                .set_locked_axes(LockedAxes::ROTATION_LOCKED | LockedAxes::TRANSLATION_LOCKED_Y, true);
            colliders.insert_with_parent(block([2.0, 0.0], [2.5, 2.0]), hold.deck, bodies);
            (0..3 * hz as u32).for_each(|_| _ = hold.tick(run(1.0)));
            let deck = &hold.rig.physics.bodies[hold.deck];
            let (gain, walked) = (deck.linvel().x - speed, hold.rig.feet().x - deck.translation().x);
            assert!(
                gain.abs() < 0.05 && walked > 0.4,
                "{controller:?}, {hz} Hz, {cargo}, {mass} kg, {speed}: {gain}"
            );
        }
    }
}
