//! The checks that are too long for `cargo xtask test`. `docs/testing.md` says what each shows.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use xshell::{Shell, cmd};

use crate::package::toolchains::{Component, Rust};
use crate::{paths, tools};

#[derive(Args)]
pub struct Options {
    /// Run only this part
    part: Option<Part>,
    /// How long to fuzz
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    minutes: u16,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Fill each limit, which takes gigabytes
    Limits,
    /// Churn for a million frames
    Memory,
    /// Share a world between threads, under ThreadSanitizer
    Threads,
    /// Make arbitrary calls, under AddressSanitizer
    Fuzz,
}

pub fn run(sh: &Shell, options: &Options) -> Result<()> {
    let wanted = |part: Part| options.part.is_none_or(|only| only == part);
    if wanted(Part::Limits) {
        cmd!(sh, "cargo test --workspace --test api limits:: -- --ignored --test-threads 1").run()?;
    }
    if wanted(Part::Memory) {
        cmd!(sh, "cargo test --workspace --test memory -- --ignored --nocapture").run()?;
    }
    if wanted(Part::Threads) {
        threads(sh)?;
    }
    if wanted(Part::Fuzz) {
        fuzz(sh, options.minutes)?;
    }
    Ok(())
}

/// The standard library is built again too: the sanitizer would miss its locks, and report races that they prevent.
fn threads(sh: &Shell) -> Result<()> {
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    Rust::with(sh, &[Component::Source])?
        .cargo(sh)
        .args(["test", "-Zbuild-std", "--target", &host, "--test", "api", "threads::", "--target-dir"])
        .arg(paths::target().join("thread-sanitizer"))
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTFLAGS", "-Zsanitizer=thread")
        .run()?;
    Ok(())
}

fn fuzz(sh: &Shell, minutes: u16) -> Result<()> {
    let has_fuzzer = tools::output_of(sh, "cargo", &["fuzz", "--version"]).is_some();
    ensure!(has_fuzzer, "Install cargo-fuzz with `cargo install --locked cargo-fuzz`.");
    let time = format!("-max_total_time={}", 60 * u32::from(minutes));
    // Long inputs from the start, since a world takes many calls to become interesting.
    cmd!(sh, "cargo fuzz run --sanitizer address calls -- {time} -max_len=8192 -len_control=0 -timeout=60")
        .env("RUSTC_BOOTSTRAP", "1")
        .run()?;
    Ok(())
}
