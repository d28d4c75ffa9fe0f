//! The parts that TypeScript and Python packages share: the copy of the runtime and the
//! reference page.

use heck::ToKebabCase;
use include_dir::Dir;

use crate::backend::{header, reference};
use crate::contract::Checked;
use crate::files::{Files, Sources};
use crate::runtime::wire::Limits;

/// The constants that the generator defines in a payload's module. The contract must not use one of
/// these names for the `constant` that holds a payload's current format version.
pub const PAYLOAD_CONSTANTS: [&str; 3] = ["NAME", "SITES", "OLDEST_FORMAT_VERSION"];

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
        self.files.insert(path, header::above(text, &self.header, self.comment));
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
