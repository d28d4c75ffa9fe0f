//! Printing the calls of the runtime's macros that take a list of fields or variants, such as
//! `read_fields!`. Prettyplease would run their arguments together.

use std::collections::VecDeque;

use quote::ToTokens;
use syn::visit_mut::VisitMut;
use syn::{Expr, Item, Macro};

use super::{names, table_macros};

const WIDTH: usize = 100;
const INDENT: &str = "    ";

/// The calls of macros such as `read_fields!` that were taken out of one item, so that they can be
/// formatted separately. Each left a placeholder call behind, which prettyplease prints on one
/// line.
pub struct TableCalls {
    placeholder: String,
    calls: VecDeque<(String, Vec<Expr>)>,
}

impl TableCalls {
    pub fn take_from(item: &mut Item) -> Self {
        // A doc comment or a default value may hold any text, so pick a placeholder name that
        // appears nowhere in the item.
        let mut placeholder = "table".to_owned();
        let all = item.to_token_stream().to_string();
        while all.contains(&format!("{placeholder}!")) {
            placeholder.push('_');
        }
        let mut tables = Self { placeholder, calls: VecDeque::new() };
        tables.visit_item_mut(item);
        tables
    }

    /// Returns the printed `line` with its placeholder replaced by the macro call that it stands
    /// for, or `None` if the line has no placeholder. Lines must be passed in order.
    pub fn put_back(&mut self, line: &str) -> Option<String> {
        let (before, after) = line.split_once(&format!("{}!()", self.placeholder))?;
        let (name, arguments) = self.calls.pop_front()?;
        let indent = &line[..line.len() - line.trim_start().len()];
        Some(lay_out(&format!("{before}{name}!("), &arguments, &format!("){after}"), indent))
    }
}

impl VisitMut for TableCalls {
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        if let Some(arguments) = table_macros::arguments(call) {
            self.calls.push_back((call.path.to_token_stream().to_string(), arguments));
            call.path = names::ident(&self.placeholder).into();
            call.tokens = Default::default();
        }
    }
}

/// Prints a macro argument with the usual spacing. Arguments hold only names, numbers and types, so
/// a few rules are enough.
fn spell(argument: &Expr) -> String {
    let rules = [
        (" :: ", "::"),
        (" ,", ","),
        (" ;", ";"),
        (" < ", "<"),
        (" >", ">"),
        ("& ", "&"),
        (" (", "("),
        (" as(", " as ("),
        (",(", ", ("),
    ];
    let text = argument.to_token_stream().to_string();
    rules.iter().fold(text, |text, (spaced, usual)| text.replace(spaced, usual))
}

/// Whether the macro argument `argument` describes a struct or variant, as
/// `Self::Move { x, y } = 0` does.
fn is_row(argument: &Expr) -> bool {
    match argument {
        Expr::Struct(_) => true,
        Expr::Assign(row) => is_row(&row.left),
        Expr::Call(row) => is_row(&row.func),
        Expr::Path(row) => row.path.segments.first().is_some_and(|first| first.ident == "Self"),
        _ => false,
    }
}

fn lay_out(open: &str, arguments: &[Expr], close: &str, indent: &str) -> String {
    let spell_all = |arguments: &[Expr]| arguments.iter().map(spell).collect::<Vec<_>>();
    let rows = arguments.iter().filter(|argument| is_row(argument)).count();
    let one_line = format!("{open}{}{close}", spell_all(arguments).join(", "));
    let ends_in_braces = matches!(arguments.last(), Some(Expr::Struct(_)));
    if rows < 2 && (one_line.len() <= WIDTH || ends_in_braces) {
        return break_in_braces(&one_line, indent);
    }
    let inner = format!("{indent}{INDENT}");
    let lines = arguments.chunk_by(|a, b| !is_row(a) && !is_row(b)).map(|run| match run {
        [row] if is_row(row) => break_in_braces(&format!("{inner}{},", spell(row)), &inner),
        _ => fill(spell_all(run).iter().map(String::as_str), &inner) + ",",
    });
    format!("{open}\n{}\n{indent}{close}", lines.collect::<Vec<_>>().join("\n"))
}

/// Moves the fields between the braces of `line` to lines of their own, if `line` is too long.
fn break_in_braces(line: &str, indent: &str) -> String {
    let parts =
        line.rsplit_once(" { ").and_then(|(head, rest)| Some((head, rest.split_once(" }")?)));
    match parts {
        Some((head, (fields, tail))) if line.len() > WIDTH => {
            let fields = fill(fields.split(", "), &format!("{indent}{INDENT}"));
            format!("{head} {{\n{fields}\n{indent}}}{tail}")
        }
        _ => line.into(),
    }
}

/// Joins `items` with commas, and puts as many on each line as fit.
fn fill<'i>(items: impl Iterator<Item = &'i str>, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() + 3 <= WIDTH => line.extend([", ", item]),
            _ => lines.push(format!("{indent}{item}")),
        }
    }
    lines.join(",\n")
}
