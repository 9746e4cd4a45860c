//! `lionshare init`.

use std::fs::File;
use std::io::{ErrorKind, Write};

use anyhow::{Context, Result, ensure};
use lionshare_bots::{STARTERS, Starter};

use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// python, java or cpp; or policy, which is one function and needs the Python package
    #[arg(value_name = "STARTER", value_parser = starter)]
    language: &'static Starter,
}

fn starter(language: &str) -> Result<&'static Starter, &'static str> {
    let has_name = |starter: &&Starter| starter.names.contains(&&*language.to_lowercase());
    STARTERS.iter().find(has_name).ok_or("the starter bots are python, java, cpp and policy")
}

pub fn run(Arguments { language: Starter { file, source, .. } }: Arguments) -> Result<()> {
    let written = File::create_new(file).and_then(|mut new| new.write_all(source.as_bytes()));
    ensure!(
        !written.as_ref().is_err_and(|error| error.kind() == ErrorKind::AlreadyExists),
        "there is already a {file} here; rename it, or run this in another folder"
    );
    written.with_context(|| format!("cannot create {file}"))?;
    output::print(format!(
        "Wrote {file}. Its strategy is at the top. To play its first games:\n\n    \
         lionshare match cookies {file} easy\n    lionshare match triangles {file} easy\n\n\
         If it grows to several files, put them in a folder, and give that in place of {file}.\n\
         After a change, this finds faults:\n\n    lionshare check {file}"
    ));
    Ok(())
}
