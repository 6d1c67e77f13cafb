//! One tick of the climber: its trail, shadow, figure and queries.

use super::body::Travel;
use super::probes::{self, Emphasis};
use super::props::{self, Walker};
use super::{Model, Pen, Stroke, figure};
use crate::draw::{Actor, Color, Palette, Trail};
use crate::record::{BodyId, Frame};
use surefoot_controller::dim3::State;
use surefoot_controller::glam::DVec3;

/// A longer trail skips ticks.
const MOST_TRAIL_POINTS: usize = 600;
/// The most faults that are marked; the latest are.
const MOST_FAULTS: usize = 50;
/// The tint that `view.wgsl` gives a solid that is singled out.
const SINGLED: Color = Color::hex(0x59b2ff);

/// What is singled out in a view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Focus {
    /// An index in the tick's queries. The others are dimmed.
    pub query: Option<usize>,
    /// A solid, a crate or a walker.
    pub body: Option<BodyId>,
}

/// What a 3D pane shows.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub model: &'a Model,
    /// The one that it is about.
    pub actor: Actor<'a>,
    pub others: &'a [Actor<'a>],
    /// The others are drawn in full, and not only as capsules, and their walkers and crates as outlines.
    pub is_overlaid: bool,
    pub trail: Trail,
    pub focus: Focus,
    pub palette: &'a Palette,
}

impl View<'_> {
    pub fn height(&self) -> f64 {
        self.actor.entrant.size().y
    }

    pub fn radius(&self) -> f64 {
        self.actor.entrant.size().x / 2.0
    }

    /// The middle of the capsule.
    pub fn center(&self) -> DVec3 {
        self.center_in(self.frame())
    }

    pub fn center_in(&self, frame: &Frame) -> DVec3 {
        frame.feet + DVec3::Y * self.height() / 2.0
    }

    /// The place on the terrain straight under the character.
    pub fn shadow(&self) -> Option<DVec3> {
        let below = self.model.cast_ray(self.center(), DVec3::NEG_Y, self.actor)?;
        Some(self.center() - DVec3::Y * below.distance)
    }

    /// The solid, crate or walker that a ray along the unit vector `direction` meets first.
    #[cfg(feature = "gui")]
    pub fn pick(&self, from: DVec3, direction: DVec3) -> Option<BodyId> {
        let walkers = Walker::all(self.model, self.actor).into_iter().enumerate();
        let hits =
            walkers.filter_map(|(index, it)| Some((it.cast_ray(from, direction)?, BodyId::Walker(index))));
        let terrain = self.model.cast_ray(from, direction, self.actor).map(|hit| (hit.distance, hit.body));
        hits.chain(terrain).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, body)| body)
    }

    /// The words over the character's head: why it is refused, or else its state unless that is free.
    pub fn tag(&self) -> Option<(DVec3, String, Color)> {
        let climb = self.frame().climb.as_ref()?;
        let (words, color) = match (climb.refusal, climb.state) {
            (Some(refusal), _) => (refusal.to_string(), self.palette.bad),
            (None, State::Free) => return None,
            (None, state) => (state.to_string(), self.palette.text),
        };
        Some((self.center() + DVec3::Y * self.height() * 0.6, words, color))
    }

    /// In painting order, for a viewer who looks along `gaze`.
    pub fn strokes(&self, gaze: DVec3) -> Vec<Stroke> {
        let mut strokes = self.routes();
        let [farther, nearer] = self.walkers(gaze);
        strokes.extend(farther);
        for &actor in self.others {
            let other = Self { actor, ..*self };
            match self.is_overlaid {
                true => {
                    strokes.extend(props::outlines(self.model, actor, self.actor, other.color().faded(0.55)));
                    strokes.extend(other.own_strokes(gaze));
                }
                false => strokes.push(Stroke { color: other.color().faded(0.45), ..other.capsule() }),
            }
        }
        strokes.extend(self.own_strokes(gaze));
        strokes.extend(nearer);
        strokes.extend(self.queries());
        strokes.retain(|stroke| stroke.ends.iter().all(|end| end.is_finite()));
        strokes
    }

    fn own_strokes(&self, gaze: DVec3) -> impl Iterator<Item = Stroke> {
        let lines = [self.trail(), self.plumb_line(), self.mantle_path()].into_iter().flatten();
        lines.chain([self.capsule()]).chain(self.limbs(gaze)).chain(self.faults())
    }

    fn frame(&self) -> &Frame {
        self.actor.frame()
    }

    fn color(&self) -> Color {
        self.actor.color(self.palette)
    }

    /// The way that the middle of each travelling solid goes.
    fn routes(&self) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        for body in &self.model.bodies {
            let Travel::Timed(motion) = &body.travel else { continue };
            if !motion.route.moves() {
                continue;
            }
            let ends = body.edges.iter().map(|edge| edge.ends[0].midpoint(edge.ends[1]));
            let middle = ends.sum::<DVec3>() / body.edges.len() as f64;
            let stops: Vec<_> =
                [DVec3::ZERO].iter().chain(&motion.route.path).map(|by| middle + by).collect();
            strokes.extend(Stroke::path(&stops, 1.0, self.palette.moving.faded(0.6)));
            strokes.extend(stops.iter().map(|&stop| Stroke::dot(stop, 5.0, self.palette.moving)));
        }
        strokes
    }

    /// The walkers that are farther off than the character, and those that are nearer; the farthest first.
    fn walkers(&self, gaze: DVec3) -> [Vec<Stroke>; 2] {
        let depth = |walker: &Walker| gaze.dot(walker.center - self.center());
        let mut walkers = Vec::from_iter(Walker::all(self.model, self.actor).into_iter().enumerate());
        walkers.sort_by(|(_, a), (_, b)| depth(b).total_cmp(&depth(a)));
        let mut layers = [Vec::new(), Vec::new()];
        for (index, walker) in &walkers {
            let is_singled = self.focus.body == Some(BodyId::Walker(*index));
            let color = if is_singled { SINGLED } else { self.palette.muted };
            layers[usize::from(depth(walker) < 0.0)].extend(walker.strokes(color, gaze, self.palette));
        }
        layers
    }

    fn trail(&self) -> Vec<Stroke> {
        let frames = self.actor.trail(self.trail);
        let stride = frames.len().div_ceil(MOST_TRAIL_POINTS);
        let mut feet: Vec<_> = frames.iter().rev().step_by(stride).map(|frame| frame.feet).collect();
        feet.dedup();
        Stroke::path(&feet, 1.8, self.color()).collect()
    }

    /// A ring under the character, and a line down to it.
    fn plumb_line(&self) -> Vec<Stroke> {
        let Some(shadow) = self.shadow() else { return Vec::new() };
        let mut strokes = Stroke::circle(shadow, DVec3::Y, self.radius(), 1.5, self.color());
        strokes.push(Stroke::line(shadow, self.frame().feet, 1.0, self.color().faded(0.4)));
        strokes
    }

    fn mantle_path(&self) -> Vec<Stroke> {
        let corners = self.frame().climb.iter().flat_map(|climb| &climb.mantle_path);
        let path: Vec<_> = corners.map(|corner| corner.as_dvec3()).collect();
        let landing = path.last().map(|&end| Stroke::dot(end, 9.0, self.palette.good));
        Stroke::path(&path, 3.0, self.palette.good).chain(landing).collect()
    }

    fn capsule(&self) -> Stroke {
        let heights = [self.radius(), self.radius().max(self.actor.height() - self.radius())];
        let ends = heights.map(|height| self.frame().feet + DVec3::Y * height);
        Stroke { ends, pen: Pen::Shell(self.radius()), color: self.color() }
    }

    /// The figure in the capsule, from its farthest limb to its nearest.
    fn limbs(&self, gaze: DVec3) -> Vec<Stroke> {
        let Actor { entrant, recording, tick, .. } = self.actor;
        let mut limbs = figure::limbs(recording, tick, &entrant.tuning.settings(), self.color());
        let depth = |limb: &Stroke| gaze.dot(limb.ends[0] + limb.ends[1]);
        limbs.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        limbs
    }

    fn queries(&self) -> impl Iterator<Item = Stroke> {
        let queries = self.actor.queries;
        let singled = self.focus.query.filter(|&index| index < queries.len());
        queries.iter().enumerate().flat_map(move |(index, query)| {
            let emphasis = match singled {
                None => Emphasis::Plain,
                Some(singled) if singled == index => Emphasis::Singled,
                Some(_) => Emphasis::Dimmed,
            };
            probes::strokes_of(query, emphasis, self.radius(), self.palette)
        })
    }

    fn faults(&self) -> impl Iterator<Item = Stroke> {
        let faults = self.actor.faults.iter().rev().take(MOST_FAULTS);
        let dots = [(13.0, self.palette.bad), (5.0, self.palette.sky)];
        faults.flat_map(move |fault| dots.map(|(width, color)| Stroke::dot(fault.place, width, color)))
    }
}
