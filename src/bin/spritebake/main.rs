//! The `spritebake` program. It uses the library's public API only.

#![forbid(unsafe_code)]

mod byte_sprite;
mod console;
mod edit;
mod options;
mod pack;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use spritebake::{Packer, Sheet};

use crate::byte_sprite::ByteSpriteFiles;
use crate::options::{LimitOptions, OutputOptions};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Packs sprite folders into atlases, and unpacks, converts and inspects those of any tool.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 for success, 1 for a failure, 2 for a wrong call."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Pack folders of sprites into pages and descriptors
    #[command(mut_args(options::switches))]
    Pack(Box<pack::Pack>),
    /// Print a spritebake.json with the rules that a sprite folder seems to need
    Suggest {
        /// The sprite folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Drag pivots, boxes and grids in a browser, and save them in the folder's spritebake.json
    Edit(edit::Edit),
    /// Cut a descriptor or bundle into one image for each sprite, at its untrimmed size
    Unpack {
        /// A descriptor or bundle, in any format
        file: PathBuf,
        /// The folder to write into
        #[arg(short, long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        limits: LimitOptions,
    },
    /// Write a descriptor or bundle in another format, keeping its layout
    #[command(mut_arg("format", |format| format.required_unless_present("template").help("What to write; repeatable")))]
    #[command(mut_args(options::switches))]
    Convert {
        /// A descriptor or bundle, in any format
        file: PathBuf,
        /// The folder to write into
        #[arg(short, long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        output: OutputOptions,
    },
    /// List the pages, frames and animations of a descriptor or bundle
    Inspect {
        /// A descriptor or bundle, in any format
        file: PathBuf,
        #[command(flatten)]
        limits: LimitOptions,
    },
    /// Join a Sparrow XML and its PNG into one ByteSprite file
    Deflate(ByteSpriteFiles),
    /// Split a ByteSprite file into a Sparrow XML and a PNG
    Inflate(ByteSpriteFiles),
}

fn main() -> ExitCode {
    let arguments = byte_sprite::modernise(std::env::args_os().collect());
    match run(Cli::parse_from(arguments).command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::error(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Pack(pack) => pack.run()?,
        Command::Suggest { folder } => console::print(&Packer::new(folder).suggest()?)?,
        Command::Edit(edit) => edit.run()?,
        Command::Unpack { file, out, limits } => {
            let sheet = Sheet::open_with_limits(file, &limits.limits())?;
            console::warn(sheet.warnings());
            console::warn(&sheet.unpack(&out)?);
            console::say(format_args!(
                "sprites written to {}: {}",
                out.display(),
                sheet.atlas().frames().len()
            ));
        }
        Command::Convert { file, out, output } => {
            console::summarise(
                &output
                    .apply(Packer::from_sheet(file).for_export().formats([]))
                    .pack_to(out)?,
            );
        }
        Command::Inspect { file, limits } => {
            let report = Sheet::inspect_with_limits(file, &limits.limits())?;
            console::warn(report.warnings());
            console::print(&report)?;
        }
        Command::Deflate(files) => files.logged(ByteSpriteFiles::deflate)?,
        Command::Inflate(files) => files.logged(ByteSpriteFiles::inflate)?,
    }
    Ok(())
}
