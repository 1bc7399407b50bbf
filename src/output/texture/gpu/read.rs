//! DDS and KTX2 pages back to pixels. Only the largest mip level is read.

use dds::header::{Header, ParseOptions};
use dds::{ColorFormat, DecodeOptions, Format, ImageViewMut, PixelInfo};

use super::arrangement::Arrangement;
use crate::pixels::Image;
use crate::runtime::{AlphaMode, Size};

const CUT_SHORT: &str = "the texture is damaged (it is cut short); restore it or write it again";

/// A texture whose header has been read.
pub(crate) struct GpuTexture<'a> {
    pub size: Size,
    pub layers: usize,
    /// `None` unless the file says that it is premultiplied.
    pub alpha_mode: Option<AlphaMode>,
    format: Format,
    /// From the start of the first layer.
    data: &'a [u8],
    /// The bytes from the start of one layer to that of the next.
    stride: u64,
    arrangement: Arrangement,
}

impl<'a> GpuTexture<'a> {
    /// Reads the header of a file for which [`is_gpu_texture`](crate::output::texture::is_gpu_texture) holds.
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let texture = if bytes.starts_with(b"DDS ") {
            Self::open_dds(bytes)
        } else {
            Self::open_ktx2(bytes)
        }?;
        // Checked now, so that a false size takes no memory.
        match level_bytes(texture.format, texture.size) {
            Some(1..) if texture.layers > 0 => texture.layer(texture.layers - 1).map(drop)?,
            _ => return Err(damaged(format!("its size is {}", texture.size))),
        }
        Ok(texture)
    }

    fn open_dds(mut bytes: &'a [u8]) -> Result<Self, String> {
        let options = ParseOptions::new_permissive(Some(bytes.len() as u64));
        let header = Header::read(&mut bytes, &options).map_err(damaged)?;
        if header.is_cube_map() || header.is_volume() {
            return Err(unsupported("it is a cube map or a volume"));
        }
        // The stored colours are wanted, and the library would divide these two formats' by alpha.
        let (format, is_premultiplied) = match Format::from_header(&header).map_err(unsupported)? {
            Format::BC2_UNORM_PREMULTIPLIED_ALPHA => (Format::BC2_UNORM, true),
            Format::BC3_UNORM_PREMULTIPLIED_ALPHA => (Format::BC3_UNORM, true),
            format => (
                format,
                header.alpha_mode() == dds::header::AlphaMode::Premultiplied,
            ),
        };
        let size = Size::new(header.width(), header.height());
        let levels = (0..header.mipmap_count().get().min(u32::BITS)).map(|level| {
            let shrunk = Size::new((size.width >> level).max(1), (size.height >> level).max(1));
            level_bytes(format, shrunk).unwrap_or(u64::MAX)
        });
        Ok(Self {
            size,
            layers: header.array_size() as usize,
            alpha_mode: alpha_mode(is_premultiplied, header.is_srgb()),
            format,
            data: bytes,
            stride: levels.fold(0, u64::saturating_add),
            arrangement: Arrangement::default(),
        })
    }

    fn open_ktx2(bytes: &'a [u8]) -> Result<Self, String> {
        use ktx2::Format as Vulkan;

        // The library's `Reader` panics on some damaged format descriptions, so only its
        // parsers of the fixed parts are used.
        let (header, rest) = bytes.split_first_chunk().ok_or(CUT_SHORT)?;
        let header = ktx2::Header::from_bytes(header).map_err(damaged)?;
        if header.supercompression_scheme.is_some() {
            return Err(unsupported("it is supercompressed"));
        }
        if header.face_count > 1 || header.pixel_depth > 1 {
            return Err(unsupported("it is a cube map or a volume"));
        }
        let format = match header.format {
            Some(Vulkan::R8G8B8A8_UNORM | Vulkan::R8G8B8A8_SRGB) => Format::R8G8B8A8_UNORM,
            Some(Vulkan::BC1_RGBA_UNORM_BLOCK | Vulkan::BC1_RGBA_SRGB_BLOCK) => Format::BC1_UNORM,
            Some(Vulkan::BC2_UNORM_BLOCK | Vulkan::BC2_SRGB_BLOCK) => Format::BC2_UNORM,
            Some(Vulkan::BC3_UNORM_BLOCK | Vulkan::BC3_SRGB_BLOCK) => Format::BC3_UNORM,
            Some(Vulkan::BC7_UNORM_BLOCK | Vulkan::BC7_SRGB_BLOCK) => Format::BC7_UNORM,
            _ => return Err(unsupported("it is none of RGBA8, BC1, BC2, BC3 and BC7")),
        };
        let start = ktx2::LevelIndex::from_bytes(rest.first_chunk().ok_or(CUT_SHORT)?).byte_offset;
        let size = Size::new(header.pixel_width, header.pixel_height.max(1));
        let description = bytes.get(header.index.dfd_byte_offset as usize..);
        let &[.., transfer_function, flags] = description
            .and_then(<[u8]>::first_chunk::<16>)
            .ok_or(CUT_SHORT)?;
        let entries = (bytes.get(header.index.kvd_byte_offset as usize..))
            .and_then(|rest| rest.get(..header.index.kvd_byte_length as usize));
        let is_srgb = transfer_function == ktx2::TransferFunction::SRGB.value();
        let is_premultiplied = flags & ktx2::dfd::DataFormatFlags::ALPHA_PREMULTIPLIED.bits() != 0;
        Ok(Self {
            size,
            layers: header.layer_count.max(1) as usize,
            alpha_mode: alpha_mode(is_premultiplied, is_srgb),
            format,
            data: bytes.get(start as usize..).ok_or(CUT_SHORT)?,
            stride: level_bytes(format, size).unwrap_or(u64::MAX),
            arrangement: Arrangement::from_ktx2(entries.ok_or(CUT_SHORT)?).map_err(damaged)?,
        })
    }

    /// The bytes of one layer's largest level.
    fn layer(&self, layer: usize) -> Result<&'a [u8], &'static str> {
        let bytes = || {
            let start = usize::try_from(self.stride.checked_mul(layer as u64)?).ok()?;
            let length = usize::try_from(level_bytes(self.format, self.size)?).ok()?;
            self.data.get(start..)?.get(..length)
        };
        bytes().ok_or(CUT_SHORT)
    }

    /// The pixels, with their alpha as it is stored. The caller has checked `size` against the limits.
    pub(crate) fn decode(&self, layer: usize) -> Result<Image, String> {
        let mut rgba = vec![0; self.size.area() as usize * 4];
        let size = dds::Size::new(self.size.width, self.size.height);
        let view = ImageViewMut::new(&mut rgba, size, ColorFormat::RGBA_U8).ok_or(CUT_SHORT)?;
        dds::decode(
            &mut self.layer(layer)?,
            view,
            self.format,
            &DecodeOptions::default(),
        )
        .map_err(damaged)?;
        self.arrangement.undo(&mut rgba, self.size);
        Image::from_rgba(self.size, rgba).ok_or_else(|| CUT_SHORT.into())
    }
}

fn level_bytes(format: Format, size: Size) -> Option<u64> {
    PixelInfo::from(format).surface_bytes(dds::Size::new(size.width, size.height))
}

/// An sRGB texture is multiplied in linear light, which is where a GPU blends it.
fn alpha_mode(is_premultiplied: bool, is_srgb: bool) -> Option<AlphaMode> {
    let mode = if is_srgb {
        AlphaMode::PremultipliedLinear
    } else {
        AlphaMode::Premultiplied
    };
    is_premultiplied.then_some(mode)
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the texture is damaged ({cause}); restore it or write it again")
}

fn unsupported(cause: impl std::fmt::Display) -> String {
    format!("this variety of texture cannot be read ({cause}); convert it to PNG")
}
