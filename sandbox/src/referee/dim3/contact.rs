//! The rules about where the capsule is: in a solid, through one, or over nothing.

use super::surroundings::{Gap, Placed, Surroundings};
use super::{SNUG, Tick, directions};
use crate::record::BodyId;
use crate::referee::{CORE_INSET, Fault, Ruling};
use surefoot_controller::dim3::State;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Edition, FaultKind};

/// A grounded capsule has something within this many metres under it.
const HOVER: f64 = 0.05;
/// A capsule this many metres inside a solid only touches it.
const ROUNDING: f64 = 1e-4;

impl Tick<'_> {
    pub fn penetration(&self) -> Ruling<Fault> {
        let now = self.placed(self.tick);
        let sunk = |gap: Gap| {
            self.fault(FaultKind::Penetration, -gap.width, Some(gap), &format!("sank {:.2} into", -gap.width))
        };
        let gaps = || self.around.gaps(now, -CORE_INSET);
        // The first edition leaves crates out.
        let counts = |gap: &Gap| self.edition >= Edition::Second || !matches!(gap.body, BodyId::Crate(_));
        let Some(deepest) = gaps().min_by(|a, b| counts(b).cmp(&counts(a)).then(a.order(b))) else {
            return Ruling::Pass;
        };
        Ruling::Fault(sunk(deepest))
            .unless(|| !counts(&deepest) || self.is_crushed(now) || self.is_truly_crushed())
    }

    /// Whether it says that it is crushed, and has no room.
    pub fn is_truly_crushed(&self) -> bool {
        self.frame(self.tick).claims.crushed && !self.has_room()
    }

    /// Whether a leap of `size` is no more than the way out of the solid that crushed it.
    pub fn leaves_a_crush(&self, size: f64) -> bool {
        self.frame(self.tick - 1).claims.crushed
            && size <= 2.0 * self.around.radius
            && !self.around.is_clear(self.placed(self.tick - 1), -SNUG)
    }

    /// A character that says it is crushed, and so does not move, though it has room.
    pub fn false_crush(&self) -> Option<Fault> {
        (self.frame(self.tick).claims.crushed && self.has_room())
            .then(|| self.misstep(FaultKind::Stuck, 0.0, "said it was crushed though it had room"))
    }

    /// A character that stays crouched, though that is not held and it has room to stand.
    pub fn needless_crouch(&self) -> Option<Fault> {
        let (frame, now, body) = (self.frame(self.tick), self.placed(self.tick), self.around.settings.body);
        if !frame.claims.crouched || frame.held.crouch {
            return None;
        }
        let standing = Surroundings::new(self.around.bodies, self.around.settings, false);
        // A walker may have been in the way, and have moved off later in the same tick.
        let places = [now, self.before_bodies_moved()];
        let growth = f64::from(body.height - body.crouch_height);
        places
            .into_iter()
            .all(|at| standing.is_clear(at, -ROUNDING))
            .then(|| self.misstep(FaultKind::Stuck, growth, "stayed crouched with room to stand"))
    }

    /// Whether the capsule fits where it is, or on its own side of the solids within its width. A player
    /// sees a moving solid catch a body that is more than half under it, so there the room has to be within half of that.
    fn has_room(&self) -> bool {
        let (now, radius) = (self.placed(self.tick), self.around.radius);
        let is_pressed = self.around.gaps(now, SNUG).any(|gap| self.moves(gap.body, self.tick));
        let reach = if is_pressed { radius } else { 2.0 * radius };
        let ways =
            directions().flat_map(|direction| [0.125, 0.25, 0.5, 1.0].map(|share| direction * share * reach));
        // A crate that can be pushed crushes nobody.
        let counts = |body| matches!(body, BodyId::Walker(_)) || self.around.bodies.is_terrain(body);
        let mut places = [now].into_iter().chain(ways.map(|way| now.moved(way)));
        places.any(|to| {
            !self.around.gaps(to, -ROUNDING).any(|gap| counts(gap.body))
                && self.around.keeps_its_side(now, to.feet, counts)
        })
    }

    pub fn tunnel(&self) -> Option<Fault> {
        let (from, to) = (self.placed(self.tick - 1), self.placed(self.tick));
        let is_free = |at: Placed| self.around.is_clear(at, -CORE_INSET);
        self.around.blocker(from, to, |_| true)?;
        let (was_free, half) = (is_free(from), self.around.radius / 2.0);
        // A character on its way out of a solid may pass through that, and through what moves, but through nothing else.
        let is_still_and_apart =
            |body| !self.moves(body, self.tick) && self.around.gaps(from, -half).all(|gap| gap.body != body);
        let counts = |body| was_free || (self.edition >= Edition::Second && is_still_and_apart(body));
        let blocker = self.around.blocker(from, to, counts)?;
        let is_open = |feet: DVec3| {
            let via = Placed { feet, seconds: from.seconds.midpoint(to.seconds) };
            !self.around.gaps(via, -half).any(|gap| counts(gap.body))
                && self
                    .around
                    .blocker(from, via, counts)
                    .or_else(|| self.around.blocker(via, to, counts))
                    .is_none()
        };
        let is_fault = is_free(to) && !detours(from.feet, to.feet).any(is_open);
        is_fault.then(|| {
            self.fault(FaultKind::Tunnel, (to.feet - from.feet).length(), Some(blocker), "passed through")
        })
    }

    pub fn hover(&self) -> Ruling<Fault> {
        if self.state(self.tick) != State::Free {
            return if self.edition == Edition::First { Ruling::NotJudged } else { self.empty_hold().into() };
        }
        let now = self.placed(self.tick);
        // A walker may have moved off later in the same tick.
        let stayed = self.before_bodies_moved();
        let hovers = self.frame(self.tick).claims.grounded
            && !self.around.is_supported(now, HOVER)
            && !self.around.supports(stayed, HOVER).any(|body| matches!(body, BodyId::Walker(_)));
        let fault =
            hovers.then(|| self.fault(FaultKind::Hover, HOVER, None, "was grounded with nothing under it"));
        Ruling::from(fault).unless(|| self.is_crushed(now))
    }
}

/// Corners of short ways from one place to another: up and over, along and down, or round one side.
fn detours(from: DVec3, to: DVec3) -> impl Iterator<Item = DVec3> {
    let (middle, half) = ((from + to) / 2.0, (to - from).length() / 2.0);
    let square = [DVec3::new(from.x, to.y, from.z), DVec3::new(to.x, from.y, to.z)];
    square.into_iter().chain(directions().map(move |direction| middle + direction * half))
}
