//! A map of one colour, in which any seam would show.

use std::fs;
use std::path::Path;

use macroquad::texture::Image;
use spritebake::Packer;

pub const COLOUR: [u8; 4] = [40, 200, 90, 255];

/// A packer of the map `field`, whose cells of 8 px are flipped in every way. On their sheet, the
/// two tiles that it shows lie between red ones.
pub fn field(name: &str, columns: u32, rows: u32) -> Packer {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-field"));
    fs::create_dir_all(&folder).unwrap();
    let pixel = |at: usize| {
        if at % 40 / 8 % 2 == 1 {
            COLOUR
        } else {
            [255, 0, 0, 255]
        }
    };
    let sheet = Image {
        width: 40,
        height: 8,
        bytes: (0..40 * 8).flat_map(pixel).collect(),
    };
    sheet.export_png(folder.join("tiles.png").to_str().unwrap());
    let cells = Vec::from_iter(
        (0..columns * rows).map(|at| ((2 + at % 2 * 2) | (at % 7) << 29).to_string()),
    )
    .join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="8" tileheight="8">
             <tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
             <layer name="ground" width="{columns}" height="{rows}"><data encoding="csv">{cells}</data></layer>
           </map>"#
    );
    fs::write(folder.join("field.tmx"), map).unwrap();
    Packer::new(folder).name(name).levels(true)
}
