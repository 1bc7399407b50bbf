//! From the builder's inputs to named sprites and their animations.
//!
//! [`gather`] finds the files and the rules, and hashes each file. That is all that a run with
//! unchanged inputs does. [`load`] decodes the files, and names what they hold.

mod animations;
mod attributes;
mod backdrop;
mod beside;
mod budget;
mod cells;
mod companion_rules;
mod companions;
mod drawings;
mod fit;
mod folder;
mod font_source;
mod fonts;
mod gather;
mod hashed;
mod idle_rules;
mod image;
mod input;
mod load;
mod loaded;
mod naming;
mod pairing;
mod palette;
mod read;
mod resize;
mod roles;
mod select;
mod sprite;
mod twins;
mod walk;

pub(crate) use animations::{Candidate, Numbers, infer};
pub(crate) use drawings::{Drawing, DrawnCel, SourcePixels, best_for};
pub(crate) use fit::too_large;
pub(crate) use fonts::fonts_of;
pub(crate) use gather::{Inputs, Work, gather};
pub(crate) use image::{SpriteImage, union, visible_box};
pub(crate) use input::{Input, Job};
pub(crate) use load::load;
pub(crate) use loaded::LoadedSprites;
pub(crate) use palette::{SharedPalette, shared_palette};
pub(crate) use select::NamedSource;
pub(crate) use sprite::{AnimationOrigin, Sprite, SpriteAnimation};
