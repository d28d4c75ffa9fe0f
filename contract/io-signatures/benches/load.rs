//! Measures how the time to load I/O signatures grows with their number.

use std::error::Error;
use std::fs;
use std::time::{Duration, Instant};

use manifold_contract::registries::io_signature::DIRECTORY;
use manifold_contract::types::StartSide;
use manifold_io_signatures::Signatures;

const DOOR: &str = include_str!("../example/lever-door/data/io_signatures/door.ron");

fn main() -> Result<(), Box<dyn Error>> {
    let counts = [1000, 10_000];
    let mods = [tempfile::tempdir()?, tempfile::tempdir()?];
    for (folder, count) in mods.iter().zip(counts) {
        let directory = folder.path().join(DIRECTORY);
        fs::create_dir_all(&directory)?;
        for index in 0..count {
            fs::write(
                directory.join(format!("{index}.ron")),
                DOOR.replace("lever-door:", &format!("mod{index}:")),
            )?;
        }
    }
    let mut best = [Duration::MAX; 2];
    for _ in 0..10 {
        for ((folder, count), best) in mods.iter().zip(counts).zip(&mut best) {
            let start = Instant::now();
            let (signatures, faults) = Signatures::load(StartSide::Server, &[folder], None);
            *best = start.elapsed().min(*best);
            assert_eq!((signatures.iter().len(), faults), (count, Vec::new()));
        }
    }
    let [few, many] = best;
    let ratio = best[1].div_duration_f64(best[0]);
    println!("1,000 signatures: {few:.1?}; 10,000: {many:.1?}; ratio: {ratio:.1}×");
    Ok(())
}
