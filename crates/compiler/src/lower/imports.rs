//! The statements of a file with those of its imports in their place.

use wavesmith_syntax::{ExprKind, Head, Item, Statement};

use super::Lowerer;
use crate::words::quoted;
use crate::{Diagnostic, FileId, Location};

impl<'a> Lowerer<'a> {
    /// Every top-level statement, in the order of the text. Each file comes once, where it is first imported.
    pub(super) fn with_imports(&mut self) -> Vec<(FileId, &'a Statement)> {
        let sources = self.sources;
        let items = |file| (file, sources.parse(file).tree.items.iter());
        let mut entered = vec![false; sources.files().len()];
        entered[FileId::ROOT.index()] = true;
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
                (_, Ok(next)) if !entered[next.index()] => {
                    entered[next.index()] = true;
                    path.push(items(next));
                }
                (_, Ok(next)) => {
                    let circle = path
                        .iter()
                        .map(|(file, _)| *file)
                        .skip_while(|it| *it != next);
                    self.check_cycle(at, circle.collect());
                }
                (ExprKind::Text(written), Err(reason)) => self.lose_import(at, written, reason),
                _ => self.declared.any_name_may_exist = true,
            }
        }
        statements
    }

    /// `circle` is the chain of imports from the imported file to the importing one, if there is one.
    fn check_cycle(&mut self, at: Location, circle: Vec<FileId>) {
        let Some((&last, others)) = circle.split_last() else {
            return;
        };
        let name = |file| format!("`{}`", self.sources.name(file));
        let chain: Vec<_> = others
            .iter()
            .copied()
            .chain([last])
            .take(8)
            .map(name)
            .collect();
        let message = match others {
            [] => "this file imports itself".to_owned(),
            _ => format!("{} imports {}", name(last), chain.join(", which imports ")),
        };
        self.report(
            Diagnostic::error("import-circle", at, message)
                .with_help("imports cannot go in a circle: move what the files share into one that imports neither"),
        );
    }

    fn lose_import(&mut self, at: Location, written: &str, reason: &str) {
        self.declared.any_name_may_exist = true;
        let path = self.sources.resolve(at.file, written);
        let help = if written.to_lowercase().ends_with(".wave") {
            format!(
                "a path starts from the folder of the file that holds it, so this one is `{path}`"
            )
        } else {
            "write the file's whole name, with its `.wave`".to_owned()
        };
        let message = format!("cannot import {}: {reason}", quoted(written));
        self.report(Diagnostic::error("missing-import", at, message).with_help(help));
    }
}
