//! A zlib stream made of segments that are compressed, and can be cached, one by one.

use flate2::{Compress, Compression, FlushCompress};
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, TDEFLStatus, compress,
};

const HEADER: [u8; 2] = [0x78, 0x01];
/// An empty block, marked as the last.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const ADLER_MODULUS: u64 = 65521;

/// Which repeats are worth a reference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Matches {
    All,
    /// Only long repeats. A filtered painting is like noise, where short repeats occur by chance
    /// and cost more than they save.
    Long,
}

/// Deflate blocks that refer to nothing before them and end on a byte boundary.
pub(super) fn deflate(data: &[u8], level: u8, matches: Matches) -> Vec<u8> {
    // With room to spare, one call takes all the input and completes the flush.
    let mut blocks = vec![0; data.len() * 2 + 1024];
    let written = match matches {
        Matches::All => {
            let mut compressor = Compress::new(Compression::new(level.into()), false);
            let status = compressor.compress(data, &mut blocks, FlushCompress::Sync);
            let is_whole = status.is_ok() && compressor.total_in() == data.len() as u64;
            is_whole.then_some(compressor.total_out() as usize)
        }
        // flate2 does not pass this setting on to its compressor.
        Matches::Long => {
            let mut compressor = CompressorOxide::with_params(
                DataFormat::Raw,
                level,
                CompressionStrategy::Filtered,
                15,
            );
            let (status, read, written) =
                compress(&mut compressor, data, &mut blocks, TDEFLFlush::Sync);
            (status == TDEFLStatus::Okay && read == data.len()).then_some(written)
        }
    };
    let written = written
        .filter(|&written| written < blocks.len())
        .expect("deflate cannot double its input");
    blocks[..written].to_vec()
}

/// One segment of a stream: the `blocks` that hold `data`, then the checksum of `data`.
pub(super) fn segment(mut blocks: Vec<u8>, data: &[u8]) -> Vec<u8> {
    blocks.reserve_exact(Adler::BYTES);
    blocks.extend_from_slice(Adler::of(data).to_bytes().as_flattened());
    blocks
}

/// The stream that inflates to the data of each of `segments` in turn.
pub(super) fn join(segments: Vec<Vec<u8>>) -> Vec<u8> {
    let mut stream = Vec::with_capacity(segments.iter().map(Vec::len).sum::<usize>() + 8);
    stream.extend_from_slice(&HEADER);
    let mut checksum = Adler::default();
    for segment in segments {
        let (blocks, adler) = segment.split_at(segment.len() - Adler::BYTES);
        stream.extend_from_slice(blocks);
        checksum = checksum.then(Adler::from_bytes(adler.as_chunks().0));
    }
    stream.extend_from_slice(&LAST_BLOCK);
    stream.extend_from_slice(&checksum.finish().to_be_bytes());
    stream
}

/// An Adler-32 checksum without its initial 1, so that those of consecutive segments can be
/// combined.
#[derive(Clone, Copy, Default)]
struct Adler {
    sum: u64,
    /// Each byte times its distance from the end, where the last byte counts once.
    weighted: u64,
    length: u64,
}

impl Adler {
    const BYTES: usize = 6;

    fn of(data: &[u8]) -> Self {
        let (words, rest) = data.as_chunks::<8>();
        // A run is short enough for its sums to fit in 64 bits.
        let runs = words.chunks(1 << 20).map(Self::of_words);
        let bytes = rest.iter().map(|&byte| Self {
            sum: byte.into(),
            weighted: byte.into(),
            length: 1,
        });
        runs.chain(bytes).fold(Self::default(), Self::then)
    }

    /// Spreads eight bytes over 16-bit lanes, where one multiplication gathers a weighted sum
    /// in the top lane. Unoptimised, that is many times quicker than the libraries.
    fn of_words(words: &[[u8; 8]]) -> Self {
        const LANES: u64 = 0x00ff_00ff_00ff_00ff;
        let (mut sum, mut weighted) = (0, 0);
        let (mut at, count) = (0, words.len());
        while at < count {
            let word = u64::from_le_bytes(words[at]);
            weighted += sum << 3;
            if word != 0 {
                let (even, odd) = (word & LANES, (word >> 8) & LANES);
                sum += (even + odd).wrapping_mul(0x0001_0001_0001_0001) >> 48;
                weighted += (even.wrapping_mul(0x0008_0006_0004_0002) >> 48)
                    + (odd.wrapping_mul(0x0007_0005_0003_0001) >> 48);
            }
            at += 1;
        }
        Self {
            sum,
            weighted,
            length: count as u64 * 8,
        }
    }

    fn then(self, next: Self) -> Self {
        Self {
            sum: (self.sum + next.sum) % ADLER_MODULUS,
            weighted: (self.weighted + self.sum * next.length + next.weighted) % ADLER_MODULUS,
            length: (self.length + next.length) % ADLER_MODULUS,
        }
    }

    fn finish(self) -> u32 {
        let (low, high) = (
            (self.sum + 1) % ADLER_MODULUS,
            (self.weighted + self.length) % ADLER_MODULUS,
        );
        (high << 16 | low) as u32
    }

    fn to_bytes(self) -> [[u8; 2]; 3] {
        [self.sum, self.weighted, self.length].map(|part| (part as u16).to_le_bytes())
    }

    fn from_bytes(parts: &[[u8; 2]]) -> Self {
        let part = |index: usize| u16::from_le_bytes(parts[index]).into();
        Self {
            sum: part(0),
            weighted: part(1),
            length: part(2),
        }
    }
}
