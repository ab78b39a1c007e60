//! What a command runs in: its limits, its output and its exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use serde::Serialize;
use statewalk::{CancelToken, Limits, Stats, Stop};

use super::CommonOptions;
use super::progress::Progress;
use crate::report::{JsonStats, Status, printable, work_done};
use crate::{Input, Instance};

const INTERRUPTED: u8 = 130;
/// Exit statuses, each outranking those before it.
const SEVERITY: [u8; 4] = [0, 1, 3, 2];

/// What the work on one instance needs to know.
pub(crate) struct Job<'j> {
    pub instance: &'j str,
    pub limits: &'j Limits,
    pub progress: Option<&'j Progress>,
    /// Whether the program ends after this, so that freeing memory would only keep the user waiting.
    pub is_last: bool,
    /// The memory limit as the user gave it.
    stated_memory: Option<usize>,
}

impl Job<'_> {
    /// Says something on standard error while the work goes on.
    pub fn tell(&self, message: &str) {
        // News that cannot be written is no reason to stop.
        let say = || drop(writeln!(io::stderr(), "{message}"));
        self.progress.map_or_else(say, |progress| progress.suspend(say));
    }

    pub fn ending(&self, stop: Option<Stop>, stats: Stats) -> Ending {
        Ending { stopped: stop.map(|stop| self.reason(stop)), stats }
    }

    pub fn reason(&self, stop: Stop) -> String {
        match (stop, self.stated_memory) {
            (Stop::MemoryLimit(_), Some(stated)) => Stop::MemoryLimit(stated),
            _ => stop,
        }
        .to_string()
    }
}

/// How some work ended.
pub(crate) struct Ending {
    /// Why it stopped early, if it did.
    pub stopped: Option<String>,
    pub stats: Stats,
}

pub(crate) struct Context {
    pub puzzle: &'static str,
    pub input: Input,
    pub limits: Limits,
    pub json: bool,
    pub with_path: bool,
    pub colour: bool,
    pub out: BufWriter<Stdout>,
    interrupt: CancelToken,
    status: u8,
}

impl Context {
    /// From here on, the first Ctrl-C stops the searches and a second one the program.
    pub fn new(puzzle: &'static str, input: Input, options: &CommonOptions) -> Self {
        let (interrupt, mut limits) = (CancelToken::new(), options.limits());
        limits.cancel = Some(interrupt.clone());
        let token = interrupt.clone();
        // This fails only where the host program has a handler of its own.
        let _ = ctrlc::set_handler(move || {
            if token.is_cancelled() {
                std::process::exit(INTERRUPTED.into());
            }
            token.cancel();
        });
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let (json, with_path, out) = (options.json, !options.no_path, BufWriter::new(io::stdout()));
        Self { puzzle, input, limits, json, with_path, colour, out, interrupt, status: 0 }
    }

    /// Does `work` on each instance and hands the result to `print`, until Ctrl-C.
    pub fn for_each<'i, T: Send>(
        &mut self,
        instances: &'i [Instance],
        work: impl Fn(&'i Instance, &Job<'_>) -> T + Sync,
        mut print: impl FnMut(&mut Self, &'i Instance, T) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut limits, progress) = (self.limits.clone(), Progress::on_terminal());
        let stated_memory = limits.memory;
        limits.memory =
            stated_memory.map(|limit| limit.saturating_sub(super::options::input_bytes()));
        for (number, instance) in (1..).zip(instances) {
            let (progress, is_last) = (progress.as_ref(), number == instances.len());
            let job =
                Job { instance: &instance.name, limits: &limits, progress, is_last, stated_memory };
            let result = work(instance, &job);
            progress.into_iter().for_each(Progress::clear);
            print(self, instance, result)?;
            self.out.flush()?;
            if self.interrupt.is_cancelled() {
                break;
            }
        }
        Ok(())
    }

    /// Prints the result of a command that finds no plan: `fields` as JSON, or else `text`.
    pub fn print_summary(
        &mut self,
        instance: &Instance,
        ending: &Ending,
        fields: impl Serialize,
        text: &str,
    ) -> io::Result<()> {
        #[derive(Serialize)]
        struct Line<'l, T> {
            instance: &'l str,
            status: &'l str,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<&'l str>,
            #[serde(flatten)]
            fields: T,
            stats: JsonStats,
        }
        let (reason, stats) = (ending.stopped.as_deref(), (&ending.stats).into());
        self.record(reason.map_or(Status::Solved, |_| Status::Stopped));
        if self.json {
            let status = reason.map_or("done", |_| "stopped");
            return self.print_json(&Line {
                instance: &instance.name,
                status,
                reason,
                fields,
                stats,
            });
        }
        let stopped = reason.map(|reason| {
            format!("{}: {reason}; so far ", self.styled(Status::Stopped.style(), "stopped"))
        });
        let work =
            self.styled(Style::new().dimmed(), format_args!("({})", work_done(&ending.stats)));
        writeln!(
            self.out,
            "{}: {}{text} {work}",
            printable(&instance.name),
            stopped.unwrap_or_default()
        )
    }

    /// Reports work that failed, after which the next instance still gets its turn.
    pub fn print_failure(&mut self, instance: &Instance, cause: impl Display) -> io::Result<()> {
        self.record(Status::Failed);
        let input = self.input.argument();
        self.tell(format_args!("error: {input}, instance {}: {cause}", instance.name))
    }

    pub fn print_json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, value)?;
        writeln!(self.out)
    }

    pub fn styled(&self, style: Style, text: impl Display) -> String {
        let style = if self.colour { style } else { Style::new() };
        format!("{style}{text}{style:#}")
    }

    /// Says something on standard error.
    pub fn tell(&mut self, message: impl Display) -> io::Result<()> {
        self.out.flush()?;
        writeln!(io::stderr(), "{}", printable(&message.to_string()))
    }

    pub fn record(&mut self, status: Status) {
        let severity = |status: &u8| SEVERITY.iter().position(|other| other == status);
        self.status = std::cmp::max_by_key(self.status, status.exit_status(), severity);
    }

    pub fn finish(mut self) -> io::Result<u8> {
        self.out.flush()?;
        Ok(if self.interrupt.is_cancelled() { INTERRUPTED } else { self.status })
    }
}
