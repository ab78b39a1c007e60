//! `solve`

use std::io::{self, Write};
use std::mem::take;
use std::path::PathBuf;

use statewalk::Guarantee;
use statewalk::strategies::Builtin;

use super::hosts::Hosts;
use super::output_file::OutputFile;
use super::svg_file::SvgFile;
use super::{Context, Failure, Run, check_strategy};
use crate::Instance;
use crate::draw::TEXT_BUDGET;
use crate::escape::printable;
use crate::job::Job;
use crate::report::{Answer, AnySolution, Status, Totals, abridged, plain, work_done};

/// With more instances than this, each gets one line.
const MAX_DRAWN_INSTANCES: usize = 10;
/// `--best` prints its solutions once they take this many bytes. Printing counts against the time
/// limit, so a short list is printed only after the search.
const BATCH_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub(super) struct Solve {
    /// The strategy, such as bfs or weighted-astar:1.5; see `list` [default: the puzzle's best
    /// exact one]
    #[arg(id = "statewalk.strategy", long = "strategy", value_name = "NAME")]
    strategy: Option<String>,
    /// Give the K cheapest loop-free solutions in order, by astar
    #[arg(id = "statewalk.best", long = "best", value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    best: Option<u32>,
    /// Draw the first solution into this file
    #[arg(id = "statewalk.svg", long = "svg", value_name = "FILE")]
    svg: Option<PathBuf>,
    /// In that drawing, also colour the cells that the search expanded, from first to last
    #[arg(
        id = "statewalk.expanded",
        long = "expanded",
        requires = "statewalk.svg",
        conflicts_with = "statewalk.best"
    )]
    expanded: bool,
    /// First list the states that a small search expands, in order, with g, h and f
    #[arg(id = "statewalk.trace", long = "trace", conflicts_with = "statewalk.best")]
    trace: bool,
    #[command(flatten)]
    hosts: Hosts,
}

impl Run for Solve {
    const OPENS_WITH_READING: bool = false;

    fn run(self, instances: &[Instance], context: &mut Context) -> Result<(), Failure> {
        self.hosts.join(
            instances,
            &[
                ("--best", self.best.is_some()),
                ("--expanded", self.expanded),
                ("--trace", self.trace),
            ],
            context,
        )?;
        context.print_reading()?;
        // A puzzle's own strategy may skip states, or expand none.
        let has_own_strategy =
            || instances[0].runner.default_strategy(&context.limits).parse::<Builtin>().is_err();
        let traceable = (self.trace && has_own_strategy()).then_some("astar");
        let strategy = self.strategy.as_deref().or(traceable);
        strategy.map_or(Ok(()), |name| check_strategy(&instances[0], name))?;
        let mut svg = OutputFile::check(self.svg, &context.input)?
            .map(|file| SvgFile::new(file, self.expanded));
        context.may_leak &= svg.is_none();
        if self.best.is_some() && strategy.is_some_and(|name| name != "astar") {
            context.tell("note: --best always searches by astar")?;
        }
        let solutions = instances.len().saturating_mul(self.best.unwrap_or(1) as usize);
        let in_full =
            context.with_path && (solutions <= MAX_DRAWN_INSTANCES || instances.len() == 1);
        let mut totals = Totals::default();
        context.for_each_part(
            instances,
            |instance, job, emit| match self.best {
                Some(count) => list_best(instance, count as usize, job, emit),
                None => {
                    let runner = &instance.runner;
                    let answer =
                        runner.solve(strategy.unwrap_or(&job.default_strategy(&**runner)), job);
                    let bytes = answer.bytes();
                    emit(Batch { answers: vec![answer], is_last: true }, bytes);
                }
            },
            |context, instance, Batch { answers, is_last }| {
                let picture = match svg.as_ref().zip(answers.first()) {
                    Some((svg, first)) => svg.draw(instance, first, context)?,
                    None => None,
                };
                answers
                    .last()
                    .filter(|_| is_last)
                    .into_iter()
                    .for_each(|answer| totals.add(answer));
                for answer in answers.iter().filter(|_| self.trace) {
                    super::expansions::print(context, instance, &answer.strategy)?;
                }
                answers.iter().try_for_each(|answer| print(context, instance, answer, in_full))?;
                context.out.flush()?;
                svg.as_mut()
                    .zip(picture)
                    .map_or(Ok(()), |(svg, picture)| svg.write(picture, context))
            },
        )?;
        if instances.len() > 1 && !context.json {
            writeln!(context.out, "{totals}")?;
        }
        svg.map_or(Ok(()), |svg| svg.finish(context))
    }
}

/// Some of an instance's answers, in order.
struct Batch<'p> {
    answers: Vec<Answer<'p>>,
    is_last: bool,
}

fn list_best<'p>(
    instance: &'p Instance,
    count: usize,
    job: &Job<'_>,
    emit: &mut dyn FnMut(Batch<'p>, usize),
) {
    let (mut answers, mut bytes) = (Vec::new(), 0_usize);
    instance.runner.best(count, job, &mut |answer| {
        if bytes > BATCH_BYTES {
            emit(Batch { answers: take(&mut answers), is_last: false }, take(&mut bytes));
        }
        bytes = bytes.saturating_add(answer.bytes());
        answers.push(answer);
    });
    emit(Batch { answers, is_last: true }, bytes);
}

fn print(
    context: &mut Context,
    instance: &Instance,
    answer: &Answer<'_>,
    in_full: bool,
) -> io::Result<()> {
    let (name, reason) =
        (printable(&instance.name), printable(answer.reason.as_deref().unwrap_or("")));
    context.record(answer.status);
    if matches!(answer.status, Status::Failed | Status::Inapplicable) {
        return context.print_failure(instance, format_args!("{}: {reason}", answer.strategy));
    }
    let is_reward = answer.solution.as_ref().is_some_and(|solution| solution.is_reward());
    if let Some(step) = answer.solution.as_ref().and_then(|solution| solution.overestimated_at()) {
        let fault = if is_reward { "the bound is too low" } else { "the heuristic overestimates" };
        let better = if is_reward { "better" } else { "cheaper" };
        context.tell(format_args!(
            "warning: instance {name}: {fault} after step {step}, so a {better} solution may exist"
        ))?;
    }
    if answer.stats.outside_table > 0 {
        context.tell(format_args!(
            "warning: instance {name}: the heuristic looked up states outside its table; `check` shows one"
        ))?;
    }
    if let Some((stated, tolerance)) = instance.stated
        && let Some(found) = contradiction(answer, stated, tolerance)
    {
        context.tell(format_args!(
            "warning: instance {name}: the input's stated cost of {stated} differs: {found}"
        ))?;
    }
    if context.json {
        return context.print_json(&answer.json(&instance.name, context.with_path));
    }
    let mut outcome = vec![reason];
    outcome.extend(answer.solution.as_ref().map(|solution| {
        let moves = if solution.steps() == 1 { "move" } else { "moves" };
        format!(
            "{} {moves}, {} {}, {}",
            solution.steps(),
            if is_reward { "reward" } else { "cost" },
            plain(&solution.cost()),
            match answer.unique {
                None => solution.guarantee().to_string(),
                Some(Some(true)) => "the only solution".to_owned(),
                Some(Some(false)) => "one of several solutions".to_owned(),
                Some(None) => "perhaps one of several solutions".to_owned(),
            }
        )
    }));
    outcome.retain(|part| !part.is_empty());
    let status = context.styled(answer.status.style(), answer.status.word());
    let (mut outcome, work) = (outcome.join("; best so far: "), work_done(&answer.stats));
    let frontier = answer.stats.frontier;
    let work = if frontier > 0 {
        format!("{work}; frontier of at most {}", indicatif::HumanCount(frontier))
    } else {
        work
    };
    outcome.extend(answer.bound.iter().map(|bound| format!("; best bound {}", plain(bound))));
    let by = answer.choice.map(|choice| format!(" picked {choice}")).unwrap_or_default();
    let work = context
        .styled(anstyle::Style::new().dimmed(), format_args!("({}{by}: {work})", answer.strategy));
    writeln!(context.out, "{name}: {status}: {outcome} {work}")?;
    answer
        .solution()
        .filter(|_| in_full)
        .map_or(Ok(()), |solution| print_solution(context, solution))
}

/// If `answer` contradicts the `stated` optimum, describes what was found instead.
fn contradiction(answer: &Answer<'_>, stated: f64, tolerance: f64) -> Option<String> {
    let Some(solution) = &answer.solution else {
        return (answer.status == Status::Unsolvable).then(|| "there is no solution".to_owned());
    };
    let (sign, verb) = if solution.is_reward() { (-1.0, "gains") } else { (1.0, "costs") };
    let excess = sign * (solution.cost().as_f64()? - stated);
    let is_exact = matches!(solution.guarantee(), Guarantee::Cheapest | Guarantee::Greatest);
    (excess < -tolerance || is_exact && excess > tolerance)
        .then(|| format!("the solution {verb} {}", plain(&solution.cost())))
}

fn print_solution(context: &mut Context, solution: &dyn AnySolution) -> io::Result<()> {
    match solution.picture(TEXT_BUDGET) {
        Some(picture) if context.colour => write!(context.out, "{picture:#}")?,
        Some(picture) => write!(context.out, "{picture}")?,
        None => {}
    }
    writeln!(context.out, "{}\n", abridged(solution.text()))
}
