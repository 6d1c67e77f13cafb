//! One finding of the referee.

use surefoot_controller::glam::DVec3;
use surefoot_scenes::FaultKind;

/// Something that a controller did wrong. Its `Display` is one plain sentence.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    /// The tick on which it began.
    pub tick: usize,
    /// Where the feet were; z is 0 in 2D.
    pub place: DVec3,
    /// How bad it was, in metres.
    pub size: f64,
    pub sentence: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.sentence)
    }
}
