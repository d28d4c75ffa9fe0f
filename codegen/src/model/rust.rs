//! The `rust` key of contract.json.

use super::read::{Object, Read, Table, Tried, objects, string_enums};
use crate::diagnostic::Faults;
use crate::json::{Node, Spanned, Text};

string_enums! {
    /// Whether the generated Rust is a crate of its own, or a module of your crate.
    enum Layout { Crate = "crate", Module = "module" }

    /// A trait that a type derives only if all of its fields implement it. `Ord` includes `PartialOrd`.
    enum Trait { Copy = "Copy", Eq = "Eq", Ord = "Ord", Hash = "Hash" }

    /// A trait whose generated impl can be left out, so that you can write your own.
    enum Impl { Default = "Default", TryFrom = "TryFrom" }
}

objects! {
    /// Options for the generated crate.
    struct Rust {
        /// The package's name, in place of `<name>-contract`.
        package: Option<Text>,
        /// The crate's SPDX licence expression, in place of the one under `package`.
        license: Option<String>,
        /// The command that regenerates the crate, such as `cargo xtask regen`. It is quoted in the
        /// headers of generated files, and in the report that they are out of date.
        regen: Option<Text>,
        /// `false` for a crate that links with no allocator.
        alloc: Option<bool>,
        /// Whether to generate a crate or a module. `module` writes `mod.rs` and its submodules,
        /// which you include in your own crate with `mod name;`.
        layout: Option<Layout>,
        /// For the `module` layout: the features that are turned on, such as `serde`.
        features: Option<Vec<Text>>,
        /// `false` leaves out the view types, which borrow from a message's bytes instead of
        /// copying them, and their `views` feature.
        views: Option<Spanned<bool>>,
        /// `false` leaves out the builders, and the other convenience constructors and accessors.
        builders: Option<bool>,
        /// `true` generates `data::from_ron`, which loads any of the types from RON.
        ron: Option<bool>,
        /// Extra derives for every type, such as `arbitrary::Arbitrary`.
        derives: Option<Vec<Text>>,
        /// Extra attributes for every type, such as `#[must_use]`.
        attributes: Option<Vec<Text>>,
        /// Crates that extra derives, attributes and replacement types need, each written as in Cargo.toml.
        dependencies: Option<Table<Node>>,
        /// Hand-written Rust files to copy into the generated code, each as a module. A path starts
        /// at the contract's folder, such as `methods.rs`.
        include: Option<Vec<Text>>,
        /// Options for individual types and aliases, by name.
        types: Option<Table<RustType>>,
    }

    /// Options for one type. An alias takes only `name`, `replace`, `convert` and `implements`.
    struct RustType {
        /// The type's name in Rust.
        name: Option<Text>,
        /// Extra derives for the type.
        derives: Option<Vec<Text>>,
        /// Extra attributes for the type, such as `#[non_exhaustive]`.
        attributes: Option<Vec<Text>>,
        /// A Rust type of your own to use wherever the contract names this type, such as `glam::Vec3`.
        replace: Option<Text>,
        /// Functions that convert to and from the `replace` type, if it lacks the usual `From` impls.
        convert: Option<Spanned<Convert>>,
        /// The traits that the `replace` type implements, so that types which contain it can derive them.
        implements: Option<Spanned<Vec<Trait>>>,
        /// For a struct: the fields that its `new` takes. The other fields get their defaults.
        new: Option<Spanned<Vec<Text>>>,
        /// For a tuple struct whose only field is a string: whether to implement `From<&str>` for
        /// it.
        from_str: Option<Spanned<bool>>,
        /// Generated impls to leave out, so that you can write your own.
        omit: Option<Vec<Spanned<Impl>>>,
        /// Options for the type's fields, by name or position.
        fields: Option<Table<RustField>>,
        /// Options for the enum's variants, by name.
        variants: Option<Table<RustVariant>>,
    }

    /// Options for one variant.
    struct RustVariant {
        /// The variant's name in Rust.
        name: Option<Text>,
        /// Extra attributes for the variant.
        attributes: Option<Vec<Text>>,
        /// For a variant with one field: `true` puts that field in a `Box`.
        boxed as "box": Option<Spanned<bool>>,
        /// For a variant whose only field is a string: whether the enum's `From<&str>` builds this
        /// variant.
        from_str: Option<Spanned<bool>>,
        /// Options for the variant's fields, by name or position.
        fields: Option<Table<RustField>>,
    }

    /// Options for one field.
    struct RustField {
        /// The field's name in Rust.
        name: Option<Text>,
        /// Extra attributes for the field.
        attributes: Option<Vec<Text>>,
        /// A Rust type of your own to use for the field, such as `smol_str::SmolStr`.
        replace: Option<Text>,
        /// Functions that convert to and from the `replace` type, if it lacks the usual `From` impls.
        convert: Option<Spanned<Convert>>,
        /// The traits that the `replace` type implements, so that types which contain it can derive them.
        implements: Option<Spanned<Vec<Trait>>>,
        /// `true` puts the field's value in a `Box`.
        boxed as "box": Option<Spanned<bool>>,
    }

    /// Conversions for a `replace` type, each a Rust function path or closure. Give exactly one of
    /// `from` and `try_from`.
    struct Convert {
        /// Converts a decoded value to your type.
        from: Option<Text>,
        /// Converts a decoded value to an `Option` or `Result` of your type.
        try_from: Option<Text>,
        /// Converts a reference to your type into the value to encode.
        into: Tried<Text>,
    }
}
