//! Carrying, pushing and crushing, in two dimensions and in three.
//!
//! Solids have already moved when a tick begins. The character wants to make the *carry*: the move of the point
//! that it stands on. Each convex piece forbids the places where the character would overlap it, and the ways
//! through it, as the piece sees them. To keep out of a piece is to be outside one of its faces.
//!
//! ```text
//!   ram ->|####|               1. Try the carry. The ram is in the way there.
//!         |###[|  ]            2. Add the plane of the ram's face, and solve for the nearest move: to the right.
//!   ______|###[|__]_/          3. Now the slope is in the way. Add its plane and solve again: up the slope.
//! ```
//!
//! A piece that offers several faces branches the search, and the nearest move is always tried first. So the first move
//! with nothing in its way is the nearest one. If there is none, the character stays where it is, and is crushed.
//!
//! Feet do not slip on ground. So where only ground is in the way, the move is straight up, and not the nearest.

mod planes;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use planes::Planes;
pub(crate) use search::Solver;

use glam::DVec3;
use search::{Goal, Heading};
use serde::{Deserialize, Serialize};

/// Between two solids that close at a slant, a character is squeezed out at up to this many times their speed.
/// A narrower wedge, under about 5°, crushes it.
const FASTEST_SQUEEZE: f64 = 12.0;
/// The share of a character's size that is its middle. That much of it keeps to its side even of a solid that has come into it.
pub(crate) const MIDDLE: f64 = 0.01;
/// Both ways along each axis, up first.
pub(crate) const AXES: [DVec3; 6] = [DVec3::Y, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::NEG_Y];

/// How much of a character has to get to a place in a straight line, as each piece sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Way {
    /// All of it, as when a face pushes it.
    Whole,
    /// Its core, so that it can slip round a corner but never through a solid.
    Core,
    /// None of it: only the place has to be free.
    None,
}

/// How hard a piece resists. A search that finds no room is made again without the softest.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) enum Firmness {
    /// A one-way platform, or a crate on the head that has room to be lifted. It squeezes nobody out.
    Yielding,
    /// A body that can be pushed.
    Crate,
    #[default]
    Rigid,
}

/// What a search counts as in the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub way: Way,
    pub softest: Firmness,
    /// A character on the head gets out of the way in its own tick. It may have had that already, so it is lifted no further than this.
    pub lift: f64,
}

impl Rule {
    /// Everything counts, but for a character that `carry` lifts.
    pub fn of_carry(carry: DVec3, way: Way) -> Self {
        Self { way, softest: Firmness::Yielding, lift: carry.y.max(0.0) }
    }
}

/// A face to keep outside of: a move `m` from the start must have `normal · m >= least`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub normal: DVec3,
    pub least: f64,
    /// How far it has just advanced on the character.
    pub closing: f64,
}

/// How things stood around a character before the solids moved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Survey {
    /// The furthest that a solid at hand moved.
    pub travel: f64,
    /// How much further than that the character slips aside, sooner than be crushed or stay in a crate.
    pub margin: f64,
    /// Its greatest extent.
    pub length: f64,
    /// How far it may go to leave the solids that it overlapped: it was put there or has grown, or one was put on it.
    /// That is its own width, and if it has just been placed, the depth of the overlap more.
    pub escape: f64,
    /// A solid held its middle, so it came from no side of that.
    pub is_buried: bool,
    /// It is in one of several characters, and the carry is free of terrain. A crowd crushes nobody.
    pub is_crowded: bool,
    /// Nothing that is softer than this counts.
    pub softest: Firmness,
    /// The least y of a normal that can be stood on.
    pub ground_normal_y: f64,
    /// The most that a step may raise it.
    pub step_height: f64,
}

/// The pieces around one character. Moves are measured from where it starts.
pub(crate) trait Obstacles {
    /// A search tries at most this many moves, which bounds the cost of a tick.
    const MOST_TRIES: usize = 256;

    /// Whether a piece is in the way of the move `by`. If so, adds to `faces` those of its faces that would do.
    fn is_blocked(&mut self, by: DVec3, rule: Rule, faces: &mut Vec<Face>) -> bool;

    fn survey(&mut self, carry: DVec3) -> Survey;

    /// How much further than the room itself the planes of rounded corners may meet.
    fn rounding(&self) -> f64 {
        0.0
    }

    /// Takes the free move `by` round such corners, as near to `wanted` as it gets.
    fn tighten(&mut self, by: DVec3, _wanted: DVec3, _rule: Rule) -> DVec3 {
        by
    }
}

/// Having no room, for as many ticks as that lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crush {
    /// The way that a moving solid pushed when it began. It is kept, since a press turns back.
    push: Option<DVec3>,
}

impl Crush {
    /// Whether the character had no room before anything pushed it.
    #[cfg(feature = "2d")]
    pub fn is_cramped(self) -> bool {
        self.push.is_none()
    }
}

impl Solver {
    /// The move that takes a character along with its ground and out of the way. `crush` is the one that it is in.
    /// A `carry` that has been settled needs no `way`, and others may have been carried onto that since.
    pub fn make_room(
        &mut self,
        obstacles: &mut impl Obstacles,
        carry: DVec3,
        way: Way,
        crush: Option<Crush>,
    ) -> Result<DVec3, Crush> {
        self.pusher = None;
        self.faces.clear();
        if !obstacles.is_blocked(carry, Rule::of_carry(carry, way), &mut self.faces) {
            return Ok(carry);
        }
        let rule = Rule::of_carry(carry, Way::Core);
        let (survey, push) = (obstacles.survey(carry), crush.and_then(|crush| crush.push));
        let escape = if push.is_none() { survey.escape } else { 0.0 };
        let room = if survey.is_buried && crush.is_none() {
            // It passes through the solids that do not hold its middle only if they wall it in.
            [Way::Core, Way::None].into_iter().find_map(|way| self.leave_burial(obstacles, way, carry))
        } else {
            let levels = [Firmness::Yielding, Firmness::Crate, Firmness::Rigid].into_iter();
            let mut levels = levels.filter(|&softest| softest >= survey.softest);
            let room = levels.find_map(|softest| {
                self.depenetrate(obstacles, softest, carry, Survey { escape, ..survey }, push)
            });
            room.or_else(|| self.step_up(obstacles, carry, survey))
                .or_else(|| (escape > 0.0).then(|| self.straight_out(obstacles, rule, carry, escape))?)
        };
        // Where it would stay there may be nothing to crush it, if what carried it has gone.
        let stay = Rule { way: Way::None, ..rule };
        let room = room
            .or_else(|| (!obstacles.is_blocked(DVec3::ZERO, stay, &mut self.faces)).then_some(DVec3::ZERO));
        let room = room.or(survey.is_crowded.then_some(carry));
        // A character that was in a solid already had no room before anything pushed it.
        let push = self.pusher.filter(|_| survey.escape == 0.0 && !survey.is_buried).map(|face| face.normal);
        room.ok_or(crush.unwrap_or(Crush { push }))
    }

    /// The nearest room among what is no softer than `softest`. `push` is that of a crush that has begun.
    fn depenetrate(
        &mut self,
        obstacles: &mut impl Obstacles,
        softest: Firmness,
        carry: DVec3,
        Survey { travel, margin, length, escape, ground_normal_y, .. }: Survey,
        push: Option<DVec3>,
    ) -> Option<DVec3> {
        let closing = travel + carry.length();
        let rule = Rule { way: Way::Whole, softest, lift: closing + margin };
        let up = Heading { axis: DVec3::Y, cone: ground_normal_y, furthest: closing + margin };
        if let Some(lifted) = self.along(obstacles, rule, carry, up) {
            return Some(lifted);
        }
        let mut search = |way, limit, push| {
            self.nearest(obstacles, Rule { way, ..rule }, Goal { wanted: carry, limit, push })
        };
        let slip = (closing + margin).max(escape);
        let squeeze = if softest == Firmness::Yielding { 0.0 } else { FASTEST_SQUEEZE * closing };
        let pushed = push
            .is_none()
            .then(|| search(Way::Whole, squeeze.min(length + closing).max(slip), None))
            .flatten();
        // A short slip may go any way. A long move has to follow a push, so a flat crusher ejects nobody round its edge.
        match pushed.map(|by| by - carry) {
            Some(way) if way.length() <= closing + margin => pushed,
            way => search(Way::Core, slip, way.or(push.map(|push| push * length))).or(pushed),
        }
    }

    /// The nearest room on top of a step that a moving solid pushes the character against.
    fn step_up(&mut self, obstacles: &mut impl Obstacles, carry: DVec3, survey: Survey) -> Option<DVec3> {
        let closing = survey.travel + carry.length();
        let rule = Rule { softest: Firmness::Rigid, ..Rule::of_carry(carry, Way::Core) };
        let goal = Goal { wanted: carry, limit: 0.0, push: Some(DVec3::Y * (survey.step_height + closing)) };
        let room = (survey.travel > 0.0).then(|| self.nearest(obstacles, rule, goal))??;
        let is_on_ground = self.bearing_normals().any(|normal| normal.y >= survey.ground_normal_y);
        (is_on_ground && room.y - carry.y <= survey.step_height).then_some(room)
    }

    /// Leaves the solids that it is buried in, however far that is.
    fn leave_burial(&mut self, obstacles: &mut impl Obstacles, way: Way, wanted: DVec3) -> Option<DVec3> {
        let limit = f64::INFINITY;
        let rule = Rule { way, softest: Firmness::Yielding, lift: limit };
        let nearest = self.nearest(obstacles, rule, Goal { wanted, limit, push: None });
        nearest.or_else(|| self.straight_out(obstacles, rule, wanted, limit))
    }
}
