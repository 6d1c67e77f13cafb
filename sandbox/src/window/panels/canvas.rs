//! A 2D view, with its pan and zoom, and the workbench's tools in it.

use super::Shown;
use crate::draw::{Camera, Region, Trail, View, reach};
use crate::terrain::Terrain2d;
use crate::window::cameras::{Aim, zoom_asked};
use crate::window::paint::paint;
use crate::window::project::Edit;
use crate::window::request::Request;
use crate::window::session::Pane;
use crate::window::theme;
use crate::window::workbench::{Editor, Pointer, Tab, Tool, Workbench};
use egui::{CursorIcon, Key, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo};
use std::ops::Range;
use surefoot_controller::glam::{DVec2, Vec2};

/// Points within which something counts as under the pointer.
const PICK_RADIUS: f64 = 8.0;

/// Shows `panes` in full and the others as outlines. The camera follows the first of `panes`.
pub(super) fn canvas(
    ui: &mut Ui,
    rect: Rect,
    (shown, terrain): (Shown<'_>, &Terrain2d),
    panes: Range<usize>,
    workbench: &mut Workbench,
    requests: &mut Vec<Request>,
) {
    let Shown { project, session, cameras, .. } = shown;
    let (all, palette) = (Vec::from_iter(session.panes().iter().map(Pane::actor)), theme::palette(ui));
    let (actors, ghost) = (&all[panes.clone()], session.ghost().map(Pane::actor));
    let others = if ghost.is_some() { Vec::new() } else { [&all[..panes.start], &all[panes.end..]].concat() };
    let (size, body, followed) =
        (Vec2::new(rect.width(), rect.height()), session.size(), workbench.followed(&panes));
    let (own, is_narrated) = (Aim::of(all[followed], body, size), shown.is_narrated() && !workbench.is_open);
    let aim = if workbench.shows_whole_level() {
        Aim::over(Region::of_level(terrain), all[followed].frame().feet.truncate(), body, size)
    } else if is_narrated {
        // The whole story stays in view, so that no callout speaks of something that has scrolled away.
        let frames = all.iter().chain(&ghost).flat_map(|actor| &actor.recording.frames);
        let story = Region::around(frames.map(|frame| frame.feet.truncate()).filter(|feet| feet.is_finite()));
        Aim::over(story, all[followed].frame().feet.truncate(), body, size)
    } else if cameras.unlinked || actors.len() > 1 {
        cameras.pinned.unwrap_or(own)
    } else {
        let aims = all.iter().chain(&ghost).map(|&actor| Aim::of(actor, body, size));
        cameras.pinned.unwrap_or_else(|| own.linked(aims, body, size))
    };
    let camera = cameras.camera(aim, body, size);

    let response = ui.allocate_rect(rect, Sense::click_and_drag());
    response.widget_info(|| {
        let name = if let [only] = actors { &only.entrant.name } else { "overlaid" };
        WidgetInfo::labeled(Role::Canvas, true, format!("{name} view"))
    });
    let hand = Hand { ui, response: &response, camera };
    let is_taken = hand.use_tool(shown, workbench, followed, requests);
    requests.extend(hand.steer(cameras.anchor(aim), is_taken, workbench.is_drawing()));
    if workbench.is_drawing() && cameras.pinned.is_none() && (!session.is_running() || response.dragged()) {
        requests.push(Request::Pin(aim));
    }

    let trail = if is_narrated { Trail::Whole } else { Trail::Recent };
    let over_art = shown.scenery.has_art().then(|| {
        ui.painter().rect_filled(rect, 0, palette.sky);
        shown.scenery.paint_art(ui.painter(), rect, camera);
        palette.over_art()
    });
    let view = View {
        terrain,
        actors,
        others: &others,
        ghost,
        trail,
        palette: over_art.as_ref().unwrap_or(palette),
    };
    paint(ui.painter(), rect, view.picture(camera));
    if panes.start == 0 {
        shown.scenery.show_minimap(ui, rect, camera, palette);
    }
    if let Some(map) = workbench.mapper.map.as_ref().filter(|_| workbench.shows_map()) {
        paint(
            ui.painter(),
            rect,
            reach::picture(map, all[followed].seconds(), camera, palette, workbench.mapper.is_stale()),
        );
    }
    if !is_narrated {
        paint(ui.painter(), rect, workbench.overlay(session, project, panes, palette).in_2d(camera));
    }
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
        Pointer { at, reach: PICK_RADIUS / self.camera.scale }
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
        workbench: &mut Workbench,
        pane: usize,
        requests: &mut Vec<Request>,
    ) -> bool {
        if workbench.shows(Tab::Edit) {
            requests.extend(self.edit(shown, &mut workbench.editor).map(Request::Edit));
            return workbench.editor.is_dragging();
        }
        if workbench.shows(Tab::Test) {
            let (draft, now) = (&mut workbench.draft, self.now());
            let from = self.drag_origin().map(|origin| origin.at).or(draft.dragged.map(|[from, _]| from));
            draft.dragged = from.zip(now).map(|(from, now)| [from, now.at]);
            if let Some(corners) = draft.dragged.take_if(|_| self.response.drag_stopped()) {
                draft.expect(shown.session, corners.map(|corner| corner.extend(0.0)));
            }
            return draft.dragged.is_some();
        }
        let start = self.now().filter(|_| self.response.secondary_clicked());
        requests.extend(start.map(|pointer| Request::PlayFrom(Some(pointer.at.extend(0.0)))));
        if let Some(pointer) = self.now().filter(|_| workbench.shows(Tab::Reach))
            && workbench.mapper.surface_at(pointer, shown.session).is_some()
        {
            self.ui.set_cursor_icon(CursorIcon::PointingHand);
            if self.response.clicked() {
                workbench.mapper.ask_for_route(pointer, shown.session);
            }
        } else if let Some(pointer) = self.now().filter(|_| self.response.clicked()) {
            workbench.editor.select_at(pointer, shown.session);
            workbench.pane = pane;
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
        } else if self.response.clicked()
            && editor.tool == Tool::Select
            && self.ui.input(|input| input.modifiers.shift)
        {
            editor.toggle_at(pointer, session);
            None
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
