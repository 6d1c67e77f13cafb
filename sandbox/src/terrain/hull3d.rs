//! A convex hull, with what makes it quick to measure.

use surefoot_controller::glam::DVec3;

/// No more planes than this are kept, since each is fitted to every corner.
const MOST_PLANES: usize = 64;
/// Unit normals whose squared distance is under this are those of one flat side.
const SAME_SIDE: f64 = 1e-18;

/// One triangle of a hull's surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face3d {
    pub corners: [DVec3; 3],
    /// Its outward normal, times twice its area.
    pub outward: DVec3,
}

/// A plane that has all of a hull behind it, however its face was rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane3d {
    pub normal: DVec3,
    /// The greatest projection of a corner on `normal`.
    pub offset: f64,
    /// The index of a face that lies along it.
    pub face: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Hull3d {
    pub faces: Vec<Face3d>,
    pub planes: Vec<Plane3d>,
}

impl Hull3d {
    /// What `triangles` enclose.
    pub fn new(triangles: &[[DVec3; 3]]) -> Self {
        let face = |&corners @ [a, b, c]: &[DVec3; 3]| Face3d { corners, outward: (b - a).cross(c - a) };
        let (faces, mut planes) = (Vec::from_iter(triangles.iter().map(face)), Vec::<Plane3d>::new());
        for face in (0..faces.len()).step_by(faces.len().div_ceil(MOST_PLANES).max(1)) {
            if let Some(normal) = faces[face].outward.try_normalize()
                && planes.iter().all(|plane| plane.normal.distance_squared(normal) > SAME_SIDE)
            {
                let projections = triangles.as_flattened().iter().map(|corner| corner.dot(normal));
                planes.push(Plane3d { normal, offset: projections.fold(f64::MIN, f64::max), face });
            }
        }
        Self { faces, planes }
    }
}
