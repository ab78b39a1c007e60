//! Results, and the forms in which they are written.

mod answer;
mod csv;
mod page;
mod results;
mod row;
mod text;
mod trace;

pub(crate) use answer::{Answer, AnySolution, JsonStats, Status, Totals};
pub(crate) use csv::write_csv;
pub(crate) use page::{Exhibit, Page, Steppers};
pub(crate) use results::Results;
pub(crate) use row::Row;
pub(crate) use text::{abridged, plain, table, work_done};
pub(crate) use trace::{Trace, TraceBudget};
