//! The colours of both themes.

use crate::controllers::{Entrant, Hue};
use surefoot_scenes::Effect;

/// sRGB red, green, blue and straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Color(pub [u8; 4]);

impl Color {
    pub(super) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// This colour at an opacity from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity).round() as u8])
    }
}

/// A theme. The controllers' hues are Okabe and Ito's, which colour-blind eyes tell apart,
/// darkened on the light theme. Colour is never the only cue: a name or a word goes with it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Palette {
    /// Behind everything.
    pub page: Color,
    /// Behind the text that goes with a view.
    pub card: Color,
    pub border: Color,
    /// Behind the option that is chosen.
    pub chosen: Color,
    pub sky: Color,
    pub grid: Color,
    pub solid: Color,
    /// Between two colliders.
    pub seam: Color,
    /// Between the terrain and the air.
    pub edge: Color,
    /// The edge and the path of a moving solid.
    pub moving: Color,
    /// Ladders and crates.
    pub wood: Color,
    /// The climber's overlap sphere and closest point; also springs, traps and an import's markers.
    pub probe: Color,
    pub text: Color,
    pub muted: Color,
    pub good: Color,
    pub bad: Color,
    /// Those of the controllers, and then four for variants.
    hues: [Color; Hue::FIRST_OF_VARIANTS + 4],
}

impl Palette {
    pub const DARK: Self = Self {
        page: Color::hex(0x0f1218),
        card: Color::hex(0x1b202a),
        border: Color::hex(0x2e3644),
        chosen: Color::hex(0x35507c),
        sky: Color::hex(0x141922),
        grid: Color::hex(0x1c222e),
        solid: Color::hex(0x2c3545),
        seam: Color::hex(0x374255),
        edge: Color::hex(0x7686a1),
        moving: Color::hex(0xa9a4f5),
        wood: Color::hex(0xb09a7c),
        probe: Color::hex(0xf5ec7a),
        text: Color::hex(0xeef1f6),
        muted: Color::hex(0xa3adbf),
        good: Color::hex(0x6fd6b8),
        bad: Color::hex(0xff7f66),
        hues: [
            Color::hex(0xf0a81c),
            Color::hex(0x56b4e9),
            Color::hex(0xdd8ab8),
            Color::hex(0xf0e442),
            Color::hex(0x1fbf92),
            Color::hex(0xb5d94c),
            Color::hex(0xb78cff),
            Color::hex(0xe8b98a),
            Color::hex(0x5fe0d8),
        ],
    };

    pub const LIGHT: Self = Self {
        page: Color::hex(0xeceff4),
        card: Color::hex(0xffffff),
        border: Color::hex(0xcfd6e0),
        chosen: Color::hex(0xc3d9f7),
        sky: Color::hex(0xf8fafc),
        grid: Color::hex(0xebeff4),
        solid: Color::hex(0xd5dce6),
        seam: Color::hex(0xc2cbd8),
        edge: Color::hex(0x6b7a92),
        moving: Color::hex(0x5d55c4),
        wood: Color::hex(0x8c7355),
        probe: Color::hex(0x9c2f8f),
        text: Color::hex(0x10151d),
        muted: Color::hex(0x4a5568),
        good: Color::hex(0x006b52),
        bad: Color::hex(0xbd2c0c),
        hues: [
            Color::hex(0xb86a00),
            Color::hex(0x0072b2),
            Color::hex(0xad4483),
            Color::hex(0x7d7300),
            Color::hex(0x00835f),
            Color::hex(0x5f7d00),
            Color::hex(0x7442c8),
            Color::hex(0x9a5a24),
            Color::hex(0x007c80),
        ],
    };

    /// For terrain that is drawn over a level's own art, and must let that through.
    #[cfg(feature = "gui")]
    pub fn over_art(&self) -> Self {
        let [sky, grid, solid, seam] =
            [self.sky, self.grid, self.solid, self.seam].map(|color| color.faded(0.0));
        Self { sky, grid, solid, seam, edge: self.text.faded(0.12), ..*self }
    }

    /// For the terrain of one layer of an imported level. A layer keeps its colour from one level to the next.
    pub fn for_layer(&self, layer: &str) -> Self {
        const HUES: [[u8; 3]; 5] =
            [[70, 140, 90], [170, 120, 60], [70, 120, 190], [150, 90, 160], [60, 150, 150]];
        let hue = HUES[layer.bytes().map(usize::from).sum::<usize>() % HUES.len()];
        let tinted = |Color(own): Color| {
            Color(std::array::from_fn(|at| hue.get(at).map_or(own[at], |&hue| own[at].midpoint(hue))))
        };
        Self { solid: tinted(self.solid), edge: tinted(self.edge), seam: tinted(self.seam), ..*self }
    }

    /// The colour of a zone.
    pub fn of_zone(&self, effect: Effect) -> Color {
        match effect {
            Effect::Hazard => self.bad,
            Effect::Spring(_) => self.probe,
            Effect::Checkpoint => self.good,
        }
    }

    /// The colour that stands for `entrant` everywhere. More variants than there are colours share them.
    pub fn of(&self, entrant: &Entrant) -> Color {
        let (own, for_variants) = self.hues.split_at(Hue::FIRST_OF_VARIANTS);
        own.iter().chain(for_variants.iter().cycle()).nth(entrant.hue.0).copied().unwrap_or(self.text)
    }
}
