//! Points as JSON, or as a literal of Python or JavaScript that is JSON but for its punctuation.

use lazy_regex::regex;
use serde_json::{Deserializer, Value};

use super::PointsError;
use super::rows::{Row, number, without_comment};

/// A row for each point, or `None` if the text is not such a list.
pub fn read(text: &str) -> Result<Option<Vec<Row>>, PointsError> {
    let values =
        |text: &str| Result::<Vec<Value>, _>::from_iter(Deserializer::from_str(text).into_iter());
    let json = values(text).or_else(|_| values(&literal_as_json(text)));
    // Several objects in a row are JSON Lines.
    let json = match json.unwrap_or_default() {
        mut values if values.len() == 1 => values.remove(0),
        values if values.len() > 1 && values.iter().all(Value::is_object) => values.into(),
        _ => Value::Null,
    };
    // NumPy's `[[1 0]` is no JSON either, but a table.
    if let Some(Err(error)) = Deserializer::from_str(text).into_iter::<Value>().next()
        && json.is_null()
        && (regex!(r#"^\s*\{\s*""#).is_match(text) || error.is_eof() && text.contains('['))
    {
        return Err(PointsError(format!("the JSON is broken: {error}")));
    }
    let is_one_line = text.trim_end().lines().count() == 1;
    let place = |index| if is_one_line { "line 1".to_owned() } else { format!("item {index}") };
    let row = |(index, point)| Row { place: place(index), cells: cells_of(point) };
    match &lists_of_points(&json)[..] {
        [] => Ok(None),
        [list] => Ok(Some(list.iter().copied().enumerate().map(row).collect())),
        _ => Err(PointsError("there are several lists of points; name one \"points\"".into())),
    }
}

fn literal_as_json(text: &str) -> String {
    let text = Vec::from_iter(text.lines().map(without_comment)).join("\n");
    let text = text.replace('(', "[").replace(')', "]").replace('\'', "\"").replace("None", "null");
    // A title or an assignment around it, trailing commas, and keys without quotes.
    let text = regex!(r"^([\s\w.]*=|[^\[{\d]+)|;\s*$|,\s*([\]}])").replace_all(&text, "$2");
    regex!(r"([{,])\s*(\w+)\s*:").replace_all(&text, r#"$1"$2":"#).into_owned()
}

/// The members of the value named `points`, or else of each innermost value that holds three or
/// more others. The `columns` that pandas writes beside them come first, as their header.
fn lists_of_points(value: &Value) -> Vec<Vec<&Value>> {
    let named = member(value, "points").filter(is_nested);
    let value = named.unwrap_or(value);
    let mut lists = Vec::from_iter(members(value).flat_map(lists_of_points));
    lists
        .iter_mut()
        .for_each(|list| _ = list.splice(..0, member(value, "columns").filter(is_nested)));
    let is_list = named.is_some() || members(value).filter(is_nested).count() >= 3;
    if lists.is_empty() && is_list { vec![members(value).collect()] } else { lists }
}

/// A point's x and y, or all its values if it names neither. It may be wrapped in another value.
fn cells_of(point: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    let named = ["x", "y"].map(|axis| member(point, axis).map(text));
    let mut wrapped = Vec::from_iter(members(point).filter(is_nested).map(cells_of));
    wrapped.retain(|cells| cells.iter().any(|cell| number(cell).is_some()));
    match (point, &wrapped[..]) {
        _ if named != [None, None] => named.map(Option::unwrap_or_default).into(),
        (Value::String(text), _) => text.split(',').map(|cell| cell.trim().to_owned()).collect(),
        (_, [only]) => only.clone(),
        _ => members(point).map(text).collect(),
    }
}

fn members(value: &Value) -> impl Iterator<Item = &Value> {
    let keyed = value.as_object().into_iter().flat_map(|object| object.values());
    keyed.chain(value.as_array().into_iter().flatten())
}

fn member<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    Some(value.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1)
}

fn is_nested(value: &&Value) -> bool {
    value.is_array() || value.is_object()
}
