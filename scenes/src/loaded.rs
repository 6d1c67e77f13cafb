//! What a level that has been put into a game's world is like in either number of dimensions.

use crate::{Document, SceneError};
use serde_json::Value;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use surefoot_controller::ColliderId;

/// Beyond these, the products of a level's lengths are too small or too large for `f32`.
const UNITS_PER_METRE: RangeInclusive<f32> = 1e-3..=1e5;

/// Something in a level that is not terrain, for the game to make what it likes of. `V` is its kind of vector.
///
/// A scene's `[[walker]]`, `[[crate]]` and `[[goal]]` are markers of those names. So is every object of a Tiled or
/// LDtk level that was not taken as terrain or as the spawn, and every such cell whose value or tile has a name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker<V> {
    /// What the level calls it, the most telling first: its class or kind, its own name, and its tags.
    /// With none of those, it has the name of its layer.
    pub names: Vec<String>,
    /// What the level's other objects refer to it by: its id in Tiled, or its `iid` in LDtk.
    pub id: Option<String>,
    /// The middle of its lower edge.
    pub feet: V,
    /// Its extent along its own axes, where y is its height. A point has none.
    pub size: V,
    /// The places that it goes to from `feet`, by a Tiled line that it names or by LDtk points. For a line itself, all of its corners.
    pub path: Vec<V>,
    /// Its properties as the level has them, and so not in the game's units. A class, an LDtk list or a reference
    /// is JSON. A text object has `text`.
    pub properties: Vec<(String, Arc<str>)>,
}

impl<V> Marker<V> {
    /// Whether one of its names is `name`, in any case.
    pub fn is(&self, name: &str) -> bool {
        self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    /// The value of a property, if it has that and it can be read as a `T`. Dots lead into JSON, as in `stats.hp`,
    /// `loot.0` and `door.entityIid`.
    pub fn property<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        let text_of = |key: &str| self.properties.iter().find(|(own, _)| own == key).map(|(_, text)| text);
        if let Some(text) = text_of(key) {
            return text.parse().ok();
        }
        let (outer, inner) = key.split_once('.')?;
        let whole: Value = serde_json::from_str(text_of(outer)?).ok()?;
        let member = whole.pointer(&format!("/{}", inner.replace('.', "/")))?;
        member.as_str().map_or_else(|| member.to_string().parse().ok(), |text| text.parse().ok())
    }

    pub(crate) fn new(names: &[&str], feet: V, size: V, properties: &[(&str, f64)]) -> Self {
        let properties =
            properties.iter().map(|(key, value)| ((*key).to_owned(), value.to_string().into())).collect();
        let names = names.iter().map(|&name| name.to_owned()).collect();
        Self { names, id: None, feet, size, path: Vec::new(), properties }
    }

    pub(crate) fn map<W>(self, place: impl Fn(V) -> W, scale: impl Fn(V) -> W) -> Marker<W> {
        Marker {
            names: self.names,
            id: self.id,
            feet: place(self.feet),
            size: scale(self.size),
            path: self.path.into_iter().map(place).collect(),
            properties: self.properties,
        }
    }
}

/// What a level did to a character in its latest move. `V` is its kind of vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Touched<V> {
    /// A hazard that it is in, passed through or touches.
    pub hazard: Option<ColliderId>,
    /// The velocity of the spring that it entered.
    pub spring: Option<V>,
    /// Where the feet respawn, if it is in a checkpoint or passed through one: the middle of that one's lower edge.
    pub checkpoint: Option<V>,
}

/// What one collider of a level does, in the game's units and axes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Does<V> {
    Hurt,
    Launch(V),
    Save(V),
}

impl<V> Touched<V> {
    /// Takes in a `collider` that was touched, or `entered` anew.
    pub(crate) fn add(&mut self, collider: ColliderId, does: Option<Does<V>>, entered: bool) {
        match does {
            Some(Does::Hurt) => self.hazard = self.hazard.or(Some(collider)),
            Some(Does::Launch(velocity)) if entered && self.spring.is_none() => self.spring = Some(velocity),
            Some(Does::Save(feet)) => self.checkpoint = Some(feet),
            _ => {}
        }
    }
}

/// The scene file or the level at `path`, for a game that has `units_per_metre`.
pub(crate) fn open(path: &Path, units_per_metre: f32) -> Result<Document, SceneError> {
    require_units(path, units_per_metre)?;
    Document::open(path)
}

pub(crate) fn require_units(source: &Path, units_per_metre: f32) -> Result<(), SceneError> {
    let cause = format!("it cannot be loaded at {units_per_metre} units to a metre");
    let (least, most) = UNITS_PER_METRE.into_inner();
    UNITS_PER_METRE.contains(&units_per_metre).then_some(()).ok_or_else(|| {
        SceneError::of_file(
            source,
            cause,
            format!("give a number from {least} to {most}, such as the size of a tile"),
        )
    })
}
