//! A dash or a crouch excuses what it causes, and no more.

use super::second_edition::second;
use super::*;

#[test]
fn a_crouch_fits_under_a_roof_and_ends_where_there_is_room() {
    let under = |roof: f64| format!("crouch_height = 0.5\n{FLOOR}[[solid]]\nbox = [[-5, {roof}], [5, 9]]\n");
    let crouched = |is_held: bool| {
        move |_| {
            let mut step = standing(0.0, 0.0);
            (step.claims.crouched, step.held.crouch) = (true, is_held);
            step
        }
    };
    assert_eq!(second(&under(0.6), 30, crouched(false)), []);
    assert!(second(&under(0.6), 30, |_| standing(0.0, 0.0)).contains(&Penetration));
    assert_eq!(second(&under(1.1), 30, crouched(true)), []);
    assert_eq!(second(&under(1.1), 30, crouched(false)), [Stuck]);
}

#[test]
fn a_dash_is_fast_only_while_it_lasts() {
    let judge = |distance: f64, ticks: f64| {
        let text = format!(
            "format = 1\nreferee = 2\ncharacter.spawn = [0, 0]\nmotor.dash_distance = {distance}\n{FLOOR}"
        );
        let mut referee = Referee::new(&entrant(&Scene::parse(&text, "test.toml").unwrap(), "rays"));
        let frame = |t: f64| {
            let Step { feet, mut held, claims } = standing((t - 5.0).clamp(0.0, ticks) / 3.0, 0.0);
            held.dash = t > 5.0;
            Frame { feet: feet.extend(0.0), held, claims, ..Frame::default() }
        };
        let frames = (0..=40).map(f64::from).map(frame).collect();
        referee.catch_up(&Recording { hz: 60.0, frames, actors: Vec::new() });
        kinds_of(&referee.faults)
    };
    assert_eq!(judge(3.0, 9.0), []);
    assert!(judge(3.0, 14.0).contains(&Pop) && judge(0.0, 9.0).contains(&Pop));
}
