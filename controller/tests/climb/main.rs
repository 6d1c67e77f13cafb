//! The 3D climber, driven as a game drives it. Most tests sweep facings, sizes and tick rates.
#![cfg(feature = "3d")]

mod api;
mod bodies;
mod cargo;
mod cast_error;
mod footing;
mod game;
mod holds;
mod ledges;
mod mantling;
mod moving;
mod neighbours;
mod passing;
mod random_play;
mod rapier_driver;
mod rig;
mod rough;
mod steering;
mod trim;
mod turned;
mod vehicles;
mod verbs;
mod walking;
mod walls;
