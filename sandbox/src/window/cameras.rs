//! The user's pan and zoom, which all panes share so that they stay comparable.

use crate::draw::dim3::{self, Eye, Focus, Orbit};
use crate::draw::{Actor, Camera, Region};
use surefoot_controller::glam::{DVec2, Vec2};

/// Characters that fit the height of a view that is not zoomed.
const VIEW_HEIGHT: f64 = 11.0;
/// Characters by which the feet are below the middle of the view.
const HEADROOM: f64 = 2.0;
/// How far from the middle of a linked view its own character may be, as a share of the view.
const MOST_OFF_CENTER: DVec2 = DVec2::new(0.4, 0.3);
/// Points of scrolling that double the zoom.
const SCROLL_TO_DOUBLE: f64 = 160.0;
/// From a room of some ninety characters to a close-up of a skin.
const ZOOM_RANGE: (f64, f64) = (0.125, 64.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cameras {
    pub overlaid: bool,
    /// Each pane follows its own character alone.
    pub unlinked: bool,
    zoom: f64,
    /// Metres from where the camera would look by itself.
    pan: DVec2,
    pub orbit: Orbit,
    pub focus: Focus,
    /// What it follows in place of the character, so that an edit does not move the view under the pointer.
    pub pinned: Option<Aim>,
}

/// Where a following camera looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Aim {
    feet: DVec2,
    center: DVec2,
    /// Of the usual scale.
    share: f64,
}

impl Aim {
    /// With room above a character of size `body` for a jump.
    pub fn of(Actor { recording, tick, .. }: Actor<'_>, body: DVec2, size: Vec2) -> Self {
        let camera = Camera::following(recording, tick, scale_for(body, size), size);
        let feet = Some(recording.frames[tick].feet.truncate()).filter(|feet| feet.is_finite());
        Self {
            feet: feet.unwrap_or_default(),
            center: camera.center + DVec2::Y * HEADROOM * body.y,
            share: 1.0,
        }
    }

    /// On the middle of `all`, so that every pane shows the same place and a lag can be seen. A character
    /// that would leave the view takes its own pane along.
    pub fn linked(self, all: impl Iterator<Item = Self>, body: DVec2, size: Vec2) -> Self {
        let most = size.as_dvec2() / scale_for(body, size) * MOST_OFF_CENTER;
        let middle = Region::around(all.map(|aim| aim.center)).center();
        Self { center: middle.clamp(self.feet - most, self.feet + most), ..self }
    }

    /// On the whole of `level`, in place of the character.
    pub fn over(level: Region, feet: DVec2, body: DVec2, size: Vec2) -> Self {
        let Camera { center, scale, .. } = Camera::surveying(level, feet, body, size);
        Self { feet: center, center, share: scale / scale_for(body, size) }
    }
}

/// The factor that this frame's scrolling and pinching ask for.
pub(super) fn zoom_asked(ui: &egui::Ui) -> f64 {
    let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
    (f64::from(scroll) / SCROLL_TO_DOUBLE).exp2() * f64::from(pinch)
}

fn scale_for(body: DVec2, size: Vec2) -> f64 {
    f64::from(size.y) / (VIEW_HEIGHT * body.max_element())
}

impl Default for Cameras {
    fn default() -> Self {
        Self {
            overlaid: false,
            unlinked: false,
            zoom: 1.0,
            pan: DVec2::ZERO,
            orbit: Orbit::default(),
            focus: Focus::default(),
            pinned: None,
        }
    }
}

impl Cameras {
    /// The camera's lag and headroom shrink as it zooms in, so the anchor stays put on the screen.
    pub fn camera(&self, aim: Aim, body: DVec2, size: Vec2) -> Camera {
        let center = self.anchor(aim) + (aim.center - aim.feet) / self.zoom.max(1.0);
        Camera { center, scale: scale_for(body, size) * aim.share * self.zoom, size }
    }

    /// The eye of a 3D view. Unless the cameras are unlinked, it is drawn to the `leaders`.
    pub fn eye(&self, view: &dim3::View<'_>, leaders: &[Eye], size: Vec2) -> Eye {
        let own = Eye::following(view, self.orbit, self.zoom, size);
        if self.unlinked { own } else { own.linked(leaders, view, self.zoom) }
    }

    /// The place that a zoom is measured from: the feet, moved by the pan.
    pub fn anchor(&self, aim: Aim) -> DVec2 {
        self.pan + aim.feet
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
        *self = Self { overlaid: self.overlaid, unlinked: self.unlinked, ..Self::default() };
    }

    pub fn is_reset(&self) -> bool {
        self.zoom == 1.0 && self.pan == DVec2::ZERO && self.orbit == Orbit::default()
    }
}
