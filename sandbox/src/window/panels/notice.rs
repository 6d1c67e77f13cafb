//! The line of news that floats over the views.

use super::widgets::error_text;
use crate::window::request::{Departure, Request};
use crate::window::theme::{self, RADIUS};
use egui::{Frame, Label, Margin, Sides, Ui};
use std::path::PathBuf;

pub(in crate::window) enum Notice {
    /// Good news, and how to open the file that it is about. It goes with the next edit.
    Done(String, Option<Box<Request>>),
    /// Good news, and a button that it leads to.
    Offer(String, &'static str, Box<Request>),
    Trouble(String),
    /// Why the scene's files could not be read again.
    Unreadable(String),
    /// They have changed, and so has the scene in the window.
    ChangedOnDisk,
    Recovered(String),
}

impl Notice {
    /// The offer of a recovery file, whose scene had come from `origin`.
    pub fn recovered(origin: Option<PathBuf>) -> Self {
        let what = origin.map_or("a scene that has no file".to_owned(), |path| path.display().to_string());
        Self::Recovered(format!("A window closed with unsaved work on {what}."))
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Request> {
        let palette = theme::palette(ui);
        let border =
            if matches!(self, Self::Done(..) | Self::Offer(..)) { palette.good } else { palette.bad };
        let frame = Frame::new().fill(palette.card.into()).stroke((1.0, border)).corner_radius(RADIUS);
        let shown = frame.inner_margin(Margin::symmetric(8, 4)).show(ui, |ui| {
            let (words, answers) = self.content();
            let buttons = |ui: &mut Ui| {
                let clicked: Vec<_> =
                    answers.into_iter().rev().filter(|(label, _)| ui.button(*label).clicked()).collect();
                clicked.into_iter().next().map(|(_, request)| request)
            };
            let (_, request) =
                Sides::new().shrink_left().show(ui, |ui| ui.add(Label::new(words).truncate()), buttons);
            if let Self::Unreadable(error) = self {
                error_text(ui, error, 90.0);
            }
            request
        });
        shown.inner
    }

    fn content(&self) -> (&str, Vec<(&'static str, Request)>) {
        let dismiss = ("Dismiss", Request::CloseNotice);
        match self {
            Self::Done(news, Some(open)) => (news, vec![("Open it", Request::clone(open)), dismiss]),
            Self::Offer(news, label, request) => (news, vec![(label, Request::clone(request)), dismiss]),
            Self::Done(news, None) | Self::Trouble(news) => (news, vec![dismiss]),
            Self::Unreadable(_) => {
                ("The file cannot be read, so this is its last good version.", vec![dismiss])
            }
            Self::ChangedOnDisk => (
                "The file has changed on disk, and there are unsaved edits here.",
                vec![("Reload and lose my edits", Request::Reload), ("Save mine…", Request::Save)],
            ),
            Self::Recovered(news) => (
                news,
                vec![
                    ("Restore", Request::Leave(Departure::Recovered)),
                    ("Delete it", Request::DiscardRecovered),
                ],
            ),
        }
    }
}
