//! What a command runs in: its limits, its output and its exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use serde::Serialize;
use statewalk::{CancelToken, Limits};

use super::CommonOptions;
use super::progress::Progress;
use crate::report::{Status, printable};
use crate::{Input, Instance};

const INTERRUPTED: u8 = 130;
/// Exit statuses, each outranking those before it.
const SEVERITY: [u8; 4] = [0, 1, 3, 2];

/// What the work on one instance needs to know.
pub(crate) struct Job<'j> {
    pub instance: &'j str,
    pub limits: &'j Limits,
    pub progress: Option<&'j Progress>,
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
        let (limits, progress) = (self.limits.clone(), Progress::on_terminal());
        for instance in instances {
            let job =
                Job { instance: &instance.name, limits: &limits, progress: progress.as_ref() };
            let result = work(instance, &job);
            progress.iter().for_each(Progress::clear);
            print(self, instance, result)?;
            self.out.flush()?;
            if self.interrupt.is_cancelled() {
                break;
            }
        }
        Ok(())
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
