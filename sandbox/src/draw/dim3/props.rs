//! A run's walkers, and the outlines of another run's walkers and crates.

use super::body::joins;
use super::{Model, Pen, Stroke};
use crate::draw::{Actor, Color, Palette};
use surefoot_controller::glam::{DQuat, DVec3};
use surefoot_scenes::Walker3d;

/// Metres within which two runs have a walker or a crate in the same place.
const SAME_PLACE: f64 = 0.01;
/// The radius of a walker's eye, in radii of its capsule.
const EYE: f64 = 0.14;
/// Radians from straight ahead to each eye.
const EYE_ANGLE: f64 = 0.4;
/// An eye is drawn until it has turned this far past the capsule's outline, as a cosine with the gaze.
const EYE_HIDDEN: f64 = 0.2;

/// One walker on one tick.
pub(super) struct Walker {
    pub center: DVec3,
    /// The centres of its capsule's two ends, the lower first.
    pub ends: [DVec3; 2],
    pub radius: f64,
    /// The level unit vector along which it walks.
    heading: DVec3,
}

impl Walker {
    /// Those of the run of `actor`, in the level's order.
    pub fn all(model: &Model, Actor { recording, tick, .. }: Actor<'_>) -> Vec<Self> {
        let [now, before] = [tick, tick.saturating_sub(1)].map(|tick| recording.actors_at(tick));
        let walker = |((walker, &center), &before): ((&Walker3d, &DVec3), &DVec3)| {
            let radius = f64::from(walker.radius);
            let half = DVec3::Y * (f64::from(walker.height) / 2.0 - radius);
            let heading = ahead_of(walker) * walker_speed(walker, center - before).signum();
            Self { center, ends: [center - half, center + half], radius, heading }
        };
        model.walkers.iter().zip(now).zip(before).map(walker).collect()
    }

    /// How far along the unit vector `direction` a ray meets it.
    #[cfg(feature = "gui")]
    pub fn cast_ray(&self, from: DVec3, direction: DVec3) -> Option<f64> {
        use surefoot_controller::rapier3d::parry::query::{Ray, RayCast};
        use surefoot_controller::rapier3d::parry::shape::Capsule;

        let capsule = Capsule::new_y((self.ends[1].y - self.center.y) as f32, self.radius as f32);
        let ray = Ray::new((from - self.center).as_vec3(), direction.as_vec3());
        capsule.cast_local_ray(&ray, f32::MAX, true).map(f64::from)
    }

    /// A capsule with two eyes, which look the way that it goes.
    pub fn strokes(&self, color: Color, gaze: DVec3, palette: &Palette) -> impl Iterator<Item = Stroke> {
        let sides = [-EYE_ANGLE, EYE_ANGLE].map(|angle| DQuat::from_rotation_y(angle) * self.heading);
        let eyes = sides.into_iter().filter(move |side| side.dot(gaze) < EYE_HIDDEN).map(|side| Stroke {
            ends: [self.ends[1] + side * self.radius; 2],
            pen: Pen::Limb(EYE * self.radius),
            color: palette.text,
        });
        [Stroke { ends: self.ends, pen: Pen::Capsule(self.radius), color }].into_iter().chain(eyes)
    }
}

fn ahead_of(walker: &Walker3d) -> DVec3 {
    DQuat::from_rotation_y(walker.facing.to_radians()) * DVec3::NEG_Z
}

/// The `speed` that has `walker` carry on as it did in a tick that took it by `step`.
pub(crate) fn walker_speed(walker: &Walker3d, step: DVec3) -> f64 {
    let progress = step.dot(ahead_of(walker));
    if progress == 0.0 { walker.speed } else { walker.speed.copysign(progress) }
}

/// The walkers and crates of `other` that are not where `shown` has them.
pub(super) fn outlines(model: &Model, other: Actor<'_>, shown: Actor<'_>, color: Color) -> Vec<Stroke> {
    let [centers, in_full] = [other, shown].map(|actor| actor.recording.actors_at(actor.tick));
    let has_parted = |index: usize| centers[index].distance(in_full[index]) > SAME_PLACE;
    let mut strokes = Vec::new();
    for (_, walker) in Walker::all(model, other).iter().enumerate().filter(|&(index, _)| has_parted(index)) {
        strokes.push(Stroke { ends: walker.ends, pen: Pen::Shell(walker.radius), color });
    }
    for (index, each) in (model.walkers.len()..).zip(&model.crates).filter(|&(index, _)| has_parted(index)) {
        let (center, half) = (centers[index], each.size() / 2.0);
        strokes.extend(
            joins(center - half, center + half, 1).map(|[from, to]| Stroke::line(from, to, 1.2, color)),
        );
    }
    strokes
}
