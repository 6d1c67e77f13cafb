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

#[test]
fn the_map_stops_at_spikes_and_says_what_it_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let layer = |name: &str, cells: [&[usize]; 2]| {
        let row = |filled: &[usize]| {
            Vec::from_iter((0..40).map(|x| if filled.contains(&x) { "1" } else { "0" })).join(",")
        };
        format!(
            "<layer name='{name}'><data encoding='csv'>{},{}</data></layer>",
            row(cells[0]),
            row(cells[1])
        )
    };
    let level = folder.path().join("pit.tmx");
    let floor = Vec::from_iter((0..40).filter(|&x| x != 30));
    let things = "<objectgroup name='Things'><object name='Player' x='16' y='8'/><object name='Key' x='300' y='4'/>\
        <object name='Exit' x='40' y='8'/></objectgroup>";
    let layers = layer("Ground", [&[], &floor]) + &layer("Spikes", [&Vec::from_iter(8..30), &[]]);
    fs::write(
        &level,
        format!("<map width='40' height='2' tilewidth='8' tileheight='8'>{layers}{things}</map>"),
    )
    .unwrap();
    let mut window = window_on(&level);
    open_tab(&mut window, "Reach");
    window.get_by_label("no route found: 1");
    window.get_by_label("Exit: reached");
    window.get_by_label("Ways that touch a hazard are left out.");
    window.get_by_label_contains("the import skipped them: 1 thing (“Key”)");
    open_tab(&mut window, "Import");
    click(&mut window, "Take Spikes/tiles as");
    click(&mut window, "skip");
    open_tab(&mut window, "Reach");
    window.get_by_label("no route found: 0");
}
