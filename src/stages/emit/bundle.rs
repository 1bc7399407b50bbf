//! The single-file binary.

use super::emitter::{Emitted, SetEmitter};
use crate::atlas::{CollectVec, Compression};
use crate::bundle::{self, BundledMap, Composition, PixelCodec};
use crate::format::{Format, OutputFile};
use crate::host::parallel;
use crate::options::settings::AlphaHandling;
use crate::output::texture::png;

/// The compressed rows of each page that is no JPEG, if a fast bundle is to be written.
pub(super) fn fast_rows(SetEmitter { all, set, output }: SetEmitter<'_>) -> Vec<Option<Vec<u8>>> {
    if !output.writes(Format::Bundle) || output.bundle_compression != Compression::Fast {
        return Vec::new();
    }
    parallel::map(set.pages.iter().enumerate(), |(index, page)| {
        set.jpeg(index)
            .is_none()
            .then(|| png::fast_rows(page, all.cache))
    })
}

pub(super) fn write(
    emitter: SetEmitter<'_>,
    fast_rows: &[Option<Vec<u8>>],
    maps: &[BundledMap<'_>],
) -> Emitted {
    let SetEmitter { all, set, output } = emitter;
    if !output.writes(Format::Bundle) {
        return Emitted::default();
    }
    let composition = Composition {
        bleed: all.plan.cut.finish == AlphaHandling::Bleed,
        extrude: set.extrude,
    };
    let input = bundle::Input {
        atlas: &set.atlas,
        pages: &set.pages,
        maps,
        jpegs: &(0..set.pages.len())
            .map(|page| set.jpeg(page))
            .collect_vec(),
        pixels: match output.bundle_compression {
            Compression::Fast => PixelCodec::Fast {
                deflated_rows: fast_rows,
            },
            Compression::Small => PixelCodec::Small(composition),
            Compression::Smallest => PixelCodec::Smallest(composition),
        },
    };
    Emitted {
        files: vec![OutputFile {
            name: Format::Bundle.file_names(&output.file_names(), 1).concat(),
            bytes: bundle::encode(&input, all.cache),
        }],
        warnings: Vec::from_iter(bundle::limits_warning(set.atlas.data())),
    }
}
