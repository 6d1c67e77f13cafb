//! What is doubtful about a scene that is valid.

use super::{Level, Scene};
use crate::limits;

impl Scene {
    /// Each as a sentence.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        let (furthest, mut warnings) = match &self.level {
            Level::Dim2(level) => {
                let corners =
                    level.solids.iter().map(|solid| solid.shape.bounds()).flat_map(|it| [it.min, it.max]);
                (
                    corners.chain([level.spawn]).map(|at| at.abs().max_element()).fold(0.0, f64::max),
                    Vec::new(),
                )
            }
            #[cfg(feature = "3d")]
            Level::Dim3(level) => {
                let corners = level.solids.iter().flat_map(|solid| solid.shape.bounds());
                let meshes = level.solids.iter().filter_map(|it| it.shape.mesh());
                let doubts: std::collections::BTreeSet<_> = meshes.flat_map(super::Mesh::warnings).collect();
                (
                    corners.chain([level.spawn]).map(|at| at.abs().max_element()).fold(0.0, f64::max),
                    Vec::from_iter(doubts),
                )
            }
        };
        if let Some(link) = self.link() {
            let stale = link
                .report
                .unmatched
                .iter()
                .map(|selector| format!("the override `{selector}` names nothing"));
            warnings.extend(
                stale
                    .chain(link.report.warnings.iter().cloned())
                    .map(|warning| format!("in `{}`, {warning}", link.file)),
            );
        }
        if furthest > limits::TRUSTED_COORDINATE {
            warnings.push(format!(
                "it reaches {:.0} km from the origin; beyond {:.0} km rapier's f32 coordinates are too coarse, and any controller may show faults there",
                furthest / 1000.0,
                (limits::TRUSTED_COORDINATE / 1000.0).floor()
            ));
        }
        warnings
    }
}
