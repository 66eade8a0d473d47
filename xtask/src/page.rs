//! The checks of the page's script, which need Node, and a browser for the tests.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::shell::{self, Skipped, apt_install, cargo, command, run};
use crate::site::{self, Profile};
use crate::toolchain::Toolchain;

const FOLDER: &str = "crates/sg-web";
const NO_NODE: &str = "install Node.js 20 or later, with npm";
const BROWSERS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];

pub(crate) fn lint(skipped: &mut Skipped) -> Result<()> {
    let Some(npm) = Npm::ready()? else {
        skipped.add("tsc and eslint", NO_NODE);
        return Ok(());
    };
    run(npm.command("run lint"))
}

/// Drives the `grundy` that `cargo test` has built, and then tries what is particular to the
/// static site on a draft of it, which is too slow for the other tests.
pub(crate) fn test(tests: Option<BrowserTests>, skipped: &mut Skipped) -> Result<()> {
    let Some(tests) = tests else { return Ok(()) };
    run(tests.command("test"))?;
    let Some(site) = build_site(Profile::Draft, skipped)? else { return Ok(()) };
    let mut test = tests.command("run test:site");
    test.env("SITE", site);
    run(test)
}

/// Drives the site as it is published, in Chromium and in Firefox.
pub(crate) fn test_long(skipped: &mut Skipped) -> Result<()> {
    let Some(tests) = BrowserTests::ready(skipped)? else { return Ok(()) };
    let Some(site) = build_site(Profile::Optimised, skipped)? else { return Ok(()) };
    run(cargo("build --locked --package sg-cli"))?;
    let mut test = tests.command("test");
    test.env("SITE", &site).env("OPTIMISED", "1");
    run(test)?;
    let Some(firefox) = find("FIREFOX", &["firefox-esr", "firefox"]) else {
        skipped.add("the tests in Firefox", "install it, or set FIREFOX to its path");
        return Ok(());
    };
    let mut test = tests.command("run test:firefox");
    test.env("SITE", site).env("FIREFOX", firefox);
    run(test)
}

fn build_site(profile: Profile, skipped: &mut Skipped) -> Result<Option<PathBuf>> {
    match Toolchain::ready() {
        Ok(rust) => site::build(&rust, profile).map(Some),
        Err(error) => {
            skipped.add("the tests of the static site", &error.to_string());
            Ok(None)
        }
    }
}

pub(crate) struct BrowserTests {
    npm: Npm,
    chromium: PathBuf,
}

impl BrowserTests {
    pub(crate) fn ready(skipped: &mut Skipped) -> Result<Option<Self>> {
        let Some(npm) = Npm::ready()? else {
            skipped.add("the browser tests", NO_NODE);
            return Ok(None);
        };
        let Some(chromium) = browser().or_else(|| install_browser(&npm)) else {
            skipped.add("the browser tests", "install Chromium, or set CHROMIUM to its path");
            return Ok(None);
        };
        Ok(Some(Self { npm, chromium }))
    }

    fn command(&self, arguments: &str) -> Command {
        let mut test = self.npm.command(arguments);
        test.env("CHROMIUM", &self.chromium).env("GRUNDY", shell::grundy("debug"));
        test.env_remove("SITE");
        test
    }
}

struct Npm(PathBuf);

impl Npm {
    /// npm, with the page's tools installed.
    fn ready() -> Result<Option<Self>> {
        let Ok(npm) = which::which("npm").map(Self) else { return Ok(None) };
        let _lock = shell::lock("npm")?;
        let modified = |file: &str| Path::new(FOLDER).join(file).metadata()?.modified();
        if modified("node_modules/.package-lock.json").ok() < modified("package-lock.json").ok() {
            run(npm.command("ci --no-audit --no-fund"))?;
        }
        Ok(Some(npm))
    }

    fn command(&self, arguments: &str) -> Command {
        let mut npm = command(&self.0, arguments);
        npm.current_dir(FOLDER);
        npm
    }
}

fn browser() -> Option<PathBuf> {
    find("CHROMIUM", &BROWSERS)
}

/// The program that a variable names, or else the first of `names` on the path.
fn find(variable: &str, names: &[&str]) -> Option<PathBuf> {
    let on_path = || names.iter().find_map(|name| which::which(name).ok());
    env::var_os(variable).map(PathBuf::from).or_else(on_path)
}

/// The system's package where we may install it, and otherwise Playwright's own build.
fn install_browser(npm: &Npm) -> Option<PathBuf> {
    apt_install("chromium").ok().and_then(|()| browser()).or_else(|| {
        run(npm.command("exec -- playwright-core install chromium")).ok()?;
        let mut ask =
            command("node", "--print require('playwright-core').chromium.executablePath()");
        let path = String::from_utf8(ask.current_dir(FOLDER).output().ok()?.stdout).ok()?;
        Some(PathBuf::from(path.trim())).filter(|path| path.exists())
    })
}
