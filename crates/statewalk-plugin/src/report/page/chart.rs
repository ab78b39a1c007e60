//! Charts of values that change in steps.

use std::fmt::Write;
use std::time::Duration;

use maud::{Markup, html};

/// The room for the labels of the axes.
const LEFT: f64 = 46.0;
const BOTTOM: f64 = 36.0;
const MARGIN: f64 = 22.0;
const MAX_TICKS: f64 = 5.0;
/// The number of colours in the style sheet. Further lines repeat them with dashes.
const COLOURS: usize = 8;
const DASHES: [&str; 3] = ["none", "7 4", "2 3"];

pub(super) struct Axis {
    title: &'static str,
    /// For a logarithmic axis, these are logarithms.
    ends: [f64; 2],
    is_logarithmic: bool,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Its ticks are round numbers, at least `least_step` apart.
    pub fn linear(title: &'static str, [low, high]: [f64; 2], least_step: f64) -> Self {
        let high = if high > low { high } else { low + low.abs().max(1.0) };
        let rough = ((high - low) / MAX_TICKS).max(least_step);
        let power = 10_f64.powf(rough.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
        let step = steps.into_iter().find(|&step| step >= rough).unwrap_or(10.0 * power);
        let digits = (-step.log10().floor()).max(0.0) as usize;
        let label =
            |value: f64| if step >= 1e3 { short(value) } else { format!("{value:.digits$}") };
        let ticks =
            (0..=MAX_TICKS as u32).map(|tick| ((low / step).ceil() + f64::from(tick)) * step);
        let ticks = ticks.filter(|&value| value <= high).map(|value| (value, label(value)));
        Self { title, ends: [low, high], is_logarithmic: false, ticks: ticks.collect() }
    }

    pub fn logarithmic(
        title: &'static str,
        [low, high]: [f64; 2],
        label: fn(f64) -> String,
    ) -> Self {
        let first = low.log10().floor();
        let last = high.log10().ceil().max(first + 1.0);
        let powers =
            (first as i32..=last as i32).step_by(((last - first) / MAX_TICKS).ceil() as usize);
        let ticks = powers.map(|power| 10_f64.powi(power)).map(|value| (value, label(value)));
        Self { title, ends: [first, last], is_logarithmic: true, ticks: ticks.collect() }
    }

    /// It covers all these `seconds`.
    pub fn time(title: &'static str, seconds: impl Iterator<Item = f64> + Clone) -> Self {
        let seconds = seconds.map(|seconds| seconds.max(1e-7));
        let low = seconds.clone().fold(1e3, f64::min);
        let label =
            |seconds: f64| format!("{:?}", Duration::from_nanos((seconds * 1e9).round() as u64));
        Self::logarithmic(title, [low, seconds.fold(low, f64::max)], label)
    }

    /// From zero at its low end to one at its high end. What lies beyond is only just beyond.
    fn share(&self, value: f64) -> f64 {
        let value = if self.is_logarithmic { value.log10() } else { value };
        ((value - self.ends[0]) / (self.ends[1] - self.ends[0])).clamp(-0.05, 1.05)
    }
}

/// A large number in few characters, such as `20k`.
pub(super) fn short(value: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (size, unit) = units.into_iter().find(|unit| value.abs() >= unit.0).unwrap_or((1.0, ""));
    format!("{}{unit}", (value / size * 1e6).round() / 1e6)
}

/// How a series is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Line,
    /// A thin line, which shares the legend's entry of the series with the same number.
    Thin,
    Area,
}

pub(super) struct Series<'s> {
    pub name: &'s str,
    /// It decides the colour.
    pub number: usize,
    pub style: Style,
    /// Each value holds until the next point.
    pub points: Vec<(f64, f64)>,
}

pub(super) struct Chart<'s> {
    pub size: [f64; 2],
    pub axes: [Axis; 2],
    pub series: Vec<Series<'s>>,
    /// For those who cannot see it.
    pub label: String,
}

impl Chart<'_> {
    fn inner_size(&self) -> [f64; 2] {
        [self.size[0] - LEFT - MARGIN, self.size[1] - BOTTOM - MARGIN / 2.0]
    }

    fn x(&self, value: f64) -> f64 {
        (self.axes[0].share(value) * self.inner_size()[0]).round()
    }

    fn y(&self, value: f64) -> f64 {
        ((1.0 - self.axes[1].share(value)) * self.inner_size()[1]).round()
    }

    /// It has at most one step for each unit of width, however many points there are.
    fn path(&self, series: &Series<'_>) -> String {
        let points = Vec::from_iter(series.points.iter().map(|&(x, y)| (self.x(x), self.y(y))));
        let (Some(&(x, y)), floor) = (points.first(), self.inner_size()[1] + 2.0) else {
            return String::new();
        };
        let is_area = series.style == Style::Area;
        let mut path = format!("M{x} {}", if is_area { floor } else { y });
        for column in points.chunk_by(|one, other| one.0 == other.0) {
            let heights = column.iter().map(|point| point.1);
            let y = heights.reduce(|one, later| if is_area { one.min(later) } else { later });
            let _ = write!(path, "H{}V{}", column[0].0, y.unwrap_or(floor));
        }
        path + &if is_area { format!("V{floor}z") } else { String::new() }
    }

    pub fn svg(&self) -> Markup {
        let ([width, height], [x_axis, y_axis]) = (self.inner_size(), &self.axes);
        let top = MARGIN / 2.0;
        html! {
            svg.chart viewBox={ "0 0 " (self.size[0]) " " (self.size[1]) } role="img" aria-label=(self.label) {
                @for (value, text) in &x_axis.ticks {
                    @let x = LEFT + self.x(*value);
                    path.rule d={ "M" (x) " " (top) "v" (height) } {}
                    text x=(x) y=(top + height + 15.0) text-anchor="middle" { (text) }
                }
                @for (value, text) in &y_axis.ticks {
                    @let y = top + self.y(*value);
                    path.rule d={ "M" (LEFT) " " (y) "h" (width) } {}
                    text x=(LEFT - 5.0) y=(y + 4.0) text-anchor="end" { (text) }
                }
                text x=(LEFT + width / 2.0) y=(self.size[1] - 4.0) text-anchor="middle" {
                    (y_axis.title) " by " (x_axis.title)
                }
                // An inner picture clips what lies beyond the axes.
                svg x=(LEFT) y=(top - 1.0) width=(width) height=(height + 2.0) viewBox={ "0 -1 " (width) " " (height + 2.0) } {
                    @for series in &self.series {
                        path.series.thin[series.style == Style::Thin].area[series.style == Style::Area]
                            data-series=(series.number) style=(colour(series.number))
                            stroke-dasharray=(dashes(series.number)) d=(self.path(series)) {}
                    }
                }
            }
        }
    }

    /// With a legend, whose entries pick out their lines.
    pub fn figure(&self) -> Markup {
        html! {
            (self.svg())
            div.legend {
                @for series in self.series.iter().filter(|series| series.style == Style::Line) {
                    button data-series=(series.number) aria-pressed="false" {
                        svg viewBox="0 0 24 8" aria-hidden="true" {
                            path d="M0 4h24" style=(colour(series.number)) stroke-dasharray=(dashes(series.number)) {}
                        }
                        (series.name)
                    }
                }
            }
        }
    }
}

fn colour(number: usize) -> String {
    format!("color:var(--series{})", number % COLOURS)
}

fn dashes(number: usize) -> &'static str {
    DASHES[number / COLOURS % DASHES.len()]
}
