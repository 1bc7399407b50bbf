//! How values lie in the cache, and in what a build script and a running game tell each other.

use std::path::PathBuf;
use std::time::Duration;

use super::digest::Digest;
use super::record::{Reader, Writer};
use crate::atlas::{
    AnimationEntry, BoxData, CueData, FontData, FrameMeta, GlyphData, MarkList, MaskData, PointData,
};
use crate::host::error::{Error, ErrorKind, Problem};
use crate::pixels::Image;
use crate::runtime::{Direction, Insets, KerningPair, NineSlice, Pivot, Point, Rect, Repeat, Size};

/// A value that can lie in the cache.
pub(crate) trait Stored: Sized {
    fn write(&self, out: &mut Writer);
    /// Gives `None` if the bytes hold no such value.
    fn read(input: &mut Reader<'_>) -> Option<Self>;
}

/// Stores a struct as its fields in turn. It does not compile if one is left out.
macro_rules! stored_struct {
    ($type:ty { $($field:tt),* $(,)? }) => {
        impl $crate::host::cache::Stored for $type {
            fn write(&self, out: &mut $crate::host::cache::Writer) {
                $($crate::host::cache::Stored::write(&self.$field, out);)*
            }

            fn read(input: &mut $crate::host::cache::Reader<'_>) -> Option<Self> {
                Some(Self { $($field: $crate::host::cache::Stored::read(input)?,)* })
            }
        }
    };
}

/// Stores an enum without fields as a number. It does not compile if a variant is left out.
macro_rules! stored_enum {
    ($type:ty { $($variant:ident),* $(,)? }) => {
        impl $crate::host::cache::Stored for $type {
            fn write(&self, out: &mut $crate::host::cache::Writer) {
                match self {
                    $(Self::$variant => out.number(Self::$variant as u64),)*
                }
            }

            fn read(input: &mut $crate::host::cache::Reader<'_>) -> Option<Self> {
                match input.number()? {
                    $(number if number == Self::$variant as u64 => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

/// Stores an enum with fields as the variant's name and then its fields. Each variant is written
/// as a pattern in braces, such as `Plain {}`, `Tuple { 0: first }` or `Named { x: x }`.
macro_rules! stored_variants {
    ($type:ty { $($variant:ident { $($field:tt: $value:ident),* }),* $(,)? }) => {
        #[allow(non_shorthand_field_patterns)]
        impl $crate::host::cache::Stored for $type {
            fn write(&self, out: &mut $crate::host::cache::Writer) {
                match self {$(
                    Self::$variant { $($field: $value),* } => {
                        out.bytes(stringify!($variant).as_bytes());
                        $($crate::host::cache::Stored::write($value, out);)*
                    }
                )*}
            }

            fn read(input: &mut $crate::host::cache::Reader<'_>) -> Option<Self> {
                Some(match str::from_utf8(input.bytes()?).ok()? {
                    $(stringify!($variant) => Self::$variant {
                        $($field: $crate::host::cache::Stored::read(input)?),*
                    },)*
                    _ => return None,
                })
            }
        }
    };
}

pub(crate) use stored_enum;
pub(crate) use stored_struct;
pub(crate) use stored_variants;

stored_struct!(Point { x, y });
stored_struct!(Size { width, height });
stored_struct!(Rect {
    x,
    y,
    width,
    height
});
stored_struct!(Insets {
    left,
    top,
    right,
    bottom
});
stored_struct!(Pivot { x, y });
stored_struct!(BoxData { name, x, y, size });
stored_struct!(PointData { name, position });
stored_struct!(MarkList { boxes, points });
stored_struct!(FrameMeta {
    pivot,
    nine_slice,
    marks,
    hit_mask
});
stored_struct!(FontData {
    name,
    line_height,
    baseline,
    glyphs,
    kerning
});
stored_struct!(GlyphData {
    character,
    frame,
    x,
    y,
    advance
});
stored_struct!(KerningPair {
    first,
    second,
    amount
});
stored_struct!(CueData { index, name });
stored_struct!(AnimationEntry {
    name,
    frames,
    durations,
    direction,
    repeat,
    cues,
    marks,
    is_inferred
});
stored_enum!(Direction {
    Forward,
    Reverse,
    PingPong,
    PingPongReverse
});

stored_struct!(Error {
    first,
    rest,
    involved
});
stored_struct!(Problem {
    kind,
    path,
    message
});
stored_enum!(ErrorKind {
    Io,
    BadInput,
    Options,
    Name,
    DoesNotFit,
    Limit
});

macro_rules! stored_numbers {
    ($($type:ty)*) => {$(
        impl Stored for $type {
            fn write(&self, out: &mut Writer) {
                out.number(*self as u64);
            }

            fn read(input: &mut Reader<'_>) -> Option<Self> {
                match input.number() {
                    Some(number) => Some(number as Self),
                    None => None,
                }
            }
        }
    )*};
}

stored_numbers!(u8 u16 u32 u64 usize i32 i64);

impl Stored for bool {
    fn write(&self, out: &mut Writer) {
        out.number((*self).into());
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Some(input.number()? != 0)
    }
}

impl Stored for char {
    fn write(&self, out: &mut Writer) {
        out.number((*self).into());
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Self::from_u32(u32::read(input)?)
    }
}

impl Stored for String {
    fn write(&self, out: &mut Writer) {
        out.bytes(self.as_bytes());
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        str::from_utf8(input.bytes()?).ok().map(str::to_owned)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, out: &mut Writer) {
        self.len().write(out);
        for item in self {
            item.write(out);
        }
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        let mut left = input.number()?;
        // Most lists have one item or none, and a damaged count must not reserve much.
        let mut items = Self::with_capacity(left.min(1024) as usize);
        while left > 0 {
            items.push(T::read(input)?);
            left -= 1;
        }
        Some(items)
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, out: &mut Writer) {
        self.is_some().write(out);
        if let Some(value) = self {
            value.write(out);
        }
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        match input.number()? {
            0 => Some(None),
            _ => T::read(input).map(Some),
        }
    }
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    fn write(&self, out: &mut Writer) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        let items: Option<Vec<T>> = (0..N).map(|_| T::read(input)).collect();
        items?.try_into().ok()
    }
}

impl Stored for f64 {
    fn write(&self, out: &mut Writer) {
        out.number(self.to_bits());
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        input.number().map(Self::from_bits)
    }
}

/// Only a build script stores paths, and Cargo takes none that is not UTF-8.
impl Stored for PathBuf {
    fn write(&self, out: &mut Writer) {
        out.bytes(self.to_string_lossy().as_bytes());
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        String::read(input).map(Self::from)
    }
}

impl Stored for Digest {
    fn write(&self, out: &mut Writer) {
        out.number(self.0 as u64);
        out.number((self.0 >> 64) as u64);
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Some(Self(
            input.number()? as u128 | (input.number()? as u128) << 64,
        ))
    }
}

impl Stored for Duration {
    fn write(&self, out: &mut Writer) {
        self.as_secs().write(out);
        self.subsec_nanos().write(out);
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Self::from_secs(input.number()?).checked_add(Self::from_nanos(input.number()?))
    }
}

impl Stored for Image {
    fn write(&self, out: &mut Writer) {
        self.size().write(out);
        out.bytes(self.rgba());
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Self::from_rgba(Size::read(input)?, input.bytes()?.to_vec())
    }
}

impl Stored for MaskData {
    fn write(&self, out: &mut Writer) {
        self.area.write(out);
        out.bytes(&self.bits);
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Some(Self {
            area: Rect::read(input)?,
            bits: input.bytes()?.to_vec(),
        })
    }
}

impl Stored for NineSlice {
    fn write(&self, out: &mut Writer) {
        self.borders().write(out);
        self.padding().write(out);
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        let nine_slice = Self::new(Insets::read(input)?);
        Some(Option::read(input)?.map_or(nine_slice, |padding| nine_slice.with_padding(padding)))
    }
}

impl Stored for Repeat {
    fn write(&self, out: &mut Writer) {
        match *self {
            Self::Forever => None,
            Self::Times(times) => Some(times),
        }
        .write(out);
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Some(Option::read(input)?.map_or(Self::Forever, Self::Times))
    }
}
