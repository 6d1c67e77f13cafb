//! Tiled's specification: encodings, flips, offsets, objects and other files.

use crate::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use std::io::Read;

/// A shape that no flip leaves alone: 2 pixels wide and 5 high, in the top left corner.
const CHIP: &str = "<objectgroup><object width='2' height='5'/></objectgroup>";

fn packed(mut encoder: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).expect("bytes");
    bytes
}

#[test]
fn every_encoding_of_both_syntaxes_gives_the_same_level() {
    let ids = [1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 0x8000_0001];
    let expected = map(&layer("Ground", ids)).guess();
    assert_eq!((expected.area(), expected.extent()), (6.0, [0.0, 0.0, 4.0, 3.0]));
    assert!(
        expected.level.solids[0].shape.pieces().iter().filter(|piece| piece.bounds().min.y == -3.0).count()
            == 4
    );
    let json = |keys: String| {
        let text = format!(
            r#"{{"width":4,"height":3,"tilewidth":10,"tileheight":10,"layers":[{{"type":"tilelayer","name":"Ground",{keys}}}]}}"#
        );
        Project::new(&[("map.tmj", &text)]).guess()
    };
    assert_eq!(json(format!(r#""data":{ids:?}"#)), expected);
    assert_eq!(json(format!(r#""width":4.0,"data":{:?}"#, ids.map(f64::from))), expected);
    let tiles = ids.map(|id| format!("<tile gid='{id}'/>")).concat();
    assert_eq!(map(&format!("<layer name='Ground'><data>{tiles}</data></layer>")).guess(), expected);
    let raw = ids.map(u32::to_le_bytes).concat();
    for (compression, bytes) in [
        ("zlib", packed(ZlibEncoder::new(&raw[..], Compression::best()))),
        ("gzip", packed(GzEncoder::new(&raw[..], Compression::best()))),
        ("zstd", ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest)),
        ("", raw.clone()),
    ] {
        let text = BASE64_STANDARD.encode(bytes);
        let data = format!("<data encoding='base64' compression='{compression}'>\n {text}\n</data>");
        assert_eq!(map(&format!("<layer name='Ground'>{data}</layer>")).guess(), expected);
        assert_eq!(
            json(format!(r#""encoding":"base64","compression":"{compression}","data":"{text}""#)),
            expected
        );
    }
}

#[test]
fn all_eight_flips_move_a_tiles_shape() {
    // By the bits horizontal, vertical, diagonal.
    let extents = [
        [0.0, 0.0, 0.2, 0.5],
        [0.0, 0.0, 0.5, 0.2],
        [0.0, 0.5, 0.2, 1.0],
        [0.0, 0.8, 0.5, 1.0],
        [0.8, 0.0, 1.0, 0.5],
        [0.5, 0.0, 1.0, 0.2],
        [0.8, 0.5, 1.0, 1.0],
        [0.5, 0.8, 1.0, 1.0],
    ];
    for (bits, extent) in (0..).zip(extents) {
        let ids = std::array::from_fn(|index| if index == 0 { bits << 29 | 1 } else { 0 });
        assert_eq!(
            map(&(tileset("", &[CHIP]) + &layer("Ground", ids))).guess().extent(),
            extent,
            "{bits:03b}"
        );
    }
}

#[test]
fn a_large_tile_stands_on_its_cell_and_follows_its_offset() {
    let one = layer("Ground", [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0]);
    let large = "tilewidth='20' tileheight='30'";
    assert_eq!(map(&(tileset(large, &[]) + &one)).guess().extent(), [1.0, 0.0, 3.0, 3.0]);
    let shifted = tileset(&format!("{large}><tileoffset x='5' y='-10'/"), &[CHIP]);
    assert_eq!(map(&(shifted + &one)).guess().extent(), [1.5, -1.0, 1.7, -0.5]);
    let fitted = tileset(&format!("{large} tilerendersize='grid'"), &[]);
    assert_eq!(map(&(fitted + &one)).guess().extent(), [1.0, 2.0, 2.0, 3.0]);
}

#[test]
fn chunks_and_group_offsets_place_cells_and_cells_keep_their_names() {
    let chunks = "<chunk x='-2' y='-1' width='2' height='1'>1,1</chunk><chunk x='5000' y='7' width='1' height='1'>1</chunk>";
    let ground = format!("<layer name='地面' offsetx='5'><data encoding='csv'>{chunks}</data></layer>");
    let project = map(&format!("<group name='World' offsety='20'>{ground}</group>"));
    for merge in [false, true] {
        let mut overrides = Overrides::default();
        overrides.merge = merge;
        let imported = project.import(overrides).unwrap();
        assert_eq!(imported.extent(), [-1.5, 1.0, 5001.5, 10.0]);
        assert_eq!(imported.pieces(Role::Solid).len(), if merge { 2 } else { 3 });
        assert_eq!(imported.name_at(0.0, 1.5).unwrap(), "World/地面 cell -1,-1");
    }
}

#[test]
fn merging_keeps_the_area_of_any_picture() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let ids = std::array::from_fn(|index| u32::from(index == 0 || random.bool()));
        let mut overrides = Overrides::default();
        overrides.merge = true;
        assert_eq!(
            map(&layer("Ground", ids)).import(overrides).unwrap().area(),
            f64::from(ids.iter().sum::<u32>())
        );
    }
}

#[test]
fn objects_have_their_outlines() {
    let one = |object: &str| map(&objects("Collision", object)).guess();
    let turned = one("<object id='7' x='10' y='10' width='20' height='10' rotation='90'/>");
    assert_eq!(turned.extent(), [0.0, 1.0, 1.0, 3.0]);
    assert_eq!(turned.name_at(0.5, 2.0).unwrap(), "Collision object 7");
    assert_eq!(one("<object width='20' height='20'><ellipse/></object>").area(), 3.0 + 0.142);
    assert_eq!(one("<object width='40' height='20'><ellipse/></object>").area(), 6.265);
    assert_eq!(one("<object width='40' height='20'><capsule/></object>").area(), 7.133);
    assert_eq!(one("<object><polygon points='0,0 20,0 20,10 10,10 10,20 0,20 0,0'/></object>").area(), 3.0);
    assert_eq!(
        one("<object x='10'><polyline points='0,0 0,0 10,20'/></object>").extent(),
        [1.0, 0.0, 2.0, 2.0]
    );
    let flat = one("<object width='20' height='0'/>").pieces(Role::Solid);
    assert_eq!(flat, [Piece::Segment([DVec2::ZERO, 2.0 * DVec2::X])]);
}

#[test]
fn a_crossed_outline_keeps_what_it_encloses_and_its_holes() {
    let one = |points: &str| {
        map(&objects("Collision", &format!("<object><polygon points='{points}'/></object>"))).guess()
    };
    let bow = one("0,0 20,20 20,0 0,20");
    assert!(bow.area() == 2.0 && bow.warnings.contains("crosses itself"));
    let ring = one("0,0 50,0 50,50 0,50 0,-10 10,-10 10,40 40,40 40,10 0,10");
    assert!((ring.area() - (25.0 - 9.0 + 1.0)).abs() < 0.01, "{}", ring.area());
}

#[test]
fn a_tile_object_is_aligned_scaled_and_flipped() {
    let one = |set: &str, tiles: &[&str], gid: u32| {
        let object = format!("<object gid='{gid}' x='100' y='100' width='20' height='40'/>");
        map(&(tileset(set, tiles) + &objects("Ground", &object))).guess().extent()
    };
    assert_eq!(one("", &[], 1), [10.0, 6.0, 12.0, 10.0]);
    assert_eq!(one("objectalignment='center'", &[], 1), [9.0, 8.0, 11.0, 12.0]);
    assert_eq!(one("objectalignment='topleft'", &[CHIP], 1 << 31 | 1), [11.6, 10.0, 12.0, 12.0]);
}

#[test]
fn templates_and_tilesets_are_found_from_the_file_that_names_them() {
    let template = "<template><tileset firstgid='5' source='../art/set.json'/><object type='wall' gid='5' width='10' height='10'/></template>";
    let set = r#"{"tilewidth":10,"tileheight":10,"tiles":[{"id":0,"objectgroup":{"objects":[{"width":5,"height":5}]}}]}"#;
    let level = tmx(&objects("Things", "<object template='kit\\wall.tx' x='20' y='20' width='40'/>"));
    let project = Project::new(&[("map.tmx", &level), ("kit/wall.tx", template), ("art/set.json", set)]);
    assert_eq!(project.guess().extent(), [2.0, 1.0, 4.0, 1.5]);
    let mut document = Document::open(project.path()).unwrap();
    project.write("art/set.json", set.replace(":5,", ":10,"));
    assert!(document.changed_on_disk());
    document.reload().unwrap();
    assert_eq!(document.scene().level, Level::Dim2(project.guess().level));
}

#[test]
fn a_missing_tileset_or_template_is_warned_of() {
    let body = "<tileset firstgid='1' source='gone.tsx'/>".to_owned()
        + &layer("Ground", FLOOR)
        + &objects("Things", "<object template='lost.tx'/>");
    let imported = map(&body).guess();
    assert!(
        imported.area() == 4.0
            && imported.warnings.contains("gone.tsx")
            && imported.warnings.contains("lost.tx")
    );
}

pub const EARLY_JSON: &str = r#"{"version":1,"width":3,"height":1,"tilewidth":8,"tileheight":8,"properties":{},
"tilesets":[{"firstgid":1,"tileproperties":{"1":{"oneWay":"true"}},"tiles":{"2":{"objectgroup":{"objects":[{"width":8,"height":4}]}}}}],
"layers":[{"type":"tilelayer","name":"background","visible":true,"data":[1,2,3]},
{"type":"objectgroup","name":"things","objects":[{"name":"player","x":0,"y":-8,"width":8,"height":8,"properties":{}}]}]}"#;

#[test]
fn early_json_has_dictionaries() {
    let imported = Project::new(&[("map.json", EARLY_JSON)]).guess();
    assert_eq!((imported.area(), imported.pieces(Role::OneWay).len()), (1.5, 1));
    assert_eq!(imported.level.spawn, DVec2::new(0.5, 0.0));
}
