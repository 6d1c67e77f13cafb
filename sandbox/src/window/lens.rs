//! The user's pan and zoom, which all panes share so that they stay comparable.

use crate::draw::Camera;
use crate::draw::dim3::{self, Eye, Focus, Orbit};
use crate::simulation::Recording;
use surefoot_controller::glam::{DVec2, Vec2};

/// Characters that fit the height of a view that is not zoomed.
const VIEW_HEIGHT: f64 = 11.0;
/// Characters by which the feet are below the middle of the view.
const HEADROOM: f64 = 2.0;
/// From a room of some ninety characters to a close-up of a skin.
const ZOOM_RANGE: (f64, f64) = (0.125, 64.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lens {
    pub overlaid: bool,
    zoom: f64,
    /// Metres from where the camera would look by itself.
    pan: DVec2,
    pub orbit: Orbit,
    pub focus: Focus,
}

impl Default for Lens {
    fn default() -> Self {
        Self {
            overlaid: false,
            zoom: 1.0,
            pan: DVec2::ZERO,
            orbit: Orbit::default(),
            focus: Focus::default(),
        }
    }
}

impl Lens {
    /// A camera that follows a character of size `body`, with room above it for a jump.
    /// Its lag and that room shrink as it zooms in, so the anchor stays put on the screen.
    pub fn camera(&self, recording: &Recording, tick: usize, body: DVec2, size: Vec2) -> Camera {
        let scale = f64::from(size.y) / (VIEW_HEIGHT * body.max_element());
        let plain = Camera::following(recording, tick, scale, size).shifted(DVec2::Y * HEADROOM * body.y);
        let anchor = self.anchor(recording, tick);
        let center = anchor + (plain.center + self.pan - anchor) / self.zoom.max(1.0);
        Camera { center, scale: scale * self.zoom, size }
    }

    pub fn eye(&self, view: &dim3::View<'_>, size: Vec2) -> Eye {
        Eye::following(view, self.orbit, self.zoom, size)
    }

    /// The place that a zoom is measured from: the feet, moved by the pan.
    pub fn anchor(&self, recording: &Recording, tick: usize) -> DVec2 {
        let feet = recording.frames[tick].feet().truncate();
        self.pan + if feet.is_finite() { feet } else { DVec2::ZERO }
    }

    pub fn pan(&mut self, by: DVec2) {
        self.pan += by;
    }

    pub fn zoom(&mut self, factor: f64, about: DVec2) {
        let zoom = (self.zoom * factor).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        self.pan += about * (1.0 - self.zoom / zoom);
        self.zoom = zoom;
    }

    pub fn recenter(&mut self) {
        self.pan = DVec2::ZERO;
    }

    pub fn reset(&mut self) {
        *self = Self { overlaid: self.overlaid, ..Self::default() };
    }

    pub fn is_reset(&self) -> bool {
        self.zoom == 1.0 && self.pan == DVec2::ZERO && self.orbit == Orbit::default()
    }
}
