//! Edge lists that are no plain tables, turned into the records of one.

use statewalk_plugin::{InputError, Text};

use super::Weight;

/// Titles and a header are looked for in this many lines at the top.
pub(super) const MAX_LEADING_LINES: usize = 10;

/// A line of a table. `Record` can be made only by its own crate.
pub(super) type Row = (usize, Vec<String>);

const FORWARD: [&str; 4] = ["->", "-->", "=>", "→"];
const BOTH_WAYS: [&str; 6] = ["--", "-", "<->", "<-->", "<=>", "↔"];

pub(super) fn has_arrow(fields: &[String]) -> bool {
    matches!(fields, [_, arrow, _, ..] if FORWARD.iter().chain(&BOTH_WAYS).chain(&["<-"]).any(|known| known == arrow))
}

/// Takes the arrow out of `a -> b`, and returns whether it points both ways.
pub(super) fn remove_arrow(fields: &mut Vec<String>) -> Result<bool, String> {
    if !has_arrow(fields) {
        return Err("expected an arrow between the nodes, as on the other lines".to_owned());
    }
    let arrow = fields.remove(1);
    if arrow == "<-" {
        fields.swap(0, 1);
    }
    Ok(BOTH_WAYS.contains(&arrow.as_str()))
}

/// Lines such as `a->b 2` or `a -> b;`, which the reader of tables would split wrongly. `None` if there are none.
pub(super) fn tight_arrows(text: &Text) -> Option<Vec<Row>> {
    const ARROWS: [&str; 10] = ["<-->", "<->", "<=>", "-->", "->", "=>", "<-", "→", "↔", " -- "];
    let parts = |line: &str| {
        let line = line.trim().trim_end_matches(';');
        let (arrow, (from, rest)) =
            ARROWS.iter().find_map(|arrow| Some((arrow.trim(), line.split_once(arrow)?)))?;
        let (to, cost) = rest
            .trim()
            .rsplit_once([' ', '\t', ':'])
            .filter(|(_, cost)| Weight::is_number(cost))
            .unwrap_or((rest, ""));
        let fields = [from, arrow, to.trim().trim_end_matches(':'), cost]
            .map(|field| field.trim().trim_matches('"').to_owned());
        (!line.contains([',', ';']))
            .then(|| Vec::from_iter(fields.into_iter().filter(|field| !field.is_empty())))
    };
    let is_tight = |line: &str| {
        line.trim_end().ends_with(';')
            || !has_arrow(&Vec::from_iter(line.split_whitespace().map(str::to_owned)))
    };
    let top =
        text.lines().take(MAX_LEADING_LINES).filter(|(_, line)| !line.starts_with(['#', '/']));
    let arrowed = top.clone().filter(|(_, line)| parts(line).is_some());
    if 2 * arrowed.clone().count() < top.count() || !arrowed.clone().any(|(_, line)| is_tight(line))
    {
        return None;
    }
    let row = |(number, line): (usize, &str)| {
        if line.starts_with("# ") || line.starts_with("//") {
            text.skip(number, "a comment");
            return None;
        }
        Some((number, parts(line).unwrap_or_else(|| vec![line.trim().to_owned()])))
    };
    Some(text.lines().filter_map(row).collect())
}

/// networkx's `a b {'weight': 2}`, as a header and its rows. `None` if the text is not of that form.
pub(super) fn networkx(text: &Text) -> Option<Result<Vec<Row>, InputError>> {
    let lines = text.lines().map(|(number, line)| (number, line.trim()));
    let is_edge = |line: &str| line.ends_with("{}") || line.ends_with('}') && line.contains("{'");
    let (first, _) = lines.clone().take(MAX_LEADING_LINES).find(|line| is_edge(line.1))?;
    let mut rows = vec![(first, vec!["from".to_owned(), "to".to_owned()])];
    for (line, content) in lines {
        if content.starts_with('#') || line < first && !content.contains('{') {
            text.skip(line, if content.starts_with('#') { "a comment" } else { "a title" });
            continue;
        }
        let parts = content.strip_suffix('}').and_then(|open| open.split_once('{'));
        let (nodes, attributes) = parts.unwrap_or((content, ""));
        let mut fields = Vec::from_iter(split(nodes, " \t,;").map(str::to_owned));
        if fields.len() != 2 || parts.is_none() {
            return Some(Err(text.error(line, "expected two nodes and their {attributes}")));
        }
        for (key, value) in split(attributes, ",").filter_map(|item| item.split_once(':')) {
            let (headings, key) = (&mut rows[0].1, key.trim_matches(['\'', '"', ' ']));
            let column = headings[2..].iter().position(|known| known == key).map_or_else(
                || {
                    headings.push(key.to_owned());
                    headings.len() - 1
                },
                |column| column + 2,
            );
            // NumPy writes a number as `np.float64(2.5)`.
            let value = value
                .trim()
                .strip_prefix("np.")
                .and_then(|call| call.split(['(', ')']).nth(1))
                .unwrap_or(value);
            fields.resize(fields.len().max(column + 1), String::new());
            fields[column] = value.trim_matches(['\'', '"', ' ']).to_owned();
        }
        rows.push((line, fields));
    }
    Some(Ok(rows))
}

/// Splits Python's text at the `separators` that stand outside quotes and brackets, such as those of a node `(0, 1)`.
fn split<'t>(text: &'t str, separators: &'t str) -> impl Iterator<Item = &'t str> {
    let (mut depth, mut quote, mut previous) = (0_isize, None, ' ');
    let separates = move |mark: char| {
        let before = std::mem::replace(&mut previous, mark);
        match quote {
            Some(open) => quote = quote.filter(|_| mark != open || before == '\\'),
            // An apostrophe inside a name opens nothing.
            None if "'\"".contains(mark) && !before.is_alphanumeric() => quote = Some(mark),
            None => depth += isize::from("([{".contains(mark)) - isize::from(")]}".contains(mark)),
        }
        depth == 0 && quote.is_none() && separators.contains(mark)
    };
    text.split(separates).filter(|part| !part.is_empty())
}
