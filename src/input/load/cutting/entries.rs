//! Gives a part the animations of its lanes, or those that the rules' `animations` pick.

use std::collections::HashSet;

use super::part::{Lane, Part, check_steps};
use crate::atlas::CollectVec;
use crate::host::{Limits, Result, counted};
use crate::input::gather::NamedSource;
use crate::input::load::sprite::FileAnimation;
use crate::options::rules::{Pick, SheetEntry};

pub(super) fn add_animations(
    source: &NamedSource,
    part: &mut Part,
    entries: &[SheetEntry],
    limits: &Limits,
) -> Result<()> {
    let all = [Lane {
        name: String::new(),
        cels: (0..part.cels.len()).collect_vec(),
    }];
    let mut added = Vec::new();
    if entries.is_empty() {
        let lanes = part.lanes.iter();
        added.extend(lanes.map(|lane| part.animation(lane.name.clone(), lane.cels.clone())));
    }
    let mut steps = 0_usize;
    for (index, entry) in entries.iter().enumerate() {
        let lanes = match entry.pick {
            Pick::Steps(_) if !part.lanes.is_empty() => &part.lanes[..],
            _ => &all,
        };
        for lane in lanes {
            check_reach(source, entry, lane)?;
            let mut cels = Vec::new();
            for span in entry.pick.spans() {
                cels.extend(span.numbers().map(|step| lane.cels[step]));
                check_steps(source, steps + cels.len(), limits)?;
            }
            steps += cels.len();
            let name = match lane.name.as_str() {
                "" => entry.name.clone(),
                lane => format!("{}_{lane}", entry.name),
            };
            added.push(FileAnimation {
                entry: Some(index),
                ..part.animation(name, cels)
            });
        }
    }
    let names: HashSet<_> = added.iter().map(|it| &it.data.name).collect();
    part.animations
        .retain(|tag| !names.contains(&tag.data.name));
    part.animations.append(&mut added);
    Ok(())
}

fn check_reach(source: &NamedSource, entry: &SheetEntry, lane: &Lane) -> Result<()> {
    const REMEDY: &str = "a later rule can give this file another entry of that name";
    let highest = entry.pick.spans().iter().map(|it| it.highest()).max();
    let Some(highest) = highest.filter(|&it| it >= lane.cels.len()) else {
        return Ok(());
    };
    let (rule, count) = (entry.rule.describe(), lane.cels.len());
    Err(source.bad_input(match lane.name.as_str() {
        "" if count == 1 && source.grid().is_none() => {
            format!("is one picture, but {rule} asks for cell {highest}; cut it with a `grid` rule")
        }
        "" => format!(
            "has {}, counted from 0, but {rule} asks for cell {highest}; {REMEDY}",
            counted(count, "cell")
        ),
        name => format!(
            "its lane {name:?} has {}, counted from 0, but {rule} asks for step {highest}; {REMEDY}",
            counted(count, "step")
        ),
    }))
}
