//! `surefoot list`.

use super::output;
use crate::report::Table;
use anyhow::Result;

pub(super) fn execute() -> Result<()> {
    let mut table = Table::new(["scene", "group", "about"]);
    for bundled in surefoot_scenes::bundled() {
        let about = bundled.load()?.about;
        let first_sentence = about.split_inclusive(". ").next().unwrap_or_default();
        table.add([bundled.name(), bundled.group(), first_sentence]);
    }
    output::print(table)
}
