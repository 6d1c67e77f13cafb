//! A tick at a ledge, with `ledge_hang`.

use super::Mode;
use super::tick::Tick;
use crate::dim3::Refusal;
use crate::dim3::free::find_ground;
use crate::dim3::wall::{Hang, Hold, Mantle, Scramble, Shimmied, Stall, way_up};
use crate::motor::DELIBERATE;
use glam::{DVec2, Vec2};

impl Tick<'_> {
    /// Begins `mantle`, or hangs from `hold` in its place.
    pub fn reach_ledge(&mut self, hold: Hold, mantle: Mantle) {
        let hangs = self.settings.climb.ledge_hang && !self.character.is_grounded();
        let (terrain, feet) = (&mut self.terrain, self.character.feet);
        let hang = hangs.then(|| Hang::before(terrain, feet, hold, mantle)).flatten();
        let is_caught = self.character.mode == Mode::Free;
        match if is_caught { hang.and_then(|hang| hang.caught(terrain, feet)) } else { hang } {
            Some(hang) => self.attach(Mode::Hanging(hang), hang.hold.collider),
            None => self.begin_mantle(hold, mantle),
        }
    }

    pub fn move_in_hang(&mut self, mut hang: Hang) {
        let (input, effort) = (self.controls.input, self.effort(hang.hold));
        if self.character.motor.jump.is_wanted() || input.drop || input.y < -DELIBERATE {
            return self.move_on_wall(hang.hold, Stall::default());
        }
        if hang.is_low(&self.terrain.body, self.character.feet)
            && let Some(floor) = find_ground(&mut self.terrain, self.character.feet)
        {
            return self.let_go(Some(floor));
        }
        hang.is_armed |= input.y <= DELIBERATE && !self.controls.is_locked;
        let pulls_up = hang.is_armed && input.y > DELIBERATE;
        if !pulls_up {
            hang.stall.relax();
        }
        let (terrain, mut feet, dt) = (&mut self.terrain, self.character.feet, self.controls.dt.into());
        let way = pulls_up.then(|| way_up(terrain, feet, &hang.hold));
        let way_on = way.and_then(|way| {
            way.ok()
                .or(hang.mantle)
                .map(Scramble::Onto)
                .or_else(|| hang.stall.find_way_on(terrain, feet, &hang.hold, dt, true))
        });
        match way_on {
            Some(Scramble::Onto(mantle)) => return self.begin_mantle(hang.hold, mantle),
            Some(Scramble::Up(legs, hold)) => return self.hold_on(hold, Vec2::Y, Stall::on_detour(legs)),
            None => {}
        }
        let shimmied = hang.shimmy(terrain, &mut feet, effort);
        self.reach(feet, hang.hold, effort);
        match shimmied {
            Shimmied::Hanging(refusal) => {
                self.character.refusal =
                    refusal.or(way.map(|way| way.err().flatten().unwrap_or(Refusal::NoRoomOnTop)));
                let facing = hang.hold.facing(&mut self.terrain, self.character.feet);
                self.face(-facing, DVec2::X * effort.wanted.x);
                self.attach(Mode::Hanging(hang), hang.hold.collider);
            }
            Shimmied::OnWall(hold) => self.hold_on(hold, Vec2::X * input.x.signum(), Stall::default()),
            Shimmied::Lost => self.let_go(None),
        }
    }
}
