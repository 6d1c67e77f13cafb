//! The layer that a game talks to: intents, moves and questions.

use crate::rig::*;
use surefoot_controller::dim3::{Character, Input, Intent, Scratch, Settings, State, World};
use surefoot_controller::glam::Vec3;
use surefoot_controller::{Event, Events};

pub const JUMP: fn() -> Input = || Input::new(0.0, 0.0, true);

pub fn held(y: f32, edit: impl FnOnce(&mut Input)) -> Input {
    let mut input = Input::new(0.0, y, false);
    edit(&mut input);
    input
}

pub fn settled() -> impl Iterator<Item = Rig> {
    wide_rigs().map(|mut rig| {
        rig.hold(IDLE, 0.1);
        rig
    })
}

impl Rig {
    fn ask<T>(&mut self, ask: impl FnOnce(&mut Character, &mut Settings, &World, &mut Scratch) -> T) -> T {
        ask(
            &mut self.character,
            &mut self.settings,
            &World::new(self.physics.query_pipeline()),
            &mut self.scratch,
        )
    }

    pub fn advance(&mut self, intent: Intent) -> Events {
        self.physics.step();
        self.ask(|hero, settings, world, scratch| hero.advance(settings, intent, world, scratch))
    }

    pub fn move_by(&mut self, by: [f32; 3]) -> Events {
        self.advance(Intent::new(self.turn * Vec3::from(by), 1.0 / self.hz))
    }

    pub fn peak(&mut self, input: Input, seconds: f32) -> f32 {
        let mut peak = f32::MIN;
        self.hold_each(input, seconds, |rig| peak = peak.max(rig.feet().y));
        peak
    }

    pub fn count(&self, event: Event) -> usize {
        self.events.iter().filter(|&&each| each == event).count()
    }

    pub fn teleport(&mut self, feet: [f32; 3]) {
        self.character.teleport(self.turn * Vec3::from(feet));
    }
}

#[test]
fn steer_and_advance_are_a_tick_and_the_intent_says_how_far_that_goes() {
    for (mut rig, mut twin) in settled().zip(settled()) {
        for rig in [&mut rig, &mut twin] {
            rig.add(block([-9.0, 0.0, -9.0], [9.0, 30.0, -6.0]));
        }
        for tick in 0..(5.0 * rig.hz) as usize {
            let (input, from) = (Input::new(0.1, 1.0, (10..30).contains(&tick)), rig.character.feet());
            let intent = rig.character.steer(&rig.settings, input, 1.0 / rig.hz);
            let (was_climbing, events) = (rig.character.animation().climb_rate > 0.0, rig.advance(intent));
            assert_eq!((events, rig.character), (twin.tick(input), twin.character), "{}", rig.label);
            let is_unhindered = (rig.feet().z > -5.0 && !events.contains(Event::Land))
                || (was_climbing && rig.feet().y > 1.0);
            rig.check(
                !is_unhindered || intent.displacement().abs_diff_eq(rig.character.feet() - from, 1e-4),
                "another move",
            );
        }
        rig.check_state(State::OnWall);
    }
}

#[test]
fn a_displacement_of_the_games_own_walks_flies_and_takes_no_wall() {
    for mut rig in settled() {
        rig.add(block([-9.0, 0.0, -9.0], [9.0, 30.0, -6.0]));
        rig.move_by([2.0, -1.0, 0.0]);
        rig.check(rig.feet().abs_diff_eq(Vec3::X * 2.0, 1e-3) && rig.character.contacts().below, "no walk");
        rig.move_by([0.0, 3.0, 0.0]);
        (0..rig.hz as usize).for_each(|_| _ = rig.move_by([0.0, 0.0, -500.0]));
        let (contacts, at_wall) =
            (rig.character.contacts(), Vec3::new(2.0, 3.0, rig.settings.body.radius - 6.0));
        rig.check(
            contacts.beside && !contacts.below && rig.feet().abs_diff_eq(at_wall, 0.1),
            "not at the wall",
        );
        assert!(!rig.tick(JUMP()).contains(Event::Jump), "the coyote time did not run out");
        assert!(rig.move_by([0.0, -50.0, 0.0]).contains(Event::Land));
    }
}

#[test]
fn a_direction_in_the_world_is_walked_at_once_and_then_faced_and_climbed() {
    for mut rig in settled() {
        rig.add(block([4.0, 0.0, -9.0], [9.0, 30.0, 9.0]));
        rig.hold_each(Input::towards(rig.turn * Vec3::X, false), 3.0, |rig| {
            rig.check_near("z", rig.feet().z, 0.0, 0.005);
        });
        rig.check(rig.facing().abs_diff_eq(Vec3::X, 1e-3) && rig.feet().y > 2.0, "no climb");
        rig.check(rig.character.facing().abs_diff_eq(rig.turn * Vec3::X, 1e-3), "another facing");
    }
}

#[test]
fn it_stays_crouched_under_a_roof_and_is_resized_only_if_there_is_room() {
    for (case, mut rig) in settled().enumerate() {
        let body = rig.settings.body;
        rig.add(in_form(block([-9.0, 1.0, -4.0], [9.0, 3.0, -1.0]), case));
        rig.settings.body.crouch_height = 1.0;
        rig.hold_each(held(1.0, |it| it.crouch = true), 0.8, |_| {});
        rig.hold(IDLE, 0.5);
        rig.check(rig.character.height(&rig.settings) == 1.0, "it stood up");
        assert!(!rig.ask(|hero, settings, world, scratch| world.fits(hero.feet(), settings, scratch)));
        let mut low = rig.settings;
        (low.body.height, low.body.crouch_height) = (0.9, 0.0);
        let mut resize = |height| {
            rig.ask(|hero, _, world, scratch| hero.resize(&mut low, height, body.radius, world, scratch))
        };
        assert_eq!([4.0, 1.05, f32::NAN, 1.0].map(&mut resize), [false, false, false, true]);
        rig.hold(FORWARD, 1.2);
        rig.check(!rig.character.is_crouched() && rig.count(Event::Crushed) == 0, "it did not stand up");
    }
}

#[test]
fn it_hangs_at_a_ledge_and_shimmies_until_up_is_pushed_anew() {
    for (case, mut rig) in wide_rigs().enumerate() {
        rig.settings.climb.ledge_hang = true;
        rig.add(in_form(block([-9.0, 0.0, -9.0], [9.0, 4.0, -1.0]), case));
        rig.hold_until(FORWARD, State::Hanging, 3.0);
        let height = rig.feet().y;
        rig.check_near("the head", height + rig.settings.body.height, 4.1, 0.15);
        rig.hold(FORWARD, 1.0);
        rig.hold(RIGHT, 0.5);
        rig.check_state(State::Hanging);
        rig.check(rig.feet().with_z(0.0).abs_diff_eq(Vec3::new(1.5, height, 0.0), 0.01), "no shimmy");
        rig.hold(BACK, 0.3);
        rig.check_state(State::OnWall);
        rig.hold_until(FORWARD, State::Hanging, 1.0);
        rig.hold(IDLE, 0.1);
        rig.hold(FORWARD, 1.0);
        rig.check_stands_at(4.0);
    }
}

#[test]
fn a_ram_that_has_reached_the_axis_is_among_the_hits() {
    for mut rig in settled() {
        rig.add(block([0.3, 0.0, -9.0], [9.0, 9.0, 9.0]));
        let ram = rig.add_moving(block([-9.0, 0.1, -9.0], [-1.0, 9.0, 9.0]), [14.0, 0.0, 0.0]);
        let ram = rig.physics.bodies[ram].colliders()[0];
        rig.hold(IDLE, 0.3);
        rig.check(rig.character.is_crushed(), "no crush");
        let is_hit =
            rig.ask(|_, _, world, scratch| world.hits(scratch).iter().any(|it| it.collider == ram.into()));
        rig.check(is_hit, "the ram is not a hit");
    }
}

#[test]
fn a_move_tells_its_triggers_hits_landing_and_steps() {
    for mut rig in settled() {
        let sensors =
            [2.0, 4.0, 6.0].map(|z| rig.add(block([-1.0, 0.3, z], [1.0, 0.6, z + 0.01]).sensor(true)));
        let wall = rig.add(block([-9.0, 0.0, 9.0], [9.0, 9.0, 10.0]));
        rig.move_by([0.0, 0.0, 30.0]);
        let crossed = rig.ask(|_, _, world, scratch| {
            Vec::from_iter(world.triggers(scratch).iter().map(|it| (it.collider, it.entered)))
        });
        assert_eq!(crossed, sensors.map(|it| (it.into(), true)), "{}", rig.label);
        let hits = rig.ask(|_, _, world, scratch| world.hits(scratch).to_vec());
        let is_the_wall =
            hits[1].collider == wall.into() && hits[1].normal.abs_diff_eq(rig.turn * Vec3::NEG_Z, 1e-3);
        rig.check(
            hits.len() == 2 && is_the_wall && ((rig.turn.inverse() * hits[1].point).z - 9.0).abs() < 1e-3,
            "other hits",
        );

        rig.teleport([0.0, 3.0, 0.0]);
        while !rig.tick(Input::default()).contains(Event::Land) {}
        rig.check_near("the landing", rig.character.landing_speed(), 90.0_f32.sqrt(), 0.02);

        rig.settings.body.step_height = 0.5;
        rig.add(block([-9.0, 0.0, -9.0], [9.0, 0.45, -1.0]));
        let mut risen = 0.0;
        rig.hold_each(Input::new(0.0, 1.0, false), 1.0, |rig| risen += rig.character.step_taken());
        rig.check_stands_at(0.45);
        // The last of the roll over its edge is no steeper than a slope.
        rig.check_near(
            "the step",
            risen,
            0.45 - 0.35 * rig.settings.body.radius,
            0.35 * rig.settings.body.radius,
        );
    }
}

#[test]
fn a_collider_that_is_disabled_after_the_step_is_not_there() {
    let mut rig = Rig::new(0.0, 60.0);
    let door = rig.add(block([-9.0, -9.0, -2.0], [9.0, 9.0, -1.0]));
    rig.physics.step();
    rig.physics.colliders[door].set_enabled(false);
    rig.ask(|hero, settings, world, scratch| {
        hero.advance(settings, Intent::new(Vec3::NEG_Z * 5.0, 0.1), world, scratch)
    });
    assert_eq!(rig.feet().z, -5.0);
}

#[test]
fn a_saved_character_stays_on_its_ground_in_a_level_that_was_built_in_another_order() {
    let build = |order: [f32; 2], travelled: f32| {
        let mut rig = Rig::new(0.0, 60.0);
        for x in order {
            rig.add_moving(
                block([x + travelled - 2.0, -1.0, -2.0], [x + travelled + 2.0, 0.0, 2.0]),
                [1.0, 0.0, 0.0],
            );
        }
        rig
    };
    let (mut saved, mut loaded) = (build([0.0, 50.0], 0.0), build([50.0, 0.0], 0.5));
    saved.hold(IDLE, 0.5);
    loaded.character = saved.character;
    loaded.hold(IDLE, 0.5);
    loaded.check(loaded.feet().abs_diff_eq(Vec3::X, 1e-3) && loaded.events.is_empty(), "it was thrown");
}

#[test]
fn a_settings_file_in_centimetres_has_defaults_in_centimetres() {
    let read: Settings =
        serde_json::from_str(r#"{"body": {"radius": 30}, "length_unit": 100, "up": [0, 0, 1]}"#).unwrap();
    let mut expected = Settings::default().scaled(100.0);
    (expected.body.radius, expected.up) = (30.0, surefoot_controller::dim3::Up::Z);
    assert_eq!(read, expected);
}

#[test]
fn a_hang_ends_when_the_ledge_has_set_it_down() {
    for mut rig in wide_rigs() {
        rig.settings.climb.ledge_hang = true;
        let lift = rig.add_moving(block([-9.0, 0.0, -9.0], [9.0, 4.0, -1.0]), [0.0; 3]);
        rig.hold_until(FORWARD, State::Hanging, 4.0);
        rig.events.clear();
        rig.physics.bodies[lift].set_linvel(Vec3::NEG_Y, true);
        rig.hold(IDLE, 3.6);
        rig.check_stands_at(0.0);
        rig.check(rig.count(Event::Release) == 1 && rig.count(Event::Land) == 1, "the events");
    }
}

#[test]
fn growing_never_drops_it_from_a_mantle() {
    let mut answers = Vec::new();
    for [taller, wider] in [[1.5, 1.0], [1.5, 1.5], [0.8, 0.8]] {
        for mut rig in wide_rigs() {
            rig.add(block([-9.0, 0.0, -19.0], [9.0, 4.0, -1.0]));
            rig.hold_until(FORWARD, State::Mantling, 4.0);
            rig.hold(FORWARD, 0.1);
            let (height, radius) = (rig.settings.body.height * taller, rig.settings.body.radius * wider);
            answers.push(
                rig.ask(|hero, settings, world, scratch| {
                    hero.resize(settings, height, radius, world, scratch)
                }),
            );
            rig.hold(IDLE, 1.5);
            rig.check_stands_at(4.0);
        }
    }
    assert_eq!(answers, [[true; 12], [false; 12], [true; 12]].concat());
}
