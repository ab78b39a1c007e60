//! A file that an option asks for.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use crate::{Input, InputError};

/// An output path. It is checked before the search, so that a typing error loses no work, but the
/// file is not changed until there is something to write.
pub(super) struct OutputFile(PathBuf);

impl OutputFile {
    pub fn check(path: Option<PathBuf>, input: &Input) -> Result<Option<Self>, InputError> {
        let Some(file) = path.map(Self) else { return Ok(None) };
        if input.has_opened(&file.0) {
            return Err(file.refusal("it is an input"));
        }
        let probe = match fs::symlink_metadata(&file.0) {
            Ok(_) if file.0.is_file() || file.0.is_dir() => {
                OpenOptions::new().append(true).open(&file.0).map(drop)
            }
            // Do not probe a pipe: opening and closing it would give its reader an end of file.
            Ok(_) => Ok(()),
            Err(_) => File::create_new(&file.0).and_then(|_| fs::remove_file(&file.0)),
        };
        probe.map_err(|error| file.refusal(error))?;
        Ok(Some(file))
    }

    pub fn write(
        &self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), InputError> {
        let written = File::create(&self.0).map(BufWriter::new).and_then(|mut out| {
            content(&mut out)?;
            out.flush()
        });
        written.map_err(|error| self.refusal(error))
    }

    fn refusal(&self, cause: impl std::fmt::Display) -> InputError {
        InputError::new(format_args!("cannot write {}: {cause}", self.0.display()))
    }
}
