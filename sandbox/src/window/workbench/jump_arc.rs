//! The jump that the settings give, found by making one, so that it cannot differ from the motor's.

use crate::draw::Palette;
use crate::simulation::{Recording, Run, Stage};
use crate::window::overlay::Overlay;
use crate::window::project::Tuning;
use std::sync::Arc;
use surefoot_controller::glam::{DQuat, DVec2, DVec3};
use surefoot_scenes::{ControllerName, Held, Level, Level2d, Level3d, Scene, Shape, Shape3d, Solid, Solid3d};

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
    of: Option<(Tuning, ControllerName)>,
    /// Distance and height on each tick, at full speed over level ground.
    held: Vec<DVec2>,
    tapped: Vec<DVec2>,
}

impl JumpArcs {
    pub fn follow(&mut self, scene: &Scene, controller: ControllerName) {
        let tuning = Tuning::of(&scene.level);
        if self.of.replace((tuning, controller)) != self.of {
            let stage =
                Stage::new(Arc::new(plain_with(tuning.with("motor", "ground_accel_time", Some(0.0)))));
            (self.held, self.tapped) = (jump(&stage, controller, usize::MAX), jump(&stage, controller, 1));
        }
    }

    /// From where the character last stood, the way that it last ran.
    pub fn draw(&self, overlay: &mut Overlay, recording: &Recording, tick: usize, palette: &Palette) {
        let past = || recording.frames[..=tick].iter().rev().take(MEMORY);
        let stood = past().find(|frame| frame.grounded()).unwrap_or(&recording.frames[tick]);
        let ahead = match stood.climber() {
            Some(climber) => DQuat::from_rotation_y(f64::from(climber.yaw()).to_radians()) * DVec3::NEG_Z,
            None => {
                DVec3::X
                    * past()
                        .find(|frame| frame.held.x != 0.0)
                        .map_or(1.0, |frame| frame.held.x.signum().into())
            }
        };
        let place = |point: &DVec2| stood.feet() + ahead * point.x + DVec3::Y * point.y;
        for (arc, color) in [(&self.tapped, palette.good.faded(0.45)), (&self.held, palette.good)] {
            overlay.path(&arc.iter().map(place).collect::<Vec<_>>(), 1.5, color);
        }
        if let Some((apex, end)) = self.held.iter().max_by(|a, b| a.y.total_cmp(&b.y)).zip(self.held.last()) {
            // Just under the apex, since a pane's notes cover what is above it.
            overlay.caption(place(apex), format!("{:.1} m up, {:.1} m far", apex.y, end.x), palette.good);
        }
    }
}

fn plain_with(tuning: Tuning) -> Scene {
    let (min, max) = (DVec3::new(-FLOOR, -1.0, -FLOOR), DVec3::new(FLOOR, 0.0, FLOOR));
    let mut level = if matches!(tuning, Tuning::Dim2(_)) {
        let mut level = Level2d::default();
        level.solids.push(Solid::new(Shape::Box { min: min.truncate(), max: max.truncate() }));
        Level::Dim2(level)
    } else {
        let mut level = Level3d::default();
        level.solids.push(Solid3d::new(Shape3d::Box { min, max }));
        Level::Dim3(level)
    };
    tuning.put_in(&mut level);
    Scene::new("jump", level)
}

fn jump(stage: &Arc<Stage>, controller: ControllerName, ticks_held: usize) -> Vec<DVec2> {
    let (mut run, mut held) = (Run::new(stage, controller), Held::default());
    *(if controller.dim2().is_some() { &mut held.x } else { &mut held.y }) = 1.0;
    (0..RUN_UP).for_each(|_| run.step(held));
    let (start, mut arc) = (run.recording().last().feet(), vec![DVec2::ZERO]);
    for tick in 0..LONGEST_FLIGHT {
        held.jump = tick < ticks_held;
        run.step(held);
        let moved = run.recording().last().feet() - start;
        arc.push(DVec2::new(moved.x - moved.z, moved.y));
        if run.recording().last().grounded() {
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
        for (name, controller) in [("playground", ControllerName::Rays), ("course", ControllerName::Climb)] {
            let mut scene = Scene::open(name).unwrap();
            let tuning =
                [("jump_height", 3.0), ("time_to_apex", 0.5), ("speed", 5.0), ("min_jump_height", 1.0)]
                    .into_iter()
                    .fold(Tuning::of(&scene.level), |tuning, (key, value)| {
                        tuning.with("motor", key, Some(value))
                    });
            tuning.put_in(&mut scene.level);
            let mut arcs = JumpArcs::default();
            arcs.follow(&scene, controller);
            let height = |arc: &[DVec2]| arc.iter().map(|point| point.y).fold(0.0, f64::max);
            assert!((height(&arcs.held) - 3.0).abs() < 0.02, "{name}");
            assert!((height(&arcs.tapped) - 1.0).abs() < 0.25, "{name}");
            assert!((arcs.held.last().unwrap().x - 5.0).abs() < 0.1, "{name}");
        }
    }
}
