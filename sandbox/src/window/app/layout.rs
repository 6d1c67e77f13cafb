//! Where each panel goes.

use super::App;
use crate::window::panels::{self, Notice, Shown};
use crate::window::request::Request;
use crate::window::theme::GAP;
use egui::{Align2, Area, CentralPanel, Frame, Margin, Panel, Ui, vec2};

/// Of the workbench, in points: at least, at first and at most.
const WORKBENCH_WIDTH: [f32; 3] = [350.0, 360.0, 640.0];
/// Points from the foot of the panes to a notice, which clears their figures and their buttons.
const NOTICE_LIFT: f32 = 96.0;

impl App {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) -> Vec<Request> {
        let mut requests = Vec::new();
        let shown = Shown {
            project: &self.project,
            session: &self.session,
            cameras: &self.cameras,
            presets: &self.presets.all,
            scenery: &self.scenery,
            is_started_elsewhere: self.start.is_some(),
            behind: self.behind.as_ref().map(|behind| &*behind.project.scene().name),
        };
        let (workbench, fill) = (&mut self.workbench, ui.visuals().panel_fill);
        let frame = |top, bottom, left| {
            Frame::new().fill(fill).inner_margin(Margin { top, bottom, left, right: GAP })
        };
        Panel::top("head").frame(frame(GAP, 6, GAP)).show_separator_line(false).show(ui, |ui| {
            panels::toolbar(ui, shown, workbench, &mut requests);
        });
        Panel::bottom("foot").frame(frame(6, 6, GAP)).show_separator_line(false).show(ui, |ui| {
            panels::timeline(ui, shown.session, workbench, &mut requests);
            panels::transport(ui, shown.session, &mut requests);
            if workbench.is_open {
                panels::rewinder(ui, shown.session, &mut requests);
            } else if !self.preferences.hides_guide {
                panels::guide(ui, shown.session);
            }
        });
        workbench.lit_query = None;
        if workbench.is_open {
            let [least, usual, most] = WORKBENCH_WIDTH;
            let panel = Panel::right("workbench").frame(frame(0, 0, 0)).show_separator_line(false);
            let panel = panel.default_size(workbench.width.unwrap_or(usual)).size_range(least..=most);
            let shown = panel.show(ui, |ui| panels::workbench(ui, shown, workbench, &mut requests));
            workbench.width = Some(shown.response.rect.width().round());
        }
        let views = ui.available_rect_before_wrap();
        CentralPanel::default().frame(frame(0, 0, GAP)).show(ui, |ui| {
            panels::panes(ui, shown, workbench, &mut self.viewport, &mut requests);
        });
        let recovered = self.recovery.orphan().map(|_| Notice::recovered(self.recovery.origin_of_orphan()));
        if let Some(notice) = self.notice.as_ref().or(recovered.as_ref()) {
            // It floats, so that nothing moves from under the pointer.
            let area = Area::new(ui.scope_id().with("notice")).pivot(Align2::CENTER_BOTTOM);
            area.fixed_pos(views.center_bottom() - vec2(0.0, NOTICE_LIFT)).show(ui.ctx(), |ui| {
                ui.set_width(views.width() - 4.0 * f32::from(GAP));
                requests.extend(notice.show(ui));
            });
        }
        if let Some(dialog) = &mut self.dialog {
            requests.extend(dialog.show(ui, &self.project, &self.preferences.recent));
        }
        requests
    }
}
