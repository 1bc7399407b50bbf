//! `peer SPRITES OUT`: packs a folder with texture_packer and its own exporter.

use std::error::Error;
use std::path::PathBuf;

use texture_packer::exporter::ImageExporter;
use texture_packer::{MultiTexturePacker, TexturePackerConfig};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [sprites, out] = &arguments[..] else {
        return Err("usage: peer SPRITES OUT".into());
    };
    let mut images = Vec::new();
    for entry in walkdir::WalkDir::new(sprites).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "png") {
            images.push(image::open(path)?);
        }
    }
    images.sort_by_key(|image| std::cmp::Reverse(image.height()));

    let mut packer = MultiTexturePacker::new_skyline(TexturePackerConfig {
        max_width: 4096,
        max_height: 4096,
        allow_rotation: false,
        ..TexturePackerConfig::default()
    });
    for (index, image) in images.into_iter().enumerate() {
        packer
            .pack_own(index, image)
            .map_err(|cause| format!("{cause:?}"))?;
    }
    for (index, page) in packer.get_pages().iter().enumerate() {
        ImageExporter::export(page, None)?.save(out.join(format!("peer-{index}.png")))?;
    }
    Ok(())
}
