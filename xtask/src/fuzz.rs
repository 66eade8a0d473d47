//! Runs the targets of `sg-fuzz` under libFuzzer.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::shell::{self, cargo, command, run};

/// Coverage feedback, which needs no nightly compiler. The dev profile panics at any overflow.
const RUSTFLAGS: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// Fuzz the parsers; this needs a C++ compiler. Findings and corpora go to target/fuzz
#[derive(Args)]
pub(crate) struct Fuzz {
    /// The targets to run [default: all]
    targets: Vec<String>,

    /// The time for each
    #[arg(long, default_value_t = 600)]
    seconds: u32,
}

impl Fuzz {
    pub(crate) fn run(&self) -> Result<()> {
        // Naming the platform keeps the flags away from build scripts.
        let host = String::from_utf8(command("rustc", "--print host-tuple").output()?.stdout)?;
        let mut build = cargo(&format!("build -p sg-fuzz --features libfuzzer --target {host}"));
        build.args(["--config", "profile.dev.package.sg-query.opt-level=1"]);
        build.env("RUSTFLAGS", RUSTFLAGS);
        run(build)?;
        let program = shell::target().join(host.trim()).join("debug/fuzz");

        let listed =
            String::from_utf8(Command::new(&program).env_remove("FUZZ_TARGET").output()?.stdout)?;
        let all: Vec<_> = listed.lines().collect();
        let chosen: Vec<_> = self.targets.iter().map(String::as_str).collect();
        ensure!(chosen.iter().all(|name| all.contains(name)), "the targets are {}", all.join(", "));
        for name in if chosen.is_empty() { all } else { chosen } {
            let folder = shell::target().join("fuzz").join(name);
            fs::create_dir_all(folder.join("corpus"))?;
            let mut fuzz = Command::new(&program);
            fuzz.current_dir(&folder).env("FUZZ_TARGET", name).env("FUZZ_CORPUS", "corpus");
            fuzz.arg(format!("-max_total_time={}", self.seconds));
            fuzz.args(["-timeout=10", "-max_len=2000", "-print_final_stats=1", "corpus"]);
            run(fuzz).with_context(|| format!("the input is in {}", folder.display()))?;
        }
        Ok(())
    }
}
