//! The reach page.

use super::*;

#[test]
fn the_map_follows_a_slider_and_a_click_plays_the_route() {
    let (_folder, level) = floor_file();
    fs::write(&level, format!("{FLOOR}[[solid]]\nbox = [[1, 4], [4, 4.5]]")).unwrap();
    let mut window = window_on(&level);
    open_tab(&mut window, "Reach");
    window.get_by_label("no route found: 1");

    slide(&mut window, "jump_height", 5.0);
    open_tab(&mut window, "Reach");
    window.get_by_label("reached: 2");

    // The view holds the whole level and its margins: 65 m across, with (10, 1.75) in the middle.
    let view = window.get_by_label("overlaid view").rect();
    let shelf = view.center() + vec2(1.8 - 10.0, 1.75 - 4.5) * view.width() / 65.0;
    window.hover_at(shelf);
    window.drag_at(shelf);
    window.drop_at(shelf);
    window.run_steps(180);
    window.get_by_label_contains("1 jump");
    let end = &panes(&window)[0].recording().frames[tick(&window)];
    assert!(end.claims.grounded && end.feet.distance([1.8, 4.5, 0.0].into()) < 0.5, "{end:?}");
}
