//! The statements of a file with those of its imports in their place.

use wavesmith_syntax::limits::SPLIT;
use wavesmith_syntax::{ExprKind, Head, Item, Statement};

use super::Lowerer;
use crate::sources::Refusal;
use crate::words::quoted;
use crate::{Code, FileId, Location, limits};

/// The most files of a circle that a message names.
const MAX_NAMED: usize = 8;

impl<'a> Lowerer<'a> {
    /// Every top-level statement, in the order of the text. Each file comes once, where it is first imported.
    pub(super) fn with_imports(&mut self) -> Vec<(FileId, &'a Statement)> {
        let sources = self.sources;
        let items = |file| (file, sources.parse(file).tree.items.iter());
        // How deep in the path each file was entered.
        let mut entered = vec![None; sources.files().len()];
        entered[FileId::ROOT.index()] = Some(0);
        let (mut path, mut statements) = (vec![items(FileId::ROOT)], Vec::new());
        while let Some((file, rest)) = path.last_mut() {
            let file = *file;
            let statement = match rest.next() {
                Some(Item::Statement(statement)) => statement,
                Some(_) => continue,
                None => {
                    path.pop();
                    continue;
                }
            };
            let Head::Import { path: quoted_path } = &statement.head else {
                statements.push((file, statement));
                continue;
            };
            let at = file.at(quoted_path.span);
            match (&quoted_path.kind, sources.imported(at)) {
                (_, Ok(next)) => match entered[next.index()] {
                    None => {
                        entered[next.index()] = Some(path.len());
                        path.push(items(next));
                    }
                    Some(depth) if path.get(depth).is_some_and(|(open, _)| *open == next) => {
                        let circle = path[depth..].iter().map(|(file, _)| *file);
                        self.report_circle(at, circle.take(MAX_NAMED).collect());
                    }
                    Some(_) => {}
                },
                (ExprKind::Text(written), Err(reason)) => self.lose_import(at, written, reason),
                _ => self.declared.any_name_may_exist = true,
            }
        }
        statements
    }

    /// `circle` starts the chain of imports from the imported file to the importing one.
    fn report_circle(&mut self, at: Location, circle: Vec<FileId>) {
        let name = |file| format!("`{}`", self.sources.name(file));
        let message = if circle == [at.file] {
            "this file imports itself".to_owned()
        } else {
            let chain: Vec<_> = circle.into_iter().map(name).collect();
            format!(
                "{} imports {}",
                name(at.file),
                chain.join(", which imports ")
            )
        };
        self.report(
            Code::ImportCircle.error(at, message)
                .with_help("imports cannot go in a circle: move what the files share into one that imports neither"),
        );
    }

    fn lose_import(&mut self, at: Location, written: &str, refusal: Refusal) {
        self.declared.any_name_may_exist = true;
        let error = |code: Code, reason: &str| {
            code.error(at, format!("cannot import {}: {reason}", quoted(written)))
        };
        let over_limit = |reason: String, help| error(Code::OverLimit, &reason).with_help(help);
        let error = match refusal {
            Refusal::Unreadable(reason) if written.to_lowercase().ends_with(".wave") => {
                let path = self.sources.resolve(at.file, written);
                error(Code::MissingImport, &reason).with_help(format!(
                    "a path starts from the folder of the file that holds it, so this one is `{path}`"
                ))
            }
            Refusal::Unreadable(reason) => error(Code::MissingImport, &reason)
                .with_help("write the file's whole name, with its `.wave`"),
            Refusal::TooDeep => over_limit(
                format!("imports may go at most {} deep", limits::IMPORT_DEPTH),
                "import it from a file nearer to the level",
            ),
            Refusal::TooMany => over_limit(
                format!("a level may have at most {} files", limits::FILES),
                "join some of them",
            ),
            Refusal::TooLarge(excess) => {
                over_limit(format!("the level would have {excess}"), SPLIT)
            }
        };
        self.report(error);
    }
}
