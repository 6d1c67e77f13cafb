//! Copy, paste and duplicate. A copy is the text of a scene, so it can be pasted in another window too.

use super::{Editor, handles, several, space};
use crate::record::BodyId;
use crate::window::project::{Edit, Item};
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Files, Level, Scene, Shape3d, Solid3d};

/// Metres from a thing to its copy.
const ASIDE: DVec3 = DVec3::new(1.0, 0.0, 0.0);

impl Editor {
    pub fn copy(&self, scene: &Scene) -> Option<String> {
        let mut things = self.all_selected(&scene.level);
        for (_, thing) in &mut things {
            if let Item::Solid3d(Solid3d { shape: Shape3d::Mesh(mesh), .. }) = thing
                && !mesh.is_packed()
            {
                mesh.file = mesh.found_at.to_string_lossy().into();
            }
        }
        let added = things.into_iter().map(|(_, thing)| Edit::Put(BodyId::Solid(usize::MAX), thing));
        Some(several(added.collect())?.alone_in(scene).to_toml())
    }

    /// Text that is no scene of the same dimensions adds nothing.
    pub fn paste(&mut self, text: &str, scene: &Scene, files: &dyn Files) -> Option<Edit> {
        let copied =
            Scene::parse_in(text, "", files).ok().filter(|it| it.controllers() == scene.controllers())?.level;
        self.add_beside(BodyId::all_in(&copied).filter_map(|id| id.find(&copied)).collect(), &scene.level)
    }

    pub fn duplicate(&mut self, level: &Level) -> Option<Edit> {
        let things = self.all_selected(level).into_iter().filter(|(id, _)| *id != BodyId::Spawn);
        self.add_beside(things.map(|(_, thing)| thing).collect(), level)
    }

    /// The new things become the selection.
    fn add_beside(&mut self, things: Vec<Item>, level: &Level) -> Option<Edit> {
        let (mut level, mut edits) = (level.clone(), Vec::new());
        self.select(None);
        for mut thing in things {
            match &mut thing {
                // The next import would take it for its own.
                Item::Solid(solid) if solid.is_imported() => (solid.name, solid.cell) = (None, None),
                // A save finds the way to it from the scene's own folder.
                Item::Solid3d(Solid3d { shape: Shape3d::Mesh(mesh), .. }) if !mesh.is_packed() => {
                    mesh.file = mesh.found_at.file_name().unwrap_or_default().to_string_lossy().into();
                }
                _ => {}
            }
            let thing = space::moved(&handles::moved(&thing, ASIDE.truncate()), ASIDE);
            let id = thing.next_id(&level);
            thing.clone().put_in(&mut level, id.index());
            self.others.extend(self.selected.replace(id));
            edits.push(Edit::Put(id, thing));
        }
        several(edits)
    }
}
