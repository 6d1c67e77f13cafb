use super::*;
use crate::controllers::tests::entrant;
use crate::draw::dim3::Surface;
use crate::draw::{Color, Mark};
use surefoot_controller::glam::DVec3;
use tiny_skia::Pixmap;

const SCENE: &str = r#"
format = 1
name = "<script>&\u0007"
duration = 0.4
character.spawn = [0, 1]
solid = [{ box = [[-5, -1], [5, 0]] }]
input = [{ at = 0, x = 1 }]
"#;
const CONTROLLERS: [&str; 2] = ["rays-classic", "rapier"];

fn rendered(format: Format, overlaid: bool) -> Vec<u8> {
    let scene = Scene::parse(SCENE, "scene.toml").unwrap();
    let mut runs = CONTROLLERS.map(|controller| Run::scripted(&entrant(&scene, controller), &scene));
    render(
        Subject { scene: &scene, runs: &mut runs, until: None, overlaid, palette: &Palette::LIGHT },
        format,
    )
    .unwrap()
}

#[test]
fn a_png_shows_the_terrain_and_each_controller() {
    let picture = Pixmap::decode_png(&rendered(Format::Png, true)).unwrap();
    let has = |color: Color| picture.data().chunks(4).any(|pixel| pixel == color.0);
    assert!(has(Palette::LIGHT.solid));
    let has_color_of =
        |name| has(Palette::LIGHT.of(&entrant(&Scene::parse(SCENE, "scene.toml").unwrap(), name)));
    assert!(CONTROLLERS.into_iter().all(has_color_of) && !has_color_of("shape-cast"));
}

#[test]
fn a_level_with_no_script_is_shown_whole() {
    let level =
        "format = 1\nduration = 0.1\ncharacter.spawn = [0, 0]\nsolid = [{ box = [[-1, -1], [1, 0]] }]\n";
    let marks = |far: &str| {
        let scene = Scene::parse(&level.replace("}]", far), Path::new("level.toml")).unwrap();
        let runs = &mut [Run::scripted(&entrant(&scene, "rays"), &scene)];
        let subject = Subject { scene: &scene, runs, until: None, overlaid: false, palette: &Palette::LIGHT };
        let sheet = Composer::new(subject, &Font::new().unwrap()).still();
        let is_solid =
            |mark: &&Mark| matches!(mark, Mark::Fill { color, .. } if *color == Palette::LIGHT.solid);
        sheet.pictures.iter().flat_map(|(_, picture)| &picture.marks).filter(is_solid).count()
    };
    assert_eq!(marks("}, { box = [[50, 10], [52, 11]] }]"), marks("}]") + 1);
}

#[test]
fn an_svg_keeps_the_scenes_words_as_text() {
    let svg = String::from_utf8(rendered(Format::Svg, false)).unwrap();
    assert!(svg.contains(">&lt;script&gt;&amp;") && !svg.contains(['\u{7}']));
    assert!(svg.contains(">rays-classic</text>") && svg.contains(">passes</text>"));
}

#[test]
fn a_gif_moves_at_twenty_five_frames_a_second() {
    let bytes = rendered(Format::Gif, false);
    let frames: Vec<_> = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 11);
    let changes = |frame: &gif::Frame<'_>| frame.buffer.iter().any(|&index| Some(index) != frame.transparent);
    assert!(frames.iter().all(changes));
}

#[test]
fn the_extension_chooses_the_format() {
    assert_eq!(Format::of(Path::new("run.PNG")).unwrap(), Format::Png);
    assert!(Format::of(Path::new("scene.toml")).unwrap_err().to_string().contains(".png, .svg or .gif"));
}

#[test]
fn a_3d_scene_is_drawn_from_three_sides_in_every_format() {
    let scene = Scene::open("climb-and-mantle").unwrap();
    let rendered = |format, until| {
        let runs = &mut [Run::scripted(&entrant(&scene, "climb"), &scene)];
        render(Subject { scene: &scene, runs, until, overlaid: false, palette: &Palette::LIGHT }, format)
            .unwrap()
    };
    let svg = String::from_utf8(rendered(Format::Svg, None)).unwrap();
    assert!(["top view", "side view", "rear view", "passes"].iter().all(|words| svg.contains(words)));
    let picture = Pixmap::decode_png(&rendered(Format::Png, Some(100))).unwrap();
    let wall = Surface::Climbable.lit(DVec3::Z, &Palette::LIGHT);
    assert!(picture.data().chunks(4).filter(|&pixel| pixel == wall.0).count() > 50_000);
    let gif = rendered(Format::Gif, Some(12));
    assert_eq!(gif::Decoder::new(&gif[..]).unwrap().into_iter().count(), 6);
}
