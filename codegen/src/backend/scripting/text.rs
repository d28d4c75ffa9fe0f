//! Formatting generated TypeScript and Python source: indentation, lists and string literals.

use std::cell::RefCell;
use std::collections::BTreeSet;

/// How a language's code is indented and where its lists are broken.
pub struct CodeLayout {
    pub indentation: &'static str,
    /// The maximum width in columns of a comma-separated list on one line. A wider list gets a line
    /// for each item.
    pub list_width: usize,
}

impl CodeLayout {
    pub fn indent(&self, text: &str) -> String {
        let indented = |line: &str| match line {
            "" => String::new(),
            _ => format!("{}{line}", self.indentation),
        };
        text.lines().map(indented).collect::<Vec<_>>().join("\n")
    }

    /// Returns the line `head`, followed by the lines of `body` indented by one level.
    pub fn under(&self, head: &str, body: &[String]) -> String {
        if body.is_empty() {
            head.into()
        } else {
            format!("{head}\n{}", self.indent(&body.join("\n")))
        }
    }

    /// Returns the call of `function`. If only its last argument is too long for a line, as a list
    /// may be, that argument starts on the call's line.
    pub fn call(&self, function: &str, arguments: Vec<String>) -> String {
        if let [first @ .., last] = &arguments[..]
            && let Some((start, _)) = last.split_once('\n')
            && !first.iter().any(|argument| argument.contains('\n'))
            && function.len() + first.concat().len() + start.len() <= self.list_width
        {
            return format!("{function}({})", arguments.join(", "));
        }
        self.list(&format!("{function}("), arguments, ")")
    }

    /// Returns `items` separated by commas, between the brackets `open` and `close`. A list that is
    /// too wide gets a line for each item, and then loses any padding spaces in `open` and `close`.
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

/// Returns `text` as an ASCII string literal in double quotes. `escape` writes each character that
/// is not printable ASCII.
pub fn quoted(text: &str, escape: impl Fn(char) -> String) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        ' '..='~' => c.into(),
        _ => escape(c),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// Returns the text that passes `bound`, a maximum length, as the last argument of a runtime call,
/// such as `, 16`. The text is empty if `bound` is `None`.
pub fn bound(bound: Option<usize>) -> String {
    bound.map(|bound| format!(", {bound}")).unwrap_or_default()
}

/// The importable names that one file has used so far, so that it imports only those.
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
