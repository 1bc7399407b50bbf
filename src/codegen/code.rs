//! Indented source text.

use std::fmt::{self, Write as _};

#[derive(Default)]
pub(super) struct Code {
    pub text: String,
    indent: String,
}

impl Code {
    pub(super) fn line(&mut self, line: fmt::Arguments<'_>) {
        self.text.push_str(&self.indent);
        // Writing to a `String` cannot fail.
        let _ = self.text.write_fmt(line);
        self.text.push('\n');
    }

    pub(super) fn lines(&mut self, text: &str) {
        for line in text.lines() {
            match line {
                "" => self.blank(),
                _ => self.line(format_args!("{line}")),
            }
        }
    }

    pub(super) fn blank(&mut self) {
        self.text.push('\n');
    }

    pub(super) fn nest(
        &mut self,
        open: fmt::Arguments<'_>,
        close: &str,
        body: impl FnOnce(&mut Self),
    ) {
        self.line(open);
        self.indent.push_str("    ");
        body(self);
        self.indent.truncate(self.indent.len() - 4);
        self.lines(close);
    }
}
