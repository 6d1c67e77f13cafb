//! The words and numbers that go with a view.

use super::{Actor, Color, Palette};
use crate::controllers::Feature;
use crate::record::Frame;
use crate::referee::Fault;
use crate::verdict::Verdict;
use surefoot_controller::dim3::State;

/// What a controller reports on one tick.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Readout {
    /// Each contact flag's name, and whether it is set.
    pub flags: Vec<(&'static str, bool)>,
    pub speed: String,
    /// Such as "airborne" or "slope 30°".
    pub activity: String,
}

impl Readout {
    pub fn of(actor: Actor<'_>) -> Self {
        let (frame, claims) = (actor.frame(), actor.frame().claims);
        let flags = if actor.entrant.spec.is_3d() {
            let hangs = actor.entrant.features.contains(&Feature::LedgeHangs);
            let states = State::ALL
                .iter()
                .filter(|&&state| hangs || state != State::Hanging)
                .map(|&state| (state.name(), state == frame.state()));
            states.chain([("grounded", claims.grounded), ("crushed", claims.crushed)]).collect()
        } else {
            vec![
                ("below", claims.grounded),
                ("above", claims.above),
                ("left", claims.left),
                ("right", claims.right),
                ("climbing", claims.uphill),
                ("descending", claims.downhill),
                ("sliding", claims.sliding),
            ]
        };
        let refusal =
            frame.climb.as_ref().and_then(|climb| climb.refusal).map(|refusal| format!(", {refusal}"));
        let speed = format!("{:.2} m/s", actor.recording.speed(actor.tick));
        Self { flags, speed, activity: doing(frame) + &refusal.unwrap_or_default() }
    }
}

/// What the character is doing, in a few words. On a wall or in a mantle, that is the animation output.
fn doing(frame: &Frame) -> String {
    let animation = frame.climb.as_ref().map(|climb| climb.animation).unwrap_or_default();
    match frame.state() {
        State::OnWall if animation.climb_rate == 0.0 => "climb rate 0".to_owned(),
        State::OnWall => format!("climb rate {:+}", animation.climb_rate),
        State::Mantling => format!("mantle {:.0}%", 100.0 * animation.mantle_progress),
        State::Hanging => "hanging".to_owned(),
        _ if frame.claims.crushed => "crushed".to_owned(),
        _ if frame.claims.crouched => "crouched".to_owned(),
        _ if frame.claims.on_ladder => "on a ladder".to_owned(),
        _ => frame.slope().map_or("airborne".to_owned(), |slope| format!("slope {slope:.0}°")),
    }
}

/// How a controller is doing: a headline and, if it is bad news, why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub headline: String,
    pub reason: Option<String>,
}

impl Standing {
    /// By the referee alone, which has found `faults`.
    pub fn so_far(faults: &[Fault]) -> Self {
        let headline = match faults.len() {
            0 => "no faults".to_owned(),
            1 => "1 fault".to_owned(),
            count => format!("{count} faults"),
        };
        Self {
            headline,
            reason: faults.last().map(|fault| format!("tick {}: {}: {fault}", fault.tick, fault.kind)),
        }
    }

    /// That of a guest that has stopped answering, or that does not claim what the scene needs.
    #[cfg(feature = "gui")]
    pub fn unjudged(run: &crate::run::Run) -> Option<Self> {
        let stopped = run
            .trouble()
            .map(|trouble| ("stopped", format!("Stopped {trouble}\nPress R to start it again.")));
        let (headline, reason) =
            stopped.or(run.skipped().map(|reason| ("not judged", format!("Not judged: {reason}."))))?;
        Some(Self { headline: headline.to_owned(), reason: Some(reason) })
    }

    /// The verdict on a run of the scene's whole script.
    pub fn of_script(verdict: &Verdict) -> Self {
        let reason = verdict.reason();
        let headline = match (&reason, verdict.is_known_failing()) {
            (None, _) => "passes",
            (Some(_), true) => "known to fail",
            (Some(_), false) => "fails",
        };
        Self { headline: headline.to_owned(), reason }
    }

    pub fn color(&self, palette: &Palette) -> Color {
        if self.reason.is_none() { palette.good } else { palette.bad }
    }
}
