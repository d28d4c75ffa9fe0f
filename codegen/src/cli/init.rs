//! `init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::outcome::{Outcome, at, cannot_run, note};
use crate::schema;

pub fn run(dir: &Path) -> Outcome {
    let path = dir.join("contract.json");
    if path.exists() {
        return Err(cannot_run(format_args!("{} already exists", path.display())));
    }
    fs::create_dir_all(dir).map_err(at(dir))?;
    schema::emit().write(dir)?;
    let starter = include_bytes!("starter.json");
    File::create_new(&path).and_then(|mut file| file.write_all(starter)).map_err(at(&path))?;

    let path = path.display();
    note(format_args!(
        "wrote {path}, and {schema} for your editor. Next:\n\
         \n  1. Describe your messages in {path}, and give it a `name`.\
         \n  2. Write the crate:  postcard-contract generate {path} --out generated\
         \n  3. Depend on it:     cargo add --path generated\
         \n  4. Catch drift in CI with step 2's command and --check.",
        schema = schema::FILE_NAME,
    ));
    Ok(())
}
