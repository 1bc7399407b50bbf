//! How scenes and inspectors see art: by name, so that it outlasts changes to the atlas.

mod playhead;
mod playing;

use bevy_reflect::prelude::*;
use spritebake::{Atlas, AtlasId};

pub(crate) use self::playing::Playing;
use crate::atlases::Atlases;

/// The name of a frame, an animation, a font or a map.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Default)]
pub(crate) struct ArtName {
    /// The hash of its atlas's name, or 0 for whichever atlas has the name.
    atlas: u32,
    name: String,
}

/// The reflected name of a field that reflection cannot see.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Default)]
pub(crate) struct Link {
    atlas: u32,
    name: String,
    /// What the field held when the two last agreed.
    #[reflect(ignore)]
    agreed: ArtName,
}

impl ArtName {
    pub(crate) fn new(atlas: AtlasId, name: &str) -> Self {
        Self {
            atlas: atlas.to_bits(),
            name: name.into(),
        }
    }

    /// What `find` gives for the name. It is worth asking again once the atlases have changed.
    pub(crate) fn find<T>(
        &self,
        atlases: &Atlases,
        find: impl Fn(Atlas<'static>, &str) -> Option<T>,
    ) -> Option<T> {
        let entries = atlases.entries.iter();
        let mut fitting = entries.filter(|it| self.atlas == 0 || self.atlas == it.id.to_bits());
        let could_have_it = atlases.is_loaded() && fitting.clone().count() > 0;
        let found = fitting.find_map(|entry| find(entry.keep(), &self.name));
        if found.is_none() && could_have_it {
            atlases.report_missing(&self.name);
        }
        found
    }
}

impl Link {
    pub(crate) fn to(art: ArtName) -> Self {
        Self {
            atlas: art.atlas,
            name: art.name.clone(),
            agreed: art,
        }
    }

    /// Follows the game if that has set `field`. Otherwise it sets `field` if its own name was edited.
    pub(crate) fn sync<T: Copy>(
        &mut self,
        field: &mut T,
        name_of: impl Fn(T) -> ArtName,
        find: impl FnOnce(&ArtName) -> Option<T>,
    ) {
        if name_of(*field) == self.agreed {
            let (atlas, name) = (self.atlas, self.name.clone());
            let wanted = Some(ArtName { atlas, name }).filter(|it| *it != self.agreed);
            match wanted.as_ref().and_then(find) {
                Some(found) => *field = found,
                None => return,
            }
        }
        *self = Self::to(name_of(*field));
    }
}
