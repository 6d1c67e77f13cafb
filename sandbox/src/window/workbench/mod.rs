//! The state of the tools beside the views, with no egui in it. The panels draw it.

mod editor;
mod expected;
mod hunter;
mod inspection;
mod jump_arc;
mod landmarks;
mod mapper;
mod paths;
mod test_draft;

pub(super) use editor::{Editor, Grip, Pointer, Tool};
pub(super) use expected::shows_expectations;
pub(super) use hunter::Hunter;
pub(super) use inspection::{describe_queries, name_at};
pub(super) use test_draft::{Preview, TestDraft, Timing};

use super::overlay::Overlay;
use super::project::Project;
use super::session::Session;
use crate::draw::Palette;
use jump_arc::JumpArcs;
use mapper::Mapper;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::time::Duration;

/// A page of the workbench.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tab {
    #[default]
    Inspect,
    Plot,
    Tune,
    Edit,
    Test,
    Hunt,
    Reach,
    Import,
}

#[derive(Default)]
pub(super) struct Workbench {
    pub is_open: bool,
    pub tab: Tab,
    /// In points, once it has been open.
    pub width: Option<f32>,
    /// Why the last edit was not made.
    pub refusal: Option<String>,
    /// The pane that the inspector, the jump arc and a test's start are about.
    pub pane: usize,
    /// The Tune page changes that pane alone.
    pub tunes_one_pane: bool,
    /// What is typed as the name of a new preset.
    pub preset_name: String,
    /// The place in that pane's list of the query under the pointer.
    pub lit_query: Option<usize>,
    /// The ticks that the timeline and the plots span; with `None`, the whole recording.
    pub span: Option<Range<usize>>,
    pub editor: Editor,
    pub draft: TestDraft,
    pub hunter: Hunter,
    pub mapper: Mapper,
    /// One for each pane, as a classic jumps differently.
    arcs: Vec<JumpArcs>,
}

impl Workbench {
    pub fn shows(&self, tab: Tab) -> bool {
        self.is_open && self.tab == tab
    }

    /// Whether the reach map is kept up to date and drawn. Once asked for, it stays for the pages that change it.
    pub fn shows_map(&self) -> bool {
        let is_changing = self.shows(Tab::Tune) || self.shows(Tab::Edit);
        self.shows(Tab::Reach) || (is_changing && self.mapper.has_begun() && !self.mapper.is_confined)
    }

    /// Whether the pointer draws in the view, which is then a single one that holds still.
    pub fn is_drawing(&self) -> bool {
        self.shows(Tab::Edit) || self.shows(Tab::Test)
    }

    /// Whether the page needs the whole width for one view.
    pub fn needs_one_view(&self) -> bool {
        self.is_drawing() || self.shows_whole_level()
    }

    pub fn shows_whole_level(&self) -> bool {
        self.shows(Tab::Reach) || self.shows(Tab::Import)
    }

    /// Which of the `panes` of a view it is about.
    pub fn followed(&self, panes: &Range<usize>) -> usize {
        if panes.contains(&self.pane) { self.pane } else { panes.start }
    }

    /// Turns to a pane that has a fault on the tick in view, unless its own has one.
    pub fn turn_to_fault(&mut self, session: &Session) {
        let has_fault = |pane: &usize| {
            session.panes()[*pane]
                .run
                .faults()
                .iter()
                .any(|fault| session.tick_showing(&session.panes()[*pane], fault.tick) == session.tick())
        };
        self.pane =
            std::iter::once(self.pane).chain(0..session.panes().len()).find(has_fault).unwrap_or(self.pane);
    }

    /// Forgets what was about the scene before. A hunt's findings stay, to be opened in turn.
    pub fn change_scene(&mut self) {
        *self = Self {
            is_open: self.is_open,
            tab: self.tab,
            width: self.width,
            hunter: std::mem::take(&mut self.hunter),
            ..Self::default()
        };
    }

    /// Once a frame: collects what the jobs have finished, and starts those that are due.
    pub fn poll(&mut self, session: &Session, patience: Duration) {
        self.pane = self.pane.min(session.panes().len().min(session.lineup().len()) - 1);
        self.hunter.poll();
        if self.shows_map() {
            self.mapper.poll(session.scene(), session.panes()[self.pane].entrant(), patience);
        }
        if self.shows(Tab::Test) {
            self.draft.poll(session, self.pane, patience);
        }
        if self.shows(Tab::Tune) {
            self.arcs.resize_with(session.panes().len(), JumpArcs::default);
            for (arcs, pane) in self.arcs.iter_mut().zip(session.panes()) {
                arcs.follow(pane.entrant());
            }
        }
    }

    /// Whether a job's result is awaited, so that frames must keep coming.
    pub fn is_busy(&self) -> bool {
        self.hunter.progress().is_some()
            || (self.shows_map() && self.mapper.is_busy())
            || (self.shows(Tab::Test) && self.draft.is_busy())
    }

    /// All that is drawn over a view of `panes`.
    pub fn overlay(
        &self,
        session: &Session,
        project: &Project,
        panes: Range<usize>,
        palette: &Palette,
    ) -> Overlay {
        let mut overlay = Overlay::new(palette);
        for pane in &session.panes()[panes.clone()] {
            if !self.shows(Tab::Test) {
                paths::draw_before(&mut overlay, pane, panes.len() == 1, palette);
            }
            if self.is_open && !session.is_running() {
                paths::draw_future(&mut overlay, pane, palette);
            }
        }
        let own = &session.panes()[self.pane];
        if let Some(query) = self.lit_query.filter(|_| panes.contains(&self.pane)) {
            inspection::light_query(&mut overlay, own, query, palette);
        }
        let followed = self.followed(&panes);
        if let Some(arcs) = self.arcs.get(followed).filter(|_| self.shows(Tab::Tune)) {
            arcs.draw(&mut overlay, session.panes()[followed].actor(), palette);
        }
        if let Some(link) = project.scene().link() {
            landmarks::draw_rooms(&mut overlay, &link.report, palette);
            if self.shows(Tab::Import) {
                landmarks::draw_skipped(&mut overlay, &link.report, palette);
                landmarks::draw_clicked(&mut overlay, &link.report, &self.editor.clicked_rows, palette);
            }
        }
        if self.shows(Tab::Test) {
            expected::draw(&mut overlay, session, &session.panes()[followed], true, palette);
            self.draft.draw(&mut overlay, session, palette);
        } else {
            // Tune and Edit have labels enough of their own.
            let is_captioned = !self.shows(Tab::Tune) && !self.shows(Tab::Edit);
            expected::draw(&mut overlay, session, &session.panes()[followed], is_captioned, palette);
            self.editor.draw(&mut overlay, project, self.shows(Tab::Edit), palette);
        }
        overlay
    }
}
