//! What a recorder needs to know of a character. It serves `surefoot-scenes`, and is not promised.

use super::Character;
use crate::dim2::terrain::{Bounds, Detail, Motion, Nearby};
use crate::dim2::{Role, Scratch, Settings, World};
use crate::tolerance::{ROUNDING, least_normal_y};
use glam::{DVec2, Vec2};
use rapier2d::prelude::{ColliderHandle, SharedShape};

/// What a game did to a character between two ticks. Each field is named after its verb.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Verbs {
    pub teleport: Option<DVec2>,
    pub launch: Option<Vec2>,
    pub set_velocity: Option<Vec2>,
    pub add_velocity: Option<Vec2>,
    pub lock_steering: Option<f32>,
    pub gravity_scale: Option<f32>,
    pub refill_air_moves: bool,
}

impl Verbs {
    pub fn apply(&self, character: &mut Character) {
        self.teleport.inspect(|&feet| character.teleport(feet));
        self.launch.inspect(|&velocity| character.launch(velocity));
        self.set_velocity.inspect(|&velocity| character.set_velocity(velocity));
        self.add_velocity.inspect(|&velocity| character.add_velocity(velocity));
        self.lock_steering.inspect(|&seconds| character.lock_steering(seconds));
        self.gravity_scale.inspect(|&scale| character.set_gravity_scale(scale));
        if self.refill_air_moves {
            character.refill_air_moves();
        }
    }

    /// The verbs that turn `before` into `now`. If none do exactly, verbs that give the same place and velocity.
    pub fn between(before: &Character, now: &Character) -> Self {
        let changed = |before: f32, now: f32| (before != now).then_some(now);
        let plain = Self {
            teleport: ((before.feet, before.placed) != (now.feet, now.placed)).then_some(now.feet),
            lock_steering: changed(before.motor.locked_for(), now.motor.locked_for()),
            gravity_scale: changed(before.motor.gravity_scale(), now.motor.gravity_scale()),
            ..Self::default()
        };
        let (velocity, up) = (now.velocity(), now.up.direction());
        let added = Self { add_velocity: Some(velocity - before.velocity()), ..plain };
        let guesses = [
            plain,
            Self { set_velocity: Some(velocity), ..plain },
            Self { launch: Some(up * velocity.dot(up)), ..plain },
            Self { launch: Some(velocity), ..plain },
            added,
        ];
        let explains = |verbs: &Self| {
            let mut character = *before;
            verbs.apply(&mut character);
            Character { launch: now.launch, ..character } == *now
        };
        let mut guesses =
            guesses.into_iter().flat_map(|guess| [guess, Self { refill_air_moves: true, ..guess }]);
        let refill_air_moves = {
            let mut refilled = *now;
            refilled.refill_air_moves();
            refilled == *now
        };
        guesses.find(explains).unwrap_or(Self { refill_air_moves, ..added })
    }

    /// The same in metres and with y up, from a world that has `settings`.
    #[must_use]
    pub fn in_a_scene(self, settings: &Settings) -> Self {
        let velocity = |velocity: Vec2| settings.up.vector_to_local(velocity) / settings.length_unit;
        Self {
            teleport: self.teleport.map(|feet| settings.in_a_scene(feet)),
            launch: self.launch.map(velocity),
            set_velocity: self.set_velocity.map(velocity),
            add_velocity: self.add_velocity.map(velocity),
            ..self
        }
    }
}

#[doc(hidden)]
impl Settings {
    /// A place of its world, in metres and with y up.
    pub fn in_a_scene(&self, place: DVec2) -> DVec2 {
        self.up.to_local(place) / f64::from(self.length_unit)
    }
}

#[doc(hidden)]
impl Character {
    /// Whether a game has locked its steering or scaled its gravity.
    pub fn is_overruled(&self) -> bool {
        self.motor.locked_for() > 0.0 || self.motor.gravity_scale() != 1.0
    }

    /// Whether it has made no tick yet.
    pub fn is_new(&self) -> bool {
        *self == Self::new(self.feet)
    }

    /// The same character as it was before [`Self::carry`], which is no verb.
    #[must_use]
    pub fn uncarried(&self) -> Self {
        Self { carry: None, ..*self }
    }

    /// The verbs that give a new character, standing where this one does, its velocity and gravity scale.
    /// The flag says whether the two would then move exactly alike.
    pub fn resumed(&self, settings: &Settings) -> (Verbs, bool) {
        let verbs = Verbs {
            set_velocity: Some(self.velocity()).filter(|&velocity| velocity != Vec2::ZERO),
            gravity_scale: Some(self.motor.gravity_scale()).filter(|&scale| scale != 1.0),
            ..Verbs::default()
        };
        let stands =
            self.last.contacts.below && self.last.platform_velocity == Vec2::ZERO && !self.is_crouched;
        (verbs, stands && self.placed.is_none() && self.motor.is_settled(settings.length_unit))
    }
}

/// Where a collider is, in metres and with y up.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Whereabouts {
    pub place: DVec2,
    /// Radians, counter-clockwise.
    pub turn: f64,
    pub role: Role,
}

#[doc(hidden)]
impl World<'_> {
    /// `None` if the character does not meet that collider, or if it has gone.
    pub fn whereabouts(
        &self,
        handle: ColliderHandle,
        settings: &Settings,
    ) -> Option<(Whereabouts, &SharedShape)> {
        let collider = self.queries.colliders.get(handle)?;
        let (role, pose) = (self.role_of(handle, collider), collider.position());
        let turn =
            f64::from(libm::atan2f(pose.rotation.sin(), pose.rotation.cos())) * settings.up.handedness();
        let place = settings.in_a_scene(pose.translation.as_dvec2());
        (role != Role::Ignored).then_some((Whereabouts { place, turn, role }, collider.shared_shape()))
    }

    /// Where a collider that is at `now` was before the latest step of `dt`, to judge by its velocity.
    pub fn whereabouts_before(
        &self,
        handle: ColliderHandle,
        now: Whereabouts,
        settings: &Settings,
        dt: f32,
    ) -> Whereabouts {
        let (unit, step) =
            (f64::from(settings.length_unit), self.turned(settings.up).motion_of(handle.into(), dt.into()));
        let back = Motion { shift: -step.shift, turn: -step.turn, pivot: step.pivot - step.shift };
        Whereabouts {
            place: now.place + back.of_point(now.place * unit) / unit,
            turn: now.turn - step.turn,
            ..now
        }
    }

    /// Calls `visit` with each convex piece between `min` and `max`, just as a move would meet it. All lengths are
    /// metres with y up, and an outline is counter-clockwise.
    pub fn visit_outlines(
        &self,
        [min, max]: [DVec2; 2],
        settings: &Settings,
        scratch: &mut Scratch,
        mut visit: impl FnMut(ColliderHandle, &[DVec2]),
    ) {
        let (unit, near): (_, &mut Nearby) = (f64::from(settings.length_unit), &mut scratch.near);
        let ground_normal_y = least_normal_y(settings.body.max_slope);
        near.gather(
            &self.turned(settings.up),
            Bounds { min: min * unit, max: max * unit },
            Detail { unit, ground_normal_y },
        );
        let mut corners = Vec::new();
        for piece in &near.pieces {
            let (Bounds { min, max }, low, high) = (piece.bounds, piece.low_sides, piece.high_sides);
            let on_sides = [low.min, low.max].into_iter().flat_map(|at| [min.with_x(at.x), min.with_y(at.y)]);
            let on_sides = on_sides
                .chain([high.min, high.max].into_iter().flat_map(|at| [max.with_x(at.x), max.with_y(at.y)]));
            corners.clear();
            corners.extend(
                on_sides.chain(near.edges_of(piece).iter().flat_map(|edge| edge.ends)).map(|at| at / unit),
            );
            let middle = corners.iter().sum::<DVec2>() / corners.len() as f64;
            let angle = |at: &DVec2| libm::atan2(at.y - middle.y, at.x - middle.x);
            corners.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
            corners.dedup_by(|a, b| a.abs_diff_eq(*b, 2.0 * ROUNDING));
            visit(piece.source.collider.into(), &corners);
        }
    }
}
