//! Writes the offline app: `lionshare-packager PAGE MODULE.wasm DIR LEARNED_FILE...`. Given only a
//! module and a folder, it writes a site's engine.
//!
//! Scripts, styles and the module go into a folder that is named after their contents. So no cache,
//! in a browser or a host, can mix the files of two builds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::*;
use lazy_regex::regex;
use serde_json::json;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

const FOLDER_PREFIX: &str = "lionshare-";
const VERSION_BYTES: usize = 6;
const INDEX: &str = "index.html";
const SERVICE_WORKER: &str = "service-worker.js";

/// Contents, by paths with forward slashes.
type Files = BTreeMap<String, Vec<u8>>;

fn main() -> Result<()> {
    match &Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from))[..] {
        [page, module, output, learned @ ..] if !learned.is_empty() => {
            write_app(page, module, learned, output)
        }
        [module, output] => write_site_engine(module, output),
        _ => {
            bail!("give the page's folder, the module, the folder to write, and the learned files")
        }
    }
}

fn write_site_engine(module: &Path, output: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true);
    let mut generated = bindgen.omit_default_module_path(true).generate_output()?;
    fs::write(output.join("bindings.js"), generated.js())?;
    Ok(fs::write(output.join("module.wasm"), generated.wasm_mut().emit_wasm())?)
}

fn write_app(page: &Path, module: &Path, learned: &[PathBuf], output: &Path) -> Result<()> {
    if let Ok(index) = fs::read_to_string(output.join(INDEX)) {
        ensure!(
            index.contains(&format!("src=\"{FOLDER_PREFIX}")),
            "{} has an {INDEX} that is not Lionshare's; name another folder",
            output.display()
        );
    }
    let (folder, files) = build(page, module, learned)?;
    write(output, &folder, &files).with_context(|| format!("can't write {}", output.display()))?;
    println!("The app is in {}.", output.display());
    Ok(())
}

/// The name of the build's own folder, and all of its files.
fn build(page: &Path, module: &Path, learned: &[PathBuf]) -> Result<(String, Files)> {
    let mut assets = read_folder(&page.join("assets"))?;
    assets.extend(bindings(module)?);
    assets.insert("js/offline/learned.json".into(), texts_by_name(learned)?);
    for (_, script) in assets.iter_mut().filter(|(path, _)| path.ends_with(".js")) {
        *script = without_comments(str::from_utf8(script)?);
    }
    let mut files = read_folder(&page.join("offline"))?;
    let folder = format!("{FOLDER_PREFIX}{}", version(assets.iter().chain(&files)));

    let head = take_text(&mut files, "head.html")?;
    let index = take_text(&mut assets, INDEX)?.replace("  </head>", &(head + "  </head>"));
    let index = index.replace("\"/assets/", &format!("\"{folder}/"));
    let index = index.replace("server-backend.js", "offline-backend.js");
    let service_worker = take_text(&mut files, SERVICE_WORKER)?;
    files.extend(assets.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)));

    let integrity = |bytes| format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)));
    let listed = BTreeMap::from_iter(files.iter().map(|(path, bytes)| (path, integrity(bytes))));
    let build = json!({ "folder": folder, "files": listed });
    files.insert(SERVICE_WORKER.into(), format!("const BUILD = {build};\n{service_worker}").into());
    files.insert(INDEX.into(), index.into());
    Ok((folder, files))
}

/// Types and comments that have lines of their own are a third of the scripts' download.
fn without_comments(script: &str) -> Vec<u8> {
    regex!(r"(?m)^ *(//.*|/\*\*([^*]|\*[^/])*\*/)\n").replace_all(script, "").as_bytes().into()
}

fn bindings(module: &Path) -> Result<Files> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("app").web(true)?.remove_name_section(true);
    let mut output = bindgen.generate_output()?;
    Ok(Files::from([
        ("js/offline/app.js".into(), output.js().into()),
        ("js/offline/app_bg.wasm".into(), output.wasm_mut().emit_wasm()),
    ]))
}

/// Some files as one JSON object.
fn texts_by_name(paths: &[PathBuf]) -> Result<Vec<u8>> {
    let mut texts = BTreeMap::new();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let earlier = texts.insert(name, fs::read_to_string(path)?);
        ensure!(earlier.is_none(), "{} has the name of another file", path.display());
    }
    Ok(serde_json::to_vec(&texts)?)
}

fn version<'a>(files: impl Iterator<Item = (&'a String, &'a Vec<u8>)>) -> String {
    let hash = files.fold(Sha256::new(), |hash, (path, bytes)| {
        hash.chain_update(path).chain_update(Sha256::digest(bytes))
    });
    hex::encode(&hash.finalize()[..VERSION_BYTES])
}

fn read_folder(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let path = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
        // Many hosts don't serve hidden files, and one missing file fails the whole installation.
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        if entry.file_type().is_file() && !is_hidden && !path.ends_with(".d.ts") {
            files.insert(path, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

fn take_text(files: &mut Files, path: &str) -> Result<String> {
    Ok(String::from_utf8(files.remove(path).with_context(|| format!("{path} is missing"))?)?)
}

/// Writes the build's folder before the files that name it, and then removes earlier builds' folders.
fn write(output: &Path, folder: &str, files: &Files) -> Result<()> {
    let (inner, outer): (Vec<_>, Vec<_>) =
        files.iter().partition(|(path, _)| path.starts_with(folder));
    for (path, bytes) in inner.into_iter().chain(outer) {
        let path = output.join(path);
        fs::create_dir_all(path.parent().expect("it is in the output"))?;
        fs::write(path, bytes)?;
    }
    for entry in fs::read_dir(output)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let version =
            name.strip_prefix(FOLDER_PREFIX).and_then(|version| hex::decode(version).ok());
        if name != folder && version.is_some_and(|version| version.len() == VERSION_BYTES) {
            fs::remove_dir_all(output.join(name))?;
        }
    }
    Ok(())
}
