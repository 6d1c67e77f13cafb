//! The recording from left to right: a row for the input, and one for each controller.
//!
//! It reads one frame for each column of pixels, so its cost does not grow with the recording.

use crate::draw::{Color, Palette};
use crate::record::Frame;
use crate::window::cameras::zoom_asked;
use crate::window::request::Request;
use crate::window::session::{Command, Marks, Pane, Session};
use crate::window::theme;
use crate::window::workbench::Workbench;
use egui::{
    Align2, FontId, Painter, PointerButton, Rangef, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2,
};
use std::ops::Range;
use surefoot_scenes::Held;

/// Points from one sampled frame to the next.
const COLUMN: f32 = 2.0;
/// The height of a row in points, with the workbench closed and open.
const ROW: [f32; 2] = [6.0, 15.0];
/// Points for the rows' names.
const GUTTER: f32 = 112.0;
/// Ticks across the timeline at the closest zoom.
const FEWEST_TICKS: usize = 20;
/// Seconds that it spans at least, until it is zoomed.
const SHORTEST: f64 = 5.0;

/// Maps ticks to x.
struct Axis {
    x: Rangef,
    ticks: Range<usize>,
    /// The last recorded tick.
    end: usize,
}

impl Axis {
    fn x_of(&self, tick: usize) -> f32 {
        self.x.min
            + self.x.span() * ((tick as f64 - self.ticks.start as f64) / self.ticks.len() as f64) as f32
    }

    fn tick_at(&self, x: f32) -> usize {
        let share = f64::from((x - self.x.min) / self.x.span()).clamp(0.0, 1.0);
        self.ticks.start + (share * self.ticks.len() as f64).round() as usize
    }

    /// Each recorded column, and the ticks that it stands for; at least one.
    fn columns(&self) -> impl Iterator<Item = (Rangef, Range<usize>)> {
        let step = ((self.ticks.len() as f32 * COLUMN / self.x.span()).ceil() as usize).max(1);
        let first = self.ticks.start / step * step;
        (first..self.ticks.end.min(self.end)).step_by(step).map(move |tick| {
            (Rangef::new(self.x_of(tick), self.x_of((tick + step).min(self.end))), tick + 1..tick + step + 1)
        })
    }

    /// Fills `y` wherever `test` holds, in as few boxes as possible.
    fn band(&self, painter: &Painter, y: Rangef, color: Color, test: impl Fn(Range<usize>) -> bool) {
        let mut runs: Vec<Rangef> = Vec::new();
        for (x, _) in self.columns().filter(|(_, ticks)| test(ticks.clone())) {
            match runs.last_mut() {
                Some(run) if run.max == x.min => run.max = x.max,
                _ => runs.push(x),
            }
        }
        runs.into_iter().for_each(|x| _ = painter.rect_filled(Rect::from_x_y_ranges(x, y), 0, color));
    }

    /// The x of the first of `sorted` in each column.
    fn marks<'a, T>(
        &'a self,
        sorted: &'a [T],
        tick_of: impl Fn(&T) -> usize + Copy + 'a,
    ) -> impl Iterator<Item = f32> + 'a {
        self.columns().filter_map(move |(_, ticks)| {
            let first = sorted.get(sorted.partition_point(|each| tick_of(each) < ticks.start)).map(tick_of);
            first.filter(|tick| ticks.contains(tick)).map(|tick| self.x_of(tick))
        })
    }
}

/// The ticks across the timeline. A zoomed one turns a page when the tick in view leaves it.
pub(super) fn span(session: &Session, workbench: &mut Workbench) -> Range<usize> {
    let (tick, whole) = (session.tick(), whole(session));
    workbench.span.take_if(|span| span.len() >= whole);
    let Some(span) = &mut workbench.span else { return 0..whole };
    if !(span.start..=span.end).contains(&tick) {
        let start = tick.saturating_sub(span.len() / 2);
        *span = start..start + span.len();
    }
    span.clone()
}

fn whole(session: &Session) -> usize {
    session.end().max(session.scene().tick_at(SHORTEST))
}

pub(in crate::window) fn timeline(
    ui: &mut Ui,
    session: &Session,
    workbench: &mut Workbench,
    requests: &mut Vec<Request>,
) {
    let (palette, row_height) = (theme::palette(ui), ROW[usize::from(workbench.is_open)]);
    let size = vec2(ui.available_width(), row_height * (session.panes().len() + 1) as f32);
    let (all, _) = ui.allocate_exact_size(size, Sense::hover());
    let rect = all.with_min_x(all.left() + if workbench.is_open { GUTTER } else { 0.0 });
    let axis = Axis { x: rect.x_range().shrink(2.0), ticks: span(session, workbench), end: session.end() };
    let row = |index: usize| {
        let top = rect.top() + row_height * index as f32;
        Rangef::new(top + 1.0, top + row_height - 1.0)
    };
    let painter = ui.painter_at(rect.expand2(vec2(0.0, 3.0)));
    painter.rect_filled(rect, 2, palette.card);
    draw_input(&painter, &axis, row(0), session, palette);
    let mut names = vec![("input", palette.muted)];
    for (index, pane) in session.panes().iter().enumerate() {
        draw_pane(&painter, &axis, row(index + 1), (session, pane), palette);
        names.push((&*pane.entrant().name, palette.of(pane.entrant())));
    }
    for (index, (name, color)) in names.into_iter().enumerate().filter(|_| workbench.is_open) {
        let at = pos2(rect.left() - 6.0, row(index).center());
        ui.painter_at(all.expand2(vec2(0.0, 3.0))).text(
            at,
            Align2::RIGHT_CENTER,
            name,
            FontId::proportional(12.0),
            color.into(),
        );
    }
    draw_cursors(&painter, &axis, rect, session, palette);

    let response =
        ui.interact(rect.expand2(vec2(0.0, 3.0)), ui.scope_id().with("timeline"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Timeline"));
    requests.extend(gesture(ui, &response, &axis, session).map(Request::from));
    if let Some(pointer) = response.hover_pos() {
        zoom(ui, &axis, session, workbench);
        let tick = axis.tick_at(pointer.x).min(session.end());
        response.on_hover_ui_at_pointer(|ui| {
            describe(ui, session, tick, axis.tick_at(pointer.x + 4.0) - axis.tick_at(pointer.x));
        });
    }
}

/// Right or forward is above the middle, and left or back below. Jump is a bright line through it.
fn draw_input(painter: &Painter, axis: &Axis, y: Rangef, session: &Session, palette: &Palette) {
    let band = |y: Rangef, color, test: fn(Held) -> bool| {
        axis.band(painter, y, color, |ticks| test(session.held_before(ticks.start)));
    };
    band(Rangef::new(y.min, y.center()), palette.edge, |held| {
        held.x > 0.0 || held.y > 0.0 || held.turn < 0.0
    });
    band(Rangef::new(y.center(), y.max), palette.edge, |held| {
        held.x < 0.0 || held.y < 0.0 || held.turn > 0.0
    });
    band(Rangef::point(y.center()).expand(1.0), palette.text, |held| {
        held.jump || held.drop || held.dash || held.crouch
    });
}

/// Strong while it is grounded and faint while it is not, with dots for events and bars for faults.
fn draw_pane(
    painter: &Painter,
    axis: &Axis,
    y: Rangef,
    (session, pane): (&Session, &Pane),
    palette: &Palette,
) {
    let color = palette.of(pane.entrant());
    axis.band(painter, y, color.faded(0.12), |_| true);
    axis.band(painter, y, color.faded(0.4), |ticks| frame_on(session, pane, ticks.start).claims.grounded);
    for x in axis.marks(&pane.eventful, |&tick| session.tick_showing(pane, tick)) {
        painter.rect_filled(
            Rect::from_center_size(pos2(x, y.center()), vec2(2.0, y.span().min(5.0))),
            0,
            palette.text,
        );
    }
    let failure = Vec::from_iter(pane.verdict().and_then(|(_, tick)| tick));
    let faults = axis.marks(pane.run.faults(), |fault| session.tick_showing(pane, fault.tick));
    for x in faults.into_iter().chain(axis.marks(&failure, |&tick| session.tick_showing(pane, tick))) {
        painter.rect_filled(
            Rect::from_x_y_ranges(Rangef::point(x).expand(3.5), y.expand(1.0)),
            0,
            palette.card,
        );
        painter.rect_filled(
            Rect::from_x_y_ranges(Rangef::point(x).expand(2.0), y.expand(1.0)),
            0,
            palette.bad,
        );
    }
}

fn frame_on<'a>(session: &Session, pane: &'a Pane, tick: usize) -> &'a Frame {
    &pane.recording().frames[session.tick_of(pane, tick)]
}

fn draw_cursors(painter: &Painter, axis: &Axis, rect: Rect, session: &Session, palette: &Palette) {
    let tall = rect.y_range().expand(3.0);
    if session.marks().any() {
        let (from, to) = session.marks().range(session.end()).into_inner();
        let (from, to) = (axis.x_of(from), axis.x_of(to));
        painter.rect_filled(rect.with_max_x(from), 0, palette.page.faded(0.7));
        painter.rect_filled(rect.with_min_x(to), 0, palette.page.faded(0.7));
        painter.rect_stroke(
            Rect::from_x_y_ranges(from..=to, tall),
            2,
            (1.5, palette.good),
            egui::StrokeKind::Inside,
        );
    }
    for restart in session.restarts() {
        painter.vline(axis.x_of(restart.tick), tall, (2.0, palette.moving));
    }
    let x = axis.x_of(session.tick());
    painter.vline(x, tall, (4.0, palette.page));
    painter.vline(x, tall, (2.0, palette.text));
}

fn gesture(ui: &Ui, response: &Response, axis: &Axis, session: &Session) -> Option<Command> {
    let tick = axis.tick_at(response.interact_pointer_pos()?.x).min(session.end());
    let (origin, is_marking) = ui.input(|input| {
        (
            input.pointer.press_origin(),
            input.modifiers.shift || input.pointer.button_down(PointerButton::Secondary),
        )
    });
    if !is_marking {
        return (origin.is_some() || response.clicked()).then_some(Command::Seek(tick));
    }
    let from = axis.tick_at(origin?.x).min(session.end());
    (from != tick).then_some(Command::Mark(Marks {
        start: Some(from.min(tick)),
        end: Some(from.max(tick)),
        ..session.marks()
    }))
}

/// About the tick in view, which so stays in view.
fn zoom(ui: &Ui, axis: &Axis, session: &Session, workbench: &mut Workbench) {
    let factor = zoom_asked(ui);
    if factor != 1.0 {
        let wanted = axis.ticks.len() as f64 / factor;
        let length = (if factor > 1.0 { wanted.floor() } else { wanted.ceil() } as usize).max(FEWEST_TICKS);
        let before = (session.tick() - axis.ticks.start) * length / axis.ticks.len();
        let start = session.tick().saturating_sub(before);
        workbench.span = Some(start..start + length);
        ui.request_repaint();
    }
}

/// What happened within `slack` ticks of `tick`.
fn describe(ui: &mut Ui, session: &Session, tick: usize, slack: usize) {
    let (palette, first, last) = (theme::palette(ui), tick.saturating_sub(slack), tick + slack);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(format!("tick {tick}, {:.2} s", tick as f64 / session.scene().hz));
    for pane in session.panes() {
        let (frames, near) =
            (&pane.recording().frames, session.tick_of(pane, first)..=session.tick_of(pane, last));
        let mut words =
            vec![if frame_on(session, pane, tick).claims.grounded { "grounded" } else { "off the ground" }];
        words.extend(
            frames[near.clone()]
                .iter()
                .flat_map(|frame| frame.events.iter())
                .map(|event| event.name())
                .take(4),
        );
        ui.colored_label(palette.of(pane.entrant()), format!("{}: {}", pane.entrant(), words.join(", ")));
        if let Some(fault) = pane.run.faults().iter().find(|fault| near.contains(&fault.tick)) {
            ui.colored_label(palette.bad, format!("    {} at tick {}", fault.kind, fault.tick));
        }
    }
}
