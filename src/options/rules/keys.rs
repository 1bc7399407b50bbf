//! Declares a group of options or of rule keys, each in one place.

/// Makes a struct with an `Option` for each key, and all that has to know every key: reading from
/// JSON, merging, hashing, and a macro that writes the builder's methods.
///
/// ```text
/// keys! {
///     struct LayoutOptions, set by layout_setters;
///
///     /// This becomes the documentation of the method `padding`.
///     padding(pixels: u32);
///     /// With `as`, the method's arguments make a value of another type.
///     max_size(width: u32, height: u32) as Size = Size::new(width, height);
/// }
///
/// impl Packer {
///     layout_setters!(settings.layout);
/// }
/// ```
///
/// The value's type must be `Hash` and [`FromJson`](super::from_json::FromJson).
macro_rules! keys {
    (
        $(#[$group_doc:meta])*
        struct $group:ident, set by $setters:ident;
        $(
            $(#[$doc:meta])*
            $key:ident($($argument:ident: $argument_type:ty),+) $(as $type:ty = $value:expr)?;
        )*
    ) => {
        $(#[$group_doc])*
        #[derive(Clone, Debug, Default, PartialEq, Hash)]
        pub(crate) struct $group {
            $(pub $key: Option<$crate::options::rules::first!($({ $type })? $({ $argument_type })+)>,)*
        }

        impl $group {
            pub(crate) fn read(
                object: &mut $crate::options::rules::Object<'_>,
            ) -> $crate::options::rules::Parsed<Self> {
                Ok(Self { $($key: object.get(stringify!($key))?,)* })
            }

            /// Takes over every value that `later` has.
            pub(crate) fn overlay(&mut self, later: &Self) {
                $(if let Some(_) = later.$key {
                    self.$key.clone_from(&later.$key);
                })*
            }
        }

        macro_rules! $setters {
            ($outer:ident.$inner:ident) => {$(
                $(#[$doc])*
                pub fn $key(mut self, $($argument: $argument_type),+) -> Self {
                    let value = $crate::options::rules::first!($({ $value })? $({ $argument })+);
                    self.$outer.$inner.$key = Some(value);
                    self
                }
            )*};
        }
        pub(crate) use $setters;
    };
}

/// The first of some types or expressions, each in braces.
macro_rules! first {
    ({ $($first:tt)* } $($others:tt)*) => { $($first)* };
}

pub(crate) use first;
pub(crate) use keys;
