//! A cost or an estimate as a file writes it.

/// Whole numbers stay exact; one fraction makes the whole graph use floats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Weight {
    Whole(u64),
    Fraction(f64),
}

impl Weight {
    pub fn parse(text: &str) -> Result<Self, String> {
        if let Ok(whole) = text.parse() {
            return Ok(Self::Whole(whole));
        }
        if text
            .split_once(',')
            .is_some_and(|(whole, rest)| rest.len() == 3 && whole.len() <= 3 && whole != "0")
        {
            return Err(format!(
                "{text:?} is ambiguous, since its comma may mark thousands or decimals; write {} or {}",
                text.replace(',', ""),
                text.replace(',', ".")
            ));
        }
        match text.replacen(',', ".", 1).parse::<f64>() {
            Ok(_) if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(format!("{text} overflows 64 bits"))
            }
            Ok(number) if number < 0.0 => Err(format!("{text} is negative")),
            Ok(number) if number.is_finite() => Ok(Self::Fraction(number.abs())),
            _ => Err(format!("{text:?} is not a finite number")),
        }
    }

    /// Whether `text` is meant as a number, though perhaps not one that is allowed.
    pub fn is_number(text: &str) -> bool {
        text.replace(',', "").parse::<f64>().is_ok_and(f64::is_finite)
    }

    pub fn whole(self) -> Option<u64> {
        if let Self::Whole(whole) = self { Some(whole) } else { None }
    }

    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Fraction(number) => number,
        }
    }
}
