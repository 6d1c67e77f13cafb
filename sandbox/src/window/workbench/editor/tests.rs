use super::*;
use crate::window::project::Project;
use crate::window::session::Driver;
use std::sync::Arc;
use surefoot_controller::glam::dvec2;
use surefoot_scenes::{Document, Scene};

/// An editor on a scene that has only a spawn, far from where the tests draw.
struct Desk {
    editor: Editor,
    project: Project,
}

fn at([x, y]: [f64; 2]) -> Pointer {
    Pointer { at: dvec2(x, y), reach: 0.1 }
}

impl Desk {
    fn with(tool: Tool) -> Self {
        let scene = Scene::parse("format = 1\ncharacter.spawn = [-50, 0]", "blank.toml").unwrap();
        Self { editor: Editor { tool, ..Editor::default() }, project: Project::new(Document::new(scene)) }
    }

    fn act(&mut self, act: impl FnOnce(&mut Editor, &Level, &Session) -> Option<Edit>) {
        let session = Session::new(Arc::clone(self.project.scene()), Driver::Hand, Default::default());
        if let Some(edit) = act(&mut self.editor, &self.project.scene().level, &session) {
            self.project.edit(edit).unwrap();
        }
    }

    fn click(&mut self, place: [f64; 2]) {
        self.act(|editor, level, session| editor.click(at(place), level, session));
    }

    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        self.act(|editor, level, session| {
            editor.begin_drag(at(from), level, session);
            editor.drag_to(to.into(), level)
        });
        self.act(|editor, level, _| editor.end_drag(to.into(), level));
    }

    #[track_caller]
    fn assert_has(&self, text: &str) {
        let file = self.project.scene().to_toml();
        assert!(file.contains(text), "{file}");
    }
}

#[test]
fn a_box_is_drawn_moved_and_stretched_on_the_grid() {
    let mut desk = Desk::with(Tool::Box);
    desk.editor.snap = 0.1;
    desk.drag([2.02, 1.29], [0.01, 0.0]);
    desk.assert_has("box = [[0, 0], [2, 1.3]]");
    desk.editor.choose(Tool::Select);
    desk.drag([1.0, 0.5], [1.31, 0.5]);
    desk.assert_has("box = [[0.3, 0], [2.3, 1.3]]");
    desk.drag([0.3, 0.0], [3.0, 1.0]);
    desk.assert_has("box = [[2.3, 1], [3, 1.3]]");
}

#[test]
fn deleting_in_the_middle_of_a_drag_leaves_the_next_solid_alone() {
    let mut desk = Desk::with(Tool::Box);
    desk.drag([0.0, 0.0], [1.0, 1.0]);
    desk.drag([5.0, 0.0], [8.0, 1.0]);
    desk.editor.choose(Tool::Select);
    desk.act(|editor, level, session| {
        editor.begin_drag(at([0.5, 0.5]), level, session);
        editor.delete()
    });
    desk.act(|editor, level, _| editor.drag_to(dvec2(2.5, 0.5), level));
    desk.assert_has("box = [[5, 0], [8, 1]]");
}

#[test]
fn a_polygon_gains_and_loses_a_corner() {
    let mut desk = Desk::with(Tool::Polygon);
    [[0.0, 0.0], [4.0, 0.0], [4.0, 2.0], [0.0, 0.05]].into_iter().for_each(|corner| desk.click(corner));
    desk.editor.choose(Tool::Select);
    desk.drag([2.0, 1.0], [1.0, 2.0]);
    desk.assert_has("polygon = [[0, 0], [4, 0], [4, 2], [1, 2]]");
    desk.act(|editor, level, _| editor.remove_handle(at([4.0, 2.0]), level));
    desk.assert_has("polygon = [[0, 0], [4, 0], [1, 2]]");
}

#[test]
fn a_grid_grows_every_way_and_goes_with_its_last_cell() {
    let mut desk = Desk::with(Tool::Tiles);
    desk.drag([0.5, 0.5], [2.5, 0.5]);
    desk.editor.tile = Tile::Rising;
    [[-0.5, -0.5], [3.5, 1.5]].into_iter().for_each(|cell| desk.click(cell));
    desk.assert_has("..../\n.###\n/\n");
    desk.assert_has("origin = [-1, -1]");
    desk.editor.tile = Tile::Empty;
    [-0.5, 0.5, 1.5].into_iter().for_each(|y| desk.drag([-9.5, y], [9.5, y]));
    assert!(!desk.project.scene().to_toml().contains("solid"));
}

#[test]
fn a_path_a_ladder_and_the_spawn_are_placed_and_moved() {
    let mut desk = Desk::with(Tool::Box);
    desk.drag([0.0, 0.0], [2.0, 1.0]);
    desk.editor.choose(Tool::Path);
    desk.click([5.0, 0.5]);
    desk.drag([5.0, 0.5], [5.0, 3.5]);
    desk.assert_has("path = [[4, 3]]");
    desk.editor.choose(Tool::Ladder);
    desk.drag([8.0, 0.0], [9.0, 4.0]);
    desk.editor.choose(Tool::Spawn);
    desk.click([20.1, 1.0]);
    desk.editor.choose(Tool::Select);
    desk.drag([8.5, 2.0], [9.5, 2.0]);
    desk.drag([20.0, 1.5], [21.0, 1.5]);
    desk.assert_has("[[ladder]]\nbox = [[9, 0], [10, 4]]");
    desk.assert_has("spawn = [21, 1]");
    assert!(desk.editor.delete().is_none());
}
