//! Instances decided against time, on a logarithmic axis.

use std::time::Duration;

use maud::{Markup, html};

use super::{Results, Row, Status};

const COLOURS: [&str; 8] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#7f3fbf", "#555555"];
const DASHES: [&str; 3] = ["none", "7 4", "2 3"];
const LEFT: f64 = 50.0;
const RIGHT: f64 = 690.0;
const TOP: f64 = 15.0;
const BOTTOM: f64 = 345.0;

/// The base-10 logarithm of a row's time in nanoseconds.
fn magnitude(row: &Row) -> f64 {
    (row.stats.elapsed.as_nanos().max(100) as f64).log10()
}

pub(super) fn plot(results: &Results) -> Markup {
    let is_decided = |row: &&Row| matches!(row.status, Status::Solved | Status::Unsolvable);
    let magnitudes = || results.rows.iter().filter(is_decided).map(magnitude);
    let first = magnitudes().reduce(f64::min).unwrap_or(6.0).floor();
    let last = magnitudes().fold(first, f64::max).floor() + 1.0;
    let x = |magnitude: f64| (LEFT + (RIGHT - LEFT) * (magnitude - first) / (last - first)).round();
    let y = |count: usize| {
        (BOTTOM - (BOTTOM - TOP) * count as f64 / results.instances.max(1) as f64).round()
    };
    let curve = |column: usize| {
        let rows = results.rows.iter().skip(column).step_by(results.totals.len());
        let mut times: Vec<_> = rows.filter(is_decided).map(magnitude).collect();
        times.sort_by(f64::total_cmp);
        let stairs: String =
            (1..).zip(times).map(|(count, time)| format!("H{}V{}", x(time), y(count))).collect();
        format!("M{LEFT} {BOTTOM}{stairs}H{RIGHT}")
    };
    let height = (results.totals.len() * 18 + 20).max(375);
    html! {
        svg #plot viewBox={ "0 0 900 " (height) } role="img" aria-label="Instances decided over time" {
            @for power in first as u32..=last as u32 {
                @let at = x(power.into());
                path.rule d={ "M" (at) " " (TOP) "V" (BOTTOM) } {}
                text x=(at) y=(BOTTOM + 20.0) text-anchor="middle" {
                    (format!("{:?}", Duration::from_nanos(10_u64.saturating_pow(power))))
                }
            }
            @for count in (0..=results.instances).step_by(results.instances.div_ceil(5).max(1)) {
                path.rule d={ "M" (LEFT) " " (y(count)) "H" (RIGHT) } {}
                text x=(LEFT - 8.0) y=(y(count) + 4.0) text-anchor="end" { (count) }
            }
            @for (column, (strategy, _)) in results.totals.iter().enumerate() {
                @let line = TOP + 18.0 * column as f64;
                g.series {
                    title { (strategy) }
                    path d={ (curve(column)) "M" (RIGHT + 15.0) " " (line) "h28" }
                        stroke=(COLOURS[column % COLOURS.len()])
                        stroke-dasharray=(DASHES[column / COLOURS.len() % DASHES.len()]) {}
                    text x=(RIGHT + 50.0) y=(line + 4.0) { (strategy) }
                }
            }
        }
    }
}
