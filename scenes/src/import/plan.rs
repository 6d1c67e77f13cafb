//! What a level editor's file holds, whichever editor it is: in pixels, with y down.

use crate::Bounds;
use crate::angle;
use glam::{DAffine2, DVec2, IVec2};
use serde_json::Value;
use std::collections::HashSet;
use std::sync::Arc;

/// Longer names and values are cut: they are prose or data, and not labels.
const LONGEST_LABEL: usize = 100;

pub(super) struct Plan {
    pub layers: Vec<Layer>,
    /// The size of a tile, unless the layer with the most ground has its own.
    pub tile: DVec2,
    /// Where to look first for a place to stand: the map, or a world's first level.
    pub first_room: Option<Bounds>,
    /// The names of all the levels of an LDtk project, or the maps of a Tiled world.
    pub levels: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Content {
    Tiles,
    /// An IntGrid.
    Values,
    Objects,
    /// An image, or tiles that rules draw from an IntGrid.
    #[default]
    Art,
}

/// One layer, through all the levels of a world.
#[derive(Default)]
pub(super) struct Layer {
    /// Its name, after those of its groups: `Terrain/Near`.
    pub title: String,
    pub labels: Labels,
    /// Those of its groups, the nearest first.
    pub groups: Labels,
    pub content: Content,
    pub is_hidden: bool,
    /// It scrolls at another rate than the character.
    pub has_parallax: bool,
    /// The size of a cell.
    pub cell: DVec2,
    pub sheets: Vec<Sheet>,
    pub items: Vec<Item>,
}

/// A layer's share of one level.
pub(super) struct Sheet {
    /// What solids call it: the layer's title, after the level's name if there is one.
    pub title: String,
    /// The top left corner of cell 0,0.
    pub origin: DVec2,
}

/// What is classified as one: an object, or all the cells of a layer that hold the same.
pub(super) struct Item {
    pub labels: Labels,
    pub look: Look,
    /// For cells, relative to the top left corner of each.
    pub figures: Vec<Figure>,
    pub place: Place,
}

/// Where an item's figures come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Look {
    /// A tile with no collision shapes, or a value: its figure is its whole box.
    Plain,
    /// A tile's collision shapes.
    Shaped,
    /// An object's own outline.
    Drawn,
}

pub(super) enum Place {
    Cells(Vec<Cell>),
    Object {
        /// What solids call it: `Collision object 7`.
        title: String,
        /// What other objects refer to it by.
        id: Option<String>,
        /// The middle of its lower edge.
        feet: DVec2,
        /// The box around it.
        frame: Bounds,
        /// The offsets that the level says it travels to.
        path: Vec<DVec2>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    /// An index into the layer's sheets.
    pub sheet: u32,
    pub at: IVec2,
}

/// What the designer has said about something.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Labels {
    /// Its class, name and tags, the most telling first.
    pub names: Vec<String>,
    /// What may say something about terrain, as labels. Of two with one key, the first counts.
    pub properties: Vec<(String, String)>,
    /// Every property in full, for the game.
    pub data: Vec<(String, Arc<str>)>,
    /// The selectors of its tile, such as `gid=7`, the most exact first.
    pub ids: Vec<String>,
    /// The tags of the tiles that rules have drawn on it.
    pub hints: Vec<String>,
}

#[derive(Clone)]
pub(super) enum Figure {
    Polygon(Vec<DVec2>),
    Line(Vec<DVec2>),
    /// Where this takes the unit circle.
    Ellipse(DAffine2),
}

/// The start of `text`, on one line.
pub(super) fn label(text: &str) -> String {
    text.trim()
        .chars()
        .take(LONGEST_LABEL)
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect()
}

impl Labels {
    pub fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names = names.into_iter().map(label).filter(|name| !name.is_empty()).collect();
        Self { names, ..Self::default() }
    }

    /// Adds what `parent` says, unless this says otherwise.
    pub fn inherit(mut self, parent: &Self) -> Self {
        self.names.extend_from_slice(&parent.names);
        self.ids.extend_from_slice(&parent.ids);
        add_missing(&mut self.properties, &parent.properties);
        add_missing(&mut self.data, &parent.data);
        self
    }

    /// Adds `value` to the data. An object or a list is kept as JSON.
    pub fn add_data(&mut self, key: &str, value: &Value) {
        let text = value.as_str().map_or_else(|| value.to_string().into(), Arc::from);
        self.data.extend((!value.is_null()).then(|| (label(key), text)));
    }
}

fn add_missing<T: Clone>(own: &mut Vec<(String, T)>, inherited: &[(String, T)]) {
    let keys: HashSet<&String> = own.iter().map(|(key, _)| key).collect();
    let missing = Vec::from_iter(inherited.iter().filter(|(key, _)| !keys.contains(key)).cloned());
    own.extend(missing);
}

impl Item {
    pub fn cells(&self) -> &[Cell] {
        if let Place::Cells(cells) = &self.place { cells } else { &[] }
    }

    /// How many times it stands in the level.
    pub fn count(&self) -> usize {
        self.cells().len().max(1)
    }

    /// The points and labels that it holds.
    pub fn weight(&self) -> usize {
        let points: usize = self.figures.iter().map(|figure| figure.points().len()).sum();
        let Labels { hints, names, properties, data, .. } = &self.labels;
        1 + points + hints.len() + names.len() + properties.len().max(data.len())
    }

    /// The box around its figures.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.figures.iter().flat_map(Figure::points))
    }
}

impl Layer {
    /// The middle of the lower edge of `cell`.
    pub fn feet(&self, cell: Cell) -> DVec2 {
        self.corner(cell) + self.cell * DVec2::new(0.5, 1.0)
    }

    /// The cells that have none above them.
    pub fn ledges(&self) -> Vec<Cell> {
        let cells = || self.items.iter().flat_map(Item::cells).copied();
        let filled: HashSet<Cell> = cells().collect();
        cells()
            .filter(|&cell| !filled.contains(&Cell { at: cell.at.wrapping_sub(IVec2::Y), ..cell }))
            .collect()
    }

    /// The top left corner of `cell`.
    pub fn corner(&self, cell: Cell) -> DVec2 {
        self.sheets[cell.sheet as usize].origin + cell.at.as_dvec2() * self.cell
    }
}

impl Figure {
    /// Sides of the polygon that stands for an ellipse. It has 0.3% less area.
    pub const ELLIPSE_SIDES: u32 = 48;

    pub fn rectangle(min: DVec2, max: DVec2) -> Self {
        Self::Polygon(vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)])
    }

    pub fn moved(&self, by: DAffine2) -> Self {
        let moved = |points: &[DVec2]| points.iter().map(|&point| by.transform_point2(point)).collect();
        match self {
            Self::Polygon(points) => Self::Polygon(moved(points)),
            Self::Line(points) => Self::Line(moved(points)),
            Self::Ellipse(place) => Self::Ellipse(by * *place),
        }
    }

    pub fn points(&self) -> Vec<DVec2> {
        match self {
            Self::Polygon(points) | Self::Line(points) => points.clone(),
            Self::Ellipse(place) => {
                let angle = |side| std::f64::consts::TAU * f64::from(side) / f64::from(Self::ELLIPSE_SIDES);
                (0..Self::ELLIPSE_SIDES)
                    .map(|side| place.transform_point2(angle::direction(angle(side))))
                    .collect()
            }
        }
    }

    /// Its area in cells of this size; for a line, its length.
    pub fn amount(&self, cell: DVec2) -> f64 {
        let points = self.moved(DAffine2::from_scale(cell.recip())).points();
        let edges = points.windows(2);
        match self {
            Self::Line(_) => edges.map(|edge| edge[0].distance(edge[1])).sum(),
            _ => {
                edges.map(|edge| (edge[0] - points[0]).perp_dot(edge[1] - points[0])).sum::<f64>().abs() / 2.0
            }
        }
    }
}
