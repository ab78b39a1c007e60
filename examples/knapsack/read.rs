//! The first line holds the number of items and the capacity, and each further line a value and a
//! weight. A last line of 0 and 1, which is a solution, is ignored.

use statewalk_plugin::{InputError, Text};

use super::model::Item;
use super::rows::Rows;

/// The items, and the capacity.
pub fn read(text: &Text) -> Result<(Vec<Item>, u64), InputError> {
    let mut rows = Rows::new(text);
    let header = rows.read(2, "the number of items and the capacity")?;
    let (count, mut items) = (header[0] as usize, Vec::new());
    for number in 1..=count {
        let row = rows.read(2, &format!("the value and weight of item {number} of {count}"))?;
        items.push(Item { number, value: row[0], weight: row[1] });
    }
    if rows.next_line().is_some() {
        let what = format!("a 0 or 1 for each item, since the first line says {count} items");
        if rows.read(count, &what)?.iter().any(|&taken| taken > 1) {
            return Err(rows.error(&format!("expected {what}")));
        }
    }
    rows.finish().map(|()| (items, header[1]))
}
