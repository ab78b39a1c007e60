//! A picture as SVG. One cell is one unit. It is written piece by piece, since the text may be many
//! times as large as the picture.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use maud::html;

use super::{Fill, Levels, Picture};

const PIECE_COLOURS: [&str; 8] =
    ["#9ec5fe", "#ffda6a", "#c5b3e6", "#9eeaf9", "#feb272", "#efadce", "#c7d98b", "#ced4da"];
/// On larger boards, grid lines would hide the cells.
const MAX_RULED_SIDE: usize = 64;

impl Fill {
    fn colour(self) -> &'static str {
        match self {
            Self::Blank => "none",
            Self::Free => "#f6f5f0",
            Self::Wall => "#3b4252",
            Self::Route => "#dbeafe",
            Self::Start => "#86d9a4",
            Self::Goal => "#f5a3a3",
            Self::Piece(number) => PIECE_COLOURS[usize::from(number) % PIECE_COLOURS.len()],
        }
    }
}

impl Picture {
    /// The picture as an SVG document.
    pub fn to_svg(&self) -> String {
        self.svg().to_string()
    }

    pub(crate) fn svg(&self) -> impl Display {
        Svg(self)
    }

    /// Writes the SVG path of the cells that have `fill`. Unless the grid is `ruled`, each
    /// horizontal run of cells becomes one rectangle.
    fn write_outline(&self, f: &mut Formatter<'_>, fill: Fill, ruled: bool) -> fmt::Result {
        for (row, fills) in self.rows() {
            let mut column = 0;
            for run in fills.chunk_by(|left, right| !ruled && left == right) {
                let length = run.len();
                if run[0] == fill {
                    write!(f, "M{column} {row}h{length}v1h-{length}z")?;
                }
                column += length;
            }
        }
        Ok(())
    }

    fn write_links(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(r#"<path d=""#)?;
        for link in &self.links {
            let [from, to] = link.map(|(row, column)| Centre((row as f32, column as f32)));
            write!(f, "M{from}L{to}")?;
        }
        f.write_str(r##"" stroke="#adb5bd" stroke-width="0.03"></path>"##)
    }

    fn write_cells(&self, f: &mut Formatter<'_>, ruled: bool) -> fmt::Result {
        let stroke = if ruled { r##" stroke="#fff""## } else { "" };
        write!(f, r#"<g{stroke} stroke-width="0.04" shape-rendering="crispEdges">"#)?;
        // Collecting would first copy every run into a list.
        let mut fills = BTreeSet::new();
        fills.extend(self.fills.chunk_by(Fill::eq).map(|run| run[0]));
        // The expanded cells cover the ground and what the solution crosses, and nothing else.
        let is_ground = |fill: &Fill| matches!(fill, Fill::Free | Fill::Route | Fill::Piece(_));
        let (ground, above): (Vec<_>, _) = fills.into_iter().partition(is_ground);
        ground.into_iter().try_for_each(|fill| self.write_fill(f, fill, ruled))?;
        self.expanded.iter().try_for_each(|levels| write_levels(f, levels))?;
        above.into_iter().try_for_each(|fill| self.write_fill(f, fill, ruled))?;
        f.write_str("</g>")
    }

    fn write_fill(&self, f: &mut Formatter<'_>, fill: Fill, ruled: bool) -> fmt::Result {
        if fill == Fill::Blank {
            return Ok(());
        }
        write!(f, r#"<path fill="{}" d=""#, fill.colour())?;
        self.write_outline(f, fill, ruled)?;
        f.write_str(r#""></path>"#)
    }

    fn write_route(&self, f: &mut Formatter<'_>, width: f64) -> fmt::Result {
        f.write_str(r#"<polyline points=""#)?;
        for (step, &point) in self.route.iter().enumerate() {
            write!(f, "{}{}", if step == 0 { "" } else { " " }, Centre(point))?;
        }
        let (colour, opacity, width) = match self.expanded {
            Some(_) => ("#0b3bb8", 1.0, 2.0 * width),
            None => ("#2563eb", 0.6, width),
        };
        write!(
            f,
            r#"" fill="none" stroke="{colour}" stroke-opacity="{opacity}" stroke-width="{width}""#
        )?;
        f.write_str(r#" stroke-linejoin="round" stroke-linecap="round"></polyline>"#)
    }

    /// Browsers round tiny font sizes, so labels are drawn a hundred times as large.
    fn write_labels(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(r#"<g transform="scale(0.01)" font-family="sans-serif" text-anchor="middle""#)?;
        f.write_str(r##" fill="#111">"##)?;
        for (&(row, column), label) in &self.labels {
            let size = (150 / label.chars().count().max(1) as u64).clamp(8, 38);
            let (x, y) = (column as u64 * 100 + 50, row as u64 * 100 + 50 + size / 3);
            f.write_str(&html! { text x=(x) y=(y) font-size=(size) { (label) } }.into_string())?;
        }
        f.write_str("</g>")
    }
}

/// One path for each level, with a rectangle for each horizontal run of its blocks.
fn write_levels(f: &mut Formatter<'_>, levels: &Levels) -> fmt::Result {
    write!(f, r#"<g class="expanded" transform="scale({})">"#, levels.scale)?;
    for level in 1..=levels.ends.len() as u8 {
        write!(f, r#"<path fill="{}" d=""#, levels.colour(level))?;
        for (row, blocks) in levels.blocks.chunks(levels.columns.max(1)).enumerate() {
            let mut column = 0;
            for run in blocks.chunk_by(u8::eq) {
                if run[0] == level {
                    write!(f, "M{column} {row}h{0}v1h-{0}z", run.len())?;
                }
                column += run.len();
            }
        }
        f.write_str(r#""></path>"#)?;
    }
    f.write_str("</g>")
}

struct Svg<'p>(&'p Picture);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let picture @ Picture { rows, columns, route, links, .. } = self.0;
        let side = *rows.max(columns).max(&1);
        let (scale, is_ruled) = ((900.0 / side as f64).clamp(1.0, 48.0), side <= MAX_RULED_SIDE);
        let [width, height] = [columns, rows].map(|&cells| (cells as f64 * scale).round());
        f.write_str(r#"<svg xmlns="http://www.w3.org/2000/svg" role="img""#)?;
        write!(f, r#" viewBox="0 0 {columns} {rows}" width="{width}" height="{height}">"#)?;
        if !links.is_empty() {
            picture.write_links(f)?;
        }
        picture.write_cells(f, is_ruled)?;
        if !route.is_empty() {
            let is_thin = is_ruled || route.len() * 2 > picture.area();
            picture.write_route(f, if is_thin { 0.07 } else { 2.0 / scale })?;
        }
        picture.write_labels(f)?;
        f.write_str("</svg>")
    }
}

/// The middle of the cell at a row and a column.
struct Centre((f32, f32));

impl Display for Centre {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (row, column) = self.0;
        write!(f, "{},{}", column + 0.5, row + 0.5)
    }
}
