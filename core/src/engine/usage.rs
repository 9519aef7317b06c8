//! Token usage, of the conversation and of each turn.

use super::Engine;
use crate::model::*;

/// The conversation's token totals when a turn began.
#[derive(Default, Clone, Copy)]
pub(super) enum Baseline {
    #[default]
    Unknown,
    /// The server has not told the totals, as after a fork or a revert. The turn's first report will imply them.
    Awaited,
    /// Implied by a report that came before any output, which a failed request's repeat of the old totals does too.
    Doubtful(TokenUsage),
    Known(TokenUsage),
}

impl Engine {
    pub(super) fn on_token_usage(&mut self, id: &Id, turn: &Id, params: &Json) {
        let usage = &params["tokenUsage"];
        let read = |key: &str| json::decode::<TokenUsage>(usage[key].clone());
        let (Ok(total), Ok(last)) = (read("total"), read("last")) else {
            return self.malformed("thread/tokenUsage/updated");
        };
        let window = usage["modelContextWindow"].as_i64();
        let share = |window: i64| (last.total_tokens as f64 / window as f64 * 100.0).clamp(0.0, 100.0);
        let context_usage = Some(ContextUsage {
            total_tokens: total.total_tokens,
            input_tokens: total.input_tokens,
            cached_input_tokens: total.cached_input_tokens,
            output_tokens: total.output_tokens,
            reasoning_output_tokens: total.reasoning_output_tokens,
            last_total_tokens: last.total_tokens,
            model_context_window: window,
            used_percent: window.filter(|window| *window > 0).map(share),
        });
        self.emit_in_turn(
            id,
            turn,
            Payload::ConversationContextUsageChanged(ContextUsageChanged { context_usage }.into()),
        );

        self.thread(id).token_totals = Some(total);
        let has_output = self.has_output(id, turn);
        let (observed_start, execution) = match self.open_turn(id, turn) {
            Some(open) => {
                let before = match open.baseline {
                    Baseline::Unknown => None,
                    Baseline::Awaited => growth(last, total),
                    Baseline::Doubtful(before) | Baseline::Known(before) => Some(before),
                };
                let execution = before.and_then(|before| growth(before, total));
                open.baseline = match (before.filter(|_| execution.is_some()), open.baseline) {
                    (None, _) => Baseline::Unknown,
                    (Some(before), Baseline::Awaited) if !has_output => Baseline::Doubtful(before),
                    (Some(before), _) => Baseline::Known(before),
                };
                (open.observed_start, execution.filter(|_| matches!(open.baseline, Baseline::Known(_))))
            }
            // A resume repeats the last turn's totals, which must not erase what was measured live.
            None => {
                let held = self.state(id).turn(turn).and_then(|turn| turn.execution_usage.as_ref());
                held.map_or((false, None), |held| (held.observed_start, held.execution))
            }
        };
        let usage = ExecutionUsage { observed_start, last, total, execution, model: None };
        self.emit_in_turn(id, turn, Payload::ConversationExecutionUsageChanged(ExecutionUsageChanged { usage }.into()));
    }

    /// A request has failed, so a doubtful report was the repeat, and gave the totals from before the turn.
    pub(super) fn doubt_baseline(&mut self, id: &Id, turn: &Id) {
        let totals = self.thread(id).token_totals;
        if let Some(open) = self.open_turn(id, turn).filter(|open| matches!(open.baseline, Baseline::Doubtful(_))) {
            open.baseline = totals.map_or(Baseline::Unknown, Baseline::Known);
        }
    }
}

/// `None` when a counter fell.
fn growth(from: TokenUsage, to: TokenUsage) -> Option<TokenUsage> {
    let grown = |from: i64, to: i64| to.checked_sub(from).filter(|grown| *grown >= 0);
    let cache_writes = to.cache_write_input_tokens;
    Some(TokenUsage {
        total_tokens: grown(from.total_tokens, to.total_tokens)?,
        input_tokens: grown(from.input_tokens, to.input_tokens)?,
        cached_input_tokens: grown(from.cached_input_tokens, to.cached_input_tokens)?,
        cache_write_input_tokens: cache_writes.and_then(|to| grown(from.cache_write_input_tokens.unwrap_or(0), to)),
        output_tokens: grown(from.output_tokens, to.output_tokens)?,
        reasoning_output_tokens: grown(from.reasoning_output_tokens, to.reasoning_output_tokens)?,
    })
}
