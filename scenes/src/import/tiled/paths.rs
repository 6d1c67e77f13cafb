//! The lines that objects name as their paths.

use super::model::{Layer, Object};
use glam::DVec2;
use std::collections::HashMap;

/// Words in the key of a property that refers to one.
const KEYS: [&str; 5] = ["path", "route", "track", "rail", "waypoint"];

/// By the id of the line: each later point, as an offset from the first.
#[derive(Default)]
pub(super) struct Paths(HashMap<u64, Vec<DVec2>>);

impl Paths {
    pub fn among(layers: &[Layer]) -> Self {
        let stops = |object: &Object| {
            let points = object.polyline.as_ref().or(object.polygon.as_ref())?;
            let (first, rest) = points.split_first()?;
            let offset =
                |&point| object.placement().transform_vector2(DVec2::from(point) - DVec2::from(*first));
            Some((object.id?, rest.iter().map(offset).collect()))
        };
        let own = layers.iter().flat_map(|layer| &layer.objects).filter_map(stops);
        Self(own.chain(layers.iter().flat_map(|group| Self::among(&group.layers).0)).collect())
    }

    pub fn of(&self, object: &Object) -> &[DVec2] {
        let mut named = object
            .properties
            .0
            .properties
            .iter()
            .filter(|(key, _)| KEYS.iter().any(|word| key.to_lowercase().contains(word)));
        named.find_map(|(_, id)| self.0.get(&id.parse().ok()?)).map_or(&[], Vec::as_slice)
    }
}
