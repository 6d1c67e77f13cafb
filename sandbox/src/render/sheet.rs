//! The layout of a rendered page: a title, a captioned pane for each run, and the legend.

use super::Subject;
use super::font::Font;
use super::plans::Plans;
use crate::draw::{Actor, Anchor, Camera, Palette, Picture, Readout, Region, Standing, Symbol, Trail, View};
use crate::report::variation;
use crate::run::Run;
use crate::terrain::{Terrain, Terrain2d};
use crate::verdict::Verdict;
use std::sync::Arc;
use surefoot_controller::glam::{DVec2, Vec2};

// In pixels.
pub(super) const WIDTH: f32 = 1080.0;
pub(super) const GAP: f32 = 12.0;
pub(super) const TITLE_HEIGHT: f32 = 64.0;
const CAPTION_HEIGHT: f32 = 48.0;
pub(super) const LEGEND_HEIGHT: f32 = 36.0;
const CLOSE_UP_HEIGHT: f32 = 320.0;
const LEAST_HEIGHT: f32 = 160.0;
const MOST_HEIGHT: f32 = 480.0;
const MOST_LEVEL_HEIGHT: f32 = 900.0;
/// The height of a character in a close-up.
const CLOSE_UP_SIZE: f64 = 36.0;
/// The most that a scale bar takes of the foot of a view.
const SCALE_BAR_ROOM: f32 = 210.0;
/// The most panes in a row.
const MOST_COLUMNS: usize = 3;
/// A run that is this much wider than it is tall gets the page's whole width.
const WIDE: f64 = 1.8;

/// Pictures, each with the place of its top left corner, in painting order.
pub(super) struct Sheet {
    pub size: Vec2,
    pub pictures: Vec<(Vec2, Picture)>,
}

/// Lays out sheets of one subject.
pub(super) struct Composer<'a, 'f> {
    pub subject: Subject<'a>,
    pub font: &'f Font,
    backdrop: Backdrop,
}

/// What the runs are drawn over.
enum Backdrop {
    Dim2(Arc<Terrain2d>),
    Dim3(Box<Plans>),
}

/// How the panes of a 2D sheet are laid out and aimed.
struct Layout {
    columns: usize,
    camera: Box<dyn Fn(Actor<'_>) -> Camera>,
}

impl<'a, 'f> Composer<'a, 'f> {
    pub fn new(mut subject: Subject<'a>, font: &'f Font) -> Self {
        let runs: Vec<_> = subject.runs.iter().map(|run| Actor::of(run, 0, &[])).collect();
        let backdrop = match runs[0].entrant.terrain() {
            Terrain::Dim2(terrain) => Backdrop::Dim2(terrain),
            Terrain::Dim3(terrain) => {
                Backdrop::Dim3(Plans::new(&terrain.level, &runs, subject.palette).into())
            }
        };
        subject.overlaid |= subject.until.is_none() && is_blank(&subject);
        Self { subject, font, backdrop }
    }

    pub fn last_tick(&self) -> usize {
        self.subject.scene.last_tick()
    }

    /// The one sheet of a picture that does not move.
    pub fn still(&mut self) -> Sheet {
        match self.subject.until {
            Some(tick) => self.close_up(tick),
            None => self.compose(self.last_tick(), Trail::Whole),
        }
    }

    /// One tick, with each pane's camera following its run.
    pub fn close_up(&mut self, tick: usize) -> Sheet {
        self.compose(tick, Trail::Recent)
    }

    fn layout(&self, terrain: &Terrain2d, trail: Trail) -> Layout {
        let (runs, body) = (&*self.subject.runs, self.subject.runs[0].entrant().size());
        // Four panes look better as two rows of two.
        let panes = runs.len() / self.runs_in_a_pane();
        let most_columns = if panes == MOST_COLUMNS + 1 { 2 } else { panes.min(MOST_COLUMNS) };
        if trail == Trail::Recent {
            let (size, scale) =
                (Vec2::new(column_width(most_columns), CLOSE_UP_HEIGHT), CLOSE_UP_SIZE / body.max_element());
            let camera = move |actor: Actor<'_>| {
                Camera::following(actor.recording, actor.tick, scale, size).shifted(DVec2::Y * body.y)
            };
            return Layout { columns: most_columns, camera: Box::new(camera) };
        }
        if is_blank(&self.subject) {
            let (level, width) = (Region::of_level(terrain), column_width(1));
            let extent = level.with_margin(body).size();
            let height =
                (width * (extent.y / extent.x) as f32).clamp(LEAST_HEIGHT, MOST_LEVEL_HEIGHT).round();
            let camera = Camera::surveying(level, terrain.level.spawn, body, Vec2::new(width, height));
            return Layout { columns: 1, camera: Box::new(move |_| camera) };
        }
        let frames = runs.iter().flat_map(|run| &run.recording().frames);
        let region = Region::around(frames.map(|frame| frame.feet.truncate() + DVec2::Y * body.y / 2.0))
            .with_margin(body);
        let aspect = region.size().x / region.size().y;
        let columns = if aspect > WIDE { 1 } else { most_columns };
        let width = column_width(columns);
        let size = Vec2::new(width, (width / aspect as f32).clamp(LEAST_HEIGHT, MOST_HEIGHT).round());
        Layout { columns, camera: Box::new(move |_| Camera::framing(region, size)) }
    }

    fn runs_in_a_pane(&self) -> usize {
        if self.subject.overlaid { self.subject.runs.len() } else { 1 }
    }

    /// Each pane is the captions of its runs over their views: one in 2D, and a row of plans in 3D.
    fn compose(&mut self, tick: usize, trail: Trail) -> Sheet {
        let seconds = self.subject.scene.exact_time_of(tick);
        let tick_of = |run: &Run| run.recording().tick_at(seconds);
        let queries: Vec<_> = self.subject.runs.iter_mut().map(|run| run.queries_at(tick_of(run))).collect();
        let runs = self.subject.runs.iter().zip(&queries);
        let all: Vec<_> = runs.map(|(run, queries)| Actor::of(run, tick_of(run), queries)).collect();
        let columns = match &self.backdrop {
            Backdrop::Dim2(terrain) => self.layout(terrain, trail).columns,
            Backdrop::Dim3(_) => 1,
        };
        let in_a_pane = self.runs_in_a_pane();
        let (mut pictures, mut top, mut bottom) = (Vec::new(), 0.0, TITLE_HEIGHT - GAP);
        for (pane, first) in (0..all.len()).step_by(in_a_pane).enumerate() {
            let own = first..first + in_a_pane;
            let others = [&all[..own.start], &all[own.end..]].concat();
            top = if pane % columns == 0 { bottom + GAP } else { top };
            let mut pen = Vec2::new(GAP + (pane % columns) as f32 * (column_width(columns) + GAP), top);
            for index in own.clone() {
                pictures.push((
                    pen,
                    self.caption(&self.subject.runs[index], all[index], tick, column_width(columns)),
                ));
                pen.y += CAPTION_HEIGHT;
            }
            for view in self.views([&all[own], &others], trail) {
                bottom = pen.y + view.size.y;
                let width = view.size.x;
                pictures.push((pen, view));
                pen.x += width + GAP;
            }
        }
        self.page(pictures, bottom, tick)
    }

    fn views(&self, [actors, others]: [&[Actor<'_>]; 2], trail: Trail) -> Vec<Picture> {
        let palette = self.subject.palette;
        let mut views = match &self.backdrop {
            Backdrop::Dim2(terrain) => {
                let view = View { terrain, actors, others, ghost: None, trail, palette };
                vec![view.picture((self.layout(terrain, trail).camera)(actors[0]))]
            }
            Backdrop::Dim3(plans) => {
                plans.pictures([actors, others], trail, column_width(Plans::COUNT), palette).into()
            }
        };
        if let ([only], Some(view)) = (actors, views.last_mut())
            && let Some(caveat) = only.entrant.caveat()
        {
            let caveat = self.font.fit(&caveat, 12.0, view.size.x - 2.0 * GAP);
            let is_crowded = self.font.width(&caveat, 12.0) + SCALE_BAR_ROOM > view.size.x - GAP;
            let rise = Vec2::Y * if is_crowded { 1.5 * GAP } else { 0.0 };
            view.text(caveat, view.size - GAP - rise, Anchor::Right, 12.0, palette.muted);
        }
        views
    }

    /// `pictures` between the title and the legend, which starts at `bottom`.
    fn page(&self, mut pictures: Vec<(Vec2, Picture)>, bottom: f32, tick: usize) -> Sheet {
        let size = Vec2::new(WIDTH, bottom + LEGEND_HEIGHT);
        let mut page = self.titled_page(size, tick);
        pictures.extend(self.legend(&mut page));
        pictures.insert(0, (Vec2::ZERO, page));
        Sheet { size, pictures }
    }

    /// The controller's name and standing, over the reason for bad news or else its readout.
    fn caption(&self, run: &Run, actor: Actor<'_>, tick: usize, width: f32) -> Picture {
        let Subject { scene, palette, .. } = self.subject;
        let standing = if tick == self.last_tick() {
            Standing::of_script(&Verdict::of(scene, run))
        } else {
            Standing::so_far(actor.faults)
        };
        let Readout { flags, speed, activity } = Readout::of(actor);
        let set = flags.iter().filter(|(_, set)| *set).map(|(name, _)| *name);
        let readout = [&*speed, &*activity].into_iter().chain(set).collect::<Vec<_>>().join(" · ");
        let detail = self.font.fit(standing.reason.as_ref().unwrap_or(&readout), 12.0, width - 2.0 * GAP);
        let color = actor.color(palette);
        let mut caption = Picture::filled(Vec2::new(width, CAPTION_HEIGHT), palette.card);
        caption.fill_box(Vec2::ZERO, Vec2::new(3.0, CAPTION_HEIGHT), color);
        let room = width - 3.0 * GAP - self.font.width(&standing.headline, 14.0);
        let name = self.font.fit(&actor.entrant.name, 16.0, room);
        let after_name = self.font.width(&name, 16.0) + GAP;
        let about = actor.entrant.spec.version.map(str::to_owned).filter(|_| !actor.entrant.is_variant());
        let about = self.font.fit(
            &about.unwrap_or_else(|| variation(scene, &actor.entrant.name)),
            12.0,
            room - after_name,
        );
        caption.text(name, Vec2::new(GAP, 15.0), Anchor::Left, 16.0, color);
        caption.text(about, Vec2::new(GAP + after_name, 16.0), Anchor::Left, 12.0, palette.muted);
        let corner = Vec2::new(width - GAP, 15.0);
        caption.text(&standing.headline, corner, Anchor::Right, 14.0, standing.color(palette));
        caption.text(detail, Vec2::new(GAP, 35.0), Anchor::Left, 12.0, palette.muted);
        caption
    }

    fn titled_page(&self, size: Vec2, tick: usize) -> Picture {
        let Subject { scene, palette, .. } = self.subject;
        let clock = format!("{:.2} s · tick {tick}", tick as f64 / scene.hz);
        let room = WIDTH - 2.0 * GAP;
        let name = self.font.fit(&scene.name, 20.0, room - self.font.width(&clock, 13.0) - GAP);
        let about = self.font.fit(&scene.about, 13.0, room);
        let mut page = Picture::filled(size, palette.page);
        page.text(name, Vec2::new(GAP, 22.0), Anchor::Left, 20.0, palette.text);
        page.text(clock, Vec2::new(WIDTH - GAP, 22.0), Anchor::Right, 13.0, palette.muted);
        page.text(about, Vec2::new(GAP, 46.0), Anchor::Left, 13.0, palette.muted);
        page
    }

    /// Writes the labels along the foot of `page`, and returns the samples that go beside them.
    fn legend(&self, page: &mut Picture) -> Vec<(Vec2, Picture)> {
        let palette = self.subject.palette;
        let mut pen = Vec2::new(GAP, page.size.y - LEGEND_HEIGHT / 2.0);
        let entry = |symbol: Symbol| {
            legend_entry(page, &mut pen, symbol.label(), symbol.sample(palette), palette, self.font)
        };
        Symbol::all_for(self.subject.runs[0].entrant()).into_iter().map(entry).collect()
    }
}

/// Writes `label` at `pen`, and moves the pen past it. Returns `sample`, with its place before the label.
pub(super) fn legend_entry(
    page: &mut Picture,
    pen: &mut Vec2,
    label: &str,
    sample: Picture,
    palette: &Palette,
    font: &Font,
) -> (Vec2, Picture) {
    let origin = (*pen - Vec2::Y * sample.size.y / 2.0).round();
    pen.x += sample.size.x + GAP / 2.0;
    page.text(label, *pen, Anchor::Left, 12.0, palette.muted);
    pen.x += font.width(label, 12.0) + GAP;
    (origin, sample)
}

/// With no script there is no run to speak of, so one pane shows the level.
fn is_blank(subject: &Subject<'_>) -> bool {
    subject.scene.inputs.is_empty() && subject.scene.expectations.is_empty()
}

fn column_width(columns: usize) -> f32 {
    ((WIDTH - GAP) / columns as f32 - GAP).floor()
}
