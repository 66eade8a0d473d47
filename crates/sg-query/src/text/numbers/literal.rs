//! One number.

use sg_core::Natural;

use crate::text::error::{Error, Result, quoted};

pub(super) const MAX_DIGITS: usize = 1_000_000;
/// Enough bits for every number of [`MAX_DIGITS`] digits.
pub(super) const MAX_BITS: usize = 3_321_929;

enum Fault {
    Malformed,
    Fraction,
    Negative,
    TooLarge,
}

/// The ASCII twin of a full-width character, or of a typeset sign.
pub(crate) fn ascii(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xff01) as u8 + b'!'),
        '、' => ',',
        '−' => '-',
        '×' => '*',
        _ => c,
    }
}

#[inline]
pub(super) fn natural(word: &str) -> Result<Natural> {
    small(word).map_or_else(|| general(word), |value| Ok(value.into()))
}

/// Up to 19 plain digits, which always fit a word.
#[inline]
pub(super) fn small(word: &str) -> Option<u64> {
    if !(1..=19).contains(&word.len()) {
        return None;
    }
    word.bytes().try_fold(0, |value, byte| {
        byte.is_ascii_digit().then(|| value * 10 + u64::from(byte - b'0'))
    })
}

fn general(word: &str) -> Result<Natural> {
    // A full-width digit takes three bytes, and may have an underscore beside it.
    let value = if word.len() > 4 * MAX_DIGITS {
        Err(Fault::TooLarge)
    } else {
        let plain: String = word.chars().map(|c| ascii(c).to_ascii_lowercase()).collect();
        signed(&plain.replace("**", "^").replace("e+", "e"))
    };
    value.map_err(|fault| {
        let word = quoted(word);
        match fault {
            Fault::Malformed => Error::new(format!("{word} is not a number"))
                .coded("not-a-number")
                .about(&word)
                .with_hint("write a whole number, such as 12, 1_000, 1e18 or 10^18"),
            Fault::Fraction => Error::new(format!("{word} is not a whole number"))
                .coded("not-whole")
                .about(&word)
                .with_hint("to group digits, write 1_000"),
            Fault::Negative => Error::new(format!("{word} is negative, and the least here is 0"))
                .coded("negative")
                .about(&word),
            Fault::TooLarge => {
                Error::new(format!("{word} has more than the limit of {MAX_DIGITS} digits"))
                    .coded("too-long")
            }
        }
    })
}

type Parsed = std::result::Result<Natural, Fault>;

/// `0b0101`, `0o17` or `0xff`, as programs print them.
fn prefixed(text: &str) -> Option<Parsed> {
    let (prefix, digits) = text.split_at_checked(2)?;
    let bits = [("0b", 1), ("0o", 3), ("0x", 4)].into_iter().find(|known| known.0 == prefix)?.1;
    let digits: Option<Vec<_>> =
        digits.chars().filter(|&c| c != '_').map(|c| c.to_digit(1 << bits)).collect();
    Some(match digits {
        Some(digits) if digits.len() * bits > MAX_BITS => Err(Fault::TooLarge),
        Some(digits) if !digits.is_empty() => Ok(from_digits(&digits, bits)),
        _ => Err(Fault::Malformed),
    })
}

/// By halves, since shifting in one digit at a time takes quadratic time.
fn from_digits(digits: &[u32], bits: usize) -> Natural {
    match digits.split_at(digits.len() / 2) {
        ([], only) => only[0].into(),
        (high, low) => (from_digits(high, bits) << (low.len() * bits)) + from_digits(low, bits),
    }
}

fn signed(text: &str) -> Parsed {
    match text.strip_prefix('-') {
        Some(magnitude) => offset(magnitude).and(Err(Fault::Negative)),
        None => offset(text.strip_prefix('+').unwrap_or(text)),
    }
}

/// `10^9+7` or `2^64-1`. Only a power takes an offset: `3-7` is not a number.
fn offset(text: &str) -> Parsed {
    if let Some(value) = prefixed(text) {
        return value;
    } else if text.contains("e-") {
        return scientific(&text.replacen("e-", "e", 1)).and(Err(Fault::Fraction));
    }
    let value = match text.find(['+', '-']) {
        Some(sign) if text[..sign].contains(['e', '^']) => {
            let (base, offset) = (product(&text[..sign])?, digits(&text[sign + 1..])?);
            if text[sign..].starts_with('+') {
                base + offset
            } else {
                base.checked_sub(&offset).ok_or(Fault::Negative)?
            }
        }
        _ => product(text)?,
    };
    if value.bit_len() > MAX_BITS { Err(Fault::TooLarge) } else { Ok(value) }
}

/// `2*10^5`.
fn product(text: &str) -> Parsed {
    match text.split_once('*') {
        Some((factor, power)) if power.contains('^') => Ok(digits(factor)? * tower(power)?),
        _ => tower(text),
    }
}

/// `10^18`. A tower such as `2^2^3` is read from the top.
fn tower(text: &str) -> Parsed {
    let mut floors = text.rsplitn(4, '^');
    let top = scientific(floors.next().unwrap_or_default())?;
    floors.try_fold(top, |exponent, base| power(&digits(base)?, &exponent))
}

fn power(base: &Natural, exponent: &Natural) -> Parsed {
    let exponent = exponent.to_u64().filter(|&e| e <= MAX_BITS as u64).ok_or(Fault::TooLarge)?;
    let least_bits = (base.bit_len().saturating_sub(1) as u64).saturating_mul(exponent);
    if least_bits > MAX_BITS as u64 {
        Err(Fault::TooLarge)
    } else {
        Ok(base.pow(exponent as usize))
    }
}

/// `12`, `1e18`, `2.5e3`, or a spreadsheet's `12.0`. A bare `1.000` may mean a thousand.
fn scientific(text: &str) -> Parsed {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let exponent = digits(exponent)?;
    let (value, places) = match mantissa.split_once('.') {
        Some((whole, part)) if !part.is_empty() && !part.contains('_') => {
            let value = digits(&format!("{whole}{part}"))?;
            if part.len() == 3 && mantissa == text {
                return Err(Fault::Fraction);
            }
            (value, part.len())
        }
        _ => (digits(mantissa)?, 0),
    };
    let ten = Natural::from(10u64);
    let (whole, fraction) = (value * power(&ten, &exponent)?).div_rem(&ten.pow(places));
    if fraction.is_zero() { Ok(whole) } else { Err(Fault::Fraction) }
}

fn digits(text: &str) -> Parsed {
    if text.split('_').any(|group| group.is_empty() || !group.bytes().all(|b| b.is_ascii_digit())) {
        return Err(Fault::Malformed);
    }
    let digits = text.replace('_', "");
    if digits.len() > MAX_DIGITS {
        return Err(Fault::TooLarge);
    }
    digits.parse().map_err(|_| Fault::Malformed)
}
