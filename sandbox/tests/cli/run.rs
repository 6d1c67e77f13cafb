//! `surefoot run`.

use crate::{Desk, walk};
use serde_json::json;

#[test]
fn the_table_tells_where_controllers_part_and_a_failure_is_no_error() {
    let table =
        Desk::new().run("run rays-thin-slab --controller rays --controller rays-classic").exits(0).stdout;
    // The slab stops the box at x = 2.5; the classic gets from 0.013 to 2.613 in 26 ticks after the 12th.
    assert!(table.contains("rays and rays-classic part at tick 38"), "{table}");
    assert!(table.contains("known failure") && table.contains("penetration"), "{table}");
}

#[test]
fn json_has_the_default_controllers_and_is_the_same_every_time() {
    let desk = Desk::new();
    desk.write("walk.toml", &walk("", 3.0));
    let first = desk.run("run walk.toml --json").exits(0);
    assert_eq!(first.stdout, desk.run("run walk.toml --json").stdout);
    let results = first.json()["results"].as_array().unwrap().clone();
    let names: Vec<_> = results.iter().map(|result| &result["controller"]).collect();
    assert_eq!(names, ["rays", "shape-cast", "rapier"]);
    let rays = &results[0];
    assert_eq!((&rays["passed"], &rays["faults"]), (&json!(true), &json!([])));
    assert_eq!(rays["events"], json!([{ "kind": "land", "tick": 7 }]));
    assert!((rays["position"][0].as_f64().unwrap() - 3.0).abs() < 1e-3);
    assert_ne!(rays["hash"], desk.run("run walk.toml --json --hz 30").json()["results"][0]["hash"]);
}

#[test]
fn the_trace_starts_at_the_spawn_and_a_step_uses_the_input_of_the_tick_before() {
    let desk = Desk::new();
    desk.write("walk.toml", &walk("", 3.0));
    desk.run("run walk.toml --controller rays --controller rays --hz 30 --trace walk.csv").exits(0);
    let trace = desk.read("walk.csv");
    let rows: Vec<Vec<_>> = trace.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0][..5], ["controller", "tick", "x", "y", "grounded"]);
    let number = |tick: usize, column: usize| rows[tick + 1][column].parse::<f64>().unwrap();
    assert_eq!(rows.len(), 32);
    assert_eq!((rows[1][0], rows[1][1], rows[1][4], rows[31][4]), ("rays", "0", "false", "true"));
    assert!((number(0, 3) - 0.3).abs() < 1e-6);
    assert!(number(15, 2).abs() < 1e-6 && (number(16, 2) - 0.2).abs() < 1e-4);
}

#[test]
fn a_polygon_of_thousands_of_pieces_is_stood_on_and_walked_over() {
    let teeth = (0..4000)
        .map(|index| format!("[{}, {}], ", f64::from(index) / 200.0 - 10.0, -1.0 - f64::from(index % 2)));
    let floor = format!("polygon = [{}[10, 0], [-10, 0]]", teeth.collect::<String>());
    let desk = Desk::new();
    desk.write("comb.toml", &walk("", 3.0).replace("box = [[-5, -1], [9, 0]]", &floor));
    desk.run("check comb.toml --controller rays --controller shape-cast").exits(0);
}
