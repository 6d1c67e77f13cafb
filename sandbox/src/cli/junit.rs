//! The JUnit XML of `check --junit`: a suite for each scene, and a case for each controller.

use super::check::Checked;
use super::output::printable;
use crate::verdict::Verdict;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;

type Writer = quick_xml::Writer<Vec<u8>>;

/// One `<testcase>`.
struct Case {
    name: &'static str,
    /// Nothing for a plain pass.
    remark: Option<Remark>,
}

/// The `<failure>`, `<error>` or `<skipped>` of a case.
struct Remark {
    tag: &'static str,
    message: String,
    details: String,
}

pub(super) fn xml(scenes: &[Checked]) -> io::Result<Vec<u8>> {
    let suites: Vec<_> = scenes.iter().map(|scene| (printable(&scene.scene), cases(scene))).collect();
    let mut writer = Writer::new_with_indent(Vec::new(), b' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = suites.iter().flat_map(|(_, cases)| cases);
    write_group(&mut writer, "testsuites", "surefoot", all, |writer| {
        suites.iter().try_for_each(|(scene, cases)| {
            write_group(writer, "testsuite", scene, cases.iter(), |writer| {
                cases.iter().try_for_each(|case| write_case(writer, scene, case))
            })
        })
    })?;
    Ok(writer.into_inner())
}

fn cases(scene: &Checked) -> Vec<Case> {
    let Some(error) = scene.error() else { return scene.verdicts().map(case).collect() };
    let details = format!("{error:#}");
    let message = details.lines().next().unwrap_or_default().to_owned();
    vec![Case { name: "read", remark: Some(Remark { tag: "error", message, details }) }]
}

fn case(verdict: &Verdict) -> Case {
    let remark = (!verdict.passed() || verdict.is_known_failing()).then(|| Remark {
        tag: if verdict.is_as_expected() { "skipped" } else { "failure" },
        message: verdict.reason().unwrap_or_else(|| "passes, but is in `known_failing`".to_owned()),
        details: verdict.to_string(),
    });
    Case { name: verdict.controller().name(), remark }
}

/// Writes the element `tag` with the totals of `cases`, around what `content` writes.
fn write_group<'a>(
    writer: &mut Writer,
    tag: &str,
    name: &str,
    cases: impl Iterator<Item = &'a Case> + Clone,
    content: impl FnOnce(&mut Writer) -> io::Result<()>,
) -> io::Result<()> {
    let remarks = cases.clone().filter_map(|case| case.remark.as_ref());
    let count = |tag| remarks.clone().filter(|remark| remark.tag == tag).count().to_string();
    let attributes = [
        ("name", name),
        ("tests", &cases.count().to_string()),
        ("failures", &count("failure")),
        ("errors", &count("error")),
        ("skipped", &count("skipped")),
    ];
    writer.create_element(tag).with_attributes(attributes).write_inner_content(content).map(drop)
}

fn write_case(writer: &mut Writer, scene: &str, case: &Case) -> io::Result<()> {
    let element =
        writer.create_element("testcase").with_attributes([("classname", scene), ("name", case.name)]);
    let Some(Remark { tag, message, details }) = &case.remark else { return element.write_empty().map(drop) };
    let remark = |writer: &mut Writer| {
        let element = writer.create_element(*tag).with_attribute(("message", printable(message).as_str()));
        element.write_text_content(BytesText::new(&printable(details))).map(drop)
    };
    element.write_inner_content(remark).map(drop)
}
