//! What a site's replay calls in its worker. A record and the replies are JSON.

use lionshare_app::{explain_move, judge_cutters, judge_move};
use lionshare_core::Unlimited;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn judge(record: &str, step: usize) -> Result<String, JsError> {
    Ok(serde_json::to_string(&judge_move(&serde_json::from_str(record)?, step, &Unlimited)?)?)
}

#[wasm_bindgen]
pub fn explain(record: &str, step: usize) -> Result<String, JsError> {
    Ok(serde_json::to_string(&explain_move(&serde_json::from_str(record)?, step, &Unlimited)?)?)
}

#[wasm_bindgen]
pub fn cutters(record: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&judge_cutters(&serde_json::from_str(record)?)?)?)
}
