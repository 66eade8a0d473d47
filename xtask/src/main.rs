//! The workspace's chores. Run `cargo xtask help`.

mod api;
mod bench;
mod fuzz;
mod imports;
mod page;
mod python;
mod shell;
mod site;
mod structure;
mod toolchain;

use std::process::ExitCode;

use anyhow::Result;
use cargo_metadata::MetadataCommand;
use clap::Parser;

use crate::page::BrowserTests;
use crate::python::Python;
use crate::shell::{Skipped, cargo, run};
use crate::site::Profile;
use crate::toolchain::Toolchain;

const LONG_TESTS: &str = "test --release --package sg-boards --package sg-heap --package sg-rules \
    --package sg-search --tests -- --ignored";

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every test, and set up what those of the page and of the Python package need
    Test {
        /// Run the slow checks instead: published values, the optimised site, and Firefox
        #[arg(long)]
        long: bool,
    },
    /// Check formatting, lints, types, the documentation, the structure and the API
    Lint,
    /// Check the direction of dependencies and imports, and the licences of what we ship
    Structure,
    /// Check that the public API is the recorded one
    Api {
        /// Record the items that are new
        #[arg(long)]
        update: bool,
    },
    /// Write the page to target/site, as files that any static host can serve
    Site,
    Bench(bench::Bench),
    Fuzz(fuzz::Fuzz),
}

fn main() -> Result<ExitCode> {
    if let Some(status) = api::serve_as_rustdoc() {
        return status;
    }
    let task = Task::parse();
    std::env::set_current_dir(shell::root())?;
    let mut skipped = Skipped::default();
    match task {
        Task::Test { long: false } => test(&mut skipped),
        Task::Test { long: true } => {
            run(cargo(LONG_TESTS)).and_then(|()| page::test_long(&mut skipped))
        }
        Task::Lint => lint(&mut skipped),
        Task::Structure => structure::check(),
        Task::Api { update } => api::check(update, &Python::ready()?, &mut skipped),
        Task::Site => site::build(&Toolchain::ready()?, Profile::Optimised).map(drop),
        Task::Bench(bench) => bench.run(),
        Task::Fuzz(fuzz) => fuzz.run(),
    }?;
    skipped.report()?;
    Ok(ExitCode::SUCCESS)
}

fn test(skipped: &mut Skipped) -> Result<()> {
    let rust = || {
        let python = Python::ready()?;
        run(python.cargo("test", "--exclude sg-benches --no-fail-fast")).map(|()| python)
    };
    // Downloads need no processor, so they go on beside the build.
    let (python, browser) = std::thread::scope(|threads| {
        let rust = threads.spawn(rust);
        let browser = BrowserTests::ready(skipped);
        (rust.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), browser)
    });
    let python = python?;
    // Without threads a deep search keeps its line on the heap, which no other test reaches.
    run(cargo("test --locked --package sg-search --no-default-features --test search"))?;
    python.test(skipped)?;
    page::test(browser?, skipped)
}

fn lint(skipped: &mut Skipped) -> Result<()> {
    run(cargo("fmt --all --check"))?;
    let python = Python::ready()?;
    python.lint(skipped)?;
    run(python.cargo("clippy", "--all-targets --features sg-fuzz/driver -- --deny warnings"))?;
    check_without_features()?;
    toolchain::check_windows(skipped)?;
    let mut doc = python.cargo("doc", "--no-deps --lib");
    doc.env("RUSTDOCFLAGS", "--deny warnings");
    run(doc)?;
    structure::check()?;
    api::check(false, &python, skipped)?;
    page::lint(skipped)
}

/// Each crate is checked alone: in one call, a user of it would turn its features on again.
fn check_without_features() -> Result<()> {
    for package in MetadataCommand::new().no_deps().exec()?.packages {
        if package.features.contains_key("default") {
            run(cargo(&format!(
                "check --locked --no-default-features --package {}",
                package.name
            )))?;
        }
    }
    Ok(())
}
