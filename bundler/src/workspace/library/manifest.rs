//! A three-way merge of the library's `Cargo.toml`, key by key. The user's layout and comments stay.

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

/// `None` if the user's does not parse.
pub fn merged(old: &str, users: &str, new: &str) -> Option<String> {
    let parse = |text: &str| text.parse::<DocumentMut>().ok();
    let mut users = parse(users)?;
    merge_tables(&*parse(old)?, &mut *users, &*parse(new)?);
    Some(users.to_string())
}

fn merge_tables(old: &dyn TableLike, users: &mut dyn TableLike, new: &dyn TableLike) {
    for (key, was) in old.iter() {
        if !new.contains_key(key) && users.get(key).is_some_and(|it| is_same(it, was)) {
            users.remove(key);
        }
    }
    for (name, item) in new.iter() {
        let was = old.get(name);
        match users.get_mut(name) {
            Some(own) => merge_items(was, own, item),
            // The user has deleted it, and the release has nothing new to say.
            None if was.is_some_and(|was| is_same(was, item)) => {}
            None => {
                // The key carries the comment above it.
                let key = new.key(name).cloned().unwrap_or_else(|| name.into());
                users.entry_format(&key).or_insert(item.clone());
            }
        }
    }
}

/// Where both have changed a value, the user's stays; a list gains the release's new entries.
fn merge_items(old: Option<&Item>, users: &mut Item, new: &Item) {
    if let (Some(users), Some(new)) = (users.as_table_like_mut(), new.as_table_like()) {
        let empty = Table::new();
        let old = old.and_then(Item::as_table_like).unwrap_or(&empty);
        merge_tables(old, users, new);
    } else if old.is_some_and(|old| is_same(old, users)) {
        if !is_same(users, new) {
            *users = new.clone();
        }
    } else if let (Some(users), Some(new)) = (users.as_array_mut(), new.as_array()) {
        let old: Vec<_> = old.and_then(Item::as_array).into_iter().flatten().collect();
        let has =
            |list: &[&Value], entry: &Value| list.iter().any(|it| meaning(it) == meaning(entry));
        let new: Vec<_> = new.iter().collect();
        users.retain(|entry| !has(&old, entry) || has(&new, entry));
        for entry in new {
            if !has(&old, entry) && !has(&users.iter().collect::<Vec<_>>(), entry) {
                users.push(entry.clone());
            }
        }
    }
}

fn is_same(one: &Item, other: &Item) -> bool {
    let of = |item: &Item| item.clone().into_value().ok().as_ref().and_then(meaning);
    of(one) == of(other)
}

/// Without spacing, comments and the choice of quotes.
fn meaning(value: &Value) -> Option<serde_json::Value> {
    use serde::de::{Deserialize, IntoDeserializer};
    serde_json::Value::deserialize(value.clone().into_deserializer()).ok()
}
