//! Where can the player get to? Answered by playing the real controller, many ways at once.
//!
//! level → searches → timed legs → replayed routes → a map, or a scene.
//!
//! Invariants: whatever is called reached has been replayed in the scene's own world. A search that
//! was cut short never says "no route". Results depend on the scene alone, not on threads.

mod budget;
mod explore;
mod goals;
mod level;
mod map;
mod player;
mod proof;
mod route;
mod search;
mod survey;
#[cfg(test)]
mod tests;
mod timing;

pub(crate) use budget::Budget;
#[cfg(feature = "gui")]
pub(crate) use goals::has_checked_goals;
pub(crate) use goals::unmet_goals;
pub(crate) use level::Surface;
pub(crate) use map::{Access, Map, Mapped};
pub(crate) use player::Target;
pub(crate) use route::Route;
pub(crate) use search::Resolution;
pub(crate) use survey::{Answer, Survey};

use surefoot_controller::glam::DVec2;

/// A point as reports write it: to the centimetre, with no needless zeros.
pub(crate) fn point(point: DVec2) -> String {
    let rounded = (point * 100.0).round() / 100.0 + 0.0;
    format!("({}, {})", rounded.x, rounded.y)
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
