//! The jump that the settings give, found by making one, so that it cannot differ from the motor's.

use crate::controllers::Entrant;
use crate::draw::{Actor, Palette};
use crate::simulation::Simulation;
use crate::terrain::Terrain;
use crate::window::overlay::Overlay;
use surefoot_controller::glam::{DQuat, DVec2, DVec3};
use surefoot_scenes::{Group, Held, Level, Level2d, Level3d, Scene, Shape, Shape3d, Solid, Solid3d, Tuning};

/// Ticks on the ground before the jump.
const RUN_UP: usize = 6;
/// Ticks after which a jump is drawn no further.
const LONGEST_FLIGHT: usize = 1200;
/// Metres from the spawn to the ends of the floor.
const FLOOR: f64 = 2000.0;
/// Ticks searched for the last time on the ground, and for the way it was running.
const MEMORY: usize = 600;

#[derive(Default)]
pub(super) struct JumpArcs {
    of: Option<(Tuning, &'static str)>,
    /// Distance and height on each tick, at full speed over level ground.
    held: Vec<DVec2>,
    tapped: Vec<DVec2>,
}

impl JumpArcs {
    pub fn follow(&mut self, entrant: &Entrant) {
        if self.of.replace((entrant.tuning.clone(), entrant.spec.name)) != self.of
            && let Some(on_a_plain) = on_a_plain(entrant)
        {
            (self.held, self.tapped) = (jump(&on_a_plain, usize::MAX), jump(&on_a_plain, 1));
        }
    }

    /// From where the character last stood, the way that it last ran.
    pub fn draw(&self, overlay: &mut Overlay, actor: Actor<'_>, palette: &Palette) {
        let past = || actor.recording.frames[..=actor.tick].iter().rev().take(MEMORY);
        let stood = past().find(|frame| frame.claims.grounded).unwrap_or(actor.frame());
        let ahead = if actor.entrant.spec.is_3d() {
            DQuat::from_rotation_y(f64::from(stood.yaw).to_radians()) * DVec3::NEG_Z
        } else {
            DVec3::X
                * past().find(|frame| frame.held.x != 0.0).map_or(1.0, |frame| frame.held.x.signum().into())
        };
        let place = |point: &DVec2| stood.feet + ahead * point.x + DVec3::Y * point.y;
        for (arc, color) in [(&self.tapped, palette.good.faded(0.45)), (&self.held, palette.good)] {
            overlay.path(&arc.iter().map(place).collect::<Vec<_>>(), 1.5, color);
        }
        if let Some((apex, end)) = self.held.iter().max_by(|a, b| a.y.total_cmp(&b.y)).zip(self.held.last()) {
            // Well inside the arc, since a pane's notes cover what is above it.
            overlay.caption(
                place(&apex.with_y(0.6 * apex.y)),
                format!("{:.1} m up, {:.1} m far", apex.y, end.x),
                palette.good,
            );
        }
    }
}

/// `entrant` on level ground, where it is up to speed at once.
fn on_a_plain(entrant: &Entrant) -> Option<Entrant> {
    let (min, max) = (DVec3::new(-FLOOR, -1.0, -FLOOR), DVec3::new(FLOOR, 0.0, FLOOR));
    let level = if !entrant.spec.is_3d() {
        let mut level = Level2d::default();
        level.solids.push(Solid::new(Shape::Box { min: min.truncate(), max: max.truncate() }));
        Level::Dim2(level)
    } else {
        let mut level = Level3d::default();
        level.solids.push(Solid3d::new(Shape3d::Box { min, max }));
        Level::Dim3(level)
    };
    let mut scene = Scene::new("jump", level);
    scene.tuning = entrant.tuning.clone().with(Group::Motor, "ground_accel_time", Some(0.0));
    Entrant::new(&Terrain::new(&scene.level), &scene, entrant.spec)
}

fn jump(entrant: &Entrant, ticks_held: usize) -> Vec<DVec2> {
    let (mut run, mut held) = (Simulation::new(entrant), Held::default());
    *(if entrant.spec.is_3d() { &mut held.y } else { &mut held.x }) = 1.0;
    (0..RUN_UP).for_each(|_| run.step(held));
    let (start, mut arc) = (run.recording().last().feet, vec![DVec2::ZERO]);
    for tick in 0..LONGEST_FLIGHT {
        held.jump = tick < ticks_held;
        run.step(held);
        let moved = run.recording().last().feet - start;
        arc.push(DVec2::new(moved.x - moved.z, moved.y));
        if run.recording().last().claims.grounded {
            break;
        }
    }
    arc
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arc_has_the_height_and_the_length_of_the_settings() {
        for (name, controller) in [("playground", "rays"), ("course", "climb")] {
            let mut scene = Scene::open(name).unwrap();
            scene.tuning =
                [("jump_height", 3.0), ("time_to_apex", 0.5), ("speed", 5.0), ("min_jump_height", 1.0)]
                    .into_iter()
                    .fold(Tuning::default(), |tuning, (key, value)| {
                        tuning.with(Group::Motor, key, Some(value))
                    });
            let mut arcs = JumpArcs::default();
            arcs.follow(&crate::controllers::tests::entrant(&scene, controller));
            let height = |arc: &[DVec2]| arc.iter().map(|point| point.y).fold(0.0, f64::max);
            assert!((height(&arcs.held) - 3.0).abs() < 0.02, "{name}");
            assert!((height(&arcs.tapped) - 1.0).abs() < 0.25, "{name}");
            assert!((arcs.held.last().unwrap().x - 5.0).abs() < 0.1, "{name}");
        }
    }
}
