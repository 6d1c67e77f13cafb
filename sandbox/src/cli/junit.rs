//! The JUnit XML of `check --junit`: a suite for each scene, and a case for each controller.

use super::check::Checked;
use super::output::printable;
use crate::verdict::Verdict;
use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

pub(super) fn xml(scenes: &[Checked]) -> Result<String> {
    let mut report = Report::new("surefoot");
    for scene in scenes {
        let name = printable(&scene.scene);
        let mut suite = TestSuite::new(&name);
        let unread = scene.error().map(|error| TestCase::new("read", unreadable(error)));
        for mut case in
            scene.verdicts().map(|verdict| TestCase::new(verdict.name(), status(verdict))).chain(unread)
        {
            case.set_classname(&name);
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

fn unreadable(error: &anyhow::Error) -> TestCaseStatus {
    let details = format!("{error:#}");
    explained(
        TestCaseStatus::non_success(NonSuccessKind::Error),
        details.lines().next().unwrap_or_default(),
        &details,
    )
}

fn status(verdict: &Verdict) -> TestCaseStatus {
    let status = match (verdict.is_as_expected(), verdict.passed()) {
        (true, true) => return TestCaseStatus::success(),
        (true, false) => TestCaseStatus::skipped(),
        (false, _) => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let reason = verdict.skipped().map(str::to_owned).or(verdict.reason());
    let message = reason.unwrap_or_else(|| "passes, but is in `known_failing`".to_owned());
    explained(status, &message, &verdict.to_string())
}

fn explained(mut status: TestCaseStatus, message: &str, details: &str) -> TestCaseStatus {
    status.set_message(printable(message)).set_description(printable(details));
    status
}
