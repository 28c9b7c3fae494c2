//! Compiling source while a game runs.

use std::ffi::{c_char, c_void};
use std::fs;
use std::mem::MaybeUninit;

use wavesmith_compiler::internal::baking::MAX_FILE_MIB;
use wavesmith_compiler::{
    CompileOutput, Compiler, Files, Format, MemoryFiles, Severity, render, render_all,
};

use crate::arguments::{ArrayOut, array, new_handle, string};
use crate::error::{Result, WavesmithResult, done, guard};
use crate::level::WavesmithLevel;
use crate::texts::ArrayWithTexts;

/// Compiles `.wave` source. Keep one for a level that is being edited: it bakes only the volumes that changed.
#[derive(Default)]
pub struct WavesmithCompiler {
    compiler: Compiler,
    files: MemoryFiles,
    diagnostics: ArrayWithTexts<WavesmithDiagnostic>,
    inputs: ArrayWithTexts<WavesmithInput>,
}

/// How bad a diagnostic is.
#[repr(C)]
pub enum WavesmithSeverity {
    /// There is no level.
    Error,
    /// Legal, but surely not what was meant.
    Warning,
}

/// An error or a warning. Lines and columns count from 1, and columns count characters.
#[repr(C)]
pub struct WavesmithDiagnostic {
    /// How bad it is.
    pub severity: WavesmithSeverity,
    /// What `wave explain` takes, such as "missing-unit".
    pub code: *const c_char,
    /// One line that says what is wrong.
    pub message: *const c_char,
    /// Advice, or "".
    pub help: *const c_char,
    /// The file at fault.
    pub file: *const c_char,
    /// The line on which the fault starts.
    pub line: u32,
    /// The column at which it starts.
    pub column: u32,
    /// The line on which it ends.
    pub end_line: u32,
    /// The column after its last character.
    pub end_column: u32,
    /// As `wave check` shows it, with the lines at fault.
    pub rendered: *const c_char,
    /// As `wave check --format json` prints it, with its labels and fixes.
    pub json: *const c_char,
    /// For later fields.
    pub reserved: [u64; 4],
}

/// A file that a level depends on: an import, a mesh or a mesh's buffer.
#[repr(C)]
pub struct WavesmithInput {
    /// The path that the level wrote, joined to the folder of the file that wrote it.
    pub path: *const c_char,
    /// Whether it could be read. If not, add it and compile again.
    pub found: bool,
    /// For later fields.
    pub reserved: [u64; 2],
}

/// Notes each file that is asked for.
struct Reader<'a> {
    memory: &'a mut MemoryFiles,
    may_use_disk: bool,
    asked: Vec<(String, bool)>,
}

impl Files for Reader<'_> {
    fn read(&mut self, path: &str) -> std::result::Result<Vec<u8>, String> {
        let contents = match self.memory.read(path) {
            Err(_) if self.may_use_disk => read_from_disk(path),
            contents => contents,
        };
        if self.asked.iter().all(|(it, _)| it != path) {
            self.asked.push((path.to_owned(), contents.is_ok()));
        }
        contents
    }
}

/// A level may name any path, and reading a pipe or a device might never end.
fn read_from_disk(path: &str) -> std::result::Result<Vec<u8>, String> {
    let metadata = fs::metadata(path).map_err(|error| error.to_string())?;
    if !metadata.is_file() {
        Err("it is not a file".to_owned())
    } else if metadata.len() > MAX_FILE_MIB << 20 {
        Err(format!("it is larger than {MAX_FILE_MIB} MiB"))
    } else {
        fs::read(path).map_err(|error| error.to_string())
    }
}

const PLAIN: Format = Format::Human { colour: false };

impl WavesmithCompiler {
    fn compile(
        &mut self,
        path: &str,
        source: &[u8],
        may_use_disk: bool,
    ) -> Result<*mut WavesmithLevel> {
        let mut reader = Reader {
            memory: &mut self.files,
            may_use_disk,
            asked: Vec::new(),
        };
        let output = self.compiler.compile(path, source, &mut reader);
        self.inputs = ArrayWithTexts::default();
        for (path, found) in reader.asked {
            let path = self.inputs.keep(&path);
            self.inputs.items.push(WavesmithInput {
                path,
                found,
                reserved: [0; _],
            });
        }
        self.diagnostics = diagnostics_of(&output);
        let CompileOutput {
            sources,
            compilation,
            ..
        } = output;
        let level = compilation.level.ok_or_else(|| {
            WavesmithResult::ErrorCompile
                .because(&render_all(&compilation.diagnostics, &sources, PLAIN).trim_end())
        })?;
        Ok(WavesmithLevel::new(level).into_handle())
    }
}

fn diagnostics_of(output: &CompileOutput) -> ArrayWithTexts<WavesmithDiagnostic> {
    let (sources, mut all) = (&output.sources, ArrayWithTexts::default());
    for it in &output.compilation.diagnostics {
        let (file, span) = (it.location.file, it.location.span);
        let [start, end] = [span.start, span.end].map(|offset| sources.position(file, offset));
        let diagnostic = WavesmithDiagnostic {
            severity: match it.severity {
                Severity::Error => WavesmithSeverity::Error,
                _ => WavesmithSeverity::Warning,
            },
            code: all.keep(it.code),
            message: all.keep(&it.message),
            help: all.keep(it.help.as_deref().unwrap_or("")),
            file: all.keep(sources.name(file)),
            line: start.line as u32,
            column: start.column as u32,
            end_line: end.line as u32,
            end_column: end.column as u32,
            rendered: all.keep(render(it, sources, PLAIN).trim_end()),
            json: all.keep(render(it, sources, Format::Json).trim_end()),
            reserved: [0; _],
        };
        all.items.push(diagnostic);
    }
    all
}

/// Makes a compiler that has no files.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_compiler_new(
    out: Option<&mut MaybeUninit<*mut WavesmithCompiler>>,
) -> WavesmithResult {
    guard(|| {
        let out = new_handle(out)?;
        *out = Box::into_raw(Box::default());
        Ok(())
    })
}

/// Frees a compiler, but not the levels that it made. It does nothing to null.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_compiler_free(compiler: Option<Box<WavesmithCompiler>>) {
    drop(compiler);
}

/// Keeps a copy of an import or a mesh, in place of any that has the same path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_compiler_insert_file(
    compiler: Option<&mut WavesmithCompiler>,
    path: *const c_char,
    bytes: *const c_void,
    length: usize,
) -> WavesmithResult {
    guard(|| {
        let (path, bytes) = unsafe {
            (
                string("path", path)?,
                array::<u8>("bytes", bytes.cast(), length)?,
            )
        };
        need!(compiler).files.insert(path, bytes);
        Ok(())
    })
}

/// Forgets a file. `WAVESMITH_NONE` if it had none with that path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_compiler_remove_file(
    compiler: Option<&mut WavesmithCompiler>,
    path: *const c_char,
) -> WavesmithResult {
    guard(|| {
        done(
            need!(compiler)
                .files
                .remove(unsafe { string("path", path) }?)
                .is_some(),
        )
    })
}

/// Replaces the value of a top-level constant, by text such as "2s", in every level that it compiles from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_compiler_set_constant(
    compiler: Option<&mut WavesmithCompiler>,
    name: *const c_char,
    value: *const c_char,
) -> WavesmithResult {
    guard(|| {
        let (name, value) = unsafe { (string("name", name)?, string("value", value)?) };
        need!(compiler).compiler.set_constant(name, value);
        Ok(())
    })
}

/// Compiles `source`, in UTF-8 or UTF-16, as the file at `path`. It reads only the files that were inserted, so it suits
/// mods. After `WAVESMITH_ERROR_COMPILE`, the message is what `wave check` would show. It needs 1 MiB of stack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_compiler_compile(
    compiler: Option<&mut WavesmithCompiler>,
    path: *const c_char,
    source: *const c_void,
    length: usize,
    out: Option<&mut MaybeUninit<*mut WavesmithLevel>>,
) -> WavesmithResult {
    guard(|| {
        let out = new_handle(out)?;
        let (path, source) = unsafe {
            (
                string("path", path)?,
                array("source", source.cast(), length)?,
            )
        };
        *out = need!(compiler).compile(path, source, false)?;
        Ok(())
    })
}

/// The same for a file on disk. Imports and meshes that were not inserted are read from the disk too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_compiler_compile_file(
    compiler: Option<&mut WavesmithCompiler>,
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut WavesmithLevel>>,
) -> WavesmithResult {
    guard(|| {
        let (out, compiler, path) = (new_handle(out)?, need!(compiler), unsafe {
            string("path", path)
        }?);
        (compiler.diagnostics, compiler.inputs) = Default::default();
        let source = read_from_disk(path).map_err(|cause| {
            WavesmithResult::ErrorFile.because(&format_args!("cannot read `{path}`: {cause}"))
        })?;
        *out = compiler.compile(path, &source, true)?;
        Ok(())
    })
}

/// The errors and warnings of the last compilation. They last until the next.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_compiler_diagnostics(
    compiler: Option<&WavesmithCompiler>,
    out: Option<&mut MaybeUninit<*const WavesmithDiagnostic>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> WavesmithResult {
    guard(|| ArrayOut::new(out, count)?.give(&need!(compiler).diagnostics.items))
}

/// The other files that the last compilation asked for: those to supply, or to watch. They last until the next.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_compiler_inputs(
    compiler: Option<&WavesmithCompiler>,
    out: Option<&mut MaybeUninit<*const WavesmithInput>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> WavesmithResult {
    guard(|| ArrayOut::new(out, count)?.give(&need!(compiler).inputs.items))
}
