//! Loading a data registry from the RON files in a list of folders, one for each game mod.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::de::DeserializeOwned;

use super::document::{Document, Fault};

/// A loaded data registry: a map from each entry's key to its value and the RON file that defines
/// it.
pub type Registry<T> = BTreeMap<String, Document<T>>;

/// The round in which a file is loaded: first plain `.ron` files, then `.update.ron`, and then
/// `.final.ron`. An entry from a later round replaces an earlier entry with the same key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LoadPass {
    First,
    Update,
    Final,
}

/// Loads a registry from the RON files in the subfolder `directory` of each folder in `mods`.
/// Returns the entries that parse, and every error found.
///
/// `key` returns an entry's key, which is in its field `key_field`. `check` returns any further
/// errors in an entry.
pub fn load_registry<T: DeserializeOwned>(
    mods: impl IntoIterator<Item: AsRef<Path>>,
    directory: &str,
    key_field: &str,
    key: fn(&T) -> &str,
    mut check: impl FnMut(&Document<T>) -> Vec<Fault>,
) -> (Registry<T>, Vec<Fault>) {
    let mut files = Vec::new();
    let mut faults = Vec::new();
    for folder in mods {
        let folder = folder.as_ref();
        let directory = folder.join(directory);
        match list(&directory) {
            Ok(listed) => files.extend(listed),
            // Windows also says `NotFound` if a step of the path is a file.
            Err(error)
                if error.kind() == io::ErrorKind::NotFound
                    && folder.is_dir()
                    && !directory.ancestors().any(Path::is_file) => {}
            Err(error) => faults.push(match directory.ancestors().find(|path| path.is_file()) {
                Some(file) => Fault::after(file, "", "this is a file, where a folder belongs"),
                None => Fault::after(&directory, "", error),
            }),
        }
    }
    // Load plain `.ron` files first, then `.update.ron`, then `.final.ron`. The sort is stable, so
    // each group stays in the order of `mods`.
    files.sort_by_key(|(pass, _)| *pass);

    let mut registry = Registry::new();
    for pass in files.chunk_by(|a, b| a.0 == b.0) {
        let mut entries = Registry::<T>::new();
        for (_, file) in pass {
            let Ok(entry) = Document::read(file).map_err(|fault| faults.push(fault)) else {
                continue;
            };
            faults.extend(check(&entry));
            let key = key(entry.value());
            if let Some(first) = entries.get(key) {
                let message = format!(
                    "`{key}` is already defined in this pass, by {}",
                    first.file().display()
                );
                faults.push(entry.fault(key_field, message));
            } else {
                entries.insert(key.into(), entry);
            }
        }
        registry.append(&mut entries);
    }
    (registry, faults)
}

/// Lists the RON files in `directory` in loading order: plain `.ron` files, then `.update.ron`,
/// then `.final.ron`, each sorted by name.
fn list(directory: &Path) -> io::Result<Vec<(LoadPass, PathBuf)>> {
    const ENDINGS: [(&str, LoadPass); 3] = [
        (".final.ron", LoadPass::Final),
        (".update.ron", LoadPass::Update),
        (".ron", LoadPass::First),
    ];
    let mut files = Vec::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        // Ignore hidden files, such as the `._door.ron` that some editors and archivers leave.
        let ending =
            ENDINGS.iter().find(|(ending, _)| name.ends_with(ending) && !name.starts_with('.'));
        files.extend(ending.map(|(_, pass)| (*pass, entry.path())));
    }
    files.sort();
    Ok(files)
}
