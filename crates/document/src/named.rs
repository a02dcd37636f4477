//! Enums whose variants have one name in text, JSON and CoNLL-U, and types that are stored as they print.

/// A name that is none of those allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is no {what}; use one of: {allowed}")]
pub struct UnknownName {
    /// The name that was given.
    pub name: String,
    /// What it should have named.
    pub what: &'static str,
    /// The names that there are.
    pub allowed: String,
}

/// Declares an enum that prints, parses and is stored by its variants' names. It needs `serde` and `schemars`.
#[macro_export]
macro_rules! named {
    ($(#[$meta:meta])* $type:ident, $what:literal { $($(#[$own:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[derive(schemars::JsonSchema)]
        pub enum $type {
            $($(#[$own])* #[doc = concat!("\n`", $name, "`")] #[serde(rename = $name)] $variant,)+
        }

        impl $type {
            /// Every variant, in order.
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];

            /// The name that files and commands use.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name {
                    $($name => Ok(Self::$variant),)+
                    _ => Err($crate::UnknownName { name: name.into(), what: $what, allowed: [$($name),+].join(", ") }),
                }
            }
        }
    };
}

/// Stores a type in JSON as the string that it prints and parses. It needs `serde` and `schemars`.
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                String::json_schema(generator)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::SmolStr::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
