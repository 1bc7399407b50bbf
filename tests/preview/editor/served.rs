//! A sprite folder with an editor on it, and a client for that.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use spritebake::{Editor, Packed, Packer};
use tempfile::TempDir;

use crate::browser::Browser;

pub struct Served {
    /// It holds the sprite folder `art`.
    pub scratch: TempDir,
    pub host: String,
    pub token: String,
}

pub struct Reply {
    pub status: u16,
    pub body: String,
}

/// A figure in each cell of 16x16, in 4 columns and 5 rows.
pub fn character_sheet() -> RgbaImage {
    RgbaImage::from_fn(64, 80, |x, y| {
        let (column, row, x, y) = (x / 16, y / 16, x % 16, y % 16);
        let is_head = (5..11).contains(&x) && (2..7).contains(&y);
        let is_body = (3..13).contains(&x) && (7..12).contains(&y);
        let is_leg = (12..15).contains(&y) && [4 + row % 2, 10].contains(&x);
        let colour = [60 * column as u8, 200 - 9 * y as u8, 40 * row as u8, 255];
        Rgba(if is_head || is_body || is_leg {
            colour
        } else {
            [0; 4]
        })
    })
}

impl Served {
    /// `files` are squares of 8 px, but for `sheet.png`, which is [`character_sheet`].
    pub fn new(files: &[&str], rules: &[(&str, &[u8])]) -> Self {
        let scratch = TempDir::new().unwrap();
        let art = scratch.path().join("art");
        for (number, name) in (0..).zip(files) {
            let path = art.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            let square = RgbaImage::from_pixel(8, 8, Rgba([number, 99, 99, 255]));
            let image = if name.ends_with("sheet.png") {
                character_sheet()
            } else {
                square
            };
            image.save(path).unwrap();
        }
        for (name, bytes) in rules {
            fs::write(art.join(name), bytes).unwrap();
        }
        let editor = Editor::new(art).listen().unwrap();
        let parts = Vec::from_iter(editor.address().split('/').map(str::to_owned));
        Self {
            scratch,
            host: parts[2].clone(),
            token: parts[3].clone(),
        }
    }

    /// With `text` as the top folder's rules file.
    pub fn with_rules(files: &[&str], text: &str) -> Self {
        Self::new(files, &[("spritebake.json", text.as_bytes())])
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join("art").join(name)
    }

    pub fn rules(&self) -> String {
        fs::read_to_string(self.path("spritebake.json")).unwrap()
    }

    /// The `rules` of the top folder's file, which must be plain JSON.
    pub fn rules_json(&self) -> Value {
        serde_json::from_str::<Value>(&self.rules()).unwrap()["rules"].take()
    }

    /// What a build script would make of the folder now.
    pub fn built(&self) -> Packed {
        Packer::new(self.path("")).name("sprites").pack().unwrap()
    }

    /// Sends `head`, which is a request line and headers, and then `body`.
    pub fn send(&self, head: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!(
            "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut reply = Vec::new();
        // A server that has not read all of a request resets the connection after its answer.
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        Reply {
            status: reply["HTTP/1.1 ".len()..][..3].parse().unwrap(),
            body: reply.split_once("\r\n\r\n").unwrap().1.to_owned(),
        }
    }

    /// A request as the page makes it.
    pub fn call(&self, method: &str, route: &str, body: &str) -> Reply {
        let Self { host, token, .. } = self;
        let head =
            format!("{method} /{token}/{route} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}");
        self.send(&head, body.as_bytes())
    }

    pub fn state(&self) -> Value {
        serde_json::from_str(&self.call("GET", "state", "").body).unwrap()
    }

    /// Gives the server's notes, or its reason for refusing.
    pub fn post(&self, route: &str, body: &str) -> Result<String, String> {
        let Reply { status, body } = self.call("POST", route, body);
        if status != 200 {
            return Err(body);
        }
        let notes = serde_json::from_str::<Value>(&body).unwrap()["notes"].take();
        Ok(serde_json::from_value::<Vec<String>>(notes)
            .unwrap()
            .join(" "))
    }

    /// The request for `changes` to what is called `names`.
    pub fn request(&self, names: &[&str], changes: &Value) -> String {
        json!({"revision": self.state()["revision"], "target": {"names": names}, "changes": changes}).to_string()
    }

    pub fn edit(&self, names: &[&str], changes: Value) -> Result<String, String> {
        self.post("edit", &self.request(names, &changes))
    }

    pub fn set_pivot(&self, names: &[&str], pivot: &str) -> Result<String, String> {
        self.edit(names, json!({"key": "pivot", "value": pivot}))
    }

    pub fn browser(&self) -> Browser {
        let mut browser = Browser::open("<p id=count>0</p>", 1.0);
        browser.go_to(&format!("http://{}/{}/", self.host, self.token));
        browser
    }
}

impl Browser {
    /// Waits until every edit has been answered, and gives what the page says of the last.
    pub fn saved(&mut self) -> String {
        self.wait_for("document.body.ariaBusy !== 'true'");
        self.text("#notes")
    }

    /// Types over a field, and enters that.
    pub fn enter(&mut self, selector: &str, text: &str) -> String {
        self.fill(selector, text);
        self.press("Enter");
        self.saved()
    }

    /// Drags through `points` of the picture of `size` in a viewport.
    pub fn drag_in(&mut self, viewport: &str, size: [u32; 2], points: &[[f64; 2]]) -> String {
        let places = Vec::from_iter(points.iter().map(|&it| self.place_in(viewport, size, it)));
        self.drag(&places);
        self.saved()
    }
}
