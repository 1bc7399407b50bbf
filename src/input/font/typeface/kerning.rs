//! The kerning of some glyphs, from the table `GPOS` or else from `kern`.
//!
//! It reads the pairs that the font lists. Shaping every pair would take the square of the glyphs.

use std::collections::{HashMap, HashSet};

use skrifa::instance::Location;
use skrifa::raw::tables::gpos::{
    Gpos, PairPos, PairPosFormat1, PairPosFormat2, PositionSubtables, ValueRecord,
};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::raw::tables::layout::DeviceOrVariationIndex;
use skrifa::raw::tables::variations::ItemVariationStore;
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId, Tag};

use crate::atlas::{CollectVec, sort};

/// The most glyphs, classes and pairs to look at. All of Roboto takes under a million.
const MOST_STEPS: usize = 8_000_000;

/// What to add between two glyphs, in the font's units.
pub(super) type Pairs = HashMap<(GlyphId, GlyphId), f32>;

pub(super) enum KerningError {
    Damaged(ReadError),
    TooLarge,
}

impl From<ReadError> for KerningError {
    fn from(cause: ReadError) -> Self {
        Self::Damaged(cause)
    }
}

type Result<T> = std::result::Result<T, KerningError>;

pub(super) fn pairs_among(
    glyphs: &HashSet<GlyphId>,
    font: &FontRef<'_>,
    location: &Location,
) -> Result<Pairs> {
    let mut reader = Reader {
        glyphs,
        variations: font
            .gdef()
            .ok()
            .and_then(|table| table.item_var_store()?.ok()),
        location,
        steps: 0,
    };
    if let Ok(table) = font.gpos() {
        let scripts = reader.lookups_of_scripts(&table)?;
        if !scripts.is_empty() {
            return reader.read_gpos(&table, &scripts);
        }
    }
    reader.read_kern(font)
}

struct Reader<'a> {
    glyphs: &'a HashSet<GlyphId>,
    variations: Option<ItemVariationStore<'a>>,
    location: &'a Location,
    steps: usize,
}

/// What the subtables of one lookup have said so far. For each pair, the first to speak decides.
#[derive(Default)]
struct Lookup {
    pairs: Pairs,
    /// The glyphs for which a table of classes has decided every pair that they begin.
    decided: HashSet<GlyphId>,
}

impl Reader<'_> {
    fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        (self.steps <= MOST_STEPS)
            .then_some(())
            .ok_or(KerningError::TooLarge)
    }

    /// Each distinct list of the lookups that kern some script. Latin's comes first.
    fn lookups_of_scripts(&mut self, table: &Gpos<'_>) -> Result<Vec<Vec<u16>>> {
        let (scripts, features) = (table.script_list()?, table.feature_list()?);
        let mut records = scripts.script_records().iter().collect_vec();
        sort::by_key(&mut records, |it| it.script_tag() != Tag::new(b"latn"));
        let mut lists = Vec::new();
        for record in records {
            let Some(language) = record.script(scripts.offset_data())?.default_lang_sys() else {
                continue;
            };
            let mut lookups = Vec::new();
            for index in language?.feature_indices() {
                let feature = features.feature_records().get(usize::from(index.get()));
                if let Some(feature) = feature.filter(|it| it.feature_tag() == Tag::new(b"kern")) {
                    let indexes = feature
                        .feature(features.offset_data())?
                        .lookup_list_indices();
                    self.spend(indexes.len())?;
                    lookups.extend(indexes.iter().map(|it| it.get()));
                }
                self.spend(1)?;
            }
            sort::by(&mut lookups, Ord::cmp);
            lookups.dedup();
            self.spend(lists.len())?;
            if !lookups.is_empty() && !lists.contains(&lookups) {
                lists.push(lookups);
            }
        }
        Ok(lists)
    }

    /// The lookups of one script add up. Of two scripts that kern a pair, the earlier decides.
    fn read_gpos(&mut self, table: &Gpos<'_>, scripts: &[Vec<u16>]) -> Result<Pairs> {
        let (lookups, mut all) = (table.lookup_list()?.lookups(), Pairs::new());
        for indexes in scripts.iter().rev() {
            let mut of_script = Pairs::new();
            for &index in indexes {
                let PositionSubtables::Pair(subtables) = lookups.get(index.into())?.subtables()?
                else {
                    continue;
                };
                let mut lookup = Lookup::default();
                for subtable in subtables.iter() {
                    self.spend(self.glyphs.len())?;
                    match subtable? {
                        PairPos::Format1(listed) => self.read_listed(&listed, &mut lookup)?,
                        PairPos::Format2(classes) => self.read_classes(&classes, &mut lookup)?,
                        // These are for fonts of over 65,535 glyphs, which no tool makes yet.
                        PairPos::Format3(_) | PairPos::Format4(_) => {}
                    }
                }
                for (pair, amount) in lookup.pairs {
                    *of_script.entry(pair).or_default() += amount;
                }
            }
            all.extend(of_script);
        }
        Ok(all)
    }

    fn read_listed(&mut self, table: &PairPosFormat1<'_>, lookup: &mut Lookup) -> Result<()> {
        let coverage = table.coverage()?;
        for &first in self.glyphs {
            let Some(index) = coverage
                .get(first)
                .filter(|_| !lookup.decided.contains(&first))
            else {
                continue;
            };
            let records = table.pair_sets().get(index as usize)?.pair_value_records();
            self.spend(records.len())?;
            for record in records.iter() {
                let record = record?;
                let second = record.second_glyph().into();
                if self.glyphs.contains(&second) {
                    let amount = self.advance_in(record.value_record1());
                    lookup.pairs.entry((first, second)).or_insert(amount);
                }
            }
        }
        Ok(())
    }

    fn read_classes(&mut self, table: &PairPosFormat2<'_>, lookup: &mut Lookup) -> Result<()> {
        let (coverage, values) = (table.coverage()?, table.class_value_records());
        let (first_classes, second_classes) = (table.class_def1()?, table.class_def2()?);
        let mut by_class = HashMap::<u16, Vec<GlyphId>>::new();
        for &glyph in self.glyphs {
            by_class
                .entry(second_classes.get(glyph) as u16)
                .or_default()
                .push(glyph);
        }
        for &first in self.glyphs {
            if coverage.get(first).is_none() || !lookup.decided.insert(first) {
                continue;
            }
            self.spend(by_class.len())?;
            let first_class = first_classes.get(first) as u16;
            for (&class, seconds) in &by_class {
                let amount = values
                    .get(first_class, class)
                    .map_or(0.0, |[value, _]| self.advance_in(&value));
                if amount != 0.0 {
                    self.spend(seconds.len())?;
                    for &second in seconds {
                        lookup.pairs.entry((first, second)).or_insert(amount);
                    }
                }
            }
        }
        Ok(())
    }

    fn advance_in(&self, value: &ValueRecord<'_>) -> f32 {
        let delta = match (value.x_advance_device(), &self.variations) {
            (Some(Ok(DeviceOrVariationIndex::VariationIndex(index))), Some(store)) => {
                store.compute_delta(index.into(), self.location.coords())
            }
            _ => None,
        };
        f32::from(value.x_advance().unwrap_or(0)) + delta.map_or(0.0, |it| it.to_f64() as f32)
    }

    fn read_kern(&mut self, font: &FontRef<'_>) -> Result<Pairs> {
        let mut pairs = Pairs::new();
        let Ok(table) = font.kern() else {
            return Ok(pairs);
        };
        // Old fonts have sloppy lengths here, which every renderer forgives.
        let subtables = table.subtables().map_while(|subtable| subtable.ok());
        for subtable in subtables.filter(|it| it.is_horizontal() && !it.is_cross_stream()) {
            let Ok(SubtableKind::Format0(listed)) = subtable.kind() else {
                continue;
            };
            self.spend(listed.pairs().len() + 1)?;
            for entry in listed.pairs() {
                let pair = (entry.left().into(), entry.right().into());
                if self.glyphs.contains(&pair.0) && self.glyphs.contains(&pair.1) {
                    *pairs.entry(pair).or_default() += f32::from(entry.value());
                }
            }
        }
        Ok(pairs)
    }
}
