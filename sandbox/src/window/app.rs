//! One frame: read the keys, run the ticks that are due, show the panels, do what they ask.

use super::lens::Lens;
use super::panels::{self, Gallery};
use super::request::Request;
use super::session::{Command, Session};
use super::view3d::Viewport;
use super::{keyboard, theme};
use egui::{CentralPanel, Context, Frame, Margin, Panel, Ui};
use std::path::Path;
use std::sync::Arc;
use surefoot_scenes::Scene;

pub(super) struct App {
    pub session: Session,
    pub lens: Lens,
    pub viewport: Viewport,
    /// While it is open, time stands still and the keys are its own.
    gallery: Option<Gallery>,
}

impl App {
    pub fn new(context: &Context, session: Session) -> Self {
        theme::install(context);
        Self { session, lens: Lens::default(), viewport: Viewport::default(), gallery: None }
    }

    fn read_input(&self, context: &Context) -> Vec<Request> {
        let mut requests = if self.gallery.is_some() || context.text_edit_focused() {
            keyboard::release(&self.session)
        } else {
            context.input_mut(|input| keyboard::read(input, &self.session, &self.lens))
        };
        let dropped =
            context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        requests.extend(dropped.map(Request::OpenFile));
        requests
    }

    fn show_panels(&mut self, ui: &mut Ui) -> Vec<Request> {
        let mut requests = Vec::new();
        let (session, lens) = (&self.session, &self.lens);
        let frame = |top, bottom| {
            let margin = Margin { top, bottom, ..Margin::same(theme::GAP) };
            Frame::new().fill(ui.visuals().panel_fill).inner_margin(margin)
        };
        let (head, middle, foot) = (frame(theme::GAP, 6), frame(0, 0), frame(theme::GAP, 6));
        Panel::top("head").frame(head).show_separator_line(false).show(ui, |ui| {
            panels::toolbar(ui, session, lens, &mut requests);
        });
        Panel::bottom("foot").frame(foot).show_separator_line(false).show(ui, |ui| {
            panels::transport(ui, session, &mut requests);
            panels::guide(ui, session.features());
        });
        CentralPanel::default()
            .frame(middle)
            .show(ui, |ui| panels::panes(ui, session, lens, &mut self.viewport, &mut requests));
        if let Some(gallery) = &mut self.gallery {
            gallery.show(ui, &mut requests);
        }
        requests
    }

    fn apply(&mut self, context: &Context, request: Request) {
        match request {
            Request::Session(command) => {
                if matches!(command, Command::Start(_)) {
                    self.lens.recenter();
                }
                self.session.apply(command);
            }
            Request::Overlay(overlaid) => self.lens.overlaid = overlaid,
            Request::Pan(by) => self.lens.pan(by),
            Request::Zoom { factor, about } => self.lens.zoom(factor, about),
            Request::Orbit(by) => self.lens.orbit.turn(by),
            Request::PickSolid(solid) => self.lens.focus.solid = solid,
            Request::ResetView => self.lens.reset(),
            Request::ToggleTheme => theme::toggle(context),
            Request::ShowGallery(shown) => self.gallery = shown.then(Gallery::new),
            Request::OpenScene(scene) => self.open(scene),
            Request::OpenFile(path) => self.open_file(&path),
            Request::Browse => {
                if let Some(path) = rfd::FileDialog::new().add_filter("Scenes", &["toml"]).pick_file() {
                    self.open_file(&path);
                }
            }
        }
    }

    fn open(&mut self, scene: Arc<Scene>) {
        self.session = self.session.reopened(scene);
        self.lens.reset();
        self.gallery = None;
    }

    /// A file that cannot be read leaves the session as it is, and the gallery says why.
    fn open_file(&mut self, path: &Path) {
        match Scene::load(path) {
            Ok(scene) => self.open(Arc::new(scene)),
            Err(error) => self.gallery.get_or_insert_with(Gallery::new).refuse(path, error.to_string()),
        }
    }

    fn is_playing(&self) -> bool {
        self.session.is_running() && self.gallery.is_none()
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.viewport.attach(frame.wgpu_render_state());
        let context = ui.ctx().clone();
        for request in self.read_input(&context) {
            self.apply(&context, request);
        }
        if self.is_playing() {
            self.session.advance(context.input(|input| input.stable_dt).into());
        }
        let requests = self.show_panels(ui);
        let changed = !requests.is_empty();
        for request in requests {
            self.apply(&context, request);
        }
        if changed || self.is_playing() {
            context.request_repaint();
        }
    }
}
