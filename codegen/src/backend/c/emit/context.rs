//! What every part of the C emitter shares: names, the spelling of types, and what it has asked for.

use std::cell::{Cell, RefCell};

use indexmap::{IndexMap, IndexSet};

use super::syntax;
use crate::backend::c::c_type::CType;
use crate::backend::c::lower::Lowered;
use crate::backend::c::memory::Memory;
use crate::backend::c::names::Prefix;
use crate::contract::{Checked, Formats, Int, IntKind};

pub struct Context<'c> {
    pub contract: &'c Checked,
    pub prefix: &'c Prefix,
    pub memory: &'c Memory,
    /// The constant arrays that defaults point to: each one's entry type and initializer.
    pub default_data: RefCell<IndexSet<(CType, String)>>,
    /// The entry type of each map or set that is read or written, with the name of its number.
    pub keyed_entries: RefCell<IndexMap<CType, String>>,
    /// The least `SIZE_MAX` with which every `usize` and `isize` constant so far keeps its value.
    pub needed_size_max: Cell<u128>,
}

impl<'c> Context<'c> {
    pub fn new(lowered: &'c Lowered) -> Self {
        Self {
            contract: &lowered.contract,
            prefix: &lowered.prefix,
            memory: &lowered.memory,
            default_data: RefCell::default(),
            keyed_entries: RefCell::default(),
            needed_size_max: Cell::default(),
        }
    }

    pub fn name(&self, stem: &str) -> String {
        self.prefix.name(stem)
    }

    pub fn macro_name(&self, stem: &str) -> String {
        self.prefix.macro_name(stem)
    }

    /// The status kind `MOTOR_ERROR_<kind>`.
    pub fn error(&self, kind: &str) -> String {
        self.macro_name(&format!("ERROR_{kind}"))
    }

    /// Returns a call of the function `motor_<stem>`.
    pub fn call(&self, stem: &str, arguments: &[&dyn std::fmt::Display]) -> String {
        let arguments = arguments.iter().map(ToString::to_string);
        format!("{}({})", self.name(stem), Vec::from_iter(arguments).join(", "))
    }

    /// Returns a statement that calls the function `motor_<stem>`.
    pub fn statement(&self, stem: &str, arguments: &[&dyn std::fmt::Display]) -> String {
        self.call(stem, arguments) + ";"
    }

    /// The argument that tells the runtime of `bound`.
    pub fn bound(&self, bound: Option<usize>) -> String {
        bound.map_or_else(|| self.macro_name("CONTRACT_NO_BOUND"), |bound| bound.to_string())
    }

    /// Notes that the output has the constant `value` of the type `int`, which may depend on the target.
    pub fn note_constant(&self, int: Int, value: i128) {
        if int.kind == IntKind::Size {
            let magnitude = if value < 0 { !value } else { value }.cast_unsigned();
            let needed = magnitude << u8::from(int.signed);
            self.needed_size_max.set(self.needed_size_max.get().max(needed));
        }
    }

    pub fn int_type(&self, int: Int) -> String {
        match (int.kind, int.signed, int.bits) {
            (IntKind::Size, false, _) => "size_t".into(),
            (IntKind::Size, true, _) => "ptrdiff_t".into(),
            (_, _, 128) => self.name(&int.usual().to_string()),
            (_, false, bits) => format!("uint{bits}_t"),
            (_, true, bits) => format!("int{bits}_t"),
        }
    }

    /// Returns the declaration of `name` as a `c_type`, such as `uint8_t name[4]`.
    pub fn declare(&self, c_type: &CType, name: &str) -> String {
        match c_type {
            CType::Array(entry, length) => self.declare(entry, &format!("{name}[{length}]")),
            CType::Pointer(id) => format!("const {} *{name}", self.type_name(&CType::Named(*id))),
            _ => format!("{} {name}", self.type_name(c_type)),
        }
    }

    /// Like [`Self::declare`], for a value that cannot be changed.
    pub fn declare_const(&self, c_type: &CType, name: &str) -> String {
        match c_type {
            CType::Array(entry, length) => self.declare_const(entry, &format!("{name}[{length}]")),
            CType::Pointer(_) => self.declare(c_type, &format!("const {name}")),
            _ => format!("const {}", self.declare(c_type, name)),
        }
    }

    /// The name of a type that is neither a C array nor a pointer.
    pub fn type_name(&self, c_type: &CType) -> String {
        match c_type {
            CType::Bool => "bool".into(),
            CType::Int(int) => self.int_type(*int),
            CType::F32 => "float".into(),
            CType::F64 => "double".into(),
            _ => self.name(&c_type.stem(self.contract)),
        }
    }

    /// Returns the condition that the format of `cursor`, a reader or writer, is among `formats`. It
    /// is `None` if every format is.
    pub fn has_format(&self, cursor: &str, formats: Formats) -> Option<String> {
        let added = formats.added_in.filter(|format| *format > 0);
        let added = added.map(|format| format!("{cursor}->format >= {format}"));
        let removed = formats.removed_in.map(|format| format!("{cursor}->format < {format}"));
        added.into_iter().chain(removed).reduce(|added, removed| format!("{added} && {removed}"))
    }

    /// Returns an expression that describes the entries of a map or set to the runtime.
    pub fn describe_entries(&self, entry: &CType) -> String {
        let id = self.name(&format!("keys_of_{}", entry.stem(self.contract)));
        self.keyed_entries.borrow_mut().insert(entry.clone(), id.clone());
        let description = syntax::braces(["sizeof *value->data".into(), id]);
        format!("const {} entry_type = {description};", self.name("entry_type"))
    }
}
