//! The error of writing or checking an output directory.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why an output directory could not be read or written.
#[derive(Debug)]
#[non_exhaustive]
pub enum OutputError {
    /// These output paths are symbolic links, or files that were not generated. Nothing was
    /// written.
    InTheWay(Vec<PathBuf>),
    /// The output directory holds generated code of another language. Nothing was written.
    OtherLanguage {
        /// The other language's manifest, or its `mod.rs`.
        path: PathBuf,
        /// The other language, as `--lang` spells it.
        language: &'static str,
    },
    /// A file system operation failed.
    Io {
        /// The file or directory that could not be read or written.
        path: PathBuf,
        /// The error from the operating system.
        source: io::Error,
    },
}

impl fmt::Display for OutputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InTheWay(paths) => {
                f.write_str(
                    "refusing to overwrite files that postcard-contract did not generate, or to \
                     write through a link; give the output a directory of its own, or move these \
                     away:",
                )?;
                paths.iter().try_for_each(|path| write!(f, "\n  {}", path.display()))
            }
            Self::OtherLanguage { path, language } => write!(
                f,
                "{} belongs to generated {language} code; use `--lang {language}`, or give each \
                 language a directory of its own",
                path.display()
            ),
            Self::Io { path, source } => write!(f, "{}: {source}", path.display()),
        }
    }
}

impl Error for OutputError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        if let Self::Io { source, .. } = self { Some(source) } else { None }
    }
}

pub fn io_error_at(path: &Path) -> impl FnOnce(io::Error) -> OutputError {
    let path = path.to_owned();
    |source| OutputError::Io { path, source }
}
