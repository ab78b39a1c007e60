//! The names of moves and of their powers, and which may follow which.

use crate::TwistyError;
use crate::definition::{Definition, Move};
use crate::permutation::Permutation;
use crate::scramble::{PRIMES, Written};

/// A move with all its powers, each with its name.
pub(crate) type Family = Vec<(String, Permutation)>;

impl Move {
    /// Whether it turns the whole puzzle. As in twsearch, its name alone decides that.
    pub fn is_rotation(&self) -> bool {
        let is_grip = |grip: &str| {
            !grip.is_empty() && grip.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
        };
        let axis = self.name.strip_suffix(['2', '\'']).unwrap_or(&self.name);
        ["x", "y", "z"].contains(&axis) || self.name.strip_suffix('v').is_some_and(is_grip)
    }

    /// `R`, `R2`, and past the half `R2'`, `R'`.
    pub fn name_of(&self, power: usize) -> String {
        let back = self.powers.len() + 1 - power;
        let (count, prime) = if power <= back { (power, "") } else { (back, "'") };
        let count = if count == 1 { String::new() } else { count.to_string() };
        format!("{}{count}{prime}", self.name)
    }

    fn named_powers(&self) -> impl Iterator<Item = (String, &Permutation)> {
        (1..).zip(&self.powers).map(|(power, permutation)| (self.name_of(power), permutation))
    }

    /// The power that `word` means, such as 2 for `R2'` and 3 for `R3`.
    fn power_in(&self, word: &str) -> Option<usize> {
        let (suffix, order) = (word.strip_prefix(&self.name)?, self.powers.len() + 1);
        // After a name such as `m1`, another digit is likelier a slip than a power.
        if self.name.ends_with(|last: char| last.is_ascii_digit())
            && suffix.starts_with(|first: char| first.is_ascii_digit())
        {
            return (1..order).find(|&power| self.name_of(power) == word);
        }
        let unprimed = suffix.strip_suffix(PRIMES);
        let digits =
            Some(unprimed.unwrap_or(suffix)).filter(|digits| !digits.starts_with(['+', '0']))?;
        let count =
            if digits.is_empty() { 1 % order } else { digits.parse::<usize>().ok()? % order };
        Some(if unprimed.is_some() { (order - count) % order } else { count })
    }
}

impl Definition {
    /// Where several moves' names begin `word`, the longest counts.
    pub(crate) fn power_named(&self, word: &str) -> Result<(&Move, usize), TwistyError> {
        let readings = self.moves.iter().filter_map(|base| Some((base, base.power_in(word)?)));
        readings.max_by_key(|(base, _)| base.name.len()).ok_or_else(|| {
            let names = Vec::from_iter(self.moves.iter().map(|base| base.name.as_str()));
            TwistyError::UnknownMove(word.to_owned(), names.join(", "))
        })
    }

    pub(crate) fn move_named(&self, word: &str) -> Result<Permutation, TwistyError> {
        self.move_written((word, false))
    }

    pub(crate) fn move_written(
        &self,
        (word, is_undone): Written<'_>,
    ) -> Result<Permutation, TwistyError> {
        let (base, power) = self.power_named(word)?;
        let power = if is_undone { base.powers.len() + 1 - power } else { power };
        Ok(base
            .powers
            .get(power.wrapping_sub(1))
            .cloned()
            .unwrap_or_else(|| Permutation::identity(self.slots())))
    }

    /// The moves that are no rotations.
    pub(crate) fn turning_moves(&self) -> impl Iterator<Item = &Move> {
        self.moves.iter().filter(|base| !base.is_rotation())
    }

    /// A move with a power whose name would be read as another move: its position, and that name.
    pub(crate) fn ambiguous_name(&self) -> Option<(usize, String)> {
        self.moves.iter().enumerate().find_map(|(at, base)| {
            let mut powers = base.named_powers();
            powers
                .find(|(name, power)| self.move_named(name).as_ref() != Ok(power))
                .map(|(name, _)| (at, name))
        })
    }

    /// The moves that a solution may use. One that is in several families stays in the first.
    pub(crate) fn families(&self) -> Vec<Family> {
        let all = Vec::from_iter(self.turning_moves().flat_map(Move::named_powers));
        let generators = self.turning_moves().map(|base| base.powers[0].clone());
        let mut families: Vec<Family> = Vec::new();
        for generator in self.allowed.clone().unwrap_or_else(|| generators.collect()) {
            let is_new =
                |power: &Permutation| families.iter().flatten().all(|known| known.1 != *power);
            let named = |power| {
                all.iter().find(|known| *known.1 == power).map(|known| (known.0.clone(), power))
            };
            let family = Vec::from_iter(
                generator.powers(&self.orientations).filter(is_new).filter_map(named),
            );
            families.extend((!family.is_empty()).then_some(family));
        }
        families
    }

    /// Whether two moves of `family` in a row are one of them, or none. Not so if it has lost a power
    /// to another family.
    pub(crate) fn is_closed(&self, family: &Family) -> bool {
        family[0].1.powers(&self.orientations).eq(family.iter().map(|member| member.1.clone()))
    }

    /// A text that differs between puzzles whose positions or turns differ.
    pub(crate) fn identity(&self) -> String {
        let turns = Vec::from_iter(
            self.families().into_iter().flatten().map(|(_, permutation)| permutation.0),
        );
        let solved =
            Vec::from_iter(self.solved.iter().map(|piece| (piece.number, piece.orientation)));
        let sets = Vec::from_iter(self.sets.iter().map(|set| set.slots.len()));
        format!("twisty {sets:?} {:?} {solved:?} {:?} {turns:?}", self.orientations, self.illegal)
    }

    /// Whether a move of `later` need never follow one of `earlier`, because the other order does the
    /// same. Between the two, a slot that only one of them touches holds what it does before or after
    /// both. So that state is legal too, unless both touch a slot with an `Illegal` rule.
    pub(crate) fn may_swap(&self, earlier: &Family, later: &Family) -> bool {
        let swaps = |one: &Permutation, other: &Permutation| {
            one.then(other, &self.orientations) == other.then(one, &self.orientations)
                && !self.illegal.iter().any(|&(slot, _)| one.touches(slot) && other.touches(slot))
        };
        earlier.iter().all(|one| later.iter().all(|other| swaps(&one.1, &other.1)))
    }
}
