//! A 2D view, with its pan and zoom, and the workbench's tools in it.

use super::Shown;
use crate::draw::{Camera, Region, Trail, View, character_size, reach};
use crate::simulation::Terrain;
use crate::window::lens::Sight;
use crate::window::paint::paint;
use crate::window::project::Edit;
use crate::window::request::Request;
use crate::window::session::Lane;
use crate::window::theme;
use crate::window::workbench::{Editor, Pointer, Tab, Tool, Workbench};
use egui::{CursorIcon, Key, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo};
use std::ops::Range;
use surefoot_controller::glam::{DVec2, Vec2};

/// Points of scrolling that double the zoom.
const SCROLL_TO_DOUBLE: f64 = 160.0;
/// Points within which something counts as under the pointer.
const REACH: f64 = 8.0;

/// Shows `lanes` in full and the others as ghosts. The camera follows the first of `lanes`.
pub(super) fn canvas(
    ui: &mut Ui,
    rect: Rect,
    shown: Shown<'_>,
    lanes: Range<usize>,
    bench: &mut Workbench,
    requests: &mut Vec<Request>,
) {
    let Shown { project, session, lens } = shown;
    let (stage, tick, all, palette) = (session.stage(), session.tick(), session.lanes(), theme::palette(ui));
    let actors: Vec<_> = all[lanes.clone()].iter().map(Lane::actor).collect();
    let ghosts: Vec<_> = all[..lanes.start].iter().chain(&all[lanes.end..]).map(Lane::recording).collect();
    let (size, body) = (Vec2::new(rect.width(), rect.height()), character_size(stage));
    let followed = bench.followed(&lanes);
    let recording = all[followed].recording();
    let sight = match &stage.terrain {
        Terrain::Dim2(terrain) if bench.shows(Tab::Reach) => {
            Sight::over(Region::of_level(terrain), recording.frames[tick].feet().truncate(), body, size)
        }
        _ => lens.pinned.unwrap_or_else(|| Sight::of(recording, tick, body, size)),
    };
    let camera = lens.camera(sight, body, size);

    let response = ui.allocate_rect(rect, Sense::click_and_drag());
    response.widget_info(|| {
        let name = if let [only] = &actors[..] { only.recording.controller.name() } else { "overlaid" };
        WidgetInfo::labeled(Role::Canvas, true, format!("{name} view"))
    });
    let hand = Hand { ui, response: &response, camera };
    let is_taken = hand.use_tool(shown, bench, followed, requests);
    requests.extend(hand.steer(lens.anchor(sight), is_taken, bench.is_drawing()));
    if bench.is_drawing() && lens.pinned.is_none() && (!session.is_running() || response.dragged()) {
        requests.push(Request::Pin(sight));
    }

    let view = View { stage, tick, actors: &actors, ghosts: &ghosts, trail: Trail::Recent, palette };
    paint(ui.painter(), rect, view.picture(camera));
    if let Some(map) = bench.mapper.map.as_ref().filter(|_| bench.shows_map()) {
        paint(ui.painter(), rect, reach::picture(map, stage, tick, camera, palette, bench.mapper.is_stale()));
    }
    paint(ui.painter(), rect, bench.overlay(session, project, lanes, palette).in_2d(camera));
}

/// The factor that this frame's scrolling and pinching ask for.
pub(in crate::window) fn zoom_asked(ui: &Ui) -> f64 {
    let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
    (f64::from(scroll) / SCROLL_TO_DOUBLE).exp2() * f64::from(pinch)
}

/// What the pointer does in one view on one frame.
struct Hand<'a> {
    ui: &'a Ui,
    response: &'a Response,
    camera: Camera,
}

impl Hand<'_> {
    fn metres(&self, points: egui::Vec2) -> DVec2 {
        DVec2::new(points.x.into(), (-points.y).into()) / self.camera.scale
    }

    fn pointer(&self, at: Pos2) -> Pointer {
        let at = self.camera.center + self.metres(at - self.response.rect.center());
        Pointer { at, reach: REACH / self.camera.scale }
    }

    fn now(&self) -> Option<Pointer> {
        self.response.interact_pointer_pos().or(self.response.hover_pos()).map(|at| self.pointer(at))
    }

    /// Where the button went down, on the frame on which that becomes a drag.
    fn drag_origin(&self) -> Option<Pointer> {
        let origin = self.ui.input(|input| input.pointer.press_origin());
        origin.filter(|_| self.response.drag_started_by(PointerButton::Primary)).map(|at| self.pointer(at))
    }

    /// Gives the pointer to the page that is open. Returns whether that has taken the drag.
    fn use_tool(
        &self,
        shown: Shown<'_>,
        bench: &mut Workbench,
        lane: usize,
        requests: &mut Vec<Request>,
    ) -> bool {
        if bench.shows(Tab::Edit) {
            requests.extend(self.edit(shown, &mut bench.editor).map(Request::Edit));
            return bench.editor.is_dragging();
        }
        if bench.shows(Tab::Test) {
            let (draft, now) = (&mut bench.draft, self.now());
            let from = self.drag_origin().map(|origin| origin.at).or(draft.dragged.map(|[from, _]| from));
            draft.dragged = from.zip(now).map(|(from, now)| [from, now.at]);
            if let Some(corners) = draft.dragged.take_if(|_| self.response.drag_stopped()) {
                draft.expect(shown.session, corners.map(|corner| corner.extend(0.0)));
            }
            return draft.dragged.is_some();
        }
        if let Some(pointer) = self.now().filter(|_| bench.shows(Tab::Reach))
            && bench.mapper.surface_at(pointer, shown.session).is_some()
        {
            self.ui.set_cursor_icon(CursorIcon::PointingHand);
            if self.response.clicked() {
                bench.mapper.ask_for_route(pointer, shown.session);
            }
        } else if let Some(pointer) = self.now().filter(|_| self.response.clicked()) {
            bench.editor.select_at(pointer, shown.session);
            bench.lane = lane;
        }
        false
    }

    fn edit(&self, Shown { project, session, .. }: Shown<'_>, editor: &mut Editor) -> Option<Edit> {
        let level = &project.scene().level;
        let is_pressed = |key| !self.ui.text_edit_focused() && self.ui.input(|input| input.key_pressed(key));
        editor.hover = self.now();
        if is_pressed(Key::Escape) {
            editor.cancel();
        } else if is_pressed(Key::Enter) {
            return editor.finish_polygon(level);
        }
        let pointer = editor.hover?;
        if editor.tool != Tool::Select {
            self.ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        self.drag_origin().into_iter().for_each(|origin| editor.begin_drag(origin, level, session));
        if self.response.drag_stopped() {
            editor.end_drag(pointer.at, level)
        } else if self.response.dragged() {
            editor.drag_to(pointer.at, level)
        } else if self.response.secondary_clicked() {
            editor.remove_handle(pointer, level)
        } else if self.response.clicked() {
            editor.click(pointer, level, session)
        } else {
            None
        }
    }

    /// While the pointer `is_drawing`, two clicks are two corners and do not reset the view.
    fn steer(&self, anchor: DVec2, is_taken: bool, is_drawing: bool) -> Option<Request> {
        if self.response.double_clicked() && !is_drawing {
            return Some(Request::ResetView);
        }
        if self.response.drag_delta() != egui::Vec2::ZERO && !is_taken {
            return Some(Request::Pan(-self.metres(self.response.drag_delta())));
        }
        let (about, factor) = (self.pointer(self.response.hover_pos()?).at - anchor, zoom_asked(self.ui));
        (factor != 1.0).then_some(Request::Zoom { factor, about })
    }
}
