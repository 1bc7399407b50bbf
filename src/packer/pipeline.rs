//! A run from end to end.

use super::packed::Packed;
use super::progress::{Reporter, Stage};
use crate::bake::{Baked, arrange, describe, keep, keep_indexes, outlines, paint, with_pages};
use crate::cache::Cache;
use crate::cut::{Cutouts, cut, with_hit_masks};
use crate::emit::{Outputs, emit};
use crate::error::Result;
use crate::findings::Findings;
use crate::parallel;
use crate::settings::{Environment, Plan};
use crate::source::{self, Inputs, LoadedSprites, NamedSource, Work};
use crate::texture;

/// What every stage of one run works with.
pub(super) struct Run<'a> {
    pub inputs: &'a Inputs,
    pub environment: &'a Environment,
    pub cache: &'a Cache,
    pub reporter: &'a Reporter,
}

impl<'a> Run<'a> {
    /// From the gathered inputs to the bytes of every output.
    pub(super) fn pack(&self) -> Result<Packed> {
        let Self {
            inputs,
            environment,
            cache,
            reporter,
        } = *self;
        let mut plan = inputs.plan(environment)?;
        let mut findings = Findings {
            warnings: inputs.warnings(cache),
            bad_files: Vec::new(),
        };

        let palette = source::shared_palette(&inputs.work, &plan, cache, &mut findings.warnings);
        if let Some(palette) = &palette {
            plan.read.stand_ins.clone_from(&palette.stand_ins);
        }

        let baked = match &inputs.work {
            Work::Pack(sources) => self.bake(sources, &plan, &mut findings),
            Work::Keep(sheet) => keep(sheet, &plan, &mut findings.warnings),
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
            warnings.extend(texture::speed_hint(&baked.pages, &plan.output.texture));
        }
        Ok(Packed::new(inputs, &plan, baked, outputs, warnings.lines()))
    }

    /// The pipeline: sources to sprites, to cutouts, to a layout, to pages and an atlas.
    fn bake(
        &self,
        sources: &'a [NamedSource],
        plan: &Plan,
        findings: &mut Findings,
    ) -> Result<Baked<'a>> {
        let Self {
            inputs,
            cache,
            reporter,
            ..
        } = *self;
        let progress = &|done| reporter.report(Stage::Reading, done, sources.len());
        let LoadedSprites {
            sprites,
            animations,
            images,
        } = source::load(sources, &inputs.rules, plan, cache, progress, findings)?;
        let mut cutouts = cut(&sprites, &animations, images, plan, cache)?;
        let sprites = with_hit_masks(sprites, &cutouts);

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
        let outlines = outlines(&sprites, &cutouts, &arranged, plan, cache);

        reporter.report(Stage::Encoding, 0, 1);
        let Cutouts {
            distinct,
            of_sprite,
        } = cutouts;
        let (pages, atlas) = parallel::join(
            || paint(distinct, &arranged, plan),
            || describe(sprites, animations, &of_sprite, outlines, &arranged, plan),
        );
        with_pages(atlas?, pages, plan)
    }
}
