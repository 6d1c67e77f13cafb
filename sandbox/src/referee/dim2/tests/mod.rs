//! Each kind of fault fires on made-up movement that has it, and stays quiet on the nearest legal movement.

mod exemptions;
mod moves;
mod second_edition;

use super::*;
use crate::controllers::tests::{entrant, played};
use crate::record::{Frame, Spawn};
use crate::referee::Referee;
use FaultKind::*;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::Scene;

const FLOOR: &str = "[[solid]]\nname = 'floor'\nbox = [[-20, -1], [20, 0]]\n";
const WALL: &str = "[[solid]]\nname = 'wall'\nbox = [[1, 0], [1.05, 9]]\n";
/// 60° up to the right from the origin.
const CLIFF: &str = "[[solid]]\nname = 'cliff'\npolygon = [[0, 0], [9, 0], [9, 15.5885]]\n";
const SHELF: &str = "[[solid]]\nname = 'shelf'\npolyline = [[-5, 0], [5, 0]]\none_way = true\n";

#[derive(Clone, Copy, Default)]
struct Step {
    feet: DVec2,
    held: Held,
    claims: Claims,
}

fn flying(x: f64, y: f64) -> Step {
    Step { feet: DVec2::new(x, y), ..Step::default() }
}

fn standing(x: f64, y: f64) -> Step {
    Step { claims: Claims { grounded: true, ..Claims::default() }, ..flying(x, y) }
}

impl Step {
    fn holding(mut self, x: f32, y: f32, jump: bool) -> Self {
        (self.held.x, self.held.y, self.held.jump) = (x, y, jump);
        self
    }

    fn right(self) -> Self {
        self.holding(1.0, 0.0, false)
    }

    fn crushed(mut self) -> Self {
        self.claims.crushed = true;
        self
    }
}

/// The referee after `ticks` ticks of `path`, with no smoothing. `rest` follows the `[character]` table.
fn judged(rest: &str, ticks: u32, path: impl Fn(f64) -> Step) -> Referee {
    judged_with(Edition::First, rest, ticks, path, Vec::new())
}

fn judged_with(
    edition: Edition,
    rest: &str,
    ticks: u32,
    path: impl Fn(f64) -> Step,
    actors: Vec<DVec3>,
) -> Referee {
    let text = format!(
        "format = 1\nmotor = {{ ground_accel_time = 0, air_accel_time = 0 }}\n[character]\nspawn = [0, 0]\n{rest}"
    );
    let mut scene = Scene::parse(&text, "test.toml").unwrap();
    scene.referee = edition;
    let mut referee = Referee::new(&entrant(&scene, "rays"));
    let frame =
        |Step { feet, held, claims }| Frame { feet: feet.extend(0.0), held, claims, ..Frame::default() };
    let frames = (0..=ticks).map(f64::from).map(path).map(frame).collect();
    referee.catch_up(&Recording { hz: 60.0, frames, actors });
    referee
}

fn faults(rest: &str, ticks: u32, path: impl Fn(f64) -> Step) -> Vec<Fault> {
    judged(rest, ticks, path).faults
}

fn kinds(rest: &str, ticks: u32, path: impl Fn(f64) -> Step) -> Vec<FaultKind> {
    kinds_of(&faults(rest, ticks, path))
}

fn kinds_of(faults: &[Fault]) -> Vec<FaultKind> {
    let mut kinds: Vec<_> = faults.iter().map(|fault| fault.kind).collect();
    kinds.sort();
    kinds.dedup();
    kinds
}

#[test]
fn penetration_is_the_core_touching_a_solid() {
    let landing = |depth: f64| move |t: f64| if t < 1.0 { flying(0.0, 0.01) } else { standing(0.0, -depth) };
    let fault = &faults(FLOOR, 1, landing(0.031))[0];
    assert_eq!((fault.kind, fault.tick), (Penetration, 1));
    assert_eq!(fault.to_string(), "sank 0.03 into `floor` while landing");
    assert!((fault.size - 0.031).abs() < 1e-9 && fault.place.distance(DVec3::NEG_Y * 0.031) < 1e-9);
    assert_eq!(kinds(FLOOR, 9, landing(0.019)), []);
}

#[test]
fn a_spawn_inside_a_solid_has_a_quarter_of_a_second() {
    let leaving_after = |ticks: f64| move |t: f64| standing(0.0, if t <= ticks { -0.3 } else { 0.0 });
    assert_eq!(kinds(FLOOR, 30, leaving_after(15.0)), []);
    assert_eq!(kinds(FLOOR, 30, leaving_after(16.0)), [Penetration]);
}

#[test]
fn a_crush_excuses_only_a_character_with_no_room() {
    let press = |left: f64| format!("{FLOOR}[[solid]]\nbox = [[{left}, 1.1], [5, 3]]\npath = [[0, -0.6]]\n");
    assert_eq!(
        kinds(&press(-5.0), 15, |t| if t > 3.0 { standing(0.0, 0.0).crushed() } else { standing(0.0, 0.0) }),
        []
    );
    assert_eq!(kinds(&press(0.45), 15, |_| standing(0.0, 0.0).crushed()), [Penetration, Stuck]);
}

#[test]
fn a_tunnel_has_no_short_way_round() {
    let hop = |t: f64| flying(2.0 * t, 5.0);
    assert!(kinds(WALL, 1, hop).contains(&Tunnel));
    assert!(!kinds("[[solid]]\nbox = [[1, 0], [1.05, 5.8]]\n", 1, hop).contains(&Tunnel));
}

#[test]
fn a_one_way_is_fallen_through_only_by_a_drop() {
    let sinking = |y: f32| {
        move |t: f64| {
            if t < 5.0 { standing(0.0, 0.0) } else { flying(0.0, (4.0 - t) * 0.03).holding(0.0, y, true) }
        }
    };
    assert_eq!(kinds(SHELF, 12, sinking(0.0)), [Tunnel]);
    assert_eq!(kinds(SHELF, 12, sinking(-1.0)), []);
    assert_eq!(kinds(SHELF, 12, |t| flying(0.0, t * 0.2 - 1.5).holding(0.0, 0.0, true)), []);
}

#[test]
fn a_snag_needs_a_clear_way() {
    let slowing =
        |to: f64| move |t: f64| standing(0.1 * t.min(20.0) + to * (t - 20.0).max(0.0) - 1.5, 0.0).right();
    assert_eq!(kinds(FLOOR, 25, slowing(0.089)), [Snag]);
    assert_eq!(kinds(FLOOR, 25, slowing(0.091)), []);
    assert_eq!(kinds(&format!("{FLOOR}{WALL}"), 99, slowing(0.0)), []);
    assert_eq!(kinds(FLOOR, 99, slowing(0.0)), [Snag, Stuck]);
}

#[test]
fn ground_is_lost_only_where_it_goes_on() {
    let skimming = |jump| {
        move |t: f64| {
            if t < 5.0 {
                standing(0.1 * t, 0.0).right()
            } else {
                flying(0.1 * t, 0.06).holding(1.0, 0.0, jump)
            }
        }
    };
    assert_eq!(kinds(FLOOR, 6, skimming(false)), [LostGround]);
    assert_eq!(kinds(FLOOR, 6, skimming(true)), []);
    assert_eq!(
        kinds(FLOOR, 6, |t| if t < 5.0 { standing(0.0, 0.0) } else { flying(0.0, 0.0) }),
        [LostGround]
    );
    let off_a_ledge =
        |t: f64| if t < 5.0 { standing(20.05 + 0.1 * t, 0.0) } else { flying(20.05 + 0.1 * t, 0.0) }.right();
    assert_eq!(kinds(FLOOR, 6, off_a_ledge), []);
}

#[test]
fn ground_does_not_go_on_along_a_one_way_that_is_above_the_feet() {
    let level = "[[solid]]\nbox = [[-5, -1], [0, 0]]\n[[solid]]\npolyline = [[-5, 0.03], [5, 0.03]]\none_way = true\n";
    assert_eq!(
        kinds(level, 6, |t| if t < 5.0 {
            standing(0.05 + 0.1 * t, 0.0)
        } else {
            flying(0.05 + 0.1 * t, 0.0)
        }
        .right()),
        []
    );
}

#[test]
fn hovering_starts_at_five_centimetres() {
    assert_eq!(kinds(FLOOR, 3, |_| standing(0.0, 0.051)), [Hover]);
    assert_eq!(kinds(FLOOR, 3, |_| standing(0.0, 0.049)), []);
}

#[test]
fn creep_is_measured_against_what_carries_it() {
    assert_eq!(kinds(FLOOR, 130, |t| standing(t * 0.011 / 60.0, 0.0)), [Creep]);
    assert_eq!(kinds(FLOOR, 130, |t| standing(t * 0.009 / 60.0, 0.0)), []);
    let ferry = format!("{FLOOR}path = [[9, 0]]\n");
    assert_eq!(kinds(&ferry, 130, |t| standing(t * 2.0 / 60.0, 0.0)), []);
    assert_eq!(kinds(&ferry, 130, |t| standing(t * 1.9 / 60.0, 0.0)), [Creep]);
}

#[test]
fn jitter_is_three_reversals_under_steady_input() {
    let shaking = |by: f64| move |t: f64| standing(0.5 - by * (t % 2.0), 0.0).right();
    let level = format!("{FLOOR}{WALL}");
    assert_eq!(kinds(&level, 9, shaking(0.0021)), [Jitter]);
    assert_eq!(kinds(&level, 9, shaking(0.0019)), []);
    assert_eq!(
        kinds(FLOOR, 9, |t| standing(0.1 * (t % 2.0), 0.0).holding(2.0 * (t % 2.0) as f32 - 1.0, 0.0, false)),
        []
    );
    assert_eq!(kinds(FLOOR, 9, |t| standing(0.1 * t, 0.01 * (t % 2.0)).right()), []);
}

#[test]
fn a_pop_is_a_move_that_no_speed_or_step_explains() {
    let leaping = |by: f64| move |t: f64| standing(0.1 * t + if t < 5.0 { 0.0 } else { by }, 0.0).right();
    assert_eq!(kinds(FLOOR, 9, leaping(0.051)), [Pop]);
    assert_eq!(kinds(FLOOR, 9, leaping(0.049)), []);
    let kerb = format!("{FLOOR}[[solid]]\nbox = [[0.95, 0], [9, 0.4]]\n");
    let stepping = |t: f64| standing(0.1 * t, if t < 5.0 { 0.0 } else { 0.4 }).right();
    assert_eq!(kinds(&kerb, 9, stepping), [Pop]);
    assert_eq!(kinds(&format!("step_height = 0.4\n{kerb}"), 9, stepping), []);
}

#[test]
fn a_step_may_be_taken_in_the_tick_of_a_landing() {
    let level = format!("step_height = 0.4\n{FLOOR}[[solid]]\nbox = [[0.55, 0], [9, 0.4]]\n");
    assert_eq!(
        kinds(&level, 1, |t| if t < 1.0 { flying(0.0, 0.001) } else { standing(0.1, 0.4) }.right()),
        []
    );
}

#[test]
fn a_steep_slope_is_gained_only_by_jumping() {
    let rising =
        |jump| move |t: f64| flying(0.01 * t, (0.5 + 0.01 * t) * 3f64.sqrt()).holding(1.0, 0.0, jump);
    assert_eq!(kinds(CLIFF, 9, rising(false)), [SteepClimb]);
    assert_eq!(kinds(CLIFF, 9, rising(true)), []);
    assert_eq!(kinds(&format!("max_slope = 61\n{CLIFF}"), 9, rising(false)), []);
}

#[test]
fn hanging_for_half_a_second_is_stuck_unless_on_a_ladder() {
    assert_eq!(kinds(CLIFF, 32, |_| flying(0.5, 3f64.sqrt())), [Stuck]);
    assert_eq!(kinds(CLIFF, 29, |_| flying(0.5, 3f64.sqrt())), []);
    let on_ladder = |_| Step { claims: Claims { on_ladder: true, ..Claims::default() }, ..flying(0.0, 2.0) };
    assert_eq!(kinds("[[ladder]]\nbox = [[-0.5, 0], [0.5, 5]]\n", 99, on_ladder), []);
    assert_eq!(kinds(FLOOR, 99, on_ladder), [Stuck]);
}

#[test]
fn a_position_that_is_not_a_number_is_a_fault() {
    let mut run = played("tile-floor", "rays");
    assert_eq!(run.faults(), []);
    run.restart_from(Spawn { feet: DVec3::NAN, yaw: 0.0 });
    run.step(Held::default());
    assert_eq!(run.faults()[0].kind, NonFinite);
    assert_eq!([NonFinite, Snag].map(|kind| run.coverage().share(kind)), [1.0, 0.0]);
}

#[test]
fn a_rule_passes_where_its_situation_does_not_arise_and_says_where_it_did_not_look() {
    let shares =
        |referee: Referee| FaultKind::ALL.iter().map(|&kind| (kind, referee.coverage.share(kind))).collect();
    let unjudged = |rest: &str, path: &dyn Fn(f64) -> Step| {
        let shares: Vec<(FaultKind, f64)> = shares(judged(rest, 60, path));
        shares.into_iter().filter(|&(_, share)| share < 1.0).collect::<Vec<_>>()
    };
    assert_eq!(unjudged(FLOOR, &|_| standing(0.0, 0.0)), []);
    assert_eq!(unjudged(FLOOR, &|t| standing(0.1 * t, 0.0).right()), []);
    let beside_a_lift = format!("{FLOOR}[[solid]]\nbox = [[0.51, -9], [2, 9]]\npath = [[0, 3]]\n");
    let kinds: Vec<_> =
        unjudged(&beside_a_lift, &|_| standing(0.0, 0.0)).iter().map(|&(kind, _)| kind).collect();
    assert_eq!(kinds, [Creep, Jitter]);
    let buried = unjudged(FLOOR, &|t| standing(0.0, if t <= 15.0 { -0.3 } else { 0.0 }));
    assert!(buried.contains(&(Penetration, 0.75)) && buried.len() == FaultKind::ALL.len() - 1, "{buried:?}");
}

#[test]
fn the_tutorials_faults_are_named() {
    for (scene, controller, kind) in [
        ("rays-peak-sink", "rays-classic", Penetration),
        ("rays-ceiling-snap", "rays-classic", Pop),
        ("rays-teleport-through-wall", "rays-classic", Tunnel),
        ("rays-crest-airborne", "rays-classic", LostGround),
        ("shape-cast-sink-in", "shape-cast-classic", Penetration),
        ("shape-cast-slope-crawl", "shape-cast-classic", Snag),
        ("shape-cast-hangs-on-steep", "shape-cast-classic", Stuck),
        ("shape-cast-hop-on-stop", "shape-cast-classic", LostGround),
        ("shape-cast-climbs-steep", "shape-cast-classic", SteepClimb),
    ] {
        assert!(
            played(scene, controller).faults().iter().any(|fault| fault.kind == kind),
            "{scene} has no {kind}"
        );
    }
}
