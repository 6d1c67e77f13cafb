//! A controller of the user's own, through the public traits.

use surefoot_controller as ours;
use surefoot_sandbox::glam::{Vec2, Vec3};
use surefoot_sandbox::{Guest, Motor, Report, Scene, Support, dim2, dim3};

/// Our own mover, told only what a guest is.
#[derive(Clone)]
struct Twin<const HAS_SNAPSHOTS: bool>(ours::dim2::Character, ours::dim2::Settings);

impl<const HAS_SNAPSHOTS: bool> dim2::Controller for Twin<HAS_SNAPSHOTS> {
    const NAME: &str = "twin";
    const SUPPORTS: &[Support] = &[Support::Moving, Support::OneWay, Support::Steps];

    fn new(start: &dim2::Start) -> Self {
        Self(ours::dim2::Character::new(start.feet), start.settings)
    }

    fn tick(&mut self, tick: &dim2::Tick<'_>) -> Report<Vec2> {
        let (roles, intent) =
            (|handle, _: &_| tick.role(handle), ours::dim2::Intent::new(tick.wanted, tick.dt));
        let world = ours::dim2::World::new(tick.queries).with_roles(&roles);
        self.0.advance(
            &self.1,
            if tick.drops { intent.dropping() } else { intent },
            &world,
            &mut Default::default(),
        );
        let (contacts, mut report) = (self.0.contacts(), Report::new(self.0.feet(), self.0.contacts().below));
        (report.ceiling, report.wall, report.crushed) =
            (contacts.above, contacts.left || contacts.right, contacts.crushed);
        report
    }

    fn snapshot(&self) -> Option<Self> {
        HAS_SNAPSHOTS.then(|| self.clone())
    }
}

struct Twin3d(ours::dim3::Character, ours::dim3::Settings);

impl dim3::Controller for Twin3d {
    const NAME: &str = "twin";
    const SUPPORTS: &[Support] = &[Support::Moving, Support::Steps];

    fn new(start: &dim3::Start) -> Self {
        Self(ours::dim3::Character::new(start.feet, 0.0), start.settings)
    }

    fn tick(&mut self, tick: &dim3::Tick<'_>) -> Report<Vec3> {
        self.0.set_yaw(tick.yaw);
        let (intent, world) =
            (ours::dim3::Intent::new(tick.wanted, tick.dt), ours::dim3::World::new(tick.queries));
        self.0.advance(&self.1, intent, &world, &mut Default::default());
        let mut report = Report::new(self.0.feet(), self.0.is_grounded());
        (report.ceiling, report.wall, report.yaw) =
            (self.0.contacts().above, self.0.contacts().beside, Some(self.0.yaw()));
        report.crushed = self.0.is_crushed();
        report
    }
}

/// It walks on at its own pace, through everything.
struct Ghost(Vec2);

impl dim2::Controller for Ghost {
    const NAME: &str = "ghost";
    const MOTOR: Motor = Motor::Own;

    fn new(start: &dim2::Start) -> Self {
        Self(start.feet)
    }

    fn tick(&mut self, tick: &dim2::Tick<'_>) -> Report<Vec2> {
        self.0.x += tick.held.x * 20.0 * tick.dt;
        Report::new(self.0, false)
    }
}

/// So a guest that fails a scene is not let down by the shared motor. Two scenes are finer than what a guest is told:
/// one crosses a gap of exactly the character's width, and in one the ground's turn must steer on the same tick.
#[test]
fn our_own_mover_as_a_guest_passes_every_bundled_scene_that_it_is_given() {
    let (mut judged, mut failed) = (0, Vec::new());
    for scene in surefoot_scenes::bundled().map(|it| it.load().unwrap()) {
        let is_3d = matches!(scene.level, surefoot_scenes::Level::Dim3(_));
        let verdict =
            if is_3d { Guest::dim3::<Twin3d>() } else { Guest::dim2::<Twin<true>>() }.run_scene(&scene);
        judged += usize::from(verdict.skipped().is_none());
        failed.extend((!verdict.is_as_expected()).then_some(scene.name));
    }
    assert_eq!(failed, ["toe-on-a-rising-one-way", "walk-on-a-turntable"]);
    assert!(judged > 140, "{judged}");
}

struct Unfinished;

impl dim2::Controller for Unfinished {
    const NAME: &str = "unfinished";

    fn new(_: &dim2::Start) -> Self {
        Self
    }

    fn tick(&mut self, _: &dim2::Tick<'_>) -> Report<Vec2> {
        panic!("the author's own message")
    }
}

#[test]
#[should_panic = "the author's own message"]
fn a_guests_panic_reaches_its_author() {
    let _ = Guest::dim2::<Unfinished>().run_scene(&Scene::open("crack").unwrap());
}

#[test]
fn goals_are_searched_for_with_a_snapshot() {
    let text = "format = 1\ncharacter.spawn = [0, 0]\nsolid = [{ box = [[-5, -1], [9, 0]] }, { box = [[4, 0], [9, 3]] }]
        goal = [{ name = 'top', at = [6, 3], reachable = false }]";
    let scene = Scene::parse(text, "top.toml").unwrap();
    assert!(Guest::dim2::<Twin<true>>().run_scene(&scene).to_string().contains("there is a route"));
    assert!(Guest::dim2::<Twin<false>>().run_scene(&scene).passed());
}

#[test]
fn a_hunt_gives_small_scenes_that_fail_as_a_folder() {
    let (ghost, folder) = (Guest::dim2::<Ghost>(), tempfile::tempdir().unwrap());
    let findings = ghost.hunt(4000, 1);
    assert!(findings.iter().any(|scene| scene.name == "ghost: penetration"));
    for scene in findings {
        assert!(!ghost.run_scene(&scene).passed() && scene.to_toml().matches("[[solid]]").count() <= 3);
        std::fs::write(folder.path().join("finding.toml"), scene.to_toml()).unwrap();
        assert!(
            std::panic::catch_unwind(|| Guest::dim2::<Ghost>().assert_scenes_pass(folder.path())).is_err()
        );
    }
    std::fs::write(folder.path().join("finding.toml"), Scene::open("crack").unwrap().to_toml()).unwrap();
    Guest::dim2::<Twin<false>>().assert_scenes_pass(folder.path());
}
