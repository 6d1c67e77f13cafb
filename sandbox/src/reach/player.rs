//! One state of the character, and the ways to step it.

use super::level::SearchSpace;
use crate::controllers::Snapshot;
use crate::controllers::guest::{Mover, Snapshot2d, step_2d};
use crate::physics::{PLAYER, Physics2d, Probe2d, input_of};
use crate::record::Touches;
use std::sync::Arc;
use surefoot_controller::dim2::{Character, Scratch};
use surefoot_controller::glam::DVec2;
use surefoot_controller::{Event, Events};
use surefoot_scenes::Held;

/// Metres a second under which a character has stopped.
const STOPPED: f32 = 0.02;
/// A stop may take this many of the motor's smoothing times …
const SMOOTHINGS_TO_STOP: f64 = 5.0;
/// … and this many seconds more.
const SPARE_TO_STOP: f64 = 0.1;

/// What is held on a keyboard: each axis is -1, 0 or 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Buttons {
    pub x: i8,
    pub y: i8,
    pub jump: bool,
    pub crouch: bool,
    pub dash: bool,
}

impl Buttons {
    pub fn steering(x: i8) -> Self {
        Self { x, ..Self::default() }
    }

    pub fn held(self) -> Held {
        let mut held = Held::default();
        (held.x, held.y, held.jump) = (self.x.into(), self.y.into(), self.jump);
        (held.crouch, held.dash) = (self.crouch, self.dash);
        held
    }
}

/// How many times what is held changes in `inputs`.
pub(super) fn changes(inputs: &[Buttons]) -> usize {
    inputs.chunk_by(PartialEq::eq).count()
}

/// A point to get to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    pub at: DVec2,
    /// Metres from the feet that count as there.
    pub within: f64,
}

/// Where a leg of a route ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spot {
    Place(usize),
    Target(usize),
}

/// The character at some tick, with what the search has seen of its past.
#[derive(Clone)]
pub(super) struct Player {
    /// The state of a guest. `character` is then its motor.
    guest: Option<GuestState>,
    pub character: Character,
    pub tick: usize,
    /// What the latest step held.
    pub held: Buttons,
    /// Ticks since it stood or climbed; the most there can be, once it has jumped.
    pub airborne: u16,
    /// Ticks since it touched a wall.
    pub off_wall: u16,
    pub air_jumps_used: u32,
    pub air_dashes_used: u32,
    /// A spring launched it in the latest step.
    pub was_sprung: bool,
}

impl Player {
    /// One that has not moved, with the state of its controller.
    pub fn at_spawn(snapshot: &Snapshot) -> Option<Self> {
        let (character, guest) = unpack(snapshot)?;
        Some(Self {
            guest,
            character,
            tick: 0,
            held: Buttons::default(),
            airborne: u16::MAX,
            off_wall: u16::MAX,
            air_jumps_used: 0,
            air_dashes_used: 0,
            was_sprung: false,
        })
    }

    pub fn snapshot(&self) -> Snapshot {
        match self.guest.clone() {
            Some(mover) => Box::new(Snapshot2d { character: self.character, mover }),
            None => Box::new(self.character),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) -> Option<()> {
        (self.character, self.guest) = unpack(snapshot)?;
        Some(())
    }

    pub fn feet(&self) -> DVec2 {
        self.character.precise_feet()
    }

    pub fn is_grounded(&self) -> bool {
        self.character.contacts().below
    }

    /// Whether it stands or climbs.
    pub fn is_supported(&self) -> bool {
        self.airborne == 0
    }

    pub fn has_stopped(&self) -> bool {
        self.is_supported() && self.character.velocity().x.abs() < STOPPED
    }

    pub fn can_jump_off_wall(&self, space: &SearchSpace) -> bool {
        space.settings.motor.wall_jump && self.off_wall <= space.coyote_ticks
    }

    pub fn air_jumps_left(&self, space: &SearchSpace) -> u32 {
        space.settings.motor.air_jumps.saturating_sub(self.air_jumps_used)
    }

    /// How many dashes it may begin before it next stands.
    pub fn dashes_left(&self, space: &SearchSpace) -> u32 {
        let motor = space.settings.motor;
        let left = motor.air_dashes.saturating_sub(self.air_dashes_used) + u32::from(self.is_supported());
        if motor.dash_distance > 0.0 { left } else { 0 }
    }

    pub fn place(&self, space: &SearchSpace) -> Option<usize> {
        let seconds = self.tick as f64 / space.hz;
        self.is_grounded().then(|| space.places.under(&space.terrain, self.feet(), seconds)).flatten()
    }

    pub fn is_at(&self, space: &SearchSpace, targets: &[Target], spot: Spot) -> bool {
        match spot {
            Spot::Place(place) => self.place(space) == Some(place),
            Spot::Target(target) => self.feet().distance(targets[target].at) < targets[target].within,
        }
    }

    /// Takes in a step that held `buttons`, and has been made.
    pub fn note_step(&mut self, space: &SearchSpace, buttons: Buttons, events: Events, touches: Touches) {
        let (contacts, jumped) = (self.character.contacts(), events.contains(Event::Jump));
        if jumped && self.airborne > space.coyote_ticks && !self.can_jump_off_wall(space) {
            self.air_jumps_used += 1;
        }
        self.air_dashes_used += u32::from(events.contains(Event::Dash) && !self.is_supported());
        self.off_wall = if contacts.left || contacts.right { 0 } else { self.off_wall.saturating_add(1) };
        self.airborne = if jumped { u16::MAX } else { self.airborne.saturating_add(1) };
        if contacts.below || contacts.on_ladder {
            (self.airborne, self.air_jumps_used, self.air_dashes_used) = (0, 0, 0);
        }
        self.was_sprung = touches.spring.is_some();
        if let Some(velocity) = touches.spring {
            self.airborne = if velocity.y > 0.0 { u16::MAX } else { self.airborne };
            (self.air_jumps_used, self.air_dashes_used) = (0, 0);
        }
        (self.held, self.tick) = (buttons, self.tick + 1);
    }
}

type GuestState = Arc<dyn Mover<Physics2d>>;

fn unpack(snapshot: &Snapshot) -> Option<(Character, Option<GuestState>)> {
    let of_guest = |it: &Snapshot2d| (it.character, Some(Arc::clone(&it.mover)));
    snapshot
        .downcast_ref()
        .map(|&character| (character, None))
        .or_else(|| snapshot.downcast_ref().map(of_guest))
}

/// Steps players through one thread's copy of a space, and counts the steps.
pub(super) struct Stepper<'a> {
    pub space: &'a SearchSpace,
    pub ticks: u64,
    probe: &'a mut Probe2d,
    scratch: Scratch,
}

impl<'a> Stepper<'a> {
    pub fn new(space: &'a SearchSpace, probe: &'a mut Probe2d) -> Self {
        Self { space, ticks: 0, probe, scratch: Scratch::default() }
    }

    /// One tick. There are no events if the character is lost, crushed or hurt, or disturbs an actor.
    pub fn step(&mut self, player: &mut Player, buttons: Buttons) -> Option<Events> {
        let space = self.space;
        let (events, touches) = self.advance(player, buttons.held())?;
        player.note_step(space, buttons, events, touches);
        self.ticks += 1;
        let feet = player.feet();
        let is_alive = feet.cmpge(space.bounds.min).all()
            && feet.cmple(space.bounds.max).all()
            && !events.contains(Event::Crushed)
            && !touches.is_hurt
            && !space.actors.are_disturbed(feet, space.settings.size.as_dvec2(), player.tick);
        is_alive.then_some(events)
    }

    fn advance(
        &mut self,
        Player { character, guest, tick, .. }: &mut Player,
        held: Held,
    ) -> Option<(Events, Touches)> {
        let (settings, dt) = (&self.space.settings, (1.0 / self.space.hz) as f32);
        let (physics, scratch) = (self.probe.around(character, *tick + 1), &mut self.scratch);
        if let Some(guest) = guest {
            let mut mover = guest.snapshot()?;
            let frame = step_2d((character, &mut *mover), settings, (*tick + 1, dt, held), physics, scratch)?;
            *guest = mover.into();
            return frame.feet.is_finite().then_some((frame.events, frame.touches));
        }
        let world = physics.seen_by(PLAYER);
        let events = character.tick(settings, input_of(held), dt, &world, scratch);
        Some((events, Touches::of(physics.level.act_on(character, &world, scratch), |it| it.extend(0.0))))
    }

    /// Holds `buttons` for `ticks`, and then nothing until `player` has stopped. Returns the ticks of that wait.
    pub fn stop(&mut self, player: &mut Player, buttons: Buttons, ticks: usize) -> Option<usize> {
        for tick in 0..ticks + self.stopping_ticks() {
            self.step(player, if tick < ticks { buttons } else { Buttons::default() })?;
            if tick >= ticks && player.has_stopped() {
                return Some(tick + 1 - ticks);
            }
        }
        None
    }

    /// Whether `player` can come to rest on `place`, by letting go, by braking or by pressing on a little.
    pub fn can_stay(&mut self, player: &Player, place: usize) -> bool {
        let heading = player.character.velocity().x.signum() as i8;
        let tap = self.tap_ticks();
        [(0, 0), (-heading, tap), (-heading, 2 * tap), (heading, tap)].into_iter().any(|(x, ticks)| {
            let mut player = player.clone();
            self.stop(&mut player, Buttons::steering(x), ticks).is_some()
                && player.place(self.space) == Some(place)
        })
    }

    /// The length of a tap on the brake: half of the motor's smoothing time.
    pub fn tap_ticks(&self) -> usize {
        self.space.ticks(f64::from(self.space.settings.motor.ground_accel_time) / 2.0)
    }

    fn stopping_ticks(&self) -> usize {
        let smoothing = f64::from(self.space.settings.motor.ground_accel_time);
        self.space.ticks(SPARE_TO_STOP + SMOOTHINGS_TO_STOP * smoothing)
    }
}
