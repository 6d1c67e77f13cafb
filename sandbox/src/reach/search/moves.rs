//! What a player might do next.

use crate::reach::level::SearchSpace;
use crate::reach::player::{Buttons, Player};

/// A change of input.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub buttons: Buttons,
    /// Jump is pressed afresh, rather than kept down.
    pub presses: bool,
}

/// Replaces `moves` with all that are open to `player`, the plainest first.
pub(super) fn list(space: &SearchSpace, player: &Player, moves: &mut Vec<Move>) {
    let (held, feet) = (player.held, player.feet());
    let ways = match held.x {
        0 => [0, 1, -1],
        heading => [heading, 0, -heading],
    };
    let hold = |buttons| Move { buttons, presses: false };
    let press =
        |y| ways.map(|x| Move { buttons: Buttons { y, jump: true, ..Buttons::steering(x) }, presses: true });
    moves.clear();
    if held.jump && player.character.velocity().y > 0.0 {
        moves.extend(ways.map(|x| hold(Buttons { jump: true, ..Buttons::steering(x) })));
    }
    moves.extend(ways.map(|x| hold(Buttons::steering(x))));
    if space.is_at_ladder(feet) {
        moves.extend([1, -1].map(|y| hold(Buttons { y, ..Buttons::default() })));
    }
    if player.airborne <= space.coyote_ticks
        || player.can_jump_off_wall(space)
        || player.air_jumps_left(space) > 0
    {
        moves.extend(press(0));
    }
    if player.is_grounded() && space.is_at_one_way(feet) {
        moves.extend(press(-1));
    }
    if player.dashes_left(space) > 0 && !player.character.is_dashing() {
        moves.extend(
            ways.into_iter()
                .filter(|&x| x != 0)
                .map(|x| hold(Buttons { dash: true, ..Buttons::steering(x) })),
        );
    }
}
