//! Results, and the forms in which they are written.

mod answer;
mod html;
mod plot;
mod results;
mod stepper;
mod text;

pub(crate) use answer::{Answer, AnySolution, JsonStats, Status, Totals};
pub(crate) use html::write_html;
pub(crate) use results::{Results, Row};
pub(crate) use stepper::Steppers;
pub(crate) use text::{abridged, plain, table, work_done};
