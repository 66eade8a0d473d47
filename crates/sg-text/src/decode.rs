//! From bytes to text.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The bytes past ASCII that the detector sees. It reads only some megabytes a second.
const SAMPLE_BYTES: usize = 1 << 18;

const INVISIBLE: [char; 4] = ['\u{feff}', '\u{200b}', '\u{2060}', '\u{1a}'];

/// The encoding of what starts with `bytes`, unless a byte order mark overrules it.
pub(crate) fn encoding(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], is_whole && end == bytes.len());
    // A few names are little evidence, and a Western domain makes Windows-1252 the favourite.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

/// The contents of a file, which serve as a `str`. Every line but the last ends in `\n` or `\r\n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text<'a> {
    text: Cow<'a, str>,
    encoding: &'static Encoding,
}

impl Text<'_> {
    /// The name of the encoding if it is not Unicode's, and so a guess to tell the user of.
    pub fn legacy_encoding(&self) -> Option<&'static str> {
        (![UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)).then(|| self.encoding.name())
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// Why some bytes are not text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// They hold control codes, as a workbook or an archive does.
    Binary,
    /// They start in one encoding and break its rules.
    #[non_exhaustive]
    Damaged {
        /// Counted from 1.
        line: usize,
        /// The name of that encoding.
        encoding: &'static str,
    },
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Binary => f.write_str(
                "the file is not text in UTF-8, or in UTF-16 with a byte order mark; save it so, \
                 save a spreadsheet as CSV, or unpack an archive",
            ),
            Self::Damaged { line, encoding } => {
                write!(f, "line {line}: the file starts as {encoding}, but is cut off or damaged")
            }
        }
    }
}

impl std::error::Error for DecodeError {}

/// The text of a whole file, without its byte order mark.
///
/// ```
/// assert_eq!(&*sg_text::decode(b"\xff\xfea\0\r\0b\0")?, "a\nb");
/// # Ok::<(), sg_text::DecodeError>(())
/// ```
///
/// Takes linear time, and makes no copy of UTF-8 whose lines end in `\n` or `\r\n`.
///
/// # Errors
///
/// If the bytes are not text, or if a character would be lost.
pub fn decode(bytes: &[u8]) -> Result<Text<'_>, DecodeError> {
    let (mut text, encoding, is_damaged) = encoding(bytes, true).decode(bytes);
    if text.bytes().min().is_some_and(|least| least < b'\t') {
        return Err(DecodeError::Binary);
    }
    if has_lone_cr(&text) {
        // Python's `csv` ends a line with CR CR LF on Windows, unless it is told not to.
        text = text.replace("\r\r\n", "\n").into();
        text = text.replace("\r\n", "\n").into();
        text = text.replace('\r', "\n").into();
    }
    if is_damaged {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = 1 + before.matches('\n').count();
        return Err(DecodeError::Damaged { line, encoding: encoding.name() });
    }
    Ok(Text { text, encoding })
}

/// `text` without the characters that nobody sees or means: zero-width spaces, the byte order
/// marks of files that were joined, and the end-of-file mark of DOS.
///
/// ```
/// assert_eq!(sg_text::visible("a\u{200b} b\u{1a}"), "a b");
/// ```
pub fn visible(text: &str) -> Cow<'_, str> {
    if has_invisible(text) { text.replace(INVISIBLE, "").into() } else { text.into() }
}

/// The most memory that [`decode`] and then [`visible`] take, besides `bytes` themselves.
#[doc(hidden)]
pub fn scratch_bytes(bytes: &[u8]) -> usize {
    let copies =
        match str::from_utf8(bytes).map(|text| text.strip_prefix('\u{feff}').unwrap_or(text)) {
            Ok(text) if !has_lone_cr(text) && !has_invisible(text) => 0,
            Ok(_) => 2,
            // A byte may become three, and the decoder makes room for that.
            Err(_) => 4,
        };
    bytes.len().saturating_mul(copies)
}

fn has_lone_cr(text: &str) -> bool {
    memchr::memchr_iter(b'\r', text.as_bytes()).any(|at| !text[at + 1..].starts_with('\n'))
}

fn has_invisible(text: &str) -> bool {
    // Those are their first bytes.
    let mut starts = memchr::memchr3_iter(0xef, 0xe2, 0x1a, text.as_bytes());
    starts.any(|at| text[at..].starts_with(INVISIBLE))
}
