//! Holds the structure of the runtime and of `ide`: imports between their modules run one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::Visit;
use syn::{ItemUse, UseTree, Visibility};

/// Each of the runtime's layers may import only from those before it.
const RUNTIME_LAYERS: [&str; 12] = [
    "base",
    "model",
    "api",
    "check",
    "format",
    "engine",
    "places",
    "play",
    "forecast",
    "level",
    "director",
    "authoring",
];

/// A module's path below the crate root.
type Module = Vec<String>;

/// Every path in a file, with the groups of its `use` items written out.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add(&mut self, before: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(it) => self.add(&with(&it.ident), &it.tree),
            UseTree::Group(group) => group.items.iter().for_each(|it| self.add(before, it)),
            UseTree::Name(it) => self.0.push(with(&it.ident)),
            UseTree::Rename(it) => self.0.push(with(&it.ident)),
            UseTree::Glob(_) => self.0.push(before.to_vec()),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(
            path.segments
                .iter()
                .map(|it| it.ident.to_string())
                .collect(),
        );
        syn::visit::visit_path(self, path);
    }

    /// A macro's tokens have no syntax tree, so they are searched for paths from the crate root.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string();
        let words: Vec<_> = text.split_whitespace().collect();
        for window in words.windows(3) {
            if window[0].trim_start_matches(['(', '[']) == "crate" && window[1] == "::" {
                let name = window[2].trim_end_matches([')', ']']);
                self.0.push(vec!["crate".to_owned(), name.to_owned()]);
            }
        }
        syn::visit::visit_macro(self, call);
    }

    /// `pub(super)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

fn read_modules(path: &Path, mut module: Module, found: &mut BTreeMap<Module, Paths>) {
    let name = path.file_stem().unwrap().to_str().unwrap();
    if !matches!(name, "src" | "lib" | "mod") {
        module.push(name.to_owned());
    }
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            read_modules(&entry.unwrap().path(), module.clone(), found);
        }
    } else if path.extension().is_some_and(|it| it == "rs") {
        let file = syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap();
        found.entry(module).or_default().visit_file(&file);
    }
}

/// The innermost module that a path in `from` leads into. A path into another crate gives `from` itself.
fn target(from: &Module, path: &[String], modules: &BTreeMap<Module, Paths>) -> Module {
    let mut full = from.clone();
    for part in path {
        match part.as_str() {
            "crate" => full.clear(),
            "super" => drop(full.pop()),
            "self" => {}
            _ => full.push(part.clone()),
        }
    }
    while !modules.contains_key(&full) {
        full.pop();
    }
    full
}

/// The other modules that each module of a crate imports from.
fn imports_of(folder: &str) -> BTreeMap<Module, BTreeSet<Module>> {
    let mut modules = BTreeMap::new();
    read_modules(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../crates/{folder}/src")),
        Vec::new(),
        &mut modules,
    );
    let mut imports = BTreeMap::new();
    for (module, paths) in &modules {
        let targets = paths.0.iter().map(|path| target(module, path, &modules));
        let others: BTreeSet<_> = targets.filter(|it| it != module).collect();
        imports.insert(module.clone(), others);
    }
    imports
}

#[test]
fn the_runtimes_layers_import_only_from_earlier_ones() {
    let imports = imports_of("runtime");
    let folders = imports.keys().filter_map(|module| module.first());
    assert_eq!(
        BTreeSet::from_iter(folders.map(String::as_str)),
        BTreeSet::from(RUNTIME_LAYERS)
    );
    assert!(imports[&vec!["level".to_owned()]].contains(&vec!["play".to_owned()]));

    // The crate root comes last, so that its re-exports are no way round the order.
    let rank = |module: &Module| {
        let is_layer = |layer: &&str| module.first().is_some_and(|first| first == layer);
        RUNTIME_LAYERS
            .iter()
            .position(is_layer)
            .unwrap_or(usize::MAX)
    };
    let mut backwards = Vec::new();
    for (module, targets) in &imports {
        let later = targets.iter().filter(|target| rank(target) > rank(module));
        backwards.extend(later.map(|target| (module.join("::"), target.join("::"))));
    }
    assert!(
        backwards.is_empty(),
        "the first of each pair imports from a later layer: {backwards:?}"
    );
}

#[test]
fn no_modules_of_ide_import_each_other_in_a_circle() {
    let mut imports = imports_of("ide");
    assert!(imports[&vec!["analysis".to_owned()]].contains(&vec!["host".to_owned()]));

    // Remove modules that import none of the rest. Any that remain are in a circle, or import one.
    while let Some((leaf, _)) = imports.iter().find(|(_, it)| it.is_empty()) {
        let leaf = leaf.clone();
        imports.remove(&leaf);
        for targets in imports.values_mut() {
            targets.remove(&leaf);
        }
    }
    assert!(imports.is_empty(), "these lead into a circle: {imports:?}");
}
