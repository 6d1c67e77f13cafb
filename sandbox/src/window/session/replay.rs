//! Making the runs again after a change to the scene, the controllers or the tape.
//!
//! That may take longer than a frame, so it is a job. Until it ends, the old runs stay in view and
//! time stands still. Changes that come meanwhile are all served by one more replay.

use super::runs::{Prepared, Runs};
use super::tape::Tape;
use super::{Driver, Session, lineup};
use crate::platform::Job;
use std::sync::Arc;
use std::time::Duration;
use surefoot_scenes::Scene;

/// Up to this tick, a rewind is quick enough to be made within the frame.
const QUICK_REWIND: usize = 600;

#[derive(Default)]
pub(super) struct Replay {
    job: Option<Job<Runs>>,
    /// Something has changed since the latest job began.
    is_due: bool,
    /// The runs in view are to become the paths from before.
    leaves_paths: bool,
}

impl Session {
    /// Plays the same input on a changed scene, which has the same dimensions. The dotted paths are the
    /// runs from before the latest change that `begins` a gesture.
    pub fn revise(&mut self, scene: Arc<Scene>, begins: bool) {
        let old = std::mem::replace(&mut self.scene, scene);
        self.lineup = lineup::after_change(&self.lineup, &old, &self.scene, self.roster);
        if (&old.inputs, old.duration, old.hz) != (&self.scene.inputs, self.scene.duration, self.scene.hz) {
            self.script = self.scene.script(self.scene.hz);
            self.last_run.iter_mut().chain([&mut self.tape]).for_each(|tape| tape.scripted = 0);
            if self.driver == Driver::Script {
                self.tape = Tape::scripted(&self.scene, self.runs.room());
            }
        }
        self.replay.leaves_paths |= begins;
        self.replay_all();
    }

    /// Whether the runs in view are about to be replaced.
    pub fn is_replaying(&self) -> bool {
        self.replay.is_due || self.replay.job.is_some()
    }

    /// Starts the replay that is due, and takes its runs if they come within `patience`.
    pub fn catch_up(&mut self, patience: Duration) {
        if self.replay.job.is_none() && std::mem::take(&mut self.replay.is_due) {
            let (scene, lineup, tape) = (Arc::clone(&self.scene), self.lineup.clone(), self.tape.clone());
            let (earlier, roster) = (self.runs.prepared.clone(), self.roster);
            self.replay.job = Some(Job::start(async move || {
                let mut runs = Runs::new(Prepared::new(scene, Some(earlier)), roster, &lineup);
                runs.play(&tape).await;
                runs
            }));
        }
        if let Some(runs) = Job::finish(&mut self.replay.job, patience) {
            self.adopt(runs);
        }
        self.follow_goals(patience);
    }

    pub(super) fn replay_all(&mut self) {
        self.replay.is_due = true;
    }

    /// Forgets everything after `tick`. A tape that loses any of the player's own input is kept as the last run.
    pub(super) fn cut(&mut self, tick: usize) {
        let is_quick = tick <= QUICK_REWIND && self.tape.restarts.is_empty() && !self.is_replaying();
        if self.driver == Driver::Hand && self.tape.has_play_from(tick) {
            self.last_run = Some(self.tape.clone());
        }
        self.tape.cut(tick);
        if is_quick {
            self.runs.rewind(tick);
        } else {
            self.replay_all();
        }
        self.forget_after(tick);
    }

    /// Drops what the view knew of a recording that is now another from `tick` on.
    pub(super) fn forget_after(&mut self, tick: usize) {
        self.runs.all_mut().for_each(|pane| pane.before = Vec::new());
        self.marks.forget_after(tick);
        self.playhead = tick;
        self.revision += 1;
    }

    fn adopt(&mut self, runs: Runs) {
        let old = std::mem::replace(&mut self.runs, runs);
        self.goal_search = None;
        let has_changed = !Arc::ptr_eq(&old.prepared.scene, self.scene());
        let leaves_paths = has_changed && std::mem::take(&mut self.replay.leaves_paths);
        for (pane, old) in self.runs.panes.iter_mut().zip(old.panes) {
            if (pane.entrant().spec.name, pane.entrant().hz) == (old.entrant().spec.name, old.entrant().hz) {
                pane.before = if leaves_paths { old.path() } else { old.before };
            }
        }
        if !self.is_replaying() {
            self.playhead = self.playhead.min(self.end());
        }
        self.revision += 1;
        self.show();
    }
}
