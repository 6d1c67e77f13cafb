//! Opening the window, or saying why it cannot be.

use crate::controllers::Roster;
use crate::platform::Platform;
use crate::window::app::App;
use crate::window::panels::Rescue;
use crate::window::session::Driver;
use anyhow::{Result, anyhow};
use egui::Context;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use surefoot_scenes::{Disk, Document, SceneError};

/// Shows `document` until the window is closed. An error is the reason why it did not open.
pub(crate) fn launch(document: Document, roster: Roster) -> Result<()> {
    let driver = Driver::for_scene(document.scene());
    run(|context, platform| App::new(context, document, driver, roster, platform))
}

/// Whether an override might mend the `error` that the file at `path` gave.
pub(crate) fn can_rescue(path: &Path, error: &SceneError) -> bool {
    Rescue::of(path, error, &Disk).is_some()
}

/// As [`launch`], but asks first how to import `level`, which gave `error`.
pub(crate) fn launch_to_rescue(
    behind: Document,
    level: &Path,
    error: &SceneError,
    roster: Roster,
) -> Result<()> {
    run(|context, platform| {
        let mut app = App::new(context, behind, Driver::Hand, roster, platform);
        app.refuse(level, error);
        app
    })
}

fn run(app: impl FnOnce(&Context, Platform) -> App) -> Result<()> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("surefoot")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([960.0, 540.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let opened = Arc::new(AtomicBool::new(false));
    silence_panics_until(Arc::clone(&opened));
    let create = Box::new(|context: &eframe::CreationContext<'_>| {
        opened.store(true, Ordering::Relaxed);
        let platform = Platform::of_user(&context.egui_ctx);
        Ok(Box::new(app(&context.egui_ctx, platform)) as Box<dyn eframe::App>)
    });
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native("Surefoot", options, create)));
    let was_open = opened.swap(true, Ordering::Relaxed);
    match outcome {
        Ok(Ok(())) => Ok(()),
        Ok(Err(eframe::Error::Wgpu(_))) => Err(anyhow!("there is no usable graphics driver")),
        // winit's own text names files of the machine that built it.
        Ok(Err(_)) => Err(anyhow!("there is no display")),
        Err(cause) if was_open => panic::resume_unwind(cause),
        Err(cause) => Err(match cause.downcast_ref::<String>() {
            Some(message) => anyhow!("the window system failed to start ({message})"),
            None => anyhow!("the window system failed to start"),
        }),
    }
}

/// winit panics when a system library is missing. That is a reason to give, not a crash to report.
fn silence_panics_until(opened: Arc<AtomicBool>) {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if opened.load(Ordering::Relaxed) {
            report(info);
        }
    }));
}
