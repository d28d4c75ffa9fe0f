//! The decisions about the generated Rust crate, such as its features and each type's derives. The
//! `lower` module makes them, and the `emit` module prints the code.

use std::collections::{BTreeMap, HashMap};
use std::ops::Index;
use std::path::PathBuf;
use std::sync::Arc;

use super::memory::Memory;
use super::requirements::Requirements;
use super::substitutes::Substitutes;
use crate::contract::{Alias, Checked, FieldId, TypeId};
use crate::model::Impl;

/// The name of the marker, as in `verbatim!(…)`, that wraps the user's own code or `cfg` condition.
/// The visitors that rewrite generated code leave its content alone.
pub const VERBATIM: &str = "verbatim";

/// Every decision about the generated Rust crate, apart from how values are encoded, which is in
/// `codec_plan`. Rust code is stored here as text that is known to parse, because tokens cannot be
/// sent between threads.
#[derive(Debug)]
pub struct CratePlan {
    /// The Rust backend's copy of the contract, with the `name`, `box` and `replace` options
    /// applied.
    pub contract: Arc<Checked>,
    /// The contract as it is written, without the Rust options applied.
    pub original: Arc<Checked>,
    pub substitutes: Arc<Substitutes>,
    pub package: Package,
    /// The lints that the whole crate allows, because the contract's options or shapes trip them.
    pub allowed_lints: Vec<&'static str>,
    /// The derives of other crates that the Rust options give to every type.
    pub derives_of_every_type: Vec<ForeignDerive>,
    pub requires: Requirements,
    pub has_builders: bool,
    pub memory: Memory,
    pub types: Vec<LoweredType>,
    /// What each channel's `Message` and `Frame` derive, by the channel's name.
    pub channels: HashMap<String, ChannelDerives>,
    /// The name of the module in `types` and `views` that holds the aliases.
    pub alias_module: String,
    /// What was decided for each field of a struct, tuple type or variant. The fields of packed
    /// records have no entry.
    pub fields: HashMap<FieldId, LoweredField>,
    /// The name of the generated `Payload` trait, and of the unit struct that implements it in each
    /// payload's module. It is `Payload_` if the contract has a type called `Payload`.
    pub payload_trait: String,
    /// How much stack the generated readers of recursive types must leave free. `None` if the
    /// default limit on nesting depth already prevents an overflow.
    pub stack_reserve: Option<StackReserve>,
    /// The crate's `recursion_limit`. `None` if rustc's default is enough for these types.
    pub recursion_limit: Option<usize>,
    /// The files of the `include` option. It is empty in a plan that is only compared with another.
    pub included: Vec<IncludedFile>,
}

/// A hand-written file that becomes a module of the generated crate.
#[derive(Debug)]
pub struct IncludedFile {
    /// The path as the contract gives it.
    pub written: String,
    /// The path that the file was read from.
    pub path: PathBuf,
    pub module: String,
    /// The file's content, with LF line ends and no byte order mark.
    pub text: String,
    /// Whether the file has an item that is not private.
    pub has_exports: bool,
}

/// A derive macro of another crate, such as `arbitrary::Arbitrary`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ForeignDerive {
    pub path: String,
    /// The conditions of the `cfg_attr`s around it, outermost first.
    pub conditions: Vec<String>,
}

impl ForeignDerive {
    pub fn name(&self) -> &str {
        self.path.rsplit("::").next().unwrap_or_default()
    }
}

#[derive(Debug, Default)]
pub struct Package {
    pub name: String,
    pub license: Option<String>,
    /// The command that regenerates the crate, for the header of each file.
    pub regen: Option<String>,
    /// Whether the output is a module of the user's crate, and so has no Cargo.toml.
    pub is_module: bool,
    pub features: Features,
    /// The extra dependencies from the option `rust.dependencies`.
    pub dependencies: toml::Table,
    /// The names of the modules that the `include` option adds.
    pub included_modules: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Features {
    /// Each Cargo feature of the crate, with what it enables.
    pub all: BTreeMap<&'static str, Vec<Enables>>,
    /// The features that the contract fixes as on or off. The crate's user chooses the others.
    pub fixed: BTreeMap<&'static str, bool>,
}

/// One entry in the list of a Cargo feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enables {
    /// Another feature of the same crate.
    Feature(&'static str),
    /// An optional dependency.
    Dependency(&'static str),
    /// A dependency's name, and one of its features.
    DependencyFeature(&'static str, &'static str),
    /// A dependency's name, and a feature that applies only if something else enables the
    /// dependency.
    WeakDependencyFeature(&'static str, &'static str),
}

impl Features {
    pub fn is_left_to_cargo(&self, name: &str) -> bool {
        self.all.contains_key(name) && !self.fixed.contains_key(name)
    }

    pub fn may_be_on(&self, name: &str) -> bool {
        self.all.contains_key(name) && self.fixed.get(name) != Some(&false)
    }
}

#[derive(Debug)]
pub struct LoweredType {
    /// The name of the type's module in `types`, `views` and `builders`.
    pub module: String,
    pub owned: Attributes,
    pub view: Attributes,
    /// Whether the type derives `Default`. Otherwise a type with a default gets a written-out impl,
    /// unless it omits that.
    pub derives_default: bool,
    /// Whether the type derives serde's traits. Otherwise it gets written-out impls.
    pub derives_serde: bool,
    /// The impls that the `omit` option leaves to the user. Generated code never calls them.
    pub omitted: Vec<Impl>,
    pub reader: Inlining,
    pub writer: Inlining,
    pub variants: Vec<MemberAttributes>,
    pub constructors: Constructors,
}

impl LoweredType {
    pub fn omits(&self, wanted: Impl) -> bool {
        self.omitted.contains(&wanted)
    }
}

#[derive(Debug)]
pub struct ChannelDerives {
    pub message: Attributes,
    pub frame: Attributes,
}

#[derive(Debug)]
pub struct Constructors {
    /// The index of the variant that `From<&str>` builds, or zero for a tuple type. `None` if the
    /// type has no such impl.
    pub from_str: Option<usize>,
    /// The fields that the type's generated `new` function takes as parameters, or `None` if the
    /// type has no `new` option to list them.
    pub new: Option<Vec<FieldId>>,
}

#[derive(Debug)]
pub struct MemberAttributes {
    pub owned: Attributes,
    pub view: Attributes,
}

/// The derives and attributes of a generated type, variant or field, as text.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub derives: Vec<String>,
    pub others: Vec<String>,
    /// The serde options that the contract adds. They are kept apart because they must follow
    /// serde's derive.
    pub serde: Vec<SerdeOption>,
}

/// One option of a `#[serde(…)]` attribute that the contract adds.
#[derive(Clone, Debug)]
pub struct SerdeOption {
    /// The option's name, such as `rename_all`.
    pub name: String,
    /// The whole option, such as `rename_all = "camelCase"`, or `None` if it is just its name.
    pub with_value: Option<String>,
    /// The conditions of the `cfg_attr`s around the attribute, outermost first.
    pub conditions: Vec<String>,
}

/// Returns the text of an attribute with `content`, inside a `cfg_attr` for each of `conditions`.
pub fn conditional_attribute(conditions: &[String], content: String) -> String {
    let wrap = |inner, condition| format!("cfg_attr({condition}, {inner})");
    format!("#[{}]", conditions.iter().rfold(content, wrap))
}

#[derive(Clone, Copy, Debug)]
pub enum Inlining {
    Unmarked,
    Hinted,
    /// The function gets `#[inline(always)]`, except in debug, compact and bare-metal builds, where
    /// stack or code size matters more.
    Forced,
}

#[derive(Debug)]
pub struct LoweredField {
    /// Whether `Default::default()` on the field's Rust type gives the field's default.
    pub has_plain_default: bool,
    /// The bytes that the field's default counts against the reader's memory limit, when the reader
    /// fills it in because the message's format version lacks the field.
    pub default_charge: usize,
    pub attributes: MemberAttributes,
}

/// How much stack the generated reader of a recursive type must leave free, so that a deeply nested
/// message gives an error and not a stack overflow.
#[derive(Clone, Copy, Debug)]
pub struct StackReserve {
    /// The bytes of stack to leave free at any depth of recursion: the most that decoding a value
    /// takes, not counting its recursive calls.
    pub bytes: usize,
    /// The extra bytes of stack to leave free for each level of recursion, which a debug build
    /// needs to compare two recursive map keys.
    pub comparing: usize,
}

impl CratePlan {
    /// Returns the aliases that the contract declares, without those that the backend adds to
    /// represent substitutes.
    pub fn aliases(&self) -> &[Alias] {
        &self.contract.aliases[..self.substitutes.first]
    }

    /// Returns the features that link the standard library and may be on.
    pub fn features_with_std(&self) -> impl Iterator<Item = &'static str> {
        let all = self.requires.ron.then_some("data").into_iter().chain(["std"]);
        all.filter(|name| self.package.features.may_be_on(name))
    }

    pub fn has_views(&self) -> bool {
        self.package.features.may_be_on("views")
    }
}

impl Index<TypeId> for CratePlan {
    type Output = LoweredType;

    fn index(&self, id: TypeId) -> &LoweredType {
        &self.types[id.0]
    }
}

impl Index<FieldId> for CratePlan {
    type Output = LoweredField;

    fn index(&self, id: FieldId) -> &LoweredField {
        &self.fields[&id]
    }
}
