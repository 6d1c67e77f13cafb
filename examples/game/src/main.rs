//! A small platformer on macroquad: crawl, stomp, dash and spring to five coins.
//!
//! `cargo run --release --manifest-path examples/game/Cargo.toml [-- LEVEL]`

mod draw;
mod game;

use game::{DT, Game};
use macroquad::prelude::*;
use std::path::PathBuf;
use surefoot_controller::dim2::Input;

/// After a longer pause than this, in seconds, the game does not catch up.
const LONGEST_FRAME: f32 = 0.25;

fn window() -> Conf {
    Conf {
        window_title: "Surefoot example".into(),
        window_width: 1200,
        window_height: 640,
        ..Conf::default()
    }
}

fn held() -> Input {
    let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
    let (x, y) = (axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Down, KeyCode::Up));
    let mut held = Input::new(x, y, is_key_down(KeyCode::Space));
    (held.crouch, held.dash) = (is_key_down(KeyCode::Down), is_key_down(KeyCode::X));
    held
}

#[macroquad::main(window)]
async fn main() {
    let own_level = concat!(env!("CARGO_MANIFEST_DIR"), "/level.toml");
    let path = std::env::args_os().nth(1).map_or(own_level.into(), PathBuf::from);
    let mut game = Game::load(&path).unwrap_or_else(|error| {
        eprintln!("{error}");
        std::process::exit(2)
    });
    let mut unplayed = 0.0;
    while !is_key_pressed(KeyCode::Escape) {
        unplayed += get_frame_time().min(LONGEST_FRAME);
        while unplayed >= DT {
            game.tick(held());
            unplayed -= DT;
        }
        if is_key_pressed(KeyCode::F9) {
            let path = format!("bug-{:.0}.toml", miniquad::date::now());
            match game.recorder.save(&path) {
                Ok(()) => println!("Saved the last seconds. See them with: surefoot {path}"),
                Err(error) => eprintln!("{error}"),
            }
        }
        draw::frame(&game);
        next_frame().await;
    }
}
