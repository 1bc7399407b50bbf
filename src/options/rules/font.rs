//! The values of the rule `font`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::from_json::{FromJson, Object, Parsed};
use super::grid::Grid;
use crate::atlas::CollectVec;
use crate::format::syntax::tree::{Node, Value};

const LARGEST_SIZE: f64 = 1024.0;
const MOST_SIZES: usize = 32;
/// The largest distance that a rule may give, which keeps every sum of them in range.
const MOST_PIXELS: u32 = 1 << 16;

/// What [`Rule::font`](crate::Rule::font) takes: a [`TrueType`], a [`GridFont`], or a `bool` that
/// says whether to read BMFont files.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct FontRule(pub(crate) FontKind);

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) enum FontKind {
    Off,
    BmFont,
    TrueType(Arc<TrueType>),
    Grid(Arc<GridFont>),
}

/// How to draw a TrueType or OpenType font. That needs the feature `ttf`.
///
/// ```
/// use spritebake::{Rule, TrueType};
///
/// let rule = Rule::new("ui.ttf").font(TrueType::size(16.0).chars("äöü").chars_from(["text/*.txt"]));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct TrueType {
    pub(crate) sizes: Vec<f64>,
    pub(crate) chars: String,
    pub(crate) chars_from: Vec<String>,
    pub(crate) weight: Option<u32>,
}

/// How to read an image whose cells are the glyphs of a font.
///
/// ```
/// use spritebake::{Grid, GridFont, Rule};
///
/// let rule = Rule::new("digits.png").font(GridFont::new(Grid::cell_size(8, 8)).first('0'));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct GridFont {
    pub(crate) grid: Grid,
    pub(crate) order: CellOrder,
    pub(crate) is_proportional: bool,
    pub(crate) is_white: bool,
    pub(crate) letter_spacing: Option<i32>,
    pub(crate) baseline: Option<u32>,
}

/// Which character each cell shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CellOrder {
    /// Unicode's order, from this character on.
    From(char),
    /// These characters. Each line begins a new row.
    Listed(String),
}

impl TrueType {
    /// One font, whose em is so many `pixels`.
    pub fn size(pixels: f64) -> Self {
        Self::sizes([pixels])
    }

    /// A font for each size. If there are several, `ui.ttf` gives `ui_12`, `ui_16` and so on.
    pub fn sizes(pixels: impl IntoIterator<Item = f64>) -> Self {
        Self {
            sizes: pixels.into_iter().collect_vec(),
            chars: String::new(),
            chars_from: Vec::new(),
            weight: None,
        }
    }

    /// Adds these characters to printable ASCII.
    pub fn chars(mut self, characters: &str) -> Self {
        self.chars.push_str(characters);
        self
    }

    /// Adds every character of the text files that match these patterns. They start in the
    /// package's folder, or in that of the `spritebake.json` that has the rule.
    pub fn chars_from(mut self, patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.chars_from.extend(patterns.into_iter().map(Into::into));
        self
    }

    /// Sets the weight of a variable font. The default is 400, which is regular.
    pub fn weight(mut self, weight: u32) -> Self {
        self.weight = Some(weight);
        self
    }

    fn read(sizes: Vec<f64>, keys: &mut Object<'_>) -> Parsed<Self> {
        Ok(Self {
            sizes,
            chars: keys
                .get::<Vec<String>>("chars")?
                .unwrap_or_default()
                .concat(),
            chars_from: keys.get("chars_from")?.unwrap_or_default(),
            weight: keys.get("weight")?,
        })
    }

    fn check(&self) -> Result<(), String> {
        let sizes = &self.sizes;
        if !sizes.iter().all(|size| (1.0..=LARGEST_SIZE).contains(size)) {
            return Err(format!(
                "a font's `size` must be from 1 to {LARGEST_SIZE} pixels"
            ));
        }
        if !(1..=MOST_SIZES).contains(&sizes.len()) {
            return Err(format!("a font must have from 1 to {MOST_SIZES} sizes"));
        }
        match (1..sizes.len()).find(|&at| sizes[..at].contains(&sizes[at])) {
            Some(at) => Err(format!("a font has the `size` {} twice", sizes[at])),
            None => Ok(()),
        }
    }
}

impl Hash for TrueType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let sizes = self.sizes.iter().map(|size| size.to_bits()).collect_vec();
        (sizes, &self.chars, &self.chars_from, self.weight).hash(state);
    }
}

impl GridFont {
    /// A font of one width, whose cells are those of `grid` and start with the space.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            order: CellOrder::From(' '),
            is_proportional: false,
            is_white: false,
            letter_spacing: None,
            baseline: None,
        }
    }

    /// Sets the character of the first cell. The others follow in Unicode's order.
    pub fn first(mut self, character: char) -> Self {
        self.order = CellOrder::From(character);
        self
    }

    /// Lists the character of each cell, in place of [`first`](Self::first). A `\n` skips the rest
    /// of a row, and a space skips a cell.
    pub fn chars(mut self, characters: impl Into<String>) -> Self {
        self.order = CellOrder::Listed(characters.into());
        self
    }

    /// Makes each glyph as wide as its pixels, and not as its cell. The default is off.
    pub fn proportional(mut self, on: bool) -> Self {
        self.is_proportional = on;
        self
    }

    /// Makes the glyphs white, so that dark ones can be tinted. The default is off.
    pub fn white(mut self, on: bool) -> Self {
        self.is_white = on;
        self
    }

    /// Sets the pixels between two glyphs. The default is 1 in a proportional font, and otherwise 0.
    pub fn letter_spacing(mut self, pixels: i32) -> Self {
        self.letter_spacing = Some(pixels);
        self
    }

    /// Sets the pixels from the top of a cell to where the letters stand. The default is where most
    /// glyphs end.
    pub fn baseline(mut self, pixels: u32) -> Self {
        self.baseline = Some(pixels);
        self
    }

    fn read(node: Node<'_>, keys: &mut Object<'_>) -> Parsed<Option<Self>> {
        let grid = Grid::read_cells(keys)?;
        let order = match (keys.node("first"), keys.get::<Vec<String>>("chars")?) {
            (Some(_), Some(_)) => {
                return Err(node.error("can have only one of `first` and `chars`"));
            }
            (Some(first), None) => {
                let character = first.text()?.parse();
                CellOrder::From(
                    character.map_err(|_| first.expected("one character, such as \" \""))?,
                )
            }
            (None, Some(rows)) => CellOrder::Listed(rows.join("\n")),
            (None, None) => CellOrder::From(' '),
        };
        let is_proportional = keys.get("proportional")?.unwrap_or(false);
        let is_white = keys.get("white")?.unwrap_or(false);
        let (letter_spacing, baseline) = (keys.get("letter_spacing")?, keys.get("baseline")?);
        Ok(grid.map(|grid| Self {
            grid,
            order,
            is_proportional,
            is_white,
            letter_spacing,
            baseline,
        }))
    }

    fn check(&self) -> Result<(), String> {
        if self.grid.lanes().is_some() {
            return Err(
                "a font's grid has no `rows`, `columns` or `runs`; list its `chars`".into(),
            );
        }
        match self
            .baseline
            .max(self.letter_spacing.map(i32::unsigned_abs))
            > Some(MOST_PIXELS)
        {
            true => Err(format!(
                "a font's `baseline` and `letter_spacing` may be at most {MOST_PIXELS}"
            )),
            false => Ok(()),
        }
    }
}

impl FontRule {
    /// The error is the cause, without the rule.
    pub(super) fn check(&self) -> Result<(), String> {
        match &self.0 {
            FontKind::Off | FontKind::BmFont => Ok(()),
            FontKind::TrueType(font) => font.check(),
            FontKind::Grid(font) => font.check(),
        }
    }
}

impl From<bool> for FontRule {
    fn from(on: bool) -> Self {
        Self(if on { FontKind::BmFont } else { FontKind::Off })
    }
}

impl From<TrueType> for FontRule {
    fn from(font: TrueType) -> Self {
        Self(FontKind::TrueType(Arc::new(font)))
    }
}

impl From<GridFont> for FontRule {
    fn from(font: GridFont) -> Self {
        Self(FontKind::Grid(Arc::new(font)))
    }
}

impl FromJson for FontRule {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        if !matches!(node.value, Value::Object(_)) {
            let on = node
                .flag()
                .map_err(|_| node.expected(r#"true, false or an object such as {"size": 16}"#));
            return on.map(Self::from);
        }
        let unsure = || {
            node.error("needs a `size` for a TrueType font, or one of `cell_size` and `count` for an image")
        };
        let font = node.object(|keys| match keys.get("size")? {
            Some(sizes) => Ok(Some(TrueType::read(sizes, keys)?.into())),
            None if node.get("chars_from").is_some() => Err(unsure()),
            None => Ok(GridFont::read(node, keys)?.map(Self::from)),
        })?;
        font.ok_or_else(unsure)
    }
}
