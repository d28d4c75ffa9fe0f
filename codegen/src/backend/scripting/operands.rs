//! The expressions that a generated function works on, and its local variables.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;

/// An expression for a value that is being written. It displays as its source text.
#[derive(Clone)]
pub struct Operand {
    text: String,
    /// The name of the field or parameter that the value comes from. A local variable that holds
    /// the value is named after it.
    pub origin: String,
    /// Whether the expression is only a variable with member accesses, such as `value.pos[0]`. Any
    /// other expression goes into a variable before it is used twice.
    pub is_plain_access: bool,
}

impl Operand {
    pub fn variable(name: &str) -> Self {
        Self { text: name.into(), origin: name.into(), is_plain_access: true }
    }

    /// Returns the expression for a part of this value, by appending `access`, such as `.value` or
    /// `[0]`.
    pub fn part(&self, access: impl fmt::Display) -> Self {
        Self { text: format!("{self}{access}"), ..self.clone() }
    }

    /// Returns the expression for this value's field `name`. `access` is the text to append, such
    /// as `.level`.
    pub fn field(&self, name: &str, access: impl fmt::Display) -> Self {
        Self { origin: name.into(), ..self.part(access) }
    }

    /// Returns an operand for `text`, an expression computed from this value, such as a call or a
    /// conditional.
    pub fn computed(&self, text: String) -> Self {
        Self { text, origin: self.origin.clone(), is_plain_access: false }
    }

    /// Returns an operand for the variable `name`, in which the caller has stored this value.
    pub fn stored_in(&self, name: &str) -> Self {
        Self { origin: self.origin.clone(), ..Self::variable(name) }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The local variables that one generated function has declared for its fields.
#[derive(Default)]
pub struct Variables(RefCell<HashSet<String>>);

impl Variables {
    /// Returns `name`, with a number after it if the function has such a variable already.
    pub fn declare(&self, name: String) -> String {
        let mut taken = self.0.borrow_mut();
        let numbered = (2..).map(|number| format!("{name}{number}"));
        let mut names = [name.clone()].into_iter().chain(numbered);
        names.find(|name| taken.insert(name.clone())).unwrap_or_default()
    }

    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }
}
