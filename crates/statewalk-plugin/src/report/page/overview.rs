//! The plots at the top of the page: time, memory, and instances decided.

use maud::{Markup, html};
use statewalk::Standing;

use super::chart::{Axis, Chart, Series, Style};
use crate::report::row::Field;
use crate::report::{Results, Status};

/// The length of the shortest bar, as a share of the longest.
const SHORTEST_BAR: f64 = 0.03;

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
                span.swatch {} " exact " span.swatch.inexact {} " inexact. The bars are on a logarithmic scale."
                @if !others.is_empty() { " Decided nothing: " (others.join(", ")) "." }
            }
        }
    }
}

fn bars(standings: &[&Standing], field: impl Fn(&Standing) -> Field) -> Markup {
    let fields = Vec::from_iter(standings.iter().map(|standing| field(standing)));
    let magnitude = |field: &Field| field.value.filter(|&value| value > 0.0).map(f64::log10);
    let magnitudes = || fields.iter().filter_map(magnitude);
    let low = magnitudes().fold(f64::MAX, f64::min);
    // At least a factor of ten, so that nearly equal values look nearly equal.
    let span = magnitudes().fold(low + 1.0, f64::max) - low;
    let length = |field| {
        let share = magnitude(field).map_or(0.0, |magnitude| (magnitude - low) / span);
        100.0 * (SHORTEST_BAR + (1.0 - SHORTEST_BAR) * share)
    };
    html! {
        div.bars {
            @for (standing, field) in standings.iter().zip(&fields) {
                div.series {
                    span { (standing.name) }
                    span.track { span.bar.inexact[!standing.is_exact()] style={ "width:" (length(field).round()) "%" } {} }
                    span { (field.text) }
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
