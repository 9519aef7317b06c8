//! Prompts that wait for their conversation to be free.

use std::collections::HashMap;

use crate::engine::context::{Scope, SharedList, Whole};
use crate::engine::parts::PromptProgress;
use crate::engine::{fresh_id, not_found};
use crate::model::*;
use crate::protocol;
use crate::replica::kept;

/// A prompt that has not been sent yet.
pub(crate) struct Prompt {
    pub text: String,
    pub options: SendOptions,
    pub message_id: Id,
    /// Present when `run` or `stream` follows the prompt.
    pub progress: Option<PromptProgress>,
    /// The inputs of a stored prompt that `options` cannot express, when the prompt is sent again.
    pub other_inputs: Vec<Json>,
}

impl Prompt {
    pub fn new(text: String, options: SendOptions, progress: Option<PromptProgress>) -> Self {
        let message_id =
            progress.as_ref().and_then(PromptProgress::earlier_message).unwrap_or_else(|| fresh_id("user"));
        Self { text, options, message_id, progress, other_inputs: Vec::new() }
    }

    pub(in crate::engine) fn input(&self) -> Vec<Json> {
        [protocol::prompt_input(&self.text, &self.options), self.other_inputs.clone()].concat()
    }
}

/// The prompts themselves, and their order, are in the snapshot.
#[derive(Default)]
pub(crate) struct Queue {
    /// By the queued prompt's id.
    unpublished: HashMap<Id, Unpublished>,
    /// The queue as its last event holds it.
    shared: SharedList<QueuedPrompt>,
}

/// What a queued prompt has that the snapshot does not show.
struct Unpublished {
    /// It is kept through a refusal, so that sending the prompt again does not show it twice.
    message_id: Id,
    /// The prompt as it was given, where that is not the visible text of its content.
    given_text: Option<String>,
    progress: Option<PromptProgress>,
}

impl Queue {
    pub fn place_of(view: &Snapshot, queued_id: &Id) -> Result<usize> {
        let place = view.queued_prompts.iter().position(|queued| queued.id == *queued_id);
        place.ok_or_else(|| not_found(format!("the queue has no prompt {queued_id}")))
    }

    /// The text that a queued prompt will be sent with.
    pub fn text_of(&self, queued: &QueuedPrompt) -> String {
        self.unpublished.get(&queued.id).and_then(|it| it.given_text.as_ref()).unwrap_or(&queued.text).clone()
    }

    pub fn push(&mut self, scope: &mut Scope<'_>, prompt: Prompt) {
        self.insert(scope, usize::MAX, fresh_id("queued-prompt"), prompt);
    }

    pub fn insert(&mut self, scope: &mut Scope<'_>, place: usize, queued_id: Id, prompt: Prompt) {
        let Prompt { text, options, message_id, progress, .. } = prompt;
        let (text, given_text) = shown(text, &options);
        self.unpublished.insert(queued_id.clone(), Unpublished { message_id, given_text, progress });
        let place = place.min(scope.view().queued_prompts.len());
        self.edit(scope, &[], Some((place, QueuedPrompt { id: queued_id, text, options: stored(options) })));
    }

    pub fn replace(&mut self, scope: &mut Scope<'_>, place: usize, text: String, options: SendOptions) {
        let id = scope.view().queued_prompts[place].id.clone();
        let (text, given_text) = shown(text, &options);
        if let Some(unpublished) = self.unpublished.get_mut(&id) {
            unpublished.given_text = given_text;
        }
        self.edit(scope, &[place], Some((place, QueuedPrompt { id, text, options: stored(options) })));
    }

    /// Takes a prompt out, with the id that it had in the queue.
    pub fn take(&mut self, scope: &mut Scope<'_>, place: usize) -> (Id, Prompt) {
        let queued = scope.view().queued_prompts[place].clone();
        self.edit(scope, &[place], None);
        let mut prompt = Prompt::new(self.text_of(&queued), queued.options.unwrap_or_default(), None);
        if let Some(unpublished) = self.unpublished.remove(&queued.id) {
            (prompt.message_id, prompt.progress) = (unpublished.message_id, unpublished.progress);
        }
        (queued.id, prompt)
    }

    /// Takes out the prompts that are followed by a progress which `leaves` picks. The others keep their places.
    pub fn remove_followed(&mut self, scope: &mut Scope<'_>, leaves: impl Fn(&PromptProgress) -> bool) {
        let left = self.unpublished.extract_if(|_, prompt| prompt.progress.as_ref().is_some_and(&leaves));
        let left: Vec<Id> = left.map(|(queued_id, _)| queued_id).collect();
        let queue = scope.view().queued_prompts.iter().enumerate();
        let places: Vec<usize> =
            queue.filter(|(_, queued)| left.contains(&queued.id)).map(|(place, _)| place).collect();
        self.edit(scope, &places, None);
    }

    pub fn clear(&mut self, scope: &mut Scope<'_>, error: &Error) {
        self.unpublished.drain().filter_map(|(_, prompt)| prompt.progress).for_each(|progress| progress.fail(error));
        let places = Vec::from_iter(0..scope.view().queued_prompts.len());
        self.edit(scope, &places, None);
    }

    /// Takes out the prompts at the ascending places `removed`, and puts one in before a place.
    fn edit(&mut self, scope: &mut Scope<'_>, removed: &[usize], added: Option<(usize, QueuedPrompt)>) {
        let queue = &scope.view().queued_prompts;
        let (place, queued_prompts) = added.map_or((0, Vec::new()), |(place, prompt)| (place, vec![prompt]));
        if removed.iter().map(|place| &queue[*place]).eq(&queued_prompts) {
            return;
        }
        let kept = kept::around(queue.len(), removed, place, queued_prompts.len());
        self.shared = self.shared.edited(queued_prompts.iter().cloned(), &kept);
        let changed = QueueChanged { queued_prompts, kept: kept::if_any(kept) };
        scope.emit_compact(
            None,
            Payload::ConversationQueueChanged(changed.into()),
            Whole::Queue(self.shared.clone()),
            0,
        );
    }
}

/// The text that the queue shows of a prompt, and the prompt itself if it is another.
fn shown(text: String, options: &SendOptions) -> (String, Option<String>) {
    let visible = protocol::visible_text(&text, options);
    let given = Some(text).filter(|text| *text != visible);
    (visible, given)
}

/// A null tier becomes its other spelling, which every language can store.
fn stored(mut options: SendOptions) -> Option<SendOptions> {
    options.service_tier = options.service_tier.map(|tier| tier.or_else(|| Some("default".into())));
    options.inputs.iter_mut().flatten().for_each(protocol::bytes_to_url);
    Some(options).filter(|options| *options != SendOptions::default())
}
