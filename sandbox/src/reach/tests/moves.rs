//! Dashes, crouches, springs and hazards.

use super::*;

const RUN_UP: [f64; 4] = [-20.0, -1.0, 2.0, 0.0];

fn has_route(boxes: &[[f64; 4]], rest: &str, to: [f64; 2]) -> bool {
    route(&scene(boxes, rest), ControllerName::ShapeCast, to).is_some()
}

#[test]
fn a_dash_widens_the_gap_that_is_crossed() {
    let crosses = |gap: f64, motor: &str| {
        has_route(
            &[RUN_UP, [2.0 + gap, -1.0, 8.0 + gap, 0.0]],
            &format!("[motor]\n{motor}"),
            [5.0 + gap, 0.0],
        )
    };
    // A jump alone crosses 6.3 m. One dash leaves the ledge, and one more is made in the air.
    assert!(!crosses(9.0, ""));
    assert!(crosses(9.0, "dash_distance = 4"));
    assert!(!crosses(17.0, "dash_distance = 4"));
}

#[test]
fn a_long_floor_is_not_searched_by_every_chain_of_dashes() {
    let level = scene(&[[-40.0, -1.0, 40.0, 0.0], [5.0, 9.0, 9.0, 10.0]], "[motor]\ndash_distance = 3");
    let map = map(&level);
    assert_eq!([access(&map, [0.0, 0.0]), access(&map, [7.0, 10.0])], [Access::Reached, Access::NoRoute]);
}

#[test]
fn a_spring_reaches_as_high_as_it_throws() {
    // It throws the feet 9 m above where they enter it.
    let spring = "[[spring]]\nbox = [[-3, 0], [-2, 0.2]]\nvelocity = [0, 30]";
    let reaches = |top: f64, rest: &str| has_route(&[RUN_UP, [1.0, 0.0, 6.0, top]], rest, [3.0, top]);
    assert_eq!([reaches(8.7, spring), reaches(8.7, ""), reaches(9.6, spring)], [true, false, false]);
}

#[test]
fn a_crawlway_needs_a_crouch() {
    let passes = |roof: &str, crouch: f64| {
        let text = format!(
            "format = 1\ncharacter = {{ spawn = [0, 0], size = [0.8, 1.6], crouch_height = {crouch} }}\n\
             [[solid]]\nbox = [[-5, -1], [20, 0]]\n[[{roof}]]\nbox = [[3, 1], [9, 20]]"
        );
        route(&Scene::parse(&text, "level.toml").unwrap(), ControllerName::Rays, [12.0, 0.0]).is_some()
    };
    for roof in ["solid", "hazard"] {
        assert_eq!([0.9, 1.1, 0.0].map(|crouch| passes(roof, crouch)), [true, false, false], "{roof}");
    }
}

#[test]
fn a_hazard_is_jumped_if_it_can_be_and_never_walked() {
    let passes = |lava: String| has_route(&[[-9.0, -1.0, 30.0, 0.0]], &lava, [25.0, 0.0]);
    for table in ["[[hazard]]", "[[solid]]\nhazard = true"] {
        let lava = |width: f64| format!("{table}\nbox = [[3, 0], [{}, 0.3]]", 3.0 + width);
        assert_eq!([2.0, 8.0].map(|width| passes(lava(width))), [true, false], "{table}");
    }
}
