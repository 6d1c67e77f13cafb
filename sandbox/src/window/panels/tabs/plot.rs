//! Plots over the ticks that the timeline spans, with its cursor.

use crate::simulation::{Pose, Recording};
use crate::window::panels::timeline::span;
use crate::window::request::Request;
use crate::window::session::{Command, Session};
use crate::window::theme;
use crate::window::workbench::Workbench;
use egui::{RichText, Role, Sides, Ui, WidgetInfo};
use egui_plot::{Line, Plot, VLine};
use std::ops::Range;

/// Stretches that a plot is cut into. Each shows its least and its greatest value, so no spike is lost.
const STRETCHES: usize = 120;
/// Seconds across a plot, at most. That bounds the ticks which a frame reads.
const LONGEST: f64 = 20.0;

/// A name with its unit, and the value on a tick.
type Quantity = (&'static str, fn(&Recording, usize) -> f64);

const QUANTITIES: [Quantity; 6] = [
    ("x, m", |recording, tick| recording.frames[tick].feet().x),
    ("y, m", |recording, tick| recording.frames[tick].feet().y),
    ("z, m", |recording, tick| recording.frames[tick].feet().z),
    ("speed, m/s", Recording::speed),
    ("slope, °", slope),
    ("queries a tick", |recording, tick| recording.frames[tick].casts.into()),
];

fn slope(recording: &Recording, tick: usize) -> f64 {
    f64::from(match &recording.frames[tick].pose {
        Pose::Dim2(character) => {
            let contacts = character.contacts();
            if contacts.below || contacts.sliding { contacts.slope_angle() } else { 0.0 }
        }
        Pose::Dim3(character) => {
            let normal = character.wall_normal().or(character.ground_normal());
            normal.map_or(0.0, |normal| normal.y.clamp(-1.0, 1.0).acos().to_degrees())
        }
    })
}

pub(super) fn page(ui: &mut Ui, session: &Session, bench: &mut Workbench, requests: &mut Vec<Request>) {
    let ticks = page_of(span(session, bench), session);
    let shown: Vec<_> =
        QUANTITIES.into_iter().filter(|(name, _)| session.is_3d() || !name.starts_with('z')).collect();
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 15.0);
    let height = ((ui.available_height() - 16.0) / shown.len() as f32 - 18.0).floor().max(16.0);
    for quantity in shown {
        Sides::new().show(ui, |ui| ui.small(quantity.0), |ui| values(ui, session, quantity));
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

fn values(ui: &mut Ui, session: &Session, (_, value): Quantity) {
    for lane in session.lanes().iter().rev() {
        let text =
            RichText::new(format!("{:7.2}", value(lane.recording(), session.tick()))).monospace().size(11.0);
        ui.label(text.color(theme::palette(ui).of(lane.controller())));
    }
}

/// Returns the tick that was pointed to.
fn plot(
    ui: &mut Ui,
    session: &Session,
    (name, value): Quantity,
    ticks: &Range<usize>,
    height: f32,
) -> Option<usize> {
    let palette = theme::palette(ui);
    let plot =
        Plot::new(name).height(height).min_size(egui::Vec2::splat(16.0)).show_axes(false).show_grid(false);
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let shown = plot.show_x(false).show_y(false).set_margin_fraction(egui::vec2(0.0, 0.1)).show(ui, |plot| {
        plot.set_plot_bounds_x(ticks.start as f64..=ticks.end as f64);
        plot.set_auto_bounds([false, true]);
        // Later lines are thinner, so that all show where they coincide.
        for (index, lane) in session.lanes().iter().enumerate() {
            let points =
                thinned(ticks.start..ticks.end.min(session.end()) + 1, |tick| value(lane.recording(), tick));
            let width = 1.0 + 1.2 * (session.lanes().len() - 1 - index) as f32;
            plot.line(
                Line::new(lane.controller().name(), points).color(palette.of(lane.controller())).width(width),
            );
        }
        plot.vline(VLine::new("now", session.tick() as f64).color(palette.text).width(1.0));
    });
    shown.response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, format!("Plot of {name}")));
    let pointed = shown.transform.value_from_position(shown.response.interact_pointer_pos()?).x;
    Some((pointed.round() as usize).clamp(ticks.start + usize::from(ticks.start > 0), ticks.end))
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
    fn thinning_keeps_a_spike_of_one_tick() {
        let points = super::thinned(0..10_000, |tick| if tick == 4321 { -9.0 } else { 1.0 });
        assert!(points.len() < 300 && points.contains(&[4321.0, -9.0]));
    }
}
