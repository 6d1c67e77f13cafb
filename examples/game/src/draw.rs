//! The picture. It is drawn from rapier's colliders, whose axes are the screen's.

use crate::game::{Actor, COIN_RADIUS, Game, TILE};
use macroquad::prelude::*;
use surefoot_controller::dim2::Role;
use surefoot_controller::rapier2d::prelude::{Collider, ColliderHandle, TypedShape, Vector};

const ZOOM: f32 = 2.5;
const SKY: Color = Color::from_hex(0x1d2433);
const ROCK: Color = Color::from_hex(0x56637f);
const KEYS: &str = "Arrows: run    Space: jump    Down: crouch    X: dash    F9: save";

pub fn frame(game: &Game) {
    clear_background(SKY);
    let target = point(game.hero.character.feet()) - Vec2::Y * 2.0 * TILE;
    set_camera(&Camera2D {
        target,
        zoom: 2.0 * ZOOM / vec2(screen_width(), screen_height()),
        ..Camera2D::default()
    });
    for (handle, collider) in game.physics.colliders.iter() {
        if let Some(colour) = colour_of(game, handle, collider) {
            shape(collider, colour);
        }
    }
    for &coin in &game.coins {
        let at = game.physics.colliders[coin].translation();
        draw_circle(at.x, at.y, COIN_RADIUS, GOLD);
    }
    game.enemies.iter().for_each(|enemy| actor(&enemy.actor, PINK));
    actor(&game.hero, if game.hero.character.is_dashing() { WHITE } else { SKYBLUE });

    set_default_camera();
    let score =
        format!("Coins: {} of {}    Deaths: {}", game.score, game.score + game.coins.len(), game.deaths);
    draw_rectangle(0.0, 0.0, screen_width(), 44.0, BLACK);
    draw_text(&score, 16.0, 30.0, 28.0, GOLD);
    draw_text(if game.coins.is_empty() { "You have them all." } else { KEYS }, 400.0, 30.0, 26.0, LIGHTGRAY);
}

fn colour_of(game: &Game, handle: ColliderHandle, collider: &Collider) -> Option<Color> {
    let does = game.level.effect(handle);
    match game.level.role(handle, collider) {
        _ if does.hazard.is_some() => Some(RED),
        _ if does.spring.is_some() => Some(LIME),
        _ if does.checkpoint.is_some() => {
            Some(WHITE.with_alpha(if does.checkpoint == Some(game.respawn) { 0.4 } else { 0.1 }))
        }
        Role::Solid => Some(ROCK),
        Role::OneWay | Role::Ladder => Some(BEIGE),
        _ => None,
    }
}

fn shape(collider: &Collider, colour: Color) {
    let place = |local: Vector| point(collider.position() * local);
    let fan = |corners: &[Vector]| {
        for pair in corners[1..].windows(2) {
            draw_triangle(place(corners[0]), place(pair[0]), place(pair[1]), colour);
        }
    };
    match collider.shape().as_typed_shape() {
        TypedShape::Cuboid(cuboid) => fan(&cuboid.to_polyline()),
        TypedShape::ConvexPolygon(polygon) => fan(polygon.points()),
        TypedShape::Ball(ball) => fan(&ball.to_polyline(32)),
        TypedShape::Segment(segment) => {
            let (from, to) = (place(segment.a), place(segment.b));
            draw_line(from.x, from.y, to.x, to.y, 2.0, colour);
        }
        _ => {}
    }
}

fn actor(Actor { character, settings, .. }: &Actor, colour: Color) {
    let (feet, size) = (character.feet(), character.size(settings));
    draw_rectangle(feet.x - size.x / 2.0, feet.y - size.y, size.x, size.y, colour);
    draw_circle(feet.x + character.facing() * size.x / 4.0, feet.y - size.y + 4.0, 1.5, SKY);
}

/// macroquad has a version of glam of its own.
fn point(at: Vector) -> Vec2 {
    vec2(at.x, at.y)
}
