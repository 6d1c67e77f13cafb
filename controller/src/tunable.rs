//! Settings that describe themselves, so that validation, sliders and schemas need no list of their own.

use std::ops::RangeInclusive;

/// What sort of value a setting holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettingKind {
    /// Any number within its limits.
    Number,
    /// A number that follows another setting until it is given a value.
    OptionalNumber,
    /// A whole number.
    Count,
    /// On (1) or off (0).
    Switch,
}

/// The description of one setting.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// The field's name, which is also its key in a scene file.
    pub key: &'static str,
    /// One line on what it does.
    pub help: &'static str,
    /// Its unit, or nothing for a plain number.
    pub unit: &'static str,
    /// What sort of value it holds.
    pub kind: SettingKind,
    /// The values that a scene may give it, in metres.
    pub limits: RangeInclusive<f32>,
    /// The values that games commonly use: the span of a slider.
    pub usual: RangeInclusive<f32>,
}

/// A group of settings that can be listed, read and changed by key.
pub trait Tunable {
    /// Every setting of the group.
    fn settings(&self) -> &'static [Setting];
    /// The value of `key`; `None` if it is unknown, or optional and not given.
    fn get(&self, key: &str) -> Option<f32>;
    /// Changes `key`; `None` puts its default back. An unknown key is ignored.
    fn set(&mut self, key: &str, value: Option<f32>);
}

/// Multiplies every length and speed of `groups` by `factor`.
pub(crate) fn scale_lengths<const N: usize>(groups: [&mut dyn Tunable; N], factor: f32) {
    for group in groups {
        for setting in group.settings().iter().filter(|setting| matches!(setting.unit, "m" | "m/s")) {
            group.set(setting.key, group.get(setting.key).map(|value| value * factor));
        }
    }
}

/// A group of settings that a file may give in part.
pub(crate) trait Partial: Sized {
    /// The keys that a file gives.
    type Given: Default + serde::de::DeserializeOwned;

    /// These settings, with the `given` ones in place of their own.
    fn with(self, given: Self::Given) -> Self;
}

/// Reads a field that is there, in the form in which it was written.
pub(crate) fn given<'de, D: serde::Deserializer<'de>, T: serde::Deserialize<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// A field type that can stand in a [`Tunable`] group.
pub(crate) trait Value: Sized {
    const KIND: SettingKind;
    fn to_number(self) -> Option<f32>;
    fn from_number(number: f32) -> Self;
}

impl Value for f32 {
    const KIND: SettingKind = SettingKind::Number;
    fn to_number(self) -> Option<f32> {
        Some(self)
    }
    fn from_number(number: f32) -> Self {
        number
    }
}

impl Value for Option<f32> {
    const KIND: SettingKind = SettingKind::OptionalNumber;
    fn to_number(self) -> Option<f32> {
        self
    }
    fn from_number(number: f32) -> Self {
        Some(number)
    }
}

impl Value for u32 {
    const KIND: SettingKind = SettingKind::Count;
    fn to_number(self) -> Option<f32> {
        Some(self as f32)
    }
    fn from_number(number: f32) -> Self {
        number.round() as Self
    }
}

impl Value for bool {
    const KIND: SettingKind = SettingKind::Switch;
    fn to_number(self) -> Option<f32> {
        Some(f32::from(self))
    }
    fn from_number(number: f32) -> Self {
        number != 0.0
    }
}

/// Declares a settings struct with its `Default` and [`Tunable`]. Each field has one line of
/// doc comment, which is also its help, and reads `name: type = default, "unit", limits, usual;`.
macro_rules! tunable {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $(#[doc = $help:literal] $key:ident: $type:ty = $default:expr, $unit:literal, $limits:expr, $usual:expr;)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $(#[doc = $help] pub $key: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        const _: () = {
            // It has the group's own name, since some formats write that.
            #[derive(Default, serde::Deserialize)]
            #[serde(default, deny_unknown_fields)]
            pub(crate) struct $name {
                $(#[serde(deserialize_with = "crate::tunable::given")] $key: Option<$type>,)*
            }

            impl $crate::tunable::Partial for self::$name {
                type Given = $name;

                fn with(self, given: $name) -> Self {
                    Self { $($key: given.$key.unwrap_or(self.$key),)* }
                }
            }
        };

        impl $crate::Tunable for $name {
            fn settings(&self) -> &'static [$crate::Setting] {
                const SETTINGS: &[$crate::Setting] = &[$($crate::Setting {
                    key: stringify!($key),
                    help: $help.trim_ascii(),
                    unit: $unit,
                    kind: <$type as $crate::tunable::Value>::KIND,
                    limits: $limits,
                    usual: $usual,
                },)*];
                SETTINGS
            }

            fn get(&self, key: &str) -> Option<f32> {
                match key {
                    $(stringify!($key) => $crate::tunable::Value::to_number(self.$key),)*
                    _ => None,
                }
            }

            fn set(&mut self, key: &str, value: Option<f32>) {
                match key {
                    $(stringify!($key) => {
                        self.$key = value.map_or($default, $crate::tunable::Value::from_number);
                    })*
                    _ => {}
                }
            }
        }
    };
}
pub(crate) use tunable;
