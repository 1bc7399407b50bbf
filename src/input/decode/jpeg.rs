//! A JPEG, turned upright as its EXIF orientation says.

use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbaImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Document, ImageFile};
use super::profile::{Conversion, Profile};
use super::reader::Reader;
use super::still;
use crate::atlas::{CollectVec, sort};
use crate::host::Limits;
use crate::pixels::Image;
use crate::runtime::Size;

const START_OF_SCAN: u8 = 0xda;

pub(super) struct Jpeg<'a> {
    bytes: &'a [u8],
    /// As stored, before the orientation is applied.
    size: Size,
    orientation: Orientation,
}

impl<'a> Jpeg<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Cause> {
        check_complete(bytes)?;
        still::read_header(ImageFormat::Jpeg, bytes, |header| {
            let (width, height) = header.dimensions();
            Ok(Self {
                bytes,
                size: Size::new(width, height),
                orientation: header.orientation()?,
            })
        })
    }
}

impl ImageFile for Jpeg<'_> {
    fn dimensions(&self) -> Dimensions {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        let Size { width, height } = self.size;
        Dimensions::still(match self.orientation {
            Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH => Size::new(height, width),
            _ => self.size,
        })
    }

    fn decode(&self, _: Limits) -> Result<Document, Cause> {
        let stored = still::decode(ImageFormat::Jpeg, self.bytes, self.size)?;
        let upright = oriented(stored, self.orientation).ok_or(Cause::Truncated)?;
        Ok(Document::still(upright))
    }

    /// A long profile is spread over several segments, each with its number and their count.
    fn profile(&self) -> Option<Profile> {
        const APP2: u8 = 0xe2;
        let (mut file, mut parts) = (Reader(self.bytes), Vec::new());
        while let Ok(marker) = next_marker(&mut file)
            && marker != START_OF_SCAN
        {
            let data = segment(&mut file).ok()?.strip_prefix(b"ICC_PROFILE\0");
            if let (APP2, Some([number, _count, part @ ..])) = (marker, data) {
                parts.push((*number, part));
            }
        }
        sort::by_key(&mut parts, |&(number, _)| number);
        let parts = parts.into_iter().map(|(_, part)| part).collect_vec();
        (!parts.is_empty()).then(|| Profile::Icc(parts.concat()))
    }

    fn convert_samples(
        &self,
        conversion: &Conversion,
        _: Limits,
    ) -> Result<Option<Vec<Image>>, Cause> {
        if !conversion.is_for_inks() {
            return Ok(None);
        }
        let image = still::catch_panic(|| Ok(inks(self.bytes)))?
            .and_then(|inks| conversion.of_inks(&inks, self.size))
            .and_then(|image| oriented(image, self.orientation));
        Ok(image.map(|image| vec![image]))
    }
}

/// The amounts of cyan, magenta, yellow and black, which `image` gives only mixed into RGB. `None`
/// if the file has other channels.
fn inks(bytes: &[u8]) -> Option<Vec<u8>> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().ok()?;
    if decoder.input_colorspace()?.num_components() != 4 {
        return None;
    }
    // Photoshop stores 255 for no ink, and every other writer follows it.
    let mut inks = decoder.decode().ok()?;
    let mut remaining = inks.as_mut_slice();
    while let [ink, rest @ ..] = remaining {
        *ink = !*ink;
        remaining = rest;
    }
    Some(inks)
}

fn oriented(stored: Image, orientation: Orientation) -> Option<Image> {
    let Size { width, height } = stored.size();
    let mut image = DynamicImage::from(RgbaImage::from_raw(width, height, stored.into_rgba())?);
    image.apply_orientation(orientation);
    Image::from_rgba(Size::new(image.width(), image.height()), image.into_bytes())
}

/// Refuses a file that is cut short, whose missing rows the decoder would silently fill in.
///
/// The segments before the first scan are skipped, because a thumbnail among them has an end
/// marker of its own.
fn check_complete(bytes: &[u8]) -> Result<(), Cause> {
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let mut file = Reader(bytes);
    while next_marker(&mut file)? != START_OF_SCAN {
        segment(&mut file)?;
    }
    if file.0.windows(2).rev().any(|pair| pair == END_OF_IMAGE) {
        Ok(())
    } else {
        Err(Cause::Truncated)
    }
}

/// The data that follows a marker. The length in front of it includes its own two bytes.
fn segment<'a>(file: &mut Reader<'a>) -> Result<&'a [u8], Cause> {
    let length = usize::from(file.u16_be()?);
    file.take(length.saturating_sub(2))
}

/// The next marker that begins a segment, past any stray bytes.
fn next_marker(file: &mut Reader<'_>) -> Result<u8, Cause> {
    let mut previous = 0;
    loop {
        let byte = file.u8()?;
        if previous == 0xff && !matches!(byte, 0 | 1 | 0xd0..=0xd8 | 0xff) {
            return Ok(byte);
        }
        previous = byte;
    }
}
