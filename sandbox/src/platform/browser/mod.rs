//! The platform in a web page. `sandbox/web/page.js` is its other half.

mod files;
mod job;

pub(crate) use files::{FILES, Note};
pub(crate) use job::{BUSY_INTERVAL, Job};

use super::{Arrival, Platform, Unpicked};
use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use surefoot_scenes::Files;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(typescript_custom_section)]
const HOST_TYPE: &str = "export interface Host {
    keep(path: string, bytes: Uint8Array<ArrayBuffer>): void;
    forget(path: string): void;
    download(name: string, bytes: Uint8Array<ArrayBuffer>): void;
    pick(): void;
    site(): string;
    showAddress(link?: string): void;
}";

#[wasm_bindgen]
extern "C" {
    /// What the page does for the window.
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;
    #[wasm_bindgen(method)]
    fn keep(this: &Host, path: &str, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn forget(this: &Host, path: &str);
    #[wasm_bindgen(method)]
    fn download(this: &Host, name: &str, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn pick(this: &Host);
    #[wasm_bindgen(method)]
    fn site(this: &Host) -> String;
    #[wasm_bindgen(method, js_name = showAddress)]
    fn show_address(this: &Host, link: Option<&str>);
}

thread_local! {
    static HOST: OnceCell<Host> = const { OnceCell::new() };
}

fn with_host<T: Default>(ask: impl FnOnce(&Host) -> T) -> T {
    HOST.with(|host| host.get().map(ask).unwrap_or_default())
}

impl Platform {
    pub fn of_page(host: Host, arrivals: Receiver<Arrival>) -> Self {
        HOST.with(|slot| drop(slot.set(host)));
        Self {
            files: FILES.clone(),
            folder: Some(".surefoot".into()),
            gamepad: None,
            arrivals: Some(arrivals),
        }
    }
}

/// Files change only when they are dropped again, and that wakes the window.
#[derive(Default)]
pub(crate) struct Watcher {}

impl Watcher {
    pub fn follow<'a>(&mut self, _: impl Iterator<Item = &'a Path>, _: &egui::Context) {}
}

pub(crate) fn ask_what_to_open() -> Result<PathBuf, Unpicked> {
    with_host(Host::pick);
    Err(Unpicked::Nothing)
}

pub(crate) fn ask_where_to_save(_: &Path) -> Result<PathBuf, Unpicked> {
    Err(Unpicked::NoDialog)
}

/// Downloads a file that has been saved.
pub(crate) fn hand_over(files: &dyn Files, path: &Path) {
    if let (Some(name), Ok(bytes)) = (path.file_name(), files.read(path)) {
        with_host(|host| host.download(&name.to_string_lossy(), &bytes));
    }
}

/// Puts `link` in the address bar or, with none, takes the last one out.
pub(crate) fn show_address(link: Option<&str>) {
    with_host(|host| host.show_address(link));
}

/// What a link starts with.
pub(crate) fn site() -> String {
    with_host(Host::site)
}
