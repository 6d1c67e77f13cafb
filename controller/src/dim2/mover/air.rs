//! Moving through the air: up, sideways and down, sliding along what is neither ground nor ceiling.

use super::cast::{Contact, Segment};
use super::{Caster, MOST_FACES, MOST_SEGMENTS, Mover};
use crate::dim2::Purpose;
use crate::tolerance::CEILING_NORMAL_Y;
use glam::DVec2;

impl<C: Caster> Mover<'_, C> {
    /// Rises by `height`, sliding up overhangs, until a ceiling ends the jump.
    #[inline]
    pub fn rise(&mut self, mut height: f64) {
        let (mut overhead, start_x) = (None, self.at.x);
        for _ in 0..MOST_SEGMENTS {
            let segment = self.go(Purpose::Vertical, DVec2::Y, height);
            height -= segment.length;
            let Some(face) = segment.stop else { return };
            overhead = Some(face.source.collider);
            self.mark_corner();
            if face.normal.y > CEILING_NORMAL_Y {
                // Only the part of the rise that points along the overhang is kept.
                let steepness = face.normal.x.abs();
                let is_overhang = |_: &Self, normal: DVec2| normal.y > CEILING_NORMAL_Y && normal.y < 0.0;
                let (slide, _) = self.slide(face, height * steepness, is_overhang);
                height -= slide.length / steepness;
                if let Some(ceiling) = slide.stop {
                    overhead = Some(ceiling.source.collider);
                    break;
                }
            } else if !self.nudge_past(&face, DVec2::Y, self.corner_correction(&face, start_x)) {
                break;
            }
            if height <= self.rounding {
                return;
            }
        }
        self.outcome.meet_ceiling(overhead);
    }

    /// How much further a rise that began at `start_x` may be nudged round `ceiling`. Steering would
    /// undo a nudge up a slanted one, tick after tick.
    fn corner_correction(&self, ceiling: &Contact, start_x: f64) -> f64 {
        let is_steered_under = ceiling.normal.x * self.wanted.x < 0.0;
        let left = f64::from(self.step.settings.motor.corner_correction) - (self.at.x - start_x).abs();
        if is_steered_under { 0.0 } else { left }
    }

    /// Moves `distance` to the right through the air. Ground that rises faster than the character
    /// does is landed on, and walked for the rest of the way.
    #[inline]
    pub fn fly(&mut self, distance: f64) {
        let (side, mut left) = (distance.signum(), distance.abs());
        let rise = self.wanted.y;
        self.one_ways.steep_too = rise < 0.0 && (!self.keeps_to_ground || self.step.last.is_wedged);
        for _ in 0..MOST_SEGMENTS {
            if left <= self.rounding {
                break;
            }
            let segment = self.go(Purpose::Sideways, DVec2::X * side, left);
            left -= segment.length;
            let Some(face) = segment.stop else { break };
            if self.is_ground(face.normal) {
                if rise > distance.abs() * face.tangent(side).y {
                    break;
                }
                self.mark_corner();
                self.ground = Some(face);
                left = left.min(distance.abs() - DVec2::new(distance.abs() - left, rise.max(0.0)).length());
            } else if let Some(forward) =
                self.step_up_in_air(&face, side).or_else(|| self.duck_under(&face, left))
            {
                left -= forward;
            } else {
                self.block(side, &face);
                break;
            }
            self.one_ways.steep_too = false;
            left = self.walk(left.max(0.0) * side).abs();
        }
    }

    /// A fall that clips the very top of a ledge gets onto it, unless that is only a lip in a wall. A walk across a gap
    /// may take a whole step.
    fn step_up_in_air(&mut self, wall: &Contact, side: f64) -> Option<f64> {
        if self.wanted.y > 0.0 {
            return None;
        }
        if self.keeps_to_ground {
            return self.step_up(wall, side, self.step_height());
        }
        let from = self.at;
        let forward = self.step_up(wall, side, self.lip)?;
        let beyond = self.cast(Purpose::LookAhead, DVec2::X * side, (self.lip - forward).max(0.0));
        if beyond.is_some_and(|face| self.is_wall(face.normal)) {
            (self.at, self.ground) = (from, None);
            return None;
        }
        Some(forward)
    }

    /// Slides at most `length` down a `ceiling` that slopes down ahead, which ends a jump. Returns how far, if at all.
    /// A level flight, as a dash is, stays level.
    fn duck_under(&mut self, ceiling: &Contact, length: f64) -> Option<f64> {
        if ceiling.normal.y > CEILING_NORMAL_Y || self.wanted.y == 0.0 {
            return None;
        }
        self.mark_corner();
        if self.wanted.y > 0.0 {
            self.outcome.meet_ceiling(Some(ceiling.source.collider));
        }
        let ahead = -ceiling.normal.x.signum();
        let slide =
            self.go(Purpose::Slide, ceiling.tangent(ahead), length.min(self.length_to_end(ceiling, ahead)));
        Some(slide.length).filter(|&length| length > self.rounding)
    }

    /// Falls by `depth`, sliding down steep faces, until it lands. A walk that has just left the
    /// ground looks for more of it first.
    #[inline]
    pub fn fall(&mut self, mut depth: f64) {
        if self.keeps_to_ground && self.ground.is_none() {
            self.ground = self.settle(self.step_depth());
        }
        self.one_ways.steep_too = true;
        for _ in 0..MOST_SEGMENTS {
            if self.ground.is_some() || depth <= self.rounding {
                return;
            }
            let segment = self.go(Purpose::Vertical, DVec2::NEG_Y, depth);
            depth -= segment.length;
            let Some(face) = segment.stop else { return };
            if !self.is_ground(face.normal) {
                self.mark_corner();
                // Only the part of the fall that points along the slope is kept.
                let steepness = face.normal.x.abs();
                let slide = self.slide_down(&face, depth * steepness);
                depth -= slide.length / steepness;
                (self.outcome.contacts.sliding, self.outcome.contacts.ground_normal) =
                    (true, face.normal.as_vec2());
                self.ground = slide.stop;
            } else if self.is_steering_onto(&face, depth) || !self.nudge_past(&face, DVec2::NEG_Y, 0.0) {
                self.rise_out_of(&face);
                self.ground = Some(face);
            }
        }
    }

    /// Whether the character is moving further onto `ledge`, so that a toe on it is a landing. A slow
    /// drift counts only if the `depth` left to fall is so little that it would step straight back up.
    fn is_steering_onto(&self, ledge: &Contact, depth: f64) -> bool {
        let inwards = (ledge.extent[0].x + ledge.extent[1].x) / 2.0 - self.at.x;
        self.outcome.blocked_side == 0.0
            && self.wanted.x * inwards > 0.0
            && (self.wanted.x.abs() > self.lip || depth <= self.lip)
    }

    /// Slides at most `length` down the steep `face`. The segment's stop is what it can then stand on:
    /// ground, or the wedge between `face` and one that leans the other way.
    pub(super) fn slide_down(&mut self, face: &Contact, length: f64) -> Segment {
        let (segment, last) =
            self.slide(*face, length, |mover, normal| !mover.is_ground(normal) && normal.y > 0.0);
        self.outcome.is_wedged = segment.stop.is_some_and(|next| !self.is_ground(next.normal));
        if self.outcome.is_wedged {
            Segment { stop: Some(last.level_at(self.at)), ..segment }
        } else {
            segment
        }
    }

    /// Slides at most `length` along `face`, away from its solid, and on along each face it meets that
    /// leans the same way and is `slippery`. Also returns the last face that it slid on.
    fn slide(
        &mut self,
        mut face: Contact,
        length: f64,
        slippery: impl Fn(&Self, DVec2) -> bool,
    ) -> (Segment, Contact) {
        let (side, mut whole) = (face.normal.x.signum(), Segment { length: 0.0, stop: None });
        for _ in 0..MOST_FACES {
            let left = (length - whole.length).max(0.0).min(self.length_to_end(&face, side));
            let segment = self.go(Purpose::Slide, face.tangent(side), left);
            whole.length += segment.length;
            match segment.stop {
                Some(next) if next.normal.x * side > 0.0 && slippery(self, next.normal) => face = next,
                stop => return (Segment { stop, ..whole }, face),
            }
        }
        (whole, face)
    }
}
