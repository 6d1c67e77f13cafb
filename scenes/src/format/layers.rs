//! The key `layer` of a solid, in either number of dimensions.

use super::table::Table;
use super::value_type::Text;
use crate::Solid;
use crate::error::excerpt;

/// Of a longer `ignore_layers`, only this many are compared with each solid.
const MOST_COMPARED: usize = 32;
/// From a full-width letter, as Chinese and Japanese keyboards type it, to its plain twin.
const FULL_WIDTH_SHIFT: u32 = 0xFEE0;

/// A layer that is all but one of `ignored` is a slip: the solid would block, and nothing would say.
pub(super) fn read(table: &mut Table<'_, '_>, ignored: &[String]) -> String {
    let layer = table.get("layer", Text).unwrap_or_else(|| Solid::DEFAULT_LAYER.to_owned());
    let twin = ignored.iter().take(MOST_COMPARED).find(|other| letters(other).eq(letters(&layer)));
    if let Some(twin) = twin.filter(|_| letters(&layer).next().is_some() && !ignored.contains(&layer)) {
        let cause = format!("the layer `{}` is `{}` in `ignore_layers`", excerpt(&layer), excerpt(twin));
        table.refuse("layer", cause, "spell the two alike, or give this layer a name of its own");
    }
    layer
}

/// Without case, spaces and punctuation.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let plain = |letter: char| match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(letter) - FULL_WIDTH_SHIFT).unwrap_or(letter),
        _ => letter,
    };
    name.chars().map(plain).filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}
