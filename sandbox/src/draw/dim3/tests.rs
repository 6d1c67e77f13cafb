use super::*;
use crate::controllers::tests::entrant;
use crate::draw::{Actor, Palette, Trail};
use crate::record::{BodyId, Query};
use crate::run::Run;
use surefoot_controller::dim3::State;
use surefoot_controller::glam::{DVec3, dvec3};
use surefoot_scenes::{Level, Level3d, Scene};

/// The character pushes a crate for two seconds, while a bar turns a quarter and a walker comes by.
pub(crate) const YARD: &str = "\
format = 1
dimensions = 3
duration = 3
character.spawn = [0, 0, 3]
variant = [{ name = 'slow', controller = 'climb', motor.speed = 1 }]
input = [{ y = 1 }, { at = 2 }]
expect = [{ during = [0, 2], no_event = 'bump' }]

[[solid]]
box = [[-12, -1, -18], [12, 0, 7]]

[[solid]]
box = [[4, 0, -5.2], [8, 1, -4.8]]
spin = 45

[[solid]]
box = [[-6, 0, 0], [-5, 1, 1]]

[[crate]]
box = [[-0.5, 0, 1], [0.5, 1, 2]]

[[walker]]
spawn = [2, 0, -4]
facing = 180
speed = 1
";

fn yard(controller: &str) -> Played {
    Played::of(&Scene::parse(YARD, "yard.toml").unwrap(), controller)
}

/// A scene, played to its end.
pub(crate) struct Played {
    pub level: Level3d,
    pub model: Model,
    pub run: Run,
}

impl Played {
    pub fn new(name: &str) -> Self {
        Self::of(&Scene::open(name).unwrap(), "climb")
    }

    pub fn of(scene: &Scene, controller: &str) -> Self {
        let Level::Dim3(level) = scene.level.clone() else { panic!("a 3D scene") };
        let run = Run::scripted(&entrant(scene, controller), scene);
        Self { model: Model::new(&level, &scene.tuning.settings()), run, level }
    }

    pub fn view<'a>(&'a self, tick: usize, queries: &'a [Query]) -> View<'a> {
        View {
            model: &self.model,
            actor: Actor::of(&self.run, tick, queries),
            others: &[],
            is_overlaid: false,
            trail: Trail::Recent,
            focus: Focus::default(),
            palette: &Palette::DARK,
        }
    }

    fn first_tick(&self, state: State) -> usize {
        self.run.recording().frames.iter().position(|frame| frame.state() == state).unwrap()
    }

    fn name_of(&self, body: BodyId) -> &str {
        let BodyId::Solid(solid) = body else { panic!("{body:?} is no solid") };
        self.level.solids[solid].name.as_deref().unwrap()
    }
}

#[test]
fn only_faces_that_can_be_held_look_climbable() {
    let course = Played::new("course");
    let has_climbable_face = |name| {
        let facets = course.model.bodies.iter().flat_map(|body| &body.facets);
        facets
            .filter(|facet| course.name_of(facet.owner) == name)
            .any(|facet| facet.sides[0] == Surface::Climbable)
    };
    assert!(["keep", "leaning storey", "tower", "ferry"].into_iter().all(has_climbable_face));
    assert!(!["smooth wing", "steep roof", "ground"].into_iter().any(has_climbable_face));
}

#[test]
fn a_box_has_twelve_edges_and_is_seen_where_it_has_moved_to() {
    let course = Played::new("course");
    assert_eq!(course.model.bodies[1].edges.len(), 12);
    let seen =
        |tick| course.model.cast_ray(dvec3(5.0, 12.0, 0.0), DVec3::NEG_Z, course.view(tick, &[]).actor);
    assert!(seen(0).is_none());
    assert_eq!(course.name_of(seen(4 * 60).unwrap().body), "ferry");
}

#[test]
fn the_figure_reaches_as_it_climbs_and_rests_as_it_hangs() {
    let course = Played::new("course");
    let motion = |tick: usize| {
        let pose = |tick| {
            let view = course.view(tick, &[]);
            let limbs = figure::limbs(
                view.actor.recording,
                tick,
                &view.actor.entrant.tuning.settings(),
                Palette::DARK.text,
            );
            limbs.into_iter().map(move |limb| limb.ends[1] - view.center())
        };
        pose(tick).zip(pose(tick + 12)).map(|(before, after)| before.distance(after)).fold(0.0, f64::max)
    };
    let on_the_ferry = 15 * 60;
    assert!(motion(course.first_tick(State::OnWall) + 20) > 0.05);
    assert!(motion(on_the_ferry) < 1e-3);
}

#[test]
fn a_mantle_shows_its_path_and_a_refusal_its_reason() {
    let course = Played::new("course");
    let has_path = |tick| {
        let strokes = course.view(tick, &[]).strokes(DVec3::NEG_Z);
        strokes.iter().any(|stroke| stroke.color == Palette::DARK.good)
    };
    assert!(has_path(course.first_tick(State::Mantling)) && !has_path(0));
    let at_the_smooth_wing = 9 * 60;
    assert_eq!(course.view(at_the_smooth_wing, &[]).tag().unwrap().1, "not climbable");
}

#[test]
fn singling_out_a_query_dims_the_others() {
    let mut course = Played::new("course");
    let tick = course.first_tick(State::OnWall) + 20;
    let queries = course.run.queries_at(tick);
    let bright = |query| {
        let view = View { focus: Focus { query, body: None }, ..course.view(tick, &queries) };
        view.strokes(DVec3::NEG_Z).iter().filter(|stroke| stroke.color == Palette::DARK.text).count()
    };
    assert!((1..bright(None)).contains(&bright(Some(0))));
    assert_eq!(bright(Some(usize::MAX)), bright(None));
}

#[test]
#[cfg(feature = "gui")]
fn each_thing_is_picked_where_it_has_turned_walked_or_been_pushed_to() {
    let yard = yard("climb");
    let under = |tick, x, z| yard.view(tick, &[]).pick(dvec3(x, 9.0, z), DVec3::NEG_Y).unwrap();
    let (ground, bar) = (BodyId::Solid(0), BodyId::Solid(1));
    assert_eq!(under(0, -5.5, 0.5), BodyId::Solid(2));
    assert_eq!([under(60, 7.0, -6.0), under(60, 7.0, -4.0), under(60, 7.5, -5.0)], [bar, ground, ground]);
    assert_eq!([under(0, 2.0, -2.0), under(120, 2.0, -2.0)], [ground, BodyId::Walker(0)]);
    let pushed_to = yard.run.recording().actors_at(120)[1].z;
    assert_eq!([under(0, 0.0, pushed_to), under(120, 0.0, pushed_to)], [ground, BodyId::Crate(0)]);
    let room =
        |tick| yard.model.clearance(dvec3(3.0, 0.5, -6.5), DVec3::X * 5.0, 0.1, yard.view(tick, &[]).actor);
    assert!(room(0) == 1.0 && (room(120) * 5.0 - 2.7).abs() < 0.01, "{}", room(120));
}

#[test]
fn an_overlay_outlines_another_runs_crate_once_it_is_elsewhere() {
    let (yard, slow) = (yard("climb"), yard("slow"));
    let outlines = |tick, is_overlaid| {
        let others = [Actor::of(&slow.run, tick, &[])];
        let strokes = View { others: &others, is_overlaid, ..yard.view(tick, &[]) }.strokes(DVec3::NEG_Z);
        strokes.iter().filter(|stroke| stroke.color == others[0].color(&Palette::DARK).faded(0.55)).count()
    };
    assert_eq!([outlines(0, true), outlines(120, true), outlines(120, false)], [0, 12, 0]);
}
