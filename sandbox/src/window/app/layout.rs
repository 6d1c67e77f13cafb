//! Where each panel goes.

use super::App;
use crate::window::panels::{self, Notice, Shown};
use crate::window::request::Request;
use crate::window::theme::GAP;
use egui::{CentralPanel, Frame, Margin, Panel, Ui};

/// Of the workbench, in points: at least, at first and at most.
const WORKBENCH_WIDTH: [f32; 3] = [350.0, 360.0, 640.0];

impl App {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) -> Vec<Request> {
        let mut requests = Vec::new();
        let shown = Shown {
            project: &self.project,
            session: &self.session,
            cameras: &self.cameras,
            presets: &self.presets.all,
        };
        let (workbench, fill) = (&mut self.workbench, ui.visuals().panel_fill);
        let frame = |top, bottom, left| {
            Frame::new().fill(fill).inner_margin(Margin { top, bottom, left, right: GAP })
        };
        Panel::top("head").frame(frame(GAP, 6, GAP)).show_separator_line(false).show(ui, |ui| {
            panels::toolbar(ui, shown, workbench, &mut requests);
            let recovered =
                self.recovery.orphan().map(|_| Notice::recovered(self.recovery.origin_of_orphan()));
            requests.extend(self.notice.as_ref().or(recovered.as_ref()).and_then(|notice| notice.show(ui)));
        });
        Panel::bottom("foot").frame(frame(6, 6, GAP)).show_separator_line(false).show(ui, |ui| {
            panels::timeline(ui, shown.session, workbench, &mut requests);
            panels::transport(ui, shown.session, &mut requests);
            if workbench.is_open {
                panels::rewinder(ui, shown.session, &mut requests);
            } else {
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
        CentralPanel::default().frame(frame(0, 0, GAP)).show(ui, |ui| {
            panels::panes(ui, shown, workbench, &mut self.viewport, &mut requests);
        });
        if let Some(dialog) = &mut self.dialog {
            requests.extend(dialog.show(ui, &self.project, &self.preferences.recent));
        }
        requests
    }
}
