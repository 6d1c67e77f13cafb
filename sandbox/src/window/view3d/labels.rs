//! The words in a 3D view: the character's tag, the selection's name, and signs to the characters.

use crate::draw::dim3::{Eye, View};
use crate::draw::{Actor, Color};
use crate::record::BodyId;
use crate::window::theme::{self, RADIUS};
use egui::{Align2, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use surefoot_scenes::Level;

// In points.
const PADDING: Vec2 = vec2(7.0, 3.0);
/// Between a label and the next, or the side of the view.
const GAP: f32 = 3.0;
/// The length of the arrow on a sign.
const ARROW: f32 = 12.0;
/// What signs keep clear of at the top of a view, for its notes, and at the bottom, for its buttons.
const INSET: [f32; 2] = [110.0, 50.0];

pub(super) fn show(ui: &Ui, rect: Rect, view: &View<'_>, eye: &Eye, level: &Level) {
    let mut labels = Labels { ui, within: rect, taken: Vec::new() };
    if let Some(words) = view.focus.body.map(|body| title_of(level, body)) {
        let corner = rect.left_bottom() + vec2(8.0, -8.0);
        labels.add((Align2::LEFT_BOTTOM, corner), words, view.palette.text, None);
    }
    // Under an eave the camera can be so near that the place over the head is out of view.
    if let Some((place, words, color)) = view.tag()
        && let Some(at) =
            [place, view.center()].into_iter().find_map(|place| labels.locate(eye.locate(place)))
    {
        labels.add((Align2::CENTER_BOTTOM, at - vec2(0.0, 6.0)), words, color, None);
    }
    let others = if view.is_overlaid { view.others } else { &[] };
    for &actor in [&view.actor].into_iter().chain(others) {
        labels.name(&View { actor, ..*view }, eye, !others.is_empty());
    }
}

fn title_of(level: &Level, body: BodyId) -> String {
    match (body, level) {
        (BodyId::Solid(index), Level::Dim3(level)) => {
            let name = level.solids.get(index).and_then(|solid| solid.name.as_ref());
            format!("solid {}{}", index + 1, name.map(|name| format!(": {name}")).unwrap_or_default())
        }
        _ => body.name(level),
    }
}

/// Words on cards of their own, which can be read against anything. No card covers another.
struct Labels<'a> {
    ui: &'a Ui,
    within: Rect,
    taken: Vec<Rect>,
}

impl Labels<'_> {
    /// A pixel of the eye's on the screen, if it is in the view.
    fn locate(&self, pixel: Option<surefoot_controller::glam::Vec2>) -> Option<Pos2> {
        pixel.map(|at| self.within.min + vec2(at.x, at.y)).filter(|&at| self.within.contains(at))
    }

    /// Names the character of `view` if it is out of the picture, behind something, or `is_among_others`.
    fn name(&mut self, view: &View<'_>, eye: &Eye, is_among_others: bool) {
        let (actor @ Actor { entrant, .. }, center) = (view.actor, view.center());
        let (color, (direction, distance)) =
            (actor.color(view.palette), (center - eye.place()).normalize_and_length());
        if !center.is_finite() {
            return;
        }
        let Some(middle) = self.locate(eye.locate(center)) else {
            let bearing = Vec2::from(eye.bearing(center).to_array());
            let mut room = self.within;
            (room.min.y, room.max.y) = (room.min.y + INSET[0], room.max.y - INSET[1]);
            let at = room.center() + bearing * (room.size().abs() / 2.0 / bearing.abs()).min_elem();
            return self.add(
                (Align2::CENTER_CENTER, at),
                format!("{entrant}, out of view"),
                color,
                Some(bearing),
            );
        };
        let wall = view.model.cast_ray(eye.place(), direction, actor);
        let is_hidden = wall.is_some_and(|wall| wall.distance < distance - view.radius());
        if is_hidden || is_among_others {
            let head = self.locate(eye.locate(center + 1.2 * actor.to_center())).unwrap_or(middle);
            let words = if is_hidden { format!("{entrant}, hidden") } else { entrant.to_string() };
            self.add((Align2::CENTER_BOTTOM, head - vec2(0.0, 6.0)), words, color, None);
        }
    }

    /// `arrow` is the unit vector along which the card points.
    fn add(&mut self, (anchor, at): (Align2, Pos2), words: String, color: Color, arrow: Option<Vec2>) {
        let (ui, painter) = (self.ui, self.ui.painter_at(self.within));
        let galley = painter.layout_no_wrap(words.clone(), FontId::proportional(13.0), color.into());
        let indent = vec2(arrow.map_or(0.0, |_| ARROW + PADDING.x), 0.0);
        let rect = self.make_room(anchor.anchor_size(at, galley.size() + indent + 2.0 * PADDING));
        painter.rect(
            rect,
            RADIUS,
            theme::palette(ui).card.faded(0.9),
            (1.0, color.faded(0.5)),
            StrokeKind::Inside,
        );
        painter.galley(rect.min + PADDING + indent, galley, color.into());
        if let Some(along) = arrow.map(|arrow| arrow * ARROW / 2.0) {
            let (middle, aside) =
                (rect.left_center() + vec2(PADDING.x + ARROW / 2.0, 0.0), along.rot90() * 0.6);
            let corners = vec![middle + along, middle - along - aside, middle - along + aside];
            painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
        }
        let id = ui.scope_id().with((&words, self.within.left() as i32, self.taken.len()));
        ui.interact(rect, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(Role::Status, true, &words));
    }

    /// Moves `rect` inside the sides of the view, and up until it is clear of the cards before it.
    fn make_room(&mut self, mut rect: Rect) -> Rect {
        let inside = self.within.shrink(GAP);
        let shift = (inside.left() - rect.left()).max(0.0) + (inside.right() - rect.right()).min(0.0);
        rect = rect.translate(vec2(shift, 0.0));
        while let Some(other) = self.taken.iter().find(|other| other.intersects(rect)) {
            rect = rect.translate(vec2(0.0, other.top() - GAP - rect.bottom()));
        }
        self.taken.push(rect);
        rect
    }
}
