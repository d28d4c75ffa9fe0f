//! Helpers that print small pieces of JavaScript syntax.

use crate::backend::scripting::{self, CodeLayout};
use crate::backend::typescript::names;
use crate::backend::{casing, markdown};
use crate::codec_plan::Slot;
use crate::contract::{Field, Fields, Int, IntKind, Item, Style};

pub const LAYOUT: CodeLayout = CodeLayout { indentation: "  ", list_width: 80 };

pub fn block(head: &str, body: &[String]) -> String {
    format!("{}\n}}", LAYOUT.under(&format!("{head} {{"), body))
}

pub fn array(items: impl IntoIterator<Item = String>) -> String {
    LAYOUT.list("[", items, "]")
}

pub fn object(properties: impl IntoIterator<Item = String>) -> String {
    LAYOUT.list("{ ", properties, " }")
}

pub fn string(text: &str) -> String {
    scripting::quoted(text, |c| c.escape_unicode().to_string())
}

pub fn is_bigint(int: Int) -> bool {
    int.bits > 32
}

pub fn byte_order(int: Int) -> String {
    string(if int.kind == IntKind::BigEndian { "big" } else { "little" })
}

pub fn integer(number: impl ToString, int: Int) -> String {
    number.to_string() + if is_bigint(int) { "n" } else { "" }
}

fn is_identifier(name: &str) -> bool {
    !name.contains('-') && !casing::starts_with_a_digit(name)
}

/// Returns the key of `field` in a JavaScript object literal or a TypeScript type, in quotes if it
/// is not a valid identifier.
pub fn key(field: &Field, is_in_a_variant: bool) -> String {
    let name = names::property(&field.item, is_in_a_variant);
    if is_identifier(&name) { name } else { string(&name) }
}

/// Returns the text to append to an object's expression to get its `field`: `.name`, or
/// `["odd-name"]`.
pub fn access(field: &Field, is_in_a_variant: bool) -> String {
    let name = names::property(&field.item, is_in_a_variant);
    if is_identifier(&name) { format!(".{name}") } else { format!("[{}]", string(&name)) }
}

/// Returns the JavaScript expression that builds a record, or the enum variant named `variant` if
/// one is given. `parts` has an expression for each of `fields`.
pub fn construct(variant: Option<&str>, fields: &Fields, mut parts: Vec<String>) -> String {
    let tag = variant.map(|name| format!("{}: {}", names::TAG, string(name)));
    let content = match fields.style {
        Style::Struct => {
            let keys = fields.list.iter().map(|field| key(field, tag.is_some()));
            let properties = keys.zip(parts).map(|(key, part)| format!("{key}: {part}"));
            return object(tag.iter().cloned().chain(properties));
        }
        Style::Unit => None,
        Style::Tuple if parts.len() == 1 => parts.pop(),
        Style::Tuple => Some(array(parts)),
    };
    match (tag, content) {
        (Some(tag), content) => {
            object([tag].into_iter().chain(content.map(|it| format!("value: {it}"))))
        }
        (None, content) => content.unwrap_or_else(|| "null".into()),
    }
}

/// Returns the JavaScript condition that the message has `slot`, such as `r.format >= 2`. Returns
/// `None` if every format has it. `cursor` is the variable that holds the reader or writer.
pub fn has_slot(cursor: &str, slot: &Slot<'_>) -> Option<String> {
    let from = slot.formats.added_in.map(|first| format!("{cursor}.format >= {first}"));
    let until = slot.formats.removed_in.map(|end| match slot.is_removed() {
        true if from.is_some() => format!("({cursor}.format < {end} || {cursor}.withRemoved)"),
        true => format!("{cursor}.format < {end} || {cursor}.withRemoved"),
        false => format!("{cursor}.format < {end}"),
    });
    from.into_iter().chain(until).reduce(|from, until| format!("{from} && {until}"))
}

/// Wraps `body` in a JavaScript `try` that prefixes an error's path with the generated function's
/// parameter `at`, and throws it again. `within` names the runtime's function that does the
/// prefixing. If `body` loops over entries, `entry` is the expression for the current index, which
/// is added to the path too.
pub fn within(body: &[String], within: &str, entry: Option<&str>) -> String {
    let entry = entry.map(|index| format!(", {index}")).unwrap_or_default();
    let handler = block("catch (error)", &[format!("throw {within}(error, at{entry});")]);
    format!("{} {handler}", block("try", body))
}

/// Declares a constant with a type annotation, since TypeScript infers too wide a type for a
/// literal tuple or variant.
pub fn typed(name: &str, annotation: &str, value: &str) -> String {
    format!("/** @type {{{annotation}}} */\nconst {name} = {value};")
}

pub fn function(name: &str, parameters: &str, signature: &str, body: &[String]) -> String {
    let head = format!("export function {name}({parameters})");
    format!("/** @type {{{}}} */\n{}", signature, block(&head, body))
}

/// Returns a JSDoc comment of the Markdown `paragraphs`, followed by a line end.
pub fn doc(paragraphs: &[impl AsRef<str>]) -> String {
    doc_with_note(paragraphs, None)
}

/// Like [`doc`], but also marks `item` if it is deprecated.
pub fn item_doc(item: &Item, paragraphs: &[impl AsRef<str>]) -> String {
    doc_with_note(paragraphs, item.deprecated.as_deref())
}

/// Returns the Markdown `text` in a form that stays text inside a JSDoc comment.
fn doc_text(text: &str) -> String {
    // Escape `*/`, which would end the comment, `@`, which would start a tag, and unusual white
    // space, which some tools take for a line end.
    let text = markdown::lines(text).join("\n").replace("*/", "*\\/").replace('@', "\\@");
    let is_odd =
        |c: char| !c.is_ascii() && c.is_whitespace() || "\u{180e}\u{200b}\u{feff}".contains(c);
    let escape = |c: char| if is_odd(c) { c.escape_unicode().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// Like [`doc`], but ends with the tag `@deprecated` if there is a `note` for it.
pub fn doc_with_note(paragraphs: &[impl AsRef<str>], note: Option<&str>) -> String {
    let paragraphs = paragraphs.iter().map(|paragraph| doc_text(paragraph.as_ref()));
    let tag = note.map(|note| format!("@deprecated {}", doc_text(note)));
    let text = paragraphs.chain(tag).filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n\n");
    match text.lines().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [line] => format!("/** {line} */\n"),
        ref lines => {
            let lines = lines.iter().map(|line| format!(" * {line}").trim_end().to_owned() + "\n");
            format!("/**\n{} */\n", lines.collect::<String>())
        }
    }
}

/// Returns a JavaScript `case` for `label` with the statements `body`, which must declare no
/// variable.
pub fn case(label: &str, body: &[String]) -> String {
    let head = format!("case {label}:");
    match body {
        [only] if !only.contains('\n') => format!("{head} {only}"),
        _ => LAYOUT.under(&head, body),
    }
}

/// Returns a JavaScript `case` for `label` with `body` in braces, so that it can declare variables.
pub fn scoped_case(label: &str, body: &[String]) -> String {
    block(&format!("case {label}:"), body)
}

pub fn when(condition: &str, body: &[String]) -> String {
    let head = format!("if ({condition})");
    match body {
        [only] if head.len() + only.len() < LAYOUT.list_width && !only.contains('\n') => {
            format!("{head} {only}")
        }
        _ => block(&head, body),
    }
}
