//! What a build script leaves behind, so that the game can run it again.

use std::path::Path;
use std::{env, fs};

use super::packed::Summary;
use crate::atlas::CollectVec;
use crate::handover::{Message, Recipe, Variable, reload_folder};
use crate::input::gather::Inputs;
use crate::options::settings::Environment;

/// The variables that Cargo sets for a build script. `OUT_DIR` and the job server's do not outlast it.
const VARIABLES: &[&str] = &[
    "CARGO",
    "CARGO_ENCODED_RUSTFLAGS",
    "DEBUG",
    "HOST",
    "NUM_JOBS",
    "OPT_LEVEL",
    "PROFILE",
    "RUSTC",
    "RUSTC_LINKER",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTC_WRAPPER",
    "RUSTDOC",
    "TARGET",
];
const VARIABLE_PREFIXES: &[&str] = &[
    "CARGO_CFG_",
    "CARGO_FEATURE_",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "DEP_",
];

/// A failure does not harm the build, and shows when the game looks for the recipe.
pub(super) fn leave_recipe(
    inputs: &Inputs,
    summary: &Summary,
    environment: &Environment,
    out_dir: &Path,
) {
    let recipe = Recipe {
        program: env::current_exe().unwrap_or_default(),
        package: std::path::absolute(environment.base.join(".")).unwrap_or_default(),
        variables: cargo_variables(),
        art: inputs.digest(),
        warnings: summary.warnings.clone(),
    };
    let folder = reload_folder(out_dir, &inputs.name);
    let _ = fs::create_dir_all(&folder);
    let _ = recipe.send(&folder).and(summary.send(&folder));
}

fn cargo_variables() -> Vec<Variable> {
    let variables = env::vars_os().filter_map(|(name, value)| {
        Some(Variable {
            name: name.into_string().ok()?,
            value: value.into_string().ok()?,
        })
    });
    let is_cargos = |Variable { name, .. }: &Variable| {
        VARIABLES.contains(&name.as_str())
            || (VARIABLE_PREFIXES.iter()).any(|prefix| name.starts_with(prefix))
    };
    variables.filter(is_cargos).collect_vec()
}
