//! Works out each element's style as a browser does.
//!
//! resvg's own CSS lets a value that it cannot parse replace a good one, knows no variables, and
//! tries every rule on every element. The browsers' libraries would bring dozens of crates.

mod block;
mod colour;
mod condition;
mod fault;
mod index;
mod length;
mod matching;
mod property;
mod selector;
mod sheet;
mod style;
mod syntax;
mod transform;
mod value;
mod variables;

pub(super) use self::length::pixels;
pub(super) use self::property::Property;
pub(super) use self::sheet::StyleSheet;
pub(super) use self::style::Style;
pub(super) use self::variables::Variables;
