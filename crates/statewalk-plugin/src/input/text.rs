//! From bytes to lines.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::InputError;

/// Takes a number of rows and of columns, and fails with a message if the puzzle allows no board
/// that large.
pub(super) type SizeCheck = fn(usize, usize) -> Result<(), String>;

const MAX_BYTES: u64 = 512 << 20;
/// How much of a file decides whether it is UTF-16 without a byte order mark.
const SNIFFED_BYTES: usize = 4096;

/// A file's contents, whatever its encoding and line endings.
#[derive(Clone, Debug)]
pub struct Text {
    pub(super) name: String,
    /// Shared, so that a clone costs nothing.
    pub(super) content: Arc<String>,
    pub(super) size_check: Option<SizeCheck>,
}

impl Text {
    /// Text that errors will call `name`.
    pub fn new(name: impl Into<String>, content: impl Into<String>) -> Self {
        let mut content = content.into();
        if content.contains('\r') {
            content = with_newlines(content);
        }
        if !content.is_ascii() || content.ends_with('\x1a') {
            // Byte order marks, zero-width spaces, direction marks and DOS's end of file.
            let invisible = ['\u{feff}', '\u{200b}', '\u{2060}', '\u{200e}', '\u{200f}', '\x1a'];
            content.retain(|character| !invisible.contains(&character));
        }
        Self { name: name.into(), content: Arc::new(content), size_check: None }
    }

    /// Reads UTF-8, UTF-16 or Windows-1252. The path `-` is standard input.
    ///
    /// # Errors
    /// If the file cannot be read, has more than 512 MiB, or is not text.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        let is_stdin = path.as_os_str() == "-";
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let bytes = if is_stdin { read_all(io::stdin()) } else { read_file(path) };
        match bytes.and_then(decode) {
            Ok(content) => Ok(Self::new(name, content)),
            Err(cause) => Err(InputError::new(format_args!("{name}: {cause}"))),
        }
    }

    /// The lines with their numbers, counted from one. Code fences are skipped, as are lines that
    /// hold only spaces and separators.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let is_filler = |character: char| character.is_whitespace() || ",;\"".contains(character);
        (1..)
            .zip(self.content.lines())
            .filter(move |(_, line)| !line.chars().all(is_filler) && !line.starts_with("```"))
    }

    /// An error that names this file and `line`.
    pub fn error(&self, line: usize, cause: impl Display) -> InputError {
        InputError::new(format_args!("{}, line {line}: {cause}", self.name))
    }

    /// An error about this file as a whole.
    pub fn file_error(&self, cause: impl Display) -> InputError {
        InputError::new(format_args!("{}: {cause}", self.name))
    }
}

/// Turns `\r\r\n`, `\r\n` and `\r` into `\n`, in place, since a file may be too large to copy.
fn with_newlines(content: String) -> String {
    let (mut bytes, mut read, mut written) = (content.into_bytes(), 0, 0);
    while read < bytes.len() {
        let (byte, length) = match bytes[read..] {
            [b'\r', b'\r', b'\n', ..] => (b'\n', 3),
            [b'\r', b'\n', ..] => (b'\n', 2),
            [b'\r', ..] => (b'\n', 1),
            _ => (bytes[read], 1),
        };
        bytes[written] = byte;
        (read, written) = (read + length, written + 1);
    }
    bytes.truncate(written);
    String::from_utf8(bytes).expect("only ASCII bytes were changed")
}

fn too_large() -> io::Error {
    io::Error::other(format!("larger than the limit of {} MiB", MAX_BYTES >> 20))
}

fn not_text() -> io::Error {
    io::Error::other("not a text file; save it as plain text or CSV")
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES { Err(too_large()) } else { read_all(file) }
}

fn read_all(source: impl Read) -> io::Result<Vec<u8>> {
    let (mut source, mut bytes) = (source.take(MAX_BYTES + 1), Vec::new());
    (&mut source).take(SNIFFED_BYTES as u64).read_to_end(&mut bytes)?;
    if bytes.windows(3).any(|window| window == [0; 3]) {
        return Err(not_text());
    }
    source.read_to_end(&mut bytes)?;
    if source.limit() == 0 { Err(too_large()) } else { Ok(bytes) }
}

fn decode(bytes: Vec<u8>) -> io::Result<String> {
    let head = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    let zeros =
        |first: usize| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let encoding = match Encoding::for_bom(head) {
        Some((encoding, _)) => encoding,
        None if zeros(1) > head.len() / 8 => UTF_16LE,
        None if zeros(0) > head.len() / 8 => UTF_16BE,
        None => UTF_8,
    };
    let content = if encoding == UTF_8 {
        String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned())
    } else {
        let content = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        content.ok_or_else(|| io::Error::other("damaged UTF-16 text"))?.into_owned()
    };
    if content.contains('\0') { Err(not_text()) } else { Ok(content) }
}

/// The start of `text` in quotes, for a message.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
