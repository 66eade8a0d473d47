//! The paths by which users reach our items, as opposed to those where they are defined.

use std::collections::BTreeMap;

use rustdoc_types::{Crate, Id, ItemEnum};

/// Each public path of our crates, and the path of the definition that it leads to.
#[derive(Default)]
pub(super) struct Paths {
    definitions: BTreeMap<String, String>,
    /// For each definition, its shortest public path in its own crate.
    public: BTreeMap<String, String>,
}

impl Paths {
    pub(super) fn add_crate(&mut self, docs: &Crate) {
        let name = docs.index[&docs.root].name.clone().unwrap_or_default();
        // A signature may hold a type that no path reaches.
        for item in docs.paths.values().filter(|item| item.crate_id == 0) {
            if let [_, .., last] = &item.path[..]
                && item.kind != rustdoc_types::ItemKind::Variant
                && item.kind != rustdoc_types::ItemKind::Module
                && item.kind != rustdoc_types::ItemKind::Function
            {
                self.public.insert(item.path.join("::"), format!("{name}::{UNNAMED}::{last}"));
            }
        }
        self.add_members(docs, &docs.root, &name);
    }

    fn add_members(&mut self, docs: &Crate, module: &Id, path: &str) {
        let Some(ItemEnum::Module(module)) = docs.index.get(module).map(|item| &item.inner) else {
            return;
        };
        for item in module.items.iter().filter_map(|id| docs.index.get(id)) {
            let (name, id) = match &item.inner {
                ItemEnum::Use(used) if used.is_glob => {
                    used.id.iter().for_each(|id| self.add_members(docs, id, path));
                    continue;
                }
                ItemEnum::Use(used) => (Some(&used.name), used.id),
                _ => (item.name.as_ref(), Some(item.id)),
            };
            let (Some(name), Some(id)) = (name, id) else { continue };
            let path = format!("{path}::{name}");
            if let Some(definition) = docs.paths.get(&id) {
                self.add(&path, &definition.path.join("::"));
            }
            self.add_members(docs, &id, &path);
        }
    }

    fn add(&mut self, path: &str, definition: &str) {
        self.definitions.insert(path.into(), definition.into());
        if path.split("::").next() == definition.split("::").next() {
            let rank = |path: &str| (path.split("::").any(|name| name == UNNAMED), path.len());
            let best = self.public.entry(definition.into()).or_insert_with(|| path.into());
            if rank(path) < rank(best) {
                *best = path.into();
            }
        }
    }

    /// A line as it is recorded: it names no private module, and a re-export names its target.
    pub(super) fn publish(&self, line: &str) -> String {
        let target = line.strip_prefix("pub use ").and_then(|path| self.definitions.get(path));
        let public = |path: &str| {
            let is_public = self.definitions.contains_key(path);
            if is_public { Some(path.to_owned()) } else { self.public.get(path).cloned() }
        };
        match target {
            Some(target) => format!("{line} = {}", replace_paths(target, public)),
            None => replace_paths(line, public),
        }
    }

    /// What a recorded line says, whichever re-export it names each item by.
    pub(super) fn meaning(&self, line: &str) -> String {
        // A lifetime that ties nothing together may be named or left out.
        let unbound = line.replacen("impl<'a> ", "impl ", 1);
        let is_elidable = unbound.matches("'a").count() == 1;
        let line = if is_elidable { unbound.replace("<'a>", "<'_>") } else { line.into() };
        replace_paths(&line, |path| self.definitions.get(path).map(|found| format!("[{found}]")))
    }
}

const UNNAMED: &str = "_";

/// Replaces the longest start of each path in `line` that `replacement` knows.
fn replace_paths(line: &str, replacement: impl Fn(&str) -> Option<String>) -> String {
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let replace = |piece: &str| {
        let path = piece.trim_end_matches(|c| !is_in_path(c));
        let ends = path.match_indices(':').map(|(at, _)| at).chain([path.len()]);
        let known = ends.rev().find_map(|end| Some(replacement(&path[..end])? + &piece[end..]));
        known.unwrap_or_else(|| piece.into())
    };
    line.split_inclusive(|c| !is_in_path(c)).map(replace).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(pairs: &[(&str, &str)]) -> Paths {
        let mut paths = Paths::default();
        pairs.iter().for_each(|(path, definition)| paths.add(path, definition));
        paths
    }

    #[test]
    fn moving_a_private_module_changes_no_line() {
        for definition in ["a::limits::Stop", "a::budget::stop::Stop"] {
            let line = format!("pub fn b::f(&{definition}) -> Result<(), {definition}>");
            let published = paths(&[("a::Stop", definition)]).publish(&line);
            assert_eq!(published, "pub fn b::f(&a::Stop) -> Result<(), a::Stop>");
        }
    }

    #[test]
    fn only_a_lifetime_that_ties_nothing_may_be_left_out() {
        let same = |a, b| paths(&[]).meaning(a) == paths(&[]).meaning(b);
        assert!(same("impl<'a> a::N<'a>", "impl a::N<'_>"));
        assert!(same("pub fn a::N<'a>::f(&self)", "pub fn a::N<'_>::f(&self)"));
        assert!(!same("pub fn a::N<'a>::f(&self) -> T<'a>", "pub fn a::N<'_>::f(&self) -> T<'_>"));
    }

    #[test]
    fn an_item_may_move_to_another_crate_only_behind_a_re_export() {
        let (recorded, now) =
            ("pub fn a::Stop::new() -> a::Stop", "pub fn b::Stop::new() -> b::Stop");
        let moved = paths(&[("b::Stop", "b::x::Stop"), ("a::Stop", "b::x::Stop")]);
        assert_eq!(moved.meaning(recorded), moved.meaning(now));
        assert_eq!(moved.publish("pub use a::Stop"), "pub use a::Stop = b::Stop");
        let lost = paths(&[("b::Stop", "b::x::Stop")]);
        assert_ne!(lost.meaning(recorded), lost.meaning(now));
    }
}
