//! Adds validation rules to the JSON Schema, so that editors catch more than wrong keys and JSON
//! types. They are the rules of the `check` command that JSON Schema can express.
//!
//! No rule may reject a contract that `check` accepts. In particular, `check` treats a key whose
//! value is `null` as absent, so the rules must too.

use serde_json::{Value, json};

use super::combinators::{having, keys, lacking, with};
use super::{frames, patterns};
use crate::check::{built_in_words, enum_reprs, flags_reprs, limits};
use crate::contract::{Int, RESULT_CASES, Scalar};

/// How many variants of an enum have their `index` checked. JSON Schema cannot compare a value with
/// its position, so each index needs a rule of its own.
const CHECKED_INDEXES: usize = 64;

pub fn add(schema: &mut Value) {
    let reference = |name: &str| json!({ "$ref": format!("#/definitions/{name}") });
    let name = reference("Name");
    let shape = reference("Shape");
    let version = reference("Version");
    let fields = json!({ "maxItems": limits::FIELDS });
    let shapes = json!({ "maxItems": limits::FIELDS, "items": shape });
    let indexes = (0..CHECKED_INDEXES).map(|index| keys([("index", json!({ "const": index }))]));
    let built_in: Vec<_> = built_in_words().collect();
    let registry_key = json!({ "pattern": patterns::REGISTRY_KEY });

    let rules = [
        (
            "",
            vec![
                keys([
                    ("name", name.clone()),
                    ("version", version.clone()),
                    ("payloads", json!({ "propertyNames": name })),
                    (
                        "types",
                        json!({ "propertyNames": { "allOf": [name], "not": { "enum": built_in } } }),
                    ),
                    (
                        "constants",
                        json!({ "propertyNames": { "allOf": [name], "not": { "anyOf": [{ "enum": built_in }, { "pattern": "^[0-9]+$" }] } } }),
                    ),
                    ("pending", json!({ "propertyNames": name })),
                    ("registries", json!({ "propertyNames": registry_key })),
                    ("channels", json!({ "propertyNames": name })),
                    ("services", json!({ "propertyNames": name })),
                ]),
                json!({ "anyOf": [having("payloads"), { "required": ["services"] }] }),
                json!({ "if": having("pending"), "else": every_shape(&json!({ "not": { "type": "string", "pattern": patterns::HOLDS_PENDING } })) }),
            ],
        ),
        ("Package", vec![keys([
("description", json!({ "pattern": r"\S" })),
("repository", json!({ "pattern": "^https?://[!-~]+$" })),
("npm", json!({ "pattern": patterns::NPM_NAME })),
])]),
("Track", vec![keys([("id", json!({ "pattern": r"\S" }))])]),
        ("Payload", payload(&shape)),
        ("Channel", frames::channel()),
        ("Service", frames::service()),
        ("Call", vec![keys([("name", name.clone()), ("request", shape.clone()), ("response", shape.clone())])]),
        ("Keys", vec![keys([("request", frames::key()), ("response", frames::key())])]),
        ("Topic", vec![keys([("name", name.clone()), ("shape", shape.clone()), ("key", frames::key())])]),
        ("Message", vec![keys([("name", name.clone())])]),
        ("Envelope", vec![keys([("constant", name.clone())])]),
        (
            "Type",
            vec![
                keys([
                    ("struct", fields.clone()),
                    ("tuple", shapes.clone()),
                    ("alias", shape.clone()),
                    ("unit", json!({ "enum": [true, null] })),
                    (
                        "enum",
                        json!({ "maxItems": limits::VARIANTS, "items": indexes.collect::<Vec<_>>() }),
                    ),
                ]),
                json!({ "oneOf": (["struct", "tuple", "enum", "flags", "unit", "alias"].map(having)) }),
                json!({ "if": { "anyOf": (["enum", "flags", "alias"].map(having)) }, "then": lacking(&["text"]) }),
                json!({ "if": having("enum"), "else": lacking(&["tag", "fallback"]) }),
                json!({ "if": having("enum"), "then": keys([("default", json!({ "type": ["string", "null"] }))]) }),
                json!({ "if": { "anyOf": (["struct", "unit", "alias"].map(having)) }, "then": lacking(&["default"]) }),
                json!({ "if": { "anyOf": (["enum", "flags"].map(having)) }, "else": lacking(&["repr"]) }),
                json!({ "if": having("alias"), "else": lacking(&["units", "scale"]) }),
                json!({ "if": having("fallback"), "then": keys([("enum", json!({ "items": lacking(&["struct", "tuple"]) }))]) }),
            ].into_iter().chain(reprs()).chain(flags()).collect(),
        ),
        ("Flag", vec![keys([("name", name.clone())])]),
        (
            "Variant",
            vec![
                name.clone(),
                keys([("name", name.clone()), ("struct", fields), ("tuple", shapes)]),
                json!({ "not": { "allOf": (["struct", "tuple"].map(having)) } }),
            ],
        ),
        (
            "Field",
            [keys([("name", name), ("type", shape)])].into_iter().chain(defaults()).collect(),
        ),
        ("Pending", Vec::new()),
        (
            "Registry",
            vec![keys([
                ("directory", json!({ "not": { "pattern": r"^/|(^|/)\.\.(/|$)|[\\:]" } })),
                ("reads", json!({ "items": registry_key })),
                ("references", json!({ "additionalProperties": registry_key })),
            ])],
        ),
    ];
    for (owner, mut rules) in rules {
        let owner = if owner.is_empty() { &mut *schema } else { &mut schema["definitions"][owner] };
        let common = [
            ("since", version.clone()),
            ("deprecated", json!({ "pattern": r"\S" })),
            ("units", json!({ "pattern": r"\S", "maxLength": limits::UNITS_LENGTH })),
            ("scale", json!({ "not": { "const": 0 } })),
        ];
        let present = common.into_iter().filter(|(key, _)| owner["properties"].get(key).is_some());
        rules.extend(present.map(|rule| keys([rule])));
        owner["allOf"] = rules.into();
    }
    let faults = patterns::invalid_shapes().into_iter().map(|fault| json!({ "pattern": fault }));
    let definitions = &mut schema["definitions"];
    for has_short_form in ["Payload", "Variant"] {
        definitions[has_short_form]["type"] = json!(["object", "string"]);
    }
    definitions["Name"] = json!({ "pattern": patterns::NAME, "maxLength": limits::NAME_LENGTH });
    definitions["Version"] = json!({ "pattern": patterns::VERSION });
    definitions["Shape"] = json!({
        "pattern": patterns::shape(),
        "not": { "type": "string", "anyOf": faults.collect::<Vec<_>>() },
    });
}

fn payload(shape: &Value) -> Vec<Value> {
    let class = |class: &str, needed: &[&str], refused: &[&str]| {
        let rules = needed.iter().map(|key| having(key)).chain([lacking(refused)]);
        let is_stated = with("class", json!({ "const": class }));
        let is_left_out = json!({ "type": "object", "not": having("class") });
        let applies = if class == "schema" {
            json!({ "anyOf": [is_stated, is_left_out] })
        } else {
            is_stated
        };
        json!({ "if": applies, "then": { "allOf": rules.collect::<Vec<_>>() } })
    };
    let packed_field = json!({ "allOf": [
        keys([("type", json!({ "pattern": patterns::PACKED, "not": { "pattern": patterns::NOT_PACKED } }))]),
        lacking(&["optional", "assumed", "added_in", "removed_in"]),
        { "not": { "required": ["default"] } },
    ] });
    vec![
        shape.clone(),
        keys([
            ("shape", shape.clone()),
            ("sites", json!({ "uniqueItems": true, "items": { "pattern": patterns::SITE } })),
            ("record", json!({ "minItems": 1, "maxItems": limits::FIELDS, "items": packed_field })),
        ]),
        class("schema", &["shape"], &["record", "described_by"]),
        class(
            "packed",
            &["record"],
            &["shape", "versioning", "envelope", "trailing", "described_by"],
        ),
        class("opaque", &[], &["shape", "versioning", "envelope", "trailing", "record"]),
        json!({
            "if": with("versioning", json!({ "const": "envelope" })),
            "then": { "allOf": [having("envelope"), keys([("shape", json!({ "pattern": patterns::JUST_A_NAME }))])] },
            "else": lacking(&["envelope"]),
        }),
    ]
}

/// Returns the rules for an enum's `repr`: with it, variants have no fields and their values are in
/// range; without it, variants have no `value`.
fn reprs() -> impl Iterator<Item = Value> {
    let variants = |rule: Value| keys([("enum", json!({ "items": rule }))]);
    let with_repr = json!({ "allOf": [variants(lacking(&["struct", "tuple"])), keys([("enum", json!({ "minItems": 1 }))])] });
    let without = json!({ "allOf": [variants(lacking(&["value"])), keys([("tag", json!({ "not": { "const": "value" } }))])] });
    let ranges = enum_reprs().map(move |int| {
        let range = keys([("value", json!({ "minimum": int.min(), "maximum": int.max() }))]);
        json!({ "if": with("repr", json!({ "const": int.to_string() })), "then": variants(range) })
    });
    let rules = [
        json!({ "if": having("repr"), "then": with_repr, "else": without }),
        json!({ "if": having("enum"), "then": repr_among(enum_reprs()) }),
    ];
    rules.into_iter().chain(ranges)
}

/// Returns the rules that flags have an unsigned `repr`, and at least one flag, whose bit is in range.
fn flags() -> impl Iterator<Item = Value> {
    let needs =
        [having("repr"), repr_among(flags_reprs()), keys([("flags", json!({ "minItems": 1 }))])];
    let ranges = flags_reprs().map(|int| {
        let range = keys([("bit", json!({ "maximum": int.portable().bits - 1 }))]);
        json!({ "if": with("repr", json!({ "const": int.to_string() })), "then": keys([("flags", json!({ "items": range }))]) })
    });
    [json!({ "if": having("flags"), "then": { "allOf": needs } })].into_iter().chain(ranges)
}

fn repr_among(ints: impl Iterator<Item = Int>) -> Value {
    let names: Vec<_> = ints.map(|int| Some(int.to_string())).chain([None]).collect();
    keys([("repr", json!({ "enum": names }))])
}

/// Returns the rules that a field's `default` has the JSON type that its shape needs, such as an
/// array for a `list`. Only built-in shapes are covered.
fn defaults() -> impl Iterator<Item = Value> {
    let scalars = Scalar::NAMED
        .into_iter()
        .map(|(name, scalar)| (json!({ "const": name }), values_of(scalar)));
    let others = [
        (json!({ "const": "bytes" }), json!({ "type": "array", "items": values_of(Scalar::U8) })),
        (json!({ "pattern": r"^(bytes|list|set|array|tuple)\s*<" }), json!({ "type": "array" })),
        (json!({ "pattern": r"^string\s*<" }), json!({ "type": "string" })),
        (
            json!({ "pattern": r"^nonzero\s*<" }),
            json!({ "type": ["integer", "string"], "not": { "const": 0 } }),
        ),
        (
            json!({ "pattern": r"^result\s*<" }),
            json!({ "type": "object", "propertyNames": { "enum": RESULT_CASES }, "minProperties": 1, "maxProperties": 1 }),
        ),
    ];
    scalars.chain(others).map(|(shape, default)| json!({ "if": with("type", shape), "then": keys([("default", default)]) }))
}

fn values_of(scalar: Scalar) -> Value {
    match scalar {
        Scalar::Bool => json!({ "type": "boolean" }),
        // Validators compare numbers as doubles, which cannot hold the bounds of 64-bit integers.
        Scalar::Int(int) if int.bits >= 64 => {
            let sign = if int.signed { "[+-]?" } else { r"\+?" };
            let mut rule =
                json!({ "type": ["integer", "string"], "pattern": format!("^{sign}[0-9]+$") });
            if !int.signed {
                rule["minimum"] = 0.into();
            }
            rule
        }
        Scalar::Int(int) => {
            json!({ "type": "integer", "minimum": int.min(), "maximum": int.max() })
        }
        Scalar::F32 | Scalar::F64 => {
            json!({ "type": ["number", "string"], "pattern": "^(-?Infinity|NaN(:0x.+)?)$" })
        }
        Scalar::Char => json!({ "type": "string", "minLength": 1, "maxLength": 1 }),
        Scalar::String => json!({ "type": "string" }),
    }
}

/// Returns a JSON Schema that applies `rule` to every type expression in contract.json, such as a
/// field's `type` or an `alias`.
fn every_shape(rule: &Value) -> Value {
    let fields = [
        ("struct", json!({ "items": keys([("type", rule.clone())]) })),
        ("tuple", json!({ "items": rule })),
    ];
    let others = [("enum", json!({ "items": keys(fields.clone()) })), ("alias", rule.clone())];
    let def = keys(fields.into_iter().chain(others));
    let member = keys(["request", "response", "shape"].map(|key| (key, rule.clone())));
    let service = keys(["calls", "topics"].map(|key| (key, json!({ "items": member }))));
    keys([
        (
            "payloads",
            json!({ "additionalProperties": { "allOf": [rule, keys([("shape", rule.clone())])] } }),
        ),
        ("types", json!({ "additionalProperties": def })),
        ("services", json!({ "additionalProperties": service })),
    ])
}
