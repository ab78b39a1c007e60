//! The file that `solve --svg` draws into.

use std::io;

use super::output_file::OutputFile;
use super::{Context, Failure};
use crate::draw::PictureBudget;
use crate::report::{AnySolution, Status};
use crate::{InputError, Picture};

pub(super) struct SvgFile {
    file: OutputFile,
    /// `None` until a picture has been drawn. An error is kept here until all results are printed.
    written: Option<Result<(), InputError>>,
}

impl SvgFile {
    pub fn new(file: OutputFile) -> Self {
        Self { file, written: None }
    }

    /// Draws `solution`, unless an earlier one has already been drawn.
    pub fn draw(&self, solution: &dyn AnySolution, context: &Context) -> Option<Picture> {
        let budget = || PictureBudget { bytes: context.spare_bytes(), ..PictureBudget::UNLIMITED };
        self.written.is_none().then(|| solution.picture(budget()))?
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
