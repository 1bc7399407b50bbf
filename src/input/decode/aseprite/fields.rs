//! The types of field that only Aseprite files have.

use crate::input::decode::cause::Cause;
use crate::input::decode::reader::Reader;
use crate::runtime::Size;

impl Reader<'_> {
    pub(super) fn i16(&mut self) -> Result<i16, Cause> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn size(&mut self) -> Result<Size, Cause> {
        Ok(Size::new(self.u16()?.into(), self.u16()?.into()))
    }

    pub(super) fn text(&mut self) -> Result<String, Cause> {
        let length = self.u16()?.into();
        Ok(String::from_utf8_lossy(self.take(length)?).into_owned())
    }
}
