//! Parsers for the values of options.

/// Reads `N` whole numbers split by commas, such as `3,4`. It serves as a `value_parser`.
///
/// # Errors
/// If `text` is anything else.
pub fn parse_numbers<const N: usize>(text: &str) -> Result<[usize; N], String> {
    let parts = text.trim_matches(['(', ')', '[', ']', ' ']).split(',');
    let numbers: Option<Vec<usize>> = parts.map(|part| part.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("expected {N} whole numbers from 0 up, split by commas"))
}

/// Reads a size such as `500MiB` or `2GB`, as the `value_parser` of an option.
///
/// # Errors
/// If it is no size.
pub fn parse_size(text: &str) -> Result<usize, String> {
    let size: bytesize::ByteSize =
        text.parse().map_err(|_| "expected a size such as 500MiB or 2GB")?;
    Ok(usize::try_from(size.as_u64()).unwrap_or(usize::MAX))
}
