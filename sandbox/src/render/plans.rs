//! The views of a 3D scene on a sheet, and how they are framed.

use super::Subject;
use crate::draw::dim3::{Focus, Model, Plan, View};
use crate::draw::{Actor, Camera, Picture, Region, Trail};
use surefoot_controller::glam::{DVec2, Vec2};
use surefoot_scenes::Level;

// In pixels.
const OVERVIEW_HEIGHT: f32 = 440.0;
const CLOSE_UP_HEIGHT: f32 = 360.0;
/// The height of the character in a close-up.
const CLOSE_UP_SIZE: f64 = 76.0;
/// Heights of the character that are left around a whole run.
const MARGIN: f64 = 1.6;

/// The terrain of a 3D subject, flattened once for all its sheets.
pub(super) struct Plans {
    model: Model,
    plans: [Plan; Self::COUNT],
}

impl Plans {
    pub const COUNT: usize = 3;

    pub fn of(subject: &Subject<'_>) -> Option<Self> {
        let Level::Dim3(level) = &subject.stage.scene.level else { return None };
        let model = Model::new(level);
        Some(Self { plans: Plan::all(level, &model, subject.runs[0].recording(), subject.palette), model })
    }

    /// All to one scale: that of the whole run if the trail is whole, and otherwise close in.
    pub fn pictures(
        &self,
        subject: &Subject<'_>,
        actor: Actor<'_>,
        tick: usize,
        trail: Trail,
        width: f32,
    ) -> Option<[Picture; Self::COUNT]> {
        let Level::Dim3(level) = &subject.stage.scene.level else { return None };
        let (model, palette) = (&self.model, subject.palette);
        let view = View { level, model, tick, actor, trail, focus: Focus::default(), palette };
        let camera = |plan: &Plan| match trail {
            Trail::Whole => {
                let centers = actor.recording.frames.iter().map(|frame| plan.flat(view.center_in(frame)));
                let region = Region::around(centers).grown(DVec2::splat(MARGIN * view.height()));
                Camera::framing(region, Vec2::new(width, OVERVIEW_HEIGHT))
            }
            Trail::Recent => Camera {
                center: plan.flat(view.center()),
                scale: CLOSE_UP_SIZE / view.height(),
                size: Vec2::new(width, CLOSE_UP_HEIGHT),
            },
        };
        let scale = self.plans.iter().map(|plan| camera(plan).scale).fold(f64::INFINITY, f64::min);
        Some(self.plans.each_ref().map(|plan| plan.picture(&view, Camera { scale, ..camera(plan) })))
    }
}
