//! "See the search": how each strategy went about one instance.

use std::time::Duration;

use indicatif::HumanCount;
use maud::{Markup, html};
use statewalk::Moment;

use super::board::{self, Ground, LEVELS, Point};
use super::chart::{Axis, Chart, Series, Style, short};
use crate::Picture;
use crate::draw::{Coverage, PictureBudget, ramp};
use crate::report::{AnySolution, Row, Trace, TraceBudget, plain};

/// The recording of a search ends at either of these limits.
const MAX_EXPANSIONS: u64 = 4_000_000;
const MAX_TIME: Duration = Duration::from_secs(2);
/// The blocks of all boards together, and the most along the side of one.
const MAX_BLOCKS: usize = 1_000_000;
const MAX_SIDE: usize = 600;
const MAX_CARDS: usize = 48;
/// A search that goes deeper than this has several depths to a bar.
const MAX_BARS: usize = 400;
/// The colours that the script is given.
const SHADES: u32 = 32;

pub(crate) struct Exhibit {
    instance: String,
    is_reward: bool,
    ground: Option<Ground>,
    cards: Vec<Card>,
}

struct Card {
    name: String,
    caption: String,
    /// How many expansions were recorded.
    seen: u64,
    coverage: Coverage,
    route: Vec<Point>,
    /// The first depth of each bar, and the most expansions at any of its depths.
    bars: Vec<(f64, f64)>,
    timeline: Vec<Moment<f64>>,
}

impl Exhibit {
    /// `rows` and `solutions` are those of one instance. `trace` records the search of a row.
    pub fn new(
        (rows, solutions): (&[Row], &[Option<&dyn AnySolution>]),
        spare_bytes: usize,
        draw_start: impl FnOnce(PictureBudget) -> Option<Picture>,
        trace: impl Fn(usize, TraceBudget) -> Option<Trace>,
    ) -> Self {
        let budget = PictureBudget::within(spare_bytes);
        let plain = PictureBudget { has_lines: false, ..budget };
        let start = draw_start(plain);
        // Where one solution ends says nothing of the others.
        let has_goal = start.is_some();
        let board = start.or_else(|| solutions.iter().flatten().next()?.picture(plain));
        let searched =
            rows.iter().enumerate().filter(|(_, row)| row.has_run() && row.stats.expanded > 0);
        let searched = Vec::from_iter(searched.take(MAX_CARDS));
        let side = (MAX_BLOCKS / (searched.len() + 1)).isqrt().min(MAX_SIDE);
        let blank = Coverage::new(board.as_ref(), side);
        let ground = board
            .filter(|board| !board.is_omitted())
            .map(|board| Ground::new(&board, blank.scale(), has_goal));
        let card = |(number, row): (usize, &Row)| {
            // One more, so that a search which ended does so again.
            let expansions =
                MAX_EXPANSIONS.min(row.stats.expanded + u64::from(row.score.total.is_some()));
            let trace = trace(
                number,
                TraceBudget { expansions, time: Some(MAX_TIME), coverage: blank.clone() },
            )?;
            let solution = solutions[number].filter(|_| !trace.coverage.is_empty());
            let route = solution.map(|solution| board::route(solution, budget)).unwrap_or_default();
            Card::new(row, trace, route)
        };
        let mut cards = Vec::from_iter(searched.into_iter().filter_map(card));
        // Without a picture, the board is as large as all that any search saw.
        let size = cards.iter().map(|card| card.coverage.size());
        let size = size.fold((0, 0), |most, size| (most.0.max(size.0), most.1.max(size.1)));
        cards.iter_mut().for_each(|card| card.coverage.include(size));
        let instance = rows.first().map(|row| row.instance.clone()).unwrap_or_default();
        Self { instance, is_reward: rows.iter().any(|row| row.is_reward), ground, cards }
    }

    pub(super) fn section(&self, instances: usize) -> Markup {
        let has_boards = self.cards.iter().any(|card| !card.coverage.is_empty());
        let shades =
            Vec::from_iter((0..SHADES).map(|shade| ramp(f64::from(shade) / f64::from(SHADES - 1))));
        html! {
            @if !self.cards.is_empty() {
                h2 { "See the search" }
                p.note {
                    @if instances > 1 { "Instance " (self.instance) ", on which exact strategies had most to do. " }
                    "Each search was run again for these pictures, after it was timed."
                }
            }
            @if has_boards {
                section #boards data-ground=[self.ground.as_ref().map(Ground::blocks)] data-shades=(shades.join(" ")) {
                    h3 { "Cells expanded" }
                    p.note { "first " span.ramp style={ "background:linear-gradient(90deg," (shades.join(",")) ")" } {} " last; the line is the solution" }
                    div.controls {
                        button #play { "Play" }
                        input #moment type="range" min="0" max="200" value="200" aria-label="Expansions so far";
                        output for="moment" aria-live="off" {}
                    }
                    div.cards {
                        @for card in self.cards.iter().filter(|card| !card.coverage.is_empty()) {
                            @let levels = card.coverage.levels(LEVELS);
                            (card.figure(board::board((&levels, card.seen), &card.route, self.ground.as_ref(), &card.name)))
                        }
                    }
                }
            }
            (self.depths())
            (self.timelines())
        }
    }

    fn depths(&self) -> Markup {
        let cards = Vec::from_iter(self.cards.iter().filter(|card| !card.bars.is_empty()));
        let deepest = |card: &Card| card.bars.last().map_or(0.0, |bar| bar.0);
        let mut depths = Vec::from_iter(cards.iter().map(|card| deepest(card)));
        depths.sort_by(f64::total_cmp);
        // The charts share their axes, but for those of searches that went far deeper than most.
        let usual = 1.5 * depths.get(depths.len() / 2).copied().unwrap_or(0.0);
        let shared = depths.iter().copied().filter(|&depth| depth <= usual).fold(0.0, f64::max);
        let tallest = cards.iter().flat_map(|card| &card.bars).map(|bar| bar.1).fold(1.0, f64::max);
        let chart = |card: &Card| Chart {
            size: [260.0, 150.0],
            axes: [
                Axis::linear("depth", [0.0, deepest(card).max(shared)], 1.0),
                Axis::logarithmic("states", [1.0, tallest], short),
            ],
            series: vec![Series {
                name: "",
                number: 0,
                style: Style::Area,
                points: card.bars.clone(),
            }],
            label: format!("States that {} expanded, by depth", card.name),
        };
        html! {
            @if !cards.is_empty() {
                section #depths {
                    h3 { "States expanded by depth" }
                    div.cards { @for card in cards { (card.figure(chart(card).svg())) } }
                }
            }
        }
    }

    fn timelines(&self) -> Markup {
        let cards = Vec::from_iter(
            self.cards
                .iter()
                .filter(|card| card.timeline.iter().any(|moment| moment.best.is_some())),
        );
        let moments = || cards.iter().flat_map(|card| &card.timeline);
        let bests = moments().filter_map(|moment| moment.best);
        let Some(best) = bests.reduce(if self.is_reward { f64::max } else { f64::min }) else {
            return html! {};
        };
        // A first solution or bound may be so far off that it would flatten all the rest.
        let values = || moments().flat_map(|moment| [moment.best, moment.bound]).flatten();
        let near = || values().filter(|value| (value - best).abs() <= best.abs() || best == 0.0);
        let (low, high) = (near().fold(best, f64::min), near().fold(best, f64::max));
        let margin = ((high - low) / 20.0).max(best.abs() / 100.0);
        let mut series = Vec::new();
        for (number, card) in cards.iter().enumerate() {
            for style in [Style::Line, Style::Thin] {
                let value = |moment: &Moment<f64>| {
                    if style == Style::Line { moment.best } else { moment.bound }
                };
                let points = card
                    .timeline
                    .iter()
                    .filter_map(|moment| Some((moment.elapsed.as_secs_f64(), value(moment)?)));
                let mut points = Vec::from_iter(points);
                points.extend(points.last().map(|&(_, last)| (f64::MAX, last)));
                series.push(Series { name: &card.name, number, style, points });
            }
        }
        let noun = if self.is_reward { "reward" } else { "cost" };
        let chart = Chart {
            size: [440.0, 280.0],
            axes: [
                Axis::time("time", moments().map(|moment| moment.elapsed.as_secs_f64())),
                Axis::linear(noun, [low - margin, high + margin], 0.0),
            ],
            series,
            label: "The best solution and the bound over time".to_owned(),
        };
        html! {
            section #timelines {
                h3 { "Solution and bound over time" }
                p.note { "A thick line is the best solution so far. The thin one is a " (noun) " that no solution beats." }
                div.figures { figure { (chart.figure()) } }
            }
        }
    }
}

impl Card {
    /// `None` if the strategy shows nothing of its search.
    fn new(row: &Row, trace: Trace, route: Vec<Point>) -> Option<Self> {
        let Trace { expanded: seen, coverage, by_depth, timeline } = trace;
        let width = by_depth.len().div_ceil(MAX_BARS).max(1);
        let tallest = |counts: &[u32]| f64::from(counts.iter().copied().max().unwrap_or(0));
        let firsts = (0..).step_by(width).map(|depth: usize| depth as f64);
        let mut bars = Vec::from_iter(firsts.zip(by_depth.chunks(width).map(tallest)));
        bars.extend(bars.last().map(|_| (by_depth.len() as f64, 0.0)));
        let noun = if row.is_reward { "reward" } else { "cost" };
        let outcome = row
            .cost
            .as_ref()
            .map_or(row.status.word().to_owned(), |cost| format!("{noun} {}", plain(cost)));
        let mut caption = format!("{outcome}, {} expanded", HumanCount(row.stats.expanded));
        if seen < row.stats.expanded {
            caption += &format!(" (the first {} are shown)", HumanCount(seen));
        }
        let shows_any = !coverage.is_empty() || !bars.is_empty() || !timeline.is_empty();
        shows_any.then(|| Self {
            name: row.score.name.clone(),
            caption,
            seen,
            coverage,
            route,
            bars,
            timeline,
        })
    }

    fn figure(&self, picture: Markup) -> Markup {
        html! { figure { figcaption { (self.name) } (picture) p.note { (self.caption) } } }
    }
}
