//! Compiling for other platforms.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{self, Skipped, cargo, command, run};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
const WINDOWS: &str = "x86_64-pc-windows-msvc";
const CONDA_RUST: &str = "1.96.0";

/// Checks that the library crates compile for Windows. `sg-rules` would need a C compiler for it.
pub(crate) fn check_windows(skipped: &mut Skipped) -> Result<()> {
    let rust = match Toolchain::ready() {
        Ok(rust) => rust,
        Err(error) => {
            skipped.add("the check for Windows", &format!("{error:#}"));
            return Ok(());
        }
    };
    let mut check = rust.cargo(&format!(
        "check --locked --package sg-query --no-default-features --features cluster,threads \
         --target {WINDOWS}"
    ))?;
    check.env("CARGO_TARGET_DIR", shell::target().join("windows"));
    run(check)
}

/// A Rust that has both targets: the usual one, or another in a folder of its own.
pub(crate) struct Toolchain(Option<PathBuf>);

impl Toolchain {
    /// Finds one, or else installs the targets with rustup, or a second Rust with micromamba.
    pub(crate) fn ready() -> Result<Self> {
        let _lock = shell::lock("wasm-rust")?;
        let own = shell::target().join("wasm-rust");
        if let Some(folder) = env::var_os("WASM_RUST") {
            return Ok(Self(Some(folder.into())));
        }
        if [WASM, WINDOWS].iter().all(|target| own.join("lib/rustlib").join(target).exists()) {
            return Ok(Self(Some(own)));
        }
        let is_installed = |target: &&str| {
            let asked =
                command("rustc", &format!("--print target-libdir --target {target}")).output();
            asked.is_ok_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim()).exists())
        };
        if [WASM, WINDOWS].iter().all(is_installed)
            || run(command("rustup", &format!("target add {WASM} {WINDOWS}"))).is_ok()
        {
            return Ok(Self(None));
        }
        let arguments = format!(
            "create --yes --quiet --channel conda-forge rust={CONDA_RUST} \
             rust-std-{WASM}={CONDA_RUST} rust-std-{WINDOWS}={CONDA_RUST} --prefix"
        );
        let mut create = command("micromamba", &arguments);
        create.arg(&own);
        run(create).with_context(|| {
            format!("add Rust's targets {WASM} and {WINDOWS}, or set WASM_RUST")
        })?;
        Ok(Self(Some(own)))
    }

    pub(crate) fn cargo(&self, arguments: &str) -> Result<Command> {
        let Some(programs) = self.0.as_ref().map(|folder| folder.join("bin")) else {
            return Ok(cargo(arguments));
        };
        let mut cargo = command(programs.join("cargo"), arguments);
        let path = env::var_os("PATH").unwrap_or_default();
        cargo.env("PATH", env::join_paths([programs].into_iter().chain(env::split_paths(&path)))?);
        Ok(cargo)
    }
}
