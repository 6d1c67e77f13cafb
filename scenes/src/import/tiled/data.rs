//! Unpacks a grid's tile ids.

use super::model::Data;
use crate::error::excerpt;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use std::io::Read;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Exactly `cells` ids, or what is wrong in words that follow "its tile data".
pub(super) fn unpack(data: Data, compression: &str, cells: usize) -> Result<Vec<u32>, String> {
    let ids = match data {
        Data::Plain(ids) => ids,
        Data::Base64(mut text) => {
            text.retain(|letter| !letter.is_whitespace());
            let packed = BASE64.decode(text).map_err(|_| "is not valid base64")?;
            // One id more than is due shows that there are too many, however many there are.
            let bytes = inflate(packed, compression, 4 * (cells + 1))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
    };
    match ids.len() {
        found if found > cells => Err(format!("has more than the {cells} cells that its size gives")),
        found if found < cells => Err(format!("has {found} cells, and its size gives {cells}")),
        _ => Ok(ids),
    }
}

fn inflate(packed: Vec<u8>, compression: &str, most_bytes: usize) -> Result<Vec<u8>, String> {
    let damaged = || format!("is not valid {compression}");
    let stream: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|_| damaged())?),
        other => return Err(format!("has the unknown compression `{}`", excerpt(other))),
    };
    let mut bytes = Vec::new();
    stream.take(most_bytes as u64).read_to_end(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes)
}
