//! The editor's requests. Each file is compiled once after an edit, when it is first asked about.

mod colours;
mod cursor;
mod problems;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};
use wavesmith_compiler::internal::explain;
use wavesmith_ide::{self as ide, Analysis, Baker, MemoryFiles, Span};

use crate::Answer;
use crate::project::Project;
use crate::spans::{Offsets, Places};

/// `path` is the file that is open, and `level` the one that plays, which may import it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Request {
    Colours {
        path: String,
    },
    ColourSample {
        text: String,
    },
    /// With `is_thorough`, it also bakes volumes and looks for softlocks.
    Check {
        path: String,
        level: String,
        is_thorough: bool,
    },
    Hints {
        path: String,
    },
    Hover {
        path: String,
        level: String,
        offset: usize,
    },
    Completions {
        path: String,
        offset: usize,
        is_auto_triggered: bool,
    },
    Signature {
        path: String,
        offset: usize,
    },
    Definition {
        path: String,
        offset: usize,
    },
    Rename {
        path: String,
        offset: usize,
        name: String,
    },
    Format {
        path: String,
    },
    Explain {
        code: String,
    },
}

#[derive(Default)]
pub(crate) struct Editor {
    analyses: BTreeMap<String, Rc<Analysis>>,
    /// One for each level, since a baker keeps only the volumes of its last bake.
    bakers: BTreeMap<String, Baker>,
}

impl Editor {
    pub(crate) fn forget(&mut self) {
        self.analyses.clear();
    }

    fn analysis(&mut self, path: &str, project: &mut Project) -> Result<Rc<Analysis>, String> {
        if !self.analyses.contains_key(path) {
            let text = project.text(path)?;
            let analysis = Analysis::load(&mut project.files, path, text);
            self.analyses.insert(path.to_owned(), Rc::new(analysis));
        }
        Ok(Rc::clone(&self.analyses[path]))
    }

    pub(crate) fn handle(&mut self, request: Request, project: &mut Project) -> Answer {
        Ok(match request {
            Request::Colours { path } => colours::of(&*self.analysis(&path, project)?),
            Request::ColourSample { text } => colours::of(&Analysis::load(
                &mut MemoryFiles::new(),
                "sample.wave",
                text,
            )),
            Request::Check {
                path,
                level,
                is_thorough,
            } => self.check(&path, &level, is_thorough, project)?,
            Request::Hints { path } => hints(&*self.analysis(&path, project)?),
            Request::Hover {
                path,
                level,
                offset,
            } => {
                let (open, level) = (
                    self.analysis(&path, project)?,
                    self.analysis(&level, project)?,
                );
                cursor::hover(&open, &level, offset)
            }
            Request::Completions {
                path,
                offset,
                is_auto_triggered,
            } => {
                let analysis = self.analysis(&path, project)?;
                cursor::completions(&analysis, &project.files, offset, is_auto_triggered)
            }
            Request::Signature { path, offset } => {
                cursor::signature(&*self.analysis(&path, project)?, offset)
            }
            Request::Definition { path, offset } => {
                cursor::definition(&*self.analysis(&path, project)?, offset)
            }
            Request::Rename { path, offset, name } => {
                let all = project
                    .sources
                    .clone()
                    .into_iter()
                    .map(|it| self.analysis(&it, project));
                let all = all.collect::<Result<Vec<_>, _>>()?;
                cursor::rename(&*self.analysis(&path, project)?, offset, &all, &name)?
            }
            Request::Format { path } => format(&*self.analysis(&path, project)?)?,
            Request::Explain { code } => {
                json!(explain(&code).map(|it| json!({ "title": it.title, "body": it.body })))
            }
        })
    }

    fn check(
        &mut self,
        path: &str,
        level: &str,
        is_thorough: bool,
        project: &mut Project,
    ) -> Answer {
        let open = self.analysis(path, project)?;
        let is_level = open.is_level();
        let mut checked = vec![(path, open)];
        if !is_level && level != path {
            checked.push((level, self.analysis(level, project)?));
        }
        self.bakers.retain(|path, _| project.sources.contains(path));
        for (path, analysis) in checked.iter().filter(|_| is_thorough) {
            let baker = self.bakers.entry((*path).to_owned()).or_default();
            analysis.bake(baker, &mut project.files, &|| true);
            analysis.play();
        }
        Ok(json!({
            "problems": problems::of(checked.iter().map(|it| &*it.1)),
            "isLevel": is_level,
        }))
    }
}

fn hints(analysis: &Analysis) -> Value {
    let offsets = Offsets::new(analysis.text());
    let hints = ide::inlay_hints(analysis, Span::new(0, analysis.text().len()), &mut || true);
    let hints = hints.into_iter().map(|it| {
        json!({
            "offset": offsets.to_utf16(it.offset),
            "label": it.label,
            "tooltip": it.tooltip,
            "isParameter": it.is_parameter,
        })
    });
    hints.collect()
}

fn format(analysis: &Analysis) -> Answer {
    let edits = ide::format(analysis).ok_or("a file with syntax errors cannot be formatted")?;
    let mut places = Places::new(analysis.sources());
    let edits = (edits.into_iter())
        .map(|it| json!({ "place": places.of(ide::FileId::ROOT.at(it.span)), "text": it.text }));
    Ok(edits.collect())
}
