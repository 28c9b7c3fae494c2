use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;
use wavesmith_compiler::{Compiler, Files};

use crate::level::WavesmithLevel;
use crate::{diagnostics, highlights};

/// Compiles `.wave` files while the game or the editor runs.
///
/// The addon compiles the project's own levels as it imports them, so a game needs this only for other
/// text, such as a player's mod. It may be used on any one thread. Keep it between edits of a level, and
/// only the volumes that changed are baked again.
///
/// A level in `res://` or `user://` can read no import or mesh outside that folder.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct WavesmithCompiler {
    compiler: Compiler,
    constants: VarDictionary,
}

#[godot_api]
impl WavesmithCompiler {
    /// Replaces a top-level constant in each level that it compiles from now on. Write the value as in a
    /// file, such as `"2s"`.
    #[func]
    fn set_constant(&mut self, name: GString, value: Variant) {
        self.compiler.set_constant(&name.to_string(), &value);
        self.constants.set(&name, &value);
    }

    /// Compiles a `.wave` file, or loads a `.wavec`. It always returns a level: ask that for
    /// [method WavesmithLevel.is_valid] and [method WavesmithLevel.errors].
    #[func]
    fn compile_file(&mut self, path: GString) -> Gd<WavesmithLevel> {
        let path = path.to_string();
        let (mut files, name) = GodotFiles::around(&path);
        let source = files.read(name);
        match source {
            Ok(bytes) if !path.ends_with(".wavec") => self.compile_with(name, &bytes, files),
            _ => {
                let load = |bytes: Vec<u8>| {
                    wavesmith::Level::from_bytes(&bytes).map_err(|error| error.to_string())
                };
                let level = source.and_then(load);
                let error = level.as_ref().err();
                let errors = error.map(|it| diagnostics::for_file(&path, it));
                let constants = self.constants.duplicate_shallow();
                WavesmithLevel::create(
                    level.ok(),
                    errors.into_iter().collect(),
                    files.inputs,
                    constants,
                )
            }
        }
    }

    /// Compiles text as if it were the file at `path`, from whose folder its imports and meshes are read.
    #[func]
    fn compile(&mut self, path: GString, text: GString) -> Gd<WavesmithLevel> {
        let path = path.to_string();
        let (files, name) = GodotFiles::around(&path);
        self.compile_with(name, text.to_string().as_bytes(), files)
    }

    // For the addon's scripts; the underscore keeps it out of the editor's help. What a level's `inputs`
    // would hold for a file as it is now.
    #[func(rename = _hash_file)]
    fn hash_file(path: GString) -> i64 {
        hash(&read(&path.to_string()))
    }

    // For the addon's highlighter. For each line of a text, a dictionary from the column at which a token starts to
    // its class: `keyword`, `field`, `function`, `name`, `number`, `text`, `operator` or `comment`.
    #[func(rename = _classify)]
    fn classify(text: String) -> Array<VarDictionary> {
        highlights::by_line(&text)
    }
}

impl WavesmithCompiler {
    fn compile_with(
        &mut self,
        name: &str,
        source: &[u8],
        mut files: GodotFiles,
    ) -> Gd<WavesmithLevel> {
        let output = self.compiler.compile(name, source, &mut files);
        let diagnostics = (output.compilation.diagnostics.iter())
            .map(|it| diagnostics::from_compiler(it, &output.sources, files.root))
            .collect();
        let constants = self.constants.duplicate_shallow();
        WavesmithLevel::create(
            output.compilation.level,
            diagnostics,
            files.inputs,
            constants,
        )
    }
}

/// Reads through Godot, so that packs work too, and notes each file that was asked for.
struct GodotFiles {
    /// `res://`, `user://`, or nothing for a path of the system. The compiler's paths are without it.
    root: &'static str,
    inputs: VarDictionary,
}

impl GodotFiles {
    /// The files around a level, and the compiler's name for that level.
    fn around(path: &str) -> (Self, &str) {
        let mut roots = ["res://", "user://"].into_iter();
        let root = roots.find(|it| path.starts_with(it)).unwrap_or_default();
        let inputs = VarDictionary::new();
        (Self { root, inputs }, &path[root.len()..])
    }
}

impl Files for GodotFiles {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        if path.contains("res:/") || path.contains("user:/") {
            return Err(
                "write the path from this file's folder, so that `wave` can follow it too".into(),
            );
        }
        let leaves_root = path.starts_with("../") || path.starts_with('/') || path.contains(':');
        if leaves_root && !self.root.is_empty() {
            return Err(format!("it is outside {}", self.root));
        }
        let path = format!("{}{path}", self.root);
        let contents = read(&path);
        self.inputs.set(path, hash(&contents));
        contents.map(|bytes| bytes.to_vec())
    }
}

fn read(path: &str) -> Result<PackedByteArray, String> {
    if !FileAccess::file_exists(path) {
        return Err("there is no such file".into());
    }
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or("it cannot be opened")?;
    let length = file.get_length();
    Ok(file.get_buffer(length as i64))
}

fn hash(contents: &Result<PackedByteArray, String>) -> i64 {
    (contents.as_ref()).map_or(-1, |bytes| bytes.to_variant().hash_u32().into())
}
