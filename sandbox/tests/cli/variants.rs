//! Variants and the referee's editions, in every command that takes them.

use crate::{Desk, walk};
use serde_json::Value;

fn column(report: &Value, key: &str) -> Vec<Value> {
    report["results"]
        .as_array()
        .expect("a list of results")
        .iter()
        .map(|result| result[key].clone())
        .collect()
}

#[test]
fn one_scene_compares_two_rates_and_two_tunings_in_run_check_and_render() {
    let (desk, names) = (Desk::new(), ["30 Hz", "144 Hz", "tight", "floaty"]);
    let run = desk.run("run variants --json --trace trace.csv").exits(0).json();
    assert_eq!(column(&run, "controller"), names);
    assert_eq!(column(&run, "hz"), [30.0, 144.0, 60.0, 60.0]);
    let rows = |name: &str| desk.read("trace.csv").lines().filter(|row| row.starts_with(name)).count();
    assert_eq!(names.map(rows), [121, 577, 241, 241]);
    assert_ne!(run["results"][2]["hash"], run["results"][3]["hash"]);
    assert_eq!(column(&desk.run("check variants --json").exits(0).json(), "hash"), column(&run, "hash"));
    desk.run("render variants -o picture.svg").exits(0);
    assert!(names.iter().all(|name| desk.read("picture.svg").contains(name)));
}

#[test]
fn a_variant_is_named_like_a_controller_and_keeps_its_own_rate() {
    let desk = Desk::new();
    let variant = "\n[[variant]]\nname = 'slow'\ncontroller = 'rays'\nhz = 120\nmotor.speed = 1\n";
    desk.write("walk.toml", &(walk("known_failing = ['slow']", 3.0) + variant));
    let run = desk.run("run walk.toml --controller slow --controller rays --hz 30 --json").exits(0).json();
    assert_eq!(
        (column(&run, "hz"), column(&run, "passed")),
        (vec![120.0.into(), 30.0.into()], vec![false.into(), true.into()])
    );
    let checked = desk.run("check walk.toml").exits(0);
    assert!(checked.stdout.contains("slow") && checked.stderr.contains("no `compare`"));
    assert!(desk.run("run walk.toml --controller slo").exits(2).stderr.contains("slow"));
}

#[test]
fn a_rule_that_did_not_run_has_judged_nothing() {
    let desk = Desk::new();
    desk.write("flat.toml", &walk("", 3.0));
    desk.write(
        "floor.toml",
        "format = 1\ndimensions = 3\ncharacter.spawn = [0, 0, 0]\n[[solid]]\nbox = [[-9, -1, -9], [9, 0, 9]]",
    );
    for command in ["run", "hunt --controller CONTROLLER --ticks 500"] {
        let judged = |scene: &str, controller| {
            let line = format!("{} {scene} --json", command.replace("CONTROLLER", controller));
            desk.run(&line).exits(0).json()["results"][0]["judged"].clone()
        };
        let (in_2d, in_3d) = (judged("flat.toml", "rays"), judged("floor.toml", "climb"));
        assert!(
            in_2d["snag"].as_f64().unwrap() > 0.9 && in_3d["hover"].as_f64().unwrap() > 0.9,
            "{in_2d} {in_3d}"
        );
        assert_eq!(in_3d["snag"], 0.0);
    }
    assert!(desk.run("run flat.toml --referee 3").exits(2).stderr.contains("--referee"));
}
