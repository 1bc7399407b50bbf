//! Why there is no layout.

use std::fmt;

use crate::host::counted;
use crate::runtime::Size;

/// Why the items could not be packed. Items are given by their index in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutError {
    /// Some items fit no page, even alone.
    TooLarge {
        /// All such items.
        items: Vec<usize>,
        /// The largest item that a page can hold.
        room: Size,
    },
    /// A group does not fit on one page.
    GroupTooLarge {
        /// The group's items.
        items: Vec<usize>,
        /// A maximum size with which the group fits, if there is one.
        needed: Option<Size>,
        /// The largest page that the options allow.
        limit: Size,
    },
    /// The items need more pages than are allowed.
    TooManyPages {
        /// The items left over when the allowed pages are full.
        items: Vec<usize>,
        /// The page limit.
        allowed: u32,
        /// The number of pages that hold everything at the present maximum size.
        pages: usize,
        /// A maximum size with which the allowed pages hold everything, if there is one.
        needed: Option<Size>,
    },
    /// An option has a value that it cannot take.
    OutOfRange {
        /// The option, in words.
        option: &'static str,
        /// Its value.
        value: u32,
        /// The least value it can take.
        least: u32,
        /// The greatest value it can take.
        most: u32,
    },
    /// No page size keeps all the rules and leaves room inside the border.
    NoPageSize {
        /// The maximum size that was asked for.
        max_size: Size,
        /// The next maximum size that keeps the rules, if there is one.
        needed: Option<Size>,
    },
    /// The packer made a layout that its own checker refused. This is a bug in the packer.
    Rejected {
        /// The items that were misplaced.
        items: Vec<usize>,
    },
}

impl LayoutError {
    /// The items concerned, in input order; none if the options alone are at fault.
    #[must_use]
    pub fn items(&self) -> &[usize] {
        match self {
            Self::TooLarge { items, .. }
            | Self::GroupTooLarge { items, .. }
            | Self::TooManyPages { items, .. }
            | Self::Rejected { items } => items,
            Self::OutOfRange { .. } | Self::NoPageSize { .. } => &[],
        }
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sprites = counted(self.items().len(), "sprite");
        match self {
            Self::TooLarge { room, .. } => write!(
                f,
                "a page has room for {room}, which is too small for {sprites}; \
                 raise the maximum size or use smaller images"
            ),
            Self::GroupTooLarge { needed, limit, .. } => {
                write!(
                    f,
                    "a group of {sprites} must share a page, but does not fit in {limit}; split the group"
                )?;
                offer_size(f, *needed)
            }
            Self::TooManyPages {
                allowed,
                pages,
                needed,
                ..
            } => {
                let allowed = counted(*allowed as usize, "page");
                write!(
                    f,
                    "the limit of {allowed} leaves {sprites} over; allow {pages} pages"
                )?;
                offer_size(f, *needed)
            }
            Self::OutOfRange {
                option,
                value,
                least,
                most,
            } => write!(
                f,
                "the {option} is {value}, but must be from {least} to {most}"
            ),
            Self::NoPageSize { max_size, needed } => {
                write!(
                    f,
                    "with a maximum size of {max_size}, no page keeps the rules for its shape \
                     (power of two, square, multiple, fixed size) and has room inside its border; "
                )?;
                match needed {
                    Some(size) => write!(f, "set the maximum size to {size} or relax a rule"),
                    None => write!(f, "relax a rule"),
                }
            }
            Self::Rejected { .. } => write!(
                f,
                "the packer misplaced {sprites}, which is a bug in spritebake; \
                 please report it, and try another strategy meanwhile"
            ),
        }
    }
}

impl std::error::Error for LayoutError {}

fn offer_size(f: &mut fmt::Formatter<'_>, needed: Option<Size>) -> fmt::Result {
    needed.map_or(Ok(()), |size| {
        write!(f, " or raise the maximum size to {size}")
    })
}
