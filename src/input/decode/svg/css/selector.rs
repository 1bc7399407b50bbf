//! Reads selectors.

use super::fault::Fault;
use super::syntax::{self, MAX_NESTING, identifier};

/// The most compounds in a selector, since matching recurses once for each.
const MAX_COMPOUNDS: usize = 32;

pub(super) struct Selector {
    /// From left to right, so the last is for the element itself.
    pub compounds: Vec<Compound>,
    pub specificity: Specificity,
}

/// The numbers of ids, of classes and the like, and of tags.
pub(super) type Specificity = [u32; 3];

/// Tests for one element, such as `rect.a`.
pub(super) struct Compound {
    /// Where the element of the compound before it lies.
    pub relation: Relation,
    pub tests: Vec<Test>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Ancestor,
    Parent,
    PreviousSibling,
    EarlierSibling,
}

pub(super) enum Test {
    Tag(String),
    Attribute(AttributeTest),
    Nth(Nth),
    Root,
    Empty,
    Any(Vec<Selector>),
    Not(Vec<Selector>),
    /// A state that a picture is never in, such as `:hover`.
    Never,
}

/// `#a` is `[id=a]`, and `.a` is `[class~=a]`.
pub(super) struct AttributeTest {
    pub name: String,
    pub comparison: Comparison,
    pub value: String,
    pub ignores_case: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comparison {
    Exists,
    Equals,
    HasWord,
    HasLanguage,
    StartsWith,
    EndsWith,
    Contains,
}

/// The siblings whose place, from 1, is `first` plus any number of times `step`.
pub(super) struct Nth {
    pub step: i64,
    pub first: i64,
    pub from_end: bool,
    pub of_type: bool,
}

/// Selectors between commas. `nesting` counts the brackets that they lie in.
pub(super) fn parse_list(text: &str, nesting: usize) -> Result<Vec<Selector>, Fault> {
    if nesting > MAX_NESTING {
        return Err(Fault::Unsupported);
    }
    let parse = |rest| {
        let specificity = [0; 3];
        Parser {
            rest,
            specificity,
            nesting,
        }
        .selector()
    };
    syntax::split(text, b",").into_iter().map(parse).collect()
}

struct Parser<'a> {
    rest: &'a str,
    specificity: Specificity,
    nesting: usize,
}

const IDS: usize = 0;
const CLASSES: usize = 1;
const TAGS: usize = 2;

impl<'a> Parser<'a> {
    fn selector(mut self) -> Result<Selector, Fault> {
        let (mut compounds, mut relation) = (Vec::new(), Relation::Ancestor);
        loop {
            compounds.push(Compound {
                relation,
                tests: self.tests()?,
            });
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() {
                let specificity = self.specificity;
                return Ok(Selector {
                    compounds,
                    specificity,
                });
            } else if compounds.len() == MAX_COMPOUNDS {
                return Err(Fault::Unsupported);
            }
            relation = if self.skip('>') {
                Relation::Parent
            } else if self.skip('+') {
                Relation::PreviousSibling
            } else if self.skip('~') {
                Relation::EarlierSibling
            } else {
                Relation::Ancestor
            };
            self.rest = self.rest.trim_start();
        }
    }

    fn tests(&mut self) -> Result<Vec<Test>, Fault> {
        let (mut tests, length) = (Vec::new(), self.rest.len());
        if !self.skip('*')
            && let Ok(tag) = self.name()
        {
            self.specificity[TAGS] += 1;
            tests.push(Test::Tag(tag));
        }
        loop {
            if self.skip('#') {
                self.specificity[IDS] += 1;
                tests.push(attribute("id", Comparison::Equals, self.name()?));
            } else if self.skip('.') {
                self.specificity[CLASSES] += 1;
                tests.push(attribute("class", Comparison::HasWord, self.name()?));
            } else if self.skip('[') {
                self.specificity[CLASSES] += 1;
                tests.push(in_square_brackets(self.until(b"]")).ok_or(Fault::Invalid)?);
            } else if self.skip(':') {
                self.pseudo_class(&mut tests)?;
            } else if self.rest.starts_with(['|', '&']) {
                return Err(Fault::Unsupported);
            } else if self.rest.len() == length {
                return Err(Fault::Invalid);
            } else {
                return Ok(tests);
            }
        }
    }

    fn pseudo_class(&mut self, tests: &mut Vec<Test>) -> Result<(), Fault> {
        // A second colon begins a pseudo-element, and SVG draws none.
        self.skip(':');
        let name = self.name()?.to_ascii_lowercase();
        let arguments = if self.skip('(') { self.until(b")") } else { "" };
        if let "is" | "not" | "where" = name.as_str() {
            let list = parse_list(arguments, self.nesting + 1)?;
            let highest = list.iter().map(|selector| selector.specificity).max();
            let added = highest.filter(|_| name != "where").unwrap_or_default();
            self.specificity = [IDS, CLASSES, TAGS].map(|at| self.specificity[at] + added[at]);
            tests.push(if name == "not" {
                Test::Not(list)
            } else {
                Test::Any(list)
            });
            return Ok(());
        }
        self.specificity[CLASSES] += 1;
        let of_type = name.ends_with("-of-type");
        let nth = |(step, first), from_end| {
            Test::Nth(Nth {
                step,
                first,
                from_end,
                of_type,
            })
        };
        match name.trim_end_matches("-child").trim_end_matches("-of-type") {
            "root" | "scope" => tests.push(Test::Root),
            "empty" => tests.push(Test::Empty),
            "first" => tests.push(nth((0, 1), false)),
            "last" => tests.push(nth((0, 1), true)),
            "only" => tests.extend([nth((0, 1), false), nth((0, 1), true)]),
            "nth" => tests.push(nth(step_and_first(arguments)?, false)),
            "nth-last" => tests.push(nth(step_and_first(arguments)?, true)),
            "any-link" | "defined" | "dir" | "has" | "lang" | "link" => {
                return Err(Fault::Unsupported);
            }
            _ => tests.push(Test::Never),
        }
        Ok(())
    }

    fn skip(&mut self, wanted: char) -> bool {
        let rest = self.rest.strip_prefix(wanted);
        rest.inspect(|rest| self.rest = rest).is_some()
    }

    fn name(&mut self) -> Result<String, Fault> {
        let name;
        (name, self.rest) = identifier(self.rest).ok_or(Fault::Invalid)?;
        Ok(name)
    }

    fn until(&mut self, bracket: &[u8]) -> &'a str {
        let inside;
        (inside, self.rest) = syntax::until(self.rest, bracket);
        inside.trim()
    }
}

fn attribute(name: &str, comparison: Comparison, value: String) -> Test {
    Test::Attribute(AttributeTest {
        name: name.into(),
        comparison,
        value,
        ignores_case: false,
    })
}

fn in_square_brackets(text: &str) -> Option<Test> {
    let (name, rest) = identifier(text)?;
    let Some((operator, value)) = rest.split_once('=') else {
        return rest
            .is_empty()
            .then(|| attribute(&name, Comparison::Exists, String::new()));
    };
    let comparison = match operator.trim() {
        "" => Comparison::Equals,
        "~" => Comparison::HasWord,
        "|" => Comparison::HasLanguage,
        "^" => Comparison::StartsWith,
        "$" => Comparison::EndsWith,
        "*" => Comparison::Contains,
        _ => return None,
    };
    let (value, flag) = syntax::until(value.trim(), b" ");
    Some(Test::Attribute(AttributeTest {
        name,
        comparison,
        value: syntax::unquoted(value).into(),
        ignores_case: flag.trim().eq_ignore_ascii_case("i"),
    }))
}

/// Reads such as `2n+1`.
fn step_and_first(text: &str) -> Result<(i64, i64), Fault> {
    let text = String::from_iter(text.split_whitespace()).to_ascii_lowercase();
    let number = |text: &str| text.parse::<i32>().map(i64::from).or(Err(Fault::Invalid));
    match (text.as_str(), text.split_once('n')) {
        ("odd", _) => Ok((2, 1)),
        ("even", _) => Ok((2, 0)),
        _ if text.contains("of") => Err(Fault::Unsupported),
        (_, None) => Ok((0, number(&text)?)),
        (_, Some((step, first))) => {
            let step = match step {
                "" | "+" => 1,
                "-" => -1,
                _ => number(step)?,
            };
            Ok((step, if first.is_empty() { 0 } else { number(first)? }))
        }
    }
}
