//! Refuses a crate that is used with postcard 0.7 or older. Those versions write integers with a
//! fixed width, so the same types have other bytes than a contract describes.

use cargo_metadata::{Dependency, DependencyKind};
use semver::Version;
use toml::{Table, Value};

use super::error::ProbeError;
use super::subject::{Subject, dir_of};

/// Looks at the crate and at the members of its workspace that depend on it, since a crate of
/// message types often leaves postcard to its users. A package that also has postcard 1 passes.
pub fn refuse_old(subject: &Subject, lock_file: &str) -> Result<(), ProbeError> {
    let locked = locked_versions(lock_file).unwrap_or_default();
    let mut users = vec![&subject.package];
    while let Some(user) = subject.members.iter().find(|member| {
        let mut paths = member.dependencies.iter().filter_map(|it| it.path.as_ref());
        users.iter().all(|it| it.id != member.id)
            && paths.any(|path| users.iter().any(|it| dir_of(it) == *path))
    }) {
        users.push(user);
    }
    for package in users {
        let postcards = package.dependencies.iter();
        let postcards =
            postcards.filter(|it| it.name == "postcard" && it.kind == DependencyKind::Normal);
        let old: Option<Vec<_>> = postcards.map(|it| old_version(it, &locked)).collect();
        if let Some(version) = old.and_then(|mut versions| versions.pop()) {
            return Err(ProbeError::OldPostcard { package: package.name.to_string(), version });
        }
    }
    Ok(())
}

/// Returns the version that `dependency` resolves to, such as `0.7`, if it is older than 1.
fn old_version(dependency: &Dependency, locked: &[Version]) -> Option<String> {
    if let Some(version) = locked.iter().filter(|it| dependency.req.matches(it)).max() {
        return (version.major == 0).then(|| format!("0.{}", version.minor));
    }
    let least = dependency.req.comparators.first()?;
    let is_old = least.major == 0 && !dependency.req.matches(&Version::new(1, 0, 0));
    is_old.then(|| format!("0.{}", least.minor.unwrap_or(7)))
}

fn locked_versions(lock_file: &str) -> Option<Vec<Version>> {
    let lock: Table = lock_file.parse().ok()?;
    let version = |package: &Value| {
        package.get("name").filter(|name| name.as_str() == Some("postcard"))?;
        package.get("version")?.as_str()?.parse().ok()
    };
    Some(lock.get("package")?.as_array()?.iter().filter_map(version).collect())
}
