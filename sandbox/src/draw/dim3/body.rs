//! Solids and crates as faces and edges, and where those are on a tick.

use super::Surface;
use crate::draw::{Actor, Color, Palette};
use crate::record::BodyId;
use crate::terrain::{Motion3d, Placement3d};
use std::collections::BTreeMap;
use std::f64::consts::TAU;
use surefoot_controller::dim3::Settings;
use surefoot_controller::glam::{BVec3, DVec3};
use surefoot_controller::rapier3d::parry::shape::TriMesh;
use surefoot_scenes::{Crate3d, Effect, Level3d, Shape3d, Solid3d};

/// Faces that meet at a smaller angle, in degrees, are one smooth surface with no edge between them.
const CREASE: f64 = 12.0;
/// Corners within this many metres are the same corner.
const WELD: f64 = 1e-4;

/// The lines that are drawn on a spinning cylinder, which would otherwise look still.
const SPOKES: u32 = 4;

/// One triangle of a solid or a crate, where it is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    pub corners: [DVec3; 3],
    pub normal: DVec3,
    /// The side that the normal points from, then the other.
    pub sides: [Surface; 2],
    /// Whether it belongs to a mesh, whose faces can be met from behind.
    pub two_sided: bool,
    pub owner: BodyId,
}

/// A line where a solid's surface folds or ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub ends: [DVec3; 2],
    pub color: fn(&Palette) -> Color,
}

/// What decides where a body is.
pub(super) enum Travel {
    /// The time alone, so it is the same in every run.
    Timed(Motion3d),
    /// The run: it is the one at `index` among a recording's walkers and crates, and is drawn around `center`.
    Recorded { index: usize, center: DVec3 },
}

/// The solids that stand still, one solid that moves, or one crate.
pub(crate) struct Body {
    pub(super) travel: Travel,
    pub facets: Vec<Facet>,
    /// A solid that the character ignores has only these.
    pub edges: Vec<Edge>,
    /// The facets, measured from the level's spawn.
    pub(super) index: Option<TriMesh>,
}

impl Body {
    pub(super) fn of_solids(
        level: &Level3d,
        settings: &Settings,
        solids: &[usize],
        motion: Motion3d,
    ) -> Self {
        let (mut facets, mut edges) = (Vec::new(), Vec::new());
        for &index in solids {
            let solid = &level.solids[index];
            let surface = |normal, climbable| {
                if solid.hazard { Surface::Hazard } else { Surface::of(normal, climbable, settings) }
            };
            let own = facets_of(solid, BodyId::Solid(index), surface);
            let is_ignored = level.ignore_layers.contains(&solid.layer);
            let color: fn(&Palette) -> Color = match (is_ignored, solid.moves()) {
                (true, _) => |palette| palette.text.faded(0.18),
                (false, _) if solid.hazard => |palette| palette.bad,
                (false, true) => |palette| palette.moving,
                (false, false) => |palette| palette.text.faded(0.38),
            };
            edges.extend(creases(&own).chain(spokes(solid)).map(|ends| Edge { ends, color }));
            facets.extend(own.into_iter().filter(|_| !is_ignored));
        }
        Self::new(level, Travel::Timed(motion), facets, edges)
    }

    /// The zones have only edges. A spring has an arrow too.
    pub(super) fn of_zones(level: &Level3d) -> Self {
        let mut edges = Vec::new();
        for (shape, effect) in level.zones.iter() {
            let facets = facets_of(&Solid3d::new(shape.clone()), BodyId::Spawn, |_, _| Surface::Bare);
            let (color, sign): (fn(&Palette) -> Color, _) = match effect {
                Effect::Hazard => (|palette| palette.of_zone(Effect::Hazard), Vec::new()),
                Effect::Spring(velocity) => {
                    (|palette| palette.of_zone(Effect::Spring(DVec3::Y)), arrow(shape, velocity))
                }
                Effect::Checkpoint => (|palette| palette.of_zone(Effect::Checkpoint), Vec::new()),
            };
            edges.extend(creases(&facets).chain(sign).map(|ends| Edge { ends, color }));
        }
        Self::new(level, Travel::Timed(Motion3d::default()), Vec::new(), edges)
    }

    /// Each face has a cross, as a crate has in 2D.
    pub(super) fn of_crate(level: &Level3d, index: usize) -> Self {
        let Crate3d { min, max, .. } = level.crates[index];
        let solid = Solid3d::new(Shape3d::Box { min, max });
        let facets = facets_of(&solid, BodyId::Crate(index), |_, _| Surface::Crate);
        let outline = joins(min, max, 1).map(|ends| Edge { ends, color: |palette| palette.wood });
        let crosses = joins(min, max, 2).map(|ends| Edge { ends, color: |palette| palette.wood.faded(0.7) });
        let travel = Travel::Recorded { index: level.walkers.len() + index, center: min.midpoint(max) };
        Self::new(level, travel, facets, outline.chain(crosses).collect())
    }

    fn new(level: &Level3d, travel: Travel, facets: Vec<Facet>, edges: Vec<Edge>) -> Self {
        let corners = facets.iter().flat_map(|facet| facet.corners).map(|at| (at - level.spawn).as_vec3());
        let triangles = (0..facets.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
        let index = TriMesh::new(corners.collect(), triangles.collect()).ok();
        Self { travel, facets, edges, index }
    }

    /// Where it is in the run of `actor`, on that one's tick.
    pub fn placement(&self, actor: Actor<'_>) -> Placement3d {
        match self.travel {
            Travel::Timed(ref motion) => motion.placement(actor.seconds()),
            Travel::Recorded { index, center } => Placement3d {
                shift: actor.recording.actors_at(actor.tick)[index] - center,
                ..Default::default()
            },
        }
    }
}

impl Facet {
    /// The colour of its front, then of its back.
    pub fn colors(&self, palette: &Palette) -> [Color; 2] {
        [self.sides[0].lit(self.normal, palette), self.sides[1].lit(-self.normal, palette)]
    }
}

/// `surface` is given a side's normal, and whether its face is marked as climbable.
fn facets_of(solid: &Solid3d, owner: BodyId, surface: impl Fn(DVec3, bool) -> Surface) -> Vec<Facet> {
    let two_sided = matches!(solid.shape, Shape3d::Mesh(_));
    let facets = solid.faces().into_iter().filter_map(|face| {
        let [a, b, c] = face.corners;
        let normal = (b - a).cross(c - a).try_normalize()?;
        let sides = [normal, -normal].map(|normal| surface(normal, face.climbable));
        Some(Facet { corners: face.corners, normal, sides, two_sided, owner })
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

/// The lines between those corners of a box that differ on this many `axes`: 1 gives its edges, and 2 the
/// diagonals of its faces.
pub(super) fn joins(min: DVec3, max: DVec3, axes: u32) -> impl Iterator<Item = [DVec3; 2]> {
    let corner = move |bits: u8| DVec3::select(BVec3::from([1, 2, 4].map(|axis| bits & axis != 0)), max, min);
    let pairs = (0..8_u8).flat_map(|one| (0..one).map(move |other| [one, other]));
    pairs.filter(move |[one, other]| (one ^ other).count_ones() == axes).map(move |pair| pair.map(corner))
}

/// If `solid` is a spinning cylinder, lines from the middle of its top to the rim and down its side.
fn spokes(solid: &Solid3d) -> Vec<[DVec3; 2]> {
    let Shape3d::Cylinder { base, radius, height } = solid.shape else { return Vec::new() };
    let top = base + DVec3::Y * height;
    let spoke = |index: u32| {
        let (sin, cos) = (TAU * f64::from(index) / f64::from(SPOKES)).sin_cos();
        let out = DVec3::new(sin, 0.0, cos) * radius;
        [[top, top + out], [top + out, base + out]]
    };
    (0..SPOKES).filter(|_| solid.spin != 0.0).flat_map(spoke).collect()
}

/// An arrow of one metre from the middle of `shape`, along `velocity`.
fn arrow(shape: &Shape3d, velocity: DVec3) -> Vec<[DVec3; 2]> {
    let ([min, max], way) = (shape.bounds(), velocity.normalize_or(DVec3::Y));
    let (tip, (one, other)) = (min.midpoint(max) + way, way.any_orthonormal_pair());
    let barbs = [one, other, -one, -other].map(|aside| [tip, tip - way * 0.25 + aside * 0.12]);
    barbs.into_iter().chain([[tip - way, tip]]).collect()
}
