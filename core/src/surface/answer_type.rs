//! A turn's answer as a type that the host declared, in any language.

use crate::model::*;
use crate::protocol::{Optional, drop_absent, strict_schema};

/// The JSON Schema that the host's library derived from the type, if the host gave one.
#[derive(Clone)]
pub(crate) struct AnswerType(Option<Json>);

impl AnswerType {
    /// Makes the options ask the model for the type's strict form.
    pub fn declare(schema: Option<Json>, options: &mut TurnOptions) -> Result<Self> {
        if let Some(schema) = &schema {
            if options.output_schema.is_some() {
                return Err(Error::invalid("give the type of the answer or `outputSchema`, not both"));
            }
            options.output_schema = Some(strict_schema(schema, Optional::Nullable)?);
        }
        Ok(Self(schema))
    }

    /// Leaves in `output` what the type can check. A typed turn that has no answer is an error.
    pub fn read(&self, result: Result<RunResult>) -> Result<RunResult> {
        let Some(schema) = &self.0 else { return result };
        let mut result = result?;
        let Some(output) = &mut result.output else {
            return Err(unfit(
                result,
                ErrorCode::Interrupted,
                "the turn was interrupted before it gave its answer".into(),
            ));
        };
        drop_absent(schema, output);
        Ok(result)
    }
}

/// The error of a turn that ended without the answer that was asked for.
pub(super) fn unfit(result: RunResult, code: ErrorCode, message: String) -> Error {
    Error {
        turn_id: Some(result.turn_id),
        usage: result.usage.map(Box::new),
        total_usage: result.total_usage.map(Box::new),
        messages: Some(result.messages),
        text: Some(result.text.into()),
        ..Error::new(code, message)
    }
}
