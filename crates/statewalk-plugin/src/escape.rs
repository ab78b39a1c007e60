//! Makes text from the input safe to print.

/// Escapes the control characters and direction overrides in `text`, so that it cannot alter a
/// terminal or a page.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders || matches!(character, '\u{fffe}' | '\u{ffff}') {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}
