//! Lays out the records that `spec/map.md` lists.

use std::collections::HashMap;

use super::model::{CellGrid, Header, Layer, Look, Object, Property, TileId, TileRecord, Value};
use crate::atlas::CollectVec;
use crate::runtime::{MapOrientation, Vec2};

/// Word 0, and the map's own record.
const HEADER_WORDS: usize = 16;

pub(in crate::input::level) struct MapWriter {
    bytes: Vec<u8>,
    texts: HashMap<String, u32>,
    tiles: Vec<[u32; 9]>,
    looks: Vec<[u32; 9]>,
    layers: Vec<[u32; 14]>,
    /// How far any of `looks` reaches from the corner of its cell.
    reach: Vec2,
    /// Those of the layer that is being written.
    objects: Vec<[u32; 14]>,
    placed: Vec<[u32; 9]>,
}

impl MapWriter {
    pub(in crate::input::level) fn new() -> Self {
        Self {
            bytes: vec![0; 4 * HEADER_WORDS],
            texts: HashMap::new(),
            tiles: Vec::new(),
            looks: Vec::new(),
            layers: Vec::new(),
            reach: Vec2::default(),
            objects: Vec::new(),
            placed: Vec::new(),
        }
    }

    /// About how many bytes it has so far.
    pub(in crate::input::level) fn length(&self) -> usize {
        self.bytes.len()
            + size_of_val(&*self.tiles)
            + size_of_val(&*self.looks)
            + size_of_val(&*self.objects)
            + size_of_val(&*self.placed)
    }

    pub(in crate::input::level) fn tile(&mut self, tile: &TileRecord) -> TileId {
        let shapes = tile
            .shapes
            .iter()
            .map(|it| self.object_record(it))
            .collect_vec();
        let record = [
            tile.picture as u32 + 1,
            tile.animation.map_or(0, |index| index as u32 + 1),
            tile.id,
            self.text(&tile.tileset),
            self.text(&tile.class),
            self.properties(&tile.properties),
            self.list(&shapes),
            // The padding is known only once the sprites are.
            0,
            0,
        ];
        self.tiles.push(record);
        TileId(self.tiles.len() as u32)
    }

    /// Adds a look that is measured from the corner of a cell, and gives its number for the cells.
    pub(in crate::input::level) fn look(&mut self, look: &Look) -> u32 {
        let (centre, reach) = (look.centre(), look.reach());
        self.reach.x = self.reach.x.max(centre.x.abs() + reach.x);
        self.reach.y = self.reach.y.max(centre.y.abs() + reach.y);
        self.looks.push(look_record(look));
        self.looks.len() as u32
    }

    /// Adds a tile to the next layer, to be drawn after its cells.
    pub(in crate::input::level) fn place(&mut self, look: &Look) {
        self.placed.push(look_record(look));
    }

    /// Adds an object to the next layer.
    pub(in crate::input::level) fn object(&mut self, object: &Object) {
        let record = self.object_record(object);
        self.objects.push(record);
    }

    pub(in crate::input::level) fn layer(&mut self, layer: &Layer, cells: Option<&CellGrid>) {
        let (objects, placed) = (
            std::mem::take(&mut self.objects),
            std::mem::take(&mut self.placed),
        );
        let record = [
            self.text(&layer.name),
            self.text(&layer.path),
            self.text(&layer.class),
            self.properties(&layer.properties),
            layer.is_visible.into(),
            u32::from_le_bytes(layer.tint),
            layer.opacity.to_bits(),
            layer.parallax.x.to_bits(),
            layer.parallax.y.to_bits(),
            layer.repeat.x.to_bits(),
            layer.repeat.y.to_bits(),
            self.list(&objects),
            self.list(&placed),
            cells.map_or(0, |cells| self.cells(cells)),
        ];
        self.layers.push(record);
    }

    pub(in crate::input::level) fn finish(mut self, header: &Header) -> Vec<u8> {
        let orientation = match header.lattice.orientation {
            MapOrientation::Orthogonal => 0,
            MapOrientation::Isometric => 1,
            MapOrientation::Staggered => 2,
            MapOrientation::Hexagonal => 3,
        };
        let shift =
            u8::from(header.lattice.shifts_columns) | u8::from(header.lattice.shifts_even) << 1;
        let (tiles, looks, layers) = (
            self.tiles.split_off(0),
            self.looks.split_off(0),
            self.layers.split_off(0),
        );
        let record: [u32; HEADER_WORDS] = [
            0,
            self.list(&tiles),
            self.list(&looks),
            self.list(&layers),
            header.size.width,
            header.size.height,
            u32::from_le_bytes([
                orientation,
                shift,
                header.draws_leftward.into(),
                header.draws_upward.into(),
            ]),
            u32::from_le_bytes(header.background.unwrap_or_default()),
            self.text(&header.id),
            self.text(&header.class),
            self.properties(&header.properties),
            header.parallax_origin.x.to_bits(),
            header.parallax_origin.y.to_bits(),
            header.world_position.x.to_bits(),
            header.world_position.y.to_bits(),
            header.world_depth as u32,
        ];
        self.bytes[..4 * HEADER_WORDS].copy_from_slice(record.map(u32::to_le_bytes).as_flattened());
        self.bytes
    }

    fn cells(&mut self, cells: &CellGrid) -> u32 {
        let names = (cells.value_names.iter())
            .map(|(value, name)| [*value, self.text(name)])
            .collect_vec();
        let blocks = [
            self.numbers(&cells.looks),
            self.numbers(&cells.values),
            self.list(&names),
        ];
        let (place, lattice) = (self.next_place(), cells.lattice);
        self.words(&[
            cells.first.x as u32,
            cells.first.y as u32,
            cells.size.width,
            cells.size.height,
        ]);
        self.words(&blocks);
        for pair in [lattice.origin, lattice.step, lattice.cell_size, self.reach] {
            self.words(&[pair.x.to_bits(), pair.y.to_bits()]);
        }
        place
    }

    /// Each takes as few bytes as the largest needs. Index loops, since there are millions.
    fn numbers(&mut self, numbers: &[u32]) -> u32 {
        let (mut bits, mut rest) = (0, numbers);
        while let [number, later @ ..] = rest {
            (bits, rest) = (bits | *number, later);
        }
        let width = match bits {
            0..0x100 => 1,
            0x100..0x1_0000 => 2,
            _ => 4,
        };
        let mut block = vec![0; numbers.len() * width];
        let (bytes, mut at) = (&mut block[..], 0);
        while at < numbers.len() * width {
            bytes[at] = (numbers[at / width] >> (at % width * 8)) as u8;
            at += 1;
        }
        self.block(&block)
    }

    fn object_record(&mut self, object: &Object) -> [u32; 14] {
        let points = object
            .points
            .iter()
            .map(|it| [it.x.to_bits(), it.y.to_bits()])
            .collect_vec();
        [
            self.text(&object.id),
            self.text(&object.name),
            self.text(&object.class),
            self.properties(&object.properties),
            object.tile.map_or(0, |tile| tile.0),
            u32::from_le_bytes([object.shape as u8, (!object.is_hidden).into(), 0, 0]),
            self.list(&points),
            object.position.x.to_bits(),
            object.position.y.to_bits(),
            object.radians.to_bits(),
            object.area.x.to_bits(),
            object.area.y.to_bits(),
            object.area.width.to_bits(),
            object.area.height.to_bits(),
        ]
    }

    fn properties(&mut self, properties: &[Property]) -> u32 {
        let record = |Property { name, value }: &Property| {
            let [kind, first, second] = match value {
                Value::Bool(flag) => [0, (*flag).into(), 0],
                Value::Int(number) => [1, *number as u32, 0],
                Value::Float(number) => [2, number.to_bits(), 0],
                Value::Text(text) => [3, self.text(text), 0],
                Value::Colour(rgba) => [4, u32::from_le_bytes(*rgba), 0],
                Value::Object(id) => [5, self.text(id), 0],
                Value::Point(point) => [6, point.x.to_bits(), point.y.to_bits()],
                Value::Tile(tile) => [7, tile.0, 0],
                Value::List(items) => [8, self.properties(items), 0],
                Value::Class(members) => [9, self.properties(members), 0],
            };
            [self.text(name), kind, first, second]
        };
        let records = properties.iter().map(record).collect_vec();
        self.list(&records)
    }

    fn text(&mut self, text: &str) -> u32 {
        if let Some(&known) = self.texts.get(text) {
            return known;
        }
        let place = self.block(text.as_bytes());
        self.texts.insert(text.to_owned(), place);
        place
    }

    fn block(&mut self, bytes: &[u8]) -> u32 {
        let place = self.begin(bytes.len());
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        place
    }

    fn list<const N: usize>(&mut self, records: &[[u32; N]]) -> u32 {
        let place = self.begin(records.len());
        self.words(records.as_flattened());
        place
    }

    /// Writes the length of what follows, and gives the place that refers to that.
    fn begin(&mut self, length: usize) -> u32 {
        if length == 0 {
            return 0;
        }
        self.words(&[length as u32]);
        self.next_place() - 1
    }

    fn next_place(&self) -> u32 {
        (self.bytes.len() / 4) as u32
    }

    fn words(&mut self, words: &[u32]) {
        for word in words {
            self.bytes.extend_from_slice(&word.to_le_bytes());
        }
    }
}

fn look_record(look: &Look) -> [u32; 9] {
    let (centre, reach) = (look.centre(), look.reach());
    let flips =
        u8::from(look.flips_x) << 2 | u8::from(look.flips_y) << 1 | u8::from(look.flips_diagonally);
    [
        look.tile.0,
        centre.x.to_bits(),
        centre.y.to_bits(),
        reach.x.to_bits(),
        reach.y.to_bits(),
        look.area.width.to_bits(),
        look.area.height.to_bits(),
        look.radians.to_bits(),
        u32::from_le_bytes([flips, (look.opacity * 255.0).round() as u8, 0, 0]),
    ]
}
