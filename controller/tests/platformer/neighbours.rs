//! Characters that have bodies of their own.

use crate::game::*;
use crate::rig::{as_role, block, roles};
use surefoot_controller::Event;
use surefoot_controller::dim2::{Character, Input, Role, World};
use surefoot_controller::rapier2d::prelude::*;

fn add_body(game: &mut Game, character: &Character) -> ColliderHandle {
    let collider = as_role(ColliderBuilder::default(), Role::Character);
    let own = game.physics.insert(RigidBodyBuilder::kinematic_position_based(), collider).1;
    place(game, character, own);
    own
}

fn place(Game { physics, settings, .. }: &mut Game, character: &Character, own: ColliderHandle) {
    World::place_body(
        character,
        settings,
        own,
        &mut physics.bodies,
        &mut physics.colliders,
        &mut physics.broad_phase,
    );
}

/// Ticks one character, and returns its events.
fn tick(game: &mut Game, character: &mut Character, own: ColliderHandle, input: Input) -> Vec<Event> {
    let world = World::new(game.physics.query_pipeline()).without(own).with_roles(&roles);
    let events = character.tick(&game.settings, input, game.dt, &world, &mut game.scratch);
    place(game, character, own);
    events.iter().collect()
}

/// Steps the physics, and puts each body where its character is about to be carried.
fn step_and_carry<const N: usize>(
    game: &mut Game,
    characters: &mut [Character; N],
    bodies: [ColliderHandle; N],
) {
    game.physics.step();
    for (character, own) in characters.iter_mut().zip(bodies) {
        let world = World::new(game.physics.query_pipeline()).without(own).with_roles(&roles);
        let carried = character.carry(&game.settings, game.dt, &world, &mut game.scratch);
        place(game, &carried, own);
    }
}

/// A ferry that goes right at `speed`, with one character at its middle and another, the first, `ahead` of that.
fn pair_on_a_ferry(
    game: &mut Game,
    speed: f32,
    ahead: f64,
) -> (RigidBodyHandle, [Character; 2], [ColliderHandle; 2]) {
    let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * speed);
    let ferry = game.physics.insert(body, block([-64.0, -16.0], [64.0, 0.0])).0;
    let pair = [ahead, 0.0].map(|x| Character::new([x, 0.0]));
    (ferry, pair, pair.map(|character| add_body(game, &character)))
}

#[test]
fn a_walk_back_along_a_ferry_ends_flush_with_a_neighbour_and_does_not_move_it() {
    for (order, speed) in [[0, 1], [1, 0]].into_iter().flat_map(|it| [(it, 20.0), (it, 70.0), (it, 150.0)]) {
        for mut game in our_games(Vec::new) {
            let (ferry, mut pair, bodies) = pair_on_a_ferry(&mut game, speed, 33.0);
            let inputs = [Input::new(-1.0, 0.0, false), Input::default()];
            for _ in 0..(1.0 / game.dt) as usize {
                step_and_carry(&mut game, &mut pair, bodies);
                order.into_iter().for_each(|it| _ = tick(&mut game, &mut pair[it], bodies[it], inputs[it]));
            }
            let gone = game.physics.bodies[ferry].translation().x;
            game.check_near(pair[0].feet().x - gone, 10.0, 0.05);
            game.check_near(pair[1].feet().x - gone, 0.0, 0.05);
        }
    }
}

#[test]
fn a_jump_on_a_ferry_neither_moves_a_neighbour_nor_is_held_back_by_it() {
    let (idle, jump, leaning) = (Input::default(), Input::new(0.0, 0.0, true), Input::new(-1.0, 0.0, true));
    for (order, inputs) in [[0, 1], [1, 0]]
        .into_iter()
        .flat_map(|it| [[jump, idle], [idle, jump], [leaning, jump]].map(|held| (it, held)))
    {
        for mut game in our_games(Vec::new) {
            let (ferry, mut pair, bodies) = pair_on_a_ferry(&mut game, 90.0, 10.0);
            let wall = block([-20.0, 0.0], [-5.0, 99.0]);
            game.physics.colliders.insert_with_parent(wall, ferry, &mut game.physics.bodies);
            for count in 0..(1.2 / game.dt) as usize {
                step_and_carry(&mut game, &mut pair, bodies);
                let inputs = if count < 2 { [idle; 2] } else { inputs };
                order.into_iter().for_each(|it| _ = tick(&mut game, &mut pair[it], bodies[it], inputs[it]));
                let gone = game.physics.bodies[ferry].translation().x;
                game.check_near(pair[0].feet().x - gone, 10.0, 0.05);
                game.check_near(pair[1].feet().x - gone, 0.0, 0.05);
            }
        }
    }
}

#[test]
fn a_jump_that_begins_pressed_against_the_neighbour_in_front_keeps_the_speed_of_the_ferry() {
    for mut game in our_games(Vec::new) {
        let (ferry, mut pair, bodies) = pair_on_a_ferry(&mut game, 90.0, 10.0);
        for count in 0..(1.2 / game.dt) as usize {
            step_and_carry(&mut game, &mut pair, bodies);
            let inputs = [Input::default(), Input::new(f32::from(count < 3), 0.0, count >= 2)];
            (0..2).for_each(|it| _ = tick(&mut game, &mut pair[it], bodies[it], inputs[it]));
            game.check_near(pair[1].feet().x - game.physics.bodies[ferry].translation().x, 0.0, 0.05);
        }
    }
}

#[test]
fn a_ferry_that_outruns_their_width_keeps_two_riders_flush() {
    for mut game in our_games(Vec::new) {
        let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 25.0 / game.dt);
        let ferry = game.physics.insert(body, block([-640.0, -16.0], [640.0, 0.0])).0;
        let mut pair = [10.0, 0.0].map(|x| Character::new([x, 0.0]));
        let bodies = pair.map(|character| add_body(&mut game, &character));
        for _ in 0..10 {
            step_and_carry(&mut game, &mut pair, bodies);
            (0..2).for_each(|it| _ = tick(&mut game, &mut pair[it], bodies[it], Input::default()));
        }
        let gone = game.physics.bodies[ferry].translation().x;
        game.check_near(pair[0].feet().x - gone, 10.0, 0.05);
        game.check_near(pair[1].feet().x - gone, 0.0, 0.05);
    }
}

#[test]
fn a_carry_changes_no_tick_whatever_the_game_does_in_between() {
    let deeds: [fn(&mut Game, &mut Input); 7] = [
        |_, _| {},
        |_, input| input.crouch = true,
        |game, _| game.hero.teleport([30.0, 0.0]),
        |game, _| game.hero.launch(Vector::Y * 100.0),
        |game, _| game.dt /= 2.0,
        |game, _| {
            _ = game.ask(|hero, settings, world, scratch| {
                hero.resize(settings, Vector::new(10.0, 14.0), world, scratch)
            });
        },
        |game, _| _ = game.ask(|hero, settings, world, scratch| hero.carry(settings, 0.0, world, scratch)),
    ];
    for (index, deed) in deeds.into_iter().enumerate() {
        for (plain, carried) in games(Vec::new).zip(games(Vec::new)) {
            let label = format!("{}, deed {index}", plain.label);
            let [plain, carried] = [(plain, false), (carried, true)].map(|(mut game, carries)| {
                // A ferry goes one way, and a beam at the height of the head pushes the other.
                for (speed, [min, max]) in
                    [(90.0, [[-99.0, -16.0], [99.0, 0.0]]), (-60.0, [[6.0, 18.0], [16.0, 22.0]])]
                {
                    let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * speed);
                    game.physics.insert(body, block(min, max));
                }
                (game.hero, game.settings.body.crouch_height) = (Character::new([0.0, 0.0]), 12.0);
                let (dt, mut input) = (game.dt, Input::default());
                game.hold(input, 0.1);
                game.physics.step();
                if carries {
                    _ = game.ask(|hero, settings, world, scratch| hero.carry(settings, dt, world, scratch));
                }
                deed(&mut game, &mut input);
                let dt = game.dt;
                game.ask(|hero, settings, world, scratch| hero.tick(settings, input, dt, world, scratch));
                game.hero.feet()
            });
            assert!(plain.distance(carried) < 0.02, "{label}: {carried} for {plain}");
        }
    }
}

#[test]
fn a_stack_of_characters_rides_a_lift_up_and_down_in_any_order() {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    for (order, speed) in
        orders.into_iter().flat_map(|order| [20.0, 48.0, 90.0, -20.0, -48.0, -90.0].map(|it| (order, it)))
    {
        for mut game in our_games(Vec::new) {
            let lift = game
                .physics
                .insert(RigidBodyBuilder::kinematic_velocity_based(), block([-64.0, -16.0], [64.0, 0.0]))
                .0;
            let mut stack =
                [0, 1, 2].map(|level| Character::new([f64::from(level), 24.0 * f64::from(level)]));
            let bodies = stack.map(|character| add_body(&mut game, &character));
            let mut play = |game: &mut Game, seconds: f32| {
                let mut events = Vec::new();
                for _ in 0..(seconds / game.dt) as usize {
                    game.physics.step();
                    order.into_iter().for_each(|it| {
                        events.extend(tick(game, &mut stack[it], bodies[it], Input::default()));
                    });
                }
                events
            };
            play(&mut game, 0.3);
            game.physics.bodies[lift].set_linvel(Vector::Y * speed, true);
            let events = play(&mut game, 2.0);
            let label = format!("{} in order {order:?} at {speed}", game.label);
            assert_eq!(events, [], "{label}");
            for (level, character) in stack.iter().enumerate() {
                let expected = Vector::new(
                    level as f32,
                    game.physics.bodies[lift].translation().y + 24.0 * level as f32,
                );
                let lag = level as f32 * speed.abs() * game.dt + 0.1;
                assert!(
                    character.feet().abs_diff_eq(expected, lag) && character.feet().x == expected.x,
                    "{label}: {}",
                    character.feet()
                );
            }
        }
    }
}

#[test]
fn a_jump_over_another_character_on_a_fast_lift_never_ends_in_it() {
    for (gap, order) in (0..12).flat_map(|gap| [(gap, [0, 1]), (gap, [1, 0])]) {
        for mut game in our_games(Vec::new) {
            let body = RigidBodyBuilder::kinematic_velocity_based();
            let lift = game.physics.insert(body, block([-640.0, -16.0], [640.0, 0.0])).0;
            let mut pair = [0.0, 10.0 + f64::from(gap)].map(|x| Character::new([x, 0.0]));
            let bodies = pair.map(|character| add_body(&mut game, &character));
            for count in 0..(1.0 / game.dt) as usize {
                let is_off = count as f32 * game.dt > 0.2;
                game.physics.bodies[lift].set_linvel(Vector::Y * if is_off { 120.0 } else { 0.0 }, true);
                step_and_carry(&mut game, &mut pair, bodies);
                let inputs =
                    [if is_off { Input::new(1.0, 0.0, true) } else { Input::default() }, Input::default()];
                order.into_iter().for_each(|it| _ = tick(&mut game, &mut pair[it], bodies[it], inputs[it]));
                let depth = (game.settings.size - (pair[0].feet() - pair[1].feet()).abs()).min_element();
                assert!(depth < 0.1, "{} from {gap}: {depth}", game.label);
            }
        }
    }
}

#[test]
fn a_placed_body_fires_rapiers_sensors_and_crouches_with_its_character() {
    let sensors = (0..20)
        .map(|index| 30.0 + 20.0 * index as f32)
        .map(|x| as_role(block([x, 0.0], [x + 4.0, 8.0]).sensor(true), Role::Ignored));
    for mut game in games(|| sensors.clone().chain([ground()]).collect()) {
        game.settings.body.crouch_height = 12.0;
        let (mut hero, mut fired) = (game.hero, std::collections::HashSet::new());
        let own = add_body(&mut game, &hero);
        while hero.feet().x < 450.0 {
            game.physics.step();
            let pairs = game.physics.narrow_phase.intersection_pairs_with(own);
            fired.extend(pairs.filter(|pair| pair.2).map(|(a, b, _)| if a == own { b } else { a }));
            tick(&mut game, &mut hero, own, held(1.0, |it| it.crouch = true));
        }
        assert_eq!(fired.len(), 20, "{}", game.label);
        game.check_near(game.physics.colliders[own].compute_aabb().maxs.y, 12.0, 0.1);
    }
}

#[test]
fn a_stack_on_a_lift_that_turns_back_fires_no_event() {
    let eased: fn(f32) -> f32 = |seconds| 120.0 * (seconds * std::f32::consts::PI).sin();
    let speeds = [eased, |seconds| if seconds % 1.0 < 0.5 { 150.0 } else { -150.0 }];
    let orders = [[0, 1, 2], [0, 2, 1], [1, 2, 0], [2, 1, 0]];
    for (levels, speed) in orders.into_iter().flat_map(|levels| speeds.map(|speed| (levels, speed))) {
        for (index, mut game) in our_games(Vec::new).chain(our_games(Vec::new)).enumerate() {
            let body = RigidBodyBuilder::kinematic_velocity_based();
            let (lift, _) = game.physics.insert(body, block([-64.0, -16.0], [64.0, 0.0]));
            let mut stack = levels.map(|level| Character::new([f64::from(level), 24.0 * f64::from(level)]));
            let (bodies, is_carried_first) = (stack.map(|it| add_body(&mut game, &it)), index < 6);
            for seconds in (-3..(4.0 / game.dt) as i32).map(|tick| tick as f32 * game.dt).collect::<Vec<_>>()
            {
                let rise = if seconds < 0.0 { 0.0 } else { speed(seconds) };
                game.physics.bodies[lift].set_linvel(Vector::Y * rise, true);
                if is_carried_first {
                    step_and_carry(&mut game, &mut stack, bodies);
                } else {
                    game.physics.step();
                }
                for (character, own) in stack.iter_mut().zip(bodies) {
                    let events = tick(&mut game, character, own, Input::default());
                    assert!(seconds < 0.0 || events.is_empty(), "{}, {levels:?}: {events:?}", game.label);
                }
            }
        }
    }
}

#[test]
fn both_feel_a_stomp_on_a_lift_that_sinks_and_neither_a_bump_at_the_corner_of_the_head() {
    for (index, mut game) in our_games(Vec::new).enumerate() {
        let lift = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::NEG_Y * 48.0);
        game.physics.insert(lift, block([-640.0, -16.0], [640.0, 0.0]));
        let mut pair = [[0.0, 0.0], [0.0, 40.0]].map(Character::new);
        let (bodies, mut events) = (pair.map(|it| add_body(&mut game, &it)), [Vec::new(), Vec::new()]);
        for _ in 0..(1.0 / game.dt) as usize {
            game.physics.step();
            for it in [index % 2, 1 - index % 2] {
                events[it].extend(tick(&mut game, &mut pair[it], bodies[it], Input::default()));
            }
        }
        let stomps = events.each_ref().map(|all| all.iter().filter(|&&it| it == Event::Stomp).count());
        assert_eq!(stomps, [1, 1], "{}", game.label);
        pair[1].teleport(pair[0].feet() + Vector::new(10.0, 23.9));
        game.dt = 1e-4;
        assert_eq!(tick(&mut game, &mut pair[1], bodies[1], Input::default()), [], "{}", game.label);
        assert!(pair[1].contacts().bumping_left.is_none(), "{}", game.label);
    }
}

#[test]
fn a_rider_falls_when_the_character_under_it_is_put_far_below() {
    for mut game in
        our_games(|| vec![block([-64.0, -416.0], [64.0, -400.0]), block([-64.0, -16.0], [-4.0, 0.0])])
    {
        let mut pair = [Character::new([0.0, 0.0]), Character::new([3.0, 24.0])];
        let bodies = pair.map(|it| add_body(&mut game, &it));
        for step in 0..5 {
            game.physics.step();
            if step == 4 {
                assert!(pair[1].contacts().below, "{}", game.label);
                pair[0].teleport([3.0, -400.0]);
            }
            (0..2).for_each(|it| _ = tick(&mut game, &mut pair[it], bodies[it], Input::default()));
        }
        assert!(!pair[1].contacts().below && pair[1].feet().y > 20.0, "{}: {}", game.label, pair[1].feet());
    }
}

#[test]
fn a_wave_that_spawns_in_a_heap_is_not_crushed_and_can_walk_off() {
    let mut rng = fastrand::Rng::with_seed(1);
    for mut game in (0..5).flat_map(|_| our_games(|| vec![ground()])) {
        let mut wave = [(); 4].map(|()| {
            let x = 16.0 * rng.f64() - 8.0;
            let character = Character::new([x, 0.0]);
            (character, add_body(&mut game, &character))
        });
        for way in [0.0, 1.0] {
            for _ in 0..(0.5 / game.dt) as u32 {
                game.physics.step();
                for (character, own) in &mut wave {
                    let events = tick(&mut game, character, *own, Input::new(way, 0.0, false));
                    game.check(!events.contains(&Event::Crushed));
                }
            }
        }
        game.check(wave.iter().all(|(character, _)| character.feet().x > 0.0));
    }
}
