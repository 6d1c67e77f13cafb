//! Each rule of the second edition fires on a made-up path, and stays quiet on the nearest legal one.

use super::*;
use FaultKind::*;

/// A wall 0.07 in front of a capsule at the origin, up to the height `top`.
pub fn wall(top: f64) -> String {
    format!("box = [[-9, -9, -9], [9, {top}, -0.32]]")
}

/// The kinds of fault in `ticks` of `path`, at 60 Hz with no smoothing. `rest` follows the `[character]` table.
pub fn kinds(rest: &str, solids: &[&str], ticks: u32, path: impl Fn(f64) -> Frame) -> Vec<FaultKind> {
    kinds_with(rest, solids, ticks, path, |_| None)
}

/// The same, where `actor` gives the centre of a walker or a crate.
pub fn kinds_with(
    rest: &str,
    solids: &[&str],
    ticks: u32,
    path: impl Fn(f64) -> Frame,
    actor: impl Fn(f64) -> Option<[f64; 3]>,
) -> Vec<FaultKind> {
    let solids: String = solids.iter().map(|solid| format!("[[solid]]\n{solid}\n")).collect();
    let text = format!(
        "format = 1\ndimensions = 3\nreferee = 2\nmotor = {{ ground_accel_time = 0, air_accel_time = 0 }}\n\
         [character]\nspawn = [0, 0, 0]\n{rest}\n{solids}"
    );
    let mut referee = Referee::new(&entrant(&Scene::parse(&text, "test.toml").unwrap(), "climb"));
    let frames = (0..=ticks).map(f64::from).map(path).collect();
    let actors = (0..=ticks).map(f64::from).filter_map(actor).map(Into::into).collect();
    referee.catch_up(&Recording { hz: 60.0, frames, actors });
    let mut kinds: Vec<_> = referee.faults.iter().map(|fault| fault.kind).collect();
    kinds.sort();
    kinds.dedup();
    kinds
}

pub fn standing(x: f64, y: f64, z: f64) -> Frame {
    character_at([x, y, z], true)
}

pub fn flying(x: f64, y: f64, z: f64) -> Frame {
    character_at([x, y, z], false)
}

pub fn climbing(x: f64, y: f64, z: f64) -> Frame {
    Frame { feet: [x, y, z].into(), ..on_a_wall() }
}

pub fn forward(mut frame: Frame) -> Frame {
    frame.held.y = 1.0;
    frame
}

pub fn jumping(mut frame: Frame, jump: bool) -> Frame {
    frame.held.jump = jump;
    frame
}

/// A face of `degrees` that rises towards -z, and touches a capsule at the origin.
fn face(degrees: f64) -> String {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (y, z) = (0.25 - 0.25 * cos, -0.25 * sin);
    let profile = [(y - 3.0 * sin, z + 3.0 * cos), (y + 3.0 * sin, z - 3.0 * cos), (-9.0, z - 3.0 * cos)];
    format!("hull = {:?}", profile.map(|(y, z)| [[-9.0, y, z], [9.0, y, z]]).as_flattened())
}

#[test]
fn a_snag_needs_a_clear_way() {
    let slowing = |to: f64| {
        move |t: f64| forward(standing(0.0, 0.0, 1.0 - 0.05 * t.min(20.0) - to * (t - 20.0).max(0.0)))
    };
    assert_eq!(kinds("", &[FLOOR], 25, slowing(0.044)), [Snag]);
    assert_eq!(kinds("", &[FLOOR], 25, slowing(0.046)), []);
    assert_eq!(kinds("", &[FLOOR, "box = [[-9, 0, -9], [9, 9, -0.26]]"], 25, slowing(0.0)), []);
    assert_eq!(kinds("", &[FLOOR, "box = [[-9, 0, -9], [9, 9, -0.4]]"], 25, slowing(0.0)), [Snag]);
    let joint = [FLOOR, "box = [[0.25, 0, -0.05], [1, 9, 9]]", "box = [[0.25, 0, -9], [1, 9, -0.05]]"];
    assert_eq!(kinds("", &joint, 25, slowing(0.0)), [Snag]);
    let beside_a_lift = [FLOOR, "box = [[0.26, -9, -9], [1, 9, 9]]\npath = [[0, 3, 0]]"];
    assert_eq!(kinds("", &beside_a_lift, 25, slowing(0.0)), [Snag]);
}

#[test]
fn ground_is_lost_only_where_it_goes_on() {
    let skimming = |height: f64, jump| {
        move |t: f64| {
            let z = 0.25 - 0.05 * t;
            forward(if t < 6.0 { standing(0.0, 0.0, z) } else { jumping(flying(0.0, height, z), jump) })
        }
    };
    assert_eq!(kinds("", &[FLOOR], 7, skimming(0.06, false)), [LostGround]);
    assert_eq!(kinds("", &[FLOOR], 7, skimming(0.0, false)), [LostGround]);
    assert_eq!(kinds("", &[FLOOR], 7, skimming(0.06, true)), []);
    assert_eq!(kinds("", &["box = [[-9, -1, -0.02], [9, 0, 9]]"], 7, skimming(0.0, false)), []);
    assert_eq!(kinds("", &["box = [[-9, -1, -0.08], [9, 0, 9]]"], 7, skimming(0.0, false)), [LostGround]);
}

#[test]
fn creep_is_measured_against_what_carries_it() {
    let drifting = |speed: f64| move |t: f64| standing(t * speed / 60.0, 0.0, 0.0);
    assert_eq!(kinds("", &[FLOOR], 130, drifting(0.011)), [Creep]);
    assert_eq!(kinds("", &[FLOOR], 130, drifting(0.009)), []);
    let ferry = format!("{FLOOR}\npath = [[9, 0, 0]]");
    assert_eq!(kinds("", &[&ferry], 130, drifting(2.0)), []);
    assert_eq!(kinds("", &[&ferry], 130, drifting(1.9)), [Creep]);
    let pusher = "box = [[-1, 0, -9], [-0.25, 9, 9]]\npath = [[9, 0, 0]]";
    assert_eq!(kinds("", &[FLOOR, pusher], 60, drifting(2.0)), []);
    assert_eq!(kinds("", &[FLOOR, pusher], 60, drifting(2.5)), [Creep]);
}

#[test]
fn a_steep_face_is_gained_only_by_jumping() {
    let rising =
        |jump| move |t: f64| jumping(flying(0.0, 0.01 * t * 3f64.sqrt(), -0.01 * t), jump && t > 0.0);
    assert_eq!(kinds("", &[&face(60.0)], 9, rising(false)), [SteepClimb]);
    assert_eq!(kinds("", &[&face(60.0)], 9, rising(true)), []);
    assert_eq!(kinds("", &[&face(60.0)], 45, rising(true)), [SteepClimb]);
    assert_eq!(kinds("max_slope = 61", &[&face(60.0)], 9, rising(false)), []);
    assert_eq!(kinds("step_height = 0.2", &[&face(60.0)], 9, rising(false)), []);
    assert_eq!(kinds("step_height = 0.2", &[&face(60.0)], 20, rising(false)), [SteepClimb]);
}

#[test]
fn a_steep_face_is_stood_on_only_in_a_wedge_or_at_the_edge_of_ground() {
    let still = |_| standing(0.0, 0.0, 0.0);
    assert_eq!(kinds("", &[&face(51.0)], 30, still), [SteepClimb]);
    assert_eq!(kinds("", &[&face(49.9)], 30, still), []);
    assert_eq!(kinds("", &[&face(60.0)], 30, |t| standing(0.0, -0.01 * t * 3f64.sqrt(), 0.01 * t)), []);
    assert_eq!(kinds("", &[&face(60.0), "box = [[-9, -9, 0.25], [9, 9, 1]]"], 30, still), []);
    assert_eq!(kinds("", &[&face(60.0), "box = [[0.25, -9, -9], [1, 9, 9]]"], 30, still), [SteepClimb]);
    assert_eq!(kinds("", &["box = [[-9, -9, -9], [9, 0.1, -0.2]]"], 30, still), []);
}

#[test]
fn a_wall_is_held_only_within_a_metre_of_something_climbable() {
    assert_eq!(kinds("", &[&wall(9.0)], 3, |_| climbing(0.0, 0.0, 0.92)), []);
    assert_eq!(kinds("", &[&wall(9.0)], 3, |_| climbing(0.0, 0.0, 0.94)), [Hover]);
    assert_eq!(
        kinds("", &[&format!("{}\nclimbable = false", wall(9.0))], 3, |_| climbing(0.0, 0.0, 0.0)),
        [Hover]
    );
    let mantling = |_| Frame {
        climb: Some(Box::new(Climb { state: State::Mantling, ..Climb::default() })),
        ..Frame::default()
    };
    assert_eq!([kinds("", &[&wall(1.0)], 3, mantling), kinds("", &[], 3, mantling)], [vec![], vec![Hover]]);
}

#[test]
fn a_climb_may_stop_only_where_no_top_is_clear() {
    let pushing = |solids: &[&str], ticks| kinds("", solids, ticks, |_| forward(climbing(0.0, 0.0, 0.0)));
    assert_eq!([29, 30].map(|ticks| pushing(&[&wall(1.0)], ticks)), [vec![], vec![Stuck]]);
    assert_eq!(pushing(&[&wall(6.0)], 40), [Stuck]);
    assert_eq!(kinds("", &[&wall(1.0)], 40, |_| climbing(0.0, 0.0, 0.0)), []);
    let roof = |height: f64| format!("box = [[-9, {height}, -9], [9, 9, 9]]\nclimbable = false");
    assert_eq!([2.55, 2.7].map(|height| pushing(&[&wall(1.0), &roof(height)], 40)), [vec![], vec![Stuck]]);
    let jamb = |left: f64| format!("box = [[{left}, 1, -9], [9, 30, -0.32]]\nclimbable = false");
    assert_eq!([-0.05, 0.02].map(|left| pushing(&[&wall(1.0), &jamb(left)], 40)), [vec![], vec![Stuck]]);
    let glass = |top: f64| format!("{}\nclimbable = false", wall(top));
    assert_eq!([3.0, 1.4].map(|top| pushing(&[&wall(1.0), &glass(top)], 40)), [vec![], vec![Stuck]]);
    let cladding = |top: f64| format!("box = [[-9, 1, -0.32], [9, {top}, -0.3]]\nclimbable = false");
    assert_eq!([3.0, 1.2].map(|top| pushing(&[&wall(3.0), &cladding(top)], 40)), [vec![], vec![Stuck]]);
    let pitched = |rise: f64| {
        format!(
            "hull = {:?}",
            [(-9.0, -0.32), (1.0, -0.32), (1.0 + rise, -2.32), (-9.0, -2.32)]
                .map(|(y, z)| [[-9.0, y, z], [9.0, y, z]])
                .as_flattened()
        )
    };
    assert_eq!([2.6, 1.0].map(|rise| pushing(&[&pitched(rise)], 40)), [vec![], vec![Stuck]]);
}

#[test]
fn jitter_is_out_and_back_under_steady_input_but_not_round_a_pillar() {
    let is_out = |t: f64| t % 40.0 == 39.0;
    let twitching = |t: f64| climbing(0.0, if is_out(t) { 0.01 } else { 0.0 }, 0.0);
    assert_eq!(kinds("", &[&wall(9.0)], 130, twitching), [Jitter]);
    assert_eq!(
        kinds("", &[&wall(9.0)], 130, |t| if is_out(t) { forward(twitching(t)) } else { twitching(t) }),
        []
    );
    let shuttle = format!("{}\npath = [[0.2, 0, 0]]\nspeed = 1.2", wall(9.0));
    assert_eq!(
        kinds("", &[&shuttle], 130, |t| climbing(0.2 - (0.02 * (t % 20.0) - 0.2).abs(), 0.0, 0.0)),
        []
    );
    let circling = |turns: f32| {
        move |t: f64| Frame {
            yaw: turns * (t as f32 / 10.0).to_degrees(),
            ..climbing(0.4 * (t / 10.0).sin(), 0.0, 0.4 * (t / 10.0).cos())
        }
    };
    let pillar = "cylinder = { base = [0, -9, 0], radius = 0.1, height = 20 }";
    assert_eq!([1.0, 0.0].map(|turns| kinds("", &[pillar], 500, circling(turns))), [vec![], vec![Jitter]]);
}

#[test]
fn a_claimed_crush_is_checked() {
    let crushed = |_| Frame {
        claims: Claims { grounded: true, crushed: true, ..Claims::default() },
        ..Frame::default()
    };
    assert_eq!(kinds("", &[FLOOR], 3, crushed), [Stuck]);
    let press = |left: f64| format!("box = [[{left}, 1.6, -9], [9, 3, 9]]\npath = [[0, -1, 0]]");
    assert_eq!(kinds("", &[FLOOR, &press(-9.0)], 3, crushed), []);
    assert!(kinds("", &[FLOOR, &press(0.05)], 3, crushed).contains(&Stuck));
    let roof = |left: f64| format!("box = [[{left}, 1.5, -9], [9, 3, 9]]");
    assert_eq!(kinds("", &[FLOOR, &roof(-0.4)], 20, crushed), []);
    assert_eq!(kinds("", &[FLOOR, &roof(-0.2)], 20, crushed), [Penetration, Stuck]);
    // Room beyond a thin wall is not on its own side, unless that wall holds its axis.
    let (near, far) =
        ("box = [[-9, 0, -9], [-0.1, 9, 9]]", |x| format!("box = [[{x}, 0, -9], [0.11, 9, 9]]"));
    assert_eq!(kinds("", &[FLOOR, near, &far(0.1)], 20, crushed), []);
    assert_eq!(kinds("", &[FLOOR, near, &far(-0.01)], 20, crushed), [Penetration, Stuck]);
}
