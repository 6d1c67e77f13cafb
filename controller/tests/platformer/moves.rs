//! Crouching, dashing and falling faster.

use crate::game::*;
use crate::rig::{block, run};
use surefoot_controller::Event;
use surefoot_controller::dim2::Input;

#[test]
fn it_stays_crouched_under_a_roof_and_stands_up_beyond_it() {
    for roof in [12.0, 16.0, 23.5] {
        for mut game in games(|| vec![ground(), block([20.0, roof], [120.0, 64.0])]) {
            game.settings.body.crouch_height = 12.0;
            game.hold(run(1.0), 0.6);
            game.check_near(game.hero.feet().x, 15.0, 0.1);
            game.hold(held(1.0, |it| it.crouch = true), 0.3);
            game.hold(run(1.0), 0.3);
            game.check(game.hero.is_crouched() && game.hero.size(&game.settings).y == 12.0);
            game.check_near(game.hero.center(&game.settings).y, 6.0, 0.1);
            game.hold(run(1.0), 0.7);
            game.check(
                !game.hero.is_crouched() && game.hero.feet().x > 125.0 && game.count(Event::Crushed) == 0,
            );
        }
    }
}

#[test]
fn a_dash_goes_its_distance_level_and_ends_at_no_more_than_top_speed() {
    for (x, height, time) in [(0.0, 0.0, 0.15), (-1.0, 0.0, 0.11), (0.0, 500.0, 0.2), (-0.4, 500.0, 0.01)] {
        for mut game in games(|| vec![ground()]) {
            (game.settings.motor.dash_distance, game.settings.motor.dash_time) = (64.0, time);
            game.hero.teleport([0.0, height]);
            game.hold(run(0.0), 0.2);
            let (from, mut ticks) = (game.hero.feet(), 1.0);
            game.tick(held(x, |it| it.dash = true));
            while game.hero.is_dashing() {
                game.tick(held(x, |it| it.dash = true));
                ticks += 1.0;
            }
            game.check_near(game.hero.feet().x, if x < 0.0 { -64.0 } else { 64.0 }, 0.01);
            game.check_near(game.hero.feet().y, from.y, 0.05);
            game.check_near(ticks * game.dt, time + game.dt / 2.0, 0.51 * game.dt);
            game.check(game.hero.velocity().x == 96.0 * x && game.count(Event::Dash) == 1);
        }
    }
}

#[test]
fn a_dash_with_nothing_held_goes_the_way_that_it_last_went_and_stops_at_a_wall() {
    for mut game in games(|| vec![ground(), block([-101.0, 0.0], [-100.0, 64.0])]) {
        game.settings.motor.dash_distance = 500.0;
        game.hold(run(-1.0), 0.1);
        game.hold(held(0.0, |it| it.dash = true), 0.5);
        game.check_near(game.hero.feet().x, -95.0, 0.1);
    }
}

#[test]
fn fall_gravity_shortens_the_way_down_and_leaves_the_height() {
    for mut game in our_games(|| vec![ground()]) {
        game.settings.motor.fall_gravity = 4.0;
        let peak = game.hold(Input::new(0.0, 0.0, true), 0.4);
        game.check_near(peak, 48.0, 0.1);
        game.hold(Input::new(0.0, 0.0, true), 0.2 - game.dt);
        game.check(game.count(Event::Land) == 0);
        game.hold(Input::new(0.0, 0.0, true), 2.0 * game.dt);
        game.check(game.count(Event::Land) == 1);
    }
}
