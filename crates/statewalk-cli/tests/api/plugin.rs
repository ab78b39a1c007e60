//! Every public item of `statewalk-plugin`.

use statewalk::{Counted, Error, Limits, Search, SolutionOf, Strategy};
use statewalk_plugin::*;

use crate::library::Delegating;
use crate::stairs::{Stairs, Toll};

impl Puzzle for Stairs {
    const NAME: &str = "stairs";
    const ABOUT: &str = "Up four stairs";
    const INPUT: &str = "Anything";
    const EXAMPLE: &str = "4";
    type Options = NoOptions;

    fn read(input: &Input, _: &NoOptions) -> Result<Vec<Instance>, InputError> {
        input.text().or(input.text_of("absent".as_ref())).expect_err("there is no such file");
        Ok(vec![Instance::new(input.argument(), Stairs(0)).with_stated_cost(2.0, 0.0)])
    }
    fn show_state(&self, at: &u8) -> Value {
        json!(at)
    }
    fn show_action(&self, up: &u8) -> String {
        up.to_string()
    }
    fn show_cost(&self, cost: Toll) -> Value {
        format!("{cost:?}").into()
    }
    fn show_states(&self, _: &SolutionOf<Self>) -> impl Iterator<Item = Value> {
        std::iter::empty()
    }
    fn show_actions(&self, _: &SolutionOf<Self>) -> impl Iterator<Item = String> {
        std::iter::empty()
    }
    fn draw(&self, _: &u8) -> Option<Picture> {
        None
    }
    fn draw_states(&self, _: &SolutionOf<Self>) -> impl Iterator<Item = Picture> {
        std::iter::empty()
    }
    fn draw_solution(&self, _: &SolutionOf<Self>) -> Option<Picture> {
        None
    }
    fn default_strategy(&self, _: &Limits) -> String {
        "delegating".to_owned()
    }
    fn count(&self, search: Search<'_, Self>) -> Result<Counted, Error> {
        search.count()
    }
    fn count_cheapest(&self, search: Search<'_, Self>) -> Result<Counted, Error> {
        search.count_by_layers()
    }
    fn strategies() -> Vec<Box<dyn Strategy<Self>>> {
        vec![Box::new(Delegating)]
    }
}

#[test]
fn an_app_its_reader_and_its_pictures() {
    let _: (App, fn(App) -> std::process::ExitCode) =
        (App::new("stairs", "1").about("Stairs").with::<Stairs>(), App::run);
    let _: clap::Command = clap::Command::new("stairs");
    assert_eq!(Stairs::read(&Input::new("absent"), &NoOptions).unwrap()[0].name(), "absent");
    let run = |line: &str| App::new("stairs", "1").with::<Stairs>().run_from(line.split(' '));
    assert_eq!(
        [run("stairs solve stairs absent"), run("stairs climb")],
        [0, 2].map(std::process::ExitCode::from)
    );

    let text = Text::new("board", "0 1\n1 0");
    let Board { rows, lines, .. } = text.boards(free_or_wall, "0 or 1").unwrap().remove(0);
    let Record { line, fields, .. } = text.records().next().unwrap().unwrap();
    assert_eq!((rows.len(), lines[0], fields.len(), text.lines().count()), (2, line, 2, 2));
    assert_eq!(
        (text.number_boards().unwrap()[0].rows[0][1], parse_numbers("3,4")),
        (1, Ok([3, 4]))
    );
    assert_eq!(
        [text.error(2, "why"), text.file_error("why")],
        ["board, line 2: why", "board: why"].map(InputError::new)
    );
    assert!(Text::read("absent").is_err());

    let fills =
        [Fill::Blank, Fill::Free, Fill::Wall, Fill::Route, Fill::Start, Fill::Goal, Fill::Piece(1)];
    let mut picture = Picture::new(1, 7, |(_, column)| fills[column]);
    picture.set_fill((0, 0), Fill::Free);
    picture.set_label((0, 6), 'A');
    picture.add_link((0, 0), (0, 1));
    picture.add_route([(0, 4), (0, 5)]);
    picture.extend_route(&[(0, 6)]);
    assert!(picture.to_string() == ". . # * S G A\n" && picture.to_svg().starts_with("<svg"));
}

#[test]
fn a_size_check() {
    let text: Text = Text::new("board", "01\n".repeat(5000))
        .with_size_check(|rows: usize, columns: usize| Err(format!("{rows}x{columns}")));
    assert_eq!(text.boards(free_or_wall, "0 or 1"), Err(text.error(1, "5000x2")));
}
