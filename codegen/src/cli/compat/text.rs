//! The two forms of a report for people: plain text and Markdown.
//!
//! Both group like findings, give each piece of advice once, and put what fails last.

use std::cmp::Reverse;

use itertools::Itertools;

use super::report::{Located, Report, accept_command, affected, shortened};
use crate::backend::markdown;
use crate::compat::{Finding, Severity, grouped};
use crate::diagnostic::one_line;

/// The findings of one severity.
struct Section<'r> {
    severity: Severity,
    groups: Vec<Group<'r>>,
    advice: Vec<String>,
    accept_command: Option<String>,
}

/// Findings of one rule that have the same effects.
struct Group<'r> {
    /// Each list has the findings that say the same of different paths.
    changes: Vec<Vec<&'r Located<'r>>>,
    effects: Vec<String>,
}

fn sections<'r>(report: &'r Report<'r>) -> Vec<Section<'r>> {
    let sections =
        grouped(&report.findings, |it| it.finding.severity).into_iter().map(|findings| {
            let groups =
                grouped(findings.iter().copied(), |it| (it.finding.rule, it.against, it.effects()));
            let groups = groups.into_iter().map(|group| Group {
                effects: [affected(&group), group[0].effects()].concat(),
                changes: grouped(group, |it| &it.finding.message),
            });
            let advice =
                grouped(findings.iter().filter(|it| it.finding.fix.is_some()), |it| it.finding.fix)
                    .into_iter()
                    .map(|all| {
                        let mut rules = all.iter().map(|it| it.finding.rule.terms().name).unique();
                        format!("{}: {}", rules.join(", "), all[0].finding.fix.unwrap_or_default())
                    });
            Section {
                severity: findings[0].finding.severity,
                groups: groups.collect(),
                advice: advice.collect(),
                accept_command: accept_command(&findings),
            }
        });
    let mut sections: Vec<_> = sections.collect();
    sections.sort_by_key(|section| Reverse(section.severity));
    sections
}

pub fn plain(report: &Report<'_>) -> String {
    const WIDTH: usize = 100;
    let mut lines = Vec::<String>::new();
    for section in sections(report) {
        for Group { changes, effects } in &section.groups {
            for alike in changes {
                let Located {
                    finding: Finding { rule, path, message, .. },
                    against,
                    file,
                    line,
                    ..
                } = alike[0];
                lines.push(format!(
                    "{}[{}] {path}: {}",
                    section.severity.name(),
                    rule.terms().name,
                    shortened(message)
                ));
                lines.push(format!("  --> {file}:{line}, against {against}"));
                for (position, other) in alike[1..].iter().enumerate() {
                    let path = &other.finding.path;
                    match lines
                        .last_mut()
                        .filter(|last| position > 0 && last.len() + path.len() < WIDTH)
                    {
                        Some(last) => *last += &format!(", {path}"),
                        None => lines.push(format!("  also at {path}")),
                    }
                }
                lines.extend(first_witness(alike).iter().map(|line| format!("  {line}")));
            }
            lines.extend(effects.iter().map(|line| format!("  {line}")));
            lines.push(String::new());
        }
        lines.extend(section.advice.iter().map(|advice| format!("help for {advice}")));
        lines.extend(section.accept_command.iter().map(|command| format!("to accept: {command}")));
        lines.extend((!section.advice.is_empty()).then(String::new));
    }
    lines.iter().map(|line| one_line(line) + "\n").collect()
}

pub fn markdown(report: &Report<'_>) -> String {
    let mut blocks = vec!["## Contract changes".to_owned()];
    blocks.extend(report.findings.is_empty().then(|| "No changes.".into()));
    for section in sections(report) {
        let name = section.severity.name();
        blocks.push(format!(
            "### {}{} ({})",
            name[..1].to_uppercase(),
            &name[1..],
            report.count(section.severity)
        ));
        let mut items = Vec::new();
        for Group { changes, effects } in &section.groups {
            let Located { finding, against, .. } = changes[0][0];
            items.push(format!(
                "- **{}**, against {}",
                finding.rule.terms().name,
                markdown::code(against)
            ));
            for alike in changes {
                let paths: Vec<_> =
                    alike.iter().map(|it| markdown::code(&it.finding.path)).collect();
                items.push(format!(
                    "  - {}: {}",
                    paths.join(", "),
                    inline(&shortened(&alike[0].finding.message))
                ));
                items.extend(
                    first_witness(alike).iter().map(|line| format!("    - {}", inline(line))),
                );
            }
            items.extend(effects.iter().map(|line| format!("  - {}", inline(line))));
        }
        blocks.push(items.join("\n"));
        blocks.extend(section.advice.iter().map(|advice| format!("Help for {}.", inline(advice))));
        blocks.extend(
            section
                .accept_command
                .iter()
                .map(|command| format!("To accept: {}", markdown::code(command))),
        );
    }
    if !report.warnings.is_empty() {
        let items: Vec<_> = report
            .warnings
            .iter()
            .map(|it| format!("- **{}**: {}", it.rule, inline(&it.message)))
            .collect();
        blocks.extend([format!("### Warnings ({})", items.len()), items.join("\n")]);
    }
    blocks.join("\n\n") + "\n"
}

fn first_witness(alike: &[&Located<'_>]) -> Vec<String> {
    alike.iter().map(|it| it.witness()).find(|lines| !lines.is_empty()).unwrap_or_default()
}

/// Markdown that shows a line of the plain report. Text in backticks becomes code.
fn inline(line: &str) -> String {
    let pieces: Vec<_> = line.trim().split('`').collect();
    if pieces.len().is_multiple_of(2) || pieces[1..pieces.len().max(2) - 1].contains(&"") {
        return markdown::text(line);
    }
    let mut out = String::new();
    for (position, piece) in pieces.into_iter().enumerate() {
        if position.is_multiple_of(2) {
            markdown::push_text(&mut out, piece)
        } else {
            out += &markdown::code(piece)
        }
    }
    out
}
