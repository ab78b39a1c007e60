//! The one reader that all puzzles share.

mod board;
mod brackets;
mod forms;
mod literal;
mod plain;
mod records;
mod row;
mod size;
mod text;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

pub use board::{Board, free_or_wall};
pub use records::Record;
pub use text::Text;

use crate::TableBuilder;
use crate::remarks::Remarks;

/// What is wrong with the input. It ends the program with status 2.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

impl InputError {
    /// An error in no particular file. [`Text::error`] makes one that says where.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

/// The INPUT on the command line.
#[derive(Debug)]
pub struct Input {
    argument: PathBuf,
    opened: RefCell<Vec<PathBuf>>,
    /// While the input is read several times, the texts so far. A pipe can be read only once.
    pub(crate) kept: Option<RefCell<HashMap<PathBuf, Text>>>,
    pub(crate) table_builder: TableBuilder,
    pub(crate) remarks: Remarks,
}

impl Input {
    /// The input that `argument` names; `-` is standard input.
    pub fn new(argument: impl Into<PathBuf>) -> Self {
        Self {
            argument: argument.into(),
            opened: RefCell::default(),
            kept: None,
            table_builder: TableBuilder::default(),
            remarks: Remarks::default(),
        }
    }

    /// The threads, the limits and the progress line for building a heuristic's tables.
    pub fn table_builder(&self) -> &TableBuilder {
        &self.table_builder
    }

    /// The argument as typed, for puzzles whose instance is a word or a number.
    pub fn argument(&self) -> String {
        self.argument.to_string_lossy().into_owned()
    }

    /// The contents of the file that the argument names.
    ///
    /// # Errors
    /// If it cannot be read, is too large, or is not text.
    pub fn text(&self) -> Result<Text, InputError> {
        self.text_of(&self.argument)
    }

    /// The contents of a file that an option names. Like INPUT, it is safe from being overwritten
    /// by an output option.
    ///
    /// # Errors
    /// As for [`text`](Self::text).
    pub fn text_of(&self, path: &Path) -> Result<Text, InputError> {
        self.opened.borrow_mut().push(path.to_owned());
        let read = || Ok(Text { remarks: self.remarks.clone(), ..Text::read(path)? });
        let Some(kept) = &self.kept else { return read() };
        let mut kept = kept.borrow_mut();
        let text = kept.get(path).cloned().map_or_else(read, Ok)?;
        Ok(kept.entry(path.to_owned()).or_insert(text).clone())
    }

    pub(crate) fn has_opened(&self, path: &Path) -> bool {
        let is_same = |opened: &PathBuf| same_file::is_same_file(opened, path).unwrap_or(false);
        self.opened.borrow().iter().any(is_same)
    }
}
