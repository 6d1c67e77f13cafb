//! What a tile is where it is put: flipped, in a cell or as an object.

use super::model::{Object, Tile, Tileset};
use crate::import::plan::{Figure, Labels, Look};
use crate::import::reading::Reading;
use crate::{Bounds, Sprite};
use glam::{DAffine2, DMat2, DVec2};

/// The highest bits of a global tile id flip the tile. The fourth only turns hexagons.
const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
pub(super) const ID_BITS: u32 = (1 << 28) - 1;

/// A tile with no shapes that is less than this many cells across only overlaps its neighbours,
/// and stands for its cell.
const LARGE: f64 = 1.5;

/// A tile of a tileset, as one global id uses it.
pub(super) struct PlacedTile<'a> {
    pub tileset: &'a Tileset,
    pub gid: u32,
    /// Its id within the tileset.
    pub id: u32,
    /// The size of the map's cells.
    pub grid: DVec2,
}

/// Those figures of a tile about which the same is said.
pub(super) struct TilePart {
    pub labels: Labels,
    pub look: Look,
    pub figures: Vec<Figure>,
}

impl PlacedTile<'_> {
    /// Takes the unit square to its picture, relative to the top left corner of its cell. It stands on the cell's lower left corner.
    pub fn frame_in_cell(&self) -> DAffine2 {
        let size = if self.tileset.tilerendersize == "grid" { self.grid } else { self.size() };
        let drawn = if self.gid & DIAGONAL == 0 { size } else { DVec2::new(size.y, size.x) };
        let corner = DVec2::new(0.0, self.grid.y - drawn.y) + DVec2::from(self.tileset.tileoffset);
        DAffine2::from_scale_angle_translation(drawn, 0.0, corner) * self.fitted(drawn)
    }

    /// Its picture in `frame`, if its image is there.
    pub fn sprite(&self, frame: DAffine2, reading: &mut Reading<'_>) -> Option<Sprite> {
        let (set, size) = (self.tileset, self.size());
        let (name, min) = match self.tile().and_then(|tile| Some((tile.image.as_ref()?, tile))) {
            Some((name, tile)) => (name, DVec2::new(tile.x.unwrap_or(0.0), tile.y.unwrap_or(0.0))),
            None => {
                let (margin, spacing, id) =
                    (set.margin.unwrap_or(0.0), set.spacing.unwrap_or(0.0), f64::from(self.id));
                let columns = ((set.imagewidth? - margin + spacing) / (size.x + spacing)).floor().max(1.0);
                (
                    set.image.as_ref()?,
                    margin + DVec2::new(id % columns, (id / columns).floor()) * (size + spacing),
                )
            }
        };
        Some(Sprite {
            image: reading.image(&set.path, name)?,
            part: Bounds { min, max: min + size },
            place: frame * self.flip(),
        })
    }

    /// Relative to the top left corner of its cell.
    pub fn in_cell(&self) -> Vec<TilePart> {
        let frame = self.frame_in_cell();
        let (drawn, mut parts) = (frame.transform_vector2(DVec2::ONE), self.parts(frame));
        for part in
            parts.iter_mut().filter(|part| part.look == Look::Plain && drawn.cmplt(LARGE * self.grid).all())
        {
            part.figures = vec![Figure::rectangle(DVec2::ZERO, self.grid)];
        }
        parts
    }

    /// In the frame of the object's layer, with the object's box and the frame of its picture there.
    pub fn as_object(&self, object: &Object) -> (Vec<TilePart>, Figure, DAffine2) {
        let size = DVec2::select(object.size().cmpeq(DVec2::ZERO), self.size(), object.size());
        let corner = DVec2::from(self.tileset.tileoffset) * size / self.size() - self.anchor() * size;
        let place = object.placement() * DAffine2::from_scale_angle_translation(size, 0.0, corner);
        let frame = place * self.fitted(size);
        (self.parts(frame), Figure::rectangle(DVec2::ZERO, DVec2::ONE).moved(place), frame)
    }

    /// Takes the unit square to the share of a `frame` of that size that the picture fills.
    fn fitted(&self, frame: DVec2) -> DAffine2 {
        if self.tileset.fillmode != "preserve-aspect-fit" {
            return DAffine2::IDENTITY;
        }
        let scale = frame.abs() / self.flip().transform_vector2(self.size()).abs();
        let share = scale.min_element() / scale;
        DAffine2::from_scale_angle_translation(share, 0.0, (1.0 - share) / 2.0)
    }

    /// `place` takes the unit square to where the flipped picture is drawn.
    fn parts(&self, place: DAffine2) -> Vec<TilePart> {
        let (labels, size) = (self.labels(), self.size());
        let place = place * self.flip() * DAffine2::from_scale(size.recip());
        let mut parts: Vec<TilePart> = Vec::new();
        for shape in self.tile().iter().flat_map(|tile| &tile.objectgroup).flat_map(|group| &group.objects) {
            let Some(figure) = shape.figure().map(|figure| figure.moved(place)) else { continue };
            let labels = shape.labels().inherit(&labels);
            match parts.last_mut().filter(|part| part.labels == labels) {
                Some(part) => part.figures.push(figure),
                None => parts.push(TilePart { labels, look: Look::Shaped, figures: vec![figure] }),
            }
        }
        if parts.is_empty() {
            let (look, figure) = match slope(&labels, size) {
                Some(slope) => (Look::Shaped, slope),
                None => (Look::Plain, Figure::rectangle(DVec2::ZERO, size)),
            };
            parts.push(TilePart { labels, look, figures: vec![figure.moved(place)] });
        }
        parts
    }

    fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.0.get(&self.id)
    }

    fn labels(&self) -> Labels {
        let own = self.tile().map(|tile| tile.properties.with_names([&*tile.kind, &tile.class]));
        let early = self.tileset.tileproperties.get(&self.id).map(|properties| properties.with_names([]));
        let ids = vec![format!("gid={}", self.gid & ID_BITS), format!("tile={}", self.id)];
        Labels { ids, ..own.unwrap_or_default().inherit(&early.unwrap_or_default()) }
    }

    /// Of its picture. In a collection of images each tile has its own.
    fn size(&self) -> DVec2 {
        let first = |sizes: [Option<f64>; 3], otherwise| {
            sizes.into_iter().flatten().find(|&size| size > 0.0).unwrap_or(otherwise)
        };
        let blank = Tile::default();
        let (tile, set) = (self.tile().unwrap_or(&blank), self.tileset);
        DVec2::new(
            first([tile.width, tile.imagewidth, set.tilewidth], self.grid.x),
            first([tile.height, tile.imageheight, set.tileheight], self.grid.y),
        )
    }

    /// Within the unit square. The diagonal flip, which swaps x and y, comes first.
    fn flip(&self) -> DAffine2 {
        let sign = |bit: u32| if self.gid & bit == 0 { 1.0 } else { -1.0 };
        let swap =
            if self.gid & DIAGONAL == 0 { DMat2::IDENTITY } else { DMat2::from_cols(DVec2::Y, DVec2::X) };
        let matrix = DMat2::from_diagonal(DVec2::new(sign(HORIZONTAL), sign(VERTICAL))) * swap;
        let middle = DVec2::splat(0.5);
        DAffine2::from_mat2_translation(matrix, middle - matrix * middle)
    }

    /// The point of the unit square that an object's position gives.
    fn anchor(&self) -> DVec2 {
        let (x, y) = match self.tileset.objectalignment.as_str() {
            "topleft" => (0.0, 0.0),
            "top" => (0.5, 0.0),
            "topright" => (1.0, 0.0),
            "left" => (0.0, 0.5),
            "center" => (0.5, 0.5),
            "right" => (1.0, 0.5),
            "bottom" => (0.5, 1.0),
            "bottomright" => (1.0, 1.0),
            _ => (0.0, 1.0),
        };
        DVec2::new(x, y)
    }
}

/// A floor that properties such as `slopeTopLeft` give, as the pixel row of each end.
fn slope(labels: &Labels, size: DVec2) -> Option<Figure> {
    let depth = |key: &str| {
        let is_key = |name: &str| name.to_lowercase().replace(['_', '-'], "").ends_with(key);
        let row: f64 = labels.properties.iter().find(|(name, _)| is_key(name))?.1.parse().ok()?;
        Some((row / (size.y - 1.0)).clamp(0.0, 1.0) * size.y).filter(|depth| depth.is_finite())
    };
    let (left, right) = (depth("slopetopleft")?, depth("slopetopright")?);
    Some(Figure::Polygon(vec![
        DVec2::new(0.0, left),
        DVec2::new(size.x, right),
        size,
        DVec2::new(0.0, size.y),
    ]))
}
