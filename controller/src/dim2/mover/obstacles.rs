//! The terrain as the [solver](crate::solver) meets it: a box among convex pieces, each with a few flat faces.

use super::{Caster, Mover};
use crate::dim2::Role;
use crate::dim2::terrain::{Bounds, Face as Side, Line, Mobility, Motion, Piece};
use crate::dim2::world::unreported_rise;
use crate::solver::{Crush, Face, Firmness, MIDDLE, Obstacles, Rule, Survey, Way};
use crate::tolerance::CEILING_NORMAL_Y;
use glam::{DVec2, DVec3};

/// The share of the box that is its core. A real way may round a corner, so a straight one need not clear more.
const CORE: f64 = 0.55;
/// The same for a box that has been left with no room, and that nothing pushes. It also looks past the corners of a piece.
const CRAMPED_CORE: f64 = 0.45;

impl<C: Caster> Obstacles for Mover<'_, C> {
    /// A try is cheap here, but a curve has many faces, and those of two curves multiply.
    const MOST_TRIES: usize = 1024;

    fn is_blocked(&mut self, by: DVec3, rule: Rule, faces: &mut Vec<Face>) -> bool {
        let Some(index) = self.obstacle(by.truncate(), rule) else { return false };
        let (piece, place, way) = (&self.scratch.near.pieces[index], self.at + by.truncate(), rule.way);
        let (edges, (from, doubt)) = (self.scratch.near.edges_of(piece), self.start_relative_to(piece));
        let entry = if self.is_in(piece, place) { None } else { self.crossing(piece, place, way) };
        // A crate that only leans is left where it may rest, so that the box does not start aside.
        let (slack, lean) = (self.slack(piece), self.clearance / 4.0);
        let leans = slack > 0.0 && !self.overlaps(piece, place, self.half - slack - lean);
        let (gap, half) = if leans { (lean, self.half - slack) } else { (self.clearance, self.half) };
        // Only a face that the box was in front of can push it.
        // A one-way platform lifts a toe that is on it, and does not push it off its end.
        let is_offered = |face: &Side| {
            entry.is_none_or(|entry| entry == *face)
                && (way != Way::Whole || piece.gap(edges, *face, from, self.half) >= -self.lip - doubt)
                && (piece.source.is_solid() || face.normal(edges).y > 0.0)
        };
        let met = piece.nearest_face(edges, from, self.half);
        faces.extend(piece.faces().filter(is_offered).map(|face| Face {
            normal: face.normal(edges).extend(0.0),
            least: gap - piece.gap(edges, face, self.at, half),
            closing: if face == met { face.normal(edges).dot(from - self.at) } else { 0.0 },
        }));
        if entry.is_some() && way == Way::Core && self.is_cramped() {
            let past =
                |normal: DVec2| Face { normal: normal.extend(0.0), least: self.clearance, closing: 0.0 };
            faces.extend(piece.silhouette(edges, self.at, self.core_against(piece)).map(past));
        }
        true
    }

    fn survey(&mut self, carry: DVec3) -> Survey {
        let (half, way) =
            (self.half, Bounds::swept(self.at, self.at + carry.truncate(), self.half + self.lip));
        self.scratch.near.cover(self.step.world, way.grown(carry.length() + self.half.min_element()));
        let mut survey = Survey {
            margin: 2.0 * self.lip,
            length: 2.0 * half.max_element(),
            ground_normal_y: self.ground_normal_y,
            step_height: self.step_height() + self.clearance / 2.0,
            ..Survey::default()
        };
        let pieces = || {
            self.scratch
                .near
                .pieces
                .iter()
                .filter(|piece| piece.bounds.touches(way) && self.firmness(piece, self.at).is_some())
        };
        for piece in pieces() {
            let (edges, (from, doubt)) = (self.scratch.near.edges_of(piece), self.start_relative_to(piece));
            let depth_at = |place| -piece.gap(edges, piece.nearest_face(edges, place, half), place, half);
            let is_terrain = piece.source.is_terrain();
            let moved = from.distance(self.at) + doubt;
            if is_terrain || !piece.source.is_solid() {
                survey.travel = survey.travel.max(moved);
            } else {
                // A crate or a character squeezes nobody out, and is left only if that is no leap. A character
                // may have been shoved deep into this one, and no solver will part them.
                let most = half.min_element() * if piece.source.role == Role::Character { 2.0 } else { 1.0 };
                let place = self.at + carry.truncate();
                let depth = if self.stood_on(piece) {
                    -piece.gap(edges, Side::Top, place, half)
                } else {
                    depth_at(place)
                };
                let depth = depth.min(most);
                survey.margin = survey.margin.max(2.0 * self.lip + depth);
            }
            // A crate or a character that it has been put deep in is left as terrain is. A shallow overlap can be shared.
            let is_firm = is_terrain || (self.step.is_fresh && piece.source.is_solid());
            let allowed = match (is_terrain, from == self.at) {
                (true, true) => 0.0,
                (true, false) => self.lip + doubt,
                (false, _) => half.min_element() / 2.0,
            };
            if is_firm && depth_at(from) > allowed {
                survey.escape =
                    survey.escape.max(2.0 * half.x + if self.step.is_fresh { depth_at(from) } else { 0.0 });
            }
            survey.is_buried |= is_firm && piece.overlaps(edges, from, half * MIDDLE);
        }
        survey.is_crowded = self.is_crowded(carry.truncate());
        survey.softest = match (self.scratch.near.is_plain, self.is_lifting) {
            (true, _) => Firmness::Rigid,
            (false, true) => Firmness::Crate,
            (false, false) => Firmness::Yielding,
        };
        // A character that has grown into a roof still has its feet on their own side.
        let feet = self.at - DVec2::Y * (half.y - self.lip);
        survey.is_buried &=
            self.step.is_fresh || pieces().any(|piece| self.overlaps(piece, feet, half * MIDDLE));
        survey
    }
}

impl<C: Caster> Mover<'_, C> {
    /// The index of the first piece that is in the way of the move `by`.
    pub(super) fn obstacle(&mut self, by: DVec2, Rule { way, softest, lift }: Rule) -> Option<usize> {
        let place = self.at + by;
        let region = Bounds::swept(if way == Way::None { place } else { self.at }, place, self.half);
        self.scratch.near.cover(self.step.world, region);
        if !self.scratch.near.pieces.iter().any(|piece| piece.bounds.touches(region)) {
            return None;
        }
        if !self.scratch.near.is_plain {
            // Whether a body on the head is pinned depends on what is over it.
            let riders = self.scratch.near.pieces.iter().filter(|piece| self.is_on_head(piece));
            let room = riders.fold(region, |all, rider| all.union(rider.bounds.grown(by.y.max(0.0))));
            self.scratch.near.cover(self.step.world, room);
        }
        let resists = |piece: &Piece| {
            self.firmness(piece, place) >= Some(softest)
                || (piece.source.role == Role::Character && by.y > lift)
        };
        let mut pieces = self.scratch.near.pieces.iter();
        pieces
            .position(|piece| piece.bounds.touches(region) && self.meets(piece, place, way) && resists(piece))
    }

    pub(super) fn overlaps(&self, piece: &Piece, centre: DVec2, half: DVec2) -> bool {
        piece.overlaps(self.scratch.near.edges_of(piece), centre, half)
    }

    fn is_crowded(&self, carry: DVec2) -> bool {
        let (pieces, place) = (&self.scratch.near.pieces, self.at + carry);
        let characters = || pieces.iter().filter(|piece| piece.source.role == Role::Character);
        characters().count() > 1
            && characters().any(|piece| self.is_in(piece, self.at))
            && !pieces.iter().any(|piece| piece.source.is_terrain() && self.meets(piece, place, Way::Core))
    }

    /// Whether `piece` is a part of the ground that the last tick ended on.
    fn stood_on(&self, piece: &Piece) -> bool {
        self.step.last.ground.is_some_and(|ground| ground.collider == piece.source.collider)
    }

    fn is_cramped(&self) -> bool {
        self.step.last.crush.is_some_and(Crush::is_cramped)
    }

    /// Half the size of the part of the box that may not pass through `piece`.
    fn core_against(&self, piece: &Piece) -> DVec2 {
        let core = if self.is_cramped() { CRAMPED_CORE } else { CORE };
        self.half * if self.overlaps(piece, self.at, self.half) { MIDDLE } else { core }
    }

    /// rapier's solver lets a dynamic body rest this far inside the character.
    fn slack(&self, piece: &Piece) -> f64 {
        if piece.source.mobility == Mobility::Dynamic { self.lip / 2.0 } else { 0.0 }
    }

    pub(super) fn is_in(&self, piece: &Piece, place: DVec2) -> bool {
        self.overlaps(piece, place, self.half - self.slack(piece))
    }

    /// Whether the box is in `piece` at `place`, or passes through it on its `way` there.
    fn meets(&self, piece: &Piece, place: DVec2, way: Way) -> bool {
        self.is_in(piece, place) || self.crossing(piece, place, way).is_some()
    }

    /// The face by which the box enters `piece` on its `way` to `place`.
    fn crossing(&self, piece: &Piece, place: DVec2, way: Way) -> Option<Side> {
        let edges = self.scratch.near.edges_of(piece);
        // A crusher goes on through a box that stays put, so the side that counts is the one that the box is on now.
        let is_crusher = self.step.last.crush.is_some() && piece.overlaps(edges, self.at, self.half);
        let from = if is_crusher { self.at } else { self.start_relative_to(piece).0 };
        let half = match way {
            // So short a move cannot take the middle past a piece without ending in it.
            Way::Core if (place - from).abs().cmplt(self.half * (1.0 - CORE)).all() => return None,
            Way::Whole => self.half - self.lip.min(self.half.min_element() / 2.0),
            Way::Core => self.core_against(piece),
            Way::None => return None,
        };
        if piece.overlaps(edges, from, half) {
            return (way == Way::Whole).then(|| piece.nearest_face(edges, from, half));
        }
        let interval =
            piece.clip(edges, from, half, &Line::new((place - from).try_normalize()?, self.rounding))?;
        (0.0..=from.distance(place)).contains(&interval.enter).then_some(interval.face)
    }

    /// How hard `piece` resists the box at `place`, if it does at all.
    pub(super) fn firmness(&self, piece: &Piece, place: DVec2) -> Option<Firmness> {
        match piece.source.role {
            _ if self.caster.misses(piece, self.scratch.near.edges_of(piece), self.at, self.half) => None,
            // A character that stands on the head gets out of the way in its own tick.
            role if self.is_on_head(piece) && !self.is_pinned(piece, place) => {
                let stands = piece.bounds.min.y <= self.step.centre.y + self.half.y + 3.0 * self.clearance;
                (role != Role::Character || !stands).then_some(Firmness::Yielding)
            }
            Role::Solid if piece.source.mobility == Mobility::Dynamic => Some(Firmness::Crate),
            Role::Solid | Role::Character => Some(Firmness::Rigid),
            Role::OneWay if !self.step.last.contacts.on_ladder && self.was_above(piece) => {
                Some(Firmness::Yielding)
            }
            _ => None,
        }
    }

    /// Whether `piece` is a character or a crate that was over the head when the tick began, or had fallen into it.
    pub(super) fn is_on_head(&self, piece: &Piece) -> bool {
        let (edges, centre) = (self.scratch.near.edges_of(piece), self.step.centre);
        let has_fallen_in = || {
            piece.bounds.min.y > centre.y
                && piece.nearest_face(edges, centre, self.half).normal(edges).y <= CEILING_NORMAL_Y
        };
        piece.source.is_solid()
            && !piece.source.is_terrain()
            && (piece.bounds.min.y >= centre.y + self.half.y - self.slack(piece) || has_fallen_in())
    }

    /// Whether a `rider` would have no room on the head of the box at `place`.
    fn is_pinned(&self, rider: &Piece, place: DVec2) -> bool {
        let half = (rider.bounds.max - rider.bounds.min) / 2.0;
        let lifted = DVec2::new(rider.bounds.min.x, place.y + self.half.y) + half;
        // A moving solid that has come into its side pushes it away, and does not hold it down.
        let is_ram = |piece: &Piece| {
            let edges = self.scratch.near.edges_of(piece);
            piece.source.mobility == Mobility::Moving
                && piece.nearest_face(edges, lifted, half).normal(edges).y > CEILING_NORMAL_Y
        };
        let mut solids = self.scratch.near.pieces.iter().filter(|piece| piece.source.is_terrain());
        solids.any(|piece| self.overlaps(piece, lifted, half - DVec2::X * self.lip) && !is_ram(piece))
    }

    /// Where the box was, relative to where `piece` is now, and how far off that may be because the box does not turn, or
    /// because rapier has capped the velocity.
    pub(super) fn start_relative_to(&self, piece: &Piece) -> (DVec2, f64) {
        let is_driven = !self.has_caught_up
            && piece.source.mobility != Mobility::Still
            && piece.source.role != Role::Character;
        let motion = if is_driven {
            self.step.world.motion_of(piece.source.collider, self.step.dt)
        } else {
            Motion::default()
        };
        let may_be_caught = motion.shift.y > 0.0 && !self.step.last.is_in_one_way;
        let unreported = if may_be_caught { unreported_rise(motion.shift, self.step.dt) } else { 0.0 };
        (self.at + motion.of_point(self.at), motion.turn.abs() * self.half.length() + unreported)
    }
}
