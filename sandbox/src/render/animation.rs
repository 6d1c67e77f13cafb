//! Sheets → a looping GIF, with one colour table and only the pixels that change.

use super::raster;
use super::sheet::Composer;
use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use std::cmp::Reverse;
use std::collections::HashMap;
use tiny_skia::Pixmap;

/// Hundredths of a second for which a frame shows.
const FRAME_DELAY: u16 = 4;
/// Hundredths of a second for which the verdict shows before the loop starts again.
const FINAL_DELAY: u16 = 150;
/// Twenty seconds' worth. A longer run is sped up to fit.
const MOST_FRAMES: usize = 500;
/// Frames from which the colours are chosen, besides the last.
const SAMPLES: usize = 4;
/// The index that means "as in the frame before".
const UNCHANGED: u8 = u8::MAX;

type Rgb = [u8; 3];

pub(super) fn encode(composer: &mut Composer<'_, '_>) -> Result<Vec<u8>> {
    let ticks =
        ticks_shown(composer.subject.until.unwrap_or(composer.last_tick()), composer.subject.scene.hz);
    let font = composer.font;
    let mut paint = |&tick: &usize| raster::paint(&composer.close_up(tick), font, 1.0);
    let sampled = ticks.iter().step_by(ticks.len().div_ceil(SAMPLES)).chain(ticks.last());
    let samples = sampled.map(&mut paint).collect::<Result<Vec<_>>>()?;
    let (width, height) = (u16::try_from(samples[0].width())?, u16::try_from(samples[0].height())?);
    let mut table = ColorTable::of(&samples);
    let mut colors = table.colors.concat();
    colors.resize(3 * (usize::from(UNCHANGED) + 1), 0);
    let mut encoder = Encoder::new(Vec::new(), width, height, &colors)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for (index, tick) in ticks.iter().enumerate() {
        let changes = table.changes(&paint(tick)?, &mut shown);
        let mut frame = Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        frame.delay = if index + 1 == ticks.len() { FINAL_DELAY } else { FRAME_DELAY };
        frame.dispose = DisposalMethod::Keep;
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}

/// Evenly spaced, from the spawn to `last`.
fn ticks_shown(last: usize, hz: f64) -> Vec<usize> {
    let in_real_time = (last as f64 / hz * 100.0 / f64::from(FRAME_DELAY)).round() as usize;
    let steps = in_real_time.clamp(1, MOST_FRAMES);
    (0..=steps).map(|step| step * last / steps).collect()
}

/// Runs of equal pixels, each with its length: the pictures are mostly flat colour.
fn runs(pixmap: &Pixmap) -> impl Iterator<Item = (Rgb, usize)> {
    let (pixels, _) = pixmap.data().as_chunks::<4>();
    pixels.chunk_by(|a, b| a == b).map(|run| ([run[0][0], run[0][1], run[0][2]], run.len()))
}

/// The commonest colours of some frames, and the nearest of them to each colour seen since.
struct ColorTable {
    colors: Vec<Rgb>,
    nearest: HashMap<Rgb, u8>,
}

impl ColorTable {
    fn of(samples: &[Pixmap]) -> Self {
        /// Squared distance under which two colours look alike, and one index serves both.
        const ALIKE: u32 = 40;
        let mut counts: HashMap<Rgb, usize> = HashMap::new();
        for (color, length) in samples.iter().flat_map(runs) {
            *counts.entry(color).or_default() += length;
        }
        let mut ranked: Vec<_> = counts.into_iter().collect();
        ranked.sort_by_key(|&(color, count)| (Reverse(count), color));
        let mut colors: Vec<Rgb> = Vec::new();
        for (color, _) in ranked {
            if colors.len() < usize::from(UNCHANGED) && colors.iter().all(|&kept| gap(kept, color) > ALIKE) {
                colors.push(color);
            }
        }
        Self { colors, nearest: HashMap::new() }
    }

    /// The indices that turn `shown` into `pixmap`; `shown` is brought up to date.
    fn changes(&mut self, pixmap: &Pixmap, shown: &mut [u8]) -> Vec<u8> {
        let mut indices = Vec::with_capacity(shown.len());
        for (color, length) in runs(pixmap) {
            let search = || (0..UNCHANGED).zip(&self.colors).min_by_key(|&(_, &kept)| gap(kept, color));
            let index = *self.nearest.entry(color).or_insert_with(|| search().map_or(0, |(index, _)| index));
            indices.resize(indices.len() + length, index);
        }
        for (index, shown) in indices.iter_mut().zip(shown) {
            if std::mem::replace(shown, *index) == *index {
                *index = UNCHANGED;
            }
        }
        indices
    }
}

fn gap(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
