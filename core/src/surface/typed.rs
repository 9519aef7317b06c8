//! Answers as Rust types, whose schema `schemars` derives.

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use futures_util::{FutureExt, Stream};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::answer_type::{AnswerType, unfit};
use super::handles::Conversation;
use super::requests::RunHandlers;
use super::stream::TurnStream;
use crate::model::*;

/// A finished turn whose answer is a `T`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TypedResult<T> {
    /// The answer.
    pub output: T,
    /// The turn, as [`run`](Conversation::run) gives it.
    pub turn: RunResult,
}

impl Conversation {
    /// As [`run_with`](Self::run_with), for an answer that is a `T`.
    ///
    /// A type that the model's strict output cannot express is `invalid_argument`, and nothing is sent. An answer that
    /// does not fit is `invalid_output`, with the answer as the error's `text`. A turn that is stopped before it
    /// answers is `interrupted`.
    pub async fn run_typed<T: JsonSchema + DeserializeOwned>(
        &self,
        prompt: impl IntoValue<String>,
        options: impl IntoValue<Option<TurnOptions>>,
        handlers: RunHandlers,
    ) -> Result<TypedResult<T>> {
        let (answer, options) = declare::<T>(options.into_value())?;
        typed(answer.read(self.run_with(prompt, options, handlers).await)?)
    }

    /// As [`stream_with`](Self::stream_with), for an answer that is a `T`. It fails as [`run_typed`](Self::run_typed)
    /// does: here for the type, and in [`TypedTurnStream::result`] for the answer.
    pub fn stream_typed<T: JsonSchema + DeserializeOwned>(
        &self,
        prompt: impl IntoValue<String>,
        options: impl IntoValue<Option<TurnOptions>>,
        handlers: RunHandlers,
    ) -> Result<TypedTurnStream<T>> {
        let (answer, options) = declare::<T>(options.into_value())?;
        Ok(TypedTurnStream { events: self.stream_with(prompt, options, handlers), answer, read: typed })
    }
}

/// A [`TurnStream`] whose answer is a `T`.
#[must_use = "dropping the stream interrupts its turn"]
pub struct TypedTurnStream<T> {
    events: TurnStream,
    answer: AnswerType,
    read: fn(RunResult) -> Result<TypedResult<T>>,
}

impl<T> TypedTurnStream<T> {
    /// As [`TurnStream::next`].
    pub async fn next(&mut self) -> Option<Result<Arc<Event>>> {
        self.events.next().await
    }

    /// As [`TurnStream::started`].
    pub fn started(&self) -> impl Future<Output = Result<Id>> + Send + use<T> {
        self.events.started()
    }

    /// As [`TurnStream::result`], with the answer checked.
    pub fn result(&self) -> impl Future<Output = Result<TypedResult<T>>> + Send + use<T> {
        let (answer, read) = (self.answer.clone(), self.read);
        self.events.result().map(move |result| read(answer.read(result)?))
    }
}

impl<T> Stream for TypedTurnStream<T> {
    type Item = Result<Arc<Event>>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        Pin::new(&mut self.events).poll_next(context)
    }
}

impl<T> fmt::Debug for TypedTurnStream<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("TypedTurnStream").field(&self.events).finish()
    }
}

fn declare<T: JsonSchema>(options: Option<TurnOptions>) -> Result<(AnswerType, TurnOptions)> {
    let mut options = options.unwrap_or_default();
    Ok((AnswerType::declare(Some(schemars::schema_for!(T).to_value()), &mut options)?, options))
}

fn typed<T: JsonSchema + DeserializeOwned>(turn: RunResult) -> Result<TypedResult<T>> {
    match json::decode(turn.output.clone().unwrap_or_default()) {
        Ok(output) => Ok(TypedResult { output, turn }),
        Err(cause) => {
            Err(unfit(turn, ErrorCode::InvalidOutput, format!("the answer is not a {}: {cause}", T::schema_name())))
        }
    }
}
