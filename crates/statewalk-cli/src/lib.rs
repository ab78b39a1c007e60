//! The `statewalk` command: a list of plugins. This is no API. It is a library only because Cargo
//! compiles one beside the puzzles, while a binary must wait for them.

#[doc(hidden)]
pub fn run() -> std::process::ExitCode {
    statewalk_plugin::App::new("statewalk", env!("CARGO_PKG_VERSION"))
        .with::<statewalk_knight::Knight>()
        .with::<statewalk_robot::Robot>()
        .with::<statewalk_tiles::Tiles>()
        .with::<statewalk_twisty::Twisty>()
        .with::<statewalk_blocks::Blocks>()
        .with::<statewalk_grid::Grid>()
        .with::<statewalk_graph::NamedGraph>()
        .with::<statewalk_cover::ExactCover>()
        .with::<statewalk_cover::Sudoku>()
        .run()
}
