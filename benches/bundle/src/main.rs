//! Prints each bundle codec's size and decoding time for the sprite folders on the command line,
//! against the same pages saved and opened by `image`, with a Sparrow XML beside them.

use std::error::Error;
use std::hint::black_box;
use std::io::Cursor;
use std::time::{Duration, Instant};

use image::{ColorType, ImageFormat};
use spritebake::{Bundle, Compression, Format, Image, Packer};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let folders: Vec<_> = std::env::args().skip(1).collect();
    if folders.is_empty() {
        return Err("name one or more sprite folders".into());
    }
    println!("| Folder | File | kB | Decode, ms | Against PNG |\n|---|---|--:|--:|--:|");
    folders.iter().try_for_each(|folder| measure(folder))
}

fn measure(folder: &str) -> Result<()> {
    let packer = || {
        Packer::new(folder)
            .name("atlas")
            .trim(true)
            .max_size(4096, 4096)
    };
    let loose = packer()
        .formats([Format::Sparrow])
        .compression(Compression::Fast)
        .pack()?;
    let pngs = loose.pages().iter().map(save).collect::<Result<Vec<_>>>()?;
    let xml = loose
        .files()
        .iter()
        .filter(|file| file.name.ends_with(".xml"));
    let length = pngs
        .iter()
        .chain(xml.map(|file| &file.bytes))
        .map(Vec::len)
        .sum();
    let png_time = best_time(|| {
        let open = |png: &Vec<u8>| image::load_from_memory_with_format(png, ImageFormat::Png);
        pngs.iter().map(open).collect::<Vec<_>>()
    });
    let print = |file: &str, length: usize, time: Duration| {
        let (kilobytes, milliseconds) = (length as f64 / 1e3, time.as_secs_f64() * 1e3);
        let ratio = time.div_duration_f64(png_time);
        println!("| {folder} | {file} | {kilobytes:.1} | {milliseconds:.1} | {ratio:.1} |");
    };
    print("PNG + XML", length, png_time);

    for &compression in Compression::ALL {
        let packed = packer()
            .formats([Format::Bundle])
            .compression(compression)
            .pack()?;
        let bytes = packed.file("atlas.bin").ok_or("no bundle was written")?;
        if Bundle::decode(bytes)?.pages() != loose.pages() {
            return Err(format!("{} changed the pixels", compression.name()).into());
        }
        print(
            compression.name(),
            bytes.len(),
            best_time(|| Bundle::decode(bytes)),
        );
        if compression == Compression::Small {
            // The engine crates open a bundle once for its tables, and again for its pages.
            let load = || (Bundle::decode_atlas(bytes), Bundle::decode(bytes));
            print("small, in an engine crate", bytes.len(), best_time(load));
        }
    }
    Ok(())
}

fn save(page: &Image) -> Result<Vec<u8>> {
    let (size, mut png) = (page.size(), Cursor::new(Vec::new()));
    let (colour, format) = (ColorType::Rgba8, ImageFormat::Png);
    image::write_buffer_with_format(
        &mut png,
        page.rgba(),
        size.width,
        size.height,
        colour,
        format,
    )?;
    Ok(png.into_inner())
}

/// The quickest of at least five runs and three seconds, which other programs disturb least.
fn best_time<T>(work: impl Fn() -> T) -> Duration {
    let (begun, mut times) = (Instant::now(), Vec::new());
    while times.len() < 5 || begun.elapsed() < Duration::from_secs(3) {
        let start = Instant::now();
        let _result = black_box(work());
        times.push(start.elapsed());
    }
    times.into_iter().min().unwrap_or_default()
}
