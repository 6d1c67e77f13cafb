//! What a game may ask of the world: where a body fits, and what the latest move touched.
//!
//! A move only notes the corners of its path. The answers are worked out from those when they are asked for.

use super::{Role, World};
use crate::Trigger;
use crate::dim2::terrain::{Bounds, Detail, Line, Mobility, Nearby, Piece};
use crate::dim2::{Controller, Hit, Scratch, Settings, Up};
use crate::tolerance::{CLEARANCE, LOWEST_LIP, ROUNDING};
use glam::DVec2;

/// The way that a move took, in the character's frame.
#[derive(Clone, Debug, Default)]
pub(in crate::dim2) struct Path {
    /// The centre of the box at the start, wherever something turned it, and at the end. Empty if no time passed.
    pub corners: Vec<DVec2>,
    /// Half the size of that box.
    pub half: DVec2,
    /// The box before the move and after it. Either may be taller than the one that moved.
    pub ends: [Bounds; 2],
    pub up: Up,
    pub ends_on_ground: bool,
    fit: Fit,
    dt: f64,
    was_placed: bool,
}

impl Path {
    #[inline]
    pub fn begin(&mut self, from: Bounds, settings: &Settings, dt: f32, was_placed: bool) {
        (self.ends[0], self.up, self.fit) = (from, settings.up, Fit::of(settings));
        (self.dt, self.was_placed) = (dt.into(), was_placed);
    }
}

/// How closely a controller's box rests against what it touches.
#[derive(Clone, Copy, Debug, Default)]
struct Fit {
    unit: f64,
    /// It may rest this far from a solid, or inside one.
    play: f64,
}

impl Fit {
    #[inline]
    fn of(settings: &Settings) -> Self {
        let margin = match settings.controller {
            Controller::Rays | Controller::ShapeCast | Controller::RaysClassic => 0.0,
            Controller::Rapier => settings.rapier.offset / 2.0,
            Controller::ShapeCastClassic => settings.shape_cast.shell_radius,
        };
        let unit = f64::from(settings.length_unit);
        Self { unit, play: CLEARANCE * unit + f64::from(margin) }
    }

    fn detail(self) -> Detail {
        Detail { unit: self.unit, ground_normal_y: std::f64::consts::FRAC_1_SQRT_2 }
    }
}

impl World<'_> {
    /// Whether a character with `settings` has room to stand with its feet at `feet`. To touch a solid is not to be in it.
    ///
    /// ```
    /// # use surefoot_controller::dim2::{Scratch, Settings, World};
    /// # use surefoot_controller::rapier2d::prelude::*;
    /// # let (mut physics, settings, mut scratch) = (PhysicsWorld::new(), Settings::default(), Scratch::default());
    /// physics.colliders.insert(ColliderBuilder::cuboid(1.0, 1.0));
    /// physics.step();
    /// let world = World::new(physics.query_pipeline());
    /// assert!(world.fits([0.0, 1.0], &settings, &mut scratch) && !world.fits([0.0, 0.9], &settings, &mut scratch));
    /// ```
    pub fn fits(&self, feet: impl Into<DVec2>, settings: &Settings, scratch: &mut Scratch) -> bool {
        let body = Bounds::standing(settings.up.to_local(feet.into()), settings.size);
        body.centre().is_finite()
            && self.turned(settings.up).is_free(body, Fit::of(settings), &mut scratch.near)
    }

    /// Whether a character whose box is `crouched` can stand up.
    pub(in crate::dim2) fn has_headroom(
        &self,
        crouched: Bounds,
        settings: &Settings,
        scratch: &mut Scratch,
    ) -> bool {
        let (fit, top) = (Fit::of(settings), crouched.min.y + f64::from(settings.size.y));
        let head = Bounds {
            min: crouched.min.with_y(crouched.max.y - 2.0 * fit.play),
            max: crouched.max.with_y(top),
        };
        self.is_free(head, fit, &mut scratch.near)
    }

    /// Whether there is room over `feet` for the head of a crouched character, and none to stand. The feet may be in a slope.
    #[cold]
    pub(in crate::dim2) fn fits_only_crouched(
        &self,
        feet: DVec2,
        settings: &Settings,
        scratch: &mut Scratch,
    ) -> bool {
        settings.crouched_size().map(|size| Bounds::standing(feet, size)).is_some_and(|crouched| {
            let upper_half = Bounds { min: crouched.min.with_y(crouched.centre().y), ..crouched };
            !self.has_headroom(crouched, settings, scratch)
                && self.is_free(upper_half, Fit::of(settings), &mut scratch.near)
        })
    }

    fn is_free(&self, body: Bounds, fit: Fit, near: &mut Nearby) -> bool {
        near.gather(self, body, fit.detail());
        !near.pieces.iter().filter(|piece| piece.source.is_solid()).any(|piece| {
            // rapier's solver lets a dynamic body rest a little inside the character.
            let sunk =
                if piece.source.mobility == Mobility::Dynamic { LOWEST_LIP * fit.unit / 2.0 } else { 0.0 };
            piece.overlaps(
                near.edges_of(piece),
                body.centre(),
                body.half() - fit.play - sunk - ROUNDING * fit.unit,
            )
        })
    }

    /// Each face that the latest move with `scratch` touched, in order: its ground, what it ran into and what ran into it.
    ///
    /// A crushed character stays where it was, so it may not have reached the solid that the crusher closes on.
    /// Ask before that scratch serves another tick, and before the next step of the physics.
    ///
    /// ```
    /// # use surefoot_controller::dim2::{Character, Input, Scratch, Settings, World};
    /// # use surefoot_controller::rapier2d::prelude::*;
    /// # let (mut physics, settings, mut scratch) = (PhysicsWorld::new(), Settings::default(), Scratch::default());
    /// let spikes = physics.colliders.insert(ColliderBuilder::cuboid(1.0, 1.0));
    /// let coin = physics.colliders.insert(ColliderBuilder::ball(0.2).translation(Vector::Y * 1.5).sensor(true));
    /// physics.step();
    /// let world = World::new(physics.query_pipeline());
    /// Character::new([0.0, 1.0]).tick(&settings, Input::default(), 1.0 / 60.0, &world, &mut scratch);
    /// assert!(world.hits(&mut scratch).iter().any(|hit| hit.collider == spikes.into() && hit.normal == Vector::Y));
    /// assert!(world.triggers(&mut scratch).iter().any(|it| it.collider == coin.into() && it.entered));
    /// ```
    pub fn hits<'s>(&self, scratch: &'s mut Scratch) -> &'s [Hit] {
        let Scratch { near, path, hits, .. } = scratch;
        let (world, up, reach) = (self.turned(path.up), path.up, 3.0 * path.fit.play);
        let turns = path.corners.iter().skip(1).map(|&centre| Bounds::around(centre, path.half));
        hits.clear();
        for body in turns.chain(path.corners.first().map(|_| path.ends[1])) {
            near.gather(&world, body.grown(reach), path.fit.detail());
            let (centre, half) = (body.centre(), body.half() - path.fit.play);
            for piece in &near.pieces {
                let edges = near.edges_of(piece);
                let face = piece.nearest_face(edges, centre, half);
                let (normal, gap) = (face.normal(edges), piece.gap(edges, face, centre, half));
                let holds = piece.source.role == Role::OneWay
                    && path.ends_on_ground
                    && normal.y > 0.0
                    && gap > -reach;
                // Corner to corner is no touch: the face must be in the way of a move towards it.
                if (piece.source.is_solid() || holds)
                    && piece.overlaps(edges, centre - normal * (reach + gap.min(0.0)), half)
                {
                    let point = up.to_world(piece.touch_point(edges, face, centre, body.half())).as_vec2();
                    let hit =
                        Hit { point, normal: up.to_world(normal).as_vec2(), collider: piece.source.collider };
                    if !hits.iter().any(|known| (known.collider, known.normal) == (hit.collider, hit.normal))
                    {
                        hits.push(hit);
                    }
                }
            }
        }
        hits
    }

    /// Each sensor that the path of the latest move with `scratch` crossed, in order, however thin the sensor and
    /// fast the character. A sensor counts where it is now, so one that flies right past in one step is missed.
    /// Nor does one count that, by its body's velocity, has only kept pace with the character.
    /// Roles do not count here, and the pipeline's filter does. Ask as for [`Self::hits`].
    pub fn triggers<'s>(&self, scratch: &'s mut Scratch) -> &'s [Trigger] {
        let Scratch { near, path, crossings, .. } = scratch;
        let sensors = self.turned(path.up);
        let sensors =
            sensors.with_roles(&|_, collider| if collider.is_sensor() { Role::Solid } else { Role::Ignored });
        let is_in = |near: &Nearby, piece: &Piece, body: Bounds, by: DVec2| {
            piece.overlaps(near.edges_of(piece), body.centre() + by, body.half() - path.fit.play)
        };
        for (index, leg) in path.corners.windows(2).enumerate() {
            let region = Bounds::swept(leg[0], leg[1], path.half);
            let is_last = index + 2 == path.corners.len();
            near.gather(
                &sensors,
                if is_last { region.union(path.ends[1]) } else { region },
                path.fit.detail(),
            );
            for piece in &near.pieces {
                let at_end = || (is_last && is_in(near, piece, path.ends[1], DVec2::ZERO)).then_some(1.0);
                let collider = piece.source.collider;
                let shift = sensors.motion_of(collider, path.dt).of_point(path.ends[0].centre());
                let touch = |from: DVec2| first_touch(near, piece, [from, leg[1]], path.half - path.fit.play);
                // The path begins before the sensor moved, so one that follows the character only seems to be on it.
                let is_real = |_: &f64| index > 0 || shift == DVec2::ZERO || touch(leg[0] + shift).is_some();
                if let Some(share) = touch(leg[0]).filter(is_real).or_else(at_end) {
                    let entered = path.was_placed || !is_in(near, piece, path.ends[0], shift);
                    crossings.add(index as f64 + share, Trigger { collider, entered });
                }
            }
        }
        crossings.finish()
    }
}

/// The share of the way along a `leg` at which a box first overlaps `piece`.
fn first_touch(near: &Nearby, piece: &Piece, [from, to]: [DVec2; 2], half: DVec2) -> Option<f64> {
    let edges = near.edges_of(piece);
    if piece.overlaps(edges, from, half) {
        return Some(0.0);
    }
    let interval = piece.clip(edges, from, half, &Line::new((to - from).try_normalize()?, 0.0))?;
    Some(interval.enter / from.distance(to)).filter(|share| (0.0..1.0).contains(share))
}
