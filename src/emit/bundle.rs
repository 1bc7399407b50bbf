//! The single-file binary.

use super::emitter::{Emitted, Emitter};
use crate::bundle::{self, BundledMap, Composition, PixelCodec};
use crate::compression::Compression;
use crate::format::Format;
use crate::parallel;
use crate::settings::AlphaHandling;
use crate::texture::png;

/// Each page's compressed rows if a fast bundle is to be written, and else nothing.
pub(super) fn fast_rows(Emitter { baked, plan, cache }: Emitter<'_>) -> Vec<Vec<u8>> {
    if !plan.output.writes(Format::Bundle) || plan.output.bundle_compression != Compression::Fast {
        return Vec::new();
    }
    parallel::map(&*baked.pages, |page| png::fast_rows(page, cache))
}

pub(super) fn write(
    emitter: Emitter<'_>,
    fast_rows: &[Vec<u8>],
    maps: &[BundledMap<'_>],
) -> Emitted {
    let Emitter { baked, plan, cache } = emitter;
    if !plan.output.writes(Format::Bundle) {
        return Emitted::default();
    }
    let composition = Composition {
        bleed: plan.cut.finish == AlphaHandling::Bleed,
        extrude: baked.extrude,
    };
    let input = bundle::Input {
        atlas: &baked.atlas,
        pages: &baked.pages,
        maps,
        pixels: match plan.output.bundle_compression {
            Compression::Fast => PixelCodec::Fast {
                deflated_rows: fast_rows,
            },
            Compression::Small => PixelCodec::Small(composition),
            Compression::Smallest => PixelCodec::Smallest(composition),
        },
    };
    Emitted {
        files: vec![emitter.file(Format::Bundle, bundle::encode(&input, cache))],
        warnings: Vec::from_iter(bundle::limits_warning(baked.atlas.data())),
    }
}
