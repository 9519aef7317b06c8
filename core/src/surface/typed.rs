//! Answers as Rust types, whose schema `schemars` derives.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::answer_type::{AnswerType, unfit};
use super::handles::Conversation;
use super::requests::RunHandlers;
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
