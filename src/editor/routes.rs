//! What the page can ask for, and the JSON that it gets. No route takes a path on disk.

use std::sync::{Mutex, MutexGuard, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::catalogue::{ArtFile, Item};
use super::page;
use super::placement::new_rule;
use super::server::{Answer, Call};
use super::session::Session;
use super::target::{Reach, Target};
use super::written_rule::WrittenRule;
use crate::atlas::Compression;
use crate::format::syntax::json_tree;
use crate::host::cache::Cache;
use crate::options::rules::{FromJson, Grid};
use crate::output::texture::png;

/// A session is changed only once all has gone well, so a panic leaves it sound.
pub(super) fn lock(session: &Mutex<Session>) -> MutexGuard<'_, Session> {
    session.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn answer(session: &Mutex<Session>, call: Call<'_>) -> Answer {
    let result = match call {
        Call::Get("") => return Answer::Html(page::html()),
        Call::Get("version") => Ok(lock(session).version.into()),
        Call::Get("state") => Ok(state(&lock(session), Vec::new())),
        Call::Get("suggestions") => suggestions(session),
        Call::Get(route) => {
            let session = lock(session);
            let page = session.snapshot.pages.iter().find(|it| it.route == route);
            return page.map_or(Answer::NotFound, |page| Answer::Png(page.png.clone()));
        }
        Call::Post("reach", body) => read(body).and_then(|target| reach(&lock(session), &target)),
        Call::Post("sheet", body) => {
            read(body).and_then(|name: String| sheet(&lock(session), &name))
        }
        Call::Post("edit", body) => read(body).and_then(|edit| save(session, |it| it.apply(&edit))),
        Call::Post("undo", _) => save(session, Session::undo),
        Call::Post("redo", _) => save(session, Session::redo),
        _ => return Answer::NotFound,
    };
    result.map_or_else(Answer::Refused, |json| Answer::Json(json.to_string()))
}

fn read<T: FromJson>(body: &[u8]) -> Result<T, String> {
    let request = json_tree::parse(body).and_then(|tree| tree.root().read());
    request.map_err(|cause| format!("The request is malformed: {cause}"))
}

fn save(
    session: &Mutex<Session>,
    action: impl FnOnce(&mut Session) -> Result<Vec<String>, String>,
) -> Result<Value, String> {
    let mut session = lock(session);
    let notes = action(&mut session)?;
    Ok(state(&session, notes))
}

/// All that the page shows, with `notes` on what was just done.
fn state(session: &Session, notes: Vec<String>) -> Value {
    let (snapshot, all) = (&session.snapshot, &session.snapshot.catalogue);
    let mut state = json!({
        "version": session.version,
        "revision": snapshot.revision(),
        "notes": notes,
        "failure": session.failure,
        "misfit": snapshot.misfit.as_ref().map(|error| session.explain(error)),
        "warnings": Vec::from_iter(snapshot.warnings.iter().map(|it| session.explain(it))),
        "undo": session.done.last().map(|save| save.label),
        "redo": session.undone.last().map(|save| save.label),
        "atlas": snapshot.atlas,
        "pages": Vec::from_iter(snapshot.pages.iter().map(|page| &page.route)),
    });
    // Assigned, because `json!` would copy each list.
    state["rules"] = snapshot
        .rules
        .iter()
        .map(|it| it.as_ref().map(rule))
        .collect();
    state["files"] = all.files.iter().map(file).collect();
    state["sprites"] = all
        .sprites
        .iter()
        .map(|it| json!({"file": it.details.file, "rules": it.rules}))
        .collect();
    state["animations"] = all
        .animations
        .iter()
        .map(|it| json!({"rules": it.rules}))
        .collect();
    state
}

/// Its keys go as text, which keeps their order.
fn rule(rule: &WrittenRule) -> Value {
    json!({
        "file": rule.file,
        "pattern": rule.pattern,
        "entry": rule.entry,
        "label": rule.label,
        "keys": rule.keys.on_one_line(""),
    })
}

fn file(
    Item {
        name,
        rules,
        details,
        ..
    }: &Item<ArtFile>,
) -> Value {
    json!({
        "name": name,
        "rules": rules,
        "scale": details.scale,
        "declaredGrid": details.declared_grid.as_ref().map(Grid::to_json),
        "digest": format!("{:x}", details.digest.0 as u32),
    })
}

fn reach(session: &Session, target: &Target) -> Result<Value, String> {
    let (_, reach) = new_rule(&session.snapshot, target)?;
    let all = &session.snapshot.catalogue;
    Ok(json!({
        "files": Vec::from_iter(reach.files.iter().map(|&at| &all.files[at].name)),
        "sprites": Vec::from_iter(reach.sprites.iter().map(|&at| &all.sprites[at].name)),
        "animations": Vec::from_iter(reach.animations.iter().map(|&at| &all.animations[at].name)),
    }))
}

/// The first frame of the atlas's file that is called `name`, before it is cut.
fn sheet(session: &Session, name: &str) -> Result<Value, String> {
    let file = session
        .snapshot
        .catalogue
        .files
        .iter()
        .find(|it| it.name == name);
    let file = file.ok_or("The atlas has no such file.")?;
    let pictures = file
        .details
        .pictures()
        .map_err(|error| session.explain(&error))?;
    let first = pictures.first().ok_or("That file has no picture.")?;
    let png = png::encode(first, Compression::Fast, &Cache::default());
    Ok(json!({"png": BASE64_STANDARD.encode(png), "frames": pictures.len()}))
}

/// Each suggested rule, with the files that it is for.
fn suggestions(session: &Mutex<Session>) -> Result<Value, String> {
    // It decodes every picture, and edits need not wait for that.
    let packer = lock(session).packer.clone();
    let suggested = packer.suggest();
    let session = lock(session);
    let all = &session.snapshot.catalogue;
    let describe = |text: &String| {
        let rule: Value = serde_json::from_str(text).ok()?;
        let reach = Reach::of_pattern(all, "", rule["match"].as_str()?).ok()?;
        let files = Vec::from_iter(reach.files.iter().map(|&at| &all.files[at].name));
        Some(json!({"rule": text, "files": files}))
    };
    let suggested = suggested.map_err(|error| session.explain(&error))?;
    Ok(suggested.rules.iter().filter_map(describe).collect())
}
