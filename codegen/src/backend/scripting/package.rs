//! The parts that TypeScript and Python packages share: the copy of the runtime, the reference
//! page, and the text of doc comments.

use heck::ToKebabCase;
use include_dir::Dir;

use crate::backend::{casing, header, markdown, reference};
use crate::contract::{Alias, Checked, Class, Field, Form, Item, Payload, Scalar, Shape};
use crate::files::{Files, Sources};
use crate::runtime::wire::Limits;

/// The constants that the generator defines in a payload's module. The contract must not use one of
/// these names for the `constant` that holds a payload's current format version.
pub const PAYLOAD_CONSTANTS: [&str; 3] = ["NAME", "SITES", "OLDEST_FORMAT_VERSION"];

pub const FINGERPRINT_DOC: &str =
    "A 64-bit hash of what the contract puts on the wire. Every language has the same number.";

/// The metadata and files of the TypeScript or Python package that is being generated.
pub struct Package {
    /// The package's usual name on npm or PyPI, such as `sensor-contract`.
    pub name: String,
    pub description: String,
    pub header: [String; 2],
    pub files: Files,
    comment: &'static str,
}

impl Package {
    /// Starts a package with its reference page. `language` is the value of `--lang`, and `comment`
    /// starts a line comment in that language.
    pub fn new(
        contract: &Checked,
        language: &str,
        comment: &'static str,
        sources: Sources,
    ) -> Self {
        let header = header::lines(Some(&format!("postcard-contract generate --lang {language}")));
        let mut files = Files::with_sources(sources);
        reference::emit(contract, Some(Limits::DEFAULT), &header, &mut files);
        let name = &contract.item.name;
        let description = header::description(contract);
        Self {
            name: format!("{}-contract", name.to_kebab_case()),
            description,
            header,
            files,
            comment,
        }
    }

    /// Adds a file that has the generated header and then `text`.
    pub fn add(&mut self, path: &str, text: &str) {
        let [first, second] = &self.header;
        let comment = self.comment;
        let text = format!("{comment} {first}\n{comment} {second}\n\n{text}");
        self.files.insert(path, format!("{}\n", text.trim_end()));
    }

    /// Copies the runtime's files that have one of `extensions` into the folder `to`. The `frames`
    /// folder is copied only if the contract has a channel or a service, and `services` only if it
    /// has a service.
    pub fn add_runtime(
        &mut self,
        contract: &Checked,
        runtime: &Dir<'_>,
        extensions: &[&str],
        to: &str,
    ) {
        let frames = runtime.get_dir("frames").filter(|_| contract.has_frames());
        let services = runtime.get_dir("services").filter(|_| !contract.services.is_empty());
        let folders = [Some(runtime), runtime.get_dir("json"), frames, services];
        for file in folders.into_iter().flatten().flat_map(Dir::files) {
            if file.path().extension().is_some_and(|end| extensions.iter().any(|it| end == *it)) {
                // A checkout on Windows may have CRLF line ends and backslashes in its paths.
                let text = String::from_utf8_lossy(file.contents()).replace("\r\n", "\n");
                self.add(
                    &format!("{to}/{}", file.path().to_string_lossy().replace('\\', "/")),
                    &text,
                );
            }
        }
    }
}

/// A numeric constant of a payload's module. The backend converts `name` to its language's case.
pub struct Constant<'c> {
    pub name: &'c str,
    pub doc: &'static str,
    pub value: usize,
}

pub fn payload_constants(payload: &Payload) -> Vec<Constant<'_>> {
    const CURRENT: &str = "The format that `encode` writes.";
    let constant = |name, doc, value| Constant { name, doc, value };
    match &payload.class {
        Class::Schema(schema) if let Some(envelope) = schema.envelope => {
            let oldest = envelope.oldest.into();
            let current = envelope.current.into();
            let own = schema.constant.iter().map(|item| item.name.as_str());
            let own = own.filter(|name| casing::shouty(name) != "FORMAT_VERSION");
            let names = ["FORMAT_VERSION"].into_iter().chain(own);
            let oldest =
                constant("OLDEST_FORMAT_VERSION", "The oldest format that `decode` reads.", oldest);
            names.map(|name| constant(name, CURRENT, current)).chain([oldest]).collect()
        }
        Class::Packed(fields) => {
            vec![constant("RECORD_SIZE", "The length of one record.", fields.packed_size())]
        }
        Class::Schema(_) | Class::Opaque { .. } => Vec::new(),
    }
}

/// Returns the paragraphs of the generated doc comment for `item`. If `item` is a `field`, they add
/// what its TypeScript or Python type does not show, such as that it is a `u16`, or which format
/// version added it.
pub fn doc_paragraphs(contract: &Checked, item: &Item, field: Option<&Field>) -> Vec<String> {
    let mut facts = Vec::new();
    if let Some(field) = field {
        facts.extend(contract.measure_of(field).map(markdown::measure));
        if field.shape.parts().into_iter().any(has_detail_that_types_lack) {
            facts.push(format!("Shape: `{}`.", contract.spell(&field.shape)));
        }
        let first = field.revisions().next().unwrap_or(field);
        facts.extend(first.formats.added_in.map(|format| format!("Added in format {format}.")));
        facts.extend(field.formats.removed_in.map(|format| format!("Removed in format {format}.")));
        facts.extend(field.is_assumed.then(|| "Its default is assumed.".into()));
    }
    facts.extend(item.since.iter().map(|since| format!("Since contract {since}.")));
    let paragraphs = item.doc.clone().into_iter().chain([facts.join(" ")]);
    paragraphs.filter(|paragraph| !paragraph.trim().is_empty()).collect()
}

/// Returns the paragraphs of the generated doc comment for `alias`.
pub fn alias_paragraphs(contract: &Checked, alias: &Alias) -> Vec<String> {
    let measure = contract.measure_of_alias(alias);
    let paragraphs = doc_paragraphs(contract, &alias.item, None);
    paragraphs.into_iter().chain(measure.map(markdown::measure)).collect()
}

/// Whether `shape` has a range, a precision or a length, which TypeScript and Python types do not
/// show.
fn has_detail_that_types_lack(shape: &Shape) -> bool {
    match shape.form() {
        Form::Leaf(_) => ![Scalar::Bool, Scalar::String].map(Shape::Scalar).contains(shape),
        Form::Product(row) => row.times != 1,
        Form::Repetition(_, bound) => bound.is_some(),
        Form::Sum(_) | Form::Named(_) => false,
    }
}
