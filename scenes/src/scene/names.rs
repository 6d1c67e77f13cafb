//! The controllers and faults that a scene can name.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Declares an enum whose variants have fixed names in files, flags and reports.
macro_rules! named {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $text)] $variant,)*
        }

        impl $name {
            /// Every one of them.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name used in scene files, flags and reports.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

named! {
    /// A controller that the sandbox can run.
    pub enum ControllerName {
        /// Controller2D, mended.
        Rays = "rays",
        /// PhysicsObject, mended.
        ShapeCast = "shape-cast",
        /// rapier's own controller.
        Rapier = "rapier",
        /// Controller2D as published.
        RaysClassic = "rays-classic",
        /// PhysicsObject as published.
        ShapeCastClassic = "shape-cast-classic",
        /// The 3D capsule that walks, climbs and mantles.
        Climb = "climb",
    }
}

impl ControllerName {
    /// The 2D controller of this name, if it is one.
    #[doc(hidden)]
    pub fn dim2(self) -> Option<surefoot_controller::dim2::Controller> {
        use surefoot_controller::dim2::Controller;
        Some(match self {
            Self::Rays => Controller::Rays,
            Self::ShapeCast => Controller::ShapeCast,
            Self::Rapier => Controller::Rapier,
            Self::RaysClassic => Controller::RaysClassic,
            Self::ShapeCastClassic => Controller::ShapeCastClassic,
            Self::Climb => return None,
        })
    }
}

named! {
    /// A kind of wrong movement that the referee finds. One added in a later release must not fail
    /// a scene that passed before, so such a scene will have to ask for it.
    pub enum FaultKind {
        /// The character's core touches a solid at the end of a tick.
        Penetration = "penetration",
        /// No short clear path joins two ticks' positions.
        Tunnel = "tunnel",
        /// It walks at under 90% of the motor's speed with nothing in the way.
        Snag = "snag",
        /// It leaves unbroken walkable ground, or is not grounded on it.
        LostGround = "lost-ground",
        /// It is grounded with nothing under it.
        Hover = "hover",
        /// It drifts on walkable ground with no input.
        Creep = "creep",
        /// It reverses tick after tick under steady input.
        Jitter = "jitter",
        /// It moves further in a tick than its speed explains.
        Pop = "pop",
        /// It gains height on a slope over its limit without jumping.
        SteepClimb = "steep-climb",
        /// It is neither grounded nor falling, or cannot walk into free space.
        Stuck = "stuck",
        /// The position is NaN or infinite.
        NonFinite = "non-finite",
    }
}
