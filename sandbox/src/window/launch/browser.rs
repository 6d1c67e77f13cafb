//! The window in a web page: all that `sandbox/web/page.js` can call.

use crate::controllers::Roster;
use crate::platform::browser::{FILES, Host};
use crate::platform::{Arrival, Platform};
use crate::window::app::App;
use crate::window::session::Driver;
use eframe::egui_wgpu::WgpuSetup;
use eframe::web_sys::HtmlCanvasElement;
use egui::accesskit::Node;
use egui::{Context, FullOutput, Plugin};
use serde::Serialize;
use std::sync::mpsc::{self, Sender};
use surefoot_scenes::{Document, Files, Scene, limits};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

/// A window that runs.
#[wasm_bindgen]
pub struct Page {
    context: Context,
    arrivals: Sender<Arrival>,
}

#[wasm_bindgen]
impl Page {
    /// Gives back a file that the host has kept. Call it before `start`.
    pub fn restore(path: &str, bytes: Vec<u8>) {
        FILES.0.insert(path, bytes);
    }

    /// The most that one drop may hold.
    #[wasm_bindgen(js_name = mostBytes)]
    pub fn most_bytes() -> f64 {
        limits::FILE_BYTES as f64
    }

    /// Opens the window on `canvas`.
    pub async fn start(canvas: HtmlCanvasElement, host: Host) -> Result<Page, JsValue> {
        let ((arrivals, arrived), (created, context)) = (mpsc::channel(), mpsc::channel());
        let platform = Platform::of_page(host, arrived);
        let welcome = Document::open_in(crate::WELCOME, FILES.clone()).map_err(JsError::from)?;
        let create = Box::new(move |creation: &eframe::CreationContext<'_>| {
            let context = &creation.egui_ctx;
            context.add_plugin(Labels::default());
            drop(created.send(context.clone()));
            let app = App::new(context, welcome, Driver::Script, Roster::default(), platform);
            Ok(Box::new(app) as Box<dyn eframe::App>)
        });
        let mut options = eframe::WebOptions::default();
        if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
            setup.instance_descriptor.backends = eframe::wgpu::Backends::GL;
        }
        eframe::WebRunner::new().start(canvas, options, create).await?;
        Ok(Self { context: context.try_recv().map_err(JsError::from)?, arrivals })
    }

    /// Takes a file that was dropped or picked.
    pub fn put(&self, path: &str, bytes: &[u8]) -> Result<(), JsError> {
        Ok(FILES.write(path.as_ref(), bytes)?)
    }

    /// Opens the level or the scene among these files, or a link.
    pub fn open(&self, sources: Vec<String>) {
        self.send(Ok(sources.into_iter().map(Into::into).collect()));
    }

    /// Shows bad news.
    pub fn complain(&self, news: String) {
        self.send(Err(news));
    }

    /// The words on the screen and their places, as JSON, since a canvas shows a test none. The first call starts to collect them.
    pub fn labels(&self) -> Result<String, JsError> {
        self.context.enable_accesskit();
        self.context.request_repaint();
        Ok(serde_json::to_string(&self.context.plugin::<Labels>().lock().0)?)
    }

    fn send(&self, arrival: Arrival) {
        drop(self.arrivals.send(arrival));
        self.context.request_repaint();
    }
}

/// The hash of a run, as `surefoot check --json` gives it. `source` is a bundled scene's name, or a link.
#[wasm_bindgen]
pub fn hash(source: &str, controller: &str) -> Result<String, JsError> {
    let scene: Scene = Document::open_in(source, FILES.clone())?.into_scene();
    Ok(format!("{:016x}", crate::run_variant(&scene, controller).hash()))
}

/// Those of the latest frame.
#[derive(Default)]
struct Labels(Vec<Label>);

#[derive(Serialize)]
struct Label {
    text: String,
    /// Of its middle, in points.
    x: f64,
    y: f64,
}

impl Label {
    fn of(node: &Node) -> Option<Self> {
        let (text, bounds) = (node.label().or(node.value())?.to_owned(), node.bounds()?);
        Some(Self { text, x: bounds.x0.midpoint(bounds.x1), y: bounds.y0.midpoint(bounds.y1) })
    }
}

impl Plugin for Labels {
    fn debug_name(&self) -> &'static str {
        "labels"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        if let Some(tree) = output.platform_output.accesskit_update.take() {
            self.0 = tree.nodes.iter().filter_map(|(_, node)| Label::of(node)).collect();
        }
    }
}
