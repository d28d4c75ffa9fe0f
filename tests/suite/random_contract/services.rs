//! Adds random services to a random contract.

use serde_json::{Value, json};

use super::{CRCS, ContractGenerator, FRAMINGS, SELECTS};

const NAMES: &str = "client services async Server json keys mod main tokio asyncio";
/// Keywords, and names that the clients and servers may use themselves.
const MEMBER_NAMES: &str = "self type async new close drop clone constructor then timeout ping \
    call next default None 2d setLed bad-frames with_timeout to-string _private value r";
/// Names that generated service code already uses. A header type is given one of them, to provoke
/// a clash.
const TAKEN_NAMES: &str =
    "Client AsyncClient Server Dispatcher Subscription CallError Key Duration";
const SEQUENCES: &str = "u8 i8 u16le u32 u64be usize nonzero<u8> nonzero<u32be>";

impl ContractGenerator {
    /// Adds one postcard-rpc service, and one with a header of its own.
    pub(super) fn add_services(&mut self, contract: &mut Value) {
        self.has_format_marks = false;
        let [rpc, own] = self.names(NAMES, 2)[..] else { unreachable!() };
        contract["services"][rpc] = self.rpc_service(&contract["types"]);

        let header = self.pick(TAKEN_NAMES);
        let select = self.pick(SELECTS);
        let mut fields = vec![
            json!({ "name": "type", "type": select }),
            json!({ "name": "self", "type": self.pick(SEQUENCES), "default": 1 }),
            json!({ "name": "id", "type": "option<u16le>", "default": 7 }),
        ];
        self.rng.shuffle(&mut fields);
        contract["types"][header] = json!({ "struct": fields });
        let mut service = self.service(|generator, member, position| {
            member["id"] = (position * 21).into();
            if member.get("request").is_some() && generator.rng.bool() {
                member["reply_id"] = (position * 21 + 1).into();
            }
        });
        service["framing"] = self.pick(FRAMINGS).into();
        service["header"] = header.into();
        service["select"] = "type".into();
        if !self.one_in(3) {
            service["sequence"] = "self".into();
        }
        if self.rng.bool() {
            service["crc"] = self.pick(CRCS).into();
        }
        contract["services"][own] = service;
    }

    fn rpc_service(&mut self, types: &Value) -> Value {
        let mut service = self.service(|generator, member, position| {
            member["path"] = format!("{position}/{}", generator.doc()).into();
            let mut pin = |shape: &Value| {
                let is_needed = !has_schema(shape.as_str()?, types, &mut Vec::new());
                (is_needed || generator.one_in(6))
                    .then(|| format!("{:016x}", generator.rng.u64(..)))
            };
            match member.get("shape").map(&mut pin) {
                Some(key) => member["key"] = key.into(),
                None => {
                    let [request, response] = ["request", "response"].map(|it| pin(&member[it]));
                    member["keys"] = json!({ "request": request, "response": response });
                }
            }
        });
        service["protocol"] = "postcard-rpc".into();
        service
    }

    /// Returns a service of three calls and a topic to each side. `address` gives each of them its
    /// id or path, from its position, which starts at 1.
    fn service(&mut self, address: impl Fn(&mut Self, &mut Value, usize)) -> Value {
        let sides = [None, None, None, Some("client"), Some("server")];
        let mut service =
            json!({ "max_frame": self.rng.u16(1000..5000), "calls": [], "topics": [] });
        for ((name, side), position) in self.names(MEMBER_NAMES, 5).into_iter().zip(sides).zip(1..)
        {
            let mut shape = || if self.one_in(5) { "unit".into() } else { self.shape(1, 14) };
            let (list, member) = match side {
                None => ("calls", json!({ "name": name, "request": shape(), "response": shape() })),
                Some(to) => ("topics", json!({ "name": name, "to": to, "shape": shape() })),
            };
            let member = self.documented(member);
            let mut member = self.maybe_deprecated(member);
            address(self, &mut member, position);
            service[list].as_array_mut().unwrap().push(member);
        }
        self.documented(service)
    }
}

/// Whether postcard-schema can describe `shape`. `holders` are the types that it lies inside.
fn has_schema<'j>(shape: &'j str, types: &'j Value, holders: &mut Vec<&'j str>) -> bool {
    shape.split(['<', '>', ',', ' ', '(']).all(|word| {
        let Some(def) = types.get(word) else {
            return !["usize", "isize", "pending"].contains(&word);
        };
        if holders.contains(&word) {
            return false;
        }
        holders.push(word);
        let are_described = shapes_in(def).into_iter().all(|it| has_schema(it, types, holders));
        holders.pop();
        are_described
    })
}

/// The shapes in the definition of a type or variant, with the `repr` of flags, which may be `usize`.
fn shapes_in(def: &Value) -> Vec<&str> {
    let list = |key| def.get(key).and_then(Value::as_array).into_iter().flatten();
    let single = ["alias", "repr"].into_iter().filter_map(|key| def.get(key));
    let own = list("struct").map(|field| &field["type"]).chain(list("tuple")).chain(single);
    own.filter_map(Value::as_str).chain(list("enum").flat_map(shapes_in)).collect()
}
