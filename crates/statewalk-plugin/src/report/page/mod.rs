//! A comparison as one page that needs no other file.
//!
//! Each part has a budget, so the page stays within about 4 MB however large the searches were.

mod board;
mod chart;
mod exhibit;
mod overview;
mod stepper;

use std::io::{self, Write};

use indicatif::HumanCount;
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) use exhibit::Exhibit;
pub(crate) use stepper::Steppers;

use super::Results;
use super::results::Table;
use super::row::Field;

const MAX_ROWS: usize = 1000;
const MAX_DISAGREEMENTS: usize = 20;

pub(crate) struct Page<'r> {
    pub results: &'r Results,
    pub exhibit: Option<Exhibit>,
    pub steppers: Steppers,
}

impl Page<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let results = self.results;
        let page = html! {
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
                    main {
                        h1 { "Strategies on " (results.title) }
                        p #conclusion { (results.summary.conclusion()) }
                        (alarms(results))
                        (overview::overview(results))
                        @if let Some(exhibit) = &self.exhibit {
                            (exhibit.section(results.summary.instances))
                        }
                        (tables(results))
                        (self.steppers.section())
                    }
                    script { (PreEscaped(include_str!("page.js"))) }
                }
            }
        };
        out.write_all(page.0.as_bytes())
    }
}

fn alarms(results: &Results) -> Markup {
    html! {
        @for alarm in results.disagreements.iter().take(MAX_DISAGREEMENTS) {
            p.alarm role="alert" { (alarm) }
        }
        @if results.disagreements.len() > MAX_DISAGREEMENTS {
            p.alarm role="alert" { "DISAGREEMENTS: " (results.disagreements.len()) " in all" }
        }
    }
}

fn tables(results: &Results) -> Markup {
    let count = results.summary.instances;
    let shown = (MAX_ROWS / results.summary.standings.len().max(1)).max(1);
    let mut searches = Table { rows: Vec::new(), numeric: 0..0 };
    for rows in results.instances().take(shown) {
        let Table { rows: fields, numeric } = Results::instance_table(rows);
        let named =
            |fields| std::iter::once(("instance", Field::text(&rows[0].instance))).chain(fields);
        searches.rows.extend(fields.into_iter().map(|fields| named(fields).collect()));
        searches.numeric = numeric.start + 1..numeric.end + 1;
    }
    html! {
        @if count > 1 {
            h2 { "Summary of " (HumanCount(count as u64)) " instances" }
            p.note { (results.key().unwrap_or_default()) }
            (table("summary", "Summary", &results.summary_table()))
        }
        h2 { "Every search" }
        p.note {
            @if count > shown { "Only the first " (shown) " instances are here; the CSV file has all. " }
            @if !results.limits.is_empty() { "Limits for each search: " (results.limits) ". " }
            "A heading sorts its column."
        }
        (table("searches", "Every search", &searches))
    }
}

fn table(id: &str, label: &str, table: &Table) -> Markup {
    html! {
        div.scroller role="region" aria-label=(label) tabindex="0" {
            table id=(id) {
                thead { tr {
                    @for (column, title) in table.header().enumerate() {
                        th.number[table.numeric.contains(&column)] { button { (title) } }
                    }
                } }
                tbody {
                    @for row in &table.rows {
                        tr {
                            @for (column, (_, field)) in row.iter().enumerate() {
                                td.number[table.numeric.contains(&column)] data-value=[field.value] { (field.text) }
                            }
                        }
                    }
                }
            }
        }
    }
}
