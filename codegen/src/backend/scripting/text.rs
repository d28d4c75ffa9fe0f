//! Laying out source text.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;

use crate::contract::{Field, Fields, Variant};

/// How a language's code is indented.
pub struct Layout {
    pub indentation: &'static str,
    /// A list that is longer than this gets a line for each item.
    pub list_width: usize,
}

impl Layout {
    pub fn indent(&self, text: &str) -> String {
        let indented = |line: &str| match line {
            "" => String::new(),
            _ => format!("{}{line}", self.indentation),
        };
        text.lines().map(indented).collect::<Vec<_>>().join("\n")
    }

    /// `head`, with `body` indented below it.
    pub fn under(&self, head: &str, body: &[String]) -> String {
        if body.is_empty() {
            head.into()
        } else {
            format!("{head}\n{}", self.indent(&body.join("\n")))
        }
    }

    /// `items` between brackets. A space inside those stays only if all is on one line.
    pub fn list(&self, open: &str, items: impl IntoIterator<Item = String>, close: &str) -> String {
        let items: Vec<_> = items.into_iter().collect();
        let line = format!("{open}{}{close}", items.join(", "));
        let open = open.trim_end();
        let close = close.trim_start_matches([' ', ',']);
        if items.is_empty() {
            format!("{open}{close}")
        } else if line.len() <= self.list_width && !line.contains('\n') {
            line
        } else {
            let items: Vec<_> = items.into_iter().map(|item| item + ",").collect();
            format!("{}\n{close}", self.under(open, &items))
        }
    }
}

/// `text` in double quotes and in ASCII. `escape` spells a character that needs it.
pub fn quoted(text: &str, escape: impl Fn(char) -> String) -> String {
    let spelt = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        ' '..='~' => c.into(),
        _ => escape(c),
    });
    format!("\"{}\"", spelt.collect::<String>())
}

/// The last argument of a call that takes a bound.
pub fn bound(bound: Option<usize>) -> String {
    bound.map(|bound| format!(", {bound}")).unwrap_or_default()
}

/// The way to a value from that of its function, as an error has it. It displays in quotes.
#[derive(Clone, Default)]
pub struct Path(String);

impl Path {
    /// Where the fields of a record lie, or those of `variant`.
    pub fn of_group(variant: Option<&Variant>) -> Self {
        Self(variant.map(|variant| variant.item.name.clone()).unwrap_or_default())
    }

    pub fn member(&self, name: impl fmt::Display) -> Self {
        Self(if self.0.is_empty() { name.to_string() } else { format!("{}.{name}", self.0) })
    }

    /// The field of a one-element tuple takes no step.
    pub fn of_field(&self, fields: &Fields, field: &Field) -> Self {
        if fields.newtype().is_some() { self.clone() } else { self.member(&field.item.name) }
    }

    pub fn entry(&self, index: usize) -> Self {
        Self(format!("{}[{index}]", self.0))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A contract's names have nothing to escape.
        write!(f, "\"{}\"", self.0)
    }
}

/// The names that one file has used so far, so that it imports no others.
#[derive(Default)]
pub struct Imports(RefCell<BTreeSet<&'static str>>);

impl Imports {
    pub fn take(&self, name: &'static str) -> &'static str {
        self.0.borrow_mut().insert(name);
        name
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.borrow().contains(name)
    }
}
