//! The file that `solve --svg` draws into.

use std::io;

use super::output_file::OutputFile;
use super::{Context, Failure};
use crate::draw::{Coverage, PictureBudget};
use crate::report::{Answer, Status, TraceBudget};
use crate::{Fill, InputError, Instance, Picture};

/// On a larger board, the expanded cells are drawn in blocks.
const MAX_SIDE: usize = 1024;
const LEVELS: u8 = 32;

pub(super) struct SvgFile {
    file: OutputFile,
    shows_expanded: bool,
    /// `None` until a picture has been drawn. An error is kept here until all results are printed.
    written: Option<Result<(), InputError>>,
}

impl SvgFile {
    pub fn new(file: OutputFile, shows_expanded: bool) -> Self {
        Self { file, shows_expanded, written: None }
    }

    /// Draws `answer`, unless an earlier one has already been drawn.
    pub fn draw(
        &self,
        instance: &Instance,
        answer: &Answer<'_>,
        context: &mut Context,
    ) -> io::Result<Option<Picture>> {
        if self.written.is_some() {
            return Ok(None);
        }
        let budget = PictureBudget { bytes: context.spare_bytes(), ..PictureBudget::UNLIMITED };
        let picture = answer.solution().and_then(|solution| solution.picture(budget));
        if !self.shows_expanded || answer.stats.expanded == 0 {
            return Ok(picture);
        }
        // Where a search went is worth seeing even if it found nothing.
        let picture = picture.or_else(|| instance.runner.draw_start(budget));
        let (coverage, expansions) =
            (Coverage::new(picture.as_ref(), MAX_SIDE), answer.stats.expanded);
        let budget = TraceBudget { expansions, time: None, coverage };
        let trace = instance.runner.trace(&answer.strategy, &context.search_limits(), budget);
        let Some(trace) = trace.filter(|trace| !trace.coverage.is_empty()) else {
            let (puzzle, strategy) = (context.puzzle, &answer.strategy);
            context.tell(format_args!("note: {strategy} on {puzzle} shows no expanded cells"))?;
            return Ok(picture);
        };
        if trace.expanded < expansions {
            context.tell(format_args!(
                "note: only the first {} expansions are drawn",
                trace.expanded
            ))?;
        }
        let (rows, columns) = trace.coverage.size();
        let blank = || {
            PictureBudget::within(context.spare_bytes())
                .apply_to(|| Picture::new(rows, columns, |_| Fill::Free))
        };
        let mut picture = picture.unwrap_or_else(blank);
        picture.set_expanded(trace.coverage.levels(LEVELS));
        Ok(Some(picture))
    }

    /// Writes at once, so that the picture takes no memory from the searches that follow.
    pub fn write(&mut self, picture: Picture, context: &mut Context) -> io::Result<()> {
        if picture.is_omitted() {
            self.written = Some(Ok(()));
            context.record(Status::Stopped);
            return context.tell("no SVG was written: the picture does not fit the memory limit");
        }
        self.written = Some(self.file.write(|out| writeln!(out, "{}", picture.svg())));
        Ok(())
    }

    pub fn finish(self, context: &mut Context) -> Result<(), Failure> {
        match self.written {
            Some(written) => Ok(written?),
            None => Ok(context.tell("no SVG was written: there is no solution to draw")?),
        }
    }
}
