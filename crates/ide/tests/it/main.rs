//! The editor features, called as a host without threads or a disk would call them. The language server's tests cover
//! their wording in more detail.

mod completion;
mod editing;
mod fixes;
mod formulas;
mod hover;
mod navigation;
mod offsets;
mod outline;
mod templates;
mod volumes;

use wavesmith_ide::{Analysis, Location, MarkupStyle, MemoryFiles};

/// A level at `levels/a.wave`, with a cursor where its text had `$0`.
struct Fixture {
    host: MemoryFiles,
    analysis: Analysis,
    cursor: usize,
}

impl Fixture {
    fn new(text: &str) -> Self {
        Self::with_files(text, &[])
    }

    fn with_files(marked: &str, files: &[(&str, &str)]) -> Self {
        let text = marked.replace("$0", "");
        let mut host = MemoryFiles::from_iter(files.iter().copied());
        host.insert("levels/a.wave", text.as_str());
        Self {
            analysis: Analysis::load(&mut host, "levels/a.wave", text),
            cursor: marked.find("$0").unwrap_or(0),
            host,
        }
    }

    fn hover(&self) -> String {
        self.styled_hover(MarkupStyle::default())
    }

    fn styled_hover(&self, style: MarkupStyle) -> String {
        wavesmith_ide::hover(&self.analysis, self.cursor, style)
            .expect("a hover")
            .text
    }

    fn hints(&self) -> Vec<String> {
        let whole = wavesmith_ide::Span::new(0, self.analysis.text().len());
        let hints = wavesmith_ide::inlay_hints(&self.analysis, whole, &mut || true);
        hints.into_iter().map(|hint| hint.label).collect()
    }

    fn codes(&self) -> Vec<String> {
        let diagnostics = self.analysis.diagnostics().iter();
        diagnostics.map(|it| it.code.to_string()).collect()
    }
}

/// `file:offset text`.
fn describe(analysis: &Analysis, location: Location) -> String {
    let sources = analysis.sources();
    let (name, text) = (sources.name(location.file), sources.slice(location));
    format!("{name}:{} {text}", location.span.start)
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}
