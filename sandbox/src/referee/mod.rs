//! Judges every tick of a recording in `f64`, from positions, inputs and the level's geometry.
//!
//! Its geometry is its own, and shares no code with the controllers. Each rule answers pass, fault or
//! not judged, so that a count of no faults can be told from a rule that never looked.

mod dim2;
mod dim3;
mod fault;
mod gait;
mod impetus;
mod ruling;
mod shuttle;

pub(crate) use fault::Fault;
pub(crate) use ruling::Coverage;

use crate::controllers::{Entrant, Setup};
use crate::record::Recording;
use ruling::{Answers, Ruling};
use surefoot_scenes::FaultKind;

/// The core is the character shrunk by at least this many metres on every side.
const CORE_INSET: f64 = 0.02;
/// Seconds in which a character that starts inside a solid must leave it.
const SPAWN_GRACE: f64 = 0.25;

/// The rules of one dimension, with what they remember of earlier ticks.
trait Rules: Send {
    /// Asks each rule about `tick`. Ticks come in order, from 1.
    fn examine(&mut self, recording: &Recording, tick: usize, rule: &mut dyn FnMut(FaultKind, Ruling<Fault>));

    /// It is known once the first tick has been examined.
    fn started_inside(&self) -> bool;
}

/// Follows one recording as it grows.
pub(crate) struct Referee {
    rules: Box<dyn Rules>,
    /// Of the tick before.
    answers: Answers,
    /// In order of tick. A fault that lasts is listed once, at its first tick.
    pub faults: Vec<Fault>,
    pub coverage: Coverage,
}

impl Referee {
    pub fn new(entrant: &Entrant) -> Self {
        let rules: Box<dyn Rules> = match &entrant.setup {
            Setup::Dim2(terrain, plug) => {
                let settings = plug.settings(&entrant.tuning);
                Box::new(dim2::Judge::new(terrain, &settings, (plug.allowance)(&settings), entrant))
            }
            Setup::Dim3(terrain, _) => {
                Box::new(dim3::Judge::new(terrain, entrant.tuning.settings(), entrant.edition))
            }
        };
        Self { rules, answers: Answers::default(), faults: Vec::new(), coverage: Coverage::default() }
    }

    /// Judges the ticks of `recording` that it has not yet seen.
    pub fn catch_up(&mut self, recording: &Recording) {
        for tick in self.coverage.ticks() as usize + 1..=recording.last_tick() {
            self.judge(recording, tick);
        }
    }

    /// Goes on as if `past` had been the run so far, but keeps the faults of the real one.
    #[cfg(feature = "gui")]
    pub fn adopt_history(&mut self, entrant: &Entrant, past: &Recording) {
        let mut other = Self::new(entrant);
        other.catch_up(past);
        (self.rules, self.answers) = (other.rules, other.answers);
    }

    /// Whether the run began inside a solid.
    pub fn started_inside(&self) -> bool {
        self.rules.started_inside()
    }

    fn judge(&mut self, recording: &Recording, tick: usize) {
        let mut answers = Answers::default();
        let is_speed_known = !recording.frames[tick].has_own_motor;
        let mut rule = |kind, ruling| {
            let needs_speed = matches!(kind, FaultKind::Snag | FaultKind::Pop);
            let ruling = if needs_speed && !is_speed_known { Ruling::NotJudged } else { ruling };
            answers.note(kind, &ruling);
            if let Ruling::Fault(fault) = ruling {
                self.faults.extend((!self.answers.has_fault(kind)).then_some(fault));
            }
        };
        let [before, now] = [tick - 1, tick].map(|tick| recording.frames[tick].feet);
        let has_panicked = recording.frames[tick].has_panicked;
        let non_finite = (has_panicked || !now.is_finite()).then(|| Fault {
            kind: FaultKind::NonFinite,
            tick,
            place: Some(before).filter(|feet| feet.is_finite()).unwrap_or_default(),
            size: 0.0,
            sentence: match has_panicked {
                true => "panicked, and gave no position".to_owned(),
                false => "its position is no longer a finite number".to_owned(),
            },
        });
        rule(FaultKind::NonFinite, non_finite.into());
        if before.is_finite() && now.is_finite() && !has_panicked {
            self.rules.examine(recording, tick, &mut rule);
        }
        self.coverage.add_tick(&answers);
        self.answers = answers;
    }
}
