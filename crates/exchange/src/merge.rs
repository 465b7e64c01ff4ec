//! The three-way merge: field by field, then element by element, then line by line.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use similar::{MergeResolution, TextMerge};

/// The side that changed. `None` if both did, differently.
pub fn whole<T: PartialEq>(base: T, ours: T, theirs: T) -> Option<T> {
    if ours == base { Some(theirs) } else { (theirs == base || theirs == ours).then_some(ours) }
}

/// What becomes of a part that both sides changed.
#[derive(Clone, Copy, PartialEq)]
enum Clash {
    Fails,
    OursWins,
}

/// `None` if both sides changed the same part.
pub fn parts<T: Serialize + DeserializeOwned>(base: &T, ours: &T, theirs: &T) -> Option<T> {
    as_values([base, ours, theirs], Clash::Fails)
}

/// The changes of both sides, and the winner's where they clash.
pub fn favouring<T: Serialize + DeserializeOwned>(base: &T, winner: &T, other: &T) -> Option<T> {
    as_values([base, winner, other], Clash::OursWins)
}

fn as_values<T: Serialize + DeserializeOwned>(sides: [&T; 3], clash: Clash) -> Option<T> {
    let [base, ours, theirs] = sides.map(|side| serde_json::to_value(side).ok());
    serde_json::from_value(values(&base?, &ours?, &theirs?, clash)?).ok()
}

fn values(base: &Value, ours: &Value, theirs: &Value, clash: Clash) -> Option<Value> {
    if let Some(value) = whole(base, ours, theirs) {
        return Some(value.clone());
    }
    match (base, ours, theirs) {
        (Value::String(base), Value::String(ours), Value::String(theirs)) => {
            // With an ending on each, a line added at the end leaves the last one unchanged.
            let mut merged = lines([base, ours, theirs].map(|text| format!("{text}\n")), clash)?;
            merged.pop();
            Some(merged.into())
        }
        (Value::Object(base), Value::Object(ours), Value::Object(theirs)) => {
            let mut merged = serde_json::Map::new();
            for key in ours.keys().chain(theirs.keys().filter(|key| !ours.contains_key(*key))) {
                let value = match (base.get(key), ours.get(key), theirs.get(key)) {
                    (Some(base), Some(ours), Some(theirs)) => {
                        Some(values(base, ours, theirs, clash)?)
                    }
                    (base, ours, theirs) => whole(base, ours, theirs)
                        .or((clash == Clash::OursWins).then_some(ours))?
                        .cloned(),
                };
                merged.extend(value.map(|value| (key.clone(), value)));
            }
            Some(merged.into())
        }
        (Value::Array(base), Value::Array(ours), Value::Array(theirs)) => {
            if is_in_place(base, ours) && is_in_place(base, theirs) {
                return (0..base.len())
                    .map(|i| values(&base[i], &ours[i], &theirs[i], clash))
                    .collect();
            }
            let a_line_each = |list: &Vec<Value>| list.iter().map(|v| format!("{v}\n")).collect();
            let merged = lines([base, ours, theirs].map(a_line_each), clash)?;
            merged.lines().map(|line| serde_json::from_str::<Value>(line).ok()).collect()
        }
        _ => (clash == Clash::OursWins).then(|| ours.clone()),
    }
}

/// No element was added, removed or moved, so a position means the same one on both sides.
fn is_in_place(base: &[Value], side: &[Value]) -> bool {
    let pairs = || base.iter().zip(side).filter(|(was, is)| was != is);
    let replaced: std::collections::HashSet<_> = pairs().map(|(was, _)| was).collect();
    base.len() == side.len() && pairs().all(|(_, is)| !replaced.contains(is))
}

fn lines([base, ours, theirs]: [String; 3], clash: Clash) -> Option<String> {
    let merge = TextMerge::from_lines(&*base, &*ours, &*theirs);
    let mut merged = String::new();
    for region in merge.regions() {
        match region.resolution() {
            MergeResolution::Conflict if clash == Clash::Fails => return None,
            MergeResolution::Theirs => {
                merged.extend(region.theirs_range().filter_map(|at| merge.theirs_line(at)))
            }
            _ => merged.extend(region.ours_range().filter_map(|at| merge.ours_line(at))),
        }
    }
    Some(merged)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_edit_does_not_land_on_an_element_that_moved_into_its_place() {
        let list = |[a, b]: [(&str, &str); 2]| json!([{"name": a.0, "about": a.1}, {"name": b.0, "about": b.1}]);
        let base = list([("a", ""), ("b", "")]);
        let described = list([("a", "of a"), ("b", "")]);
        let merged = values(&base, &list([("b", ""), ("a", "")]), &described, Clash::Fails);
        assert_ne!(merged, Some(list([("b", "of a"), ("a", "")])));
        let merged = values(&base, &list([("a", ""), ("b", "of b")]), &described, Clash::Fails);
        assert_eq!(merged, Some(list([("a", "of a"), ("b", "of b")])));
    }
}
