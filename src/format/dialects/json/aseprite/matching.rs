//! Finds the part of a sheet that each tag and slice belongs to.
//!
//! Tags and slices count the frames of their own document. A sheet may hold several documents,
//! only some tags, or each tag or layer apart, and nothing but the frames' names tells which.

use std::collections::{HashMap, HashSet};

use super::order::ListOrder;
use super::runs::{FrameRun, NumberedFrame, SEPARATORS};
use super::timeline::{Tag, Timeline};
use crate::atlas::{CollectVec, sort};

/// How many words of a name may make up a tag or a title. It keeps long names linear.
const MOST_WORDS: usize = 16;

/// A document, or a tag that was exported apart.
pub(super) struct Section<'a> {
    pub title: &'a str,
    /// One for each layer, if they were split.
    pub timelines: Vec<Timeline<'a>>,
}

/// What the names say about a sheet.
pub(super) struct Matching<'a> {
    pub sections: Vec<Section<'a>>,
    /// For each tag an index into `sections`, unless the names do not settle it.
    pub section_of_tag: Vec<Option<usize>>,
    /// The frames of each document that slices can be matched to, in the order of their numbers.
    documents: Vec<Vec<NumberedFrame>>,
    /// The frames of the only document whose numbers in it are not known. Each has the number 0.
    pub unnumbered: Vec<NumberedFrame>,
    titles: Titles<'a>,
}

/// For each tag, the runs that are named after it: one for each layer.
type OwnRuns<'r, 'a> = [Vec<&'r FrameRun<'a>>];

impl<'a> Matching<'a> {
    pub fn new(runs: &[FrameRun<'a>], tags: &[Tag], order: ListOrder) -> Self {
        let own = runs_named_after(tags, runs, order);
        let owners = own.iter().filter(|runs| !runs.is_empty()).count();
        let is_in_place = lie_in_place(&own, tags);
        let has_one_title = runs
            .iter()
            .all(|run| run.parts.title == runs[0].parts.title);
        let by_tag = || Self::by_tag(&own, tags, runs, has_one_title);
        let by_document = |documents: Vec<Vec<&FrameRun<'a>>>| {
            let section = |layers: Vec<&FrameRun<'a>>| Section {
                title: layers[0].parts.title,
                timelines: layers.into_iter().map(Timeline::of_document).collect_vec(),
            };
            Self::of_documents(
                documents.into_iter().map(section).collect_vec(),
                tags,
                order,
            )
        };
        let as_one_document = |frames| {
            let timelines = vec![Timeline::new(None, frames)];
            let title = "";
            Self::of_documents(vec![Section { title, timelines }], tags, order)
        };
        if runs.iter().any(|run| run.parts.tag.is_some())
            || !is_in_place && (owners == tags.len() || runs.len() == 1)
        {
            by_tag()
        } else if let Some(frames) = numbered_throughout(runs) {
            let whole = FrameRun { frames, ..runs[0] };
            by_document(vec![vec![&whole]])
        } else if (owners == 0 || owners < tags.len()) && look_like_documents(runs, tags, owners) {
            by_document(group_by_title(runs))
        } else if !is_in_place {
            by_tag()
        } else if order == ListOrder::Kept {
            // Only its index in the list gives a frame's number.
            let frames = (0..frame_count(runs)).map(|index| NumberedFrame {
                number: index,
                index,
            });
            as_one_document(frames.collect_vec())
        } else {
            Self::by_tag(&own, tags, runs, true)
        }
    }

    fn of_documents(mut sections: Vec<Section<'a>>, tags: &[Tag], order: ListOrder) -> Self {
        let titles = Titles::of(&sections);
        let section_of_tag = documents_of(tags, sections.len(), &titles, order);
        let mut spans = vec![None; sections.len()];
        for (Tag { frames, .. }, section) in tags.iter().zip(&section_of_tag) {
            if let Some(section) = section.filter(|_| !frames.is_empty()) {
                let span = spans[section].get_or_insert(frames.clone());
                *span = span.start.min(frames.start)..span.end.max(frames.end);
            }
        }
        for (section, span) in sections.iter_mut().zip(spans) {
            if let Some(span) = span {
                (section.timelines.iter_mut()).for_each(|timeline| timeline.fit_to(&span));
            }
        }
        let documents = sections.chunks(1).map(all_frames).collect_vec();
        Self {
            sections,
            section_of_tag,
            documents,
            unnumbered: Vec::new(),
            titles,
        }
    }

    fn by_tag(
        own: &OwnRuns<'_, 'a>,
        tags: &[Tag],
        runs: &[FrameRun<'a>],
        is_one_document: bool,
    ) -> Self {
        let section = |(tag, own): (&Tag, &Vec<&FrameRun<'a>>)| Section {
            title: "",
            timelines: own
                .iter()
                .map(|run| Timeline::of_tag(run, tag))
                .collect_vec(),
        };
        let sections = tags.iter().zip(own).map(section).collect_vec();
        // Where every frame names its tag, a tag without a run was simply not exported.
        let all_name_tags = runs.iter().all(|run| run.parts.tag.is_some());
        let is_settled = |tag: &usize| !own[*tag].is_empty() || all_name_tags && is_one_document;
        let (mut documents, mut unnumbered) = (Vec::new(), Vec::new());
        if is_one_document {
            let numbered = all_frames(&sections);
            unnumbered = frames_besides(&numbered, frame_count(runs));
            documents.push(numbered);
        }
        Self {
            section_of_tag: (0..tags.len())
                .map(|tag| Some(tag).filter(is_settled))
                .collect_vec(),
            documents,
            unnumbered,
            sections,
            titles: Titles::default(),
        }
    }

    /// The frames of the document that has the slice `name`, unless the names do not settle it.
    pub fn frames_for_slice(&self, name: &str) -> Option<&[NumberedFrame]> {
        match &self.documents[..] {
            [only] => Some(only),
            several => Some(&several[self.titles.at_start_of(name)?]),
        }
    }
}

fn all_frames(sections: &[Section<'_>]) -> Vec<NumberedFrame> {
    let timelines = sections.iter().flat_map(|section| &section.timelines);
    let mut frames = timelines
        .flat_map(|each| &each.frames)
        .copied()
        .collect_vec();
    sort::by(&mut frames, Ord::cmp);
    frames
}

fn frame_count(runs: &[FrameRun<'_>]) -> usize {
    runs.iter().map(|run| run.frames.len()).sum()
}

/// Those of a sheet's `count` frames that are not among `numbered`.
fn frames_besides(numbered: &[NumberedFrame], count: usize) -> Vec<NumberedFrame> {
    let mut is_numbered = vec![false; count];
    for frame in numbered {
        is_numbered[frame.index] = true;
    }
    let others = (0..count).filter(|&index| !is_numbered[index]);
    others
        .map(|index| NumberedFrame { number: 0, index })
        .collect_vec()
}

/// Pairs tags with the runs whose names end in theirs. Tags of one name, which come from
/// different documents, are paired in order, unless that is lost.
fn runs_named_after<'r, 'a>(
    tags: &[Tag],
    runs: &'r [FrameRun<'a>],
    order: ListOrder,
) -> Vec<Vec<&'r FrameRun<'a>>> {
    let mut by_name = HashMap::<&str, (Vec<usize>, Vec<&FrameRun<'a>>)>::new();
    for (index, tag) in tags.iter().enumerate() {
        by_name.entry(&tag.name).or_default().0.push(index);
    }
    for run in runs {
        let title = run.parts.title;
        let endings: Vec<String> = match run.parts.tag {
            Some(tag) => {
                let with_title = SEPARATORS.map(|separator| format!("{title}{separator}{tag}"));
                with_title.into_iter().chain([tag.to_owned()]).collect_vec()
            }
            None => {
                let starts = title.rmatch_indices(SEPARATORS).map(|(at, _)| at + 1);
                let starts = starts.take(MOST_WORDS).chain([0]).collect_vec();
                starts
                    .iter()
                    .rev()
                    .map(|&start| title[start..].to_owned())
                    .collect_vec()
            }
        };
        if let Some(name) = endings
            .iter()
            .find(|name| by_name.contains_key(name.as_str()))
            && let Some((_, named)) = by_name.get_mut(name.as_str())
        {
            named.push(run);
        }
    }
    let mut own = vec![Vec::new(); tags.len()];
    for (namesakes, named) in by_name.into_values() {
        let documents = group_by_title(named);
        if documents.len() != namesakes.len() || namesakes.len() > 1 && order == ListOrder::Lost {
            continue;
        }
        for (tag, layers) in namesakes.into_iter().zip(documents) {
            // Without a `#`, the name may match by chance, so the length must match too.
            let is_sure = |run: &&FrameRun<'_>| {
                run.parts.tag.is_some() || run.frames.len() == tags[tag].frames.len()
            };
            if layers.iter().all(is_sure) {
                own[tag] = layers;
            }
        }
    }
    own
}

/// Whether every run that is named after a tag lies in the sheet where that tag's numbers say.
fn lie_in_place(own: &OwnRuns<'_, '_>, tags: &[Tag]) -> bool {
    own.iter().zip(tags).all(|(runs, tag)| {
        (runs.iter()).all(|run| {
            run.frames
                .iter()
                .map(|frame| frame.index)
                .eq(tag.frames.clone())
        })
    })
}

/// All the frames, if their numbers rise from the first to the last, as only one document's do. A
/// tool that sorts keys breaks that order, so having each number from 0 once counts too.
fn numbered_throughout(runs: &[FrameRun<'_>]) -> Option<Vec<NumberedFrame>> {
    if let [only] = runs {
        return Some(only.frames.clone());
    }
    let mut frames = runs
        .iter()
        .flat_map(|run| &run.frames)
        .copied()
        .collect_vec();
    sort::by(&mut frames, Ord::cmp);
    let is_plain = |run: &FrameRun<'_>| run.parts.has_number && run.parts.layer.is_none();
    let rises = frames.is_sorted_by(|a, b| a.number < b.number && a.index < b.index);
    let has_each_once = frames.iter().zip(0..).all(|(frame, n)| frame.number == n);
    (!runs.is_empty() && (rises || has_each_once) && runs.iter().all(is_plain)).then_some(frames)
}

/// Whether the runs are documents or layers, rather than stretches of one timeline.
fn look_like_documents(runs: &[FrameRun<'_>], tags: &[Tag], tags_with_runs: usize) -> bool {
    let is_explicit = |run: &FrameRun<'_>| run.parts.names_document || run.parts.layer.is_some();
    let starts_anew = |run: &FrameRun<'_>| run.parts.has_number && run.frames[0].number <= 1;
    let last_number = (runs
        .iter()
        .flat_map(|run| &run.frames)
        .map(|frame| frame.number))
    .max();
    let tags_fit = (tags.iter()).all(|tag| tag.frames.end <= last_number.unwrap_or(0) + 1);
    let starts = runs
        .iter()
        .filter(|run| is_explicit(run) || starts_anew(run));
    starts.count() > 1 && (tags_fit || tags_with_runs == 0 && runs.iter().all(is_explicit))
}

/// The runs of each document: those of one title, until one of its layers comes again.
fn group_by_title<'r, 'a>(
    runs: impl IntoIterator<Item = &'r FrameRun<'a>>,
) -> Vec<Vec<&'r FrameRun<'a>>> {
    let mut documents: Vec<Vec<&FrameRun<'_>>> = Vec::new();
    let mut layers = HashSet::new();
    for run in runs {
        match documents.last_mut() {
            Some(last)
                if last[0].parts.title == run.parts.title && layers.insert(run.parts.layer) =>
            {
                last.push(run);
            }
            _ => {
                layers = HashSet::new();
                layers.insert(run.parts.layer);
                documents.push(vec![run]);
            }
        }
    }
    documents
}

/// For each tag, the index of its document.
fn documents_of(
    tags: &[Tag],
    count: usize,
    titles: &Titles<'_>,
    order: ListOrder,
) -> Vec<Option<usize>> {
    if count == 1 {
        return vec![Some(0); tags.len()];
    }
    // Aseprite lists each document's tags by their first frame, so one that starts earlier than
    // the tag before it is in a later document. That settles all if it happens for each document.
    let groups = tags
        .chunk_by(|a, b| a.frames.start <= b.frames.start)
        .collect_vec();
    if groups.len() == count && order != ListOrder::Lost {
        let numbered = groups.iter().enumerate();
        return (numbered.flat_map(|(index, group)| vec![Some(index); group.len()])).collect_vec();
    }
    tags.iter()
        .map(|tag| titles.at_start_of(&tag.name))
        .collect_vec()
}

/// The index of the document with each title, or `None` if several have it.
#[derive(Default)]
struct Titles<'a>(HashMap<&'a str, Option<usize>>);

impl<'a> Titles<'a> {
    fn of(documents: &[Section<'a>]) -> Self {
        let mut titles = HashMap::new();
        for (index, document) in documents.iter().enumerate() {
            (titles
                .entry(document.title)
                .and_modify(|known| *known = None))
            .or_insert(Some(index));
        }
        Self(titles)
    }

    /// The document with the longest title that starts `name`, as in the form `{title}_{tag}`.
    fn at_start_of(&self, name: &str) -> Option<usize> {
        let ends = name.match_indices(SEPARATORS).map(|(end, _)| end);
        let ends = ends.take(MOST_WORDS).chain([name.len()]);
        *ends.filter_map(|end| self.0.get(&name[..end])).last()?
    }
}
