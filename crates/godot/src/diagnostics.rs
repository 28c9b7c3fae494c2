//! The compiler's messages, as dictionaries that an imported level can store.

use godot::global::{PrintLevel, PrintRecord, PrintSource, print_custom};
use godot::prelude::*;
use wavesmith_compiler::internal::printable;
use wavesmith_compiler::{Diagnostic, Format, Sources, render};

pub fn from_compiler(it: &Diagnostic, sources: &Sources, root: &str) -> VarDictionary {
    let file = it.location.file;
    let start = sources.position(file, it.location.span.start);
    // The value of a constant from outside has a name, such as `--set gap`, that is no path.
    let name = sources.name(file);
    let root = if name.starts_with("--set ") { "" } else { root };
    vdict! {
        "file" => format!("{root}{name}"),
        "line" => start.line as i64,
        "column" => start.column as i64,
        "severity" => it.severity.name(),
        "code" => it.code,
        "message" => printable(&it.message),
        "help" => printable(it.help.as_deref().unwrap_or_default()),
        "text" => render(it, sources, Format::Human { colour: false }),
    }
}

/// An error about a whole file.
pub fn for_file(path: &str, message: &str) -> VarDictionary {
    vdict! {
        "file" => path,
        "line" => 1,
        "column" => 1,
        "severity" => "error",
        "code" => "unreadable",
        "message" => message,
        "help" => "",
        "text" => format!("error: {}: {message}\n\n", printable(path)),
    }
}

pub fn field(diagnostic: &VarDictionary, name: &str) -> String {
    (diagnostic.get(name).map(|it| it.to_string())).unwrap_or_default()
}

pub fn is_error(diagnostic: &VarDictionary) -> bool {
    field(diagnostic, "severity") == "error"
}

/// Prints it as Godot prints a script's errors, with the level's own file and line as the source.
pub fn print(diagnostic: &VarDictionary) {
    let [file, line, code, message, help] =
        ["file", "line", "code", "message", "help"].map(|name| field(diagnostic, name));
    let separator = if help.is_empty() { "" } else { "; " };
    print_custom(PrintRecord {
        level: if is_error(diagnostic) {
            PrintLevel::Error
        } else {
            PrintLevel::Warn
        },
        message: &format!("{message}{separator}{help} [{code}]"),
        rationale: None,
        source: Some(PrintSource {
            function: "",
            file: &printable(&file),
            line: line.parse().unwrap_or(1),
        }),
        editor_notify: false,
    });
}
