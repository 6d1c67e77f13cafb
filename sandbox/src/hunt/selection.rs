//! Which raw findings are kept. The commonest fault would otherwise fill every place.

use super::shrink::shrink;
use super::trial::RawFinding;
use super::{Finding, Hunt, Progress};
use crate::slices;

/// At most this many raw findings are shrunk for each finding that is kept.
pub(super) const TRIES: usize = 4;

/// Shrinks `raw` findings of one kind, earliest first, until enough differ. If too few do, alike ones make
/// up the number.
pub(super) async fn findings(raw: &[RawFinding], hunt: &Hunt, progress: &Progress) -> Vec<Finding> {
    let keep = hunt.keep;
    let (mut seen, mut distinct, mut alike) = (Vec::new(), Vec::new(), Vec::new());
    for batch in raw.chunks(keep) {
        let shrunk = slices::map(batch.iter().collect(), async |raw| shrink(raw, hunt, progress).await);
        for finding in shrunk.await {
            let likeness = Likeness::of(&finding);
            if seen.contains(&likeness) {
                alike.push(finding);
            } else {
                seen.push(likeness);
                distinct.push(finding);
            }
        }
        if distinct.len() >= keep || !progress.may_shrink() {
            break;
        }
    }
    distinct.into_iter().chain(alike).take(keep).collect()
}

/// A finding without its numbers.
#[derive(PartialEq)]
struct Likeness {
    words: String,
    /// The keys of its file that make its solids what they are.
    keys: Vec<&'static str>,
}

impl Likeness {
    fn of(Finding { scene, fault, .. }: &Finding) -> Self {
        const TELLING: [&str; 13] = [
            "box",
            "polygon",
            "polyline",
            "circle",
            "tiles",
            "hull",
            "cylinder",
            "mesh",
            "one_way",
            "path",
            "spin",
            "[[walker]]",
            "[[crate]]",
        ];
        let text = scene.to_toml();
        let keys = text.lines().filter_map(|line| TELLING.into_iter().find(|key| line.starts_with(key)));
        Self { words: fault.sentence.replace(char::is_numeric, ""), keys: keys.collect() }
    }
}
