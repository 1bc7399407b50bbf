//! A run from end to end.

use super::packed::Packed;
use super::progress::{Reporter, Stage};
use crate::host::cache::Cache;
use crate::host::{Findings, Result, parallel};
use crate::input::gather::{Inputs, NamedSource, Work};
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

        let palette = shared_palette(&inputs.work, &plan, cache, &mut findings.warnings);
        if let Some(palette) = &palette {
            plan.read.stand_ins.clone_from(&palette.stand_ins);
        }

        let baked = match &inputs.work {
            Work::Pack(sources) => self.bake(sources, &plan, &mut findings),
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
        } = load(sources, &inputs.rules, plan, cache, progress, findings)?;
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
            || describe(sprites, animations, &of_sprite, shapes, &arranged, plan),
        );
        with_pages(atlas?, pages, plan)
    }
}
