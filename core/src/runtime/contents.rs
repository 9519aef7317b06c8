//! What `readContent` keeps between calls, so that a content is fetched or searched for once and not for each chunk.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::model::*;
use crate::protocol::Referrer;

/// The most that is kept of contents that were read in part. The latest one is kept whatever its size.
const MAX_OPEN_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(crate) struct Contents {
    /// Oldest first.
    open: VecDeque<Content>,
    pub index: InlineIndex,
}

#[derive(Clone)]
pub(crate) struct Content {
    pub conversation: Id,
    pub id: String,
    /// The message that holds it, or refers to it.
    pub message: Id,
    pub text: Arc<String>,
}

impl Contents {
    pub fn take(&mut self, conversation: &Id, id: &str) -> Option<Content> {
        self.open.remove(self.open.iter().position(|open| open.conversation == *conversation && open.id == id)?)
    }

    pub fn keep(&mut self, content: Content) {
        self.open.push_back(content);
        while self.open.len() > 1 && self.open.iter().map(|open| open.text.len()).sum::<usize>() > MAX_OPEN_BYTES {
            self.open.pop_front();
        }
    }
}

/// The ids of the images and diffs in each part of the conversation that was searched last.
#[derive(Default)]
pub(crate) struct InlineIndex {
    conversation: Id,
    by_part: HashMap<(Id, usize), Vec<String>>,
}

impl InlineIndex {
    /// Finds an image or a diff that the messages hold in full.
    pub fn find(&mut self, conversation: &Id, messages: &[Arc<Message>], id: &str) -> Option<Content> {
        if self.conversation == *conversation
            && let Some(found) = self.search(messages, id)
        {
            return Some(found);
        }
        // A part can change after it was indexed.
        *self = Self { conversation: conversation.clone(), by_part: HashMap::new() };
        self.search(messages, id)
    }

    fn search(&mut self, messages: &[Arc<Message>], id: &str) -> Option<Content> {
        for message in messages.iter().rev() {
            for (place, part) in message.parts.iter().enumerate() {
                let key = (message.id.clone(), place);
                let may_hold = matches!(part, Part::Attachment(_) | Part::Media(_) | Part::Tool(_));
                if !may_hold || self.by_part.get(&key).is_some_and(|ids| ids.iter().all(|other| other != id)) {
                    continue;
                }
                let (mut ids, mut found) = (Vec::new(), None);
                let take = |other: &str, text| {
                    ids.push(other.to_owned());
                    found = found.take().or((other == id).then_some(text));
                };
                Referrer { conversation: &self.conversation, take }.replace_images_and_diffs(&mut part.clone());
                self.by_part.insert(key, ids);
                if let Some(text) = found {
                    let (conversation, message) = (self.conversation.clone(), message.id.clone());
                    return Some(Content { conversation, id: id.into(), message, text: text.into() });
                }
            }
        }
        None
    }
}
