//! A level's solids as faces and edges to draw, and to point at.

use super::Surface;
use crate::draw::{Color, Palette};
use std::collections::BTreeMap;
use surefoot_controller::dim3::Settings;
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_controller::rapier3d::parry::query::{Ray, RayCast};
use surefoot_controller::rapier3d::parry::shape::TriMesh;
use surefoot_scenes::{Level3d, Route, Shape3d, Solid3d};

/// Faces that meet at a smaller angle, in degrees, are one smooth surface with no edge between them.
const CREASE: f64 = 12.0;
/// Corners within this many metres are the same corner.
const WELD: f64 = 1e-4;

/// One triangle of a solid, where it is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    pub corners: [DVec3; 3],
    pub normal: DVec3,
    /// The side that the normal points from, then the other.
    pub sides: [Surface; 2],
    /// Whether it belongs to a mesh, whose faces can be met from behind.
    pub two_sided: bool,
    /// The index in the level of its solid.
    pub solid: usize,
}

/// A line where a solid's surface folds or ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub ends: [DVec3; 2],
    pub color: fn(&Palette) -> Color,
}

/// Solids that move as one, or not at all.
pub(crate) struct Body {
    pub route: Route,
    pub facets: Vec<Facet>,
    /// A solid that the character ignores has only these.
    pub edges: Vec<Edge>,
    /// The facets, measured from the model's origin.
    index: Option<TriMesh>,
}

/// The terrain of one level.
pub(crate) struct Model {
    /// What `f32` coordinates are measured from, so that they are fine where the character is.
    pub origin: DVec3,
    /// The still solids, then each moving one.
    pub bodies: Vec<Body>,
    /// Those that its faces are coloured by.
    #[cfg(feature = "gui")]
    settings: Settings,
}

/// Where a ray met the terrain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RayHit {
    pub distance: f64,
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only a click in the window asks"))]
    pub solid: usize,
}

impl Model {
    pub fn new(level: &Level3d, settings: &Settings) -> Self {
        let (moving, still): (Vec<_>, Vec<_>) =
            (0..level.solids.len()).partition(|&solid| level.solids[solid].route.moves());
        let mut bodies = vec![Body::new(level, settings, &still, Route::default())];
        bodies.extend(
            moving
                .iter()
                .map(|&solid| Body::new(level, settings, &[solid], level.solids[solid].route.clone())),
        );
        Self {
            origin: level.spawn,
            bodies,
            #[cfg(feature = "gui")]
            settings: *settings,
        }
    }

    /// Whether its faces have the colours that they would have for a character with `settings`.
    #[cfg(feature = "gui")]
    pub fn suits(&self, settings: &Settings) -> bool {
        let limits = |settings: &Settings| (settings.body.max_slope, settings.climb.max_lean);
        limits(&self.settings) == limits(settings)
    }

    /// What a ray along the unit vector `direction` meets first, at the time `seconds`.
    pub fn cast_ray(&self, from: DVec3, direction: DVec3, seconds: f64) -> Option<RayHit> {
        let meet = |(body, index, from): (&Body, &TriMesh, Vec3)| {
            let hit =
                index.cast_local_ray_and_get_normal(&Ray::new(from, direction.as_vec3()), f32::MAX, false)?;
            // parry numbers the backs of the faces after their fronts.
            let facet = hit.feature.unwrap_face() as usize % body.facets.len();
            Some(RayHit { distance: hit.time_of_impact.into(), solid: body.facets[facet].solid })
        };
        self.around(from, seconds).filter_map(meet).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The share of `motion` that a ball makes before it touches something.
    #[cfg(feature = "gui")]
    pub fn clearance(&self, from: DVec3, motion: DVec3, radius: f64, seconds: f64) -> f64 {
        use surefoot_controller::rapier3d::parry::query::{ShapeCastOptions, cast_shapes};
        use surefoot_controller::rapier3d::prelude::{Ball, Pose};

        let ball = Ball::new(radius as f32);
        let options =
            ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: false, ..Default::default() };
        let meet = |(_, index, from): (&Body, &TriMesh, Vec3)| {
            let start = Pose::from_translation(from);
            cast_shapes(&start, motion.as_vec3(), &ball, &Pose::IDENTITY, Vec3::ZERO, index, options).ok()?
        };
        self.around(from, seconds).filter_map(meet).map(|hit| hit.time_of_impact.into()).fold(1.0, f64::min)
    }

    /// Each body that has faces, and `place` in its index's coordinates.
    fn around(&self, place: DVec3, seconds: f64) -> impl Iterator<Item = (&Body, &TriMesh, Vec3)> {
        self.bodies.iter().filter_map(move |body| {
            let local = (place - self.origin - body.route.offset_at(seconds)).as_vec3();
            Some((body, body.index.as_ref().filter(|_| local.is_finite())?, local))
        })
    }
}

impl Body {
    fn new(level: &Level3d, settings: &Settings, solids: &[usize], route: Route) -> Self {
        let (mut facets, mut edges) = (Vec::new(), Vec::new());
        for &index in solids {
            let solid = &level.solids[index];
            let own = facets_of(solid, index, settings);
            let is_ignored = level.ignore_layers.contains(&solid.layer);
            let color: fn(&Palette) -> Color = match (is_ignored, route.moves()) {
                (true, _) => |palette| palette.text.faded(0.18),
                (false, true) => |palette| palette.moving,
                (false, false) => |palette| palette.text.faded(0.38),
            };
            edges.extend(creases(&own).map(|ends| Edge { ends, color }));
            facets.extend(own.into_iter().filter(|_| !is_ignored));
        }
        let corners = facets.iter().flat_map(|facet| facet.corners).map(|at| (at - level.spawn).as_vec3());
        let triangles = (0..facets.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
        let index = TriMesh::new(corners.collect(), triangles.collect()).ok();
        Self { route, facets, edges, index }
    }
}

impl Facet {
    /// The colour of its front, then of its back.
    pub fn colors(&self, palette: &Palette) -> [Color; 2] {
        [self.sides[0].lit(self.normal, palette), self.sides[1].lit(-self.normal, palette)]
    }
}

fn facets_of(solid: &Solid3d, index: usize, settings: &Settings) -> Vec<Facet> {
    let two_sided = matches!(solid.shape, Shape3d::Mesh(_));
    let facets = solid.faces().into_iter().filter_map(|face| {
        let [a, b, c] = face.corners;
        let normal = (b - a).cross(c - a).try_normalize()?;
        let sides = [normal, -normal].map(|normal| Surface::of(normal, face.climbable, settings));
        Some(Facet { corners: face.corners, normal, sides, two_sided, solid: index })
    });
    facets.collect()
}

/// The sides of `facets` that no neighbour carries smoothly on from.
fn creases(facets: &[Facet]) -> impl Iterator<Item = [DVec3; 2]> + use<> {
    let mut sides = BTreeMap::new();
    for facet in facets {
        for corner in 0..3 {
            let [from, to, apex] = [0, 1, 2].map(|next| facet.corners[(corner + next) % 3]);
            let inward = (apex - from).reject_from(to - from).normalize_or_zero();
            let mut key = [from, to].map(|end| (end / WELD).round().as_i64vec3().to_array());
            key.sort_unstable();
            let (_, first, smooth) = sides.entry(key).or_insert(([from, to], inward, false));
            *smooth |= first.dot(inward) < -CREASE.to_radians().cos();
        }
    }
    sides.into_values().filter(|(.., smooth)| !smooth).map(|(ends, ..)| ends)
}
