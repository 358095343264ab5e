//! The bundler's memory between runs, for work that depends on nothing but its question.

use super::cache::{self, Key};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::hash::Hash;
use std::rc::Rc;

/// A table of answers. It is saved when dropped, without those that this run did not ask for.
pub struct Memo<T: Serialize> {
    topic: &'static str,
    table: Key,
    stored: FxHashMap<Key, T>,
    asked: FxHashMap<Key, Rc<T>>,
    has_new_answers: bool,
}

impl<T: Serialize + DeserializeOwned> Memo<T> {
    pub(super) fn open(topic: &'static str, subject: &impl Hash) -> Self {
        let table = cache::key(subject);
        Self {
            topic,
            table,
            stored: cache::load(topic, table).unwrap_or_default(),
            asked: FxHashMap::default(),
            has_new_answers: false,
        }
    }

    /// What `answer` gave for an equal `question`, or gives now. Errors are not remembered.
    pub fn recall<E>(
        &mut self,
        question: &(impl Hash + ?Sized),
        answer: impl FnOnce() -> Result<T, E>,
    ) -> Result<Rc<T>, E> {
        let key = cache::key(question);
        if let Some(known) = self.asked.get(&key) {
            return Ok(known.clone());
        }
        let value = match self.stored.remove(&key) {
            Some(value) => value,
            None => answer().inspect(|_| self.has_new_answers = true)?,
        };
        Ok(self.asked.entry(key).or_insert(Rc::new(value)).clone())
    }
}

impl<T: Serialize> Drop for Memo<T> {
    fn drop(&mut self) {
        if self.has_new_answers {
            let answers = self.asked.iter().map(|(&key, value)| (key, &**value));
            cache::store(
                self.topic,
                self.table,
                &answers.collect::<FxHashMap<_, _>>(),
            );
        }
    }
}
