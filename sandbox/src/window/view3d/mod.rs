//! The 3D view: a character's pane, with its orbit and its picking.

mod gpu;
pub(super) mod grips;
mod labels;
mod pipelines;
mod target;
#[cfg(test)]
mod tests;
mod vertices;

use super::cameras::{Cameras, zoom_asked};
use super::overlay::Overlay;
use super::paint::paint;
use super::request::Request;
use super::session::{Pane, Session};
use super::theme;
use crate::draw::Trail;
use crate::draw::dim3::{Eye, Model, Orbit, View};
use eframe::egui_wgpu::RenderState;
use egui::{Color32, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2};
use gpu::Gpu;
use std::sync::Arc;
use surefoot_controller::glam::{DVec2, Vec2};

/// Degrees of orbit for a point of dragging.
const ORBIT_RATE: f64 = 0.35;

/// What the 3D view keeps between frames.
#[derive(Default)]
pub(super) struct Viewport {
    /// `None` with no graphics card, when the pane shows only its words.
    card: Option<RenderState>,
    /// Made when a 3D scene is first shown.
    gpu: Option<Gpu>,
    /// The one whose terrain `gpu` holds.
    model: Option<Arc<Model>>,
}

impl Viewport {
    pub fn attach(&mut self, card: Option<&RenderState>) {
        self.card = self.card.take().or_else(|| card.cloned());
    }

    /// Shows the pane `followed` in `rect`, alone or overlaid with the others, and returns the eye that saw it.
    /// The `leaders` are the eyes of the views to its left.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        (session, cameras, leaders): (&Session, &Cameras, &[Eye]),
        (followed, is_overlaid): (usize, bool),
        overlay: Overlay,
        requests: &mut Vec<Request>,
    ) -> Option<Eye> {
        let (model, palette) = (session.model()?, theme::palette(ui));
        self.gpu = self.gpu.take().or_else(|| self.card.as_ref().map(Gpu::new));
        if self.model.replace(Arc::clone(model)).is_some_and(|before| !Arc::ptr_eq(&before, model)) {
            self.gpu.iter_mut().for_each(Gpu::forget_terrain);
        }
        let mut others: Vec<_> = session.panes().iter().chain(session.ghost()).map(Pane::actor).collect();
        let (actor, others) = (others.remove(followed), &others[..]);
        let view =
            View { model, actor, others, is_overlaid, trail: Trail::Recent, focus: cameras.focus, palette };
        let eye = cameras.eye(&view, leaders, Vec2::new(rect.width(), rect.height()).max(Vec2::ONE));
        if let Some(gpu) = &mut self.gpu {
            let texture = gpu.draw(followed, &view, &eye, ui.pixels_per_point());
            ui.painter().image(texture, rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Canvas,
                true,
                format!("{} view", if is_overlaid { "overlaid" } else { &actor.entrant.name }),
            )
        });
        paint(ui.painter(), rect, overlay.in_3d(&eye));
        labels::show(ui, rect, &view, &eye, &session.scene().level);
        requests.extend(gesture(ui, &response, &view, &eye, followed));
        Some(eye)
    }
}

fn gesture(ui: &Ui, response: &Response, view: &View<'_>, eye: &Eye, pane: usize) -> Option<Request> {
    if response.double_clicked() {
        return Some(Request::ResetView);
    }
    if response.clicked() || response.secondary_clicked() {
        let at = response.interact_pointer_pos()? - response.rect.min;
        let direction = eye.direction(Vec2::new(at.x, at.y));
        let place = view
            .model
            .cast_ray(eye.place(), direction, view.actor)
            .map(|hit| eye.place() + direction * hit.distance);
        if response.secondary_clicked() {
            return place.map(|place| Request::PlayFrom(Some(place)));
        }
        let seen = view.pick(eye.place(), direction);
        return Some(Request::Pick { body: seen.filter(|_| seen != view.focus.body), pane, place });
    }
    let drag = response.drag_delta();
    if drag != egui::Vec2::ZERO {
        let (yaw, pitch) = (-f64::from(drag.x) * ORBIT_RATE, f64::from(drag.y) * ORBIT_RATE);
        return Some(Request::Orbit(Orbit { yaw, pitch }));
    }
    let factor = zoom_asked(ui);
    (response.hovered() && factor != 1.0).then_some(Request::Zoom { factor, about: DVec2::ZERO })
}
