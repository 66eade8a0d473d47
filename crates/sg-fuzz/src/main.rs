//! libFuzzer's entry. `FUZZ_TARGET` names the target, and `FUZZ_CORPUS` the folder for its seeds.
//! Without a target, it lists them.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use sg_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").expect("FUZZ_TARGET should be set");
    TARGETS.iter().find(|target| target.name == name).expect("FUZZ_TARGET should name a target")
});

fn start() {
    if env::var_os("FUZZ_TARGET").is_none() {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        std::process::exit(0);
    }
    let Some(corpus) = env::var_os("FUZZ_CORPUS").map(PathBuf::from) else { return };
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).expect("the corpus should be there");
    }
}

libfuzzer_sys::fuzz_target!(init: start(), |input: &[u8]| {
    (TARGET.run)(input);
});
