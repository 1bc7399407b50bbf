//! The limits on what all maps together may hold.

use std::path::Path;

use super::writer::MapWriter;
use crate::atlas::{TileMapData, name};
use crate::format::FormatError;
use crate::host::{Error, ErrorKind, Result};
use crate::input::level::reader::LevelReader;
use crate::runtime::TileMap;

/// In all layers of all maps.
const MOST_CELLS: u64 = 1 << 25;
/// In all maps. A bundle's decoder accepts a little more by default.
pub(in crate::input::level) const MOST_BYTES: usize = 48 << 20;
/// Keeps each place in a map exact.
const LONGEST_SIDE: f32 = (1 << 23) as f32;

impl LevelReader<'_> {
    /// Call it before `count` cells take any memory.
    pub(in crate::input::level) fn spend_cells(
        &mut self,
        count: u64,
        line: Option<usize>,
    ) -> std::result::Result<usize, FormatError> {
        if count > MOST_CELLS - self.cells {
            let cause = format!(
                "a layer of {count} cells brings all maps to more than the limit of {MOST_CELLS}"
            );
            return Err(FormatError::on_line(line, cause));
        }
        self.cells += count;
        Ok(count as usize)
    }

    pub(in crate::input::level) fn check_length(
        &self,
        writer: &MapWriter,
    ) -> std::result::Result<(), FormatError> {
        match self.bytes + writer.length() > MOST_BYTES {
            true => Err(FormatError::on_line(
                None,
                format!("it brings all maps to more than the limit of {MOST_BYTES} bytes"),
            )),
            false => Ok(()),
        }
    }

    pub(in crate::input::level) fn add_map(
        &mut self,
        file: &Path,
        name: String,
        bytes: Vec<u8>,
    ) -> Result<()> {
        let size = TileMap::new("", &bytes, &[], &[]).size();
        if size.width.max(size.height) as f32 > LONGEST_SIDE {
            let message = format!("is {size} px, but the limit is {LONGEST_SIDE} a side");
            return Err(Error::at(ErrorKind::Limit, file, message));
        }
        if let Some(fault) = name::fault(&name) {
            let message = format!("{name:?} cannot be a map's name, since {fault}; rename it");
            return Err(Error::at(ErrorKind::Name, file, message));
        }
        self.bytes += bytes.len();
        self.levels
            .maps
            .push((file.to_owned(), TileMapData { name, bytes }));
        Ok(())
    }
}
