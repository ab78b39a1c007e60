//! The first line holds the number of places. A square of travel times follows, and then each place's
//! earliest and latest arrival.

use statewalk_plugin::{InputError, Text};

use super::rows::Rows;

pub struct Places {
    pub travel: Vec<Vec<u64>>,
    pub windows: Vec<(u64, u64)>,
}

pub fn read(text: &Text) -> Result<Places, InputError> {
    let mut rows = Rows::new(text);
    let count = rows.read(1, "the number of places")?[0] as usize;
    if !(1..=128).contains(&count) {
        return Err(rows.error(&format!("this model takes 1 to 128 places, not {count}")));
    }
    let mut places = Places { travel: Vec::new(), windows: Vec::new() };
    for place in 0..count {
        places.travel.push(rows.read(count, &format!("the travel times from place {place}"))?);
    }
    for place in 0..count {
        let row = rows.read(2, &format!("the earliest and latest arrival at place {place}"))?;
        if row[0] > row[1] {
            return Err(rows.error("this window closes before it opens"));
        }
        places.windows.push((row[0], row[1]));
    }
    rows.finish().map(|()| places)
}
