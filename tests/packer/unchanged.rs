//! Art that packed with a release still gives the same bytes.

use spritebake::{Compression, Format, Packer};

use crate::support::*;

/// FNV-1a, which shares no code with the library.
fn hash(packer: Packer) -> String {
    let packed = packer.pack().unwrap();
    let bytes = packed.files().iter().flat_map(|file| &file.bytes);
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{hash:016x}")
}

/// The module and the preview are left out, since they hold code that may improve.
#[test]
fn pages_descriptors_and_bundles_are_those_of_the_first_release() {
    let art = Packer::new(repository().join("test-assets/sprites"));
    let art = art.formats([Format::Json, Format::Bundle]);
    let others = [
        Format::Sparrow,
        Format::MonoGame,
        Format::LibGdx,
        Format::Plist,
        Format::Css,
        Format::Spr,
        Format::Ssa,
        Format::ByteSprite,
    ];
    let small = art.clone().trim(true).rotate(true).max_size(80, 80);
    let hashes = [
        hash(others.into_iter().fold(art.clone(), Packer::format)),
        hash(small.compression(Compression::Small)),
        hash(
            art.clone()
                .trim(true)
                .trim_margin(1)
                .trim_threshold(99)
                .compression(Compression::Smallest),
        ),
        hash(art.premultiply(true).formats([Format::Multiatlas])),
    ];
    assert_eq!(
        hashes,
        [
            "64b719724b44c71d",
            "00bcc2b0312677bc",
            "658b0b7284503057",
            "43eb2e6c54349081"
        ]
    );
}
