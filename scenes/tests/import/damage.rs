//! Files that are saved oddly, damaged or over a limit.

use crate::*;

fn rich_map() -> String {
    let slope = "<objectgroup><object y='10'><polygon points='0,0 10,-7 10,0'/></object></objectgroup>";
    let shapes = "<object id='1' x='3' y='4' width='20' height='10' rotation='30'><ellipse/></object>\n\
                  <object id='2'><polygon points='0,0 20,20 20,0 0,20'/></object>\n<object gid='1' x='5' y='9'/>\n\
                  <object type='ladder'><polyline points='0,0 0,20'/></object><object name='hero' x='9' y='-20'/>";
    let group = format!("<group name='组' offsetx='2'>{}</group>", objects("Walls", shapes));
    tmx(&[
        tileset("tilewidth='10' tileheight='10'", &["", slope]),
        layer("Ground", [0, 0, 0, 0, 0, 0, 2, 0, 1, 1, 1, 1]),
        group,
    ]
    .join("\n"))
}

fn samples() -> [(&'static str, String); 3] {
    [("a.tmx", rich_map()), ("a.json", tiled::EARLY_JSON.to_owned()), ("a.ldtk", ldtk::free_world())]
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    for (name, text) in samples() {
        let project = Project::new(&[(name, &text)]);
        let expected = project.guess();
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for bytes in [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into_bytes(),
            format!("\n{text}").into(),
        ] {
            project.write(name, bytes);
            assert_eq!(project.guess(), expected, "{name}");
        }
    }
}

#[test]
fn whole_numbers_in_json_may_have_a_zero_fraction() {
    use serde_json::Value;
    fn as_floats(value: Value) -> Value {
        match value {
            Value::Number(number) => number.as_f64().into(),
            Value::Array(list) => list.into_iter().map(as_floats).collect(),
            Value::Object(keys) => keys.into_iter().map(|(key, value)| (key, as_floats(value))).collect(),
            other => other,
        }
    }
    for (name, text) in &samples()[1..] {
        let floats = as_floats(serde_json::from_str(text).unwrap()).to_string();
        assert_eq!(Project::new(&[(name, &floats)]).guess(), Project::new(&[(name, text)]).guess());
    }
}

#[test]
fn a_damaged_level_is_refused_or_gives_a_valid_scene() {
    let scraps = [
        "",
        "0",
        "9",
        "-",
        "e300",
        "e-300",
        "99999",
        "4294967295",
        ".5",
        "NaN",
        "<",
        "'",
        "\"",
        ",",
        "界",
        "\0",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (name, text) in samples() {
        let project = Project::new(&[(name, &text)]);
        let digits: Vec<_> =
            text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
        let mut accepted = 0;
        for _ in 0..1500 {
            let mut text = text.clone();
            for _ in 0..random.usize(1..4) {
                let at = if random.u8(..4) > 0 {
                    digits[random.usize(..digits.len())] + random.usize(..2)
                } else {
                    random.usize(..text.len())
                };
                let (start, end) =
                    (text.floor_char_boundary(at), text.floor_char_boundary(at + random.usize(..2)));
                text.replace_range(start..end, scraps[random.usize(..scraps.len())]);
            }
            project.write(name, &text);
            match project.import(Overrides::default()) {
                Ok(_) => accepted += 1,
                Err(error) => {
                    assert!(error.contains(name) && error.contains("fix: ") && error.len() < 1000, "{error}");
                }
            }
        }
        assert!(accepted > 50, "too little of the damage to {name} got past the parser");
    }
}

#[test]
fn a_half_written_file_is_refused_at_any_length() {
    for (name, text) in samples() {
        let project = Project::new(&[(name, &text)]);
        for length in (0..text.trim_end().len()).step_by(7) {
            project.write(name, &text.as_bytes()[..length]);
            assert!(project.refusal().contains(name));
        }
    }
}

#[test]
fn refusals_name_their_cause() {
    let refusal = |text: &str| Project::new(&[("a.tmx", text)]).refusal();
    for orientation in ["isometric", "hexagonal", "staggered"] {
        assert!(
            refusal(&rich_map().replace("orthogonal", orientation))
                .contains(&format!("a.tmx:2:1: the map is {orientation}"))
        );
    }
    let sized = |size: &str, data: &str| {
        format!("<layer name='Ground' {size}><data encoding='csv'>{data}</data></layer>")
    };
    for (body, cause) in [
        (sized("", "1,1"), "a.tmx:3:1: the tile data of `Ground` has 2 cells, and its size gives 12"),
        (sized("", "1,x"), "has `x`"),
        (sized("width='100000' height='100000'", "1"), "over the limit of 32000000 cells"),
        (objects("Ground", "<object x='1e9' width='1' height='1'/>"), "past the limit"),
        ("<group>".repeat(100_000), "nested over the limit"),
    ] {
        assert!(refusal(&tmx(&body)).contains(cause), "{}", refusal(&tmx(&body)));
    }
    assert!(refusal("<!DOCTYPE map [<!ENTITY a 'b'>]><map/>").contains("entities"));
    assert!(refusal("<tileset/>").contains("not a Tiled map"));
    assert!(refusal(&r#"{"layers":["#.repeat(100_000)).contains("fix: "));
    let looped = "<template><object template='loop.tx'/></template>";
    let project = Project::new(&[
        ("a.tmx", &tmx(&objects("Ground", "<object template='loop.tx'/>"))),
        ("loop.tx", looped),
    ]);
    assert!(project.refusal().contains("made from a template"));
}
