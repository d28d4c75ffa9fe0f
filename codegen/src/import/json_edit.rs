//! Helpers to read and edit JSON while keeping the order of its keys and the digits of its numbers.

use crate::json::{Json, Node, Text};

#[derive(Clone, Default)]
pub struct Object(Vec<(Text, Node)>);

impl Object {
    /// Copies the members of `json`. The result is empty if `json` is not an object.
    pub fn of(json: Option<&Json>) -> Self {
        match json {
            Some(Json::Object(members)) => Self(members.clone()),
            _ => Self::default(),
        }
    }

    /// Like [`Self::of`], for an item whose short form is just the string at its `key`.
    pub fn of_either_form(json: Option<&Json>, key: &str) -> Self {
        match json {
            Some(short @ Json::String(_)) => Self::from_iter([(key, short.clone())]),
            _ => Self::of(json),
        }
    }

    /// The value of `key`, if there is no other key.
    pub fn only(&self, key: &str) -> Option<&Json> {
        let [(name, node)] = &self.0[..] else { return None };
        (name.value == key).then_some(&node.value)
    }

    pub fn get(&self, key: &str) -> Option<&Json> {
        self.0.iter().find(|(name, _)| name.value == key).map(|(_, node)| &node.value)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Edits the object at `key`. It is created if `edit` fills it, and removed if `edit` empties
    /// it.
    pub fn edit(&mut self, key: &str, edit: impl FnOnce(&mut Self)) {
        let mut inner = Self::of(self.get(key));
        let was_empty = inner.is_empty();
        edit(&mut inner);
        if !inner.is_empty() {
            self.set(key, inner);
        } else if !was_empty {
            self.remove(&[key]);
        }
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = (&str, &mut Json)> {
        self.0.iter_mut().map(|(name, node)| (&*name.value, &mut node.value))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(name, _)| name.value == key)
    }

    /// Sets `key`. An existing key keeps its position. A new key goes before the first key that is
    /// in `followers`, or else last.
    pub fn set_before(&mut self, followers: &[&str], key: &str, value: impl Into<Json>) {
        let value = Node::from(value.into());
        if let Some((_, old)) = self.0.iter_mut().find(|(name, _)| name.value == key) {
            *old = value;
        } else {
            let at = self.0.iter().position(|(name, _)| followers.contains(&&*name.value));
            self.0.insert(at.unwrap_or(self.0.len()), (key.to_owned().into(), value));
        }
    }

    pub fn set(&mut self, key: &str, value: impl Into<Json>) {
        self.set_before(&[], key, value);
    }

    /// Like [`Self::set_before`], but does nothing if `key` is already set or `value` is `None`.
    pub fn fill_before(&mut self, followers: &[&str], key: &str, value: Option<impl Into<Json>>) {
        if let Some(value) = value.filter(|_| !self.has(key)) {
            self.set_before(followers, key, value);
        }
    }

    pub fn fill(&mut self, key: &str, value: Option<impl Into<Json>>) {
        self.fill_before(&[], key, value);
    }

    pub fn remove(&mut self, keys: &[&str]) {
        self.0.retain(|(name, _)| !keys.contains(&&*name.value));
    }
}

impl<K: Into<String>> FromIterator<(K, Json)> for Object {
    fn from_iter<I: IntoIterator<Item = (K, Json)>>(members: I) -> Self {
        Self(members.into_iter().map(|(key, value)| (key.into().into(), value.into())).collect())
    }
}

impl From<Object> for Json {
    fn from(object: Object) -> Self {
        Self::Object(object.0)
    }
}

impl From<Vec<Json>> for Json {
    fn from(items: Vec<Json>) -> Self {
        Self::Array(items.into_iter().map(Node::from).collect())
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

pub fn number(number: impl ToString) -> Json {
    Json::Number(number.to_string())
}

pub fn get<'j>(json: &'j Json, key: &str) -> Option<&'j Json> {
    json.get(key).map(|node| &node.value)
}

pub fn as_text(json: &Json) -> Option<&str> {
    if let Json::String(text) = json { Some(text) } else { None }
}

pub fn text<'j>(json: &'j Json, key: &str) -> Option<&'j str> {
    as_text(get(json, key)?)
}

pub fn whole_number(json: &Json) -> Option<i128> {
    if let Json::Number(digits) = json { digits.parse().ok() } else { None }
}

/// Returns the items of the array at `key`, or nothing if there is no array there.
pub fn items<'j>(json: &'j Json, key: &str) -> Vec<&'j Json> {
    let Some(Json::Array(items)) = get(json, key) else { return Vec::new() };
    items.iter().map(|item| &item.value).collect()
}

/// Returns the members of the object at `key`, or nothing if there is no object there.
pub fn members<'j>(json: &'j Json, key: &str) -> Vec<(&'j str, &'j Json)> {
    let Some(Json::Object(members)) = get(json, key) else { return Vec::new() };
    members.iter().map(|(name, value)| (&*name.value, &value.value)).collect()
}
