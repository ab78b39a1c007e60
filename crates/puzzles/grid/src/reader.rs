//! The Moving AI formats: `.map` and `.scen`.

use statewalk_plugin::{InputError, Record, Text};

use crate::map::MAX_SIDE;
use crate::{Grid, GridError, Map};

impl Map {
    /// Reads a Moving AI `.map` file. The header is optional, but must match the map if present.
    ///
    /// # Errors
    /// If a row is damaged, or the size is not the header's.
    pub fn from_text(text: &Text) -> Result<Self, InputError> {
        let lines = text.lines().map(|(number, line)| (number, line.trim()));
        let first_row = lines
            .clone()
            .position(|(_, line)| line.eq_ignore_ascii_case("map"))
            .map_or(0, |end| end + 1);
        // One row too many is enough to refuse the map.
        let lines: Vec<_> = lines.take(first_row + MAX_SIDE + 1).collect();
        let (header, body) = lines.split_at(first_row);
        if body.is_empty() {
            return Err(text.error(header.last().map_or(1, |line| line.0), "the map has no rows"));
        }
        let rows: Vec<&str> = body.iter().map(|&(_, row)| row).collect();
        let line_of = |y: usize| body.get(y).or(lines.last()).map_or(1, |&(number, _)| number);
        let map = Self::from_rows(&rows).map_err(|error| match error {
            GridError::Ragged { y, .. } | GridError::Terrain { point: (_, y), .. } => {
                text.error(line_of(y), error)
            }
            _ => text.error(line_of(0), error),
        })?;
        for &(number, line) in header {
            let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let found = match key.to_ascii_lowercase().as_str() {
                "type" => "octile".to_owned(),
                "height" => map.height().to_string(),
                "width" => map.width().to_string(),
                "map" => continue,
                _ => {
                    text.skip(number, "a title");
                    continue;
                }
            };
            if !value.trim().eq_ignore_ascii_case(&found) {
                return Err(text.error(
                    number,
                    format_args!("the header says {line:?}, but the map's {key} is {found}"),
                ));
            }
        }
        Ok(map)
    }

    /// Reads a Moving AI `.scen` file for this map: each query with its stated length.
    ///
    /// # Errors
    /// If a row is damaged, or is for a map of another size.
    pub fn scenarios(&self, text: &Text) -> Result<Vec<(Grid, f64)>, InputError> {
        self.scenarios_on(text, None)
    }

    /// It also warns of the first row that names a map other than the one in `file`.
    pub(crate) fn scenarios_on(
        &self,
        text: &Text,
        mut file: Option<&str>,
    ) -> Result<Vec<(Grid, f64)>, InputError> {
        let mut queries = Vec::new();
        for record in text.records() {
            let Record { line, fields, .. } = record?;
            let words: Vec<_> = fields.iter().flat_map(|field| field.split_whitespace()).collect();
            match words[..] {
                [key, version]
                    if key.eq_ignore_ascii_case("version") && version.parse() != Ok(1.0) =>
                {
                    return Err(text.error(
                        line,
                        format_args!("version {version} is unknown; only version 1 is read"),
                    ));
                }
                [key, _] if key.eq_ignore_ascii_case("version") => {}
                _ if queries.is_empty()
                    && words.iter().filter(|word| word.parse::<f64>().is_ok()).count() < 3 =>
                {
                    text.skip(line, "a title");
                }
                _ => {
                    queries.push(self.scenario(&words).map_err(|cause| text.error(line, cause))?);
                    let named = words[1..words.len() - 7].join(" ");
                    if let Some(file) = file.take_if(|file| stem(file) != stem(&named)) {
                        text.warn(
                            line,
                            format_args!(
                                "the scenario is for the map {named:?}, but the map is {file:?}"
                            ),
                        );
                    }
                }
            }
        }
        if queries.is_empty() { Err(text.error(1, "found no scenario")) } else { Ok(queries) }
    }

    fn scenario(&self, words: &[&str]) -> Result<(Grid, f64), String> {
        // The map's name may have spaces, so the numbers are counted from the end.
        let Some(&[width, height, start_x, start_y, x, y, length]) =
            words.get(2..).and_then(<[_]>::last_chunk)
        else {
            return Err(
                "expected bucket, map, width, height, start x, start y, goal x, goal y and length"
                    .to_owned(),
            );
        };
        let whole = |word: &str| {
            word.parse::<usize>().map_err(|_| format!("{word:?} is no whole number from 0 up"))
        };
        if (whole(width)?, whole(height)?) != (self.width(), self.height()) {
            let (map_width, map_height) = (self.width(), self.height());
            return Err(format!(
                "the scenario is for a map of {width} by {height}, but this one is {map_width} by {map_height}"
            ));
        }
        let stated =
            length.replace(',', ".").parse().ok().filter(|length: &f64| length.is_finite());
        let grid = Grid::new(self, (whole(start_x)?, whole(start_y)?), (whole(x)?, whole(y)?));
        Ok((
            grid.map_err(|error| error.to_string())?,
            stated.ok_or_else(|| format!("{length:?} is no length"))?,
        ))
    }
}

/// A map's name without its folders and its extension.
fn stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
    name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).to_owned()
}

/// Whether `text` has the header of a Moving AI map.
pub(crate) fn has_header(text: &Text) -> bool {
    text.lines().take(20).any(|(_, line)| line.trim().eq_ignore_ascii_case("map"))
}
