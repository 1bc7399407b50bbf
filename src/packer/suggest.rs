//! A look at the art that packs nothing.

use super::builder::Packer;
use crate::host::Result;
use crate::input::gather::Work;
use crate::input::suggest::{Suggestions, suggest};
use crate::options::settings::Environment;

/// Suggesting.
impl Packer {
    /// Guesses which rules the art still needs: `grid` for sheets and strips, `regions` for sheets
    /// of separate objects, and `"animate": false` for numbered files that are no frames. It
    /// writes nothing, and has no effect on what is packed.
    ///
    /// ```no_run
    /// let suggestions = spritebake::Packer::new("assets/sprites").suggest()?;
    /// print!("{suggestions}");
    /// # Ok::<(), spritebake::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an input cannot be read or is malformed, a rule is wrong, or a limit is passed.
    pub fn suggest(&self) -> Result<Suggestions> {
        let environment = Environment {
            is_suggesting: true,
            ..Environment::default()
        };
        self.with_inputs(&environment, |inputs| {
            let sources = match &inputs.work {
                Work::Pack(sources) => sources.as_slice(),
                Work::Keep(_) => &[],
            };
            suggest(sources, inputs.settings.limits())
        })
    }
}
