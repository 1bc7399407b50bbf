//! The files that templates write.

use std::collections::HashMap;

use super::emitter::{Emitted, Emitter};
use crate::format::{Format, OutputFile};
use crate::host::cache::Digest;
use crate::host::{Error, Result, parallel};
use crate::output::template::{Template, render};

/// Adds each template's files to `descriptors`. They displace a default JSON file of their name.
pub(super) fn write(
    emitter: Emitter<'_>,
    pages: &[OutputFile],
    descriptors: &mut Emitted,
) -> Result<()> {
    let output = &emitter.plan.output;
    if output.templates.is_empty() {
        return Ok(());
    }
    let key = emitter.description_digest();
    let written = parallel::map(&output.templates, |template| {
        write_one(emitter, template, key)
    });
    let written = Error::all(written)?;

    // Names are compared in lower case, since some file systems ignore case.
    let mut writers = HashMap::new();
    for (template, emitted) in output.templates.iter().zip(&written) {
        for OutputFile { name, .. } in &emitted.files {
            if let Some(other) = writers.insert(name.to_lowercase(), &template.label) {
                return Err(clash(other, &template.label, name));
            }
        }
    }
    if output.default_formats.contains(&Format::Json) {
        for resolution in &emitter.plan.page_sets.resolutions {
            let mut files = output.file_names();
            files.stem = resolution.stem(&output.name);
            let json = Format::Json.file_names(&files, emitter.page_count());
            if json
                .iter()
                .any(|name| writers.contains_key(&name.to_lowercase()))
            {
                descriptors.files.retain(|file| !json.contains(&file.name));
            }
        }
    }
    for OutputFile { name, .. } in pages.iter().chain(&descriptors.files) {
        if let Some(template) = writers.get(&name.to_lowercase()) {
            return Err(clash(template, "a page or a `format`", name));
        }
    }
    written
        .into_iter()
        .for_each(|each| descriptors.append(each));
    Ok(())
}

fn write_one(emitter: Emitter<'_>, template: &Template, key: Digest) -> Result<Emitted> {
    let output = &emitter.plan.output;
    emitter.cache.value_or(key.value(template), || {
        let written = render(
            template,
            emitter.baked.atlas(),
            &output.name,
            &emitter.page_set_files(),
            output.texture.texture,
        )?;
        Ok(Emitted {
            files: written.files,
            warnings: written.warnings,
        })
    })
}

fn clash(template: &str, other: &str, file: &str) -> Error {
    Error::options(format_args!(
        "{template} and {other} would both write {file}; give it another name with the `file` filter"
    ))
}
