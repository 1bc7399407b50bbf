//! Every variant, opened by readers that share no code with the encoder.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::art::{balls, block_side, gpu_textures};
use crate::decode::{decode, first_file, psnr};

#[test]
#[ignore = "needs Python, Node and .ci/setup/textures.sh"]
fn pillow_texture2ddecoder_and_ktx_parse_open_every_variant() {
    let folder = tempfile::tempdir().unwrap();
    let mut count = 0;
    for texture in gpu_textures() {
        let variants = if texture.extension() == "ktx2" {
            32
        } else {
            16
        };
        for switches in 0..variants {
            let [srgb, premultiply, mips, array, zstd] =
                [1, 2, 4, 8, 16].map(|bit| switches & bit != 0);
            let side = if array { 8 * block_side(texture) } else { 256 };
            let packer = balls(texture)
                .srgb(srgb)
                .premultiply(premultiply)
                .supercompress(zstd)
                .texture_array(array);
            let packed = packer
                .mip_levels(if mips { 3 } else { 1 })
                .max_size(side, side)
                .pack()
                .unwrap();

            // The name tells the script what the header must say.
            let layers = decode(first_file(&packed)).layers;
            let size = packed.pages()[0].size();
            let (layer_count, level_count) =
                (if array { layers.len() } else { 0 }, layers[0].len());
            let name =
                format!("{texture}-{size}-{layer_count}-{level_count}-{srgb}-{premultiply}-{zstd}");
            for (layer, page) in layers.iter().zip(packed.pages()) {
                assert!(psnr(&layer[0], page, premultiply) > 20.0, "{name}");
            }
            let pixels: Vec<_> = layers
                .iter()
                .flatten()
                .map(spritebake::Image::rgba)
                .collect();
            fs::write(folder.path().join(format!("{name}.rgba")), pixels.concat()).unwrap();
            fs::write(
                folder
                    .path()
                    .join(format!("{name}.{}", texture.extension())),
                first_file(&packed),
            )
            .unwrap();
            count += 1;
        }
    }

    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/textures/readers/check.py");
    let output = Command::new("python3")
        .arg(script)
        .arg(folder.path())
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    assert_eq!(
        String::from_utf8_lossy(&output.stdout).trim(),
        format!("{count} files agree")
    );
}
