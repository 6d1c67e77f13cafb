//! Moves that the world makes for a character: carrying it, pushing it, and freeing it from a solid.

use super::geometry::{Contact, Frame, Heft, Piece, Planes};
use super::neighbours::Sharing;
use super::terrain::Terrain;
use super::{Purpose, World};
use crate::ColliderId;
use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

/// Curved solids take a few rounds of pushing, since each round treats them as flat.
const MOST_PUSHES: usize = 6;
/// A push this many times longer than the overlap is a pinch between near-parallel faces: a crush.
const MOST_LEVERAGE: f64 = 12.0;
/// The search for a way out starts at this many radii, and doubles in this many widenings.
const FIRST_ESCAPE: f64 = 0.25;
const WIDENINGS_TO_DOUBLE: f64 = 3.0;
/// The cosine of the widest angle, 60°, between a crusher's push and a way out that counts as ahead of it.
const ALONG_PUSH: f64 = 0.5;

/// A penetration that the contact planes did not resolve. Its kind decides how far away a free place may be.
#[derive(Clone, Copy)]
enum Penetration {
    /// Between solids. One radius is too short a way to pass through any of them.
    BetweenSolids,
    /// A moving solid holds the axis. Past one radius, a way out must be ahead of the `push`, with no
    /// fixed solid on it; any other would put the capsule on the crusher's far side.
    InsideMoving { push: DVec3 },
    /// Placed in a solid, or a fixed one was put on it. Any way out will do.
    InsideFixed,
}

impl Penetration {
    /// In radii.
    fn farthest_escape(self) -> f64 {
        match self {
            Self::BetweenSolids => 1.0,
            Self::InsideMoving { .. } => 2.0,
            Self::InsideFixed => 256.0,
        }
    }

    /// Whether the capsule may be put at the end of `way`, which is `radii` long.
    fn allows(self, terrain: &mut Terrain, feet: DVec3, way: DVec3, radii: f64) -> bool {
        match self {
            Self::InsideMoving { push } if radii > Self::BetweenSolids.farthest_escape() => {
                way.normalize().dot(push) > ALONG_PUSH
                    && terrain.sweep_among(Purpose::LeaveOverlap, feet, way, is_fixed).hit.is_none()
            }
            _ => true,
        }
    }
}

/// Having no room, for as many ticks as that lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Crush {
    /// The way the crusher went when it reached the axis. It is kept, since a press turns back.
    push: Option<DVec3>,
}

/// The collider that a character stands on or holds, and where it was at the end of the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Anchor {
    pub collider: ColliderId,
    frame: Frame,
}

impl Anchor {
    pub fn on(collider: ColliderId, world: &World) -> Option<Self> {
        Some(Self { collider, frame: world.frame_of(collider)? })
    }

    /// How the collider has moved since, if it has, and carries.
    pub fn motion(&self, world: &World) -> Option<Frame> {
        let now =
            world.frame_of(self.collider).filter(|&now| now != self.frame && world.carries(self.collider))?;
        Some(now.of(self.frame.inverse()))
    }

    /// Takes the capsule along `by` as far as fixed solids allow. Moving ones push it afterwards.
    pub fn carry(&self, terrain: &mut Terrain, feet: DVec3, by: DVec3) -> DVec3 {
        let counts = |piece: &Piece| is_fixed(piece) && piece.source.collider != self.collider;
        terrain.slide_among(Purpose::Ride, feet, by, Planes::default(), counts)
    }
}

fn is_fixed(piece: &Piece) -> bool {
    piece.source.shift.is_none()
}

/// The contact planes of fast solids. Such a solid may have passed the axis, so its overlap is no guide, and it
/// must not stop the push that puts the capsule back in front of it.
#[derive(Clone, Copy, Default)]
pub(super) struct MovingContacts {
    planes: Planes,
    colliders: [Option<ColliderId>; 4],
}

impl MovingContacts {
    fn add(&mut self, contact: &Contact, depth: f64) {
        let collider = Some(contact.source.collider);
        if let Some(slot) = self.colliders.iter_mut().find(|slot| slot.is_none() || **slot == collider) {
            *slot = collider;
            self.planes.demand(contact.normal, depth);
        }
    }

    fn is_from(&self, collider: ColliderId) -> bool {
        self.colliders.contains(&Some(collider))
    }
}

/// Where a capsule ends up after leaving what it overlapped.
pub(super) struct Freed {
    pub feet: DVec3,
    pub crush: Option<Crush>,
}

impl Freed {
    /// In the `room` that was found, or else left at `feet` in `crush`.
    fn new(room: Option<DVec3>, feet: DVec3, crush: Crush) -> Self {
        Self { feet: room.unwrap_or(feet), crush: room.is_none().then_some(crush) }
    }
}

/// Frees a capsule that has just been placed. It came from no side, so any way out will do.
pub(super) fn depenetrate_placed(terrain: &mut Terrain, feet: DVec3) -> Freed {
    let freed = push_out(terrain, feet, MovingContacts::default())
        .or_else(|| escape(terrain, feet, Penetration::InsideFixed));
    Freed::new(freed, feet, Crush::default())
}

/// Moves a capsule out of the way of moving solids, never through a fixed one. It has already been
/// carried from `start` to `feet` in this tick.
pub(super) fn resolve_push(terrain: &mut Terrain, [start, feet]: [DVec3; 2], crush: Option<Crush>) -> Freed {
    let sharing = Sharing { feet: [start, feet], is_cornered: false };
    terrain.share_overlaps(sharing);
    let moving_contacts = moving_contacts(terrain, feet, feet - start);
    if let Some(feet) = push_out(terrain, feet, moving_contacts) {
        return Freed { feet, crush: None };
    }
    terrain.share_overlaps(Sharing { is_cornered: true, ..sharing });
    depenetrate(terrain, feet, moving_contacts, crush)
}

/// Frees a capsule from what it overlaps, and meets the demands of `moving_contacts`. `crush` is the one that it is in.
pub(super) fn depenetrate(
    terrain: &mut Terrain,
    feet: DVec3,
    moving_contacts: MovingContacts,
    crush: Option<Crush>,
) -> Freed {
    let mut crush = crush.unwrap_or_default();
    let freed = push_out(terrain, feet, moving_contacts).or_else(|| {
        let capsule = terrain.body.capsule(feet);
        let holder = terrain.overlaps(capsule).find(|contact| contact.is_inside());
        let penetration = match holder.map(|holder| holder.source.shift) {
            Some(None) => Penetration::InsideFixed,
            Some(Some(shift)) => {
                crush.push = crush.push.or(shift.try_normalize());
                Penetration::InsideMoving { push: crush.push.unwrap_or_default() }
            }
            None => Penetration::BetweenSolids,
        };
        escape(terrain, feet, penetration)
    });
    Freed::new(freed, feet, crush)
}

/// What moving solids demand of the capsule. Each is swept in its own frame, so that a fast or thin
/// one pushes from the side that it came from.
fn moving_contacts(terrain: &mut Terrain, feet: DVec3, carried: DVec3) -> MovingContacts {
    let (capsule, slop) = (terrain.body.capsule(feet), terrain.body.slop);
    let region = capsule.bounds().grown(capsule.radius);
    let nearby = terrain.nearby(region);
    let mut moving_contacts = MovingContacts::default();
    // rapier's next step stops a pushable body, wherever it came from.
    let is_driven = |piece: &&Piece| matches!(piece.source.heft, Heft::Terrain | Heft::Character);
    for piece in nearby.within(region).filter(is_driven) {
        let Some(shift) = piece.source.shift.map(|shift| shift - carried) else { continue };
        // A slower solid cannot reach the axis, so its overlap alone tells the way out.
        if shift.length() > capsule.radius / 2.0
            && let Some(impact) = nearby.sweep_piece(piece, capsule.moved(shift), -shift, slop)
        {
            moving_contacts.add(&impact.contact, shift.dot(impact.contact.normal) * (1.0 - impact.share));
        }
    }
    moving_contacts
}

/// The nearest place where the capsule overlaps nothing, found from the planes of its contacts.
fn push_out(terrain: &mut Terrain, mut feet: DVec3, mut moving_contacts: MovingContacts) -> Option<DVec3> {
    let body = terrain.body;
    for _ in 0..MOST_PUSHES {
        let moving_contacts = std::mem::take(&mut moving_contacts);
        let mut planes = moving_contacts.planes;
        let mut depth = planes.nearest(DVec3::ZERO)?.length();
        for contact in terrain.overlaps(body.touching(feet)) {
            if moving_contacts.is_from(contact.source.collider) {
                continue;
            } else if contact.is_inside() {
                return None;
            }
            depth = depth.max(body.radius - contact.distance);
            planes.demand(contact.normal, body.radius - contact.distance - body.slop / 2.0);
        }
        if depth <= 2.0 * body.slop {
            if moving_contacts.colliders[0].is_none() {
                return Some(feet);
            }
            continue;
        }
        let push = planes.nearest(DVec3::ZERO).filter(|push| push.length() <= MOST_LEVERAGE * depth)?;
        let counts = |piece: &Piece| !moving_contacts.is_from(piece.source.collider);
        feet = terrain.slide_among(Purpose::LeaveOverlap, feet, push, Planes::default(), counts);
    }
    fits(terrain, feet).then_some(feet)
}

fn fits(terrain: &mut Terrain, feet: DVec3) -> bool {
    let body = terrain.body;
    terrain.overlaps(body.capsule(feet).with_radius(body.radius - body.touch())).next().is_none()
}

/// The nearest free place in 26 directions.
fn escape(terrain: &mut Terrain, feet: DVec3, penetration: Penetration) -> Option<DVec3> {
    if fits(terrain, feet) {
        return Some(feet);
    }
    let widenings =
        (0..).map(|widening| FIRST_ESCAPE * libm::exp2(f64::from(widening) / WIDENINGS_TO_DOUBLE));
    widenings.take_while(|&radii| radii <= penetration.farthest_escape()).find_map(|radii| {
        let distance = radii * terrain.body.radius;
        let places = directions().filter_map(|direction| {
            let way = direction * distance;
            let is_open = fits(terrain, feet + way) && penetration.allows(terrain, feet, way, radii);
            is_open.then(|| terrain.sweep(Purpose::LeaveOverlap, feet + way, -way).feet)
        });
        places.min_by(|a, b| a.distance_squared(feet).total_cmp(&b.distance_squared(feet)))
    })
}

/// Towards the faces, edges and corners of a cube, the upward ones first.
fn directions() -> impl Iterator<Item = DVec3> {
    (0..27).filter_map(|i| IVec3::new(i % 3 - 1, 1 - i / 9, i / 3 % 3 - 1).as_dvec3().try_normalize())
}
