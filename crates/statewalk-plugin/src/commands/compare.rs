//! `compare`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use statewalk::strategies::Builtin;
use statewalk::{Limits, Summary};

use super::output_file::OutputFile;
use super::{Context, Failure, Run, check_strategy};
use crate::job::Job;
use crate::report::{Answer, Exhibit, Page, Results, Row, Status, Steppers, write_csv};
use crate::runner::Compared;
use crate::{Instance, variants};

/// Keeps a strategy that cannot solve the instance from holding up the comparison.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);
/// With more instances than this, the text has only the summary.
const MAX_LISTED_INSTANCES: usize = 5;
const MAX_LISTED_DISAGREEMENTS: usize = 20;
const TEXT_WIDTH: usize = 100;

#[derive(clap::Args)]
pub(super) struct Compare {
    /// The strategies; see `list` [default: all, or one with --vary]. Each gets 2s unless a time or
    /// node limit is given
    #[arg(
        id = "statewalk.strategies",
        long = "strategies",
        value_name = "A,B,..",
        value_delimiter = ','
    )]
    strategies: Vec<String>,
    /// Let values of a puzzle's option compete, such as heuristic=manhattan,pdb; OPTION alone means
    /// all its values. Repeat it for another option, or for values that hold commas
    #[arg(id = variants::OPTION, long = "vary", value_name = "OPTION=A,B,..")]
    vary: Vec<String>,
    /// Also write the rows to this CSV file
    #[arg(id = "statewalk.csv", long = "csv", value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write a self-contained page with plots, the searches side by side, and the solutions
    #[arg(id = "statewalk.html", long = "html", value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Compare {
    fn strategies(&self, first: &Instance, limits: &Limits) -> Result<Vec<String>, Failure> {
        let named = Vec::from_iter(self.strategies.iter().map(|name| name.trim().to_owned()));
        for (name, variant) in
            named.iter().flat_map(|name| first.variants().map(move |one| (name, one)))
        {
            check_strategy(variant, name)?;
        }
        Ok(match (named.is_empty(), self.vary.is_empty()) {
            (false, _) => named,
            (true, true) => first.runner.strategy_names(),
            // A puzzle's own strategy may well ignore the option.
            (true, false) => {
                let default = first.runner.default_strategy(limits);
                vec![if default.parse::<Builtin>().is_ok() { default } else { "auto".to_owned() }]
            }
        })
    }
}

impl Run for Compare {
    const OPENS_WITH_READING: bool = false;

    fn run(self, instances: &[Instance], context: &mut Context) -> Result<(), Failure> {
        let strategies = self.strategies(&instances[0], &context.limits)?;
        let csv = OutputFile::check(self.csv, &context.input)?;
        let page = OutputFile::check(self.html, &context.input)?;
        if context.limits.time.is_none() && context.limits.nodes.is_none() {
            context.limits.time = Some(DEFAULT_TIME_LIMIT);
        }
        let title = format!("{} {}", context.puzzle, context.input.argument());
        let kept = if csv.is_some() || page.is_some() { usize::MAX } else { MAX_LISTED_INSTANCES };
        let mut results = Results::new(&title, &context.limits, kept);
        let (mut steppers, mut hardest) = (Steppers::default(), None::<Hardest<'_>>);
        context.for_each_part(
            instances,
            |instance, job, emit| {
                let compared = compare(instance, &strategies, job);
                let bytes =
                    compared.answers.iter().map(Answer::bytes).fold(0, usize::saturating_add);
                emit(compared, bytes);
            },
            |context, instance, Compared { rows, answers, disagreements }| {
                if context.json {
                    print_json(context, instance, &rows, &answers)?;
                }
                if page.is_some() {
                    let solutions = Vec::from_iter(answers.iter().map(Answer::solution));
                    steppers.add(&rows, &solutions, context.spare_bytes());
                    let (number, work) = (results.summary.instances, least_exact_work(&rows));
                    if hardest.as_ref().is_none_or(|hardest| work > hardest.work) {
                        hardest = Some(Hardest { number, work, answers });
                    }
                }
                let told = results.disagreements.len();
                results.add(&instance.name, rows, &disagreements);
                let alarms = if context.json { &results.disagreements[told..] } else { &[] };
                alarms.iter().try_for_each(|alarm| context.tell(alarm))
            },
        )?;
        // The files come first, since the output may be a pipe that has closed.
        let written = write_files((csv, page), &results, || {
            let exhibit = hardest.and_then(|hardest| hardest.exhibit(instances, &results, context));
            Page { results: &results, exhibit, steppers }
        });
        if !context.json {
            print(context, &results)?;
        }
        written
    }
}

fn write_files<'r>(
    (csv, page): (Option<OutputFile>, Option<OutputFile>),
    results: &Results,
    make_page: impl FnOnce() -> Page<'r>,
) -> Result<(), Failure> {
    csv.map_or(Ok(()), |file| file.write(|out| write_csv(out, &results.rows)))?;
    let Some(file) = page else { return Ok(()) };
    let page = make_page();
    Ok(file.write(|out| page.write(out))?)
}

/// Every strategy on every variant.
fn compare<'p>(instance: &'p Instance, strategies: &[String], job: &Job<'_>) -> Compared<'p> {
    let mut all = Compared::default();
    for instance in instance.variants() {
        let mut own = instance.runner.compare(strategies, job);
        if let Some(variant) = &instance.variant {
            own.rows.iter_mut().for_each(|row| row.set_variant(&variant.name, variant.set_up));
            own.disagreements
                .iter_mut()
                .for_each(|text| *text += &format!(", with {}", variant.name));
        }
        all.rows.extend(own.rows);
        all.answers.extend(own.answers);
        all.disagreements.extend(own.disagreements);
    }
    all
}

/// The instance whose searches the page shows: the one on which exact strategies expand most.
struct Hardest<'p> {
    number: usize,
    work: Option<u64>,
    answers: Vec<Answer<'p>>,
}

fn least_exact_work(rows: &[Row]) -> Option<u64> {
    let summary = Summary::of(&Vec::from_iter(rows.iter().map(|row| row.score.clone())));
    let exact = summary.standings.iter().filter(|standing| standing.is_exact());
    exact.map(|standing| standing.stats.expanded).min()
}

impl Hardest<'_> {
    /// Runs its searches again, now that all are timed.
    fn exhibit(
        self,
        instances: &[Instance],
        results: &Results,
        context: &Context,
    ) -> Option<Exhibit> {
        let (instance, rows) = (&instances[self.number], results.instances().nth(self.number)?);
        let variants = Vec::from_iter(instance.variants());
        let solutions = Vec::from_iter(self.answers.iter().map(Answer::solution));
        let limits = context.search_limits();
        Some(Exhibit::new(
            (rows, &solutions),
            context.spare_bytes(),
            |budget| instance.runner.draw_start(budget),
            |number, budget| {
                let variant = variants[number * variants.len() / rows.len()];
                variant.runner.trace(&rows[number].strategy, &limits, budget)
            },
        ))
    }
}

fn print_json(
    context: &mut Context,
    instance: &Instance,
    rows: &[Row],
    answers: &[Answer<'_>],
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<A, R> {
        #[serde(flatten)]
        answer: A,
        #[serde(flatten)]
        row: R,
    }
    rows.iter().zip(answers).try_for_each(|(row, answer)| {
        let answer = answer.json(&instance.name, context.with_path);
        context.print_json(&Line { answer, row: row.json() })
    })
}

fn print(context: &mut Context, results: &Results) -> io::Result<()> {
    let (conclusion, count) = (results.summary.conclusion(), results.summary.instances);
    let conclusion = textwrap::fill(&conclusion, wrapping());
    writeln!(context.out, "{}", context.styled(anstyle::Style::new().bold(), conclusion))?;
    let mut alarms =
        Vec::from_iter(results.disagreements.iter().take(MAX_LISTED_DISAGREEMENTS).cloned());
    if results.disagreements.len() > alarms.len() {
        alarms.push(format!("DISAGREEMENTS: {} in all", results.disagreements.len()));
    }
    for alarm in alarms {
        writeln!(context.out, "{}", context.styled(Status::Failed.style(), alarm))?;
    }
    context.print_reading()?;
    if count > 1 {
        let summary = results.summary_table().to_text();
        writeln!(context.out, "\nSummary of {count} instances\n{summary}")?;
        if let Some(key) = results.key() {
            writeln!(context.out, "\n{}", textwrap::fill(&key, wrapping()))?;
        }
    }
    if count > MAX_LISTED_INSTANCES {
        return writeln!(context.out, "--csv and --json give the rows of every instance.");
    }
    results.instances().try_for_each(|rows| {
        let table = Results::instance_table(rows).to_text();
        writeln!(context.out, "\nInstance {}\n{table}", rows[0].instance)
    })
}

/// Names such as `weighted-astar` stay whole.
fn wrapping() -> textwrap::Options<'static> {
    textwrap::Options::new(TEXT_WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation)
}
