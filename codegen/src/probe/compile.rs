//! Builds the probe program against the scratch copies: whole if they build, and otherwise cut down
//! to what the payloads' types need.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};

use super::cargo::Build;
use super::copy::{CrateCopy, Project, Workspace};
use super::edit::{Edit, Edited};
use super::error::ProbeError;
use super::module_files::{text_of, without_dots};
use super::root::{RootType, crate_prelude, main_source};
use super::scratch::write;
use super::slice::{Located, Slice, Sources};
use super::survey::Survey;

pub struct Compiler<'c> {
    pub project: &'c Project,
    pub survey: &'c Survey,
    /// Each root, with the `CrateCopy::label` of the crate that names it.
    pub roots: Vec<(String, &'c RootType)>,
}

pub struct Compiled {
    pub program: PathBuf,
    pub is_whole: bool,
}

impl Compiler<'_> {
    /// Builds the probe against `crates`, with `edits` made to their source.
    pub fn compile(
        &self,
        mut crates: Vec<CrateCopy>,
        edits: &[Edit],
    ) -> Result<Compiled, ProbeError> {
        let sources = self.read(&crates, edits);
        let workspace = Workspace::new(self.project, "probe");
        let main = main_source(self.roots.iter().cloned());
        let is_script_cut = |copy: &CrateCopy| self.project.packages[copy.package].is_script_cut;
        let lacks_a_script = crates.iter().any(is_script_cut);
        let is_for_a_device =
            sources.suggests_a_device || self.project.cargo.toolchain.device.is_some();
        let name = self.project.packages[0].package.name.to_string();
        if lacks_a_script && !is_for_a_device {
            return Err(ProbeError::CrateDoesNotBuild {
                name,
                stderr: self.survey.failures.clone(),
            });
        }

        let mut slice = Slice::whole(&sources);
        if sources.has_no_main || lacks_a_script {
            slice.cut_down();
        }
        loop {
            let texts = slice.texts(self.project.device.as_ref());
            for (file, edited) in sources.files.iter().zip(&texts) {
                crates[file.copy].files.insert(file.path.clone(), edited.text.clone());
            }
            workspace.write(&crates, &main)?;
            write(&workspace.lock_file(), &self.survey.lock_file)?;
            let build = workspace.build()?;
            if let Some(program) = build.program {
                return match slice.unknown_condition(|copy| is_script_cut(&crates[copy])) {
                    None => Ok(Compiled { program, is_whole: slice.is_whole() }),
                    Some((location, condition)) => {
                        let stderr = self.survey.failures.clone();
                        Err(ProbeError::UnknownCondition { location, condition, stderr })
                    }
                };
            }

            let files =
                sources.files.iter().map(|file| workspace.path(&crates[file.copy], &file.path));
            let files = files.zip(0..).collect();
            let errors: Vec<_> =
                build.errors.iter().filter_map(|it| locate(it, &files, &texts)).collect();
            let is_in_root = |error| slice.root_at(error).is_some();
            let has_only_root_errors = !errors.is_empty() && errors.iter().all(is_in_root);
            // A crate for this machine that does not compile has a mistake, which the user should
            // hear of.
            let may_be_cut = is_for_a_device || !self.project.unbuilt.is_empty();
            if slice.is_whole() && may_be_cut && !has_only_root_errors {
                slice.cut_down();
            } else if slice.is_whole() || !slice.repair(&errors) {
                let causes = slice.causes(&build.errors);
                let has_causes = has_only_root_errors && !causes.is_empty();
                let stderr =
                    if has_causes { causes } else { self.messages(&build, &errors, &slice) };
                let stderr = workspace.with_original_paths(&crates, stderr);
                return Err(if has_only_root_errors && !has_causes {
                    ProbeError::TypesDoNotFit(stderr)
                } else if slice.is_whole() {
                    ProbeError::CrateDoesNotBuild { name, stderr }
                } else {
                    ProbeError::SliceDoesNotBuild {
                        name,
                        stderr: self.survey.failures.clone() + &stderr,
                    }
                });
            }
        }
    }

    /// Reads `crates`, with `edits` and with the code that registers the roots.
    fn read(&self, crates: &[CrateCopy], edits: &[Edit]) -> Sources {
        let out_dir = |package| {
            let mut libraries = self.survey.libraries.iter();
            libraries.find(|it| it.package == Some(package))?.out_dir.clone()
        };
        Sources::read(crates, out_dir, |copy| {
            let roots = self.roots.iter().filter(|(label, _)| *label == copy.label());
            let mut added: Vec<_> = roots.map(|(_, root)| root.edit()).collect();
            added.sort_by(|a, b| a.text.cmp(&b.text));
            let end = text_of(&copy.root).map_or(0, |text| text.len());
            let prelude = Edit { file: copy.root.clone(), range: end..end, text: crate_prelude() };
            [vec![prelude], edits.to_vec(), added].concat()
        })
    }

    /// Returns the messages of a failed build. An error in the code that registers a root is shown
    /// with that root's type, since the code is in none of the user's files.
    fn messages(&self, build: &Build, errors: &[Located<'_>], slice: &Slice<'_>) -> String {
        let of_root = |located: &Located<'_>| {
            let code = slice.root_at(located)?;
            let (_, root) = self.roots.iter().find(|(_, it)| code.contains(&it.function()))?;
            Some(format!("`{}`: {}", root.shown, located.error.message))
        };
        match errors.iter().map(of_root).collect::<Option<Vec<_>>>() {
            Some(lines) if !lines.is_empty() => lines.join("\n"),
            _ => build.messages(),
        }
    }
}

/// Finds where `error` is in the copied `files`. For an error in code that a macro wrote, that is
/// the call of the macro.
fn locate<'d>(
    error: &'d Diagnostic,
    files: &BTreeMap<PathBuf, usize>,
    texts: &[Edited],
) -> Option<Located<'d>> {
    let call_of = |span: &&'d DiagnosticSpan| Some(&span.expansion.as_ref()?.span);
    let primary = error.spans.iter().filter(|span| span.is_primary);
    let others = error.children.iter().flat_map(|note| &note.spans);
    primary.chain(others).find_map(|span| {
        let call = std::iter::successors(Some(span), call_of).last()?;
        let file = *files.get(&without_dots(Path::new(&call.file_name)))?;
        Some(Located { error, file, offset: texts[file].original_offset(call.byte_start as usize) })
    })
}
