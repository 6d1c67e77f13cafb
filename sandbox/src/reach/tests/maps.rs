//! Which surfaces there are, and which are reached.

use super::*;

const FLOOR: [f64; 4] = [-4.0, -1.0, 4.0, 0.0];

#[test]
fn tiles_make_one_surface_for_each_straight_stretch_with_room_on_it() {
    let tiles =
        "[[solid]]\norigin = [-2, -2]\ntiles = '''\n....../##\n...../###\n#########\n#########\n'''\n";
    let crawlspace = [[10.0, -1.0, 12.0, 0.0], [9.0, 0.9, 13.0, 1.0]];
    let map = map(&scene(&crawlspace, tiles));
    let ends =
        map.surfaces.iter().map(|mapped| [mapped.surface.from, mapped.surface.to].map(crate::reach::point));
    let expected = [["(-2, 0)", "(3, 0)"], ["(3, 0)", "(5, 2)"], ["(5, 2)", "(7, 2)"], ["(9, 1)", "(13, 1)"]];
    assert_eq!(ends.collect::<Vec<_>>(), expected);
    assert_eq!(map.count(Access::Reached), 4);
}

#[test]
fn a_ledge_is_mapped_though_a_crate_is_level_with_it() {
    for (left, right) in [(1.0, 2.0), (3.0, 4.0)] {
        // A crate comes to rest a hair from where it is drawn.
        for top in [0.998, 0.999, 1.0, 1.001] {
            let loose = format!("[[crate]]\nbox = [[{left}, 0], [{right}, 1]]");
            let map = map(&scene(&[FLOOR, [2.0, 0.0, 3.0, top]], &loose));
            let ledge = map.surfaces.iter().find(|mapped| mapped.surface.solid == Some(1));
            let ends = ledge.map(|mapped| [mapped.surface.from.x, mapped.surface.to.x]);
            assert_eq!(ends, Some([2.0, 3.0]), "a crate from {left}, and a top at {top}");
        }
    }
}

#[test]
fn a_pit_is_a_trap_once_it_is_deeper_than_a_jump() {
    for (depth, expected) in [(3.88, Access::Reached), (4.12, Access::Trap)] {
        let pit = [[-4.0, -9.0, 4.0, 0.0], [4.0, -9.0, 7.0, -depth], [7.0, -9.0, 12.0, 0.0]];
        let map = map(&scene(&pit, ""));
        assert_eq!([[5.0, -depth], [9.0, 0.0]].map(|point| access(&map, point)), [expected, Access::Reached]);
    }
}

#[test]
fn wall_jumps_climb_out_of_a_shaft() {
    let shaft = [[-4.0, -16.0, 4.0, 0.0], [4.0, -16.0, 7.0, -15.0], [7.0, -16.0, 12.0, 0.0]];
    assert_eq!(access(&map(&scene(&shaft, "")), [5.0, -15.0]), Access::Trap);
    assert_eq!(access(&map(&scene(&shaft, "[motor]\nwall_jump = true")), [5.0, -15.0]), Access::Reached);
}

#[test]
fn a_ladder_leads_up_and_back_down() {
    let (boxes, ladder) = ([FLOOR, [3.0, 11.0, 8.0, 12.0]], "[[ladder]]\nbox = [[2, 0], [3, 12]]");
    assert_eq!(access(&map(&scene(&boxes, "")), [5.0, 12.0]), Access::NoRoute);
    assert_eq!(access(&map(&scene(&boxes, ladder)), [5.0, 12.0]), Access::Reached);
}

#[test]
fn a_one_way_lid_is_dropped_through_and_a_solid_one_is_not() {
    let cellar = [[-3.0, -7.0, -2.0, 0.0], [-2.0, -7.0, 2.0, -6.0], [2.0, -7.0, 3.0, 0.0]];
    for (one_way, expected) in [(true, Access::Trap), (false, Access::NoRoute)] {
        let lid = format!("[[solid]]\nbox = [[-2, -0.2], [2, 0]]\none_way = {one_way}");
        assert_eq!(access(&map(&scene(&cellar, &lid)), [0.0, -6.0]), expected);
    }
}

#[test]
fn steering_in_the_air_gets_under_an_overhang() {
    let map = map(&scene(&[[-4.0, -3.0, 4.0, 0.0], [0.0, -9.0, 3.4, -8.0]], ""));
    assert_eq!(access(&map, [1.0, -8.0]), Access::Trap);
}

#[test]
fn the_map_is_the_same_on_any_number_of_threads() {
    let level = Scene::open("goals").unwrap();
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| map(&level).surfaces)
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn a_search_that_runs_out_of_budget_says_neither_no_nor_trap() {
    let level = scene(&[FLOOR, [5.0, -9.0, 9.0, -8.0], [20.0, 9.0, 24.0, 10.0]], "");
    let mut survey = survey(&level, ControllerName::ShapeCast, Some([22.0, 10.0]));
    let map = crate::slices::finish(survey.map(&Budget::new(500)));
    assert!(!map.is_complete);
    assert_eq!(map.count(Access::NoRoute) + map.count(Access::Trap), 0);
    assert!(matches!(survey.answer(0), Answer::Undecided(_)));
}

#[test]
fn on_one_thread_a_search_comes_in_small_slices() {
    let (scene, budget) = (Scene::open("goals").unwrap(), Budget::default());
    let search =
        async || assert!(survey(&scene, ControllerName::ShapeCast, None).map(&budget).await.is_complete);
    let largest = crate::slices::largest_slice(|| budget.spent(), search);
    assert!(largest < 20_000 && budget.spent() > 20 * largest, "{largest} of {}", budget.spent());
}

#[test]
fn a_hazard_parts_the_floor_and_the_map_says_which_goals_lie_beyond_it() {
    let goals =
        "[[goal]]\nname = 'near'\nat = [2, 0]\n[[goal]]\nname = 'far'\nat = [25, 0]\nchecked = false\n";
    let hazards = [
        ("[[hazard]]", 0.0, 0.3),
        ("[[solid]]\nhazard = true", 0.0, 0.3),
        ("[[solid]]\nhazard = true", -1.0, 0.0),
    ];
    for (table, bottom, top) in hazards {
        for (right, beyond) in [(5.0, Access::Reached), (12.0, Access::NoRoute)] {
            let hazard = format!("{table}\nbox = [[3, {bottom}], [{right}, {top}]]\n");
            let map = map(&scene(&[[-9.0, -1.0, 30.0, 0.0]], &format!("{hazard}{goals}")));
            let found =
                map.surfaces.iter().map(|it| (it.surface.from.x.round(), it.surface.to.x.round(), it.access));
            assert_eq!(
                Vec::from_iter(found),
                [(-9.0, 3.0, Access::Reached), (right, 30.0, beyond)],
                "{hazard}"
            );
            assert_eq!(
                map.goals,
                [("near".to_owned(), Access::Reached), ("far".to_owned(), beyond)],
                "{hazard}"
            );
        }
    }
}
