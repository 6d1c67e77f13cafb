//! What the editor shows over the view: the selection, its handles and angles, and the shape under way.

use super::handles::{self, Handle};
use super::picking::body_at;
use super::{Drag, Editor, Tool};
use crate::draw::{Palette, Region, reach};
use crate::window::overlay::Overlay;
use crate::window::project::{Item, Project};
use crate::window::workbench::name_at;
use std::f64::consts::TAU;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Bounds, Crate, Level, Level2d, Shape, Solid};

const CIRCLE_SIDES: u32 = 64;
/// An outline of more sides than this has no room for their angles.
const MOST_ANGLES: usize = 48;

impl Editor {
    /// Unless it `is_editing`, only the selection and its name.
    pub(in crate::window) fn draw(
        &self,
        overlay: &mut Overlay,
        project: &Project,
        is_editing: bool,
        palette: &Palette,
    ) {
        let whole = &project.scene().level;
        let Level::Dim2(level) = whole else { return };
        let settings: surefoot_controller::dim2::Settings = project.scene().tuning.settings();
        let mut pen = Pen {
            overlay,
            palette,
            level,
            body: settings.size.as_dvec2(),
            max_slope: settings.body.max_slope,
        };
        for goal in &level.goals {
            pen.overlay.dot(goal.at.extend(0.0), 5.0, palette.good);
            pen.overlay.word(
                (goal.at + DVec2::Y * goal.within).extend(0.0),
                reach::label_of(goal),
                palette.good,
            );
        }
        self.others.iter().filter_map(|id| id.find(whole)).for_each(|thing| pen.outline(&thing));
        if let Some((id, thing)) = self.selection(whole) {
            // An imported solid can be a whole layer, whose outline would take in other things.
            if is_editing || id.source(whole).is_none() {
                pen.outline(&thing);
            }
            if is_editing {
                pen.handles(&thing);
            } else {
                // The thing may have moved since the click.
                let at =
                    pen.region_of(&thing).map_or(self.clicked_at, |it| self.clicked_at.clamp(it.min, it.max));
                pen.overlay.word(at.extend(0.0), name_at(whole, id, at), palette.text);
            }
        }
        if is_editing {
            pen.spawn(level.spawn);
            self.draw_tool(&mut pen);
        }
    }

    fn draw_tool(&self, pen: &mut Pen<'_>) {
        let (text, hover) = (pen.palette.text, self.hover.map(|pointer| pointer.at));
        let corners: Vec<_> = self.corners.iter().copied().chain(hover.map(|at| self.snapped(at))).collect();
        if self.tool == Tool::Polygon {
            corners
                .windows(2)
                .for_each(|ends| pen.overlay.line(ends[0].extend(0.0), ends[1].extend(0.0), 2.0, text));
            corners.windows(2).for_each(|ends| pen.angle([ends[0], ends[1]], true));
        }
        let Some(at) = hover else { return };
        match (self.tool, &self.drag) {
            (_, Some(Drag::Frame(from))) => {
                let bounds = Bounds::around([*from, self.snapped(at)]);
                pen.overlay.tint(Region { min: bounds.min, max: bounds.max }, text);
                pen.size(bounds);
            }
            (Tool::Select, _) => {}
            (Tool::Tiles, _) => {
                let origin = match self.grid_at(at, pen.level).map(|grid| &pen.level.solids[grid].shape) {
                    Some(&Shape::Tiles { origin, .. }) => origin,
                    _ => DVec2::ZERO,
                };
                let min = origin + (at - origin).floor();
                pen.overlay.tint(Region { min, max: min + 1.0 }, text);
            }
            _ => corners.iter().for_each(|corner| pen.overlay.dot(corner.extend(0.0), 3.5, text)),
        }
    }
}

struct Pen<'a> {
    overlay: &'a mut Overlay,
    palette: &'a Palette,
    level: &'a Level2d,
    /// The size of the character.
    body: DVec2,
    max_slope: f32,
}

impl Pen<'_> {
    /// The box around a thing, where it starts.
    fn region_of(&self, thing: &Item) -> Option<Region> {
        let of = |Bounds { min, max }| Region { min, max };
        Some(match thing {
            Item::Spawn(feet) => body_at(*feet, self.body),
            Item::Walker(walker) => body_at(walker.spawn, walker.size),
            Item::Ladder(bounds) | Item::Crate(Crate { bounds, .. }) => of(*bounds),
            Item::Goal(goal) => Region::centered(goal.at, DVec2::splat(2.0 * goal.within)),
            Item::Solid(Solid { shape, .. }) | Item::Zone(shape, _) => of(shape.bounds()),
            Item::Spawn3d { .. } | Item::Solid3d(_) | Item::Crate3d(_) | Item::Walker3d(_) => return None,
        })
    }

    fn outline(&mut self, thing: &Item) {
        match (thing, self.region_of(thing)) {
            (Item::Solid(solid), _) => self.outline_solid(solid),
            (Item::Zone(shape, _), _) => self.outline_solid(&Solid::new(shape.clone())),
            (_, Some(region)) => self.overlay.outline(&region.corners(), 2.0, self.palette.text),
            (_, None) => {}
        }
    }

    fn outline_solid(&mut self, solid: &Solid) {
        let color = self.palette.text;
        match solid.shape {
            Shape::Polygon(_) | Shape::Polyline(_) => {
                for [from, to] in handles::sides_of(&solid.shape) {
                    self.overlay.line(from.extend(0.0), to.extend(0.0), 2.0, color);
                }
            }
            Shape::Circle { center, radius } => {
                let corner = |side| {
                    center + DVec2::from_angle(TAU * f64::from(side) / f64::from(CIRCLE_SIDES)) * radius
                };
                self.overlay.outline(&(0..CIRCLE_SIDES).map(corner).collect::<Vec<_>>(), 2.0, color);
            }
            _ => self.overlay.outline(&handles::corners_of(solid.shape.bounds()), 2.0, color),
        }
    }

    fn handles(&mut self, thing: &Item) {
        for (handle, place) in handles::all(thing) {
            let (radius, color) = match handle {
                Handle::Side(_) => (3.0, self.palette.muted),
                Handle::Stop(_) => (5.0, self.palette.moving),
                Handle::Corner(_) | Handle::Rim => (5.0, self.palette.text),
            };
            self.overlay.dot(place.extend(0.0), radius, color);
        }
        match thing {
            Item::Ladder(bounds) | Item::Crate(Crate { bounds, .. }) => self.size(*bounds),
            Item::Solid(Solid { shape: Shape::Box { min, max }, .. })
            | Item::Zone(Shape::Box { min, max }, _) => {
                self.size(Bounds { min: *min, max: *max });
            }
            Item::Solid(Solid { shape, .. }) if handles::sides_of(shape).count() <= MOST_ANGLES => {
                let is_thin = matches!(shape, Shape::Polyline(_));
                handles::sides_of(shape).for_each(|side| self.angle(side, is_thin || side[1].x < side[0].x));
            }
            _ => {}
        }
    }

    /// The slope of a side that is neither level nor upright. One that `faces_up` may be too steep to walk.
    fn angle(&mut self, [from, to]: [DVec2; 2], faces_up: bool) {
        let run = (to - from).abs();
        let degrees = run.y.atan2(run.x).to_degrees();
        if run.min_element() > 0.0 {
            let is_wall = faces_up && degrees > f64::from(self.max_slope);
            let (note, color) =
                if is_wall { (", too steep", self.palette.bad) } else { ("", self.palette.text) };
            self.overlay.word(from.midpoint(to).extend(0.0), format!("{degrees:.1}°{note}"), color);
        }
    }

    fn size(&mut self, bounds: Bounds) {
        let size = ((bounds.max - bounds.min) * 1000.0).round() / 1000.0;
        let above = bounds.center().with_y(bounds.max.y).extend(0.0);
        self.overlay.word(above, format!("{} × {} m", size.x, size.y), self.palette.text);
    }

    fn spawn(&mut self, feet: DVec2) {
        self.overlay.outline(&body_at(feet, self.body).corners(), 1.0, self.palette.good);
        self.overlay.word((feet + DVec2::Y * self.body.y / 4.0).extend(0.0), "spawn", self.palette.good);
    }
}
