//! Finds the postcard-rpc tables of the user's crate, and chooses the rows of each service.

use itertools::Itertools;

use super::asked::Asked;
use super::crate_source::{FieldDef, ModuleScope, RpcRow, ScopedDef};
use super::crate_types::{BINARIES, CrateTypes};
use super::document::Document;
use super::error::ImportError;
use super::json_edit::{items, text};
use crate::check::is_valid_name;
use crate::diagnostic::one_line;
use crate::json::Json;

/// How to mend a table that cannot be read.
const MOVE_TABLE: &str = "write them directly in a module, outside any macro or function";

/// A row of a table, with the module that declares it.
#[derive(Clone)]
pub struct Row<'c> {
    pub written: &'c RpcRow,
    pub scope: ModuleScope<'c>,
    /// The index of the row's crate in `Built::libraries`.
    pub library: usize,
    /// The module's path as an `origin` has it, such as `app::bin::rig::protocol`.
    pub module: String,
    /// The path by which the row's crate names postcard-rpc, such as `::postcard_rpc`.
    pub postcard_rpc: String,
}

/// A postcard-rpc service that is imported from this crate.
pub struct TableService<'c> {
    pub name: String,
    /// The crate or module that has the service's rows, in itself or in its submodules.
    pub origin: String,
    pub rows: Vec<Row<'c>>,
}

/// The rows of the user's package and of its path dependencies.
pub struct Tables<'c> {
    types: &'c CrateTypes<'c>,
    rows: Vec<Row<'c>>,
    /// The file and line of each table that is inside a macro or a function.
    unread: Vec<String>,
}

impl<'c> Row<'c> {
    pub fn marker(&self) -> ScopedDef<'c> {
        ScopedDef { def: &self.written.marker, scope: self.scope }
    }

    /// The request and the response, or the topic's one message.
    pub fn messages(&self) -> &'c [FieldDef] {
        self.written.marker.members()
    }

    fn is_in(&self, module: &str) -> bool {
        self.module.strip_prefix(module).is_some_and(|it| it.is_empty() || it.starts_with("::"))
    }
}

fn crate_of(path: &str) -> &str {
    path.split("::").next().unwrap_or_default()
}

fn request<T>(message: String) -> Result<T, ImportError> {
    Err(ImportError::Request(message))
}

impl<'c> Tables<'c> {
    pub fn find(types: &'c CrateTypes<'c>) -> Self {
        let mut rows = Vec::new();
        let mut unread = Vec::new();
        let is_linked = types.sources.roots("postcard_rpc").next().is_some();
        for (index, library) in types.built.libraries().iter().enumerate() {
            let own = types.built.crates.iter().find(|it| it.library == index);
            if !library.is_editable() || own.is_some_and(|it| !it.missing_features.is_empty()) {
                continue;
            }
            let is_binary = own.is_some_and(|it| it.binary.is_some());
            let prefix =
                if is_binary { format!("{}::{BINARIES}::", types.library) } else { "".into() };
            for scope in types.sources.root(index).crate_modules() {
                rows.extend(scope.rpc_rows().iter().filter_map(|written| {
                    let postcard_rpc = path_of_postcard_rpc(written, scope, types)?;
                    let module = prefix.clone() + &scope.path().join("::");
                    Some(Row { written, scope, library: index, module, postcard_rpc })
                }));
                let places = scope.unread_rpc_tables().iter().filter(|_| is_linked);
                unread.extend(places.map(|place| one_line(place).to_string()));
            }
        }
        Self { types, rows, unread: unread.into_iter().unique().collect() }
    }

    /// Returns the services to import: those in `asked`, and those of the contract `old` whose
    /// `origin` is in this crate or in one of its path dependencies.
    pub fn services(
        &self,
        asked: &Asked,
        old: &Document<'_>,
    ) -> Result<Vec<TableService<'c>>, ImportError> {
        let written = old.services().into_iter().filter(|(_, it)| it.get("protocol").is_some());
        let (claimed, unclaimed): (Vec<_>, Vec<_>) =
            written.map(|(name, it)| (name, text(it, "origin"))).partition(|it| it.1.is_some());
        let is_ours = |origin: &&str| self.is_answerable_for(origin);
        let own =
            claimed.into_iter().filter_map(|(name, it)| Some((name, it.filter(is_ours)?.into())));
        let mut origins: Vec<(&str, String)> = own.collect();
        for argument in &asked.services {
            let (name, module) = argument.split_once('=').unzip();
            let name = name.unwrap_or(argument);
            let module = module.filter(|module| !module.is_empty());
            refuse_unfit_name(name, old)?;
            let known = origins.iter().position(|(known, _)| *known == name);
            if known.is_none() || module.is_some() || asked.binary.is_some() {
                known.into_iter().for_each(|at| _ = origins.remove(at));
                origins.push((name, self.origin(module, asked.binary.as_deref())?));
            }
        }
        if let ([(name, _)], [origin]) = (&unclaimed[..], &self.default_origins()[..])
            && asked.takes_service_without_origin
            && origins.is_empty()
        {
            origins.push((name, (*origin).into()));
        }
        let service = |(name, origin): (&str, String)| {
            let rows: Vec<_> = self.rows.iter().filter(|row| row.is_in(&origin)).cloned().collect();
            if rows.is_empty() {
                return Err(ImportError::Unmatched(format!(
                    "service `{name}`: `{origin}` has no rows of `endpoints!` or `topics!`; if they \
                     have moved, say where with `import --service {name}=MODULE`, and if a feature \
                     turns them on, name it with `--features`"
                )));
            }
            Ok(TableService { name: name.into(), origin, rows })
        };
        origins.into_iter().map(service).collect()
    }

    /// Whether an import of this crate must check the service of `origin`. A dependency's tables
    /// may be behind a feature or in a binary, which only an import of that dependency can see. But
    /// if its module is simply gone, this crate reports that.
    fn is_answerable_for(&self, origin: &str) -> bool {
        let modules: Vec<_> = origin.split("::").skip(1).map(String::from).collect();
        let is_gone = |root: ModuleScope<'_>| {
            let is_in_library = modules.first().is_some_and(|first| first != BINARIES);
            let is_there = root.knows(&modules) || root.excludes(&modules);
            root.library().is_editable() && is_in_library && !is_there
        };
        crate_of(origin) == self.types.library
            || self.rows.iter().any(|row| row.is_in(origin))
            || self.types.sources.roots(crate_of(origin)).any(is_gone)
    }

    /// Returns the postcard-rpc services of `old` that are not among `imported`, and that may
    /// describe rows which no imported service has. A service is another crate's if its `origin`
    /// names a dependency or a member of the workspace, or if it names an unknown crate and has
    /// none of those rows' paths.
    pub fn unchecked_services(
        &self,
        imported: &[TableService<'_>],
        old: &Document<'_>,
    ) -> Vec<String> {
        let types = self.types;
        let left = self.rows.iter().filter(|row| imported.iter().all(|it| !row.is_in(&it.origin)));
        let left: Vec<_> = left.map(|row| row.written.path.as_deref()).collect();
        let may_be_ours = |service: &Json| match text(service, "origin").map(crate_of) {
            None => !left.is_empty() || !self.unread.is_empty(),
            Some(name) => {
                let exists = types.is_dependency(name)
                    || types.sources.roots(name).next().is_some()
                    || types.built.subject.member(name).is_some();
                // A row whose path is not a literal may have any path.
                let is_left = |path| left.iter().any(|it| it.is_none() || *it == path);
                let mut members = ["calls", "topics"].into_iter().flat_map(|it| items(service, it));
                !exists && members.any(|member| is_left(text(member, "path")))
            }
        };
        let services = old.services().into_iter().filter(|(name, service)| {
            service.get("protocol").is_some()
                && imported.iter().all(|it| it.name != *name)
                && may_be_ours(service)
        });
        services.map(|(name, _)| name.into()).collect()
    }

    /// Returns a warning for each table that cannot be read, and one if there are rows but no
    /// service is `imported` from them.
    pub fn warnings(&self, imported: &[TableService<'_>]) -> Vec<String> {
        let unread = self.unread.iter().map(|place| {
            format!(
                "warning: the postcard-rpc rows at {place} cannot be read, so `compat` will not see \
                 their keys change\n  = help: {MOVE_TABLE}"
            )
        });
        let origins = self.default_origins();
        let unused = origins.first().filter(|_| imported.is_empty()).map(|origin| {
            format!(
                "warning: `{origin}` has postcard-rpc tables, and no service of the contract is \
                 imported from them, so `compat` will not see their keys change\n  = help: import \
                 them with `--service NAME`; renaming a field or adding a variant changes a key"
            )
        });
        unread.chain(unused).collect()
    }

    /// Returns the user's crate if it has rows, and otherwise each dependency that has.
    fn default_origins(&self) -> Vec<&str> {
        let crates: Vec<_> = self.rows.iter().map(|row| crate_of(&row.module)).unique().collect();
        if crates.contains(&self.types.library) { vec![self.types.library] } else { crates }
    }

    /// Returns the full path of the `module` that the command line names by the end of its path.
    fn origin(&self, module: Option<&str>, binary: Option<&str>) -> Result<String, ImportError> {
        let library = self.types.library;
        let start = binary.map(|name| format!("{library}::{BINARIES}::{}", name.replace('-', "_")));
        let rows = self.rows.iter().filter(|row| start.iter().all(|start| row.is_in(start)));
        let holders = rows.flat_map(|Row { module, .. }| {
            module.match_indices("::").map(|(end, _)| &module[..end]).chain([&**module])
        });
        let holders: Vec<_> = holders.unique().collect();
        let mut found = match module.or(start.as_deref()) {
            None => self.default_origins(),
            Some(module) => {
                let module = module.trim_start_matches("crate::");
                let exact = [format!("{library}::{module}"), module.into()];
                let exact = exact.iter().find_map(|it| holders.iter().find(|known| *known == it));
                let ends = holders.iter().filter(|it| it.ends_with(&format!("::{module}")));
                exact.map_or_else(|| ends.copied().collect(), |it| vec![*it])
            }
        };
        match found.pop() {
            Some(only) if found.is_empty() => Ok(only.into()),
            Some(last) => request(format!(
                "the service's tables may be those of `{}` or `{last}`; choose with `--service \
                 NAME=MODULE`",
                found.join("`, `")
            )),
            None if let Some(place) = self.unread.first() => request(format!(
                "there is no service to import, since the postcard-rpc rows at {place} cannot be \
                 read; {MOVE_TABLE}"
            )),
            None => request(format!(
                "`{}` has no rows of postcard-rpc's `endpoints!` or `topics!`, so there is no \
                 service to import; if a feature turns them on, name it with `--features`",
                module.or(start.as_deref()).unwrap_or(library)
            )),
        }
    }
}

fn refuse_unfit_name(name: &str, old: &Document<'_>) -> Result<(), ImportError> {
    if !is_valid_name(name) {
        return request(format!(
            "`{name}` is not a valid service name: use ASCII letters and digits, with `_` or `-`"
        ));
    }
    match old.service(name) {
        Some(service) if service.get("protocol").is_none() => request(format!(
            "service `{name}` is not a postcard-rpc service; give `--service` another name"
        )),
        _ => Ok(()),
    }
}

/// Returns the path of postcard-rpc in the crate of `row`. It is `None` if that crate cannot reach
/// postcard-rpc, so that the row is some other macro's.
fn path_of_postcard_rpc(
    row: &RpcRow,
    scope: ModuleScope<'_>,
    types: &CrateTypes<'_>,
) -> Option<String> {
    let declared_by = scope.outside(&row.declared_by).unwrap_or_default();
    let exporter = declared_by.rsplit_once("::").map(|(module, _)| module);
    let direct = types.built.names_of_dependency(scope.library(), "postcard-rpc");
    let direct = direct.iter().find(|name| Some(&***name) == exporter).or(direct.first());
    let is_linked = types.sources.roots("postcard_rpc").next().is_some();
    // A crate may get postcard-rpc from another one, as in `use icd::postcard_rpc::endpoints`.
    let indirect = exporter.filter(|path| is_linked && path.ends_with("::postcard_rpc"));
    Some(format!("::{}", direct.map(String::as_str).or(indirect)?))
}
