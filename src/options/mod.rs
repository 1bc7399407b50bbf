//! What the user asked for: settings for the whole atlas, and rules for single sprites.

pub(crate) mod rules;
pub(crate) mod settings;
