//! Decodes bundles without `std`, as wasm; `run.mjs` drives it. If anything linked `std`, its
//! panic handler would clash with the one here.

#![no_std]

use spritebake::{Bundle, BundleError};

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}

static FILES: [&[u8]; 3] = [
    include_bytes!("../../../test-assets/bundles/v1-fast.bin"),
    include_bytes!("../../../test-assets/bundles/v1-small.bin"),
    include_bytes!("../../../test-assets/bundles/v1-smallest.bin"),
];

/// The FNV-1a hash of all pages of a file.
#[unsafe(no_mangle)]
pub extern "C" fn hash_of_pixels(file: usize) -> u32 {
    let bundle = Bundle::decode(FILES[file]).unwrap();
    let bytes = bundle.pages().iter().flat_map(|page| page.rgba());
    bytes.fold(0x811c_9dc5, |hash, &byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

/// The left edge of the frame that the walk shows after some time, found without the pixels.
#[unsafe(no_mangle)]
pub extern "C" fn walk_x(file: usize, milliseconds: u32) -> u32 {
    let atlas = Bundle::decode_atlas(FILES[file]).unwrap();
    let walk = atlas.atlas().animation("hero/walk").unwrap();
    walk.frame_at(core::time::Duration::from_millis(milliseconds.into()))
        .rect()
        .x
}

/// Whether half a file gives the right error.
#[unsafe(no_mangle)]
pub extern "C" fn notices_truncation(file: usize) -> bool {
    let half = &FILES[file][..FILES[file].len() / 2];
    matches!(Bundle::decode(half), Err(BundleError::Truncated { .. }))
}
