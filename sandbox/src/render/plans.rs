//! The views of a 3D scene on a sheet, and how they are framed.

use crate::draw::dim3::{Focus, Model, Plan, View};
use crate::draw::{Actor, Camera, Palette, Picture, Region, Trail};
use surefoot_controller::glam::{DVec2, Vec2};
use surefoot_scenes::Level3d;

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

    pub fn new(level: &Level3d, runs: &[Actor<'_>], palette: &Palette) -> Self {
        let model = Model::new(level, &runs[0].entrant.tuning.settings());
        Self { plans: Plan::all(level, &model, runs, palette), model }
    }

    /// The plans of `actors`, with the `others` as capsules. All are to one scale: that of all the runs if
    /// the trail is whole, and otherwise close in.
    pub fn pictures(
        &self,
        [actors, others]: [&[Actor<'_>]; 2],
        trail: Trail,
        width: f32,
        palette: &Palette,
    ) -> [Picture; Self::COUNT] {
        let (actor, is_overlaid) = (actors[0], actors.len() > 1);
        let others = if is_overlaid { &actors[1..] } else { others };
        let view =
            View { model: &self.model, actor, others, is_overlaid, trail, focus: Focus::default(), palette };
        let camera = |plan: &Plan| match trail {
            Trail::Whole => {
                let frames = others.iter().chain([&actor]).flat_map(|each| &each.recording.frames);
                let centers = frames.map(|frame| plan.flat(view.center_in(frame)));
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
        self.plans.each_ref().map(|plan| plan.picture(&view, Camera { scale, ..camera(plan) }))
    }
}
