//! What the program prints. Results go to standard output, messages to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use spritebake::Summary;

/// Unlike `eprintln!`, this does not panic when nobody is listening.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(warnings: &[String]) {
    for warning in warnings {
        say(format_args!("warning: {warning}"));
    }
}

pub fn error(error: &impl Display) {
    for line in error.to_string().lines() {
        say(format_args!("error: {line}"));
    }
}

pub fn summarise(summary: &Summary) {
    warn(&summary.warnings);
    say(summary);
}

/// A reader that has seen enough, such as `head`, is no failure.
pub fn print(result: &impl Display) -> io::Result<()> {
    match io::stdout().write_all(result.to_string().as_bytes()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
