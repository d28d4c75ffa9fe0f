//! Cargo's rules for one entry of a package's dependencies.

use cargo_metadata::Dependency;

/// The name by which a manifest refers to `dependency`.
pub fn key(dependency: &Dependency) -> &str {
    dependency.rename.as_deref().unwrap_or(&dependency.name)
}

/// Returns the features that a package asks of `dependency`, apart from its default ones, or `None`
/// if it does not use that dependency. `turned_on` is all that the package's active features list.
///
/// `dep:name` and `name/feature` turn on an optional dependency, and `name?/feature` does not.
pub fn features_of<'a>(dependency: &'a Dependency, turned_on: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut is_used = !dependency.optional;
    let mut features: Vec<_> = dependency.features.iter().map(String::as_str).collect();
    for item in turned_on {
        is_used |= item.strip_prefix("dep:") == Some(key(dependency));
        if let Some((name, feature)) = item.split_once('/')
            && name.trim_end_matches('?') == key(dependency)
        {
            is_used |= !name.ends_with('?');
            features.push(feature);
        }
    }
    is_used.then_some(features)
}
