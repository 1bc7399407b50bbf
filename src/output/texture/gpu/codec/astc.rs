//! ASTC, by Arm's encoder.

use std::sync::{Mutex, PoisonError};

use ctt_astcenc::bindings::{astcenc_image, astcenc_type_ASTCENC_TYPE_U8};
use ctt_astcenc::{Context, Error, Flags, Preset, Profile, Swizzle, config_init};

use super::interface::Codec;
use crate::runtime::Size;

const BLOCK_BYTES: usize = 16;

pub(super) struct Astc {
    side: u32,
    profile: Profile,
    /// Encoders that no thread is using. Making one builds large tables, so they are kept.
    idle: Mutex<Vec<Context>>,
}

impl Astc {
    pub(super) fn new(side: u32, is_srgb: bool) -> Self {
        Self {
            side,
            profile: if is_srgb {
                Profile::LdrSrgb
            } else {
                Profile::Ldr
            },
            idle: Mutex::default(),
        }
    }

    fn context(&self, flags: Flags) -> Result<Context, Error> {
        // `Medium` takes more than twice as long, and gains half a decibel.
        let mut config = config_init(self.profile, self.side, self.side, 1, Preset::Fast, flags)?;
        // A wrong alpha shows as a speck beside the sprite, so it counts double.
        config.cw_a_weight = 2.0;
        Context::new(&config)
    }

    fn try_encode(&self, column: &[u8]) -> Result<Vec<u8>, Error> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop();
        // With this flag, the tables hold only what the preset tries.
        let mut context = kept.map_or_else(|| self.context(Flags::SELF_DECOMPRESS_ONLY), Ok)?;
        let size = Size::new(self.side, column.len() as u32 / 4 / self.side);
        let mut blocks = vec![0; (size.height / self.side) as usize * BLOCK_BYTES];
        with_image(&mut column.to_vec(), size, |image| {
            context.compress(image, Swizzle::IDENTITY, &mut blocks)
        })?;
        idle().push(context);
        Ok(blocks)
    }
}

impl Codec for Astc {
    fn encode(&self, column: &[u8]) -> Result<Vec<u8>, String> {
        (self.try_encode(column)).map_err(|error| format!("the block encoder failed: {error}"))
    }

    fn decode(&self, blocks: &[u8], size: Size) -> Result<Vec<u8>, String> {
        let mut rgba = vec![0; size.area() as usize * 4];
        with_image(&mut rgba, size, |image| {
            (self.context(Flags::DECOMPRESS_ONLY)?).decompress(blocks, image, Swizzle::IDENTITY)
        })
        .map_err(|error| error.to_string())?;
        Ok(rgba)
    }
}

/// Lends `rgba` to the library, which trusts the size that it is told.
fn with_image<T>(rgba: &mut [u8], size: Size, work: impl FnOnce(&mut astcenc_image) -> T) -> T {
    assert_eq!(rgba.len() as u64, size.area() * 4);
    let mut slice = rgba.as_mut_ptr().cast();
    work(&mut astcenc_image {
        dim_x: size.width,
        dim_y: size.height,
        dim_z: 1,
        data_type: astcenc_type_ASTCENC_TYPE_U8,
        data: &raw mut slice,
    })
}
