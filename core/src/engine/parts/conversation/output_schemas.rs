//! The `outputSchema` of each prompt that had one. The server does not store it, and `retryTurn` has to send it again.

use std::collections::HashMap;
use std::sync::Arc;

use crate::model::*;

#[derive(Default)]
pub(crate) struct OutputSchemas {
    by_message: HashMap<Id, Arc<Json>>,
    /// Prompts in a row usually have the same schema, and then share one copy.
    latest: Option<Arc<Json>>,
}

impl OutputSchemas {
    pub fn add(&mut self, message_id: &Id, schema: &Json) {
        self.latest.take_if(|latest| **latest != *schema);
        let shared = self.latest.get_or_insert_with(|| Arc::new(schema.clone()));
        self.by_message.insert(message_id.clone(), shared.clone());
    }

    pub fn get(&self, message_id: &Id) -> Option<&Json> {
        self.by_message.get(message_id).map(|schema| &**schema)
    }
}
