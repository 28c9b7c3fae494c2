//! Follows the root file's imports, and reports those that cannot be followed.

use wavesmith_syntax::limits::SPLIT;
use wavesmith_syntax::{ExprKind, Head, Item, Statement};

use super::{Site, Symbols};
use crate::origin::{Origin, Origins};
use crate::report::{Reporter, Reports};
use crate::sources::Refusal;
use crate::words::quoted;
use crate::{Code, Diagnostic, FileId, Location, Sources, Span, limits};

/// The most files of a circle that a message names.
const MAX_NAMED: usize = 8;

/// A top-level statement of an imported file.
pub(super) struct Imported<'a> {
    /// The position, among the root file's items, of the `import` that leads to it.
    pub position: usize,
    pub site: Site,
    pub statement: &'a Statement,
}

/// The imported statements, in the order of the text. Each file comes once, where it is first imported.
pub(super) fn follow<'a>(
    sources: &'a Sources,
    origins: &mut Origins,
    symbols: &mut Symbols<'a>,
    reporter: &mut Reporter,
) -> Vec<Imported<'a>> {
    let open = |site: Site| (site, sources.parse(site.file).tree.items.iter().enumerate());
    // The depth in `stack` at which each file was entered.
    let mut entered = vec![None; sources.files().len()];
    entered[FileId::ROOT.index()] = Some(0);
    let (mut stack, mut imported) = (vec![open(Site::default())], Vec::new());
    let mut position = 0;
    while let Some((site, rest)) = stack.last_mut() {
        let site = *site;
        let (index, statement) = match rest.next() {
            Some((index, Item::Statement(statement))) => (index, statement),
            Some(_) => continue,
            None => {
                stack.pop();
                continue;
            }
        };
        let is_root = stack.len() == 1;
        if is_root {
            position = index;
        }
        let Head::Import { path } = &statement.head else {
            if !is_root && is_needed(&statement.head) {
                imported.push(Imported {
                    position,
                    site,
                    statement,
                });
            }
            continue;
        };
        let at = site.at(path.span);
        match sources.imported(at) {
            Ok(file) => match entered[file.index()] {
                None => {
                    entered[file.index()] = Some(stack.len());
                    let origin = origins.extend(site.origin, Origin::Import(at));
                    stack.push(open(Site {
                        file,
                        origin,
                        ..site
                    }));
                }
                Some(depth) if stack.get(depth).is_some_and(|(it, _)| it.file == file) => {
                    let files = stack[depth..].iter().map(|(it, _)| it.file);
                    reporter.report(circle(sources, at, files.take(MAX_NAMED).collect()));
                }
                Some(_) => {}
            },
            Err(refusal) => {
                symbols.assume_any_name_exists();
                if let ExprKind::Text(written) = &path.kind {
                    reporter.report(refused(sources, at, written, refusal));
                }
            }
        }
    }
    imported
}

/// Whether an import brings this statement. A boss is only kept for a warning, and a `use` for what it declares.
pub(crate) fn is_needed(head: &Head) -> bool {
    matches!(
        head,
        Head::Const { .. }
            | Head::Signal { .. }
            | Head::Kind { .. }
            | Head::Table { .. }
            | Head::Spots { .. }
            | Head::Volume { .. }
            | Head::Boss { .. }
            | Head::Template { .. }
            | Head::Use { .. }
    )
}

/// `files` is the start of the chain of imports from the imported file to the importing one.
fn circle(sources: &Sources, at: Location, files: Vec<FileId>) -> Diagnostic {
    let name = |file| format!("`{}`", sources.name(file));
    let message = if files == [at.file] {
        "this file imports itself".to_owned()
    } else {
        let chain: Vec<_> = files.into_iter().map(name).collect();
        format!(
            "{} imports {}",
            name(at.file),
            chain.join(", which imports ")
        )
    };
    Code::ImportCircle.error(at, message).with_help(
        "imports cannot go in a circle: move what the files share into one that imports neither",
    )
}

fn refused(sources: &Sources, at: Location, written: &str, refusal: Refusal) -> Diagnostic {
    let error = |code: Code, reason: &str| {
        code.error(at, format!("cannot import {}: {reason}", quoted(written)))
    };
    let over_limit = |reason: String, help| error(Code::OverLimit, &reason).with_help(help);
    match refusal {
        Refusal::Unreadable(reason) if written.to_lowercase().ends_with(".wave") => {
            let path = sources.resolve(at.file, written);
            error(Code::MissingImport, &reason).with_help(format!(
                "a path starts from the folder of the file that holds it, so this one is `{path}`"
            ))
        }
        Refusal::Unreadable(reason)
            if written
                .rsplit('/')
                .next()
                .is_some_and(|it| it.contains('.')) =>
        {
            error(Code::MissingImport, &reason)
                .with_help("the name of a level's file ends in `.wave`")
        }
        Refusal::Unreadable(reason) => {
            let before_quote = at.file.at(Span::at(at.span.end - 1));
            error(Code::MissingImport, &reason)
                .with_help("write the file's whole name, with its `.wave`")
                .with_fix("add `.wave`", before_quote, ".wave")
        }
        Refusal::TooDeep => over_limit(
            format!("imports may go at most {} deep", limits::IMPORT_DEPTH),
            "import it from a file nearer to the level",
        ),
        Refusal::TooMany => over_limit(
            format!("a level may have at most {} files", limits::FILES),
            "join some of them",
        ),
        Refusal::TooLarge(excess) => over_limit(format!("the level would have {excess}"), SPLIT),
    }
}
