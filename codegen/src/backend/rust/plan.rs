//! All that the emitters need to know of a contract, beyond what is on the wire.

use std::collections::{BTreeMap, HashMap};
use std::ops::Index;
use std::sync::Arc;

use super::memory::Memory;
use super::substitutes::Substitutes;
use super::uses::Uses;
use crate::contract::{Alias, Checked, FieldId, TypeId};

/// Wraps the user's own code, as a macro or a condition, so that no pass takes it for ours.
pub const VERBATIM: &str = "verbatim";

/// Code is kept as text that is known to parse, since tokens cannot pass between threads.
#[derive(Debug)]
pub struct Plan {
    /// The backend's copy, with the names and the [`Substitutes`] that its options choose.
    pub contract: Arc<Checked>,
    /// The contract as it is written.
    pub original: Arc<Checked>,
    pub substitutes: Arc<Substitutes>,
    pub package: Package,
    /// Allowed in the whole crate, for the sake of the contract's own attributes or results.
    pub allowed_lints: Vec<&'static str>,
    pub uses: Uses,
    pub has_builders: bool,
    pub memory: Memory,
    pub types: Vec<TypePlan>,
    /// What each channel's `Message` and `Frame` derive, by the channel's name.
    pub channels: HashMap<String, ChannelPlan>,
    /// The name of the files that hold the aliases.
    pub alias_module: String,
    /// For the fields of types, and not those of packed records.
    pub fields: HashMap<FieldId, FieldPlan>,
    /// The name of the trait for payloads, and of each one's marker type.
    pub payload_trait: String,
    /// Set if a count of levels is not enough to protect the stack.
    pub stack_reserve: Option<StackReserve>,
    /// Set if rustc's own is too low for these types.
    pub recursion_limit: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Package {
    pub name: String,
    pub license: Option<String>,
    /// The command that writes it again.
    pub regen: Option<String>,
    /// Whether it is a module of the user's crate, and so has no manifest.
    pub is_module: bool,
    pub features: Features,
    /// Those that the contract adds.
    pub dependencies: toml::Table,
}

#[derive(Debug, Default)]
pub struct Features {
    /// Each of the package's features, with what it turns on.
    pub all: BTreeMap<&'static str, Vec<Enables>>,
    /// Those that the contract turns on or off for good. The rest are left to Cargo.
    pub settled: BTreeMap<&'static str, bool>,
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
    /// A dependency's name, and a feature that applies only if something else enables the dependency.
    WeakDependencyFeature(&'static str, &'static str),
}

impl Features {
    pub fn is_open(&self, name: &str) -> bool {
        self.all.contains_key(name) && !self.settled.contains_key(name)
    }

    pub fn may_be_on(&self, name: &str) -> bool {
        self.all.contains_key(name) && self.settled.get(name) != Some(&false)
    }
}

#[derive(Debug)]
pub struct TypePlan {
    /// The name of its files.
    pub module: String,
    pub owned: Attributes,
    pub view: Attributes,
    /// If not, and the type has a default, `Default` is written out.
    pub derives_default: bool,
    pub reader: Inlining,
    pub writer: Inlining,
    pub variants: Vec<MemberAttributes>,
    pub shortcuts: Shortcuts,
}

#[derive(Debug)]
pub struct ChannelPlan {
    pub message: Attributes,
    pub frame: Attributes,
}

#[derive(Debug)]
pub struct Shortcuts {
    /// The index of the variant that `From<&str>` makes, or zero for a tuple type.
    pub from_str: Option<usize>,
    /// The fields that `new` takes, if the contract chooses them.
    pub new: Option<Vec<FieldId>>,
}

#[derive(Debug)]
pub struct MemberAttributes {
    pub owned: Attributes,
    pub view: Attributes,
}

/// What stands above a type's definition, or that of a member.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub derives: Vec<String>,
    pub others: Vec<String>,
    /// Each serde option by its name, and as an attribute. These must follow serde's derive.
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
    /// Unless the build cares more for its stack or its size.
    Forced,
}

#[derive(Debug)]
pub struct FieldPlan {
    /// Whether `Default::default()` on its Rust type gives its default.
    pub has_plain_default: bool,
    /// What its default counts against the memory limit, where a format lacks the field.
    pub default_charge: usize,
    pub attributes: MemberAttributes,
}

/// The stack that recursion must leave.
#[derive(Clone, Copy, Debug)]
pub struct StackReserve {
    /// For all that is not recursive.
    pub bytes: usize,
    /// For each level, in case it is part of a map's key.
    pub comparing: usize,
}

impl Plan {
    /// The aliases that the contract itself has.
    pub fn aliases(&self) -> &[Alias] {
        &self.contract.aliases[..self.substitutes.first]
    }

    /// Those that may be on, and link the standard library.
    pub fn features_with_std(&self) -> impl Iterator<Item = &'static str> {
        let all = self.uses.ron.then_some("data").into_iter().chain(["std"]);
        all.filter(|name| self.package.features.may_be_on(name))
    }

    pub fn has_views(&self) -> bool {
        self.package.features.may_be_on("views")
    }
}

impl Index<TypeId> for Plan {
    type Output = TypePlan;

    fn index(&self, id: TypeId) -> &TypePlan {
        &self.types[id.0]
    }
}

impl Index<FieldId> for Plan {
    type Output = FieldPlan;

    fn index(&self, id: FieldId) -> &FieldPlan {
        &self.fields[&id]
    }
}
