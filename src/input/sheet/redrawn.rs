//! A sheet's layout on other images: its maps, or its drawings at another scale.

use std::path::Path;

use super::loaded::Sheet;
use super::pages::{DeferredPages, ImageFile, PageSource, Pages};
use crate::atlas::{CollectVec, FrameMeta, OwnedAtlas, Ratio};
use crate::host::{Error, ErrorKind, Result, Warnings};

impl Sheet {
    /// The same frames on `images`, of which there is one for each page.
    pub(crate) fn redrawn(&self, images: &[&Path]) -> Result<Self> {
        let (mut data, mut digest, mut sources) = (self.data().clone(), self.digest, Vec::new());
        for (index, &path) in images.iter().enumerate() {
            let bytes = self.limits.read(path)?;
            digest = digest.bytes(&bytes);
            let (file, layer) = (ImageFile::shared(path.to_owned(), bytes), index);
            let (header, source) = PageSource::File { file, layer }.measured(&self.limits)?;
            sources.push(source);
            if index == 0 {
                let factor = f64::from(header.size.width) / f64::from(data.pages[0].size.width);
                if let Some(ratio) = Ratio::near(factor).filter(|&ratio| data.stays_whole(ratio)) {
                    data.scale_by(ratio);
                }
                data.alpha_mode = header.alpha_mode.unwrap_or_default();
            }
            if header.size != data.pages[index].size {
                let message = format!(
                    "is {}, so the frames that {:?} lists on a page of {} do not fit it; give it a descriptor of its own",
                    header.size,
                    self.label(),
                    self.data().pages[index].size,
                );
                return Err(Error::at(ErrorKind::BadInput, images[index], message));
            }
        }
        // The sheet itself gives these.
        for frame in &mut data.frames {
            frame.meta = FrameMeta::default();
        }
        let atlas = OwnedAtlas::new(data)
            .map_err(|cause| Error::at(ErrorKind::BadInput, &self.path, cause))?;
        Ok(Self {
            atlas,
            descriptor: None,
            flips: self.flips.clone(),
            pages: Pages::default(),
            deferred: DeferredPages::new(sources),
            pngs: Vec::new(),
            jpegs: Vec::new(),
            path: self.path.clone(),
            files: images.iter().map(|&path| path.to_owned()).collect_vec(),
            digest,
            findings: Warnings::default(),
            warnings: Vec::new(),
            ..*self
        })
    }
}
