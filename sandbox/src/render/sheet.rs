//! The layout of a rendered page: a title, a captioned pane for each run, and the legend.

use super::Subject;
use super::font::Font;
use super::plans::Plans;
use crate::draw::{
    Actor, Anchor, Camera, Feature, Picture, Readout, Region, Standing, Symbol, Trail, View, character_size,
};
use crate::simulation::{Recording, Run, Terrain};
use crate::verdict::Verdict;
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
    /// Those that the scene uses.
    pub features: Vec<Feature>,
    /// If the scene is 3D.
    pub plans: Option<Plans>,
}

impl Composer<'_, '_> {
    pub fn last_tick(&self) -> usize {
        self.subject.runs[0].recording().last_tick()
    }

    /// The one sheet of a picture that does not move.
    pub fn still(&mut self) -> Sheet {
        match self.subject.until {
            Some(tick) => self.close_up(tick),
            None => self.overview(),
        }
    }

    /// The end of the runs, with every pane framing all of them.
    fn overview(&mut self) -> Sheet {
        if let Some(sheet) = self.compose_plans(self.last_tick(), Trail::Whole) {
            return sheet;
        }
        let (stage, body) = (self.subject.stage, character_size(self.subject.stage));
        if let Terrain::Dim2(terrain) = &stage.terrain
            && stage.scene.inputs.is_empty()
            && stage.scene.expectations.is_empty()
        {
            return self.survey(Region::of_level(terrain), body);
        }
        let frames = self.subject.runs.iter().flat_map(|run| &run.recording().frames);
        let centers = frames.map(|frame| frame.feet().truncate() + DVec2::Y * body.y / 2.0);
        let region = Region::around(centers).with_margin(body);
        let aspect = region.size().x / region.size().y;
        let columns = if aspect > WIDE { 1 } else { self.most_columns() };
        let width = column_width(columns);
        let size = Vec2::new(width, (width / aspect as f32).clamp(LEAST_HEIGHT, MOST_HEIGHT).round());
        self.compose(self.last_tick(), columns, Trail::Whole, |_| Camera::framing(region, size))
    }

    /// With no script there is no run to speak of, so one pane shows the level.
    fn survey(&mut self, level: Region, body: DVec2) -> Sheet {
        self.subject.overlaid = true;
        let (width, extent) = (column_width(1), level.with_margin(body).size());
        let height = (width * (extent.y / extent.x) as f32).clamp(LEAST_HEIGHT, MOST_LEVEL_HEIGHT).round();
        let size = Vec2::new(width, height);
        let camera = |run: &Recording| Camera::surveying(level, run.frames[0].feet().truncate(), body, size);
        self.compose(self.last_tick(), 1, Trail::Whole, camera)
    }

    /// One tick, with each pane's camera following its run.
    pub fn close_up(&mut self, tick: usize) -> Sheet {
        if let Some(sheet) = self.compose_plans(tick, Trail::Recent) {
            return sheet;
        }
        let columns = self.most_columns();
        let size = Vec2::new(column_width(columns), CLOSE_UP_HEIGHT);
        let body = character_size(self.subject.stage);
        let scale = CLOSE_UP_SIZE / body.max_element();
        let camera = |run: &Recording| Camera::following(run, tick, scale, size).shifted(DVec2::Y * body.y);
        self.compose(tick, columns, Trail::Recent, camera)
    }

    fn runs_in_a_pane(&self) -> usize {
        if self.subject.overlaid { self.subject.runs.len() } else { 1 }
    }

    fn most_columns(&self) -> usize {
        (self.subject.runs.len() / self.runs_in_a_pane()).min(MOST_COLUMNS)
    }

    fn compose(
        &mut self,
        tick: usize,
        columns: usize,
        trail: Trail,
        camera: impl Fn(&Recording) -> Camera,
    ) -> Sheet {
        let queries: Vec<_> = self.subject.runs.iter_mut().map(|run| run.queries_at(tick)).collect();
        let pairs = self.subject.runs.iter().zip(&queries);
        let all: Vec<_> = pairs.map(|(run, queries)| Actor { recording: run.recording(), queries }).collect();
        let mut pictures = Vec::new();
        let mut top = TITLE_HEIGHT;
        for row in all.chunks(columns * self.runs_in_a_pane()) {
            let mut bottom = top;
            for (column, actors) in row.chunks(self.runs_in_a_pane()).enumerate() {
                let camera = camera(actors[0].recording);
                let left = GAP + column as f32 * (camera.size.x + GAP);
                let captions = actors.iter().map(|actor| self.caption(actor.recording, tick, camera.size.x));
                bottom = top;
                for picture in captions.chain([self.view(actors, tick, trail, camera)]) {
                    let origin = Vec2::new(left, bottom);
                    bottom += picture.size.y;
                    pictures.push((origin, picture));
                }
            }
            top = bottom + GAP;
        }
        self.page(pictures, top - GAP, tick)
    }

    /// The one run of a 3D scene: its caption, over a row of its plans.
    fn compose_plans(&mut self, tick: usize, trail: Trail) -> Option<Sheet> {
        let plans = self.plans.as_ref()?;
        let queries = self.subject.runs[0].queries_at(tick);
        let actor = Actor { recording: self.subject.runs[0].recording(), queries: &queries };
        let (width, top) = (column_width(Plans::COUNT), TITLE_HEIGHT + CAPTION_HEIGHT);
        let views = plans.pictures(&self.subject, actor, tick, trail, width)?;
        let bottom = top + views[0].size.y;
        let caption = (Vec2::new(GAP, TITLE_HEIGHT), self.caption(actor.recording, tick, column_width(1)));
        let origins = (0..).map(|column| Vec2::new(GAP + column as f32 * (width + GAP), top));
        Some(self.page(origins.zip(views).chain([caption]).collect(), bottom, tick))
    }

    /// `pictures` between the title and the legend, which starts at `bottom`.
    fn page(&self, mut pictures: Vec<(Vec2, Picture)>, bottom: f32, tick: usize) -> Sheet {
        let size = Vec2::new(WIDTH, bottom + LEGEND_HEIGHT);
        let mut page = self.titled_page(size, tick);
        pictures.extend(self.legend(&mut page));
        pictures.insert(0, (Vec2::ZERO, page));
        Sheet { size, pictures }
    }

    fn view(&self, actors: &[Actor<'_>], tick: usize, trail: Trail, camera: Camera) -> Picture {
        let Subject { stage, palette, .. } = self.subject;
        let elsewhere =
            |other: &&Recording| !actors.iter().any(|actor| std::ptr::eq(actor.recording, *other));
        let ghosts: Vec<_> = self.subject.runs.iter().map(Run::recording).filter(elsewhere).collect();
        let mut picture = View { stage, tick, actors, ghosts: &ghosts, trail, palette }.picture(camera);
        if let [only] = actors
            && let Some(lacking) = Feature::lacking(&self.features, only.recording.controller)
        {
            let lacking = self.font.fit(&lacking, 12.0, camera.size.x - 2.0 * GAP);
            picture.text(lacking, Vec2::new(camera.size.x - GAP, GAP), Anchor::Right, 12.0, palette.muted);
        }
        picture
    }

    /// The controller's name and standing, over the reason for bad news or else its readout.
    fn caption(&self, recording: &Recording, tick: usize, width: f32) -> Picture {
        let Subject { stage, palette, .. } = self.subject;
        let standing = if tick == self.last_tick() {
            Standing::of_script(&Verdict::of(&stage.scene, recording))
        } else {
            Standing::so_far(recording, tick)
        };
        let Readout { flags, speed, slope } = Readout::at(recording, tick);
        let set = flags.iter().filter(|(_, set)| *set).map(|(name, _)| *name);
        let readout = [&*speed, &*slope].into_iter().chain(set).collect::<Vec<_>>().join(" · ");
        let detail = self.font.fit(standing.reason.as_ref().unwrap_or(&readout), 12.0, width - 2.0 * GAP);
        let color = palette.of(recording.controller);
        let mut caption = Picture::filled(Vec2::new(width, CAPTION_HEIGHT), palette.card);
        caption.fill_box(Vec2::ZERO, Vec2::new(3.0, CAPTION_HEIGHT), color);
        caption.text(recording.controller.name(), Vec2::new(GAP, 15.0), Anchor::Left, 16.0, color);
        let corner = Vec2::new(width - GAP, 15.0);
        caption.text(&standing.headline, corner, Anchor::Right, 14.0, standing.color(palette));
        caption.text(detail, Vec2::new(GAP, 35.0), Anchor::Left, 12.0, palette.muted);
        caption
    }

    fn titled_page(&self, size: Vec2, tick: usize) -> Picture {
        let Subject { stage, palette, .. } = self.subject;
        let clock = format!("{:.2} s · tick {tick}", tick as f64 / stage.scene.hz);
        let room = WIDTH - 2.0 * GAP;
        let name = self.font.fit(&stage.scene.name, 20.0, room - self.font.width(&clock, 13.0) - GAP);
        let about = self.font.fit(&stage.scene.about, 13.0, room);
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
            let origin = (pen - Vec2::Y * Symbol::SIZE.y / 2.0).round();
            pen.x += Symbol::SIZE.x + GAP / 2.0;
            page.text(symbol.label(), pen, Anchor::Left, 12.0, palette.muted);
            pen.x += self.font.width(symbol.label(), 12.0) + GAP;
            (origin, symbol.sample(palette))
        };
        Symbol::all_for(&self.features).into_iter().map(entry).collect()
    }
}

fn column_width(columns: usize) -> f32 {
    ((WIDTH - GAP) / columns as f32 - GAP).floor()
}
