//! Reads the `.tws` format.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use crate::definition::{Definition, MAX_MOVES, MAX_SLOTS, Move, Piece, Set};
use crate::error::{TwistyError, fault};
use crate::permutation::Permutation;
use crate::position::CODES;

/// A line's number, and its words up to any `#`.
type Line<'t> = (usize, Vec<&'t str>);

/// A set's rows in a block: its pieces, counted from one, and their orientations.
struct Rows {
    set: Set,
    line: usize,
    pieces: Vec<u8>,
    orientations: Vec<Option<u8>>,
}

struct Parser<'t> {
    lines: Peekable<std::vec::IntoIter<Line<'t>>>,
    definition: Definition,
    /// The line of each move, and of each `Illegal` rule.
    move_lines: Vec<usize>,
    rule_lines: Vec<usize>,
}

pub(crate) fn parse<'t>(
    lines: impl Iterator<Item = (usize, &'t str)>,
) -> Result<Definition, TwistyError> {
    let words =
        |line: &'t str| Vec::from_iter(line.split('#').take(1).flat_map(str::split_whitespace));
    let lines = Vec::from_iter(
        lines.map(|(number, line)| (number, words(line))).filter(|line| !line.1.is_empty()),
    );
    let end = lines.last().map_or(1, |line| line.0);
    let mut parser = Parser {
        lines: lines.into_iter().peekable(),
        definition: Definition::default(),
        move_lines: Vec::new(),
        rule_lines: Vec::new(),
    };
    while let Some((line, words)) = parser.lines.next() {
        parser.command(line, &words)?;
    }
    parser.finish(end)
}

fn number(
    line: usize,
    word: &str,
    what: &str,
    range: RangeInclusive<usize>,
) -> Result<u8, TwistyError> {
    let refusal = || {
        fault(
            line,
            format!("{what} must be from {} to {}, not {word:?}", range.start(), range.end()),
        )
    };
    word.parse().ok().filter(|&number| range.contains(&usize::from(number))).ok_or_else(refusal)
}

impl Parser<'_> {
    fn command(&mut self, line: usize, words: &[&str]) -> Result<(), TwistyError> {
        let usage = match *words {
            ["Name", ..] => return Ok(()),
            ["Set", name, slots, orientations] => {
                return self.add_set(line, name, slots, orientations);
            }
            ["Solved"] => return self.add_solved(line),
            ["Move", name] => return self.add_move(line, name),
            ["Illegal", set, slot, _, ..] => return self.add_rule(line, set, slot, &words[3..]),
            ["Set", ..] => "Set NAME PIECES ORIENTATIONS",
            ["Solved", ..] => "Solved on a line of its own",
            ["Move", ..] => "Move NAME",
            ["Illegal", ..] => "Illegal SET SLOT PIECE..",
            _ => {
                let known = "Name, Set, Solved, Move and Illegal";
                return Err(fault(
                    line,
                    format!("the keyword {:?} is not supported; there are {known}", words[0]),
                ));
            }
        };
        Err(fault(line, format!("expected {usage}")))
    }

    fn add_set(
        &mut self,
        line: usize,
        name: &str,
        slots: &str,
        orientations: &str,
    ) -> Result<(), TwistyError> {
        let definition = &mut self.definition;
        if !definition.solved.is_empty() || !definition.moves.is_empty() {
            return Err(fault(line, "every Set must come before Solved and the moves"));
        }
        if definition.sets.iter().any(|set| set.name == name) {
            return Err(fault(line, format!("there is already a set named {name}")));
        }
        let count = usize::from(number(line, slots, "the number of pieces", 1..=MAX_SLOTS)?);
        let orientations = number(line, orientations, "the number of orientations", 1..=CODES)?;
        let slots = definition.slots()..definition.slots() + count;
        if slots.end > MAX_SLOTS {
            return Err(fault(
                line,
                format!("all sets together may have at most {MAX_SLOTS} pieces"),
            ));
        }
        definition.orientations.resize(slots.end, orientations);
        definition.sets.push(Set { name: name.to_owned(), slots });
        Ok(())
    }

    fn set_named(&self, line: usize, name: &str) -> Result<Set, TwistyError> {
        let set = self.definition.sets.iter().find(|set| set.name == name);
        set.cloned().ok_or_else(|| fault(line, format!("no set is named {name:?}")))
    }

    /// The next line, if it is a row of numbers rather than a name.
    fn row(&mut self, set: &Set) -> Result<Option<Line<'_>>, TwistyError> {
        let sets = &self.definition.sets;
        let is_row = |(_, words): &Line<'_>| {
            words[0].starts_with(|first: char| first.is_ascii_digit() || "?-".contains(first))
                && (words.len() > 1 || sets.iter().all(|set| set.name != words[0]))
        };
        match self.lines.next_if(is_row) {
            Some((line, words)) if words.len() != set.slots.len() => {
                let (name, count) = (&set.name, set.slots.len());
                Err(fault(
                    line,
                    format!("{name} has {count} pieces, but this row has {} numbers", words.len()),
                ))
            }
            row => Ok(row),
        }
    }

    /// The rows of a block that began on line `first`, up to its `End`.
    fn block(&mut self, first: usize) -> Result<Vec<Rows>, TwistyError> {
        let mut block: Vec<Rows> = Vec::new();
        loop {
            let unclosed = || fault(first, "this block has no End");
            let (line, words) = self.lines.next().ok_or_else(unclosed)?;
            let set = match words[..] {
                ["End"] => return Ok(block),
                ["Move", ..] => return Err(unclosed()),
                _ => self.set_named(line, &words.join(" "))?,
            };
            if block.iter().any(|rows| rows.set.name == set.name) {
                return Err(fault(line, format!("{} is already in this block", set.name)));
            }
            let no_row = || fault(line, format!("a row of pieces must follow {}", set.name));
            let (line, words) = self.row(&set)?.ok_or_else(no_row)?;
            let piece = |word: &&str| number(line, word, "a piece", 1..=set.slots.len());
            let pieces = words.iter().map(piece).collect::<Result<_, _>>()?;
            let most = usize::from(self.definition.orientations[set.slots.start]) - 1;
            let mut orientations = vec![Some(0); set.slots.len()];
            if let Some((line, words)) = self.row(&set)? {
                for (orientation, word) in orientations.iter_mut().zip(words) {
                    *orientation = (word != "?")
                        .then(|| number(line, word, "an orientation", 0..=most))
                        .transpose()?;
                }
            }
            block.push(Rows { set, line, pieces, orientations });
        }
    }

    fn add_solved(&mut self, line: usize) -> Result<(), TwistyError> {
        if !self.definition.solved.is_empty() || self.definition.sets.is_empty() {
            return Err(fault(line, "Solved must come once, after the sets"));
        }
        let numbers = self.definition.sets.iter().flat_map(|set| 1..=set.slots.len() as u8);
        let mut solved =
            Vec::from_iter(numbers.map(|number| Piece { number, orientation: Some(0) }));
        for Rows { set, pieces, orientations, .. } in self.block(line)? {
            for (slot, (number, orientation)) in set.slots.zip(pieces.into_iter().zip(orientations))
            {
                solved[slot] = Piece { number, orientation };
            }
        }
        self.definition.solved = solved;
        let codes = |set: &Set| {
            self.definition.kinds(set).len()
                * usize::from(self.definition.orientations[set.slots.start])
        };
        match self.definition.sets.iter().find(|set| codes(set) > CODES) {
            Some(Set { name, .. }) => Err(fault(
                line,
                format!(
                    "the distinct pieces of {name}, times its orientations, may be at most {CODES}"
                ),
            )),
            None => Ok(()),
        }
    }

    fn add_move(&mut self, line: usize, name: &str) -> Result<(), TwistyError> {
        let mut permutation = Permutation::identity(self.definition.slots());
        for Rows { set, line, pieces, orientations } in self.block(line)? {
            if let Some(missing) = (1..=pieces.len() as u8).find(|number| !pieces.contains(number))
            {
                return Err(fault(
                    line,
                    format!("move {name} must have each slot once, but lacks {missing}"),
                ));
            }
            for (slot, source) in
                set.slots.clone().zip(pieces.iter().map(|&number| usize::from(number) - 1))
            {
                let twist =
                    orientations[source].ok_or_else(|| fault(line, "only Solved may have a ?"))?;
                permutation.0[slot] = ((set.slots.start + source) as u8, twist);
            }
        }
        let Definition { moves, orientations, .. } = &mut self.definition;
        let room = MAX_MOVES - moves.iter().map(|known| known.powers.len()).sum::<usize>();
        let powers = Vec::from_iter(permutation.powers(orientations).take(room + 1));
        let new = Move { name: name.to_owned(), powers };
        let cause = if new.powers.is_empty() && !new.is_rotation() {
            format!("move {name} moves nothing")
        } else if new.powers.len() > room {
            format!("with the powers of {name}, there are more than {MAX_MOVES} moves")
        } else if moves.iter().any(|known| known.name == name) {
            format!("there is already a move named {name}")
        } else {
            moves.push(new);
            self.move_lines.push(line);
            return Ok(());
        };
        Err(fault(line, cause))
    }

    fn add_rule(
        &mut self,
        line: usize,
        set: &str,
        slot: &str,
        pieces: &[&str],
    ) -> Result<(), TwistyError> {
        let slots = self.set_named(line, set)?.slots;
        let slot = slots.start + usize::from(number(line, slot, "the slot", 1..=slots.len())?) - 1;
        let pieces = pieces.iter().map(|word| number(line, word, "a piece", 1..=slots.len()));
        self.definition.illegal.push((slot, pieces.collect::<Result<_, _>>()?));
        self.rule_lines.push(line);
        Ok(())
    }

    fn finish(self, end: usize) -> Result<Definition, TwistyError> {
        let Self { definition, move_lines, rule_lines, .. } = self;
        if definition.solved.is_empty() || definition.turning_moves().next().is_none() {
            return Err(fault(
                end,
                "a definition needs a Set, Solved and a Move that is no rotation",
            ));
        }
        if let Some((at, name)) = definition.ambiguous_name() {
            return Err(fault(move_lines[at], format!("{name} would name two different moves")));
        }
        let forbids_solved =
            |(slot, pieces): &(usize, Vec<u8>)| pieces.contains(&definition.solved[*slot].number);
        match definition.illegal.iter().position(forbids_solved) {
            Some(rule) => Err(fault(rule_lines[rule], "this rule forbids the solved state")),
            None => Ok(definition),
        }
    }
}
