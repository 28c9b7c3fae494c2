use codespan_reporting::diagnostic as codespan;
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Config};

use super::excerpt::Excerpt;
use super::{printable, short};
use crate::{Diagnostic, Severity, Sources};

pub(super) fn render(diagnostic: &Diagnostic, sources: &Sources, colour: bool) -> String {
    let others = diagnostic.labels.iter().map(|label| label.location);
    let locations: Vec<_> = [diagnostic.location].into_iter().chain(others).collect();
    let excerpt = Excerpt::new(sources, &locations);
    let primary =
        codespan::Label::primary(diagnostic.location.file, excerpt.range(diagnostic.location));
    let secondary = diagnostic.labels.iter().map(|label| {
        codespan::Label::secondary(label.location.file, excerpt.range(label.location))
            .with_message(printable(&label.message))
    });
    let severity = match diagnostic.severity {
        Severity::Error => codespan::Severity::Error,
        _ => codespan::Severity::Warning,
    };
    let report = codespan::Diagnostic::new(severity)
        .with_code(diagnostic.code)
        .with_message(printable(&diagnostic.message))
        .with_labels([primary].into_iter().chain(secondary).collect())
        .with_notes(notes(diagnostic));

    let mut buffer = if colour {
        Buffer::ansi()
    } else {
        Buffer::no_color()
    };
    match term::emit_to_write_style(&mut buffer, &Config::default(), &excerpt, &report) {
        Ok(()) => String::from_utf8_lossy(buffer.as_slice()).into_owned(),
        Err(_) => short(diagnostic, sources),
    }
}

fn notes(diagnostic: &Diagnostic) -> Vec<String> {
    let help = diagnostic.help.as_deref();
    // A fix is worth a line only if the help does not already spell it out.
    let fix = diagnostic.fixes.first().filter(|fix| {
        let spelt_out = |help: &str| {
            let quoted = fix.title.split('`').skip(1).step_by(2).last();
            help.contains(quoted.unwrap_or(&fix.title))
        };
        !help.is_some_and(spelt_out)
    });
    let help = help.map(|help| format!("help: {}", printable(help)));
    let fix = fix.map(|fix| format!("fix: {}", printable(&fix.title)));
    help.into_iter().chain(fix).collect()
}
