//! The parts of the window, one to a file. Each draws what it is shown and adds what the user
//! asked for to a list of requests; none changes the session.

mod canvas;
mod dialog;
mod gallery;
mod guide;
mod icons;
mod notice;
mod panes;
mod readout;
mod rescue;
mod rewinder;
mod sheet;
mod tabs;
mod timeline;
mod toolbar;
mod transport;
mod widgets;

pub(super) use dialog::Dialog;
pub(super) use gallery::Gallery;
pub(super) use guide::guide;
pub(super) use notice::Notice;
pub(super) use panes::panes;
pub(super) use rescue::Rescue;
pub(super) use rewinder::rewinder;
pub(super) use tabs::workbench;
pub(super) use timeline::timeline;
pub(super) use toolbar::toolbar;
pub(super) use transport::transport;

use super::cameras::Cameras;
use super::project::Project;
use super::session::{Driver, Session};
use super::storage::NamedPreset;

/// What the panels draw, and may not change.
#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    pub project: &'a Project,
    pub session: &'a Session,
    pub cameras: &'a Cameras,
    pub presets: &'a [NamedPreset],
    pub scenery: &'a super::scenery::Scenery,
    /// Play starts where the user has clicked.
    pub is_started_elsewhere: bool,
    /// The name of the scene that a finding was opened in place of.
    pub behind: Option<&'a str>,
}

impl Shown<'_> {
    /// The scene's callouts are true only while its script plays as it was written.
    fn is_narrated(self) -> bool {
        let Self { project, session, .. } = self;
        let is_as_written =
            session.driver() == Driver::Script && !project.is_unsaved() && session.restarts().is_empty();
        is_as_written && !session.scene().callouts.is_empty()
    }
}
