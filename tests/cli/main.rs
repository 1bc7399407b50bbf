//! The `spritebake` program.

#![cfg(feature = "cli")]

#[path = "../support/mod.rs"]
mod support;

mod byte_sprite;
mod commands;
mod edit;
mod interrupted;
mod options;
mod suggest;

use std::process::Command;

use support::Scratch;

struct Ran {
    status: Option<i32>,
    output: String,
    messages: String,
}

fn program(scratch: &Scratch, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spritebake"));
    command
        .args(arguments.split_whitespace())
        .current_dir(scratch.path(""));
    command
}

fn finish(mut command: Command) -> Ran {
    let ran = command.output().unwrap();
    let [output, messages] =
        [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!messages.contains("panicked"), "{messages}");
    Ran {
        status: ran.status.code(),
        output,
        messages,
    }
}

fn run(scratch: &Scratch, arguments: &str) -> Ran {
    finish(program(scratch, arguments))
}

#[track_caller]
fn succeed(scratch: &Scratch, arguments: &str) -> Ran {
    let ran = run(scratch, arguments);
    assert_eq!(ran.status, Some(0), "{}", ran.messages);
    ran
}
