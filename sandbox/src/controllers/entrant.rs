//! A controller with all that it needs to run.

use super::{Feature, Hue, Plug, Plug2d, Plug3d, Spec};
use crate::terrain::{Terrain, Terrain2d, Terrain3d};
use anyhow::{Context, Result};
use std::fmt;
use std::sync::Arc;
use surefoot_controller::dim3;
use surefoot_controller::glam::{DVec2, Vec2};
use surefoot_scenes::{ControllerName, Edition, Group, Scene, Tuning, Variant, tick_at};

/// A controller with a tuning and a tick rate, on a terrain: a pane, a column of a table, or the
/// subject of a hunt. A run is a pure function of this and its inputs.
#[derive(Clone)]
pub(crate) struct Entrant {
    /// The controller's, or the variant's.
    pub name: Arc<str>,
    pub spec: &'static Spec,
    pub hue: Hue,
    pub hz: f64,
    /// Over the library's defaults.
    pub tuning: Tuning,
    pub edition: Edition,
    pub setup: Setup,
    /// Those that its level, tuning and scene use.
    pub features: Vec<Feature>,
}

/// A terrain, and a controller of the same dimensions.
#[derive(Clone)]
pub(crate) enum Setup {
    Dim2(Arc<Terrain2d>, &'static Plug2d),
    Dim3(Arc<Terrain3d>, &'static Plug3d),
}

impl Setup {
    /// The one place where the dimensions of a level and of a controller have to agree.
    fn new(terrain: &Terrain, spec: &'static Spec) -> Option<Self> {
        match (terrain, &spec.plug) {
            (Terrain::Dim2(terrain), Plug::Dim2(plug)) => Some(Self::Dim2(Arc::clone(terrain), plug)),
            (Terrain::Dim3(terrain), Plug::Dim3(plug)) => Some(Self::Dim3(Arc::clone(terrain), plug)),
            _ => None,
        }
    }
}

impl Entrant {
    /// `spec` with the tuning and the tick rate of `scene`, whose terrain is given. `None` if their dimensions differ.
    pub fn new(terrain: &Terrain, scene: &Scene, spec: &'static Spec) -> Option<Self> {
        Some(Self::with_setup(Setup::new(terrain, spec)?, scene, spec))
    }

    pub fn with_setup(setup: Setup, scene: &Scene, spec: &'static Spec) -> Self {
        let (tuning, features) = (scene.tuning.clone(), Feature::used_by(&setup, &scene.tuning, scene));
        Self {
            name: spec.name.into(),
            spec,
            hue: spec.hue,
            hz: scene.hz,
            tuning,
            edition: scene.referee,
            setup,
            features,
        }
    }

    /// The controller or the variant of `scene` that has `name`.
    pub fn named(terrain: &Terrain, scene: &Scene, name: &str) -> Result<Self> {
        let variant = scene.variant(name);
        let spec = Spec::named(variant.map_or(name, |variant| variant.controller.name()));
        let mut entrant = spec.and_then(|spec| Self::new(terrain, scene, spec)).with_context(|| {
            let is = if spec.is_some() { "cannot run" } else { "is no controller, and no variant of" };
            format!("`{name}` {is} this scene; use {}", scene.names().join(", "))
        })?;
        if let Some(Variant { name, hz, tuning, .. }) = variant {
            (entrant.name, entrant.hz) = (name.as_str().into(), hz.unwrap_or(scene.hz));
            entrant.tuning = tuning.over(&scene.tuning);
            entrant.features = Feature::used_by(&entrant.setup, &entrant.tuning, scene);
        }
        Ok(entrant)
    }

    pub fn is_variant(&self) -> bool {
        *self.name != *self.spec.name
    }

    /// What a newcomer would call it, such as "rapier 0.36.1". A variant goes by its name.
    pub fn title(&self) -> String {
        match self.spec.version() {
            _ if self.is_variant() => self.name.to_string(),
            Some(version) => format!("{} {version}", self.spec.title),
            None => self.spec.title.to_owned(),
        }
    }

    pub fn terrain(&self) -> Terrain {
        match &self.setup {
            Setup::Dim2(terrain, _) => Terrain::Dim2(Arc::clone(terrain)),
            Setup::Dim3(terrain, _) => Terrain::Dim3(Arc::clone(terrain)),
        }
    }

    /// The last tick of its run of the script of `scene`.
    pub fn last_tick(&self, scene: &Scene) -> usize {
        tick_at(scene.duration, self.hz)
    }

    /// The width and height of its character.
    pub fn size(&self) -> DVec2 {
        match &self.setup {
            Setup::Dim2(_, plug) => plug.settings(&self.tuning).size.as_dvec2(),
            Setup::Dim3(..) => {
                let body = self.tuning.settings::<dim3::Settings>().body;
                Vec2::new(2.0 * body.radius, body.height).as_dvec2()
            }
        }
    }

    /// The height of its character while that crouches.
    pub fn crouch_height(&self) -> f64 {
        let least = if self.spec.is_3d() { self.size().x } else { 0.0 };
        self.tuning.get(Group::Body, "crouch_height").map_or(self.size().y, |height| least.max(height.into()))
    }

    /// The features in use that its controller does not claim.
    pub fn unsupported(&self) -> impl Iterator<Item = Feature> {
        self.features.iter().copied().filter(|feature| !self.spec.features().contains(feature))
    }

    /// "Not supported: …", for a built-in controller that lacks features in use. A guest is skipped instead.
    pub fn caveat(&self) -> Option<String> {
        let labels: Vec<_> = self.unsupported().map(Feature::label).collect();
        (!labels.is_empty() && !self.spec.is_guest()).then(|| format!("Not supported: {}", labels.join(", ")))
    }

    /// Why a guest is not judged here. The sandbox's own controllers always are, since scenes list their failures.
    pub fn reason_to_skip(&self) -> Option<String> {
        if !self.spec.claim()?.fits {
            return Some(format!("it is no {}D controller", if self.spec.is_3d() { 3 } else { 2 }));
        }
        let labels: Vec<_> = self.unsupported().map(Feature::label).collect();
        (!labels.is_empty())
            .then(|| format!("the scene needs {}, which it does not claim", labels.join(", ")))
    }

    /// A scene on the level of `scene` that compares this alone, with its tuning and tick rate as the scene's own.
    pub fn alone_in(&self, scene: &Scene) -> Scene {
        let mut scene = scene.without_claims();
        scene.set_link(None);
        (scene.tuning, scene.hz, scene.ghost) = (self.tuning.clone(), self.hz, None);
        let controller = ControllerName::named(self.spec.name);
        let variant = controller.filter(|_| self.is_variant()).map(|it| Variant::new(&*self.name, it));
        scene.variants = variant.into_iter().collect();
        scene.set_compared_names(controller.map(|_| self.name.to_string()).into_iter().collect());
        scene
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
