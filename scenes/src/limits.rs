//! The most that a scene may ask for. Each is far above real use, and stops a typo from
//! filling the memory or running for hours.

use std::ops::RangeInclusive;

/// The size of a file, in bytes.
pub const FILE_BYTES: u64 = 128 << 20;
/// Lines, keys, lists and list entries in a scene file: about 800,000 boxes.
pub const MARKS: usize = 10_000_000;
/// How far from the origin a coordinate may lie, in metres.
pub const COORDINATE: f64 = 1e6;
/// Tick rates. The controllers treat a tick longer than a quarter of a second as a stall.
pub const HZ: RangeInclusive<f64> = 4.0..=10_000.0;
/// Ticks in a scripted run.
pub const TICKS: usize = 5_000_000;
/// Bytes in the recordings that one command keeps at once.
pub const RECORDING_BYTES: u64 = 1500 << 20;
/// How far from the origin rapier's `f32` is fine enough for the controllers, in metres. Further is a warning.
pub const TRUSTED_COORDINATE: f64 = 65_536.0;
/// Pairs of crates that start inside each other.
pub const OVERLAPS: usize = 2000;
/// Boxes, circles, cells, outline points and mesh triangles in one scene.
pub const PIECES: usize = 4_000_000;
/// Walkers and crates in one scene.
pub const ACTORS: usize = 2000;
/// Controllers and variants that one scene can name.
pub const NAMES: usize = 1000;
/// Points in one polygon.
pub const POLYGON_POINTS: usize = 100_000;
/// Points in one hull.
pub const HULL_POINTS: usize = 10_000;
/// The width and the height of a character, in metres.
pub const CHARACTER_SIZE: RangeInclusive<f64> = 0.01..=1000.0;
/// Cells in all the layers of an imported level, empty ones too: 128 MB when unpacked.
pub const LEVEL_CELLS: u64 = 32_000_000;
/// Filled cells, outline points and properties in all the layers of an imported level.
pub const LEVEL_CONTENT: usize = 8_000_000;
/// Points in an imported polygon that crosses itself.
pub const CROSSED_POINTS: usize = 1000;
/// XML elements within each other.
pub const NESTING: usize = 64;
