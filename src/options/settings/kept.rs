//! What the options mean for a sheet whose layout stays as it is.

use super::given::Settings;
use super::page_sets::PageSetPlan;
use crate::format::Format;
use crate::host::{Error, Result};
use crate::runtime::{Atlas, Frame, Rotation};

impl Settings {
    /// Turns off what only packing could do, so that it conflicts with no format.
    pub(crate) fn fit_to_kept_sheet(&mut self, atlas: Atlas<'_>) -> Result<()> {
        let page_sets = PageSetPlan::new(&self.page_sets, &self.maps)?;
        if page_sets.has_several() || page_sets.reads_scale_suffixes {
            return Err(Error::options(
                "`from_sheet` keeps a sheet's pages, so it cannot give them scales or maps; use `repack_sheet`",
            ));
        }
        (self.sprites.trim, self.sprites.dice, self.layout.rotate) = (None, None, None);

        // The default JSON cannot hold such a libGDX sheet, and must not keep it from its constants.
        let defeats_json = |frame: &Frame<'_>| frame.rotation() == Rotation::CounterClockwise;
        if !self.for_export && atlas.frames().iter().any(defeats_json) {
            self.formats
                .get_or_insert(vec![Format::Rust, Format::Bundle]);
        }
        Ok(())
    }
}
