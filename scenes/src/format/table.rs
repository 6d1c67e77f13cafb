//! Hands out a TOML table's values by key, and collects what is wrong with them.

use super::schema::TableSchema;
use super::value_type::{Node, ValueType};
use crate::error::{Problem, excerpt};
use crate::{Files, MemoryFiles, spelling};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use toml::de::DeTable;

/// Further problems are dropped: a generated file may repeat one mistake a million times.
const MOST_PROBLEMS: usize = 1000;
/// What messages call the table of the keys above the first header.
const TOP: &str = "the top of the file";

/// What all the tables of one document share.
struct Context<'a> {
    text: &'a str,
    files: &'a dyn Files,
    problems: Vec<Problem>,
    unknown: Vec<UnknownKey>,
    /// For each key that was asked for, the title of the first table to ask.
    tables: BTreeMap<&'static str, String>,
}

/// A key that its table did not ask for.
struct UnknownKey {
    key: String,
    span: Range<usize>,
    title: String,
    known: Vec<&'static str>,
}

/// One table of the document. A table that the file leaves out reads as empty.
pub(super) struct Table<'a, 'f> {
    entries: Option<&'a DeTable<'a>>,
    span: Range<usize>,
    title: &'f str,
    known: Vec<&'static str>,
    context: &'f RefCell<Context<'a>>,
    /// While the schema is being made: what has been asked of this table.
    schema: Option<TableSchema>,
}

/// What `read` makes of `document`, or every problem that it met.
pub(super) fn read_document<'a, T>(
    text: &'a str,
    document: &'a DeTable<'a>,
    files: &'a dyn Files,
    read: impl FnOnce(&mut Table<'a, '_>) -> T,
) -> Result<T, Vec<Problem>> {
    let context = Context::of(text, files);
    let value = Table::root(document, &context).read_with(read);
    let Context { mut problems, unknown, tables, .. } = context.into_inner();
    problems.extend(unknown.into_iter().map(|key| key.problem(&tables)));
    if problems.is_empty() { Ok(value) } else { Err(problems) }
}

/// Everything that `read` asks of `document`, and of each kind of table that it could have.
pub(super) fn schema<T>(document: &DeTable<'_>, read: impl FnOnce(&mut Table<'_, '_>) -> T) -> TableSchema {
    Table::root(document, &Context::of("", &MemoryFiles::default())).schema_with(read).1
}

impl<'a> Context<'a> {
    fn of(text: &'a str, files: &'a dyn Files) -> RefCell<Self> {
        RefCell::new(Self { text, files, problems: Vec::new(), unknown: Vec::new(), tables: BTreeMap::new() })
    }
}

impl UnknownKey {
    /// `table`, or the table of that name within the key's own entry, if there can be one.
    fn own_form_of(&self, table: &str) -> String {
        let [outer, inner] = [&self.title, table].map(|title| title.trim_matches(['[', ']']));
        let is_within = self.title.starts_with("[[") && self.known.contains(&inner);
        if is_within { format!("[{outer}.{inner}]") } else { table.to_owned() }
    }

    fn problem(self, tables: &BTreeMap<&'static str, String>) -> Problem {
        let nearest = spelling::suggest(&self.key, &self.known);
        let fix = match tables.get(self.key.as_str()).map(|table| self.own_form_of(table)) {
            Some(table) if spelling::meant(&self.key, &self.known).is_none() => format!("move it to {table}"),
            Some(table) => format!("move it to {table}, or {nearest}"),
            None => nearest,
        };
        let place = if self.title == TOP { String::new() } else { format!(" in {}", self.title) };
        Problem::new(self.span, format!("unknown key `{}`{place}", excerpt(&self.key)), fix)
    }
}

impl<'a, 'f> Table<'a, 'f> {
    fn root(document: &'a DeTable<'a>, context: &'f RefCell<Context<'a>>) -> Self {
        Self { entries: Some(document), span: 0..0, title: TOP, known: Vec::new(), context, schema: None }
    }

    /// Adds to the schema of this table, if one is being made.
    pub fn note(&mut self, add: impl FnOnce(&mut TableSchema)) {
        self.schema.as_mut().map(add);
    }

    /// Whether the file gives `key`, rightly or not.
    pub fn has(&self, key: &str) -> bool {
        self.node(key).is_some()
    }

    /// What messages call it, such as `[motor]`.
    pub fn title(&self) -> &str {
        self.title
    }

    /// Where the files that the document names are read from.
    pub fn files(&self) -> &'a dyn Files {
        self.context.borrow().files
    }

    /// The keys that have been asked for so far.
    pub fn asked(&self) -> &[&'static str] {
        &self.known
    }

    /// The value of `key`, unless it is left out or wrong.
    pub fn get<F: ValueType>(&mut self, key: &'static str, kind: F) -> Option<F::Value> {
        self.note(|schema| schema.add_key(key, &kind));
        let value = kind.read(self.ask(key)?);
        value.map_err(|wrong| self.report(wrong.span, format!("`{key}` {}", wrong.cause), wrong.fix)).ok()
    }

    /// Puts the value of `key` in `field`, which keeps its default if there is none.
    pub fn fill<F: ValueType>(&mut self, field: &mut F::Value, key: &'static str, kind: F) {
        if let Some(value) = self.get(key, kind) {
            *field = value;
        }
    }

    /// Like [`Self::get`], but leaving it out is a problem.
    pub fn require<F: ValueType>(&mut self, key: &'static str, kind: F) -> Option<F::Value> {
        self.note(|schema| schema.require(key));
        if !self.has(key) {
            let fix = format!("add it to {}, and set it to {}", self.title, kind.describe());
            self.refuse(key, format!("`{key}` is missing"), fix);
        }
        self.get(key, kind)
    }

    /// Makes it a problem if the table does not have exactly one of `keys`.
    pub fn require_one_of(&mut self, what: &str, keys: &[&str]) {
        self.note(|schema| schema.require_one_of(keys));
        let fix = || format!("give it exactly one of `{}`", keys.join("`, `"));
        let mut given = keys.iter().filter(|key| self.has(key));
        match (given.next(), given.next()) {
            (None, _) => self.refuse_table(format!("this {} has no {what}", self.title), fix()),
            (Some(first), Some(second)) => {
                self.refuse(second, format!("this {} has both `{first}` and `{second}`", self.title), fix());
            }
            (Some(_), None) => {}
        }
    }

    /// What `read` makes of the table `[key]`.
    pub fn table<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Table<'a, '_>) -> T) -> T {
        let title = if self.title == TOP { format!("[{key}]") } else { format!("`{key}`") };
        if self.schema.is_some() {
            let (value, inner) = self.child(None, 0..0, &title).schema_with(read);
            self.note(|schema| schema.add_table(key, inner));
            return value;
        }
        let node = self.ask(key);
        let entries = node.and_then(|node| node.get_ref().as_table());
        if node.is_some() && entries.is_none() {
            let fix = format!("write it as [{key}] or as `{key} = {{ … }}`");
            self.refuse(key, format!("`{key}` must be one table"), fix);
        }
        self.child(entries, self.span_of(key), &title).read_with(read)
    }

    /// Like [`Self::table`], but `read` is not called if the file leaves the table out.
    pub fn optional_table<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Table<'a, '_>) -> Option<T>,
    ) -> Option<T> {
        let is_given = |table: &Table<'_, '_>| table.entries.is_some() || table.schema.is_some();
        let value = self.table(key, |table| is_given(table).then(|| read(table)).flatten());
        self.note(|schema| schema.make_optional(key));
        value
    }

    /// What `read` makes of each of the tables `[[key]]`.
    pub fn tables<T>(
        &mut self,
        key: &'static str,
        mut read: impl FnMut(&mut Table<'a, '_>) -> Option<T>,
    ) -> Vec<T> {
        let title = format!("[[{key}]]");
        if self.schema.is_some() {
            let (_, entry) = self.child(None, 0..0, &title).schema_with(&mut read);
            self.note(|schema| schema.add_tables(key, entry));
        }
        let Some(node) = self.ask(key) else { return Vec::new() };
        let list = node.get_ref().as_array().filter(|list| list.iter().all(|item| item.get_ref().is_table()));
        let Some(list) = list else {
            self.refuse(key, format!("`{key}` must be a list of tables"), format!("start each with {title}"));
            return Vec::new();
        };
        let tables = list.iter().map(|item| self.child(item.get_ref().as_table(), item.span(), &title));
        tables.filter_map(|table| table.read_with(&mut read)).collect()
    }

    /// Reports a problem at the value of `key`, or at the table's header if it has none.
    pub fn refuse(&self, key: &str, cause: impl Into<String>, fix: impl Into<String>) {
        self.report(self.span_of(key), cause, fix);
    }

    /// Reports a problem at the table's header.
    pub fn refuse_table(&self, cause: impl Into<String>, fix: impl Into<String>) {
        self.report(self.span.clone(), cause, fix);
    }

    /// Reports a problem at the first `letter` in the text that `key` holds.
    pub fn refuse_letter(&self, key: &str, letter: char, cause: impl Into<String>, fix: impl Into<String>) {
        let value = self.span_of(key);
        let offset = self.context.borrow().text.get(value.clone()).and_then(|text| text.find(letter));
        let start = value.start + offset.unwrap_or(0);
        self.report(start..start + letter.len_utf8(), cause, fix);
    }

    fn node(&self, key: &str) -> Option<&'a Node<'a>> {
        self.entries?.get(key)
    }

    fn ask(&mut self, key: &'static str) -> Option<&'a Node<'a>> {
        self.known.push(key);
        self.context.borrow_mut().tables.entry(key).or_insert_with(|| self.title.to_owned());
        self.node(key)
    }

    fn span_of(&self, key: &str) -> Range<usize> {
        self.node(key).map_or(self.span.clone(), Node::span)
    }

    fn report(&self, span: Range<usize>, cause: impl Into<String>, fix: impl Into<String>) {
        let problems = &mut self.context.borrow_mut().problems;
        if problems.len() < MOST_PROBLEMS {
            problems.push(Problem::new(span, cause, fix));
        }
    }

    fn child<'c>(
        &'c self,
        entries: Option<&'a DeTable<'a>>,
        span: Range<usize>,
        title: &'c str,
    ) -> Table<'a, 'c> {
        Table { entries, span, title, known: Vec::new(), context: self.context, schema: None }
    }

    fn schema_with<T>(mut self, read: impl FnOnce(&mut Self) -> T) -> (T, TableSchema) {
        self.schema = Some(TableSchema::default());
        (read(&mut self), self.schema.unwrap_or_default())
    }

    /// Runs `read`, then notes the keys that it did not ask for.
    fn read_with<T>(mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let value = read(&mut self);
        let unknown = &mut self.context.borrow_mut().unknown;
        let keys = self.entries.into_iter().flat_map(DeTable::keys);
        let unasked = keys.filter(|key| !self.known.contains(&key.get_ref().as_ref()));
        unknown.extend(unasked.take(MOST_PROBLEMS - unknown.len()).map(|key| UnknownKey {
            key: key.get_ref().to_string(),
            span: key.span(),
            title: self.title.to_owned(),
            known: self.known.clone(),
        }));
        value
    }
}
