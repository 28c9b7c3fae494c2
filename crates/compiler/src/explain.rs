//! A page on each diagnostic code. The pages are the `## code` sections of the files in `explain/`.

const CHAPTERS: &[&str] = &[
    include_str!("../explain/syntax.md"),
    include_str!("../explain/files.md"),
    include_str!("../explain/values.md"),
    include_str!("../explain/names.md"),
    include_str!("../explain/blocks.md"),
    include_str!("../explain/schedules.md"),
    include_str!("../explain/levels.md"),
    include_str!("../explain/places.md"),
    include_str!("../explain/volumes.md"),
    include_str!("../explain/expectations.md"),
];

/// What `wave explain` says about one code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The [`Diagnostic::code`](crate::Diagnostic::code).
    pub code: &'static str,
    /// One sentence.
    pub title: &'static str,
    /// The rest, in Markdown. The wrong example is fenced as `wave wrong`, and the right one as `wave`.
    pub body: &'static str,
}

/// Every page, grouped by subject.
pub fn explanations() -> impl Iterator<Item = Explanation> {
    let sections = CHAPTERS.iter().flat_map(|text| text.split("\n## ").skip(1));
    sections.filter_map(|section| {
        let (code, rest) = section.split_once('\n')?;
        let (title, body) = rest.trim_start().split_once('\n')?;
        Some(Explanation {
            code: code.trim(),
            title: title.trim(),
            body: body.trim(),
        })
    })
}

/// The page on a code, in any letter case and with `_` for `-`.
pub fn explain(code: &str) -> Option<Explanation> {
    let code = code.replace('_', "-");
    explanations().find(|page| page.code.eq_ignore_ascii_case(&code))
}
