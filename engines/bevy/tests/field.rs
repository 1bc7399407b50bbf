//! A Tiled map for the tests, packed as they run.

use spritebake::Packer;

use crate::art::drawn;

pub const GREEN: [u8; 4] = [40, 200, 90, 255];
pub const BLUE: [u8; 4] = [40, 90, 200, 255];

/// A packer of the map `field`, of `side` by `side` cells of 8 px. `layers` is their XML. Tiles 2 and
/// 4 are green, and lie between red ones. Tile 6 is green and blue in turn, for 100 ms each.
pub fn field(name: &str, side: u32, layers: &str) -> Packer {
    let folder = format!("{}/field-{name}", env!("CARGO_TARGET_TMPDIR"));
    let sheet = drawn(56, 8, |x, y| match x / 8 {
        1 | 3 | 5 => GREEN,
        6 => BLUE,
        tile => [255, tile as u8, y as u8, 255],
    });
    let packed = Packer::empty().sprite("tiles", sheet).padding(0).extrude(0);
    let png = packed.pack().unwrap().files()[0].bytes.clone();
    let map = format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" tileheight="8">
             <tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8">
               <image source="tiles.png"/>
               <tile id="5"><animation><frame tileid="5" duration="100"/><frame tileid="6" duration="100"/></animation></tile>
             </tileset>
             {layers}
           </map>"#
    );
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(format!("{folder}/tiles.png"), png).unwrap();
    std::fs::write(format!("{folder}/field.tmx"), map).unwrap();
    Packer::new(folder).name(name).levels(true)
}

/// A layer whose cell number `at`, in reading order, is `cell(at)`.
pub fn layer(attributes: &str, side: u32, cell: impl Fn(u32) -> u32) -> String {
    let cells = Vec::from_iter((0..side * side).map(|at| cell(at).to_string())).join(",");
    format!(
        r#"<layer {attributes} width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>"#
    )
}
