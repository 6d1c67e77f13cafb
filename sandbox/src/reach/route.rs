//! A route as a scene.

use super::player::{Buttons, Player, Stepper, Target};
use super::timing::Jump;
use crate::controllers::{Entrant, Spec};
use crate::run::Run;
use crate::verdict::Verdict;
use std::fmt;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Expectation, Range, Scene, When};

/// Seconds by which a route's last input may be cut short or held on, to end at rest on its target.
const RUN_OUT: f64 = 1.0;

/// Inputs that have been replayed, and get to a target.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    /// The level, with the route as its script and the arrival as its expectation. It passes `check`.
    pub scene: Scene,
    /// Where the feet end.
    pub end: DVec2,
    pub jumps: usize,
    pub hardest: Option<Jump>,
}

impl Route {
    /// Writes `inputs` into a copy of `original` and runs that. `None` if it does not end at `target`.
    pub(super) fn replay(
        original: &Scene,
        entrant: &Entrant,
        target: Target,
        inputs: &[Buttons],
        hardest: Option<Jump>,
    ) -> Option<Self> {
        let (mut scene, terrain) = (scripted(entrant.alone_in(original), target, inputs), entrant.terrain());
        let play = |scene: &Scene, spec| Some(Run::scripted(&Entrant::new(&terrain, scene, spec)?, scene));
        let run = play(&scene, entrant.spec)?;
        let end = Some(run.recording().last().feet.truncate())
            .filter(|end| end.distance(target.at) <= target.within)?;
        for fault in run.faults() {
            if !scene.allow_faults.contains(&fault.kind) {
                scene.allow_faults.push(fault.kind);
            }
        }
        let passes = |name: &String| {
            Spec::named(name)
                .and_then(|spec| play(&scene, spec))
                .is_some_and(|run| Verdict::of(&scene, &run).passed())
        };
        let (own, usual) = (entrant.to_string(), original.default_names());
        let others = usual.iter().filter(|&name| *name != own && passes(name)).cloned();
        // A scene file cannot name a guest.
        let compared: Vec<_> =
            (!entrant.spec.is_guest()).then(|| own.clone()).into_iter().chain(others).collect();
        let is_as_before = compared.len() == usual.len() && usual.contains(&own);
        scene.set_compared_names(if is_as_before { original.compared_names() } else { compared });
        let jumps = inputs.chunk_by(|a, b| a.jump == b.jump).filter(|held| held[0].jump).count();
        let mut route = Self { scene, end, jumps, hardest };
        route.scene.about = format!("A route for {entrant}: {route}.");
        Some(route)
    }
}

/// `scene` with `inputs` as its script, and expecting nothing but to end at `target`.
fn scripted(mut scene: Scene, target: Target, inputs: &[Buttons]) -> Scene {
    scene.name = format!("{}: to {}", scene.name, super::point(target.at));
    scene.set_script(&inputs.iter().map(|buttons| buttons.held()).collect::<Vec<_>>());
    // Rounding drops the noise that `f64` adds to a sum of short decimals.
    let tidy = |number: f64| (number * 1e9).round() / 1e9;
    let around =
        |middle| Some(Range { min: tidy(middle - target.within), max: tidy(middle + target.within) });
    let mut arrival = Expectation::new(When::At(scene.duration));
    (arrival.x, arrival.y) = (around(target.at.x), around(target.at.y));
    scene.expectations = vec![arrival];
    scene
}

/// The last leg of a route, from `player`, with the ending that comes to rest nearest to `target`, if any does.
pub(super) fn brought_to_rest(
    stepper: &mut Stepper<'_>,
    mut player: Player,
    leg: &[Buttons],
    target: Target,
) -> Option<Vec<Buttons>> {
    let last_held = leg.chunk_by(PartialEq::eq).next_back()?;
    let run_out = stepper.space.ticks(RUN_OUT);
    let earliest = leg.len() - (last_held.len() - 1).min(run_out);
    let longest = [leg, &vec![last_held[0]; run_out]].concat();
    let tap = stepper.tap_ticks();
    let mut endings = Vec::new();
    for (ticks, &buttons) in (1..).zip(&longest) {
        if stepper.step(&mut player, buttons).is_none() {
            break;
        }
        let brake = Buttons::steering(-player.character.velocity().x.signum() as i8);
        for braking in [0, tap, 2 * tap].into_iter().filter(|_| ticks >= earliest) {
            let mut resting = player.clone();
            let coasting = stepper.stop(&mut resting, brake, braking);
            let miss = resting.feet().distance(target.at);
            let ending = |coasting| [vec![brake; braking], vec![Buttons::default(); coasting]].concat();
            endings.extend(
                coasting
                    .filter(|_| miss < target.within)
                    .map(|coasting| (braking, miss, ticks, ending(coasting))),
            );
        }
    }
    let (.., ticks, ending) = endings.into_iter().min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
    Some([&longest[..ticks], &ending].concat())
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (changes, jumps) =
            (super::count(self.scene.inputs.len(), "change"), super::count(self.jumps, "jump"));
        write!(f, "{:.2} s, {changes} of input, {jumps}", self.scene.duration)?;
        self.hardest.map_or(Ok(()), |Jump { from, window, is_open_ended }| {
            let at_least = if is_open_ended { "at least " } else { "" };
            let (from, window) = (super::point(from), super::count(window, "tick"));
            write!(f, "; the hardest, from {from}, has a window of {at_least}{window}")
        })
    }
}
