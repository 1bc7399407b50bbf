//! Gives the glyphs of a BMFont font the same boxes in all its files.

use std::sync::Arc;

use super::job::Content;
use super::named_source::NamedSource;
use crate::atlas::{CollectVec, Scale};
use crate::input::font::{BmFont, DrawnFont, share_boxes};

/// `art_scale` is that of a file whose name gives none.
pub(super) fn fit_twins(main: &mut NamedSource, art_scale: Scale) {
    if main.companions.is_empty() {
        return;
    }
    let own = main.source.scale.unwrap_or(art_scale);
    let drawn = |file: &NamedSource| match &file.source.content {
        Content::BmFont(font) => Some(DrawnFont {
            font: BmFont::clone(font),
            zoom: file.source.scale.unwrap_or(own).0 / own.0,
        }),
        _ => None,
    };
    let mut fonts = main.files().filter_map(drawn).collect_vec();
    share_boxes(&mut fonts);

    let mut companions = std::mem::take(&mut main.companions);
    let files = [&mut *main]
        .into_iter()
        .chain(companions.iter_mut().map(|it| &mut it.source));
    for (file, DrawnFont { font, .. }) in files.zip(fonts) {
        (file.digest, file.source.content) = (font.digest, Content::BmFont(Arc::new(font)));
    }
    main.set_companions(companions);
}
