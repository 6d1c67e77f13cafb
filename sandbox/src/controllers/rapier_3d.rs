//! rapier's own controller in 3D.

use super::capsule::{Capsule, plug};
use super::{Feature, Hue, Spec, Supports};
use crate::record::{Claims, Frame, Spawn};
use surefoot_controller::Events;
use surefoot_controller::dim3::baselines::RapierWalker;
use surefoot_controller::dim3::{Input, Scratch, Settings, World};
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_scenes::Touched;
use surefoot_scenes::dim3::LoadedLevel;

pub(super) const RAPIER_3D: Spec = Spec {
    name: "rapier-3d",
    title: "rapier",
    about: "does not climb",
    version: Some(surefoot_controller::RAPIER_3D_VERSION),
    hue: Hue(2),
    is_ours: false,
    fixed_as: None,
    supports: Supports::Known(&[
        Feature::MovingSolids,
        Feature::CrushReports,
        Feature::Steps,
        Feature::Walkers,
        Feature::Crates,
        Feature::AirJumps,
        Feature::Crouching,
        Feature::Dashes,
        Feature::FallGravity,
        Feature::Springs,
        Feature::Hazards,
        Feature::Checkpoints,
    ]),
    plug: plug::<RapierWalker>(),
};

impl Capsule for RapierWalker {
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
        self.carried(settings, dt, world, scratch).feet()
    }

    fn carried_velocity(&self) -> Vec3 {
        RapierWalker::carried_velocity(self)
    }

    fn meet_level(&mut self, level: &LoadedLevel, world: &World, scratch: &mut Scratch) -> Touched<Vec3> {
        let touched = level.touched(world, scratch);
        touched.spring.inspect(|&velocity| self.spring(velocity));
        touched
    }

    fn frame(&self) -> Frame {
        let (ground_normal, crushed) = (self.ground_normal(), self.is_crushed());
        let claims = Claims {
            grounded: ground_normal.is_some(),
            crushed,
            crouched: self.is_crouched(),
            ..Claims::default()
        };
        Frame { feet: self.feet(), yaw: self.yaw(), claims, ground_normal, ..Frame::default() }
    }
}
