//! Numbers and byte strings in a row, which is how values lie in the cache.

#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
}

impl Writer {
    pub(crate) fn number(&mut self, number: u64) {
        self.bytes.extend_from_slice(&number.to_le_bytes());
    }

    pub(crate) fn numbers(&mut self, numbers: &[u32]) {
        for &number in numbers {
            self.number(number.into());
        }
    }

    pub(crate) fn digest(&mut self, digest: super::Digest) {
        self.bytes.extend_from_slice(&digest.0.to_le_bytes());
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.bytes.extend_from_slice(bytes);
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    /// An `Option` is a list too, through `as_slice`.
    pub(crate) fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.number(items.len() as u64);
        for item in items {
            write(self, item);
        }
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

/// Each method gives `None` where the bytes run out.
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub(crate) fn number(&mut self) -> Option<u64> {
        // A slice pattern makes no calls, and a run reads tens of numbers for each sprite.
        let [a, b, c, d, e, f, g, h, ref rest @ ..] = *self.rest else {
            return None;
        };
        self.rest = rest;
        Some(u64::from_le_bytes([a, b, c, d, e, f, g, h]))
    }

    pub(crate) fn numbers<const N: usize>(&mut self) -> Option<[u32; N]> {
        let (mut numbers, mut at) = ([0; N], 0);
        while at < N {
            numbers[at] = self.number()? as u32;
            at += 1;
        }
        Some(numbers)
    }

    pub(crate) fn digest(&mut self) -> Option<super::Digest> {
        Some(super::Digest(
            self.number()? as u128 | (self.number()? as u128) << 64,
        ))
    }

    pub(crate) fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()? as usize;
        self.rest.split_off(..length)
    }

    pub(crate) fn text(&mut self) -> Option<String> {
        str::from_utf8(self.bytes()?).ok().map(str::to_owned)
    }

    pub(crate) fn list<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let (mut items, mut left) = (Vec::new(), self.number()?);
        while left > 0 {
            items.push(read(self)?);
            left -= 1;
        }
        Some(items)
    }

    pub(crate) fn option<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<Option<T>> {
        match self.number()? {
            0 => Some(None),
            _ => read(self).map(Some),
        }
    }
}
