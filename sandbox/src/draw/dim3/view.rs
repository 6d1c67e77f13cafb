//! One tick of the climber: its trail, shadow, figure and queries.

use super::probes::{self, Emphasis};
use super::{Model, Pen, Stroke, figure};
use crate::draw::readout::faults_until;
use crate::draw::{Actor, Color, Palette, Readout, Trail};
use crate::simulation::{Frame, Queries};
use surefoot_controller::dim3::{AnimationMode, Character, Query, State};
use surefoot_controller::glam::DVec3;
use surefoot_scenes::Level3d;

/// Seconds in a recent trail.
const RECENT: f64 = 4.0;
/// A longer trail skips ticks.
const MOST_TRAIL_POINTS: usize = 600;
/// The most faults that are marked; the latest are.
const MOST_FAULTS: usize = 50;

/// What is singled out in a view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Focus {
    /// An index in the tick's queries. The others are dimmed.
    pub query: Option<usize>,
    /// An index in the level's solids.
    pub solid: Option<usize>,
}

/// What a 3D pane shows.
pub(crate) struct View<'a> {
    pub level: &'a Level3d,
    pub model: &'a Model,
    /// Any of the actor's.
    pub tick: usize,
    pub actor: Actor<'a>,
    pub trail: Trail,
    pub focus: Focus,
    pub palette: &'a Palette,
}

impl View<'_> {
    pub fn seconds(&self) -> f64 {
        self.tick as f64 / self.actor.recording.hz
    }

    pub fn height(&self) -> f64 {
        self.level.settings.body.height.into()
    }

    pub fn radius(&self) -> f64 {
        self.level.settings.body.radius.into()
    }

    /// The middle of the capsule.
    pub fn center(&self) -> DVec3 {
        self.center_in(self.frame())
    }

    pub fn center_in(&self, frame: &Frame) -> DVec3 {
        frame.feet() + DVec3::Y * self.height() / 2.0
    }

    /// The place on the terrain straight under the character.
    pub fn shadow(&self) -> Option<DVec3> {
        let below = self.model.sight(self.center(), DVec3::NEG_Y, self.seconds())?;
        Some(self.center() - DVec3::Y * below.distance)
    }

    /// The words over the character's head: why it is refused, or else its state unless that is free.
    pub fn tag(&self) -> Option<(DVec3, String, Color)> {
        let character = self.frame().climber()?;
        let (words, color) = match (character.refusal(), character.state()) {
            (Some(refusal), _) => (refusal.to_string(), self.palette.bad),
            (None, State::Free) => return None,
            (None, state) => (state.to_string(), self.palette.text),
        };
        Some((self.center() + DVec3::Y * self.height() * 0.6, words, color))
    }

    /// In painting order, for a viewer who looks along `gaze`.
    pub fn strokes(&self, gaze: DVec3) -> Vec<Stroke> {
        let mut strokes = self.routes();
        strokes.extend(self.trail());
        strokes.extend(self.plumb_line());
        strokes.extend(self.mantle_path());
        strokes.extend(self.character(gaze));
        strokes.extend(self.queries());
        strokes.extend(self.faults());
        strokes.retain(|stroke| stroke.ends.iter().all(|end| end.is_finite()));
        strokes
    }

    fn frame(&self) -> &Frame {
        &self.actor.recording.frames[self.tick]
    }

    fn color(&self) -> Color {
        self.palette.of(self.actor.recording.controller)
    }

    /// The way that the middle of each moving solid goes.
    fn routes(&self) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        for body in &self.model.bodies[1..] {
            let ends = body.edges.iter().map(|edge| edge.ends[0].midpoint(edge.ends[1]));
            let middle = ends.sum::<DVec3>() / body.edges.len() as f64;
            let stops: Vec<_> = [DVec3::ZERO].iter().chain(&body.route.path).map(|by| middle + by).collect();
            strokes.extend(Stroke::path(&stops, 1.0, self.palette.moving.faded(0.6)));
            strokes.extend(stops.iter().map(|&stop| Stroke::dot(stop, 5.0, self.palette.moving)));
        }
        strokes
    }

    fn trail(&self) -> Vec<Stroke> {
        let recording = self.actor.recording;
        let first = match self.trail {
            Trail::Recent => self.tick.saturating_sub((RECENT * recording.hz) as usize),
            Trail::Whole => 0,
        };
        let frames = &recording.frames[first..=self.tick];
        let stride = frames.len().div_ceil(MOST_TRAIL_POINTS);
        let mut feet: Vec<_> = frames.iter().rev().step_by(stride).map(Frame::feet).collect();
        feet.dedup();
        Stroke::path(&feet, 1.8, self.color()).collect()
    }

    /// A ring under the character, and a line down to it.
    fn plumb_line(&self) -> Vec<Stroke> {
        let Some(shadow) = self.shadow() else { return Vec::new() };
        let mut strokes = Stroke::circle(shadow, DVec3::Y, self.radius(), 1.5, self.color());
        strokes.push(Stroke::line(shadow, self.frame().feet(), 1.0, self.color().faded(0.4)));
        strokes
    }

    fn mantle_path(&self) -> Vec<Stroke> {
        let corners = self.frame().climber().into_iter().flat_map(Character::mantle_path);
        let path: Vec<_> = corners.map(|corner| corner.as_dvec3()).collect();
        let landing = path.last().map(|&end| Stroke::dot(end, 9.0, self.palette.good));
        Stroke::path(&path, 3.0, self.palette.good).chain(landing).collect()
    }

    /// The capsule, then the figure in it from its farthest limb to its nearest.
    fn character(&self, gaze: DVec3) -> impl Iterator<Item = Stroke> {
        let half = DVec3::Y * (self.height() / 2.0 - self.radius()).max(0.0);
        let ends = [self.center() - half, self.center() + half];
        let capsule = Stroke { ends, pen: Pen::Shell(self.radius()), color: self.color() };
        let mut limbs = figure::limbs(self.actor.recording, self.tick, &self.level.settings, self.color());
        let depth = |limb: &Stroke| gaze.dot(limb.ends[0] + limb.ends[1]);
        limbs.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        [capsule].into_iter().chain(limbs)
    }

    fn queries(&self) -> impl Iterator<Item = Stroke> {
        let queries: &[Query] = if let Queries::Dim3(queries) = self.actor.queries { queries } else { &[] };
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
        let faults = faults_until(self.actor.recording, self.tick).iter().rev().take(MOST_FAULTS);
        let dots = [(13.0, self.palette.bad), (5.0, self.palette.sky)];
        faults.flat_map(move |fault| dots.map(|(width, color)| Stroke::dot(fault.place, width, color)))
    }
}

/// The state, what an animation system is told, and any refusal.
pub(crate) fn readout(character: &Character, speed: String) -> Readout {
    let animation = character.animation();
    let doing = match (animation.mode, character.ground_normal()) {
        (AnimationMode::Climbing, _) if animation.climb_rate == 0.0 => "climb rate 0".to_owned(),
        (AnimationMode::Climbing, _) => format!("climb rate {:+}", animation.climb_rate),
        (AnimationMode::Mantling, _) => format!("mantle {:.0}%", 100.0 * animation.mantle_progress),
        (_, Some(normal)) => format!("slope {:.0}°", normal.y.min(1.0).acos().to_degrees()),
        (_, None) => "airborne".to_owned(),
    };
    let refusal = character.refusal().map(|refusal| format!(", {refusal}")).unwrap_or_default();
    let states = State::ALL.iter().map(|&state| (state.name(), state == character.state()));
    let contacts = [("grounded", character.is_grounded()), ("crushed", character.is_crushed())];
    Readout { flags: states.chain(contacts).collect(), speed, slope: doing + &refusal }
}
