//! The editor: pointer gestures in, edits out. It changes no scene itself.

mod clipboard;
mod drawing;
mod handles;
mod picking;
mod space;
#[cfg(test)]
mod tests;
mod tiles;

use crate::record::BodyId;
use crate::window::project::{Edit, Item};
use crate::window::session::Session;
use handles::Handle;
pub(in crate::window) use space::Grip;
use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_scenes::{Bounds, Crate, Effect, Goal, Level, Level2d, Shape, Solid, Tile, Walker};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::window) enum Tool {
    #[default]
    Select,
    Box,
    Polygon,
    Tiles,
    Ladder,
    Path,
    Spawn,
    Crate,
    Walker,
    Hazard,
    Spring,
    Checkpoint,
    Goal,
}

/// What a new spring launches at, in metres a second.
const SPRING: DVec3 = DVec3::new(0.0, 30.0, 0.0);

/// A place in the level that is pointed at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::window) struct Pointer {
    pub at: DVec2,
    /// Metres within which something counts as under it.
    pub reach: f64,
}

/// What a drag that is under way does. Each holds where it began.
#[derive(Clone, Debug)]
enum Drag {
    Move(Vec<(BodyId, Item)>, DVec2),
    /// In 3D.
    Pull(Item),
    Reshape(BodyId, Item, Handle),
    Frame(DVec2),
    /// Holds where it last was.
    Paint(DVec2),
}

pub(in crate::window) struct Editor {
    pub tool: Tool,
    /// The grid's spacing in metres.
    pub snap: f64,
    pub tile: Tile,
    pub selected: Option<BodyId>,
    /// What is selected besides.
    others: Vec<BodyId>,
    /// Where the selection was clicked.
    pub clicked_at: DVec2,
    /// The selectors of the import's rows that lie there.
    pub clicked_rows: Vec<String>,
    pub hover: Option<Pointer>,
    drag: Option<Drag>,
    /// The corners so far of a polygon that is being drawn.
    corners: Vec<DVec2>,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            snap: 0.5,
            tile: Tile::Full,
            selected: None,
            others: Vec::new(),
            clicked_at: DVec2::ZERO,
            clicked_rows: Vec::new(),
            hover: None,
            drag: None,
            corners: Vec::new(),
        }
    }
}

impl Editor {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn choose(&mut self, tool: Tool) {
        (self.tool, self.drag, self.corners) = (tool, None, Vec::new());
    }

    /// Drops the polygon under way, else the tool, else the selection.
    pub fn cancel(&mut self) {
        if self.tool == Tool::Select {
            self.select(None);
        }
        self.choose(if self.corners.is_empty() { Tool::Select } else { self.tool });
    }

    /// For when the level has been replaced, and its things may have other ids.
    pub fn forget_selection(&mut self) {
        self.select(None);
        self.drag = None;
    }

    pub fn select_at(&mut self, pointer: Pointer, session: &Session) {
        self.select(picking::pick(session, pointer));
        self.clicked_at = pointer.at;
        let rows = session
            .scene()
            .link()
            .into_iter()
            .flat_map(|link| link.report.rows_at(pointer.at, pointer.reach));
        self.clicked_rows = rows.map(|row| row.selector.clone()).collect();
    }

    pub fn select(&mut self, id: Option<BodyId>) {
        (self.selected, self.others) = (id, Vec::new());
    }

    /// Adds what is under the pointer to the selection, or takes it out.
    pub fn toggle_at(&mut self, pointer: Pointer, session: &Session) {
        let Some(id) = picking::pick(session, pointer) else { return };
        self.others.extend(self.selected.take());
        match self.others.iter().position(|&other| other == id) {
            Some(place) => _ = self.others.remove(place),
            None => self.others.push(id),
        }
        self.selected = self.others.pop();
    }

    fn all_selected(&self, level: &Level) -> Vec<(BodyId, Item)> {
        self.others.iter().chain(&self.selected).filter_map(|&id| Some((id, id.find(level)?))).collect()
    }

    /// Selects `thing`, and returns the edit that adds it.
    pub fn add(&mut self, thing: Item, level: &Level) -> Edit {
        let id = thing.next_id(level);
        self.select(Some(id));
        Edit::Put(id, thing)
    }

    /// For when ids may have shifted, or the pointer has gone to something else.
    pub fn let_go(&mut self) {
        self.drag = None;
    }

    /// A drag of the selection ends with it, or it would go on with the thing that takes its id.
    pub fn delete(&mut self) -> Option<Edit> {
        self.drag.take_if(|drag| matches!(drag, Drag::Move(..) | Drag::Pull(..) | Drag::Reshape(..)));
        let mut ids: Vec<_> =
            self.others.drain(..).chain(self.selected.take_if(|id| *id != BodyId::Spawn)).collect();
        ids.sort();
        several(ids.into_iter().rev().map(Edit::Remove).collect())
    }

    pub fn click(&mut self, pointer: Pointer, level: &Level, session: &Session) -> Option<Edit> {
        let at = self.snapped(pointer.at);
        match self.tool {
            Tool::Spawn => return Some(self.add(Item::Spawn(at), level)),
            Tool::Walker => return Some(self.add(Item::Walker(Walker::new(at)), level)),
            Tool::Goal => return Some(self.add(Item::Goal(Goal::new("goal", at)), level)),
            Tool::Tiles => return self.paint([pointer.at; 2], level),
            Tool::Polygon => return self.add_corner(pointer, level),
            Tool::Path => match self.selection(level) {
                Some((id, Item::Solid(mut solid))) => {
                    let offset = self.snapped(pointer.at - solid.shape.bounds().center());
                    solid.route.path.push(offset.extend(0.0));
                    return Some(Edit::Put(id, Item::Solid(solid)));
                }
                _ => self.select_at(pointer, session),
            },
            Tool::Select => self.select_at(pointer, session),
            Tool::Box | Tool::Ladder | Tool::Crate | Tool::Hazard | Tool::Spring | Tool::Checkpoint => {}
        }
        None
    }

    /// Takes away the corner, or the stop of a path, under the pointer.
    pub fn remove_handle(&self, pointer: Pointer, level: &Level) -> Option<Edit> {
        let (id, thing) = self.selection(level)?;
        Some(Edit::Put(id, handles::without(&thing, handles::under(&thing, pointer)?)?))
    }

    /// A drag that begins on nothing is left to pan the view.
    pub fn begin_drag(&mut self, pointer: Pointer, level: &Level, session: &Session) {
        let grip = self.selection(level).and_then(|(id, thing)| {
            handles::under(&thing, pointer).map(|handle| Drag::Reshape(id, thing, handle))
        });
        self.drag = match self.tool {
            Tool::Box | Tool::Ladder | Tool::Crate | Tool::Hazard | Tool::Spring | Tool::Checkpoint => {
                Some(Drag::Frame(self.snapped(pointer.at)))
            }
            Tool::Tiles => Some(Drag::Paint(pointer.at)),
            Tool::Select if grip.is_none() => {
                let under = picking::pick(session, pointer);
                if self.all_selected(level).iter().all(|(id, _)| Some(*id) != under) {
                    self.select_at(pointer, session);
                }
                self.selected.map(|_| Drag::Move(self.all_selected(level), pointer.at))
            }
            Tool::Select | Tool::Path => grip,
            Tool::Polygon | Tool::Spawn | Tool::Walker | Tool::Goal => None,
        };
    }

    pub fn drag_to(&mut self, to: DVec2, level: &Level) -> Option<Edit> {
        let (id, thing) = match self.drag.as_ref()? {
            Drag::Move(things, from) => {
                let moved =
                    things.iter().map(|(id, thing)| (*id, handles::moved(thing, self.snapped(to - from))));
                return several(
                    moved
                        .filter(|(id, thing)| id.find(level).as_ref() != Some(thing))
                        .map(|(id, thing)| Edit::Put(id, thing))
                        .collect(),
                );
            }
            Drag::Reshape(id, thing, handle) => {
                (*id, handles::reshaped(thing, *handle, to, |at| self.snapped(at)))
            }
            Drag::Frame(_) | Drag::Pull(..) => return None,
            &Drag::Paint(from) => {
                self.drag = Some(Drag::Paint(to));
                return self.paint([from, to], level);
            }
        };
        (id.find(level)? != thing).then_some(Edit::Put(id, thing))
    }

    pub fn end_drag(&mut self, to: DVec2, level: &Level) -> Option<Edit> {
        let Drag::Frame(from) = self.drag.take()? else { return None };
        let bounds @ Bounds { min, max } = Bounds::around([from, self.snapped(to)]);
        let thing = match self.tool {
            Tool::Ladder => Item::Ladder(bounds),
            Tool::Crate => Item::Crate(Crate::new(bounds)),
            Tool::Hazard => Item::Zone(Shape::Box { min, max }, Effect::Hazard),
            Tool::Spring => Item::Zone(Shape::Box { min, max }, Effect::Spring(SPRING)),
            Tool::Checkpoint => Item::Zone(Shape::Box { min, max }, Effect::Checkpoint),
            _ => Item::Solid(Solid::new(Shape::Box { min, max })),
        };
        Some(self.add(thing, level))
    }

    /// Two corners make a thin line, and more a polygon.
    pub fn finish_polygon(&mut self, level: &Level) -> Option<Edit> {
        let shape = match std::mem::take(&mut self.corners) {
            corners if corners.len() < 2 => return None,
            corners if corners.len() == 2 => Shape::Polyline(corners),
            corners => Shape::Polygon(corners),
        };
        Some(self.add(Item::Solid(Solid::new(shape)), level))
    }

    /// A click on the first or the last corner ends the polygon.
    fn add_corner(&mut self, pointer: Pointer, level: &Level) -> Option<Edit> {
        let at = self.snapped(pointer.at);
        let is_hit = |corner: &DVec2| *corner == at || corner.distance(pointer.at) <= pointer.reach;
        if self.corners.first().into_iter().chain(self.corners.last()).any(is_hit) {
            return self.finish_polygon(level);
        }
        self.corners.push(at);
        None
    }

    /// The solid that a stroke from `at` paints: the selected grid, else one that it begins on or beside.
    fn grid_at(&self, at: DVec2, level: &Level2d) -> Option<usize> {
        match self.selected {
            Some(BodyId::Solid(index)) if level.solids.get(index).is_some_and(tiles::is_grid) => Some(index),
            _ => {
                let linked = level.link.as_ref().map_or(0, |link| link.taken.solids.len());
                (linked..level.solids.len()).find(|&index| tiles::is_beside(&level.solids[index], at))
            }
        }
    }

    /// With no grid to paint, it makes one.
    fn paint(&mut self, stroke: [DVec2; 2], level: &Level) -> Option<Edit> {
        let Level::Dim2(plane) = level else { return None };
        self.select(self.grid_at(stroke[0], plane).map(BodyId::Solid));
        let Some((id, Item::Solid(old))) = self.selection(level) else {
            let blank = Solid::new(Shape::Tiles { origin: stroke[0].floor(), rows: Vec::new() });
            return Some(self.add(Item::Solid(tiles::painted(&blank, stroke, self.tile)?), level));
        };
        match tiles::painted(&old, stroke, self.tile) {
            Some(new) => (new != old).then_some(Edit::Put(id, Item::Solid(new))),
            None => self.delete(),
        }
    }

    pub fn selection(&self, level: &Level) -> Option<(BodyId, Item)> {
        self.selected.and_then(|id| Some((id, id.find(level)?)))
    }

    fn snapped(&self, point: DVec2) -> DVec2 {
        tidy((point / self.snap).round() * self.snap)
    }
}

fn several(mut edits: Vec<Edit>) -> Option<Edit> {
    if edits.len() > 1 { Some(Edit::Several(edits)) } else { edits.pop() }
}

/// To the micrometre, so that a file gets 0.3 and not 0.30000000000000004.
fn tidy(point: DVec2) -> DVec2 {
    (point * 1e6).round() / 1e6 + 0.0
}
