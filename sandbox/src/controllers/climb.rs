//! Our 3D controller.

use super::capsule::{Capsule, plug};
use super::{Feature, Hue, Spec, Supports};
use crate::record::{Claims, Climb, Frame, Spawn};
use surefoot_controller::Events;
use surefoot_controller::dim3::{Character, Input, Scratch, Settings, State, World};
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_scenes::Touched;
use surefoot_scenes::dim3::LoadedLevel;

pub(crate) const CLIMB: Spec = Spec {
    name: "climb",
    title: "Surefoot",
    about: "walks, climbs and mantles",
    version: None,
    hue: Hue(1),
    is_ours: true,
    fixed_as: None,
    supports: Supports::Known(Feature::ALL),
    plug: plug::<Character>(),
};

impl Capsule for Character {
    fn at(spawn: Spawn) -> Self {
        Self::new(spawn.feet, spawn.yaw)
    }

    fn play(
        &mut self,
        settings: &Settings,
        input: Input,
        dt: f32,
        world: &World,
        scratch: &mut Scratch,
    ) -> Events {
        self.tick(settings, input, dt, world, scratch)
    }

    fn carried_to(&mut self, settings: &Settings, dt: f32, world: &World, scratch: &mut Scratch) -> DVec3 {
        self.carry(settings, dt, world, scratch).precise_feet()
    }

    fn carried_velocity(&self) -> Vec3 {
        Character::carried_velocity(self)
    }

    fn meet_level(&mut self, level: &LoadedLevel, world: &World, scratch: &mut Scratch) -> Touched<Vec3> {
        level.act_on(self, world, scratch)
    }

    fn frame(&self) -> Frame {
        let climb = || Climb {
            state: self.state(),
            wall_normal: self.wall_normal(),
            animation: self.animation(),
            refusal: self.refusal(),
            mantle_path: self.mantle_path().collect(),
        };
        Frame {
            feet: self.precise_feet(),
            yaw: self.yaw(),
            claims: Claims {
                grounded: self.is_grounded(),
                crushed: self.is_crushed(),
                crouched: self.is_crouched(),
                ..Claims::default()
            },
            ground_normal: self.ground_normal(),
            climb: (self.state() != State::Free || self.refusal().is_some()).then(|| climb().into()),
            ..Frame::default()
        }
    }
}
