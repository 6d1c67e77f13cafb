use super::*;
use crate::controllers::tests::played;
use crate::draw::{Actor, Palette, Trail};
use crate::record::Query;
use crate::run::Run;
use surefoot_controller::dim3::State;
use surefoot_controller::glam::{DVec3, dvec3};
use surefoot_scenes::{Level, Level3d, Scene};

/// A bundled scene, played to its end.
pub(crate) struct Played {
    pub level: Level3d,
    pub model: Model,
    pub run: Run,
}

impl Played {
    pub fn new(name: &str) -> Self {
        let Scene { level: Level::Dim3(level), tuning, .. } = Scene::open(name).unwrap() else {
            panic!("a 3D scene")
        };
        Self { model: Model::new(&level, &tuning.settings()), run: played(name, "climb"), level }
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

    fn name_of(&self, solid: usize) -> &str {
        self.level.solids[solid].name.as_deref().unwrap()
    }
}

#[test]
fn only_faces_that_can_be_held_look_climbable() {
    let course = Played::new("course");
    let has_climbable_face = |name| {
        let facets = course.model.bodies.iter().flat_map(|body| &body.facets);
        facets
            .filter(|facet| course.name_of(facet.solid) == name)
            .any(|facet| facet.sides[0] == Surface::Climbable)
    };
    assert!(["keep", "leaning storey", "tower", "ferry"].into_iter().all(has_climbable_face));
    assert!(!["smooth wing", "steep roof", "ground"].into_iter().any(has_climbable_face));
}

#[test]
fn a_box_has_twelve_edges_and_is_seen_where_it_has_moved_to() {
    let course = Played::new("course");
    assert_eq!(course.model.bodies[1].edges.len(), 12);
    let seen = |seconds| course.model.cast_ray(dvec3(5.0, 12.0, 0.0), DVec3::NEG_Z, seconds);
    assert!(seen(0.0).is_none());
    assert_eq!(course.name_of(seen(4.0).unwrap().solid), "ferry");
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
        let view = View { focus: Focus { query, solid: None }, ..course.view(tick, &queries) };
        view.strokes(DVec3::NEG_Z).iter().filter(|stroke| stroke.color == Palette::DARK.text).count()
    };
    assert!((1..bright(None)).contains(&bright(Some(0))));
    assert_eq!(bright(Some(usize::MAX)), bright(None));
}
