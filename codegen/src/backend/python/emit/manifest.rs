//! The package's `pyproject.toml`.

use toml::toml;

use super::file::Context;
use crate::backend::scripting::Package;

/// Adds `pyproject.toml`. The build backend is Flit, which leaves no files behind in the package's
/// directory.
pub fn emit(context: &Context<'_>, out: &mut Package) {
    let info = &context.lowered.contract.package;
    let mut project = toml! {
        name = (out.name.as_str())
        version = (context.lowered.version.as_str())
        description = (info.description.as_deref().unwrap_or(&out.description))
        readme = "REFERENCE.md"
        requires-python = ">=3.10"
    };
    project.extend(info.license.clone().map(|license| ("license".into(), license.into())));
    if info.is_private {
        // PyPI refuses a package that has a classifier that starts with `Private ::`.
        project.extend(toml! { classifiers = ["Private :: Do Not Upload"] });
    }
    if let Some(url) = &info.repository {
        project.extend(toml! { urls = { Repository = (url.as_str()) } });
    }
    let manifest = toml! {
        project = project

        [build-system]
        requires = ["flit_core>=3.12,<5"]
        build-backend = "flit_core.buildapi"

        [tool.flit.module]
        name = (context.package.as_str())

        // Turn off Ruff's rules against the names `l`, `I` and `O`, since a contract may use those
        // names.
        [tool.ruff.lint]
        ignore = ["E741", "E742"]
    };
    out.add("pyproject.toml", &manifest.to_string());
}
