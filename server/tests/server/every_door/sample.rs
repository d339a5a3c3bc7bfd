//! Finds well-formed arguments for any door, from what its refusals say is missing.

use engine::account::{GearSlot, Slot};
use engine::door::Create;
use serde_json::{Value, json};

use crate::driver::{Player, Reply};

/// The values that are tried for an argument. A door that takes a new shape adds one here.
fn shapes() -> Vec<Value> {
    let words = ["warrior", "DFMC-001", "head", "Rare"].map(Value::from);
    [json!(1), json!(true)].into_iter().chain(words).chain([json!([1]), json!({})]).collect()
}

/// The arguments that no refusal spells out.
fn hint(door: &str) -> Value {
    let order = json!({"action": "move", "slot": 0, "target": 0});
    let build = json!({"pieces": vec![1; Slot::COUNT], "souls": vec![1; GearSlot::COUNT], "party": [1, 2]});
    match door {
        "round" | "pvp_order" => json!({"units": [order, order, order]}),
        "share" => json!({"battle": 1}),
        "sign_out" => json!({"everywhere": false}),
        "report" => json!({"notices": ["a"], "errors": ["a"], "build": "a"}),
        "advance" => json!({"creature": 1}),
        "upgrade" | "upgrade_all" => json!({"item": 1}),
        "optimise" => json!({"previewed": build}),
        "arrange" => json!({"build": build}),
        "pvp_draft_duel" => json!({"code": "ABCDEF"}),
        "devour" => json!({"more": [1]}),
        _ => json!({}),
    }
}

/// Asks as a guest without a character, for whom few doors do anything.
pub async fn discover(guest: &Player, door: &str) -> Value {
    let mut arguments = hint(door);
    while let Some(cause) = unreadable(guest, door, &arguments).await {
        let field = missing(&cause).unwrap_or_else(|| panic!("{door} {arguments}: {cause}"));
        assert!(arguments.get(&field).is_none(), "{door} {arguments}: {cause}");
        arguments[&field] = fitting(guest, door, &arguments, &field).await;
    }
    as_the_engine_reads(door, &arguments).map_or(arguments, |(complete, _)| complete)
}

async fn fitting(guest: &Player, door: &str, known: &Value, field: &str) -> Value {
    let (mut arguments, mut shapes) = (known.clone(), shapes());
    shapes.reverse();
    while let Some(shape) = shapes.pop() {
        arguments[field] = shape.clone();
        let Some(cause) = unreadable(guest, door, &arguments).await else { return shape };
        if missing(&cause).is_some() && !shape.is_object() {
            return shape;
        }
        if shape == "warrior" {
            shapes.extend(first_choice(&cause).map(Value::from));
        }
    }
    panic!("no shape fits `{field}` of {door}; add one to `shapes`");
}

pub async fn unreadable(guest: &Player, door: &str, arguments: &Value) -> Option<String> {
    let Reply { body, .. } = guest.send_raw(door, arguments.to_string()).await;
    let body: Value = serde_json::from_slice(&body).ok()?;
    body["cause"].as_str().filter(|_| body["error"] == "malformed").map(str::to_owned)
}

/// A word is refused with a list of those that would do.
fn first_choice(cause: &str) -> Option<&str> {
    let (_, choices) = cause.split_once("expected one of ").or_else(|| cause.split_once("expected `"))?;
    choices.split(['`', ',']).find(|word| !word.is_empty())
}

fn missing(cause: &str) -> Option<String> {
    Some(cause.strip_prefix("missing field `")?.split('`').next()?.to_owned())
}

macro_rules! readings {
    ($($route:ident => $door:ident,)+) => {
        /// The arguments with every optional one filled in, and the door as the engine prints it.
        pub fn as_the_engine_reads(door: &str, arguments: &Value) -> Option<(Value, String)> {
            match door {
                "create" => read::<Create>(arguments),
                $(stringify!($route) => read::<engine::door::$door>(arguments),)+
                _ => None,
            }
        }
    };
}
engine::for_each_door!(readings);

fn read<D>(arguments: &Value) -> Option<(Value, String)>
where
    D: serde::de::DeserializeOwned + serde::Serialize + std::fmt::Debug,
{
    let door: D = serde_json::from_value(arguments.clone()).ok()?;
    let mut complete = json!(door);
    complete["request_id"] = arguments["request_id"].clone();
    Some((complete, format!("{door:?}")))
}

/// The JSON pointer of every argument, and of every part of one.
pub fn places(arguments: &Value) -> Vec<String> {
    let parts: Vec<(String, &Value)> = match arguments {
        Value::Object(fields) => fields.iter().map(|(name, value)| (format!("/{name}"), value)).collect(),
        Value::Array(items) => items.first().map(|item| ("/0".to_owned(), item)).into_iter().collect(),
        _ => Vec::new(),
    };
    let within = |(place, part): (String, &Value)| {
        let inner: Vec<_> = places(part).iter().map(|inner| format!("{place}{inner}")).collect();
        std::iter::once(place).chain(inner)
    };
    parts.into_iter().flat_map(within).collect()
}

pub fn with(arguments: &Value, place: &str, value: Value) -> Value {
    let mut arguments = arguments.clone();
    *arguments.pointer_mut(place).unwrap() = value;
    arguments
}
