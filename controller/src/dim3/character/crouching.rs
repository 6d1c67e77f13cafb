//! The steps of a tick that fit a character's height to the room over it.

use super::tick::Tick;
use crate::dim3::geometry::Capsule;

impl Tick<'_> {
    /// A character that has been put where there is room only to crouch does so.
    pub fn crouch_to_fit(&mut self) {
        let Some(height) = self.character.placed.and(self.settings.crouched_height()) else { return };
        let (feet, crouched) = (self.character.feet, self.terrain.body.with_height(height));
        if !self.terrain.has_room_for(crouched.headroom(feet, self.settings.body.height))
            && self.terrain.has_room_for(Capsule::sphere(crouched.shoulders(feet), crouched.radius))
        {
            (self.character.is_crouched, self.terrain.body) = (true, crouched);
        }
    }

    /// A character that no longer wants to crouch stands up, once there is room.
    pub fn stand_up(&mut self) {
        if self.character.is_crouched && !self.character.wants_to_crouch {
            let head = self.terrain.body.headroom(self.character.feet, self.settings.body.height);
            self.terrain.stop_sharing();
            self.character.is_crouched = !self.terrain.has_room_for(head);
        }
    }
}
