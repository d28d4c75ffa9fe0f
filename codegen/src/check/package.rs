//! Checks the contract's `package` key against what the registries of all languages accept.

use crate::contract::PackageInfo;
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::model;

/// PyPI's limit on a summary, in characters.
const LONGEST_DESCRIPTION: usize = 512;
/// npm's limit on a name, with its scope.
const LONGEST_NPM_NAME: usize = 214;

pub fn check(package: Option<&model::Package>, faults: &mut Faults) -> PackageInfo {
    let Some(package) = package else { return PackageInfo::default() };
    if let Some(Text { value, span }) = &package.license
        && let Some(reason) = license_fault(value)
    {
        faults.error(*span, format!("`license` is not an SPDX expression: {reason}")).help(
            "write one such as `MIT OR Apache-2.0`, or `LicenseRef-Proprietary` for your own terms",
        );
    }
    let mut checked = |text: &Option<Text>, is_valid: fn(&str) -> bool, rule: &str| {
        let Text { value, span } = text.as_ref()?;
        if !is_valid(value) {
            faults.error(*span, rule);
        }
        Some(value.clone())
    };
    PackageInfo {
        license: package
            .license
            .as_ref()
            .map(|license| license.value.split_whitespace().collect::<Vec<_>>().join(" ")),
        description: checked(
            &package.description,
            is_one_line,
            &format!("`description` must be one line of 1 to {LONGEST_DESCRIPTION} characters"),
        ),
        repository: checked(
            &package.repository,
            is_web_address,
            "`repository` must be a URL that starts with `https://` or `http://`",
        ),
        npm: checked(
            &package.npm,
            is_npm_name,
            "`npm` must be `name` or `@scope/name`, in lower-case letters, digits, `-`, `_` and `.`",
        ),
        is_private: package.private.unwrap_or(false),
    }
}

fn license_fault(license: &str) -> Option<String> {
    if let Err(error) = spdx::Expression::parse(license) {
        return Some(error.reason.to_string());
    }
    // Python's build tools take only part of what SPDX allows.
    let is_unportable = |word: &&str| {
        ["and", "or", "with", "NOASSERTION", "LicenseRef-"].contains(word)
            || ["DocumentRef-", "AdditionRef-"].iter().any(|start| word.starts_with(start))
    };
    let word =
        license.split(|c: char| c.is_whitespace() || c == '(' || c == ')').find(is_unportable)?;
    Some(format!("not every package registry accepts `{word}`"))
}

fn is_one_line(text: &str) -> bool {
    let is_line_break = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    !text.trim().is_empty()
        && text.chars().count() <= LONGEST_DESCRIPTION
        && !text.contains(is_line_break)
}

fn is_web_address(text: &str) -> bool {
    let rest = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"));
    rest.is_some_and(|rest| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_graphic()))
}

fn is_npm_name(text: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part
                .bytes()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b'.'))
    };
    let is_valid = match text.strip_prefix('@').and_then(|scoped| scoped.split_once('/')) {
        Some((scope, name)) => is_part(scope) && is_part(name),
        None => is_part(text),
    };
    is_valid && text.len() <= LONGEST_NPM_NAME
}
