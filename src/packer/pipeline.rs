//! A run from end to end.

use super::packed::Packed;
use super::progress::{Reporter, Stage};
use super::uncut_sheets::UncutSheets;
use super::whole_sheets::without_default_cuts;
use crate::atlas::CollectVec;
use crate::host::cache::Cache;
use crate::host::{Findings, Result, Warnings, parallel};
use crate::input::gather::{Inputs, NamedSource, Work, check_limits};
use crate::input::load::{LoadedSprites, load, shared_palette};
use crate::options::settings::{Environment, Plan};
use crate::output::texture;
use crate::stages::bake::{
    Baked, Shapes, arrange, describe, keep, keep_indexes, outlines, paint, with_pages,
};
use crate::stages::cut::{Cutouts, cut, hit_masks};
use crate::stages::emit::{Outputs, emit};

/// What every stage of one run works with.
pub(super) struct Run<'a> {
    pub inputs: &'a Inputs,
    pub environment: &'a Environment,
    pub cache: &'a Cache,
    pub reporter: &'a Reporter,
}

impl Run<'_> {
    /// From the gathered inputs to the bytes of every output.
    pub(super) fn pack(&self) -> Result<Packed> {
        let Inputs { work, warnings, .. } = self.inputs;
        let attempt = |work: &Work, warnings| self.pack_work(work, warnings);
        attempt(work, warnings.clone())
            .or_else(|error| without_default_cuts(self.inputs, error, &attempt))
    }

    fn pack_work(&self, work: &Work, warnings: Warnings) -> Result<Packed> {
        let Self {
            inputs,
            environment,
            cache,
            reporter,
        } = *self;
        let mut plan = inputs.plan(environment)?;
        let mut findings = Findings {
            warnings,
            bad_files: Vec::new(),
        };

        let palette = shared_palette(work, &plan, cache, &mut findings.warnings);
        if let Some(palette) = &palette {
            plan.read.stand_ins.clone_from(&palette.stand_ins);
        }

        let mut uncut = None;
        let baked = match work {
            Work::Pack(sources) => self.load(sources, &plan, &mut findings).and_then(|loaded| {
                reporter.loaded(inputs, &loaded, &plan);
                // The build has said it, and a running game would only repeat that.
                if !environment.is_game {
                    uncut = UncutSheets::among(&loaded.sprites, sources, cache);
                }
                self.bake(loaded, &plan, &mut findings)
            }),
            Work::Keep(sheet) => keep(sheet, &inputs.settings, &plan, &mut findings.warnings),
        };
        let mut baked = findings.or_bad_files(baked)?;
        if let Some(palette) = &palette {
            keep_indexes(&mut baked, palette, &plan, &mut findings.warnings);
        }
        let mut outputs = match environment.is_game {
            true => Outputs::default(),
            false => emit(&baked, &plan, cache)?,
        };
        reporter.report(Stage::Encoding, 1, 1);

        let mut warnings = findings.warnings;
        warnings.extend(outputs.descriptors.warnings.drain(..));
        warnings.extend(plan.warnings.clone());
        if environment.is_build_script && !outputs.pages.is_empty() {
            warnings.extend(texture::speed_hint(
                &baked.sets.base().pages,
                &plan.output.texture,
            ));
        }
        Ok(Packed::new(
            inputs,
            &plan,
            baked,
            outputs,
            warnings.lines(),
            uncut,
        ))
    }

    fn load<'s>(
        &self,
        sources: &'s [NamedSource],
        plan: &Plan,
        findings: &mut Findings,
    ) -> Result<LoadedSprites<'s>> {
        // The frames of a sheet can hold more than its pages do.
        check_limits(sources, &plan.read.limits)?;
        let progress = &|done| self.reporter.report(Stage::Reading, done, sources.len());
        load(sources, self.inputs, plan, self.cache, progress, findings)
    }

    /// The pipeline: sprites to cutouts, to a layout, to pages and an atlas.
    fn bake<'s>(
        &self,
        loaded: LoadedSprites<'s>,
        plan: &Plan,
        findings: &mut Findings,
    ) -> Result<Baked<'s>> {
        let Self {
            cache, reporter, ..
        } = *self;
        let LoadedSprites {
            sprites,
            animations,
            compounds,
            images,
        } = loaded;
        let mut cutouts = cut(&sprites, &animations, images, plan, cache)?;

        reporter.report(Stage::Arranging, 0, 1);
        let arranged = arrange(
            &sprites,
            &animations,
            &mut cutouts,
            plan,
            cache,
            &mut findings.warnings,
        );
        let arranged = findings.or_bad_files(arranged)?;
        let thresholds = sprites
            .iter()
            .map(|it| it.rules.hit_threshold())
            .collect_vec();
        let shapes = Shapes {
            hit_masks: hit_masks(&sprites, &cutouts),
            outlines: outlines(&sprites, &cutouts, &arranged, plan, cache),
        };

        reporter.report(Stage::Encoding, 0, 1);
        let Cutouts {
            distinct,
            of_sprite,
        } = cutouts;
        let (pages, atlas) = parallel::join(
            || paint(distinct, &arranged, plan),
            || {
                describe(
                    sprites, animations, compounds, &of_sprite, shapes, &arranged, plan,
                )
            },
        );
        with_pages(atlas?, pages, &thresholds, plan)
    }
}
