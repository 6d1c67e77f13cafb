//! Hazards, springs, checkpoints and goals.

use super::grid::{self, Drawn};
use super::outline::{rounded, shifted};
use super::{Builder, Refusal, require_in_range};
use crate::import::guess::{Choice, part_of};
use crate::import::plan::{Cell, Item, Layer, Look, Place};
use crate::{Bounds, Goal, Shape, Spring, Tile, Treatment, limits};
use glam::{DVec2, DVec3};

/// Only the game knows how hard its springs are. This throws the default character a little over twice as high as it jumps.
const SPRING: DVec3 = DVec3::new(0.0, 30.0, 0.0);
/// Metres from the middle of its lower edge within which a goal is reached.
const GOAL_WITHIN: f64 = 1.0;

impl Builder<'_> {
    /// One that cannot be used is left out, with a warning: the terrain is of use without it.
    pub(super) fn add_zones(&mut self, layer: &Layer, choices: &[Choice]) {
        for (item, &Choice { treatment, .. }) in layer.items.iter().zip(choices) {
            let is_zone = !treatment.is_terrain() && !matches!(treatment, Treatment::Spawn | Treatment::Skip);
            if let Some(Err(Refusal { cause, .. })) = is_zone.then(|| self.add_zone(layer, item, treatment)) {
                self.report.warnings.push(format!("a {} was left out: {cause}", treatment.name()));
            }
        }
    }

    fn add_zone(&mut self, layer: &Layer, item: &Item, treatment: Treatment) -> Result<(), Refusal> {
        let title = format!("{}/{}", layer.title, part_of(layer, item));
        for shape in self.shapes_of_zone(layer, item, &title)? {
            let mut bounds @ Bounds { min, max } = shape.bounds();
            require_in_range([min, max], &title)?;
            self.pieces += shape.most_pieces();
            if self.pieces > limits::PIECES {
                return Err(Refusal {
                    cause: format!("the level is over the limit of {} pieces", limits::PIECES),
                    fix: String::new(),
                });
            }
            let zones = &mut self.level.zones;
            match treatment {
                Treatment::Spring => zones.springs.push(Spring { shape, velocity: SPRING }),
                Treatment::Checkpoint => zones.checkpoints.push(shape),
                Treatment::Goal => {
                    let goal = Goal::new(
                        item.labels.names.first().unwrap_or(&layer.title),
                        rounded(bounds.center().with_y(min.y)),
                    );
                    bounds = Bounds::around([goal.at]);
                    self.level.goals.push(Goal { within: GOAL_WITHIN, is_checked: false, ..goal });
                }
                _ => zones.hazards.push(shape),
            }
            self.level.imported.add(bounds);
        }
        Ok(())
    }

    /// Whole cells are joined, since a zone has no seams to keep. A point is a tile's size.
    fn shapes_of_zone(&mut self, layer: &Layer, item: &Item, title: &str) -> Result<Vec<Shape>, Refusal> {
        let (mut own, to_metres) = (Vec::new(), self.to_metres);
        for figure in &item.figures {
            own.extend(self.shapes(&figure.moved(to_metres), title)?);
        }
        let place = |pixels| rounded(to_metres.transform_point2(pixels));
        let between = |corners: [DVec2; 2]| {
            let Bounds { min, max } = Bounds::around(corners);
            Shape::Box { min, max }
        };
        Ok(match &item.place {
            &Place::Object { feet, .. } if own.is_empty() => vec![between(
                [DVec2::new(-0.5, 0.0), DVec2::new(0.5, 1.0)].map(|corner| place(feet) + corner),
            )],
            Place::Object { .. } => own,
            Place::Cells(cells) if item.look == Look::Plain => {
                let of_sheet = |cells: &[Cell]| {
                    let (blocks, sheet) = (
                        grid::rectangles(
                            cells.iter().map(|cell| Drawn { at: cell.at, tile: Tile::Full }).collect(),
                        ),
                        cells[0].sheet,
                    );
                    let corners =
                        blocks.into_iter().map(move |block| [block.at, block.at.saturating_add(block.size)]);
                    corners.map(move |corners| {
                        between(corners.map(|at| place(layer.corner(Cell { sheet, at }))))
                    })
                };
                cells.chunk_by(|a, b| a.sheet == b.sheet).flat_map(of_sheet).collect()
            }
            Place::Cells(cells) => {
                let all = cells
                    .iter()
                    .flat_map(|&cell| own.iter().map(move |shape| shifted(shape, place(layer.corner(cell)))));
                all.take(limits::PIECES + 1).collect()
            }
        })
    }
}
