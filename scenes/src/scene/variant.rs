//! Variants, and the lists of a scene that name controllers and variants alike.

use super::{ControllerName, Scene, Tuning};

/// One `[[variant]]`: a controller with a tuning and a tick rate, under a name of its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Variant {
    /// What lists, flags and reports call it.
    pub name: String,
    /// What moves it.
    pub controller: ControllerName,
    /// Its ticks a second, in place of the scene's.
    pub hz: Option<f64>,
    /// Its settings, key by key over the scene's.
    pub tuning: Tuning,
}

impl Variant {
    /// `controller` with the scene's own tuning and tick rate.
    pub fn new(name: impl Into<String>, controller: ControllerName) -> Self {
        Self { name: name.into(), controller, hz: None, tuning: Tuning::default() }
    }
}

/// One `[[callout]]`: a sentence that the window shows in one pane, from a moment of the script on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Callout {
    /// The name of the pane's controller or variant.
    pub controller: String,
    /// In seconds.
    pub at: f64,
    /// What it says.
    pub text: String,
}

/// The variants of a list of names, each with its place in that list. The list's controllers are
/// kept apart from them, in a public field of [`Scene`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ListedVariants(Vec<(usize, String)>);

impl ListedVariants {
    fn split(names: Vec<String>) -> (Vec<ControllerName>, Self) {
        let controllers = names.iter().filter_map(|name| ControllerName::named(name)).collect();
        let variants =
            names.into_iter().enumerate().filter(|(_, name)| ControllerName::named(name).is_none());
        (controllers, Self(variants.collect()))
    }

    fn joined(&self, controllers: &[ControllerName]) -> Vec<String> {
        let mut names = names_of(controllers);
        self.0.iter().for_each(|(place, name)| names.insert(names.len().min(*place), name.clone()));
        names
    }
}

fn names_of(controllers: &[ControllerName]) -> Vec<String> {
    controllers.iter().map(ToString::to_string).collect()
}

#[doc(hidden)]
impl Scene {
    /// The variant called `name`.
    pub fn variant(&self, name: &str) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.name == name)
    }

    /// Every controller and variant that can run it.
    pub fn names(&self) -> Vec<String> {
        let variants = self.variants.iter().map(|variant| variant.name.clone());
        names_of(self.controllers()).into_iter().chain(variants).collect()
    }

    /// The whole of `compare`, variants included.
    pub fn compared_names(&self) -> Vec<String> {
        self.compared_variants.joined(&self.compare)
    }

    /// Replaces the whole of `compare`.
    pub fn set_compared_names(&mut self, names: Vec<String>) {
        (self.compare, self.compared_variants) = ListedVariants::split(names);
    }

    /// The whole of `known_failing`, variants included.
    pub fn known_failing_names(&self) -> Vec<String> {
        self.failing_variants.joined(&self.known_failing)
    }

    /// Replaces the whole of `known_failing`.
    pub fn set_known_failing_names(&mut self, names: Vec<String>) {
        (self.known_failing, self.failing_variants) = ListedVariants::split(names);
    }

    /// What is compared on it unless something else is asked for.
    pub fn default_names(&self) -> Vec<String> {
        Some(self.compared_names())
            .filter(|names| !names.is_empty())
            .unwrap_or(names_of(self.default_controllers()))
    }

    /// All that it is meant for: what `compare` names, or else all that can run it and need not be named.
    pub fn intended_names(&self) -> Vec<String> {
        let mut names = self.compared_names();
        if names.is_empty() {
            let is_left_out =
                |name: ControllerName| name.must_be_named() && !self.known_failing.contains(&name);
            names = self.names();
            names.retain(|name| !ControllerName::named(name).is_some_and(is_left_out));
        }
        names
    }
}
