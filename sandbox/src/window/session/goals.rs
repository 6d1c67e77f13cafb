//! The search for a scene's goals, which each pane's verdict waits for.

use super::{Driver, Session};
use crate::platform::Job;
use crate::reach::{Budget, unmet_goals};
use std::sync::Arc;
use std::time::Duration;

/// That of one pane.
pub(super) struct GoalSearch {
    pane: usize,
    job: Option<Job<Vec<String>>>,
    budget: Arc<Budget>,
}

impl Drop for GoalSearch {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}

impl Session {
    pub fn is_searching_goals(&self) -> bool {
        self.goal_search.is_some()
    }

    /// Starts each search that is due, and takes its result if that comes within `patience`.
    pub(super) fn follow_goals(&mut self, patience: Duration) {
        self.goal_search = self
            .goal_search
            .take()
            .filter(|_| self.driver == Driver::Script)
            .or_else(|| self.next_goal_search());
        while let Some(search) = &mut self.goal_search
            && let Some(unmet) = Job::finish(&mut search.job, patience)
        {
            self.runs.panes[search.pane].take_goals(unmet);
            self.goal_search = self.next_goal_search();
            self.show();
        }
    }

    /// Only a script has a verdict, so play by hand searches nothing.
    fn next_goal_search(&self) -> Option<GoalSearch> {
        let is_due = self.driver == Driver::Script && !self.is_replaying();
        let pane = self.panes().iter().position(|pane| is_due && pane.awaits_goals())?;
        let (scene, entrant) = (Arc::clone(self.scene()), self.panes()[pane].entrant().clone());
        let budget = Arc::<Budget>::default();
        let shared = Arc::clone(&budget);
        // As in `check`, a guest that cannot be searched with is not held to the goals.
        let job = Job::search(async move || unmet_goals(&scene, &entrant, &shared).await.unwrap_or_default());
        Some(GoalSearch { pane, job: Some(job), budget })
    }
}
