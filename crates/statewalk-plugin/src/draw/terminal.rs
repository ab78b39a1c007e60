//! A picture as text.

use std::fmt;

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::{Fill, Picture, PictureBudget};

/// For a picture that exceeds either of these, only the size is printed.
const MAX_WIDTH: usize = 200;
const MAX_ROWS: usize = 120;
/// Text leaves lines out, so the number of cells bounds its memory too.
pub(crate) const TEXT_BUDGET: PictureBudget =
    PictureBudget { cells: MAX_WIDTH * MAX_ROWS, has_lines: false, ..PictureBudget::UNLIMITED };

impl Fill {
    fn glyph(self) -> &'static str {
        match self {
            Self::Blank => " ",
            Self::Free => ".",
            Self::Wall => "#",
            Self::Route => "*",
            Self::Start => "S",
            Self::Goal => "G",
            Self::Piece(_) => "o",
        }
    }

    fn style(self) -> Style {
        use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
        match self {
            Self::Blank | Self::Wall => Style::new(),
            Self::Free => Style::new().dimmed(),
            Self::Route => Cyan.on_default(),
            Self::Start => Green.on_default().bold(),
            Self::Goal => Red.on_default().bold(),
            Self::Piece(number) => {
                [Blue, Yellow, Magenta, Cyan][usize::from(number) % 4].on_default()
            }
        }
    }
}

/// The alternate form, `{:#}`, adds colour.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.labels.values().map(|label| display_width(label)).fold(1, usize::max);
        let gap = usize::from(width > 1 || self.columns <= MAX_WIDTH / 4);
        if self.is_omitted || self.rows > MAX_ROWS || self.columns > MAX_WIDTH / (width + gap) {
            return writeln!(f, "({}x{} is too large to draw as text)", self.rows, self.columns);
        }
        for (row, fills) in self.rows() {
            for (column, fill) in fills.iter().enumerate() {
                let text = self.labels.get(&(row, column)).map_or(fill.glyph(), String::as_str);
                let padding = width - display_width(text) + if column > 0 { gap } else { 0 };
                let style = if f.alternate() { fill.style() } else { Style::new() };
                write!(f, "{:padding$}{style}{text}{style:#}", "")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
