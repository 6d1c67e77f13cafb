//! A perspective camera.

use nalgebra::{Isometry3, Matrix4, Point3, Translation3, Vector3};
use surefoot_controller::glam::{DVec3, Vec2};

/// Degrees from the bottom of the picture to its top.
const FIELD_OF_VIEW: f64 = 50.0;

/// Maps metres to the pixels of a picture, y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Eye {
    /// From the level's axes to the eye's, in which it looks along -z.
    view: Isometry3<f64>,
    /// Nothing nearer than this many metres is seen.
    pub near: f64,
    /// The picture's size in pixels.
    pub size: Vec2,
}

impl Eye {
    /// An upright eye. `gaze` must not be vertical.
    pub fn new(place: DVec3, gaze: DVec3, near: f64, size: Vec2) -> Self {
        Self { view: Isometry3::look_at_rh(&point(place), &point(place + gaze), &Vector3::y()), near, size }
    }

    pub fn place(&self) -> DVec3 {
        DVec3::from_array(self.view.inverse_transform_point(&Point3::origin()).into())
    }

    /// The unit vector through the middle of the picture.
    pub fn gaze(&self) -> DVec3 {
        self.direction(self.size / 2.0)
    }

    /// The way from the middle of the picture towards `place`, be that ahead or behind.
    pub fn bearing(&self, place: DVec3) -> Vec2 {
        let seen = self.view * point(place);
        Vec2::new(seen.x as f32, -seen.y as f32).normalize_or(Vec2::Y)
    }

    /// Pixels to a metre, one metre away.
    pub fn focal_length(&self) -> f64 {
        f64::from(self.size.y) / 2.0 / (FIELD_OF_VIEW / 2.0).to_radians().tan()
    }

    /// The unit vector from the eye through `pixel`.
    pub fn direction(&self, pixel: Vec2) -> DVec3 {
        let offset = (pixel - self.size / 2.0).as_dvec2();
        let ahead = Vector3::new(offset.x, -offset.y, -self.focal_length()).normalize();
        DVec3::from_array(self.view.inverse_transform_vector(&ahead).into())
    }

    /// Where `place` is in the picture, if it is ahead.
    pub fn locate(&self, place: DVec3) -> Option<Vec2> {
        let seen = self.view * point(place);
        let offset = seen.xy() * self.focal_length() / -seen.z;
        (-seen.z > self.near).then(|| self.size / 2.0 + Vec2::new(offset.x as f32, -offset.y as f32))
    }

    /// The columns of the matrix from metres, measured from `origin`, to clip space. Depth falls from 1
    /// at the near plane to 0 at infinity, which a float depth buffer resolves evenly in a level of any size.
    pub fn to_clip(self, origin: DVec3) -> [[f32; 4]; 4] {
        let scale = 2.0 * self.focal_length() / self.size.as_dvec2();
        let mut projection = Matrix4::from_partial_diagonal(&[scale.x, scale.y]);
        (projection.m34, projection.m43) = (self.near, -1.0);
        let view = self.view * Translation3::from(point(origin));
        (projection * view.to_homogeneous()).cast::<f32>().into()
    }
}

fn point(place: DVec3) -> Point3<f64> {
    place.to_array().into()
}
