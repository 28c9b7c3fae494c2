//! What an asset was last built from, so that it need not be built again.
//!
//! A record is text: a line for the build's context, one for the asset's digest, then a digest and a
//! path for each input. It is only a cache, so one that cannot be read or written is ignored.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use wavesmith_compiler::internal::Overrides;

use crate::find::canonical_path;
use crate::inputs::{FileStamp, digest, stamp};
use crate::internal::{AssetFormat, Inputs, read_input};

const LAST_LINE: &str = "end\n";

pub(crate) struct Record<'a> {
    file: PathBuf,
    output: &'a Path,
    /// A digest of the program, the format, the constants that were set and the source's path.
    context: u64,
}

impl<'a> Record<'a> {
    pub(crate) fn new(
        cache: &Path,
        source: &Path,
        output: &'a Path,
        format: AssetFormat,
        overrides: &Overrides,
    ) -> Option<Self> {
        // Use the executable's modification time and size, because two builds of one version may differ.
        static PROGRAM: LazyLock<FileStamp> = LazyLock::new(|| stamp(&env::current_exe().ok()?));
        let program = (*PROGRAM)?;
        let mut hasher = DefaultHasher::new();
        (program, format, overrides, source, canonical_path(source)).hash(&mut hasher);
        let name = digest(path::absolute(output).ok()?.as_os_str().as_encoded_bytes());
        Some(Self {
            file: cache.join(format!("{name:016x}")),
            output,
            context: hasher.finish(),
        })
    }

    /// The asset's inputs, if neither they nor it have changed since it was built.
    pub(crate) fn unchanged_inputs(&self) -> Option<Inputs> {
        let text = fs::read_to_string(&self.file).ok()?;
        let head = self.head(&read_input(self.output).ok()?);
        let lines = text.strip_prefix(&head)?.strip_suffix(LAST_LINE)?;
        let mut inputs = Inputs::default();
        for line in lines.split_terminator('\n') {
            let (recorded, path) = line.split_once(' ')?;
            inputs.read(Path::new(path)).ok()?;
            if inputs.0.last()?.digest != recorded.parse().ok() {
                return None;
            }
        }
        Some(inputs)
    }

    pub(crate) fn write(&self, asset: &[u8], inputs: &Inputs) -> Option<()> {
        let mut text = self.head(asset);
        for input in &inputs.0 {
            let path = input.path.to_str().filter(|path| !path.contains('\n'))?;
            writeln!(text, "{} {path}", input.digest?).ok()?;
        }
        text += LAST_LINE;
        let write = || fs::write(&self.file, &text).ok();
        write().or_else(|| {
            fs::create_dir_all(self.file.parent()?).ok()?;
            write()
        })
    }

    fn head(&self, asset: &[u8]) -> String {
        format!("{}\n{}\n", self.context, digest(asset))
    }
}
