//! The plots at the top of the page: time, memory, and instances decided.

use maud::{Markup, html};
use statewalk::Standing;

use super::chart::{Axis, Chart, Series, Style, short};
use crate::report::row::Field;
use crate::report::{Results, Status};

/// Bars are logarithmic once the greatest value is this many times the least.
const LOGARITHMIC_RATIO: f64 = 100.0;

pub(super) fn overview(results: &Results) -> Markup {
    let (reference, count) = (results.summary.reference(), results.summary.instances);
    let (mut deciding, mut others) = (results.ranking(), Vec::new());
    others.extend(
        deciding.iter().filter(|one| one.decided() == 0 && one.applies).map(|one| &*one.name),
    );
    deciding.retain(|standing| standing.decided() > 0);
    let time = |standing: &Standing| {
        let mut field = Field::relative(standing, reference);
        if count == 1 {
            field.text = Field::time(standing.stats.elapsed).text;
        }
        if !standing.is_exact() && standing.solved > 0 {
            field.text += &format!("; {}", standing.quality).replace("best", "no proof");
        }
        if standing.decided() < count {
            field.text += &format!("; {} of {count}", standing.decided());
        }
        field
    };
    let mut by_memory = deciding.clone();
    by_memory.sort_by_key(|one| (std::cmp::Reverse(one.decided()), one.stats.peak_bytes));
    html! {
        @if let Some(reference) = reference {
            div.figures {
                figure id=[(count == 1).then_some("plot")] {
                    figcaption { "Search time" @if count > 1 { " against " (reference.name) } }
                    (bars(&deciding, time))
                }
                figure {
                    figcaption { "Most memory" }
                    (bars(&by_memory, |standing| Field::bytes(standing.stats.peak_bytes)))
                }
                @if count > 1 {
                    figure #plot {
                        figcaption { "Instances decided, if each may take this long" }
                        (decided_over_time(results).figure())
                    }
                }
            }
            p.note {
                span.swatch {} " exact " span.swatch.inexact {} " inexact."
                @if !others.is_empty() { " Decided nothing: " (others.join(", ")) "." }
            }
        }
    }
}

fn bars(standings: &[&Standing], field: impl Fn(&Standing) -> Field) -> Markup {
    let fields = Vec::from_iter(standings.iter().map(|standing| field(standing)));
    let values = || fields.iter().filter_map(|field| field.value).filter(|&value| value > 0.0);
    let (least, greatest) =
        (values().fold(f64::MAX, f64::min), values().fold(f64::MIN_POSITIVE, f64::max));
    // The axis begins a power of ten below the least value, so that its bar can be seen.
    let powers =
        (greatest / least >= LOGARITHMIC_RATIO).then(|| (greatest / least).log10().ceil() + 1.0);
    let share = |value: f64| {
        powers.map_or(value / greatest, |powers| 1.0 - (greatest / value).log10() / powers)
    };
    let length = |field: &Field| 100.0 * field.value.map_or(0.0, share).max(0.0);
    html! {
        div.bars {
            @for (standing, field) in standings.iter().zip(&fields) {
                div.series {
                    span { (standing.name) }
                    span.track { span.bar.inexact[!standing.is_exact()] style={ "width:" (length(field).round()) "%" } {} }
                    span { (field.text) }
                }
            }
            @if let Some(powers) = powers {
                div.series {
                    span {}
                    span.track style="display:flex;justify-content:space-between;background:none;font-size:smaller" {
                        @for power in (0..=powers as i32).rev() {
                            span { @if power == 0 { "1" } @else { "1/" (short(10_f64.powi(power))) } }
                        }
                    }
                    span { "of the greatest; logarithmic" }
                }
            }
        }
    }
}

fn decided_over_time(results: &Results) -> Chart<'_> {
    let standings = &results.summary.standings;
    let times = |number: usize| {
        let rows = results.rows.iter().skip(number).step_by(standings.len());
        let decided = rows.filter(|row| matches!(row.status, Status::Solved | Status::Unsolvable));
        decided.map(|row| row.stats.elapsed.as_secs_f64())
    };
    let series = |(number, standing): (usize, &'_ Standing)| {
        let mut times = Vec::from_iter(times(number));
        times.sort_by(f64::total_cmp);
        let mut points = vec![(0.0, 0.0)];
        points.extend(times.into_iter().zip((1..).map(f64::from)));
        points.push((f64::MAX, standing.decided() as f64));
        Series { name: &standings[number].name, number, style: Style::Line, points }
    };
    let deciding = standings.iter().enumerate().filter(|(_, standing)| standing.decided() > 0);
    Chart {
        size: [440.0, 280.0],
        axes: [
            Axis::time("time", (0..standings.len()).flat_map(times)),
            Axis::linear("instances", [0.0, results.summary.instances as f64], 1.0),
        ],
        series: deciding.map(series).collect(),
        label: "Instances decided over time".to_owned(),
    }
}
