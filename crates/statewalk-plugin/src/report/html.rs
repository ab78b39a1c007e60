//! A comparison as one page that needs no other file.

use std::io::{self, Write};
use std::ops::Range;

use maud::{DOCTYPE, PreEscaped, html};

use super::plot::plot;
use super::results::Field;
use super::{Results, Row, Steppers};

/// Writes piece by piece, since the page is several times as large as the results.
pub(crate) fn write_html(
    out: &mut dyn Write,
    results: &Results,
    solutions: Steppers,
) -> io::Result<()> {
    let head = html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "Strategies on " (results.title) }
            link rel="icon" href="data:,";
            style { (PreEscaped(include_str!("page.css"))) }
        }
    };
    let introduction = html! {
        h1 { "Strategies on " (results.title) }
        p { "Limits for each search: " (results.limits) ". Click a heading to sort." }
        @for conflict in &results.disagreements {
            p.alarm role="alert" { "DISAGREEMENT on instance " (conflict) }
        }
    };
    write!(out, r#"{}<html lang="en">{}<body>{}"#, DOCTYPE.0, head.0, introduction.0)?;
    if results.instances > 1 {
        write!(out, "<h2>Summary of {} instances</h2>", results.instances)?;
        write_table(out, "summary", &Results::SUMMARY_HEADER, 1..8, results.summary())?;
    }
    write!(out, "<h2>Every search</h2>")?;
    let header: Vec<_> = std::iter::once("instance").chain(Row::header(&results.rows)).collect();
    let rows = results
        .rows
        .iter()
        .map(|row| std::iter::once(Field::text(&row.instance)).chain(row.fields()));
    write_table(out, "searches", &header, Row::NUMERIC.start + 1..Row::NUMERIC.end + 1, rows)?;
    let over_time = html! {
        h2 { "Instances decided over time" }
        p { "How many instances each strategy solves, or proves unsolvable, if each may take this long." }
        (plot(results))
    };
    write!(out, "{}", over_time.0)?;
    solutions.write(out)?;
    write!(out, "<script>{}</script></body></html>", include_str!("page.js"))
}

fn write_table(
    out: &mut dyn Write,
    id: &str,
    header: &[&str],
    numeric: Range<usize>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = Field>>,
) -> io::Result<()> {
    let head = html! {
        thead { tr {
            @for (column, title) in header.iter().enumerate() {
                th.number[numeric.contains(&column)] { button { (title) } }
            }
        } }
    };
    write!(out, r#"<div class="scroller"><table id="{id}">{}<tbody>"#, head.0)?;
    for row in rows {
        let row = html! {
            tr {
                @for (column, field) in row.into_iter().enumerate() {
                    td.number[numeric.contains(&column)] data-value=[field.value] { (field.text) }
                }
            }
        };
        write!(out, "{}", row.0)?;
    }
    write!(out, "</tbody></table></div>")
}
