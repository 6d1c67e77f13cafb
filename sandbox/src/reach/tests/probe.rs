//! The search's own world against the real one.

use crate::controllers::{Entrant, REGISTRY, Setup};
use crate::physics::Probe2d;
use crate::simulation::world_of;
use crate::terrain::Terrain;
use surefoot_controller::dim2::Character;

/// Backwards, so that no solid is left in the right place by the step before. rapier's controller is left
/// out: in several solids at once, it depends on the order in which the world's index lists them.
#[test]
fn each_step_among_moving_solids_is_the_one_that_a_stepped_world_makes() {
    let mut spins = Vec::new();
    for scene in surefoot_scenes::bundled().map(|bundled| bundled.load().unwrap()) {
        let shared = Terrain::new(&scene.level);
        let specs = REGISTRY.iter().filter(|spec| spec.name != "rapier");
        for entrant in specs.filter_map(|spec| Entrant::new(&shared, &scene, spec)) {
            let (Setup::Dim2(terrain, plug), mut world) = (&entrant.setup, world_of(&entrant)) else {
                continue;
            };
            if terrain.movers.is_empty() || world.has_actors() {
                continue;
            }
            spins.extend(terrain.movers.iter().map(|mover| mover.spin != 0.0));
            let mut steps = Vec::new();
            for (tick, held) in (1..=scene.last_tick()).zip(scene.script(scene.hz)) {
                let before: Character = *world.player_snapshot().unwrap().downcast().unwrap();
                let frame = world.step(tick, held);
                steps.push((
                    tick,
                    before,
                    frame,
                    *world.player_snapshot().unwrap().downcast::<Character>().unwrap(),
                ));
            }
            let mut probe = Probe2d::new(terrain, plug.settings(&entrant.tuning), scene.hz);
            for (tick, mut character, frame, after) in steps.into_iter().rev() {
                let (physics, mut scratch) = (probe.around(&character, tick), Default::default());
                let (settings, dt) = (plug.settings(&entrant.tuning), (1.0 / scene.hz) as f32);
                let seen = physics.seen_by(crate::physics::PLAYER);
                let events =
                    character.tick(&settings, crate::physics::input_of(frame.held), dt, &seen, &mut scratch);
                let touched = physics.level.act_on(&mut character, &seen, &mut scratch);
                let events = (events, crate::record::Touches::of(touched, |it| it.extend(0.0)));
                assert_eq!(
                    (character, events),
                    (after, (frame.events, frame.touches)),
                    "{}, {entrant}, tick {tick}",
                    scene.name
                );
            }
        }
    }
    assert!(spins.contains(&true) && spins.contains(&false), "solids that spin and that slide were met");
}
