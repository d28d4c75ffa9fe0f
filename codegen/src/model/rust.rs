//! The `rust` key of contract.json.

use schemars::JsonSchema;

use super::read::{self, Read, Table, objects, words};
use crate::diagnostic::Faults;
use crate::json::{Node, Spanned, Text};

words! {
    /// A crate of its own, or a module of yours.
    enum Layout { Crate = "crate", Module = "module" }

    /// A trait that a type derives only if all that it holds has it. `Ord` stands for `PartialOrd` too.
    enum Trait { Copy = "Copy", Eq = "Eq", Ord = "Ord", Hash = "Hash" }
}

objects! {
    /// Options for the generated crate.
    struct Rust {
        /// The package's name, in place of `<name>-contract`.
        package: Option<Text>,
        /// The package's SPDX licence expression.
        license: Option<String>,
        /// The command that regenerates the crate, for file headers and drift reports.
        regen: Option<Text>,
        /// `false` for a crate that links with no allocator.
        alloc: Option<bool>,
        /// `module` writes `mod.rs` and its children, for `mod name;` in your own crate.
        layout: Option<Layout>,
        /// For a module: the features that it has, such as `serde`.
        features: Option<Vec<Text>>,
        /// `false` leaves out the views, and their feature.
        views: Option<Spanned<bool>>,
        /// `false` leaves out the builders, and the other short ways to make and read values.
        builders: Option<bool>,
        /// `true` for `data::from_ron`, which loads any of the types from RON.
        ron: Option<bool>,
        /// Extra derives for every type, such as `arbitrary::Arbitrary`.
        derives: Option<Vec<Text>>,
        /// Extra attributes for every type, such as `#[must_use]`.
        attributes: Option<Vec<Text>>,
        /// Crates that the extras need, each written as in Cargo.toml.
        dependencies: Option<Table<Node>>,
        /// Options for one type or alias, by its name.
        types: Option<Table<RustType>>,
    }

    /// Options for one type. An alias takes only `name`, and `replace` with its keys.
    struct RustType {
        /// Its name in Rust.
        name: Option<Text>,
        /// Extra derives.
        derives: Option<Vec<Text>>,
        /// Extra attributes, such as `#[non_exhaustive]`.
        attributes: Option<Vec<Text>>,
        /// A type of your own that its holders have in its place, such as `glam::Vec3`.
        replace: Option<Text>,
        /// For a `replace` that lacks the usual conversions.
        convert: Option<Spanned<Convert>>,
        /// The traits of the `replace` that its holders may derive too.
        implements: Option<Spanned<Vec<Trait>>>,
        /// For a struct: the fields that its `new` takes. The others get their defaults.
        new: Option<Spanned<Vec<Text>>>,
        /// For a tuple of one string: whether it has `From<&str>`.
        from_str: Option<Spanned<bool>>,
        /// Options for its fields, by name or position.
        fields: Option<Table<RustField>>,
        /// Options for its variants, by name.
        variants: Option<Table<RustVariant>>,
    }

    /// Options for one variant.
    struct RustVariant {
        /// Its name in Rust.
        name: Option<Text>,
        /// Extra attributes.
        attributes: Option<Vec<Text>>,
        /// `true` puts the one value that it holds in a `Box`.
        boxed as "box": Option<Spanned<bool>>,
        /// For a variant of one string: whether the enum's `From<&str>` makes this one.
        from_str: Option<Spanned<bool>>,
        /// Options for its fields, by name or position.
        fields: Option<Table<RustField>>,
    }

    /// Options for one field.
    struct RustField {
        /// Its name in Rust.
        name: Option<Text>,
        /// Extra attributes.
        attributes: Option<Vec<Text>>,
        /// A type of your own for it, such as `smol_str::SmolStr`.
        replace: Option<Text>,
        /// For a `replace` that lacks the usual conversions.
        convert: Option<Spanned<Convert>>,
        /// The traits of the `replace` that its holders may derive too.
        implements: Option<Spanned<Vec<Trait>>>,
        /// `true` puts it in a `Box`.
        boxed as "box": Option<Spanned<bool>>,
    }

    /// Functions or closures, in Rust. Give one of `from` and `try_from`.
    struct Convert {
        /// From a value of the shape to one of your type.
        from: Option<Text>,
        /// The same, to an `Option` or `Result` of one.
        try_from: Option<Text>,
        /// From a reference to your type, to a value of the shape.
        into: Text,
    }
}
