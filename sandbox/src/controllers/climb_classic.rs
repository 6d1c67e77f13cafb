//! The wall-climb tutorial as it was published.

use super::capsule::{Capsule, plug};
use super::climb::CLIMB;
use super::{Feature, Hue, Spec, Supports};
use crate::record::{Climb, Frame, Spawn};
use surefoot_controller::Events;
use surefoot_controller::dim3::baselines::ClassicClimber;
use surefoot_controller::dim3::{Input, Scratch, Settings, State, World};
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_scenes::Touched;
use surefoot_scenes::dim3::LoadedLevel;

pub(super) const CLIMB_CLASSIC: Spec = Spec {
    name: "climb-classic",
    title: "Wall climb",
    about: "the tutorial as published",
    version: None,
    hue: Hue(3),
    is_ours: false,
    fixed_as: Some(&CLIMB),
    supports: Supports::Known(&[Feature::Climbing, Feature::Steps, Feature::Hazards, Feature::Checkpoints]),
    plug: plug::<ClassicClimber>(),
};

impl Capsule for ClassicClimber {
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
        self.walker().carried(settings, dt, world, scratch).feet()
    }

    fn meet_level(&mut self, level: &LoadedLevel, world: &World, scratch: &mut Scratch) -> Touched<Vec3> {
        let touched = level.touched(world, scratch);
        touched.spring.inspect(|&velocity| self.spring(velocity));
        touched
    }

    fn frame(&self) -> Frame {
        let (state, wall_normal, animation) = (self.state(), self.wall_normal(), self.animation());
        let climb = || Climb { state, wall_normal, animation, ..Climb::default() }.into();
        Frame { climb: (state != State::Free).then(climb), ..self.walker().frame() }
    }
}
