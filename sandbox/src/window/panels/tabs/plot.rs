//! Plots over the ticks that the timeline spans, with its cursor.

use crate::record::Recording;
use crate::window::panels::timeline::span;
use crate::window::request::Request;
use crate::window::session::{Command, Pane, Session};
use crate::window::theme;
use crate::window::workbench::Workbench;
use egui::{Align, Align2, FontId, Rect, RichText, Role, Sides, Ui, WidgetInfo};
use egui_plot::{Line, Plot, VLine};
use std::ops::Range;

/// Stretches that a plot is cut into. Each shows its least and its greatest value, so no spike is lost.
const STRETCHES: usize = 120;
/// Seconds across a plot, at most. That bounds the ticks which a frame reads.
const LONGEST: f64 = 20.0;
/// Left clear above and below the lines, as a share of their span.
const MARGIN: f64 = 0.1;

/// What one plot shows.
#[derive(Clone, Copy)]
struct Quantity {
    /// With its unit.
    name: &'static str,
    value: fn(&Recording, usize) -> f64,
    decimals: usize,
    /// From the bottom of the plot to its top, so that noise does not fill it.
    least_span: f64,
}

const fn axis(name: &'static str, value: fn(&Recording, usize) -> f64) -> Quantity {
    Quantity { name, value, decimals: 2, least_span: 1.0 }
}

const X: Quantity = axis("x, m", |recording, tick| recording.frames[tick].feet.x);
const Y: Quantity = axis("y, m", |recording, tick| recording.frames[tick].feet.y);
const Z: Quantity = axis("z, m", |recording, tick| recording.frames[tick].feet.z);
const SPEED: Quantity =
    Quantity { name: "speed, m/s", value: Recording::speed, decimals: 2, least_span: 1.0 };
const SLOPE: Quantity = Quantity { name: "slope, °", value: slope, decimals: 1, least_span: 5.0 };
const CASTS: Quantity = Quantity {
    name: "casts a tick",
    value: |recording, tick| recording.frames[tick].casts.into(),
    decimals: 0,
    least_span: 4.0,
};
const CASTS_2D: Quantity = Quantity { name: "casts a tick; a fan is one", ..CASTS };

impl Quantity {
    /// With no sign on what rounds to zero.
    fn format(self, value: f64) -> String {
        let scale = 10_f64.powi(self.decimals as i32);
        format!("{:.*}", self.decimals, (value * scale).round() / scale + 0.0)
    }

    /// The bottom and the top of a plot of `values`.
    fn bounds(self, values: impl Iterator<Item = f64>) -> [f64; 2] {
        let span = values.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let [low, high] = span.unwrap_or_default();
        [low, high.max(low + self.least_span)]
    }
}

fn slope(recording: &Recording, tick: usize) -> f64 {
    recording.frames[tick].slope().unwrap_or_default().into()
}

pub(super) fn page(ui: &mut Ui, session: &Session, workbench: &mut Workbench, requests: &mut Vec<Request>) {
    let ticks = page_of(span(session, workbench), session);
    let shown: &[_] =
        if session.is_3d() { &[X, Y, Z, SPEED, SLOPE, CASTS] } else { &[X, Y, SPEED, SLOPE, CASTS_2D] };
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 15.0);
    let height = ((ui.available_height() - 16.0) / shown.len() as f32 - 18.0).floor().max(16.0);
    for &quantity in shown {
        Sides::new().show(ui, |ui| ui.small(quantity.name), |ui| values(ui, session, quantity));
        requests.extend(
            plot(ui, session, quantity, &ticks, height).map(|tick| Request::from(Command::Seek(tick))),
        );
    }
    let end =
        |tick: usize| RichText::new(format!("{:.2} s", tick as f64 / session.scene().hz)).small().weak();
    Sides::new().show(ui, |ui| ui.label(end(ticks.start)), |ui| ui.label(end(ticks.end)));
}

/// The stretch of `span` that holds the tick in view.
fn page_of(span: Range<usize>, session: &Session) -> Range<usize> {
    let length = span.len().min(session.scene().tick_at(LONGEST));
    let start = (span.start + (session.tick() - span.start).saturating_sub(1) / length * length)
        .min(span.end - length);
    start..start + length
}

fn values(ui: &mut Ui, session: &Session, quantity: Quantity) {
    for pane in session.panes().iter().rev() {
        let value = quantity.format((quantity.value)(pane.recording(), pane.tick));
        let text = RichText::new(format!("{value:>7}")).monospace().size(11.0);
        ui.label(text.color(theme::palette(ui).of(pane.entrant())));
    }
}

/// Returns the tick that was pointed to.
fn plot(
    ui: &mut Ui,
    session: &Session,
    quantity @ Quantity { name, value, .. }: Quantity,
    ticks: &Range<usize>,
    height: f32,
) -> Option<usize> {
    let (palette, recorded) = (theme::palette(ui), ticks.start..ticks.end.min(session.end()) + 1);
    // Each pane is read on its own ticks, and drawn on the scene's.
    let line = |pane: &Pane| {
        let own = session.tick_of(pane, recorded.start)..session.tick_of(pane, recorded.end - 1) + 1;
        let points = thinned(own, |tick| value(pane.recording(), tick)).into_iter();
        points.map(|[tick, value]| [tick * session.scene().hz / pane.entrant().hz, value]).collect::<Vec<_>>()
    };
    let lines: Vec<_> = session.panes().iter().map(line).collect();
    let [low, high] = quantity.bounds(lines.iter().flatten().map(|point| point[1]));
    let margin = MARGIN * (high - low);
    let plot =
        Plot::new(name).height(height).min_size(egui::Vec2::splat(16.0)).show_axes(false).show_grid(false);
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let shown = plot.show_x(false).show_y(false).show(ui, |plot| {
        plot.set_plot_bounds_x(ticks.start as f64..=ticks.end as f64);
        plot.set_plot_bounds_y(low - margin..=high + margin);
        // Later lines are thinner, so that all show where they coincide.
        for (index, (pane, points)) in session.panes().iter().zip(lines).enumerate() {
            let width = 1.0 + 1.2 * (session.panes().len() - 1 - index) as f32;
            plot.line(
                Line::new(&*pane.entrant().name, points).color(palette.of(pane.entrant())).width(width),
            );
        }
        plot.vline(VLine::new("now", session.tick() as f64).color(palette.text).width(1.0));
    });
    let is_cursor_left = session.tick() < ticks.start + ticks.len() / 4;
    scale(ui, shown.response.rect, is_cursor_left, [low, high].map(|end| quantity.format(end)));
    shown.response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, format!("Plot of {name}")));
    let pointed = shown.transform.value_from_position(shown.response.interact_pointer_pos()?).x;
    Some((pointed.round() as usize).clamp(ticks.start + usize::from(ticks.start > 0), ticks.end))
}

/// Writes the bottom and the top value in a plot that has the room, clear of its cursor.
fn scale(ui: &Ui, plot: Rect, is_cursor_left: bool, ends: [String; 2]) {
    let side = if is_cursor_left { Align::Max } else { Align::Min };
    let (palette, painter) = (theme::palette(ui), ui.painter());
    for (text, corner) in ends.into_iter().zip([Align::Max, Align::Min].map(|end| Align2([side, end]))) {
        let galley = painter.layout_no_wrap(text, FontId::proportional(10.0), palette.muted.into());
        let rect = corner.align_size_within_rect(galley.size(), plot.shrink(2.0));
        if plot.height() > 2.0 * rect.height() {
            painter.rect_filled(rect, 2, palette.sky.faded(0.8));
            painter.galley(rect.min, galley, palette.muted.into());
        }
    }
}

fn thinned(ticks: Range<usize>, value: impl Fn(usize) -> f64) -> Vec<[f64; 2]> {
    let (step, mut points) = (ticks.len().div_ceil(STRETCHES).max(1), Vec::new());
    for first in ticks.clone().step_by(step) {
        let stretch = (first..ticks.end.min(first + step)).map(|tick| [tick as f64, value(tick)]);
        let mut stretch = stretch.filter(|point| point[1].is_finite());
        let Some(start) = stretch.next() else { continue };
        let (low, high) = stretch.fold((start, start), |(low, high), point| {
            (if point[1] < low[1] { point } else { low }, if point[1] > high[1] { point } else { high })
        });
        points.extend(if low[0] < high[0] { [low, high] } else { [high, low] });
    }
    points.dedup();
    points
}

#[cfg(test)]
mod tests {
    #[test]
    fn noise_neither_fills_a_plot_nor_signs_a_zero() {
        assert_eq!(super::SLOPE.bounds([0.03, 0.0].into_iter()), [0.0, 5.0]);
        assert_eq!(super::SLOPE.bounds([30.0, 10.0].into_iter()), [10.0, 30.0]);
        assert_eq!([super::X.format(-0.001), super::CASTS.format(2.0)], ["0.00", "2"]);
    }

    #[test]
    fn thinning_keeps_a_spike_of_one_tick() {
        let points = super::thinned(0..10_000, |tick| if tick == 4321 { -9.0 } else { 1.0 });
        assert!(points.len() < 300 && points.contains(&[4321.0, -9.0]));
    }
}
