//! A picture as SVG. One cell is one unit.

use std::collections::BTreeMap;

use maud::html;

use super::{Fill, Picture};

const PIECE_COLOURS: [&str; 8] =
    ["#9ec5fe", "#ffda6a", "#c5b3e6", "#9eeaf9", "#feb272", "#efadce", "#c7d98b", "#ced4da"];
/// On larger boards, lines between the cells would drown them.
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
        let side = self.rows.max(self.columns).max(1);
        let scale = (900.0 / side as f64).clamp(1.0, 48.0);
        let point = |(row, column): (f32, f32)| format!("{},{}", column + 0.5, row + 0.5);
        let centre = |(row, column): (usize, usize)| point((row as f32, column as f32));
        let route: Vec<_> = self.route.iter().copied().map(point).collect();
        let links: String = self
            .links
            .iter()
            .map(|&[from, to]| format!("M{}L{}", centre(from), centre(to)))
            .collect();
        let is_ruled = side <= MAX_RULED_SIDE;
        let line_width = if is_ruled || route.len() * 2 > self.area() { 0.07 } else { 2.0 / scale };
        html! {
            svg xmlns="http://www.w3.org/2000/svg" role="img"
                viewBox={ "0 0 " (self.columns) " " (self.rows) }
                width=((self.columns as f64 * scale).round()) height=((self.rows as f64 * scale).round()) {
                @if !links.is_empty() {
                    path d=(links) stroke="#adb5bd" stroke-width="0.03" {}
                }
                g stroke=[is_ruled.then_some("#fff")] stroke-width="0.04" shape-rendering="crispEdges" {
                    @for (fill, outline) in self.outlines(is_ruled) {
                        path fill=(fill.colour()) d=(outline) {}
                    }
                }
                @if !route.is_empty() {
                    polyline points=(route.join(" ")) fill="none" stroke="#2563eb" stroke-opacity="0.6"
                        stroke-width=(line_width) stroke-linejoin="round" stroke-linecap="round" {}
                }
                // Browsers round tiny font sizes, so labels are drawn a hundred times as large.
                g transform="scale(0.01)" font-family="sans-serif" text-anchor="middle" fill="#111" {
                    @for (&(row, column), label) in &self.labels {
                        @let size = (150 / label.chars().count().max(1)).clamp(8, 38);
                        text x=(column * 100 + 50) y=(row * 100 + 50 + size / 3) font-size=(size) { (label) }
                    }
                }
            }
        }
        .into_string()
    }

    /// For each fill, the path around its cells. Unless they are `ruled`, runs of cells merge.
    fn outlines(&self, ruled: bool) -> BTreeMap<Fill, String> {
        let mut outlines: BTreeMap<Fill, String> = BTreeMap::new();
        for (row, fills) in self.rows() {
            let mut column = 0;
            for run in fills.chunk_by(|left, right| !ruled && left == right) {
                let length = run.len();
                *outlines.entry(run[0]).or_default() +=
                    &format!("M{column} {row}h{length}v1h-{length}z");
                column += length;
            }
        }
        outlines.remove(&Fill::Blank);
        outlines
    }
}
