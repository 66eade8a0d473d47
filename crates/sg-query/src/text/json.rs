//! How the core's types appear in JSON, for `#[serde(serialize_with)]`.

use std::fmt::Display;

use serde::{Deserialize, Deserializer, Serializer};
use sg_core::Stop;
use sg_partizan::Side;

/// A string. Sizes and counts travel so, because they outgrow JavaScript's numbers.
pub(crate) fn text<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(value)
}

/// A string, or `null`.
pub(crate) fn optional_text<S: Serializer>(
    value: &Option<impl Display>,
    out: S,
) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => text(value, out),
        None => out.serialize_none(),
    }
}

/// As `--turn` takes it.
pub(crate) fn side<S: Serializer>(side: &Option<Side>, out: S) -> Result<S::Ok, S::Error> {
    optional_text(&side.map(Side::as_str), out)
}

pub(crate) fn read_side<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Side>, D::Error> {
    let side = |name: String| {
        let found = Side::BOTH.into_iter().find(|side| side.as_str() == name);
        found.ok_or_else(|| serde::de::Error::unknown_variant(&name, &["left", "right"]))
    };
    Option::deserialize(input)?.map(side).transpose()
}

pub(crate) fn stop<S: Serializer>(stop: &Option<Stop>, out: S) -> Result<S::Ok, S::Error> {
    optional_text(&stop.map(stop_name), out)
}

pub(crate) fn stop_name(stop: Stop) -> &'static str {
    match stop {
        Stop::Memory => "memory",
        Stop::Time => "time",
        Stop::Cancelled => "interrupted",
        _ => "work",
    }
}
