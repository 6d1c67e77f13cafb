//! Makes the difference between two scenes in the text of the first, and touches nothing else.

use super::pairing::pair;
use super::value;
use crate::format::writer::{Header, Line, Section, Writer};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

/// `text` reads as `old`; the result reads as `new`. With `keeps_name`, the file's name is the scene's.
pub(super) fn apply(text: &str, old: &Writer, new: &Writer, keeps_name: bool) -> Option<String> {
    let mut editor = Editor { document: text.parse().ok()?, position: 0, orphans: Vec::new() };
    let mut headers: Vec<Header> = Vec::new();
    for section in new.sections.iter().chain(&old.sections) {
        if !headers.contains(&section.header) {
            headers.push(section.header);
        }
    }
    for header in headers {
        let [old, new] =
            [old, new].map(|file| Vec::from_iter(file.sections.iter().filter(|each| each.header == header)));
        match header {
            Header::Top => editor.edit_top(lines(old.first()), lines(new.first()), keeps_name)?,
            Header::Table(name) => editor.edit_table(name, lines(old.first()), lines(new.first()))?,
            Header::Entry(name) => editor.edit_list(name, &old, &new)?,
        }
    }
    let edited = editor.finish();
    Some(if text.ends_with('\n') { edited } else { edited.strip_suffix('\n').unwrap_or(&edited).to_owned() })
}

fn lines<'a>(section: Option<&&'a Section>) -> &'a [Line] {
    section.map_or(&[], |section| &section.lines)
}

struct Editor {
    document: DocumentMut,
    /// Of the last header of the parts edited so far. A new part goes after it.
    position: isize,
    /// Comments that stood apart above a removed entry, and its position.
    orphans: Vec<(isize, String)>,
}

impl Editor {
    fn edit_top(&mut self, old: &[Line], new: &[Line], keeps_name: bool) -> Option<()> {
        let top = self.document.as_table_mut();
        edit_keys(top, old, new)?;
        if !keeps_name && !top.contains_key("name") {
            value::set(top, new.iter().find(|line| line.key == "name")?)?;
        }
        Some(())
    }

    fn edit_table(&mut self, name: &str, old: &[Line], new: &[Line]) -> Option<()> {
        if let Some(item) = self.document.get_mut(name) {
            self.position = self.position.max(item.as_table().and_then(Table::position).unwrap_or(0));
            return edit_keys(item.as_table_like_mut()?, old, new);
        }
        let mut table = Table::new();
        edit_keys(&mut table, &[], new)?;
        if !table.is_empty() {
            table.set_position(Some(self.position));
            self.document.insert(name, Item::Table(table));
        }
        Some(())
    }

    fn edit_list(&mut self, name: &str, old: &[&Section], new: &[&Section]) -> Option<()> {
        let sources = pair(old, new);
        let item = self.document.entry(name).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        if let Some(array) = item.as_array_mut() {
            rearrange_inline(array, &sources);
        } else {
            let tables = item.as_array_of_tables_mut()?;
            rearrange(tables, &sources, self.position, &mut self.orphans)?;
            self.position = tables.iter().filter_map(Table::position).fold(self.position, isize::max);
        }
        for (index, (source, entry)) in sources.iter().zip(new).enumerate() {
            let before = lines(source.and_then(|source| old.get(source)));
            edit_keys(item.get_mut(index)?.as_table_like_mut()?, before, &entry.lines)?;
        }
        Some(())
    }

    /// Puts each orphaned comment above the next header, or else at the end.
    fn finish(mut self) -> String {
        self.orphans.sort();
        for (position, comment) in self.orphans.into_iter().rev() {
            let headed = self.document.iter_mut().flat_map(|(_, item)| match item {
                Item::Table(table) if !table.is_dotted() => vec![table],
                Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
                _ => Vec::new(),
            });
            match headed
                .filter(|table| table.position() > Some(position))
                .min_by_key(|table| table.position())
            {
                Some(next) => set_above(next, comment + above(next)),
                None => self
                    .document
                    .set_trailing(comment + self.document.trailing().as_str().unwrap_or_default()),
            }
        }
        self.document.to_string()
    }
}

fn edit_keys(table: &mut dyn TableLike, old: &[Line], new: &[Line]) -> Option<()> {
    let is_gone = |line: &&Line| new.iter().all(|each| each.key != line.key);
    let gone: Vec<&str> = old.iter().filter(is_gone).map(|line| line.key).collect();
    let mut comments: Vec<_> = gone.into_iter().filter_map(|key| value::remove(table, key)).collect();
    for line in new.iter().filter(|line| !old.contains(line)) {
        if line.is_default && !value::has_comment(table, line.key) {
            value::remove(table, line.key);
            continue;
        }
        let is_added = !table.contains_key(line.key);
        value::set(table, line)?;
        // A box that has become a polygon keeps what was said about it.
        if is_added && let Some(comments) = comments.pop() {
            comments.put(table, line.key);
        }
    }
    Some(())
}

/// Puts the entries in their new order, in the places of the file that they had between them.
/// The comment right above an entry goes with it; one set apart by a blank line stays in place.
fn rearrange(
    tables: &mut ArrayOfTables,
    sources: &[Option<usize>],
    otherwise: isize,
    orphans: &mut Vec<(isize, String)>,
) -> Option<()> {
    let mut old: Vec<Option<Table>> = std::mem::take(tables).into_iter().map(Some).collect();
    let place = |table: &Table| (table.position().unwrap_or(otherwise), split_above(table).0.to_owned());
    let mut places: Vec<_> = old.iter().flatten().map(place).map(Some).collect();
    let mut position = places.iter().flatten().next().map_or(otherwise, |first| first.0);
    let mut kept: Vec<usize> = sources.iter().flatten().copied().collect();
    kept.sort_unstable();
    let mut kept = kept.into_iter();
    for source in sources {
        let mut table = Table::new();
        if let Some(source) = *source {
            table = old.get_mut(source)?.take()?;
            let (at, apart) = places.get_mut(kept.next()?)?.take()?;
            let comments = apart + split_above(&table).1;
            set_above(&mut table, comments);
            position = at;
        }
        table.set_position(Some(position));
        table
            .iter_mut()
            .filter_map(|(_, item)| item.as_table_mut())
            .for_each(|inner| inner.set_position(Some(position)));
        tables.push(table);
    }
    let comments = places.into_iter().flatten().filter(|(_, apart)| apart.contains('#'));
    orphans.extend(comments.map(|(at, apart)| (at, format!("{}\n", apart.trim_end()))));
    Some(())
}

/// The same for a list that is written `solid = [{ … }, { … }]`.
fn rearrange_inline(array: &mut Array, sources: &[Option<usize>]) {
    let old: Vec<Value> = array.iter().cloned().collect();
    array.clear();
    for source in sources {
        let added = || value::laid_out_like(old.last(), InlineTable::new().into());
        array.push_formatted(source.and_then(|source| old.get(source).cloned()).unwrap_or_else(added));
    }
}

fn above(table: &Table) -> &str {
    table.decor().prefix().and_then(|text| text.as_str()).unwrap_or("\n")
}

fn set_above(table: &mut Table, text: String) {
    table.decor_mut().set_prefix(text);
}

/// What stands above a header, up to and after the last blank line.
fn split_above(table: &Table) -> (&str, &str) {
    let text = above(table);
    let is_blank = |line: &&str| line.ends_with('\n') && line.trim().is_empty();
    let attached: usize =
        text.split_inclusive('\n').rev().take_while(|line| !is_blank(line)).map(str::len).sum();
    text.split_at(text.len() - attached)
}
