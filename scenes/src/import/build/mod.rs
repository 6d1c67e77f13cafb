//! Turns the items that were taken into solids: one tile to a metre, with y up.
//!
//! The editor's origin stays the origin, so row 27 lies between y = -27 and y = -28.

mod cells;
mod grid;
mod ground;
mod markers;
mod outline;
mod spawn;
mod zones;

use super::guess::Choice;
use super::plan::{Content, Figure, Item, Layer, Place, Plan};
use super::{Report, Treatment};
use crate::scene::Extras;
use crate::{Bounds, Level2d, Shape, Solid, limits};
use glam::{DAffine2, DVec2};
use std::sync::Arc;

/// Why a level gives no scene.
pub(super) struct Refusal {
    pub cause: String,
    pub fix: String,
}

/// A level so far.
struct Builder<'a> {
    /// From the editor's pixels.
    to_metres: DAffine2,
    merges: bool,
    level: Level2d,
    pieces: usize,
    report: &'a mut Report,
}

/// An item that was taken, and what for.
type Taken<'a> = (&'a Item, Treatment);

pub(super) fn level(
    plan: &Plan,
    choices: &[Vec<Choice>],
    merges: bool,
    report: &mut Report,
) -> Result<Level2d, Refusal> {
    let layers: Vec<_> = plan
        .layers
        .iter()
        .zip(choices)
        .map(|(layer, choices)| (layer, taken(layer, choices, |_| true)))
        .collect();
    let tile = tile_size(plan, &layers);
    if tile.x != tile.y {
        report.warnings.push(format!(
            "tiles of {}×{} pixels became square metres, which changes slopes",
            tile.x, tile.y
        ));
    }
    let to_metres = DAffine2::from_scale(DVec2::new(1.0, -1.0) / tile);
    let mut builder = Builder { to_metres, merges, level: Level2d::default(), pieces: 0, report };
    for (layer, choices) in plan.layers.iter().zip(choices) {
        for hurts in [false, true] {
            let (taken, before) =
                (taken(layer, choices, |choice| choice.hurts == hurts), builder.level.solids.len());
            builder.add_objects(layer, &taken)?;
            builder.add_cells(layer, &taken)?;
            builder.level.solids[before..].iter_mut().for_each(|solid| solid.hazard = hurts);
        }
    }
    plan.layers.iter().zip(choices).for_each(|(layer, choices)| builder.add_zones(layer, choices));
    if builder.level.solids.iter().all(has_only_ladders) {
        let cause = format!("nothing in it was taken as solid; {}", builder.report.layer_list());
        return Err(Refusal {
            cause,
            fix: "name the ground with `surefoot import LEVEL --solid LAYER`".to_owned(),
        });
    }
    builder.level.spawn = spawn::choose(plan, choices, &builder.level, to_metres, builder.report);
    builder.report.transform(to_metres);
    let markers = markers::of(plan, choices, to_metres, |it| !it.is_terrain() && it != Treatment::Spawn);
    builder.level.imported.extras =
        Some(Arc::new(Extras { markers, warnings: builder.report.warnings.clone() }));
    builder.report.skipped = markers::of(plan, choices, to_metres, |it| it == Treatment::Skip);
    Ok(builder.level)
}

/// The terrain of `layer` that `counts`.
fn taken<'a>(layer: &'a Layer, choices: &[Choice], counts: impl Fn(&Choice) -> bool) -> Vec<Taken<'a>> {
    let all =
        layer.items.iter().zip(choices).filter(|(_, choice)| choice.treatment.is_terrain() && counts(choice));
    all.map(|(item, choice)| (item, choice.treatment)).collect()
}

/// The cell of the layer with the most cells taken: LDtk's layers each have their own.
fn tile_size(plan: &Plan, layers: &[(&Layer, Vec<Taken<'_>>)]) -> DVec2 {
    let grids = layers.iter().filter(|(layer, taken)| layer.content != Content::Objects && !taken.is_empty());
    let cells = |taken: &[Taken<'_>]| taken.iter().map(|(item, _)| item.count()).sum::<usize>();
    grids.max_by_key(|(_, taken)| cells(taken)).map_or(plan.tile, |(layer, _)| layer.cell)
}

fn has_only_ladders(solid: &Solid) -> bool {
    use crate::Tile::{Empty, Ladder};
    matches!(&solid.shape, Shape::Tiles { rows, .. } if rows.iter().flatten().all(|tile| matches!(tile, Empty | Ladder)))
}

impl Builder<'_> {
    fn add_objects(&mut self, layer: &Layer, taken: &[Taken<'_>]) -> Result<(), Refusal> {
        for &(item, treatment) in taken {
            let Place::Object { title, path, .. } = &item.place else { continue };
            let path: Vec<_> =
                path.iter().map(|&stop| outline::rounded(self.to_metres.transform_vector2(stop))).collect();
            require_in_range(path.iter().copied(), title)?;
            for figure in &item.figures {
                for shape in self.shapes(&figure.moved(self.to_metres), title)? {
                    if let Some(solid) = self.add(layer, title.clone(), shape, treatment)? {
                        solid.route.path = path.iter().map(|stop| stop.extend(0.0)).collect();
                    }
                }
            }
        }
        Ok(())
    }

    /// The shapes of a figure in metres. One that cannot be used is left out, with a warning.
    fn shapes(&mut self, figure: &Figure, title: &str) -> Result<Vec<Shape>, Refusal> {
        require_in_range(figure.points(), title)?;
        let outlined = outline::shapes(figure).map_err(|cause| Refusal {
            cause: format!("`{title}` {cause}"),
            fix: "split it into several shapes".to_owned(),
        })?;
        self.report.warnings.extend(outlined.remark.map(|remark| format!("`{title}` {remark}")));
        Ok(outlined.shapes)
    }

    /// Adds a solid and returns it, unless it is a ladder's box.
    fn add(
        &mut self,
        layer: &Layer,
        name: String,
        shape: Shape,
        treatment: Treatment,
    ) -> Result<Option<&mut Solid>, Refusal> {
        let bounds = shape.bounds();
        require_in_range([bounds.min, bounds.max], &name)?;
        self.pieces += shape.most_pieces();
        if self.pieces > limits::PIECES {
            let cause = format!("its solids are over the limit of {} pieces", limits::PIECES);
            return Err(Refusal { cause, fix: "import it with --merge, or split the level".to_owned() });
        }
        if treatment == Treatment::Ladder {
            self.level.ladders.push(ladder_around(bounds));
            self.level.imported.add(ladder_around(bounds));
            return Ok(None);
        }
        let one_way = treatment == Treatment::OneWay;
        self.level.solids.push(Solid {
            name: Some(name),
            layer: layer.title.clone(),
            one_way,
            ..Solid::new(shape)
        });
        Ok(self.level.solids.last_mut())
    }
}

/// A ladder that is drawn as a line is a tile wide.
fn ladder_around(Bounds { min, max }: Bounds) -> Bounds {
    let growth = DVec2::select(min.cmpeq(max), DVec2::splat(0.5), DVec2::ZERO);
    Bounds { min: min - growth, max: max + growth }
}

fn require_in_range(points: impl IntoIterator<Item = DVec2>, title: &str) -> Result<(), Refusal> {
    // Less a little, for the spawn above it and a ladder's width.
    let reach = DVec2::splat(limits::COORDINATE - ground::LONGEST_FALL);
    points.into_iter().all(|point| point.abs().cmple(reach).all()).then_some(()).ok_or_else(|| Refusal {
        cause: format!("`{title}` lies past the limit of {} tiles from the origin", limits::COORDINATE),
        fix: "move it nearer, or delete it".to_owned(),
    })
}
