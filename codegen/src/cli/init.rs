//! The `init` command, which writes a starter contract and its JSON Schema.

use std::path::Path;

use super::generate::shell_word;
use super::outcome::{Outcome, at, cannot_run, note};
use crate::{files, schema};

pub fn run(dir: &Path) -> Outcome {
    let path = dir.join("contract.json");
    files::remove_if_empty(&path);
    if path.exists() {
        return Err(cannot_run(format_args!("{} already exists", path.display())));
    }
    schema::emit().write(dir)?;
    files::create(&path, include_str!("starter.json")).map_err(at(&path))?;

    let word = shell_word(&path);
    let path = path.display();
    note(format_args!(
        "wrote {path}, and {schema} for your editor. Next:\n\
         \n  1. Describe your messages in {path}, and change its `name`.\
         \n  2. Generate the code for each language that you need, and depend on it:\
         \n       Rust        postcard-contract generate {word} --out generated\
         \n                   cargo add --path generated\
         \n       TypeScript  postcard-contract generate {word} --out generated-ts --lang typescript\
         \n                   npm install ./generated-ts\
         \n       Python      postcard-contract generate {word} --out generated-py --lang python\
         \n                   pip install ./generated-py\
         \n       C           postcard-contract generate {word} --out generated-c --lang c\
         \n                   add_subdirectory(generated-c), in your CMakeLists.txt\
         \n  3. In CI, run the same `generate` commands with --check, to catch stale generated code.",
        schema = schema::FILE_NAME,
    ));
    Ok(())
}
