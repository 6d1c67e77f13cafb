//! The examples in the manual are real.

use surefoot_scenes::Scene;

#[test]
fn each_scene_in_the_format_reference_passes() {
    let page = include_str!("../../docs/scenes.md").replace("\r\n", "\n");
    let examples: Vec<_> =
        page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let scene = Scene::parse(example, "scenes.md").unwrap_or_else(|error| panic!("{error}"));
        let verdict = surefoot_sandbox::run_scene(&scene, scene.default_controllers()[0]);
        assert!(verdict.passed(), "{verdict}");
    }
}
