//! What the worker's script calls.

use std::io::{self, BufReader, Read};

use lionshare_app::{AppError, for_each_batch};
use wasm_bindgen::prelude::*;

/// Reads are large, since each is a slow call to the browser's main process.
const READ_BYTES: usize = 1 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// A file that the person chose, and a place for what is read from it.
    pub type FileImport;

    #[wasm_bindgen(method, catch, js_name = readInto)]
    fn read_into(this: &FileImport, buffer: &mut [u8]) -> Result<usize, JsValue>;

    #[wasm_bindgen(method, js_name = takeBatch)]
    fn take_batch(this: &FileImport, json: &str);
}

#[wasm_bindgen]
pub fn answer(question: &str) -> Result<String, JsError> {
    Ok(crate::answer(question, now)?)
}

/// Takes the engines' learned files, as a JSON object of their texts.
#[wasm_bindgen(js_name = provideLearned)]
pub fn provide_learned(files: &str) -> Result<(), JsError> {
    lionshare_learning::files::provide(serde_json::from_str(files)?);
    Ok(())
}

/// Checks a backup or a file of records, and hands back its batches for `POST backup/batch`.
#[wasm_bindgen(js_name = readFile)]
pub fn read_file(file: &FileImport, now_us: f64) -> Result<(), JsError> {
    Ok(for_each_batch(BufReader::with_capacity(READ_BYTES, file), now_us as i64, |batch| {
        file.take_batch(&serde_json::to_string(&batch).map_err(AppError::internal)?);
        Ok(())
    })?)
}

impl Read for &FileImport {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_into(buffer).map_err(|_| io::Error::other("the browser can't read the file"))
    }
}
