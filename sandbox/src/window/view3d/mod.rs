//! The 3D view: a character's pane, with its orbit and its picking.

mod gpu;
mod pipelines;
mod target;
#[cfg(test)]
mod tests;
mod vertices;

use super::cameras::{Cameras, zoom_asked};
use super::request::Request;
use super::session::{Pane, Session};
use super::theme::{self, RADIUS};
use crate::draw::dim3::{Eye, Model, Orbit, View};
use crate::draw::{Color, Trail};
use eframe::egui_wgpu::RenderState;
use egui::{Align2, Color32, Pos2, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use gpu::Gpu;
use std::sync::Arc;
use surefoot_controller::glam::{DVec2, Vec2};
use surefoot_scenes::Level;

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
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        (session, cameras): (&Session, &Cameras),
        (followed, is_overlaid): (usize, bool),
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
        let eye = cameras.eye(&view, Vec2::new(rect.width(), rect.height()).max(Vec2::ONE));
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
        show_words(ui, rect, &view, &eye, &session.scene().level);
        requests.extend(gesture(ui, &response, &view, &eye));
        Some(eye)
    }
}

/// The tag over the character, and the name of the solid that is singled out.
fn show_words(ui: &Ui, rect: Rect, view: &View<'_>, eye: &Eye, level: &Level) {
    if let Some((place, words, color)) = view.tag()
        && let Some(at) = eye.locate(place)
    {
        pill(ui, rect, (Align2::CENTER_BOTTOM, rect.min + vec2(at.x, at.y - 6.0)), words, color);
    }
    if let Some(words) = view.focus.solid.and_then(|solid| title_of(level, solid)) {
        pill(ui, rect, (Align2::LEFT_BOTTOM, rect.left_bottom() + vec2(8.0, -8.0)), words, view.palette.text);
    }
}

fn title_of(level: &Level, index: usize) -> Option<String> {
    let Level::Dim3(level) = level else { return None };
    let name = level.solids.get(index)?.name.as_ref().map(|name| format!(": {name}"));
    Some(format!("solid {}{}", index + 1, name.unwrap_or_default()))
}

/// Words on a card of their own, which can be read against anything.
fn pill(ui: &Ui, within: Rect, (anchor, at): (Align2, Pos2), words: String, color: Color) {
    let (painter, padding) = (ui.painter_at(within), vec2(7.0, 3.0));
    let galley = painter.layout_no_wrap(words.clone(), egui::FontId::proportional(13.0), color.into());
    let rect = anchor.anchor_size(at, galley.size() + 2.0 * padding);
    painter.rect(
        rect,
        RADIUS,
        theme::palette(ui).card.faded(0.9),
        (1.0, color.faded(0.5)),
        StrokeKind::Inside,
    );
    painter.galley(rect.min + padding, galley, color.into());
    let response = ui.interact(rect, ui.scope_id().with((&words, within.left() as i32)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Status, true, &words));
}

fn gesture(ui: &Ui, response: &Response, view: &View<'_>, eye: &Eye) -> Option<Request> {
    if response.double_clicked() {
        return Some(Request::ResetView);
    }
    if response.clicked() {
        let at = response.interact_pointer_pos()? - response.rect.min;
        let seen = view.model.cast_ray(eye.place(), eye.direction(Vec2::new(at.x, at.y)), view.seconds());
        return Some(Request::PickSolid(
            seen.map(|seen| seen.solid).filter(|&solid| view.focus.solid != Some(solid)),
        ));
    }
    let drag = response.drag_delta();
    if drag != egui::Vec2::ZERO {
        let (yaw, pitch) = (-f64::from(drag.x) * ORBIT_RATE, f64::from(drag.y) * ORBIT_RATE);
        return Some(Request::Orbit(Orbit { yaw, pitch }));
    }
    let factor = zoom_asked(ui);
    (response.hovered() && factor != 1.0).then_some(Request::Zoom { factor, about: DVec2::ZERO })
}
