//! XML text as elements whose attributes can be read, with errors that point at the line.

use crate::error::excerpt;
use crate::import::reading::{SAVE_AGAIN, Source};
use crate::{SceneError, limits};
use quick_xml::events::Event;
use roxmltree::{Document, Node, ParsingOptions};
use std::str::FromStr;

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    node: Node<'a, 'a>,
    source: Source<'a>,
    /// The bytes of white space before the XML.
    skipped: usize,
}

/// What `read` makes of the root element, which must be a `<root>`.
pub(super) fn parse<T>(
    source: Source<'_>,
    root: &str,
    read: impl FnOnce(Element<'_>) -> Result<T, SceneError>,
) -> Result<T, SceneError> {
    require_shallow(source)?;
    let text = source.text.trim_start();
    let skipped = source.text.len() - text.len();
    // Early versions of Tiled name a DTD, which is never fetched.
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: limits::LEVEL_CONTENT as u32,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        use roxmltree::Error::{NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
        let above: usize = text.split_inclusive('\n').take(error.pos().row as usize - 1).map(str::len).sum();
        let before: usize =
            text[above..].chars().take(error.pos().col as usize - 1).map(char::len_utf8).sum();
        let message = error.to_string();
        let (at, cause) = match error {
            UnclosedRootNode | UnexpectedEndOfStream => {
                (text.trim_end().len(), "the file ends too soon, as if half written".to_owned())
            }
            NodesLimitReached => (0, format!("it is over the limit of {} elements", limits::LEVEL_CONTENT)),
            _ => (
                above + before,
                format!(
                    "not valid XML: {}",
                    excerpt(message.rsplit_once(" at ").map_or(&message, |parts| parts.0))
                ),
            ),
        };
        source.refuse_at(Some(skipped + at), cause, SAVE_AGAIN)
    })?;
    let element = Element { node: document.root_element(), source, skipped };
    if element.name() != root {
        let cause = format!("this is a <{}>, and not a Tiled {root}", excerpt(element.name()));
        return Err(source.refuse_at(element.at(), cause, &format!("give the file of a {root}")));
    }
    read(element)
}

/// The tree is built by recursion, so its depth is measured first. Entities could hide depth.
fn require_shallow(source: Source<'_>) -> Result<(), SceneError> {
    let mut reader = quick_xml::Reader::from_str(source.text);
    let mut depth = 0;
    loop {
        let at = Some(reader.buffer_position() as usize);
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == limits::NESTING => {
                let cause = format!("elements are nested over the limit of {} deep", limits::NESTING);
                return Err(source.refuse_at(at, cause, "use fewer groups within groups"));
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::DocType(text)) if text.contains(&b'[') => {
                return Err(source.refuse_at(
                    at,
                    "the DOCTYPE defines entities, as no Tiled file does",
                    SAVE_AGAIN,
                ));
            }
            // The parser proper words an error better.
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn at(self) -> Option<usize> {
        Some(self.skipped + self.node.range().start)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    /// The text between its tags.
    pub fn content(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub fn text(self, attribute: &str) -> Option<String> {
        self.node.attribute(attribute).map(str::to_owned)
    }

    pub fn number<T: FromStr>(self, attribute: &str) -> Result<Option<T>, SceneError> {
        self.node.attribute(attribute).map(|text| self.parse(text, &format!("`{attribute}`"))).transpose()
    }

    pub fn required<T: FromStr>(self, attribute: &str) -> Result<T, SceneError> {
        self.number(attribute)?.ok_or_else(|| self.refuse(format!("<{}> has no `{attribute}`", self.name())))
    }

    /// `text` as a number, which is part of `what`.
    pub fn parse<T: FromStr>(self, text: &str, what: &str) -> Result<T, SceneError> {
        // Rust would also read `inf` and `NaN`.
        let number = text.trim().parse().ok().filter(|_| !text.contains(['n', 'N']));
        number.ok_or_else(|| {
            self.refuse(format!(
                "{what} has `{}`, which is not a number that fits there",
                excerpt(text.trim())
            ))
        })
    }

    pub fn refuse(self, cause: String) -> SceneError {
        self.source.refuse_at(self.at(), cause, SAVE_AGAIN)
    }
}
