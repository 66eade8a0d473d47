//! What spreadsheets write into a cell.

/// The errors of Excel, LibreOffice and Google Sheets.
const FAILURES: [&str; 15] = [
    "#BLOCKED!",
    "#BUSY!",
    "#CALC!",
    "#CONNECT!",
    "#DIV/0!",
    "#ERROR!",
    "#FIELD!",
    "#GETTING_DATA",
    "#N/A",
    "#NAME?",
    "#NULL!",
    "#NUM!",
    "#REF!",
    "#SPILL!",
    "#VALUE!",
];

/// Whether `text` starts with a spreadsheet's error, which looks like a comment but stands where
/// a value was meant.
///
/// ```
/// assert!(sg_text::is_failed_cell("#DIV/0!,5"));
/// assert!(!sg_text::is_failed_cell("# N/A so far"));
/// ```
pub fn is_failed_cell(text: &str) -> bool {
    let mut rests = FAILURES.iter().filter_map(|failure| text.strip_prefix(failure));
    text.starts_with('#') && rests.any(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// The whole number in a cell, which a spreadsheet may write as `7.0` or `2.5E+01`.
///
/// ```
/// assert_eq!(["7", "7.00", "0.7e1"].map(sg_text::whole_number), [Some(7); 3]);
/// assert_eq!(["7.5", "-7", "1e20", ""].map(sg_text::whole_number), [None; 4]);
/// ```
pub fn whole_number(cell: &str) -> Option<u64> {
    if let Ok(number) = cell.parse() {
        return Some(number);
    }
    let (mantissa, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    if whole.is_empty() || fraction.is_empty() {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    let digits = whole.chars().chain(fraction.chars()).try_fold(0u64, |number, digit| {
        number.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())
    });
    digits?.checked_mul(10u64.checked_pow(zeros)?)
}

/// A column's title as it is compared: its letters and digits, in lower case.
///
/// ```
/// assert_eq!(sg_text::title_key(" Source ID"), "sourceid");
/// ```
#[doc(hidden)]
pub fn title_key(title: &str) -> String {
    title.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a line is only a rule under a table's heading, such as `|---|--:|`.
#[doc(hidden)]
pub fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-=+|: \t".contains(&byte))
        && (line.contains("--") || line.contains("=="))
}

/// A user's text for a message: short, and on one line.
#[doc(hidden)]
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut rest = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = rest.by_ref().take(LENGTH).collect();
    format!("`{start}{}`", if rest.next().is_some() { "..." } else { "" })
}
