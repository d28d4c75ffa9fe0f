//! Converting the contract's semantic version to a Python package's version, as in PEP 440.

use semver::Version;

/// Returns `None` for a pre-release that no PEP 440 version sorts like, such as `rc.1.2.3`.
///
/// Build metadata is left out. It would become a local version, which PyPI refuses.
pub fn pep_440(version: &Version) -> Option<String> {
    let release = format!("{}.{}.{}", version.major, version.minor, version.patch);
    if version.pre.is_empty() {
        return Some(release);
    }
    let pre = version.pre.to_lowercase();
    let (label, numbers) =
        pre.split_at(pre.find(|c: char| c.is_ascii_digit()).unwrap_or(pre.len()));
    let numbers = numbers.split_terminator(['.', '-']).map(|number| number.parse::<u64>().ok());
    let numbers: Vec<_> = numbers.collect::<Option<_>>()?;
    let phase = match label.trim_end_matches(['.', '-']) {
        "alpha" | "a" => Some("a"),
        "beta" | "b" => Some("b"),
        "rc" | "c" | "pre" | "preview" => Some("rc"),
        word if word.contains(['.', '-']) => return None,
        _ => None,
    };
    let first = numbers.first().unwrap_or(&0);
    match (phase, &numbers[..]) {
        (_, [] | [_]) => Some(format!("{release}{}{first}", phase.unwrap_or(".dev"))),
        (Some(phase), [_, second]) => Some(format!("{release}{phase}{first}.post{second}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::pep_440;

    #[test]
    fn a_version_becomes_a_public_python_version() {
        let pairs = [
            ("1.2.3", "1.2.3"),
            ("1.2.3+build.7", "1.2.3"),
            ("1.0.0-dev", "1.0.0.dev0"),
            ("1.0.0-dev.3", "1.0.0.dev3"),
            ("1.0.0-alpha", "1.0.0a0"),
            ("1.0.0-beta.2", "1.0.0b2"),
            ("1.0.0-RC1+Build-7", "1.0.0rc1"),
            ("1.0.0-rc.1.2", "1.0.0rc1.post2"),
            ("1.0.0-nightly.5", "1.0.0.dev5"),
            ("1.0.0-7", "1.0.0.dev7"),
            ("1.0.0--", "1.0.0.dev0"),
        ];
        for (semantic, python) in pairs {
            assert_eq!(pep_440(&semantic.parse().unwrap()).as_deref(), Some(python));
        }
    }

    #[test]
    fn a_pre_release_that_would_sort_wrongly_has_no_python_version() {
        for semantic in
            ["1.0.0-rc.1.2.3", "1.0.0-dev.3.1", "1.0.0-rc.1.fix", "1.0.0-g1a2b", "1.0.0-alpha.beta"]
        {
            assert_eq!(pep_440(&semantic.parse().unwrap()), None, "{semantic}");
        }
    }
}
