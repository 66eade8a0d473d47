//! The page as a static site, with the engines in WebAssembly.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::shell::{self, run};
use crate::toolchain::{Toolchain, WASM};

const PAGE: &str = "crates/sg-web/page";
const SERVICE_WORKER: &str = "page/site/workers/offline.js";
/// As much as a main thread has, which is where the command runs the engines.
const STACK_BYTES: usize = 8 << 20;

/// The server sends its policy in a header, which a static host would not.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'";

/// A profile of `crates/sg-wasm/profiles.toml`.
#[derive(Clone, Copy)]
pub(crate) enum Profile {
    Optimised,
    Draft,
}

/// Writes the site, and gives its folder.
pub(crate) fn build(rust: &Toolchain, profile: Profile) -> Result<PathBuf> {
    let (profile, folder) = match profile {
        Profile::Optimised => ("site", "site"),
        Profile::Draft => ("draft", "site-draft"),
    };
    let mut files = Vec::new();
    collect(Path::new(PAGE), "page", &mut files)?;
    for name in ["whole", "heaps"] {
        files.push((format!("page/site/{name}.wasm"), engines(rust, profile, name)?));
    }
    let index = take(&mut files, "page/index.html")?;
    files.push(("index.html".to_owned(), for_static_host(&index)?.into_bytes()));

    let worker = take(&mut files, SERVICE_WORKER)?;
    files.sort();
    let mut version = DefaultHasher::new();
    files.hash(&mut version);
    let names: Vec<_> = files.iter().map(|(name, _)| name).collect();
    let list = serde_json::json!({ "version": format!("{:x}", version.finish()), "files": names });
    // A service worker serves only its own folder, and those below it.
    files.push(("offline.js".to_owned(), format!("self.SITE = {list};\n\n{worker}").into_bytes()));

    let site = shell::target().join(folder);
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    for (name, bytes) in &files {
        let path = site.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&site))
            .and_then(|()| fs::write(&path, bytes))?;
    }
    eprintln!("The site is in {}.", site.display());
    Ok(site)
}

type Files = Vec<(String, Vec<u8>)>;

/// Reads the files that a browser asks for. The others serve only the type checker.
fn collect(folder: &Path, name: &str, files: &mut Files) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{name}/{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            collect(&entry.path(), &name, files)?;
        } else if [".html", ".css", ".js", ".svg"].iter().any(|end| name.ends_with(end)) {
            files.push((name, fs::read(entry.path())?));
        }
    }
    Ok(())
}

fn take(files: &mut Files, name: &str) -> Result<String> {
    let place = files.iter().position(|(each, _)| each == name);
    Ok(String::from_utf8(files.swap_remove(place.with_context(|| format!("no {name}"))?).1)?)
}

fn for_static_host(index: &str) -> Result<String> {
    let policy = format!(r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}" />"#);
    ensure!(index.contains("<html ") && index.contains("<title>"), "index.html has no head");
    let index = index.replacen("<html ", r#"<html data-engines="wasm" "#, 1);
    Ok(index.replacen("<title>", &format!("{policy}\n    <title>"), 1))
}

/// Flags that give the site's own settings to each crate for which the release profile has others.
fn without_shortcuts() -> Result<String> {
    let manifest: toml_edit::DocumentMut = fs::read_to_string("Cargo.toml")?.parse()?;
    let shortcuts = manifest["profile"]["release"]["package"].as_table();
    let flags = |(name, _)| {
        let package = format!("--config profile.site.package.{name}");
        format!("{package}.opt-level='s' {package}.codegen-units=1 ")
    };
    Ok(shortcuts.into_iter().flatten().map(flags).collect())
}

/// Compiles the build that is named `whole` or `heaps`.
fn engines(rust: &Toolchain, profile: &str, name: &str) -> Result<Vec<u8>> {
    // Another compiler's artifacts would displace those of the usual one.
    let folder = shell::target().join("wasm");
    // Cargo keeps the two builds apart only if their profiles differ in something.
    let setting = match (name, profile) {
        ("whole", _) => "codegen-units=1",
        (_, "site") => "opt-level='z'",
        _ => "codegen-units=2",
    };
    let undone = if profile == "site" { without_shortcuts()? } else { String::new() };
    let mut build = rust.cargo(&format!(
        "rustc --locked --package sg-wasm --crate-type cdylib --target {WASM} \
         --config crates/sg-wasm/profiles.toml --profile {profile} {undone} \
         --config profile.{profile}.package.sg-query.{setting} \
         -- -C link-arg=-zstack-size={STACK_BYTES} -C link-arg=--compress-relocations"
    ))?;
    build.env("CARGO_TARGET_DIR", &folder).env("GRUNDY_SITE", name);
    run(build)?;
    Ok(fs::read(folder.join(WASM).join(profile).join("sg_wasm.wasm"))?)
}
