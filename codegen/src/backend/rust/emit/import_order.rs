//! Sorting imports as rustfmt does in the 2024 edition.

use syn::{File, Item, ItemUse, UseTree, Visibility};

/// The groups of `use` items, in the order in which they are printed, with a blank line between
/// them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ImportGroup {
    Library,
    Crate,
    Export,
}

impl ImportGroup {
    pub fn of(item: &ItemUse) -> Self {
        match &item.tree {
            _ if matches!(item.vis, Visibility::Public(_)) => Self::Export,
            UseTree::Path(path) if path.ident == "crate" || path.ident == "super" => Self::Crate,
            _ => Self::Library,
        }
    }
}

pub fn sort(file: &mut File) {
    for item in &mut file.items {
        if let Item::Use(item) = item {
            sort_lists(&mut item.tree);
        }
    }
    for run in file.items.chunk_by_mut(|a, b| matches!((a, b), (Item::Use(_), Item::Use(_)))) {
        run.sort_by_cached_key(|item| match item {
            Item::Use(item) => Some((ImportGroup::of(item), key(&item.tree))),
            _ => None,
        });
    }
}

fn sort_lists(tree: &mut UseTree) {
    match tree {
        UseTree::Path(path) => sort_lists(&mut path.tree),
        UseTree::Group(list) => {
            let mut trees: Vec<_> = std::mem::take(&mut list.items).into_iter().collect();
            trees.sort_by_cached_key(key);
            list.items.extend(trees);
        }
        _ => {}
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Segment {
    OwnModule,
    Parent,
    Name(Vec<Chunk>),
    List,
}

/// A piece of an imported name, for sorting. Numbers compare by value, so `V2` comes before `V10`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Chunk {
    Underscore,
    Number { digits: usize, text: String },
    Letters(String),
}

fn key(mut tree: &UseTree) -> Vec<Segment> {
    let mut segments = Vec::new();
    while let UseTree::Path(path) = tree {
        segments.push(segment(&path.ident));
        tree = &path.tree;
    }
    segments.push(match tree {
        UseTree::Name(name) => segment(&name.ident),
        UseTree::Rename(rename) => segment(&rename.ident),
        _ => Segment::List,
    });
    segments
}

fn segment(name: &syn::Ident) -> Segment {
    if name == "self" {
        return Segment::OwnModule;
    } else if name == "super" {
        return Segment::Parent;
    }
    let name: Vec<char> = name.to_string().trim_start_matches("r#").chars().collect();
    let runs = name.chunk_by(|a, b| {
        (a.is_ascii_digit() && b.is_ascii_digit()) || (a.is_alphabetic() && b.is_alphabetic())
    });
    let chunks = runs.map(|run| match (run[0], String::from_iter(run)) {
        ('_', _) => Chunk::Underscore,
        ('0'..='9', text) => Chunk::Number { digits: text.trim_start_matches('0').len(), text },
        (_, text) => Chunk::Letters(text),
    });
    Segment::Name(chunks.collect())
}
