//! What a KTX or KTX2 file's metadata says of the order of its rows, columns and channels.

use crate::runtime::Size;

/// The letters of a swizzle: the four stored channels, and then nothing and full strength.
const SOURCES: &[u8] = b"rgba01";

/// The default is rows from the top, each from the left, in RGBA.
#[derive(Default)]
pub(super) struct Arrangement {
    starts_at_right: bool,
    starts_at_bottom: bool,
    /// For each channel, an index into `SOURCES`.
    swizzle: Option<[usize; 4]>,
}

impl Arrangement {
    /// `entries` is the file's key and value data.
    pub fn new<'a>(
        entries: impl Iterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<Self, &'static str> {
        let mut arrangement = Self::default();
        for (key, value) in entries {
            let value = value.strip_suffix(b"\0").unwrap_or(value);
            match key {
                "KTXorientation" => arrangement.orient(value)?,
                "KTXswizzle" => {
                    let swizzle = swizzle(value).ok_or("its KTXswizzle is not four of rgba01")?;
                    arrangement.swizzle = Some(swizzle);
                }
                _ => {}
            }
        }
        Ok(arrangement)
    }

    /// `value` has a letter for the way that each axis runs. KTX 1 also names the axes.
    fn orient(&mut self, value: &[u8]) -> Result<(), &'static str> {
        let (across, down) = match *value {
            [b'S', b'=', across, b',', b'T', b'=', down, ..] | [across, down, ..] => (across, down),
            [across] => (across, b'd'),
            [] => return Ok(()),
        };
        if !b"rl".contains(&across) || !b"du".contains(&down) {
            return Err("its KTXorientation is none of rd, ru, ld and lu");
        }
        (self.starts_at_right, self.starts_at_bottom) = (across == b'l', down == b'u');
        Ok(())
    }

    /// Brings the stored pixels of an image of `size` into the default arrangement.
    pub fn undo(&self, rgba: &mut [u8], size: Size) {
        let pixels = rgba.as_chunks_mut::<4>().0;
        // This turns the image half round, so it also mirrors each row.
        if self.starts_at_bottom {
            pixels.reverse();
        }
        if self.starts_at_bottom != self.starts_at_right {
            (pixels.chunks_mut(size.width as usize)).for_each(<[_]>::reverse);
        }
        if let Some(swizzle) = self.swizzle {
            for pixel in pixels {
                let [red, green, blue, alpha] = *pixel;
                *pixel = swizzle.map(|source| [red, green, blue, alpha, 0, 255][source]);
            }
        }
    }
}

fn swizzle(value: &[u8]) -> Option<[usize; 4]> {
    let source = |letter| SOURCES.iter().position(|source| source == letter);
    let sources: Option<Vec<_>> = value.iter().map(source).collect();
    sources?.try_into().ok()
}
