//! The setting that a `Knight` carries for the `count` command.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use statewalk::Count;

use crate::Square;

/// What `count` counts.
#[derive(Clone, Debug, Default)]
pub(crate) enum Counting {
    #[default]
    Tours,
    /// Like `Tours`, with the counts so far by canonical start, so that symmetric starts are
    /// counted once.
    Mirrored(Arc<Mutex<HashMap<Square, Count>>>),
    Total,
}
