//! A comparison as one page that needs no other file.

use std::ops::Range;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::plot::plot;
use super::results::Field;
use super::{Results, Row};

pub(crate) fn html(results: &Results) -> String {
    let header: Vec<_> = std::iter::once("instance").chain(Row::HEADER).collect();
    let rows = results
        .rows
        .iter()
        .map(|row| std::iter::once(Field::text(&row.instance)).chain(row.fields()));
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Strategies on " (results.title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Strategies on " (results.title) }
                p { "Limits for each search: " (results.limits) ". Click a heading to sort." }
                @for conflict in &results.disagreements {
                    p.alarm role="alert" { "DISAGREEMENT on instance " (conflict) }
                }
                @if results.instances > 1 {
                    h2 { "Summary of " (results.instances) " instances" }
                    (table("summary", &Results::SUMMARY_HEADER, 1..8, results.summary()))
                }
                h2 { "Every search" }
                (table("searches", &header, Row::NUMERIC.start + 1..Row::NUMERIC.end + 1, rows))
                h2 { "Instances decided over time" }
                p { "How many instances each strategy solves, or proves unsolvable, if each may take this long." }
                (plot(results))
                @if !results.solutions.is_empty() {
                    h2 { "Solutions" }
                    div.solutions { @for solution in &results.solutions { (solution) } }
                }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    }
    .into_string()
}

fn table(
    id: &str,
    header: &[&str],
    numeric: Range<usize>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = Field>>,
) -> Markup {
    html! {
        div.scroller { table id=(id) {
            thead { tr {
                @for (column, title) in header.iter().enumerate() {
                    th.number[numeric.contains(&column)] { button { (title) } }
                }
            } }
            tbody {
                @for row in rows { tr {
                    @for (column, field) in row.into_iter().enumerate() {
                        td.number[numeric.contains(&column)] data-value=[field.value] { (field.text) }
                    }
                } }
            }
        } }
    }
}
