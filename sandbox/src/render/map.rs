//! The page of a reach map: a title, the whole level, and the legend.

use super::font::Font;
use super::sheet::{GAP, LEGEND_HEIGHT, Sheet, TITLE_HEIGHT, WIDTH, legend_entry};
use crate::draw::{Actor, Anchor, Camera, Palette, Picture, Region, Trail, View, reach};
use crate::reach::Map;
use crate::run::Run;
use surefoot_controller::glam::Vec2;

/// The least and the most height of the view, and the height of a note, in pixels.
const VIEW_HEIGHT: [f32; 2] = [200.0, 1080.0];
const NOTE_HEIGHT: f32 = 18.0;

pub(super) fn compose(title: &str, map: &Map, palette: &Palette, font: &Font) -> Sheet {
    let camera = camera(map);
    let run = Run::new(&map.entrant);
    let (terrain, actors) = (&*map.terrain, &[Actor::of(&run, 0, &[])]);
    let mut view =
        View { terrain, actors, others: &[], ghost: None, trail: Trail::Whole, palette }.picture(camera);
    view.marks.extend(reach::picture(map, 0.0, camera, palette, false).marks);
    view.marks.extend(reach::goals(map, camera, palette).marks);

    let legend_top = TITLE_HEIGHT + camera.size.y;
    let size = Vec2::new(WIDTH, legend_top + LEGEND_HEIGHT + NOTE_HEIGHT * map.notes.len() as f32);
    let mut page = Picture::filled(size, palette.page);
    let title = font.fit(title, 20.0, WIDTH - 2.0 * GAP);
    page.text(title, Vec2::new(GAP, 22.0), Anchor::Left, 20.0, palette.text);
    page.text(map.summary(), Vec2::new(GAP, 46.0), Anchor::Left, 13.0, palette.muted);
    let mut pen = Vec2::new(GAP, legend_top + LEGEND_HEIGHT / 2.0);
    page.text(map.method(), pen.with_x(WIDTH - GAP), Anchor::Right, 12.0, palette.muted);
    for (line, note) in (1_u8..).zip(&map.notes) {
        page.text(
            note,
            pen + Vec2::Y * (2.0 + NOTE_HEIGHT * f32::from(line)),
            Anchor::Left,
            12.0,
            palette.muted,
        );
    }
    let mut pictures = vec![(Vec2::new(GAP, TITLE_HEIGHT), view)];
    for access in map.legend() {
        pictures.push(legend_entry(
            &mut page,
            &mut pen,
            access.label(),
            reach::sample(access, palette),
            palette,
            font,
        ));
    }
    pictures.insert(0, (Vec2::ZERO, page));
    Sheet { size, pictures }
}

/// Frames every surface and the spawn, with room for a jump's worth of sky.
fn camera(map: &Map) -> Camera {
    let ends = map.surfaces.iter().flat_map(|mapped| [mapped.surface.from, mapped.surface.to]);
    let region = Region::around(ends.chain([map.terrain.level.spawn])).with_margin(map.entrant.size());
    let width = WIDTH - 2.0 * GAP;
    let height = (width * (region.size().y / region.size().x) as f32).clamp(VIEW_HEIGHT[0], VIEW_HEIGHT[1]);
    Camera::framing(region, Vec2::new(width, height.round()))
}
