//! One query of the climber, as strokes.

use super::Stroke;
use crate::draw::{Color, Palette};
use crate::record::{Hit, Probe, Query};
use surefoot_controller::glam::DVec3;

/// The length of a hit's normal, in radii of the character.
const NORMAL_LENGTH: f64 = 1.3;

/// How much a query stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Emphasis {
    Plain,
    Singled,
    /// Another is singled out.
    Dimmed,
}

/// `radius` is the character's.
pub(super) fn strokes_of(query: &Query, emphasis: Emphasis, radius: f64, palette: &Palette) -> Vec<Stroke> {
    let (weight, opacity) = match emphasis {
        Emphasis::Plain => (1.0, 1.0),
        Emphasis::Singled => (2.0, 1.0),
        Emphasis::Dimmed => (1.0, 0.2),
    };
    let color = match query.probe {
        _ if query.is_refusal => palette.bad,
        Probe::Sphere { .. } => palette.probe,
        _ => palette.text,
    }
    .faded(opacity);
    let (from, to) = (query.from, query.to);
    let mut strokes = Vec::new();
    if let Probe::Sphere { radius } = query.probe {
        for axis in DVec3::AXES {
            strokes.extend(Stroke::circle(from, axis, radius, weight, color.faded(0.4 * weight)));
        }
        if let Some(Hit { point, .. }) = query.hit {
            strokes.push(Stroke::line(from, point, 1.5 * weight, color));
            strokes.push(Stroke::dot(point, 9.0, color));
        }
    } else {
        let missed = query.hit.is_none() && emphasis == Emphasis::Plain;
        strokes.push(Stroke::line(from, to, 1.3 * weight, if missed { color.faded(0.55) } else { color }));
        strokes.extend(query.hit.iter().flat_map(|hit| arrow(hit, NORMAL_LENGTH * radius, weight, color)));
    }
    strokes
}

/// A dot at the hit, and an arrow along its normal.
fn arrow(hit: &Hit, length: f64, weight: f32, color: Color) -> Vec<Stroke> {
    let (point, normal) = (hit.point, hit.normal.normalize_or(DVec3::Y));
    let (tip, neck) = (point + normal * length, point + normal * length * 0.8);
    let (east, north) = normal.any_orthonormal_pair();
    let barbs = [east, -east, north, -north].map(|aside| neck + aside * length * 0.08);
    let lines = barbs.into_iter().chain([point]).map(|end| Stroke::line(tip, end, 1.2 * weight, color));
    lines.chain([Stroke::dot(point, 4.0 + weight, color)]).collect()
}
