//! Knuth's DLX format.

use std::collections::HashMap;

use statewalk_plugin::{InputError, Text};

use crate::cover::Look;
use crate::{CoverError, ExactCover};

pub(super) fn read(text: &Text) -> Result<ExactCover, InputError> {
    let mut lines = text.lines().filter(|(_, line)| !line.trim_start().starts_with('|'));
    let (first, header) = lines.next().ok_or_else(|| text.file_error("it has no line of items"))?;
    let (names, primary) = read_items(header).map_err(|cause| text.error(first, cause))?;
    let mut numbers = HashMap::new();
    if let Some(name) =
        (0..).zip(&names).find_map(|(item, &name)| numbers.insert(name, item).map(|_| name))
    {
        return Err(text.error(first, format_args!("the item {name:?} is listed twice")));
    }
    let (mut options, mut option_lines) = (Vec::new(), Vec::new());
    for (number, line) in lines {
        let item = |name: &str| {
            numbers.get(name).copied().ok_or_else(|| text.error(number, unknown(name, first)))
        };
        let option = line.split_whitespace().map(item).collect::<Result<Vec<usize>, _>>()?;
        if option.iter().all(|&item| item >= primary) {
            text.warn(number, "this option has no primary item, so it is never chosen");
        }
        options.push(option);
        option_lines.push(number);
    }
    let (secondary, count) = (names.len() - primary, options.len());
    let cover = ExactCover::new(primary, secondary, options).map_err(|error| match error {
        CoverError::RepeatedItem { option, item } => text.error(
            option_lines[option],
            format_args!("this option has the item {:?} twice", names[item]),
        ),
        error => text.file_error(error),
    })?;
    text.note(format_args!("{primary} primary and {secondary} secondary items, {count} options"));
    Ok(ExactCover { look: Look::Items(names.into_iter().map(str::to_owned).collect()), ..cover })
}

/// The names, and how many of them are primary.
fn read_items(header: &str) -> Result<(Vec<&str>, usize), String> {
    let mut names = Vec::from_iter(header.split_whitespace());
    let primary = names.iter().position(|&name| name == "|").unwrap_or(names.len());
    names.drain(primary..names.len().min(primary + 1));
    match names.iter().find(|name| name.contains(['|', ':'])) {
        None => Ok((names, primary)),
        Some(&"|") => Err("there is more than one | among the items".to_owned()),
        Some(name) if name.contains('|') => Err(format!(
            "{name:?} gives an item a multiplicity, which is not supported; the | before the secondary items needs a space on each side"
        )),
        Some(name) => Err(format!("the item {name:?} has a colon, which stands for a colour")),
    }
}

fn unknown(name: &str, header: usize) -> String {
    match name.contains(':') {
        true => format!("{name:?} gives an item a colour, and colours are not supported"),
        false => format!("{name:?} is not among the items on line {header}"),
    }
}
