//! Definitions, names of moves, and optimal solutions.

use statewalk::strategies::{Bfs, IdaStar};
use statewalk::{Limits, Perimeter, Search, SearchProblem};
use statewalk_twisty::{Definition, Rules, TwistyError};

fn rules(definition: Definition) -> Rules {
    Rules::new(definition, Perimeter::new(1 << 16)).unwrap()
}

const RING: &str = "Set RING 5 1\nSolved\nEnd\nMove A\nRING\n2 3 4 5 1\nEnd\n";

#[test]
fn the_cubes_have_their_known_layers_and_orders() {
    for (side, layers) in [(2, [1, 9, 54, 321, 1847]), (3, [1, 18, 243, 3240, 43_239])] {
        let cube = rules(Definition::cube(side).unwrap());
        let solved = cube.scrambled("").unwrap();
        assert_eq!(Search::new(&solved).depth_limit(4).explore().unwrap().per_depth, layers);
        let is_solved =
            |times| solved.is_goal(&cube.scrambled(&"R U ".repeat(times)).unwrap().start());
        assert_eq!((1..).find(|&times| is_solved(times)), Some([15, 105][side - 2]));
    }
}

#[test]
fn powers_have_their_names_and_other_spellings() {
    let ring = rules(Definition::new(RING).unwrap());
    for (scramble, undoing) in
        [("A", "A'"), ("A2", "A2'"), ("A3", "A2"), ("A2’", "A2"), ("A,A,A,A", "A"), ("A5 A′", "A")]
    {
        let report = Search::new(&ring.scrambled(scramble).unwrap()).run(IdaStar).unwrap();
        assert_eq!(ring.name(report.solution().unwrap().actions()[0]), undoing);
    }
    assert!(matches!(ring.scrambled("A a"), Err(TwistyError::UnknownMove(word, _)) if word == "a"));
}

#[test]
fn a_digit_after_a_numbered_move_is_no_power_unless_it_names_one() {
    let ring = rules(Definition::new(&RING.replace("Move A", "Move m1")).unwrap());
    assert!(ring.scrambled("m1 m1' m12 m12'").is_ok() && ring.scrambled("m15").is_err());
}

#[test]
fn a_table_serves_one_set_of_moves() {
    let (cube, table) = (Definition::cube(3).unwrap(), Perimeter::new(usize::MAX));
    let solve = |definition| {
        let rules: Rules = Rules::new(definition, table.clone()).unwrap();
        Search::new(&rules.scrambled("R U R U R").unwrap())
            .run(IdaStar)
            .map(|report| report.stats.generated)
    };
    assert!(solve(cube.clone().with_moves(["U", "R"]).unwrap()).unwrap() < 2000);
    assert!(matches!(solve(cube), Err(statewalk::Error::InvalidProblem(_))));
}

#[test]
fn moves_that_are_not_allowed_only_scramble() {
    let cube = rules(Definition::cube(3).unwrap().with_moves(["U", "R2"]).unwrap());
    let solve =
        |scramble| Search::new(&cube.scrambled(scramble).unwrap()).run(IdaStar).unwrap().outcome;
    assert_eq!(solve("R R U").to_string(), "solved: 2 steps, cost 2 (cheapest)");
    assert!(solve("L").to_string().contains("none of the moves allowed touches it"));
}

/// Two sets, with identical pieces, free orientations, illegal states and moves that commute.
fn random_definition(random: &mut fastrand::Rng) -> String {
    let row = |cells: Vec<String>| cells.join(" ") + "\n";
    let mut text =
        "Set A 6 1\nSet B 3 3\nSolved\nA\n1 2 3 4 5 5\nB\n1 2 2\n0 ? 1\nEnd\n".to_owned();
    for name in ["p", "q", "r", "s"] {
        let (mut slots, first) = (Vec::from_iter(1..=6), random.usize(..5));
        slots[first..6.min(first + random.usize(2..4))].rotate_left(1);
        text += &format!("Move {name}\nA\n{}", row(slots.iter().map(u8::to_string).collect()));
        if random.u8(..3) == 0 {
            text +=
                &format!("B\n2 1 3\n{}", row((0..3).map(|_| random.u8(..3).to_string()).collect()));
        }
        text += "End\n";
    }
    text + &String::from_iter(
        (0..random.u8(..3)).map(|_| format!("Illegal A {} {}\n", random.u8(2..=6), 1)),
    )
}

#[test]
fn pruning_and_the_perimeter_lose_no_shortest_solution() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut compared = 0;
    for _ in 0..60 {
        let text = random_definition(&mut random);
        let (definition, table) = (Definition::new(&text).unwrap(), Perimeter::new(1 << 12));
        let small: Rules = Rules::new(definition.clone(), table.clone()).unwrap();
        let large = Rules::<128>::new(definition, Perimeter::new(0)).unwrap();
        for _ in 0..6 {
            let scramble =
                String::from_iter((0..8).map(|_| ["p ", "q' ", "r ", "s "][random.usize(..4)]));
            let Ok(puzzle) = small.scrambled(&scramble) else { continue };
            let fewest = Search::new(&puzzle).run(Bfs).unwrap().solution().map(|path| path.len());
            let reports = [
                Search::new(&puzzle).run(IdaStar),
                Search::new(&puzzle).run(IdaStar.with_table(50)),
            ];
            for solution in reports.map(|report| report.unwrap().into_solution().unwrap()) {
                solution.verify_actions(&puzzle).unwrap();
                assert_eq!(Some(solution.len()), fewest, "{text}{scramble}");
            }
            let unguided = Search::new(&large.scrambled(&scramble).unwrap()).run(IdaStar).unwrap();
            assert_eq!(unguided.solution().map(|path| path.len()), fewest, "{text}{scramble}");
            compared += 1;
        }
        let solved = small.scrambled("").unwrap();
        table.fill(&solved, Limits::new(), |_| ()).unwrap();
        assert!(Search::new(&solved).node_limit(300).check().unwrap().passed(), "{text}");
    }
    assert!(compared > 200);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let before_move = "Set RING 5 1\nSolved\nEnd\n";
    for (text, expected) in [
        (String::new(), "line 1: a definition needs"),
        (format!("{RING}MoveAlias B A"), "line 8: the keyword \"MoveAlias\" is not supported"),
        (format!("{RING}Illegal RING 2 2"), "line 8: this rule forbids the solved state"),
        (format!("{RING}Illegal RINGS 2 1"), "line 8: no set is named"),
        (format!("{RING}Move A2\nRING\n2 1 3 4 5\nEnd"), "line 4: A2 would name two"),
        (format!("{before_move}Move A\nRING\n2 3 4 5\nEnd"), "line 6: RING has 5 pieces, but"),
        (
            format!("{before_move}Move A\nRING\n2 2 4 5 1\nEnd"),
            "line 6: move A must have each slot once, but lacks 3",
        ),
        (
            format!("{before_move}Move A\nRING\n1 0 2 3 4\nEnd"),
            "line 6: a piece must be from 1 to 5",
        ),
        (
            format!("{before_move}Move A\nRING\n2 3 4 5 1\n0 0 1 0 0\nEnd"),
            "line 7: an orientation must",
        ),
        (format!("{before_move}Move A\nRING\n2 3 4 5 1"), "line 4: this block has no End"),
        (format!("{before_move}Move A\nEnd"), "line 4: move A moves nothing"),
        ("Set A 100 1\nSet B 29 1".to_owned(), "line 2: all sets together may have at most 128"),
        ("Set A 50 3\nSolved\nEnd".to_owned(), "line 2: the distinct pieces of A"),
    ] {
        let message = Definition::new(&text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
    let saved = format!("\u{feff}# A ring\n{}", RING.replace('\n', " \t# note\r\n\r\n"));
    assert_eq!(Definition::new(&saved).unwrap().slots(), 5);
}
