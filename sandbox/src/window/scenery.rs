//! A linked level's own art, and its minimap.

use crate::draw::{Camera, Palette, Region};
use egui::{
    Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, Role, Sense, StrokeKind, TextureHandle,
    TextureOptions, Ui, WidgetInfo, pos2, vec2,
};
use std::collections::HashMap;
use std::sync::Arc;
use surefoot_controller::glam::{DVec2, IVec2};
use surefoot_scenes::{Bounds, Files, Report, Scene, Sprite};

/// Sprites are found by squares of this many metres. A larger sprite is always drawn.
const SQUARE: f64 = 16.0;
/// In points, at most.
const MINIMAP: DVec2 = DVec2::new(160.0, 80.0);

#[derive(Default)]
pub(super) struct Scenery {
    report: Option<Arc<Report>>,
    /// By image. One that is no PNG, or is too large for the graphics card, has none.
    textures: Vec<Option<TextureHandle>>,
    /// By the square that their middle is in; large ones by none.
    sprites: HashMap<Option<IVec2>, Vec<usize>>,
    minimap: Option<(TextureHandle, Region)>,
}

fn square_of(place: DVec2) -> IVec2 {
    (place / SQUARE).floor().as_ivec2()
}

impl Scenery {
    pub fn follow(&mut self, context: &Context, scene: &Scene, files: &dyn Files) {
        let link = scene.link();
        if link.map(|link| Arc::as_ptr(&link.report)) == self.report.as_ref().map(Arc::as_ptr) {
            return;
        }
        *self = Self::default();
        let Some(link) = link else { return };
        let (art, most) = (&link.report.art, context.input(|input| input.max_texture_side));
        let load = |path: &std::path::PathBuf| {
            let image = image::load_from_memory(&files.read(path).ok()?).ok()?.into_rgba8();
            let size = [image.width(), image.height()].map(|side| side as usize);
            let fits = size.iter().all(|&side| side <= most);
            fits.then(|| {
                context.load_texture(
                    "tiles",
                    ColorImage::from_rgba_unmultiplied(size, &image),
                    TextureOptions::NEAREST,
                )
            })
        };
        self.textures = art.images.iter().map(load).collect();
        for (index, sprite) in
            art.sprites.iter().enumerate().filter(|(_, it)| self.textures[it.image].is_some())
        {
            let is_small = (sprite.place.x_axis.abs() + sprite.place.y_axis.abs()).max_element() <= SQUARE;
            let square = is_small.then(|| square_of(sprite.place.transform_point2(DVec2::splat(0.5))));
            self.sprites.entry(square).or_default().push(index);
        }
        let (image, region) =
            minimap(link.taken.solids.iter().flat_map(|it| it.parts()).map(|it| it.piece.bounds()).collect());
        self.minimap = Some((context.load_texture("minimap", image, TextureOptions::LINEAR), region));
        self.report = Some(Arc::clone(&link.report));
    }

    pub fn has_art(&self) -> bool {
        !self.sprites.is_empty()
    }

    pub fn paint_art(&self, painter: &Painter, rect: Rect, camera: Camera) {
        let Some(report) = &self.report else { return };
        let seen = camera.region().grown(DVec2::splat(SQUARE / 2.0));
        let (min, max) = (square_of(seen.min), square_of(seen.max));
        let is_seen =
            |square: &Option<IVec2>| square.is_none_or(|it| it.cmpge(min).all() && it.cmple(max).all());
        let mut order: Vec<_> = self
            .sprites
            .iter()
            .filter(|(square, _)| is_seen(square))
            .flat_map(|(_, all)| all)
            .copied()
            .collect();
        order.sort_unstable();
        let sprites: Vec<_> = order.into_iter().map(|index| &report.art.sprites[index]).collect();
        for run in sprites.chunk_by(|a, b| a.image == b.image) {
            let Some(texture) = &self.textures[run[0].image] else { continue };
            let mut mesh = Mesh::with_texture(texture.id());
            run.iter().for_each(|sprite| {
                add_sprite(&mut mesh, sprite, texture.resolution_vec2(), rect.min, camera);
            });
            painter.with_clip_rect(rect).add(mesh);
        }
    }

    /// In the lower left corner, unless all of the level is in view.
    pub fn show_minimap(&self, ui: &Ui, rect: Rect, camera: Camera, palette: &Palette) {
        let (view, painter) = (camera.region(), ui.painter_at(rect));
        let Some((texture, level)) =
            self.minimap.as_ref().filter(|(_, it)| !view.contains(it.min) || !view.contains(it.max))
        else {
            return;
        };
        let frame = Rect::from_min_size(
            rect.left_bottom() + vec2(10.0, -32.0 - texture.resolution_vec2().y),
            texture.resolution_vec2(),
        );
        let response = ui.interact(frame, ui.scope_id().with("minimap"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Minimap"));
        let place = |at: DVec2| {
            let share = ((at - level.min) / level.size()).clamp(DVec2::ZERO, DVec2::ONE).as_vec2();
            frame.lerp_inside(vec2(share.x, 1.0 - share.y))
        };
        painter.rect(
            frame.expand(3.0),
            2,
            palette.card.faded(0.9),
            (1.0, palette.border),
            StrokeKind::Inside,
        );
        painter.image(
            texture.id(),
            frame,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            palette.muted.into(),
        );
        painter.rect_stroke(
            Rect::from_two_pos(place(view.min), place(view.max)),
            0,
            (1.0, palette.text),
            StrokeKind::Outside,
        );
    }
}

fn add_sprite(
    mesh: &mut Mesh,
    Sprite { part, place, .. }: &Sprite,
    image: egui::Vec2,
    origin: Pos2,
    camera: Camera,
) {
    /// Pixels of the image that are left out on each side, so that no neighbour bleeds in.
    const INSET: f64 = 0.02;
    let first = mesh.vertices.len() as u32;
    for corner in [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y] {
        let (at, from) = (
            camera.to_pixels(place.transform_point2(corner)),
            (part.min + INSET + (part.max - part.min - 2.0 * INSET) * corner).as_vec2(),
        );
        let (pos, uv) = (origin + vec2(at.x, at.y), (vec2(from.x, from.y) / image).to_pos2());
        mesh.vertices.push(egui::epaint::Vertex { pos, uv, color: Color32::WHITE });
    }
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

/// White wherever one of `boxes` is, and the region that it shows.
fn minimap(boxes: Vec<Bounds>) -> (ColorImage, Region) {
    let level = Region::around(boxes.iter().flat_map(|it| [it.min, it.max])).grown(DVec2::splat(0.01));
    let size = (level.size() * (MINIMAP / level.size()).min_element()).ceil().max(DVec2::splat(8.0));
    let pixel = |at: DVec2| {
        (DVec2::new(at.x - level.min.x, level.max.y - at.y) / level.size() * size)
            .min(size - 1.0)
            .as_usizevec2()
    };
    let mut image = ColorImage::filled(size.as_usizevec2().into(), Color32::TRANSPARENT);
    for [low, high] in boxes.into_iter().map(|it| [it.min, it.max].map(pixel)) {
        (high.y..=low.y).for_each(|y| (low.x..=high.x).for_each(|x| image[(x, y)] = Color32::WHITE));
    }
    (image, level)
}
