//! `spritebake edit`. The editor itself is tested in `tests/preview`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::{Scratch, assert_mentions};
use crate::{program, run};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn it_prints_its_address_and_follows_the_folder() {
    let scratch = Scratch::with(&["art/idle.png"]);
    let mut command = program(&scratch, "edit ./art/ --no-open --cache cache");
    let mut editor = Running(
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let mut address = String::new();
    BufReader::new(editor.0.stdout.take().unwrap())
        .read_line(&mut address)
        .unwrap();
    let (host, path) = address
        .trim()
        .strip_prefix("http://")
        .unwrap()
        .split_once('/')
        .unwrap();
    let state = || {
        let (mut stream, mut reply) = (TcpStream::connect(host).unwrap(), String::new());
        write!(stream, "GET /{path}state HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    };
    assert_mentions(state(), &["200 OK", "idle.png"]);

    std::fs::create_dir(scratch.path("art/ui")).unwrap();
    scratch.write(
        "art/ui/spritebake.json",
        r#"{"rules": [{"match": "later", "fps": 2}]}"#,
    );
    let is_seen = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        state().contains("(ui/spritebake.json, line 1)")
    });
    assert!(is_seen);
}

#[test]
fn a_folder_that_does_not_pack_is_an_error() {
    let scratch = Scratch::with(&["art/idle.png"]);
    scratch.write("art/spritebake.json", "{");
    for (folder, cause) in [
        ("art", "invalid JSON"),
        ("art/idle.png", "give the folder"),
        ("nowhere", "nowhere"),
    ] {
        let ran = run(&scratch, &format!("edit {folder} --no-open --cache cache"));
        assert_eq!((ran.status, ran.output.as_str()), (Some(1), ""));
        assert_mentions(ran.messages, &[cause]);
    }
}
