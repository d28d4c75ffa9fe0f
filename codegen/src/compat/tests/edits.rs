//! Random contracts, and random edits to them.

use fastrand::Rng;
use serde_json::{Value, json};

const SHAPES: [&str; 51] = [
    "u8",
    "u16",
    "u32",
    "u64",
    "i16",
    "i32",
    "bool",
    "f32",
    "char",
    "string",
    "bytes",
    "list<u8>",
    "list<u16>",
    "option<u16>",
    "option<u32>",
    "map<u16, string>",
    "map<u32, string>",
    "list<tuple<u16, string>>",
    "array<u8, 2>",
    "array<u16, 2>",
    "array<u16, 3>",
    "Pair",
    "list<Pair>",
    "Room",
    "Seat",
    "Mark",
    "list<Tree>",
    "option<Root>",
    "option<pending(Later)>",
    "array<u16, 0>",
    "unit",
    "usize",
    "nonzero<u16>",
    "u16le",
    "u16be",
    "u32le",
    "string<1>",
    "string<16>",
    "bytes<16>",
    "list<u16, 1>",
    "map<u16, string, 16>",
    "set<u16>",
    "set<u16, 16>",
    "option<result<u16, Pair>>",
    "Code",
    "Count",
    "Volts",
    "list<Volts>",
    "Switches",
    "Cause",
    "Level",
];

const ROWS: [&str; 4] =
    ["/Root/struct", "/Pair/struct", "/Tree/enum/2/struct", "/Tree/enum/3/struct"];

/// Half of them are envelopes that read formats 1 to 3.
pub fn random_contract(rng: &mut Rng) -> Value {
    let is_envelope = rng.bool();
    let mut field = |name: &str| {
        let mut field = json!({ "name": name, "type": rng.choice(SHAPES) });
        let may_be_absent = is_envelope && field["type"] != "nonzero<u16>";
        if may_be_absent && let Some(mark) = ["added_in", "removed_in"].get(rng.usize(..5)) {
            field[mark] = rng.u8(2..=3).into();
        }
        field
    };
    let root = [field("a"), field("b"), field("c"), json!({ "name": "tree", "type": "Tree" })];
    let variants = json!([
        { "name": "Leaf" },
        { "name": "Stub" },
        { "name": "Data", "struct": [field("d"), field("e")] },
        { "name": "Fork", "struct": [{ "name": "left", "type": "Tree" }, { "name": "right", "type": "Tree" }] },
    ]);
    let mut contract = json!({
        "format": 1, "name": "example", "version": "1.0.0", "track": { "id": "1", "status": "released" },
        "payloads": { "message": { "class": "schema", "owner": "o", "shape": "Root", "versioning": "track" } },
        "types": {
            "Root": { "struct": root },
            "Tree": { "enum": variants },
            "Pair": { "struct": [{ "name": "x", "type": "u16" }, { "name": "y", "type": "u16" }] },
            "Room": { "tuple": ["u8"] },
            "Seat": { "tuple": ["u8"] },
            "Mark": { "struct": [] },
            "Count": { "alias": "u16" },
            "Volts": { "alias": "u16", "units": "V", "scale": 0.5 },
            "Switches": { "repr": "u8", "flags": [{ "name": "Heat", "bit": 0 }, { "name": "Fan", "bit": 1 }] },
            "Cause": { "enum": ["Unknown", "Stall", "Jam"], "fallback": "Unknown" },
            "Level": { "tuple": ["u8"], "default": 7 },
            "Code": { "repr": "u16", "tag": "value", "enum": [
                { "index": 0, "name": "Low", "value": 5 }, { "index": 1, "name": "High", "value": 300 },
            ] },
        },
        "pending": { "Later": { "work": "w" } },
    });
    if rng.u8(..4) == 0 {
        contract["payloads"]["message"]["trailing"] = "ignore".into();
    }
    if is_envelope {
        let trailing = contract["payloads"]["message"]["trailing"].take();
        let fields =
            json!([{ "name": "format", "type": "u16" }, { "name": "root", "type": "Root" }]);
        contract["types"]["Top"] = json!({ "struct": fields });
        contract["payloads"]["message"] = json!({
            "class": "schema", "owner": "o", "shape": "Top", "versioning": "envelope",
            "envelope": { "oldest": 1, "current": 3 }, "trailing": trailing,
        });
    }
    contract
}

/// A row of fields, if the earlier edits have left it one.
fn row<'c>(contract: &'c mut Value, rng: &mut Rng) -> Option<&'c mut Vec<Value>> {
    contract["types"].pointer_mut(rng.choice(ROWS)?)?.as_array_mut().filter(|row| !row.is_empty())
}

/// An edit that keeps every byte's meaning. It may still make messages deeper.
pub fn tidy(contract: &mut Value, rng: &mut Rng) -> Option<()> {
    let (name, fresh) = (format!("n{}", rng.u32(..)), format!("T{}", rng.u32(..)));
    if rng.u8(..8) == 0 {
        return state_more(&mut contract["types"], name, rng);
    }
    let is_envelope = contract["types"]["Top"].is_object();
    let fields = row(contract, rng)?;
    let at = rng.usize(..fields.len());
    let added = match rng.u8(..7) {
        0 => {
            json!({ "tuple": [std::mem::replace(&mut fields[at]["type"], fresh.as_str().into())] })
        }
        1 => {
            let (end, group) =
                (rng.usize(at..fields.len()), json!({ "name": name, "type": fresh }));
            json!({ "struct": fields.splice(at..=end, [group]).collect::<Vec<_>>() })
        }
        2 => {
            fields.insert(at, json!({ "name": name, "type": fresh }));
            json!({ "struct": [] })
        }
        3 if is_envelope => {
            fields.insert(at, json!({ "name": name, "type": fresh }));
            contract["payloads"]["message"]["envelope"]["current"] = 4.into();
            json!({ "struct": [{ "name": "later", "type": "string", "added_in": 4 }] })
        }
        3 => {
            contract["types"]["Tree"]["enum"].as_array_mut()?.push(json!({ "name": name }));
            return Some(());
        }
        4 => {
            fields.retain(|field| field["type"] != "Mark");
            return Some(());
        }
        _ => {
            fields[at]["name"] = name.into();
            return Some(());
        }
    };
    contract["types"][fresh] = added;
    Some(())
}

/// An edit that says more of what the values of `types` mean.
fn state_more(types: &mut Value, name: String, rng: &mut Rng) -> Option<()> {
    match rng.u8(..5) {
        0 => types["Count"]["units"] = "V".into(),
        1 => types["Room"] = json!({ "repr": "u8", "flags": [{ "name": name, "bit": 0 }] }),
        2 => types["Code"]["fallback"] = "Low".into(),
        3 if types["Top"].is_null() => types["Cause"]["enum"].as_array_mut()?.push(name.into()),
        _ => types["Pair"]["deprecated"] = name.into(),
    }
    Some(())
}

/// An edit that changes what the values of `types` mean, and none of their bytes.
fn change_meaning(types: &mut Value, rng: &mut Rng) -> Option<()> {
    match rng.u8(..5) {
        0 => types["Volts"]["scale"] = 0.25.into(),
        1 => types["Switches"]["flags"][0]["bit"] = 2.into(),
        2 => types["Cause"]["fallback"] = json!(rng.bool().then_some("Stall")),
        3 => _ = types["Cause"]["enum"].as_array_mut()?.pop(),
        _ => types["Level"]["default"] = 1.into(),
    }
    Some(())
}

/// Any other edit. Returns whether it moves names, which changes meanings that no bytes show.
pub fn meddle(contract: &mut Value, rng: &mut Rng) -> Option<bool> {
    let name = format!("n{}", rng.u32(..));
    let list = match rng.u8(..6) {
        5 => return change_meaning(&mut contract["types"], rng).map(|()| false),
        0 => contract["types"]["Tree"]["enum"].as_array_mut()?,
        _ => row(contract, rng)?,
    };
    let (at, other) = (rng.usize(..list.len()), rng.usize(..list.len()));
    let shape = list[at]["type"].as_str().map(String::from);
    match (rng.u8(..9), shape) {
        (0, _) => {
            list.swap(at, other);
            return Some(true);
        }
        (1, shape) => {
            list.remove(at);
            return Some(shape.is_none());
        }
        (_, None) => {
            list.insert(at + 1, json!({ "name": name }));
            return Some(true);
        }
        (2, _) => list.insert(at + 1, json!({ "name": name, "type": rng.choice(SHAPES) })),
        (3, Some(shape)) => {
            list[at]["type"] = shape.replace("16", "32").replace("pending(Later)", "Pair").into();
        }
        (6, _)
            if let Some(mark) =
                ["added_in", "removed_in"].into_iter().find(|it| list[at][it].is_u64()) =>
        {
            list[at][mark] = (5 - list[at][mark].as_u64()?).into();
        }
        (4 | 5, _) => {
            let numbers = ["u8", "u16", "u32", "u64", "i16", "i32", "Room", "Seat"];
            list.iter_mut().find(|field| numbers.iter().any(|it| field["type"] == *it))?["default"] =
                7.into();
        }
        _ => list[at]["type"] = rng.choice(SHAPES).into(),
    }
    Some(false)
}
