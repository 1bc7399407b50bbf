//! A hash table from colours to numbers. It is consulted for every pixel, where the standard
//! `HashMap` takes a dozen calls unoptimised.

pub(in crate::output::texture) type Rgba = [u8; 4];

#[derive(Clone, Copy)]
struct Slot {
    /// The colour's bytes as a number, or `FREE`.
    key: u64,
    value: u64,
}

const FREE: u64 = u64::MAX;

pub(in crate::output::texture) struct ColourMap {
    /// A power of two in number, and at most half full.
    slots: Box<[Slot]>,
    count: usize,
}

impl ColourMap {
    pub fn new() -> Self {
        Self::with_slots(1 << 10)
    }

    fn with_slots(slots: usize) -> Self {
        let free = Slot {
            key: FREE,
            value: 0,
        };
        Self {
            slots: [free].repeat(slots).into(),
            count: 0,
        }
    }

    /// The number for `colour`, which starts as 0.
    pub fn entry(&mut self, colour: Rgba) -> &mut u64 {
        if self.count * 2 >= self.slots.len() {
            let mut larger = Self::with_slots(self.slots.len() * 4);
            for (colour, value) in self.iter() {
                *larger.entry(colour) = value;
            }
            *self = larger;
        }
        let (key, at) = self.find(colour);
        if self.slots[at].key == FREE {
            self.slots[at].key = key;
            self.count += 1;
        }
        &mut self.slots[at].value
    }

    pub fn get(&self, colour: Rgba) -> Option<u64> {
        match self.slots[self.find(colour).1] {
            Slot { key: FREE, .. } => None,
            Slot { value, .. } => Some(value),
        }
    }

    /// The colour's key, and the slot that holds it or else the free one where it belongs.
    #[inline(always)]
    fn find(&self, [red, green, blue, alpha]: Rgba) -> (u64, usize) {
        let key = red as u64 | (green as u64) << 8 | (blue as u64) << 16 | (alpha as u64) << 24;
        let mask = self.slots.len() - 1;
        let mut at = ((key * 0x9e37_79b1) >> 22) as usize & mask;
        while self.slots[at].key != key && self.slots[at].key != FREE {
            at = (at + 1) & mask;
        }
        (key, at)
    }

    /// The colours and their numbers, in no particular order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Rgba, u64)> {
        let used = self.slots.iter().filter(|slot| slot.key != FREE);
        used.map(|slot| ((slot.key as u32).to_le_bytes(), slot.value))
    }
}
