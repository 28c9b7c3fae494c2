//! A file and all that it imports, gathered without any I/O.

use std::collections::{HashMap, VecDeque};
use std::fmt::Display;
use std::sync::Arc;

use wavesmith_syntax::limits::Size;
use wavesmith_syntax::{Block, Expr, Parse, file_id, parse_value};

use crate::import_cache::{ImportCache, Text};
use crate::kind_cache::KindCache;
use crate::lines::{Lines, Position};
use crate::origin::UseId;
use crate::overrides::normalised;
use crate::paths::{normalise, resolve};
use crate::{Code, FileId, Location, Span, limits};

/// A file that another one asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// The quoted path in the importing file.
    pub location: Location,
    /// The path as written.
    pub written: String,
    /// The written path, taken from the importing file's folder, with `.` and `..` worked out. It becomes
    /// the file's name, and files of one name are one file. So change it before
    /// [`provide`](Sources::provide) if you know better, as when it is a link.
    pub path: String,
}

/// The texts to compile: a root file and its imports, each parsed once.
///
/// [`load`](Self::load) gathers the imports in one call. Where reading has to wait, ask for them one by one:
///
/// ```
/// use wavesmith_compiler::Sources;
///
/// let mut sources = Sources::new("levels/cave.wave", "import \"bestiary.wave\"");
/// while let Some(import) = sources.next_import() {
///     assert_eq!(import.path, "levels/bestiary.wave");
///     sources.provide(import, Ok("kind wolf".to_owned()));
/// }
/// assert_eq!(sources.files().len(), 2);
/// ```
///
/// An import may name any path, so a game that compiles other people's levels should answer only for the files
/// that it means to share.
///
/// # Panics
///
/// A [`FileId`] from other `Sources` may be out of range, and then the methods that take one panic.
#[derive(Clone, Debug)]
pub struct Sources {
    files: Vec<File>,
    /// Every path that has been answered, so that none is read twice.
    by_name: HashMap<String, Answer>,
    pending: VecDeque<Import>,
    answers: HashMap<Location, Answer>,
    /// Of all the files, once there is an import.
    size: Option<Size>,
    overrides: Vec<Override>,
    cache: Option<ImportCache>,
    /// Text that is read as if it ended the root file: see `unused_templates`.
    appendix: Option<FileId>,
}

/// A value that replaces a constant's. Its text is a file of its own, so that diagnostics can point into it.
#[derive(Clone, Debug)]
pub(crate) struct Override {
    pub name: String,
    pub file: FileId,
    /// `None` if it has a syntax error.
    pub value: Option<Expr>,
}

type Answer = Result<FileId, Refusal>;

/// Why an import has no file.
#[derive(Clone, Debug)]
pub(crate) enum Refusal {
    /// In the words of whoever was asked for it.
    Unreadable(String),
    TooDeep,
    TooMany,
    /// With it, the level would have this much.
    TooLarge(&'static str),
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    content: Arc<Text>,
    depth: usize,
}

impl Sources {
    /// Starts from the root file. Its name is shown in diagnostics, and is the path that imports start from.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut sources = Self {
            files: Vec::new(),
            by_name: HashMap::new(),
            pending: VecDeque::new(),
            answers: HashMap::new(),
            size: None,
            overrides: Vec::new(),
            cache: None,
            appendix: None,
        };
        sources.add(name.into(), Arc::new(Text::new(text.into())), 0);
        sources
    }

    /// As [`new`](Self::new), but takes the trees of unchanged imports from `cache`.
    pub(crate) fn with_cache(name: String, text: String, cache: &ImportCache) -> Self {
        cache.start_level();
        Self {
            cache: Some(cache.clone()),
            ..Self::new(name, text)
        }
    }

    /// Gathers every import through `read`, which is given an [`Import::path`] and returns the text, or why
    /// there is none.
    ///
    /// ```
    /// use wavesmith_compiler::{Sources, compile};
    ///
    /// let text = "import \"../bestiary.wave\"\nspawn 3 wolf";
    /// let sources = Sources::load("levels/cave.wave", text, |path| match path {
    ///     "bestiary.wave" => Ok("kind wolf { hp: 80 }".to_owned()),
    ///     _ => Err("there is no such file".to_owned()),
    /// });
    /// assert!(compile(&sources).level.is_some());
    /// ```
    pub fn load(
        name: impl Into<String>,
        text: impl Into<String>,
        read: impl FnMut(&str) -> Result<String, String>,
    ) -> Self {
        Self::new(name, text).with_imports(read)
    }

    pub(crate) fn with_imports(
        mut self,
        mut read: impl FnMut(&str) -> Result<String, String>,
    ) -> Self {
        while let Some(import) = self.next_import() {
            let text = read(&import.path);
            self.provide(import, text);
        }
        self
    }

    /// Replaces the value of a top-level constant, imported or not, as `--set` does. `value` is written as in a file,
    /// and must have the same unit as the value that it replaces. A wrong name or value is an error of the
    /// compilation.
    ///
    /// ```
    /// use wavesmith_compiler::{Sources, compile};
    ///
    /// let mut sources = Sources::new("cave.wave", "const gap: 2s, spawn 9 bat { every: gap }");
    /// sources.set_constant("gap", "0.5s");
    ///
    /// let written = Sources::new("cave.wave", "spawn 9 bat { every: 0.5s }");
    /// assert_eq!(compile(&sources).level.unwrap(), compile(&written).level.unwrap());
    /// ```
    ///
    /// The value becomes one of the [`files`](Self::files), with a name such as `--set gap`.
    pub fn set_constant(&mut self, name: &str, value: impl Display) {
        let (mut name, text) = (normalised(name), value.to_string());
        let (value, errors) = match parse_value(&text) {
            _ if self.overrides.len() == limits::OVERRIDES => {
                name.clone_from(&self.overrides[0].name);
                let message = "at most 4,000 constants can be set";
                (
                    None,
                    vec![Code::OverLimit.error(Location::default(), message)],
                )
            }
            Ok(value) => (Some(value), Vec::new()),
            Err(error) => (None, vec![*error]),
        };
        let parse = Parse {
            tree: Block {
                span: Span::new(0, text.len()),
                items: Vec::new(),
                closed: true,
                damaged: false,
            },
            errors,
            comments: Vec::new(),
            is_refused: false,
        };
        let file = File {
            name: format!("--set {name}"),
            content: Arc::new(Text::with_parse(text, parse)),
            depth: 0,
        };
        if let Some(earlier) = self.overrides.iter_mut().find(|it| it.name == name) {
            (self.files[earlier.file.index()], earlier.value) = (file, value);
        } else {
            let id = file_id(self.files.len());
            self.files.push(file);
            self.overrides.push(Override {
                name,
                file: id,
                value,
            });
        }
    }

    pub(crate) fn with_appendix(mut self, text: String) -> Self {
        self.appendix = Some(self.add(String::new(), Arc::new(Text::new(text)), 0));
        self
    }

    pub(crate) fn appendix(&self) -> Option<FileId> {
        self.appendix
    }

    pub(crate) fn overrides(&self) -> &[Override] {
        &self.overrides
    }

    /// The next file to read, if any is still wanted. Answer with [`provide`](Self::provide).
    pub fn next_import(&mut self) -> Option<Import> {
        while let Some(import) = self.pending.pop_front() {
            let answer = if let Some(known) = self.by_name.get(&normalise(&import.path)) {
                known.clone()
            } else if let Some(excess) = self.size.and_then(Size::excess) {
                Err(Refusal::TooLarge(excess))
            } else if self.files[import.location.file.index()].depth >= limits::IMPORT_DEPTH {
                Err(Refusal::TooDeep)
            } else if self.by_name.len() >= limits::FILES {
                Err(Refusal::TooMany)
            } else {
                return Some(import);
            };
            self.answers.insert(import.location, answer);
        }
        None
    }

    /// Hands over an import's text, or why it could not be read ("there is no such file").
    pub fn provide(&mut self, import: Import, text: Result<String, String>) {
        let importer = &self.files[import.location.file.index()];
        let (asked, depth) = (resolve(&importer.name, &import.written), importer.depth + 1);
        let answer = match (self.by_name.get(&normalise(&import.path)), text) {
            (Some(known), _) => known.clone(),
            (None, Ok(text)) => {
                let content = match &self.cache {
                    Some(cache) => cache.get(&import.path, text),
                    None => Arc::new(Text::new(text)),
                };
                self.make_room(content.size())
                    .map(|()| self.add(import.path, content, depth))
            }
            (None, Err(reason)) => Err(Refusal::Unreadable(reason)),
        };
        self.by_name.entry(asked).or_insert_with(|| answer.clone());
        self.answers.insert(import.location, answer);
    }

    fn make_room(&mut self, more: Size) -> Result<(), Refusal> {
        let size = self.size.insert(self.size() + more);
        size.excess().map(Refusal::TooLarge).map_or(Ok(()), Err)
    }

    /// The size of all the files together.
    pub(crate) fn size(&self) -> Size {
        self.size.unwrap_or_else(|| self.files[0].content.size())
    }

    fn add(&mut self, name: String, content: Arc<Text>, depth: usize) -> FileId {
        let id = file_id(self.files.len());
        let parse = content.parse();
        self.pending
            .extend(parse.tree.imports().map(|(span, written)| Import {
                location: id.at(span),
                written: written.to_owned(),
                path: resolve(&name, written),
            }));
        self.by_name.insert(normalise(&name), Ok(id));
        self.files.push(File {
            name,
            content,
            depth,
        });
        id
    }

    /// Every file, the root first.
    pub fn files(&self) -> impl ExactSizeIterator<Item = FileId> + use<> {
        (0..self.files.len()).map(file_id)
    }

    /// What a file is called.
    pub fn name(&self, file: FileId) -> &str {
        &self.files[file.index()].name
    }

    /// A file's text.
    pub fn text(&self, file: FileId) -> &str {
        &self.files[file.index()].content.text
    }

    /// A file's tree.
    pub(crate) fn parse(&self, file: FileId) -> &Parse {
        self.files[file.index()].content.parse()
    }

    /// The lowered kinds of a file, if other levels may import it too.
    pub(crate) fn kind_cache(&self, file: FileId) -> Option<&KindCache> {
        let is_shared = self.cache.is_some() && file != FileId::ROOT && UseId::of(file).is_none();
        is_shared.then(|| &self.files[file.index()].content.kinds)
    }

    /// The text at a location.
    pub fn slice(&self, location: Location) -> &str {
        let text = self.text(location.file);
        text.get(location.span.range()).unwrap_or_default()
    }

    /// The line and column of a byte.
    pub fn position(&self, file: FileId, offset: usize) -> Position {
        self.lines(file).position(self.text(file), offset)
    }

    /// Where a path that is written in `file` leads, as [`Import::path`].
    pub(crate) fn resolve(&self, file: FileId, written: &str) -> String {
        resolve(self.name(file), written)
    }

    /// The file that the quoted path of an `import` names, or why there is none.
    pub(crate) fn imported(&self, path: Location) -> Answer {
        let unanswered = || {
            Err(Refusal::Unreadable(
                "imports cannot be read here".to_owned(),
            ))
        };
        self.answers.get(&path).cloned().unwrap_or_else(unanswered)
    }

    pub(crate) fn lines(&self, file: FileId) -> &Lines {
        self.files[file.index()].content.lines()
    }
}
