//! Reads the flash contents and the symbols of a firmware's ELF file.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use elf::ElfBytes;
use elf::abi::PT_LOAD;
use elf::endian::LittleEndian;

pub struct Image {
    pub path: PathBuf,
    /// The bytes that are written to flash: code, constants and the initial values of statics.
    pub flash: Vec<u8>,
    symbols: Vec<(String, u32)>,
}

impl Image {
    pub fn read(path: PathBuf) -> Result<Self> {
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let elf = ElfBytes::<LittleEndian>::minimal_parse(&bytes)?;
        let mut flash = Vec::new();
        for segment in elf.segments().into_iter().flatten().filter(|it| it.p_type == PT_LOAD) {
            flash.extend(elf.segment_data(&segment)?);
        }
        let (table, names) = elf.symbol_table()?.context("the program has no symbols")?;
        let symbols = table.iter().map(|symbol| {
            Ok((names.get(symbol.st_name as usize)?.to_owned(), symbol.st_value as u32))
        });
        Ok(Self { path, flash, symbols: symbols.collect::<Result<_>>()? })
    }

    /// Whether the linker kept the panic handler, which means that some code can reach it.
    pub fn can_panic(&self) -> bool {
        let text = b"the firmware panicked";
        self.flash.windows(text.len()).any(|window| window == text)
    }

    /// Returns the address of the first symbol whose name contains `name`. A Thumb function's
    /// address has its lowest bit set.
    pub fn address_of(&self, name: &str) -> Result<u32> {
        let found = self.symbols.iter().find(|(symbol, _)| symbol.contains(name));
        Ok(found.with_context(|| format!("the program has no `{name}`"))?.1)
    }
}
