//! What a reader says about its input: what it took the file to be, and where it is unsure.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Text;

/// More lines than this are only counted.
const MAX_NAMED_LINES: usize = 4;
const MAX_WARNINGS: usize = 10;

/// The remarks on every file of one input. A remark that is made twice counts once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks(Arc<Mutex<Said>>);

#[derive(Debug, Default)]
struct Said {
    files: Vec<Reading>,
    warnings: Vec<String>,
}

#[derive(Debug)]
struct Reading {
    file: String,
    notes: Vec<String>,
    /// For each kind of line that was skipped, their numbers.
    skipped: Vec<(String, BTreeSet<usize>)>,
}

impl Text {
    /// Says what this text was read as, such as "12 edges, one-way". A command prints all notes as one
    /// line of its text output, if the text comes from an [`Input`](crate::Input).
    pub fn note(&self, reading: impl Display) {
        add_once(&mut self.remarks.said().reading(&self.name).notes, reading.to_string());
    }

    /// Notes that `line` was left out because it is of this `kind`, such as "a title".
    pub fn skip(&self, line: usize, kind: &str) {
        let mut said = self.remarks.said();
        let skipped = &mut said.reading(&self.name).skipped;
        match skipped.iter_mut().find(|(known, _)| known == kind) {
            Some((_, lines)) => drop(lines.insert(line)),
            None => skipped.push((kind.to_owned(), [line].into())),
        }
    }

    /// Says on standard error that `line` could be read in another way. Name the option that settles it.
    pub fn warn(&self, line: usize, doubt: impl Display) {
        let warnings = &mut self.remarks.said().warnings;
        if warnings.len() <= MAX_WARNINGS {
            add_once(warnings, format!("warning: {}", self.error(line, doubt)));
        }
    }
}

fn add_once(list: &mut Vec<String>, item: String) {
    list.extend((!list.contains(&item)).then_some(item));
}

impl Said {
    fn reading(&mut self, file: &str) -> &mut Reading {
        let at = self.files.iter().position(|known| known.file == file).unwrap_or_else(|| {
            self.files.push(Reading { file: file.into(), notes: Vec::new(), skipped: Vec::new() });
            self.files.len() - 1
        });
        &mut self.files[at]
    }
}

impl Remarks {
    fn said(&self) -> MutexGuard<'_, Said> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.said().warnings.clone();
        if let Some(last) = warnings.get_mut(MAX_WARNINGS) {
            *last = "warning: there are more such doubts".to_owned();
        }
        warnings
    }

    /// What was read, in one line.
    pub fn summary(&self) -> Option<String> {
        let skipped = |(kind, lines): &(String, BTreeSet<usize>)| {
            let numbers = lines.iter().take(MAX_NAMED_LINES).map(usize::to_string);
            let numbers = Vec::from_iter(numbers).join(", ");
            match lines.len() {
                1 => format!("skipped line {numbers} as {kind}"),
                ..=MAX_NAMED_LINES => format!("skipped lines {numbers}, each as {kind}"),
                count => format!("skipped {count} lines ({numbers}, ..), each as {kind}"),
            }
        };
        let sentence = |reading: &Reading| {
            let parts = reading.notes.iter().cloned().chain(reading.skipped.iter().map(skipped));
            format!("Read {}: {}.", reading.file, Vec::from_iter(parts).join("; "))
        };
        let sentences = Vec::from_iter(self.said().files.iter().map(sentence));
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
