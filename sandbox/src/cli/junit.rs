//! The JUnit XML of `check --junit`: a suite for each scene, and a case for each controller.
//!
//! It keeps to the attributes that the schema of Jenkins' xunit plugin allows.

use super::check::Checked;
use super::output::printable;
use crate::verdict::Verdict;
use anyhow::Result;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::time::Duration;

/// Why a case is not a plain pass.
struct Remark {
    /// `skipped`, `failure` or `error`.
    element: &'static str,
    message: String,
    details: String,
}

struct Case<'a> {
    name: &'a str,
    time: Duration,
    remark: Option<Remark>,
}

pub(super) fn xml(scenes: &[Checked]) -> Result<Vec<u8>> {
    let suites: Vec<_> = scenes.iter().map(|scene| (printable(&scene.scene), cases_of(scene))).collect();
    let mut writer = Writer::new_with_indent(Vec::new(), b' ', 4);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all: Vec<_> = suites.iter().flat_map(|(_, cases)| cases).collect();
    let totals =
        attributes("surefoot", &all).into_iter().filter(|(key, _)| *key != "skipped").collect::<Vec<_>>();
    writer.create_element("testsuites").with_attributes(borrowed(&totals)).write_inner_content(|writer| {
        suites.iter().try_for_each(|(name, cases)| {
            let own = attributes(name, &Vec::from_iter(cases));
            let suite = writer.create_element("testsuite").with_attributes(borrowed(&own));
            suite
                .write_inner_content(|writer| {
                    cases.iter().try_for_each(|case| write_case(writer, name, case))
                })
                .map(drop)
        })
    })?;
    Ok([writer.into_inner(), b"\n".to_vec()].concat())
}

fn write_case(writer: &mut Writer<Vec<u8>>, suite: &str, case: &Case<'_>) -> std::io::Result<()> {
    let own = [("name", printable(case.name)), ("classname", suite.to_owned()), ("time", seconds(case.time))];
    let element = writer.create_element("testcase").with_attributes(borrowed(&own));
    let Some(Remark { element: kind, message, details }) = &case.remark else {
        return element.write_empty().map(drop);
    };
    element
        .write_inner_content(|writer| {
            let remark =
                writer.create_element(*kind).with_attribute(("message", printable(message).as_str()));
            remark.write_text_content(BytesText::new(&printable(details))).map(drop)
        })
        .map(drop)
}

fn attributes(name: &str, cases: &[&Case<'_>]) -> Vec<(&'static str, String)> {
    let count = |element| {
        cases.iter().filter_map(|case| case.remark.as_ref()).filter(|it| it.element == element).count()
    };
    let counts = [
        ("tests", cases.len()),
        ("skipped", count("skipped")),
        ("failures", count("failure")),
        ("errors", count("error")),
    ];
    let time = ("time", seconds(cases.iter().map(|case| case.time).sum()));
    [("name", name.to_owned())]
        .into_iter()
        .chain(counts.map(|(key, count)| (key, count.to_string())))
        .chain([time])
        .collect()
}

fn borrowed<'a>(attributes: &'a [(&'static str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes.iter().map(|(key, value)| (*key, value.as_str()))
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

fn cases_of(scene: &Checked) -> Vec<Case<'_>> {
    match &scene.runs {
        Ok(runs) => runs
            .iter()
            .map(|run| Case { name: run.verdict.name(), time: run.time, remark: remark(&run.verdict) })
            .collect(),
        Err(error) => {
            let details = format!("{error:#}");
            let message = details.lines().next().unwrap_or_default().to_owned();
            vec![Case {
                name: "read",
                time: Duration::ZERO,
                remark: Some(Remark { element: "error", message, details }),
            }]
        }
    }
}

fn remark(verdict: &Verdict) -> Option<Remark> {
    let element = match (verdict.is_as_expected(), verdict.passed()) {
        (true, true) => return None,
        (true, false) => "skipped",
        (false, _) => "failure",
    };
    let reason = verdict.skipped().map(str::to_owned).or(verdict.reason());
    let message = reason.unwrap_or_else(|| "passes, but is in `known_failing`".to_owned());
    Some(Remark { element, message, details: verdict.to_string() })
}
