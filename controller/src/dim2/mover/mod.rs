//! What the two mended controllers share: following ground, sliding, steps, platforms and ladders.
//!
//! Everything here moves the box through [`Mover::cast`], and a [`Caster`] decides how that is
//! done: with rays or with a sweep. Only overlaps are found by other means.

mod air;
mod cast;
mod caster;
mod crates;
mod ground;
mod ladder;
mod log;
mod obstacles;
mod one_ways;
mod platforms;
mod steps;
mod walls;

pub(super) use caster::{Caster, Impact, Ray, Sweep};

use super::motor::MoveMode;
use super::outcome::{GroundContact, Outcome, Push};
use super::terrain::{Bounds, Detail};
use super::{Contacts, Role, Scratch, Settings, World};
use crate::ColliderId;
use crate::push::Pace;
use crate::tolerance::{BEYOND_MARGIN, CLEARANCE, JOLT, LOWEST_LIP, ROUNDING};
use cast::Contact;
use glam::{DVec2, Vec2};
use one_ways::OneWays;

/// The straight segments that one pass of a move may take. With the limit below, it bounds a move's queries.
const MOST_SEGMENTS: usize = 96;
/// The faces that a step or a nudge may follow.
const MOST_FACES: usize = 12;

/// One tick's move, as asked of any controller.
pub(super) struct Move<'a> {
    pub settings: &'a Settings,
    pub world: &'a World<'a>,
    pub centre: DVec2,
    pub wanted: DVec2,
    /// The part of that, to the right, which a flight has kept from a platform.
    pub drift: f64,
    pub mode: MoveMode,
    pub dt: f64,
    pub last: &'a Outcome,
    /// The character was put here and has not yet moved.
    pub is_fresh: bool,
    /// Where the solids take it, if that has been settled. Others may have walked into the place that it left.
    pub carry: Option<DVec2>,
}

/// What a controller's own settings make of the terrain.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// The skin or shell.
    pub margin: f64,
    /// The least y of a normal that can be walked up.
    pub climb_normal_y: f64,
    /// The least y of a normal that is followed downhill.
    pub descend_normal_y: f64,
}

impl Rules {
    /// The least y of a normal that can be stood on.
    pub fn ground_normal_y(self) -> f64 {
        self.climb_normal_y.min(self.descend_normal_y)
    }
}

/// A move in progress.
pub(super) struct Mover<'a, C> {
    step: &'a Move<'a>,
    caster: C,
    rules: Rules,
    scratch: &'a mut Scratch,
    outcome: &'a mut Outcome,
    /// The displacement, less what the solids have made of the drift.
    wanted: DVec2,
    /// Where the centre of the box is now.
    at: DVec2,
    /// Half the size of the box that is swept.
    half: DVec2,
    /// [`CLEARANCE`] in the game's units.
    clearance: f64,
    /// [`ROUNDING`] in the game's units.
    rounding: f64,
    /// A ridge or ledge lower than this is slid past.
    lip: f64,
    /// The least y of a normal that can be stood on.
    ground_normal_y: f64,
    one_ways: OneWays,
    /// What it stands on now.
    ground: Option<Contact>,
    /// It stood on ground when the tick began, and has not jumped.
    keeps_to_ground: bool,
    /// How far a moving solid may have left the feet above their ground.
    lifted: f64,
    /// How much of the drift was made along with the solids.
    drifted: f64,
    /// The solids have done their carrying and pushing for this tick.
    has_caught_up: bool,
    /// It has stepped up into what is on its head, which is to be lifted and not left.
    is_lifting: bool,
}

impl<'a, C: Caster> Mover<'a, C> {
    /// Gathers the terrain that the move is likely to need.
    #[inline]
    pub fn begin(
        step: &'a Move<'a>,
        caster: C,
        rules: Rules,
        scratch: &'a mut Scratch,
        outcome: &'a mut Outcome,
    ) -> Self {
        let unit = f64::from(step.settings.length_unit);
        let (clearance, lip) =
            (CLEARANCE * unit, (rules.margin + BEYOND_MARGIN * unit).max(LOWEST_LIP * unit).min(JOLT * unit));
        let half = step.settings.size.as_dvec2() / 2.0 - clearance;
        let ground_normal_y = rules.ground_normal_y();
        let keeps_to_ground = step.last.contacts.below && step.wanted.y <= 0.0;
        let up_or_down = if keeps_to_ground { step.wanted.x.abs() } else { 0.0 };
        let margin = DVec2::new(0.0, up_or_down + f64::from(step.settings.body.step_height)) + 2.0 * lip;
        let region = Bounds::swept(step.centre, step.centre + step.wanted, half + margin);
        scratch.near.gather(step.world, region, Detail { unit, ground_normal_y });
        *outcome = Outcome::default();
        Self {
            step,
            caster,
            rules,
            scratch,
            outcome,
            wanted: step.wanted,
            at: step.centre,
            half,
            clearance,
            rounding: ROUNDING * unit,
            lip,
            ground_normal_y,
            one_ways: OneWays {
                steep_too: keeps_to_ground && step.last.is_wedged,
                open_above: f64::INFINITY,
            },
            ground: None,
            keeps_to_ground,
            lifted: 0.0,
            drifted: 0.0,
            has_caught_up: false,
            is_lifting: false,
        }
    }

    /// Runs a controller's own `passes`, between the steps that come before and after them in both.
    #[inline]
    pub fn run(mut self, passes: impl FnOnce(&mut Self, DVec2)) -> DVec2 {
        self.notice_rider();
        self.follow_moving_solids();
        self.notice_characters();
        if self.outcome.contacts.crushed {
            self.find_ground_in_place();
        } else if self.step.mode == MoveMode::Ride {
            self.keep_to_ground();
        } else if self.step.mode == MoveMode::Ladder {
            self.climb_ladder();
        } else {
            if self.step.mode == MoveMode::Drop {
                self.drop_through();
            }
            let wanted = self.wanted;
            passes(&mut self, wanted);
            self.leave_crates();
            self.regain_one_ways();
            self.keep_to_wall();
            if self.step.settings.motor.wall_jump && self.ground.is_none() && self.outcome.wall_side == 0.0 {
                self.look_for_walls();
            }
        }
        self.notice_characters();
        self.report_ground();
        self.notice_ladder();
        self.notice_one_way();
        self.at
    }

    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    #[inline]
    fn notice_characters(&mut self) {
        let (near, touch) = (&mut self.scratch.near, 3.0 * self.clearance);
        near.cover(self.step.world, Bounds::around(self.at, self.half + touch));
        if near.has(Role::Character) {
            near.notice_characters(self.at, self.half, touch, &mut self.outcome.contacts);
        }
    }

    /// A rider follows a head down only in its own tick, so it is looked for before a lift takes the box from under it.
    #[inline]
    fn notice_rider(&mut self) {
        if self.scratch.near.has(Role::Character) {
            let mut contacts = Contacts::default();
            self.scratch.near.notice_characters(self.at, self.half, 3.0 * self.clearance, &mut contacts);
            self.outcome.contacts.stomped_by = contacts.stomped_by;
        }
    }

    /// Notes that the path turns here, or touches something that it may leave again.
    #[inline]
    fn mark_corner(&mut self) {
        self.scratch.path.corners.push(self.at);
    }

    fn is_ground(&self, normal: DVec2) -> bool {
        normal.y >= self.ground_normal_y
    }

    /// The highest step, or lip, that is walked over.
    fn step_height(&self) -> f64 {
        self.lip.max(f64::from(self.step.settings.body.step_height))
    }

    /// The deepest drop that a walk follows without leaving the ground.
    fn step_depth(&self) -> f64 {
        let settings = self.step.settings;
        (JOLT * f64::from(settings.length_unit)).max(f64::from(settings.body.step_height)) + self.clearance
    }

    fn report_ground(&mut self) {
        let Some(ground) = &self.ground else {
            self.outcome.contacts.climbing = false;
            self.outcome.contacts.descending = false;
            return;
        };
        let contacts = &mut self.outcome.contacts;
        (contacts.below, contacts.sliding, contacts.ground_normal) = (true, false, ground.normal.as_vec2());
        self.outcome.ground = Some(GroundContact {
            collider: ground.source.collider,
            offset: ground.offset_from(self.at, self.half).as_vec2(),
            is_one_way: ground.source.role == Role::OneWay,
            origin: self.step.world.origin_of(ground.source.collider),
            is_character: ground.source.role == Role::Character,
        });
    }
}

impl<'a> Move<'a> {
    /// A move of no length and no time, by a box at `centre`.
    pub fn in_place(settings: &'a Settings, world: &'a World<'a>, centre: DVec2, last: &'a Outcome) -> Self {
        Self {
            settings,
            world,
            centre,
            wanted: DVec2::ZERO,
            drift: 0.0,
            mode: MoveMode::Free,
            dt: 0.0,
            last,
            is_fresh: false,
            carry: None,
        }
    }

    /// How fast the `point` of a `collider` that was met goes. One that has outrun the character by more than its size
    /// may have been put there, as a platform that wraps round is, and counts as still.
    pub fn velocity_of(&self, collider: ColliderId, point: DVec2) -> Vec2 {
        let shift = self.world.motion_of(collider, self.dt).of_point(point);
        let ridden = self.last.platform_velocity.as_dvec2() * self.dt;
        let pace = if self.last.is_carried() { ridden } else { DVec2::X * self.drift };
        let has_leapt = shift.distance(pace) > self.settings.size.length().into();
        if has_leapt { Vec2::ZERO } else { (shift / self.dt).as_vec2() }
    }

    /// The push that this move gives to a dynamic body in its way, while it is `carried` at that velocity.
    pub fn push(&self, collider: ColliderId, carried: Vec2) -> Push {
        let top_speed = self.settings.motor.speed * self.settings.motor.push_share;
        // In the air, the carry is a part of the move.
        let speed = (self.wanted.x / self.dt) as f32 - if self.last.is_carried() { 0.0 } else { carried.x };
        let may_lead = self.last.blocked_side * speed > 0.0;
        Push {
            collider,
            pace: Pace { speed: speed.max(-top_speed).min(top_speed), may_lead },
            carried: carried.x,
            ground: self.last.ground.map(|ground| ground.collider),
        }
    }
}
