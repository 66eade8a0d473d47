//! What the static site's builds leave out, to be quick to fetch. `cargo xtask site` sets the
//! variable. A feature would take these from anyone who turns the default features off.

const BUILD: Option<&str> = option_env!("GRUNDY_SITE");

/// The site has no files, no cluster, and no view that guesses, counts or surveys.
pub(crate) const FOR_SITE: bool = BUILD.is_some();

/// Only the Python package spreads a search, so the command is built without that too.
pub(crate) const HAS_CLUSTER: bool = cfg!(feature = "cluster") && !FOR_SITE;

/// Its first views start on a smaller build still, with only the games of heaps that they offer.
pub(crate) const HEAPS_ONLY: bool = match BUILD {
    Some(name) => matches!(name.as_bytes(), b"heaps"),
    None => false,
};
