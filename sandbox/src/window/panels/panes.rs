//! The middle of the window: a card for each controller, and their views.

use super::{Shown, canvas, readout};
use crate::terrain::Terrain;
use crate::window::request::Request;
use crate::window::theme::{self, GAP, RADIUS};
use crate::window::view3d::{Viewport, grips};
use crate::window::workbench::{Tab, Workbench};
use egui::{Rect, StrokeKind, Ui, UiBuilder, vec2};

/// Points above a view, for the controller's name and standing.
const HEADER_HEIGHT: f32 = 42.0;
/// Points below a view, for its flags and figures.
const FOOTER_HEIGHT: f32 = 56.0;

pub(in crate::window) fn panes(
    ui: &mut Ui,
    shown: Shown<'_>,
    workbench: &mut Workbench,
    viewport: &mut Viewport,
    requests: &mut Vec<Request>,
) {
    let Shown { project, session, cameras, .. } = shown;
    let (whole, count) = (ui.available_rect_before_wrap(), session.panes().len());
    let (columns, is_overlaid) = (split(whole, count), cameras.overlaid || workbench.needs_one_view());
    let views = if is_overlaid {
        vec![(whole, 0..count)]
    } else {
        (0..count).map(|it| (columns[it], it..it + 1)).collect()
    };
    let mut eyes = Vec::new();
    for (rect, panes) in views {
        card(ui, rect);
        if let Terrain::Dim2(terrain) = session.terrain() {
            canvas::canvas(ui, view_in(rect), (shown, terrain), panes, workbench, requests);
        } else {
            let followed = (workbench.followed(&panes), is_overlaid);
            let overlay = workbench.overlay(session, project, panes, theme::palette(ui));
            let eye =
                viewport.show(ui, view_in(rect), (session, cameras, &eyes), followed, overlay, requests);
            if let Some(eye) = eye.as_ref().filter(|_| workbench.shows(Tab::Edit)) {
                requests.extend(
                    grips::show(ui, view_in(rect), eye, &project.scene().level, &mut workbench.editor)
                        .map(Request::Edit),
                );
            }
            eyes.extend(eye);
        }
    }
    for (index, (&column, pane)) in columns.iter().zip(session.panes()).enumerate() {
        let view = view_in(column);
        if is_overlaid && index > 0 {
            dividers(ui, column);
        }
        requests.extend(readout::header(
            &mut part(ui, ("header", index), column.with_max_y(view.top())),
            index,
            session,
            workbench.is_open,
        ));
        readout::notes(&mut part(ui, ("notes", index), view), pane, shown);
        readout::footer(&mut part(ui, ("footer", index), column.with_min_y(view.bottom())), pane);
    }
    if let Some(&last) = columns.last().filter(|_| !cameras.is_reset()) {
        let corner =
            Rect::from_min_max(view_in(last).max - vec2(104.0, 34.0), view_in(last).max - vec2(8.0, 8.0));
        let button = ui.put(corner, egui::Button::new("Reset view"));
        if button.on_hover_text("Or double-click a view").clicked() {
            requests.push(Request::ResetView);
        }
    }
}

fn split(whole: Rect, count: usize) -> Vec<Rect> {
    let pitch = (whole.width() + f32::from(GAP)) / count as f32;
    let size = vec2(pitch - f32::from(GAP), whole.height()).floor();
    (0..count)
        .map(|index| Rect::from_min_size((whole.min + vec2(pitch * index as f32, 0.0)).round(), size))
        .collect()
}

fn view_in(card: Rect) -> Rect {
    let top = card.top() + HEADER_HEIGHT;
    card.shrink(1.0).with_min_y(top).with_max_y((card.bottom() - FOOTER_HEIGHT).max(top + 1.0))
}

fn card(ui: &Ui, rect: Rect) {
    let palette = theme::palette(ui);
    ui.painter().rect(rect, RADIUS, palette.card, (1.0, palette.border), StrokeKind::Inside);
}

/// Sets a column's words apart from those on its left, where all share one card.
fn dividers(ui: &Ui, column: Rect) {
    let (x, view) = (column.left() - f32::from(GAP) / 2.0, view_in(column));
    for span in [column.top()..=view.top(), view.bottom()..=column.bottom()] {
        ui.painter().vline(x, span, (1.0, theme::palette(ui).border));
    }
}

/// A padded part of a card, which nothing spills out of.
fn part(ui: &mut Ui, name: (&str, usize), rect: Rect) -> Ui {
    let mut part = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect.shrink(8.0)));
    part.shrink_clip_rect(rect);
    part
}
