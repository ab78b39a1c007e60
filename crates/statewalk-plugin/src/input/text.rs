//! From bytes to lines.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::InputError;
use crate::remarks::Remarks;

/// Takes a number of rows and of columns, and fails with a message if the puzzle allows no board
/// that large.
pub(super) type SizeCheck = fn(usize, usize) -> Result<(), String>;

const MAX_BYTES: u64 = 512 << 20;

/// A file's contents, whatever its encoding and line endings.
#[derive(Clone, Debug)]
pub struct Text {
    pub(crate) name: String,
    /// Shared, so that a clone costs nothing.
    pub(super) content: Arc<String>,
    pub(super) first_line: usize,
    pub(super) size_check: Option<SizeCheck>,
    pub(crate) remarks: Remarks,
}

impl Text {
    /// Text that errors will call `name`.
    pub fn new(name: impl Into<String>, content: impl Into<String>) -> Self {
        let mut content = content.into();
        if content.contains('\r') {
            content = content.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        }
        if !content.is_ascii() || content.ends_with('\x1a') {
            // Byte order marks, zero-width spaces, direction marks and DOS's end of file.
            let invisible = ['\u{feff}', '\u{200b}', '\u{2060}', '\u{200e}', '\u{200f}', '\x1a'];
            for mark in invisible {
                if content.contains(mark) {
                    content = content.replace(mark, "");
                }
            }
        }
        let (name, content) = (name.into(), Arc::new(content));
        Self { name, content, first_line: 1, size_check: None, remarks: Remarks::default() }
    }

    /// Reads UTF-8, UTF-16 or Windows-1252. The path `-` is standard input.
    ///
    /// # Errors
    /// If the file cannot be read, has more than 512 MiB, or is not well-formed text.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        let is_stdin = path.as_os_str() == "-";
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let from_file = |file: File| read_all(&file, file.metadata()?.len());
        let bytes =
            if is_stdin { read_all(io::stdin(), 0) } else { File::open(path).and_then(from_file) };
        let bytes = bytes.map_err(|cause| InputError::new(format_args!("{name}: {cause}")))?;
        // A byte order mark overrides this.
        let unmarked = match bytes[..] {
            [0, ..] => UTF_16BE,
            [_, 0, ..] => UTF_16LE,
            _ if str::from_utf8(&bytes).is_ok() => UTF_8,
            _ => WINDOWS_1252,
        };
        let (content, encoding, is_malformed) = unmarked.decode(&bytes);
        let text = match content {
            Cow::Owned(content) => Self::new(name, content),
            Cow::Borrowed(_) => Self::new(name, String::from_utf8(bytes).map_err(InputError::new)?),
        };
        let line_of =
            |mark| Some(text.content[..text.content.find(mark)?].matches('\n').count() + 1);
        if let Some(line) = line_of('\0') {
            return Err(text.error(line, "not a text file; save it as plain text or CSV"));
        }
        match is_malformed.then(|| line_of(char::REPLACEMENT_CHARACTER)).flatten() {
            Some(line) => Err(text.error(line, format_args!("not valid {}", encoding.name()))),
            None => Ok(text),
        }
    }

    /// All of it, with `\n` for every line ending and without invisible marks.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The lines with their numbers, counted from one. Code fences are skipped, as are lines that
    /// hold only spaces and separators; [`blocks`](Self::blocks) keeps apart what those divide.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let is_filler = |character: char| character.is_whitespace() || ",;\"".contains(character);
        (self.first_line..)
            .zip(self.content.lines())
            .filter(move |(_, line)| !line.chars().all(is_filler) && !line.starts_with("```"))
    }

    /// The parts between blank lines, such as the levels in one file. Each keeps its line numbers.
    ///
    /// ```
    /// let text = statewalk_plugin::Text::new("levels", "#@$.#\n\n\n #.$@#\n #####\n");
    /// let levels = Vec::from_iter(text.blocks());
    /// assert_eq!(levels[1].as_str(), " #.$@#\n #####");
    /// assert_eq!(levels[1].lines().next(), Some((4, " #.$@#")));
    /// ```
    pub fn blocks(&self) -> impl Iterator<Item = Self> {
        let mut lines = self.lines().peekable();
        std::iter::from_fn(move || {
            let (first_line, mut content) = lines.next().map(|(at, line)| (at, vec![line]))?;
            while let Some((_, line)) = lines.next_if(|line| line.0 == first_line + content.len()) {
                content.push(line);
            }
            Some(Self { content: content.join("\n").into(), first_line, ..self.clone() })
        })
    }

    /// The same file with each `mark` replaced, so that a reader can turn its own separators into usual ones.
    #[doc(hidden)]
    #[must_use]
    pub fn replacing(&self, mark: char, replacement: &str) -> Self {
        Self { content: self.content.replace(mark, replacement).into(), ..self.clone() }
    }

    /// An error that names this file and `line`.
    pub fn error(&self, line: usize, cause: impl Display) -> InputError {
        InputError::new(format_args!("{}, line {line}: {cause}", self.name))
    }

    /// An error about this file as a whole.
    pub fn file_error(&self, cause: impl Display) -> InputError {
        InputError::new(format_args!("{}: {cause}", self.name))
    }

    /// Where `line`, which is one of the `lines`, begins.
    pub(super) fn offset_of(&self, line: &str) -> usize {
        line.as_ptr().addr() - self.content.as_ptr().addr()
    }
}

fn read_all(source: impl Read, known_size: u64) -> io::Result<Vec<u8>> {
    let (mut source, mut bytes) = (source.take(MAX_BYTES + 1), Vec::new());
    if known_size > MAX_BYTES || source.read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

/// The start of `text` in quotes, for a message.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
