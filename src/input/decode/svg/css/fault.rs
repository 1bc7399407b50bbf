//! What can be wrong with a piece of CSS.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    /// A browser skips it too.
    Invalid,
    /// A browser obeys it.
    Unsupported,
}
