//! The 2D controllers in plain rapier worlds, used as a game would use them.
#![cfg(feature = "2d")]

mod against_parry;
mod api;
mod bodies;
mod cargo;
mod game;
mod moves;
mod neighbours;
mod questions;
mod rapier_driver;
mod rays;
mod rig;
mod shapes;
mod steering;
mod sweeps;
mod turned;
mod vehicles;
mod verbs;
