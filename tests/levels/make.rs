//! Small files of both editors.

#![cfg_attr(not(feature = "levels"), allow(dead_code))]

use crate::support::*;

/// Three columns and two rows of 4 px, with a margin of 2, a spacing of 1 and a spare column.
pub const GROUND: &str = r#"<?xml version="1.0"?>
<tileset name="Ground" tilewidth="4" tileheight="4" margin="2" spacing="1">
 <image source="ground.png"/>
 <tile id="1" type="wall">
  <properties><property name="hard" type="bool" value="true"/></properties>
  <objectgroup><object x="0" y="1" width="4" height="2.6"/><object name="top" width="4" height="1"/>
   <object x="1" y="1"><polygon points="0,0 2,0 0,2"/></object></objectgroup>
 </tile>
 <tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="5" duration="300"/></animation></tile>
</tileset>"#;

pub fn ground() -> spritebake::Image {
    unique(20, 11, 1)
}

/// A folder with `tiles/ground.png` and its tileset.
pub fn with_ground() -> Scratch {
    let scratch = Scratch::new();
    scratch.draw("art/tiles/ground.png", &ground());
    scratch.write("art/tiles/ground.tsx", GROUND);
    scratch
}

/// A map of 3x2 cells of the ground. `attributes` are its own further ones.
pub fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map {attributes} width="3" height="2" tilewidth="4" tileheight="4">
 <tileset firstgid="1" source="tiles/ground.tsx"/>
 {layers}
</map>"#
    )
}

pub fn layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer {attributes} width="3" height="2"><data encoding="csv">{cells}</data></layer>"#
    )
}

/// A project whose tileset has cells of 4 px on `tiles.png`, and the `levels` in JSON.
pub fn ldtk(levels: &str) -> String {
    format!(
        r#"{{ "worldLayout": "LinearHorizontal", "defaultGridSize": 4, "defs": {{
  "layers": [{{ "uid": 7, "intGridValues": [{{ "value": 1, "identifier": "wall" }}, {{ "value": 2, "identifier": "water" }}] }}],
  "tilesets": [
    {{ "identifier": "Tiles", "uid": 1, "relPath": "tiles.png", "tileGridSize": 4, "spacing": 0, "padding": 0,
       "enumTags": [{{ "enumValueId": "Stone", "tileIds": [3] }}], "customData": [{{ "tileId": 3, "data": "cold" }}] }},
    {{ "identifier": "Icons", "uid": 2, "relPath": null, "embedAtlas": "LdtkIcons", "tileGridSize": 16 }} ] }},
  "levels": [{levels}] }}"#
    )
}
