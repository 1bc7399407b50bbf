//! The tiles that a map's global ids stand for.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use super::attributes::Parsed;
use super::objects::shape_of;
use super::properties::properties_of;
use super::tileset::NumberedTileset;
use crate::atlas::CollectVec;
use crate::format::syntax::xml::Element;
use crate::input::level::baking::{Look, MapWriter, Property, TileId, TileRecord, lack_of};
use crate::input::level::reader::LevelReader;
use crate::input::level::tileset::TiledTileset;
use crate::runtime::map_lattice::Lattice;
use crate::runtime::{MapOrientation, RectF, Vec2};

const FLIPS_X: u32 = 1 << 31;
const FLIPS_Y: u32 = 1 << 30;
/// In a hexagonal map, this turns a tile by 60 degrees.
const FLIPS_DIAGONALLY: u32 = 1 << 29;
const TURNS_BY_120: u32 = 1 << 28;
pub(super) const FLAGS: u32 = 0xf000_0000;

/// A tile that the map has been given.
pub(super) struct UsedTile {
    pub id: TileId,
    pub size: Vec2,
    pub class: String,
    pub properties: Vec<Property>,
    tileset: Rc<TiledTileset>,
}

/// Writes the tiles of one map, each once.
pub(super) struct TileWriter<'a, 'r> {
    pub reader: &'a mut LevelReader<'r>,
    pub writer: MapWriter,
    /// The map's.
    pub path: &'a Path,
    used: HashMap<(*const TiledTileset, u32), Rc<UsedTile>>,
}

impl<'a, 'r> TileWriter<'a, 'r> {
    pub(super) fn new(reader: &'a mut LevelReader<'r>, path: &'a Path) -> Self {
        Self {
            reader,
            writer: MapWriter::new(),
            path,
            used: HashMap::new(),
        }
    }

    /// The tile `gid` among `tilesets`. Errors name `user`.
    pub(super) fn tile(
        &mut self,
        gid: u32,
        tilesets: &[NumberedTileset],
        user: &Element,
    ) -> Parsed<Rc<UsedTile>> {
        let gid = gid & !FLAGS;
        let numbered = tilesets
            .iter()
            .filter(|it| it.first_gid <= gid)
            .max_by_key(|it| it.first_gid);
        let NumberedTileset { first_gid, tiles } = numbered
            .ok_or_else(|| user.error(format!("uses the tile {gid}, which is in no tileset")))?;
        let id = gid - first_gid;
        if let Some(known) = self.used.get(&(Rc::as_ptr(tiles), id)) {
            return Ok(Rc::clone(known));
        }
        let picture = tiles
            .tileset
            .picture(id)
            .ok_or_else(|| user.error(lack_of(&tiles.tileset, id)))?;
        let plain = Element::default();
        let element = tiles
            .tile_elements
            .get(&id)
            .map_or(&plain, |&index| &tiles.element.children[index]);
        let shapes = element.all("objectgroup").flat_map(|it| it.all("object"));
        let record = TileRecord {
            picture: self.reader.show(picture, self.path),
            animation: match tiles.animations.get(&id) {
                Some(&index) => Some(self.reader.show_animation(index, self.path)),
                None => self.reader.animation_of_cell(&tiles.tileset, id),
            },
            id,
            tileset: tiles.tileset.name.clone(),
            class: element.class().to_owned(),
            properties: properties_of(element, &[]),
            shapes: shapes
                .map(|it| shape_of(it, None, &Lattice::default()))
                .try_collect_vec()?,
        };
        let used = Rc::new(UsedTile {
            id: self.writer.tile(&record),
            size: picture.rect.size().to_vec2(),
            class: record.class,
            properties: record.properties,
            tileset: Rc::clone(tiles),
        });
        self.used.insert((Rc::as_ptr(tiles), id), Rc::clone(&used));
        Ok(used)
    }
}

impl UsedTile {
    /// How it is shown in a cell that has `gid`, from the corner of that. It stands on the cell's bottom-left.
    pub(super) fn in_cell(&self, gid: u32, lattice: &Lattice) -> Parsed<Look> {
        let fills_cell = self.tileset.element.text_of("tilerendersize") == "grid";
        let size = if fills_cell {
            lattice.cell_size
        } else {
            self.size
        };
        let mut look = self.filling(
            RectF::new(0.0, lattice.cell_size.y - size.y, size.x, size.y),
            gid,
        )?;
        if lattice.orientation == MapOrientation::Hexagonal {
            let sixths =
                u8::from(gid & FLIPS_DIAGONALLY != 0) + 2 * u8::from(gid & TURNS_BY_120 != 0);
            look.radians = f32::from(sixths) * std::f32::consts::FRAC_PI_3;
        } else if gid & FLIPS_DIAGONALLY != 0 {
            let RectF {
                x,
                y,
                width,
                height,
            } = look.area;
            (look.area, look.flips_diagonally) =
                (RectF::new(x, y + height - width, height, width), true);
        }
        Ok(look)
    }

    /// How it is shown in `area`, with its tileset's offset and the mirroring of `gid`.
    pub(super) fn filling(&self, area: RectF, gid: u32) -> Parsed<Look> {
        let tileset = &self.tileset.element;
        let mut scale = Vec2::new(area.width / self.size.x, area.height / self.size.y);
        if tileset.text_of("fillmode") == "preserve-aspect-fit" {
            scale = Vec2::new(scale.x.min(scale.y), scale.x.min(scale.y));
        }
        let offset = |key| {
            tileset
                .child("tileoffset")
                .map_or(Ok(0.0), |it| it.float_or(key, 0.0))
        };
        let (width, height) = (self.size.x * scale.x, self.size.y * scale.y);
        let x = area.x + (area.width - width) / 2.0 + offset("x")? * scale.x;
        let y = area.y + (area.height - height) / 2.0 + offset("y")? * scale.y;
        Ok(Look {
            flips_x: gid & FLIPS_X != 0,
            flips_y: gid & FLIPS_Y != 0,
            ..Look::new(self.id, RectF::new(x, y, width, height))
        })
    }

    /// The point of an object that its position gives, in shares of its size.
    pub(super) fn alignment(&self, orientation: MapOrientation) -> Vec2 {
        let name = match self.tileset.element.text_of("objectalignment") {
            "" | "unspecified" if orientation == MapOrientation::Isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            name => name,
        };
        let share = |start, end| match (name.contains(start), name.contains(end)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        Vec2::new(share("left", "right"), share("top", "bottom"))
    }
}
