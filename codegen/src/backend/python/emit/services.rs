//! Generating the Python module for each of the contract's services: a table of its calls and
//! topics, and two clients whose methods pass a row of that table to the runtime.

use super::annotations::Annotations;
use super::channels::{MAX_FRAME_DOC, in_payload, layout};
use super::deprecation::{marked, with_deprecation};
use super::docstring::{docstring, documented};
use super::file::{Context, File};
use super::literal::literal;
use super::read;
use super::syntax::{self, LAYOUT, TopLevel, block, call, list, string};
use crate::backend::doc_text::{doc_paragraphs, method_paragraphs};
use crate::backend::python::names;
use crate::backend::scripting::{FunctionTarget, Package};
use crate::codec_plan::ShapePlan;
use crate::contract::{Field, Header, Select, Service, ServiceMember};

/// The number of messages that a subscription queues by default.
const CAPACITY: usize = 256;

/// What differs between the blocking client and the asyncio client.
struct Flavor {
    class: &'static str,
    about: &'static str,
    subscription: &'static str,
    def: &'static str,
    wait: &'static str,
}

const FLAVORS: [Flavor; 2] = [
    Flavor {
        class: "Client",
        about: "A blocking client, which threads may share.",
        subscription: "Subscription",
        def: "def",
        wait: "",
    },
    Flavor {
        class: "AsyncClient",
        about: "A client for asyncio, which tasks may share.",
        subscription: "AsyncSubscription",
        def: "async def",
        wait: "await ",
    },
];

pub fn emit(context: &Context<'_>, out: &mut Package) {
    for service in &context.lowered.contract.services {
        let name = &service.item.name;
        let file = &File::new(context, format!("services/{}", names::module(name)));
        let members = Vec::from_iter(service.calls_and_topics());
        let max_frame = file.constant("MAX_FRAME", service.channels.to_server.max_frame.value);
        let about = ["The service's name in the contract."];
        let mut items = vec![
            documented(file.constant("NAME", string(name)), &about).into(),
            documented(max_frame, &[MAX_FRAME_DOC]).into(),
        ];
        items.extend(members.iter().map(|member| row(file, member).into()));
        items.extend(service.header().into_iter().flat_map(|header| {
            [write_header(file, service, header), read_header(file, service, header)]
        }));
        items.push(description(file, service, &members).into());
        items.extend(FLAVORS.iter().map(|flavor| client(file, flavor, &members)));
        let about = [format!("The service `{name}`.")].into_iter();
        let about = about.chain(doc_paragraphs(file.contract, &service.item, None));
        file.finish(&Vec::from_iter(about), &items, out);
    }
}

/// Returns the name of the constant that describes `member`, such as `_SET_LED`.
fn row_name(member: &ServiceMember<'_>) -> String {
    format!("_{}", names::method(member.item).to_ascii_uppercase())
}

fn row(file: &File<'_, '_>, member: &ServiceMember<'_>) -> String {
    let class = match (member.to_server(), member.to_client()) {
        (Some(_), Some(_)) => "Call",
        (Some(_), None) => "TopicToServer",
        (None, _) => "TopicToClient",
    };
    let mut arguments = vec![string(&member.item.name)];
    let sides =
        [(member.to_server(), "to_server", "encode"), (member.to_client(), "to_client", "decode")];
    for (message, direction, codec) in sides {
        let Some(message) = message else { continue };
        let address = match message.key {
            Some(key) => format!("0x{}", key.to_string().to_ascii_uppercase()),
            None => message.id.unwrap_or(0).to_string(),
        };
        arguments.push(format!("{direction}={address}"));
        arguments.push(format!("{codec}={}", in_payload(file, message, codec)));
    }
    format!("{} = {}", row_name(member), call(&file.qualified("services", class), arguments))
}

fn write_header<'c>(file: &File<'_, 'c>, service: &Service, header: &Header) -> TopLevel {
    let contract = file.contract;
    let argument = |(position, field): (usize, &'c Field)| {
        let is_here = |it: &Select| it.position == position;
        let value = match (header.select.filter(is_here), service.sequence.filter(is_here)) {
            (Some(_), _) => "message_id".into(),
            // A topic has the number 0, which a nonzero field cannot hold.
            (_, Some(sequence)) if sequence.int.nonzero => "number or 1".into(),
            (_, Some(_)) => "number".into(),
            (None, None) => {
                let plan = ShapePlan::new(contract, &field.shape);
                literal(file, &plan, &contract.default_of_field(field)?).to_string()
            }
        };
        Some(format!("{}={value}", names::field_name(&field.item)))
    };
    let class = Annotations::new(file).named(&contract[header.id].item);
    let arguments = header.fields(contract).list.iter().enumerate().filter_map(argument);
    let writer = file.writer(FunctionTarget::Type(header.id));
    let body = [
        format!("header = {}", call(&class, arguments)),
        format!("return {}(header, {writer})", file.runtime("encode")),
    ];
    syntax::function("_write_header", "message_id: int, number: int", "bytes", &body)
}

fn read_header(file: &File<'_, '_>, service: &Service, header: &Header) -> TopLevel {
    let fields = &header.fields(file.contract).list;
    let [id, number] = [header.select, service.sequence].map(|field| match field {
        Some(field) => format!("header.{}", names::field_name(&fields[field.position].item)),
        None => "0".into(),
    });
    let target = if header.select.or(service.sequence).is_some() { "header" } else { "_" };
    let reader = file.reader(FunctionTarget::Type(header.id));
    let body = [
        format!("{target}, offset = {reader}(r, data, offset, at)"),
        format!("return ({id}, {number}), offset"),
    ];
    read::definition(file, "_read_header", "tuple[int, int]", &body)
}

fn description(file: &File<'_, '_>, service: &Service, members: &[ServiceMember<'_>]) -> String {
    let header = if service.is_postcard_rpc() {
        file.qualified("services", "POSTCARD_RPC")
    } else {
        let codecs = service.header().into_iter().flat_map(|_| ["_write_header", "_read_header"]);
        let greatest = service.last_sequence().map(|number| format!("max_sequence={number}"));
        call(&file.qualified("services", "Header"), codecs.map(String::from).chain(greatest))
    };
    let layout = layout(file, &service.channels.to_server);
    let arguments = ["NAME".into(), layout, header, list(members.iter().map(row_name))];
    format!("_description = {}", call(&file.qualified("services", "Service"), arguments))
}

fn client(file: &File<'_, '_>, flavor: &Flavor, members: &[ServiceMember<'_>]) -> TopLevel {
    let methods: Vec<_> = members.iter().map(|member| names::method(member.item)).collect();
    let annotations = Annotations::in_class(file, &methods);
    let mut body = Vec::from_iter(docstring(&[flavor.about]));
    body.push("_service = _description".into());
    body.extend(members.iter().map(|member| {
        let definition = method(file, annotations, flavor, member);
        let (TopLevel::Definition(source) | TopLevel::Statement(source)) =
            marked(file, member.item.deprecated.as_ref(), definition);
        source
    }));
    let head = format!("class {}({})", flavor.class, file.qualified("services", flavor.class));
    TopLevel::Definition(block(&head, &[body.join("\n\n")]))
}

fn method(
    file: &File<'_, '_>,
    annotations: Annotations<'_, '_, '_>,
    flavor: &Flavor,
    member: &ServiceMember<'_>,
) -> TopLevel {
    let contract = file.contract;
    let Flavor { def, wait, .. } = *flavor;
    let type_of = |message| annotations.of_shape(contract.shape_of(message));
    let row = row_name(member);
    let received = member.to_client().map_or_else(|| "None".into(), type_of);
    let mut parameters = vec!["self".into()];
    let (def, returns, statement) = if let Some(sent) = member.to_server() {
        let has_value = !contract.is_empty_message(sent);
        parameters.extend(has_value.then(|| format!("value: {}", type_of(sent))));
        let timeout = format!("timeout: {} | None = None", annotations.builtin("float"));
        parameters.extend(["*".into(), timeout]);
        let value = if has_value { "value" } else { "None" };
        let verb = if member.to_client().is_some() { "_call" } else { "_send" };
        let has_response = member.to_client().is_some_and(|it| !contract.is_empty_message(it));
        let lead = if has_response { "return " } else { "" };
        (def, received, format!("{lead}{wait}self.{verb}({row}, {value}, timeout)"))
    } else {
        let capacity = format!("capacity: {} = {CAPACITY}", annotations.builtin("int"));
        parameters.extend(["*".into(), capacity]);
        let returns = format!("{}[{received}]", file.import(flavor.subscription));
        ("def", returns, format!("return self._subscribe({row}, capacity)"))
    };
    let open = format!("{def} {}(", names::method(member.item));
    let head = LAYOUT.list(&open, parameters, &format!(") -> {returns}"));
    let about = docstring(&with_deprecation(member.item, method_paragraphs(contract, member)));
    TopLevel::Definition(block(&head, &Vec::from_iter(about.into_iter().chain([statement]))))
}
