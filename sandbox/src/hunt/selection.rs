//! Which sightings become findings. The commonest fault would otherwise fill every place.

use super::shrink::shrink;
use super::trial::Sighting;
use super::{Finding, Hunt, Progress};
use rayon::prelude::*;
use std::mem::{Discriminant, discriminant};
use surefoot_scenes::{Level, Shape, Shape3d};

/// At most this many sightings are shrunk for each finding that is kept.
pub(super) const TRIES: usize = 4;

/// Shrinks `sightings` of one kind, earliest first, until enough differ. If too few do, alike ones make
/// up the number.
pub(super) fn findings(hunt: &Hunt, sightings: &[Sighting], progress: &Progress) -> Vec<Finding> {
    let (mut seen, mut distinct, mut alike) = (Vec::new(), Vec::new(), Vec::new());
    for batch in sightings.chunks(hunt.keep) {
        let shrunk: Vec<_> = batch.par_iter().map(|sighting| shrink(hunt, sighting, progress)).collect();
        for finding in shrunk {
            let likeness = Likeness::of(&finding);
            if seen.contains(&likeness) {
                alike.push(finding);
            } else {
                seen.push(likeness);
                distinct.push(finding);
            }
        }
        if distinct.len() >= hunt.keep || !progress.may_shrink() {
            break;
        }
    }
    distinct.into_iter().chain(alike).take(hunt.keep).collect()
}

/// A finding without its numbers.
#[derive(PartialEq)]
struct Likeness {
    words: String,
    solids: Vec<Sort>,
}

/// A solid without its numbers.
#[derive(PartialEq)]
enum Sort {
    Dim2 { shape: Discriminant<Shape>, one_way: bool, moves: bool },
    Dim3 { shape: Discriminant<Shape3d>, moves: bool },
}

impl Likeness {
    fn of(Finding { scene, fault }: &Finding) -> Self {
        let solids =
            match &scene.level {
                Level::Dim2(level) => Vec::from_iter(level.solids.iter().map(|solid| Sort::Dim2 {
                    shape: discriminant(&solid.shape),
                    one_way: solid.one_way,
                    moves: solid.moves(),
                })),
                Level::Dim3(level) => Vec::from_iter((level.solids.iter()).map(|solid| Sort::Dim3 {
                    shape: discriminant(&solid.shape),
                    moves: solid.route.moves(),
                })),
            };
        Self { words: fault.sentence.replace(char::is_numeric, ""), solids }
    }
}
