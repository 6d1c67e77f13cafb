//! The key `level`, and the table `[import]`.

use super::table::Table;
use super::value_type::{List, Switch, Text};
use super::writer::Writer;
use crate::{Link, Overrides, Treatment};
use std::path::Path;

fn key_of(treatment: Treatment) -> &'static str {
    if treatment == Treatment::OneWay { "one_way" } else { treatment.name() }
}

/// The level is looked for in `folder`.
pub(super) fn read(root: &mut Table<'_, '_>, folder: &Path, known: Option<&Link>) -> Option<Link> {
    let (file, overrides) =
        (root.get("level", Text), root.optional_table("import", |table| Some(read_overrides(table))));
    if root.has("import") && !root.has("level") {
        root.refuse(
            "import",
            "[import] has no `level` to import",
            "name one at the top of the file, or remove this table",
        );
    }
    let file = file?;
    // A scene saved on Windows may part folders with backslashes.
    let path = folder.join(file.replace('\\', "/"));
    let opened = known.cloned().map_or_else(|| Link::open(file, &path, overrides, root.files()), Ok);
    opened.map_err(|error| error.summary()).map_err(|(cause, fix)| root.refuse("level", cause, fix)).ok()
}

fn read_overrides(table: &mut Table<'_, '_>) -> Overrides {
    let mut overrides = Overrides::default();
    overrides.level = table.get("level", Text);
    table.fill(&mut overrides.merge, "merge", Switch);
    for &treatment in Treatment::ALL {
        let selectors = table.get(key_of(treatment), List(Text)).unwrap_or_default();
        selectors.iter().for_each(|selector| overrides.set(selector, Some(treatment)));
    }
    overrides
}

pub(super) fn write(writer: &mut Writer, Link { file, overrides, has_own_overrides, .. }: &Link) {
    writer.set("level", file);
    if *has_own_overrides {
        writer.table("import");
        writer.set_some("level", overrides.level.as_ref());
        // An empty table would be left out, and the level's saved overrides would hold.
        writer.add("merge", &overrides.merge, !overrides.merge && *overrides != Overrides::default());
        for &treatment in Treatment::ALL {
            let selectors =
                overrides.iter().filter(|&(_, it)| it == treatment).map(|(selector, _)| selector.to_owned());
            writer.set_unless(key_of(treatment), &Vec::from_iter(selectors)[..], &[]);
        }
    }
}
