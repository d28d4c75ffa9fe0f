//! Turns the parsed model into a checked contract, and reports the faults that do not depend on the
//! output language.
//!
//! A faulty item is replaced by a harmless placeholder, so that one run finds every fault.

mod aliases;
mod channels;
mod containers;
mod defaults;
mod empty_records;
mod envelopes;
mod facts;
mod flags;
mod hints;
mod items;
pub mod limits;
mod measures;
mod nesting;
mod package;
mod payloads;
mod registries;
mod repr;
mod revisions;
mod rust_options;
mod scope;
mod services;
mod shape;
pub mod shape_syntax;
mod size_limit;
mod text_ambiguity;
mod text_patterns;
mod type_keys;
mod types;
mod unused;
mod value_counts;
#[cfg(feature = "wit")]
mod wit;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use self::defaults::Defaults;
pub use self::items::{is_valid_name, later_than_the_version};
#[cfg(feature = "cli")]
pub use self::repr::{enum_reprs, flags_reprs};
use self::scope::Scope;
pub use self::shape_syntax::{CONSTRUCTORS, built_in_words};
pub use self::size_limit::{MOVE_TO_A_LIST, SizeLimit};
pub use self::value_counts::check_samples;
#[cfg(feature = "wit")]
use self::wit::check as check_wit;
use crate::contract::{Checked, Item, Pending, PendingId, Service, Status, Track, TypeId};
use crate::diagnostic::Faults;
use crate::json;
use crate::model::{self, Table};
use crate::source::Source;

/// Checks `model`, and adds what is wrong to `faults`. Returns the contract even if it is faulty,
/// or `None` if its types nest too deeply to traverse.
///
/// `file` is the contract's path. If it is `None`, the contract's WIT directory is not checked.
pub fn check(model: &model::Contract, file: Option<&Path>, faults: &mut Faults) -> Option<Checked> {
    let mut resolver = Resolver::new(model, faults);
    let mut contract = resolver.contract(model);
    contract.channels = resolver.channels(model, &contract);
    resolver.add_services(model, &mut contract);
    let Resolver { scope, mut defaults, placeholders, .. } = resolver;

    if let (Some(wit), Some(file)) = (&model.wit, file) {
        check_wit(&contract, wit, file, payloads::has_every_site(model), faults);
    }
    revisions::check(&contract, &defaults, faults);
    registries::resolve(model, &mut contract, &scope, faults);
    scope.record_uses(&mut contract);
    // Later steps recurse through types, which is safe only within the nesting limit.
    let groups = nesting::groups(&contract, faults)?;
    envelopes::check(&mut contract, &groups, &scope, placeholders > 0, faults);
    facts::compute(&mut contract, &groups);
    measures::check(&contract, &scope, faults);
    text_patterns::check(&mut contract, &groups, &scope, &mut defaults, faults);
    if value_counts::check(&contract, &groups, faults) {
        defaults.resolve(&mut contract, &groups, faults);
    }
    empty_records::compute(&mut contract, &groups);
    containers::check(&contract, &groups, faults);
    contract.groups = groups;
    channels::check_contents(&contract, faults);
    services::derive_keys(&mut contract, faults);
    if contract.services.iter().any(Service::is_postcard_rpc) {
        contract.reserved_messages = RESERVED_MESSAGES.clone();
    }
    rust_options::suppress_follow_on_errors(model, &contract, &scope, faults);
    if !faults.has_errors() {
        services::check_header_defaults(&contract, faults);
        unused::warn(&contract, faults);
        later_than_the_version(&contract)
            .for_each(|(span, message)| _ = faults.warning(span, message));
    }
    Some(contract)
}

/// The contract of the messages that postcard-rpc reserves.
static RESERVED_MESSAGES: LazyLock<Option<Arc<Checked>>> = LazyLock::new(|| {
    let source = Source::decode("reserved.json", include_bytes!("services/reserved.json"));
    let faults = &mut Faults::default();
    check(&model::Contract::parse(&source, faults)?, None, faults).map(Arc::new)
});

/// Reports that the contract's `wit` directory cannot be checked in this build.
#[cfg(not(feature = "wit"))]
fn check_wit(_: &Checked, wit: &json::Text, _: &Path, _: bool, faults: &mut Faults) {
    faults
        .error(wit.span, "a contract with a `wit` key needs the `wit` feature of postcard-contract")
        .help("add \"wit\" to the `features` of the postcard-contract dependency");
}

/// Returns the structs, tuples, enums and flags under the contract's `types` key.
fn definitions(model: &model::Contract) -> impl Iterator<Item = (&json::Text, &model::Type)> {
    let all = Table::entries(&model.types).iter();
    all.filter_map(|(name, def)| Some((name, def.as_ref().filter(|def| is_a_type(def))?)))
}

/// Whether `def` defines a struct, tuple, enum or flags. Any other entry of `types` counts as an alias,
/// even one with no readable body: a shape that names a faulty alias gets no error of its own.
fn is_a_type(def: &model::Type) -> bool {
    def.alias.is_none() && type_keys::bodies(def).iter().any(|(_, is_there)| *is_there)
}

/// Builds the checked contract from the model, resolving each name to the id of its definition.
struct Resolver<'m, 'f> {
    scope: Scope<'m>,
    defaults: Defaults<'m>,
    /// The number of fields resolved so far, which is used to give each field a unique id.
    fields: usize,
    /// How many faulty items have been replaced by a placeholder or left out so far.
    placeholders: usize,
    faults: &'f mut Faults,
}

impl<'m, 'f> Resolver<'m, 'f> {
    fn new(model: &'m model::Contract, faults: &'f mut Faults) -> Self {
        let mut scope = Scope {
            lacks_types: model.object.is_faulty("types"),
            lacks_constants: model.object.is_faulty("constants"),
            lacks_pending: model.object.is_faulty("pending"),
            ..Scope::default()
        };
        for (index, (name, _)) in definitions(model).enumerate() {
            scope.types.insert(&name.value, TypeId(index));
        }
        for (index, (name, _)) in Table::entries(&model.pending).iter().enumerate() {
            scope.pending.insert(&name.value, PendingId(index));
        }
        Self { scope, defaults: Defaults::default(), fields: 0, placeholders: 0, faults }
    }

    fn contract(&mut self, model: &'m model::Contract) -> Checked {
        let name = model.name.0.as_ref();
        let version = model.version.0.as_ref();
        let version = version.and_then(|version| items::version(version, self.faults));
        let constants = self.constants(Table::entries(&model.constants));
        let aliases = Table::entries(&model.types).iter().map(|(name, def)| (name, def.as_ref()));
        let aliases = aliases.filter(|(_, def)| !def.is_some_and(is_a_type));
        self.placeholders += usize::from(model.object.is_faulty("payloads"));
        let aliases = self.aliases(&aliases.collect::<Vec<_>>());
        let types = definitions(model).enumerate();
        let pending = Table::entries(&model.pending).iter();
        Checked {
            item: name.map_or_else(Item::default, |name| self.item(name, &model.doc, &None)),
            version_span: model.version.0.as_ref().map(|text| text.span).unwrap_or_default(),
            version: version.unwrap_or(semver::Version::new(0, 0, 0)),
            track: self.track(model.track.0.as_ref()),
            package: package::check(model.package.as_ref(), self.faults),
            registries: Vec::new(),
            channels: Vec::new(),
            services: Vec::new(),
            reserved_messages: None,
            groups: Vec::new(),
            constants,
            aliases,
            types: types
                .map(|(index, (name, def))| self.type_def(TypeId(index), name, def))
                .collect(),
            pending: pending.map(|(name, part)| self.pending(name, part.as_ref())).collect(),
            payloads: self.payloads(Table::entries(&model.payloads)),
        }
    }

    fn track(&mut self, track: Option<&model::Track>) -> Track {
        let id = track.and_then(|track| Some((track.id.0.as_ref()?, &track.doc)));
        if let Some((id, _)) = id.filter(|(id, _)| id.value.trim().is_empty()) {
            self.faults.error(id.span, "a track's id cannot be empty");
        }
        Track {
            item: id.map(|(id, doc)| items::unchecked(id, doc)).unwrap_or_default(),
            status: track.and_then(|track| track.status.0).unwrap_or(Status::Open),
        }
    }

    fn pending(&mut self, name: &json::Text, part: Option<&model::Pending>) -> Pending {
        if self.scope.has_type_or_alias(&name.value) {
            let message = format!("`{}` is both a type and a pending part", name.value);
            let help = "once a part is described, remove it from `pending`";
            self.faults.error(name.span, message).help(help);
        }
        match part {
            Some(part) => Pending {
                item: self.item(name, &part.doc, &part.since),
                work: part.work.0.clone().unwrap_or_default(),
            },
            None => Pending { item: self.item(name, &None, &None), work: String::new() },
        }
    }
}
