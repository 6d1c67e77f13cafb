//! A character: its box, its trail and the queries of one tick.

use super::sketch::Sketch;
use super::{Actor, Color, Mark, Palette, Picture, Region};
use crate::controllers::Setup;
use crate::record::{Claims, Frame, Probe, Query};
use surefoot_controller::glam::{DVec2, Vec2};

/// A longer trail skips ticks.
const MOST_TRAIL_POINTS: usize = 2000;
/// The length of a hit's normal, in pixels.
const NORMAL_LENGTH: f32 = 18.0;

/// How one controller's character looks.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub color: Color,
    pub size: DVec2,
    pub crouch_height: f64,
    /// How far inside the box its skin or shell lies; `None` if its gap is outside the box.
    pub inset: Option<f64>,
}

impl Figure {
    pub fn new(actor @ Actor { entrant, .. }: Actor<'_>, palette: &Palette) -> Self {
        let inset = match entrant.setup {
            Setup::Dim2(_, plug) => Some((plug.allowance)(&plug.settings(&entrant.tuning))),
            Setup::Dim3(..) => None,
        };
        let inset = inset.filter(|allowance| allowance.is_skin_inside).map(|allowance| allowance.skin.into());
        Self {
            color: actor.color(palette),
            size: entrant.size(),
            crouch_height: entrant.crouch_height(),
            inset,
        }
    }

    pub fn center(&self, frame: &Frame) -> DVec2 {
        frame.feet.truncate() + DVec2::Y * self.size_in(frame).y / 2.0
    }

    fn size_in(&self, frame: &Frame) -> DVec2 {
        if frame.claims.crouched { self.size.with_y(self.crouch_height) } else { self.size }
    }

    pub fn region(&self, frame: &Frame) -> Region {
        Region::centered(self.center(frame), self.size_in(frame))
    }

    /// The path of the box's centre through `frames`, in as many lines as it enters the view.
    pub fn draw_trail(&self, sketch: &mut Sketch, frames: &[Frame], width: f32) {
        let stride = frames.len().div_ceil(MOST_TRAIL_POINTS).max(1);
        let places: Vec<_> = frames.iter().rev().step_by(stride).map(|frame| self.center(frame)).collect();
        let mut points: Vec<Vec2> = Vec::new();
        for pair in places.windows(2) {
            if let (Some(from), Some(to)) = (sketch.locate(pair[0]), sketch.locate(pair[1])) {
                if points.is_empty() {
                    points.push(from);
                }
                extend_trail(&mut sketch.picture, &mut points, to, width, self.color);
            } else {
                end_trail(&mut sketch.picture, &mut points, width, self.color);
                sketch.line(pair[0], pair[1], width, self.color);
            }
        }
        end_trail(&mut sketch.picture, &mut points, width, self.color);
    }

    /// Where another pane's character is.
    pub fn draw_outline(&self, sketch: &mut Sketch, frame: &Frame) {
        sketch.outline(self.region(frame), 1.0, self.color.faded(0.55));
    }

    pub fn draw_body(&self, sketch: &mut Sketch, frame: &Frame) {
        let region = self.region(frame);
        sketch.fill(&region.corners(), self.color.faded(0.28));
        sketch.outline(region, 1.5, self.color);
        if let Some(inset) = self.inset {
            let core = region.grown(DVec2::splat(-inset));
            sketch.outline(core, 1.0, self.color.faded(0.6));
        }
        self.draw_contacts(sketch, region, frame.claims);
    }

    /// A bar inside each side that touches something.
    fn draw_contacts(&self, sketch: &mut Sketch, region: Region, claims: Claims) {
        const WIDTH: f32 = 3.0;
        let inside = (f64::from(WIDTH) + 1.0) / sketch.camera.scale + self.inset.unwrap_or(0.0);
        let corners = region.grown(-DVec2::splat(inside).min(region.size() / 4.0)).corners();
        let touching = [claims.grounded, claims.right, claims.above, claims.left];
        for side in (0..4).filter(|&side| touching[side]) {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            sketch.line(from.lerp(to, 0.2), from.lerp(to, 0.8), WIDTH, self.color);
        }
    }
}

/// Adds a point, unless it is within a pixel of the last. A sharp turn starts a new line,
/// because its mitre would be a spike.
fn extend_trail(picture: &mut Picture, points: &mut Vec<Vec2>, next: Vec2, width: f32, color: Color) {
    match points[..] {
        [.., last] if last.distance_squared(next) < 1.0 => {}
        [.., before, last] if (last - before).dot(next - last) < 0.0 => {
            end_trail(picture, points, width, color);
            points.extend([last, next]);
        }
        _ => points.push(next),
    }
}

fn end_trail(picture: &mut Picture, points: &mut Vec<Vec2>, width: f32, color: Color) {
    let points = std::mem::take(points);
    if points.len() >= 2 {
        picture.marks.push(Mark::Line { points, closed: false, width, color });
    }
}

/// The box of a cast, where it stopped. It goes under the character, which it mostly coincides with.
pub(super) fn draw_cast_box(sketch: &mut Sketch, query: &Query, palette: &Palette) {
    if let Probe::Box { half_size } = query.probe {
        sketch.outline(
            Region::centered(query.to.truncate(), 2.0 * half_size.truncate()),
            1.0,
            palette.text.faded(0.5),
        );
    }
}

/// The path of a ray or of a cast box's centre, and what it hit.
pub(super) fn draw_query(sketch: &mut Sketch, query: &Query, palette: &Palette) {
    sketch.line(query.from.truncate(), query.to.truncate(), 1.5, palette.text);
    if let Some(hit) = query.hit
        && let Some(point) = sketch.locate(hit.point.truncate())
    {
        draw_hit(&mut sketch.picture, point, DVec2::new(hit.normal.x, -hit.normal.y).as_vec2(), palette.text);
    }
}

/// A dot, and an arrow along `normal`, which is in the picture's axes.
pub(super) fn draw_hit(picture: &mut Picture, point: Vec2, normal: Vec2, color: Color) {
    picture.dot(point, 2.5, color);
    if let Some(normal) = normal.try_normalize() {
        let tip = point + normal * NORMAL_LENGTH;
        let (neck, across) = (tip - normal * 5.0, normal.perp() * 2.5);
        picture.line(point, neck, 1.0, color);
        picture.marks.push(Mark::Fill { points: vec![tip, neck + across, neck - across], color });
    }
}
