//! How forgiving the jumps of a leg are.

use super::player::{Buttons, Player, Spot, Stepper, Target};
use super::search::Leg;
use surefoot_controller::glam::DVec2;

/// Seconds by which a press is moved each way. A jump that survives all of that is easy.
const WIDEST_SHIFT: f64 = 0.25;
/// Seconds for which the last input of a retimed leg is held on, for it to land.
const GRACE: f64 = 0.5;

/// One press of jump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Jump {
    /// Where the feet are when it is pressed.
    pub from: DVec2,
    /// On how many ticks running it can be pressed, with all that follows it moved along, and still arrive.
    pub window: usize,
    /// The window is wider than was measured.
    pub is_open_ended: bool,
}

/// A leg with each jump in the middle of its window.
#[derive(Clone, Debug)]
pub(super) struct Timed {
    pub leg: Leg,
    pub hardest: Option<Jump>,
}

impl Timed {
    /// The window of its hardest jump; without a jump, the widest there can be.
    pub fn ease(&self) -> usize {
        self.hardest.map_or(usize::MAX, |jump| jump.window)
    }
}

/// Measures and centres each jump of `leg`, which starts at `start`.
pub(super) fn time(stepper: &mut Stepper<'_>, targets: &[Target], start: Player, mut leg: Leg) -> Timed {
    let widest = stepper.space.ticks(WIDEST_SHIFT);
    let (mut hardest, mut player, mut played): (Option<Jump>, _, _) = (None, start.clone(), 0);
    let mut next = 0;
    while let Some(press) = next_press(start.held, &leg.inputs, next) {
        // The ticks before the press that hold the same are the ones to add to, or to take from.
        let lead_in = if press > 0 {
            leg.inputs[press - 1]
        } else {
            Buttons { jump: false, dash: false, ..start.held }
        };
        let same = leg.inputs[played..press].iter().rev().take_while(|&&held| held == lead_in).count();
        let was_down = if press > same { leg.inputs[press - same - 1].jump } else { start.held.jump };
        let room = same.saturating_sub(usize::from(was_down)).min(widest);
        for &buttons in &leg.inputs[played..press - room] {
            stepper.step(&mut player, buttons);
        }
        played = press - room;
        let mut shifted = |lead: usize| {
            let inputs = std::iter::repeat_n(lead_in, lead).chain(leg.inputs[press..].iter().copied());
            arrival(stepper, targets, player.clone(), &leg, inputs)
        };
        let early = (0..room).rev().take_while(|&lead| shifted(lead).is_some()).count();
        let late = (room + 1..=room + widest).take_while(|&lead| shifted(lead).is_some()).count();
        let middle = if early == room && late == widest { room } else { room - early + (early + late) / 2 };
        if let Some(rest) = shifted(middle).filter(|rest| rest.len() > middle) {
            leg.inputs.splice(played.., rest);
            next = played + middle + 1;
        } else {
            next = press + 1;
        }
        for &buttons in &leg.inputs[played..next - 1] {
            stepper.step(&mut player, buttons);
        }
        played = next - 1;
        let jump =
            Jump { from: player.feet(), window: early + late + 1, is_open_ended: early.max(late) == widest };
        hardest = hardest.filter(|hardest| hardest.window <= jump.window).or(Some(jump));
    }
    Timed { leg, hardest }
}

/// The first tick from `from` on which jump goes down.
fn next_press(before: Buttons, inputs: &[Buttons], from: usize) -> Option<usize> {
    let was_down = |tick: usize| tick.checked_sub(1).map_or(before.jump, |last| inputs[last].jump);
    (from..inputs.len()).find(|&tick| inputs[tick].jump && !was_down(tick))
}

/// As much of `inputs`, and of holding on after them, as takes `player` to where `leg` ends.
fn arrival(
    stepper: &mut Stepper<'_>,
    targets: &[Target],
    mut player: Player,
    leg: &Leg,
    inputs: impl Iterator<Item = Buttons>,
) -> Option<Vec<Buttons>> {
    let grace = std::iter::repeat_n(*leg.inputs.last()?, stepper.space.ticks(GRACE));
    let mut played = Vec::new();
    for buttons in inputs.chain(grace) {
        stepper.step(&mut player, buttons)?;
        played.push(buttons);
        if player.is_at(stepper.space, targets, leg.to) {
            return match leg.to {
                Spot::Place(place) if !leg.is_in_passing => {
                    stepper.can_stay(&player, place).then_some(played)
                }
                _ => Some(played),
            };
        }
    }
    None
}
