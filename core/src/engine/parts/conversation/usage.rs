//! Token usage, of the conversation and of each turn.

use crate::engine::context::Scope;
use crate::engine::parts::transcript::has_output;
use crate::model::*;

#[derive(Default)]
pub(crate) struct Usage {
    /// The conversation's totals, if the server has told them since they last changed.
    totals: Option<TokenUsage>,
}

/// How an open turn's own usage is worked out.
#[derive(Default)]
pub(crate) struct TurnUsage {
    observed_start: bool,
    baseline: Baseline,
}

/// The conversation's token totals when a turn began.
#[derive(Default, Clone, Copy)]
enum Baseline {
    #[default]
    Unknown,
    /// The server has not told the totals, as after a fork or a revert. The turn's first report will imply them.
    Awaited,
    /// Implied by a report that came before any output, which a failed request's repeat of the old totals does too.
    Doubtful(TokenUsage),
    Known(TokenUsage),
}

impl TurnUsage {
    /// With two turns open, the totals cannot be told apart.
    pub fn overlap(&mut self) {
        self.baseline = Baseline::Unknown;
    }

    /// What the turn has used so far, given a report of the latest request and the totals.
    fn advance(&mut self, last: TokenUsage, total: TokenUsage, has_output: bool) -> Option<TokenUsage> {
        let before = match self.baseline {
            Baseline::Unknown => None,
            Baseline::Awaited => growth(last, total),
            Baseline::Doubtful(before) | Baseline::Known(before) => Some(before),
        };
        let execution = before.and_then(|before| growth(before, total));
        self.baseline = match (before.filter(|_| execution.is_some()), self.baseline) {
            (None, _) => Baseline::Unknown,
            (Some(before), Baseline::Awaited) if !has_output => Baseline::Doubtful(before),
            (Some(before), _) => Baseline::Known(before),
        };
        execution.filter(|_| matches!(self.baseline, Baseline::Known(_)))
    }
}

impl Usage {
    pub fn start_from_zero(&mut self) {
        self.totals = Some(TokenUsage::default());
    }

    pub fn forget_totals(&mut self) {
        self.totals = None;
    }

    pub fn begin_turn(&self, observed_start: bool, is_alone: bool) -> TurnUsage {
        let known = self.totals.map_or(Baseline::Awaited, Baseline::Known);
        TurnUsage { observed_start, baseline: if observed_start && is_alone { known } else { Baseline::Unknown } }
    }

    /// A request to the model has failed, so a doubtful report was the repeat, and gave the totals from before the turn.
    pub fn note_failed_request(&self, turn: &mut TurnUsage) {
        if matches!(turn.baseline, Baseline::Doubtful(_)) {
            turn.baseline = self.totals.map_or(Baseline::Unknown, Baseline::Known);
        }
    }

    /// `open` is absent for a turn that has ended.
    pub fn on_report(
        &mut self,
        scope: &mut Scope<'_>,
        turn: &Id,
        open: Option<&mut TurnUsage>,
        total: TokenUsage,
        last: TokenUsage,
        window: Option<i64>,
    ) {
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
        scope
            .emit_in_turn(turn, Payload::ConversationContextUsageChanged(ContextUsageChanged { context_usage }.into()));

        self.totals = Some(total);
        let (observed_start, execution) = match open {
            Some(open) => (open.observed_start, open.advance(last, total, has_output(scope.state(), turn))),
            // A resume repeats the last turn's totals, which must not erase what was measured live.
            None => {
                let held = scope.state().turn(turn).and_then(|turn| turn.execution_usage.as_ref());
                held.map_or((false, None), |held| (held.observed_start, held.execution))
            }
        };
        let usage = ExecutionUsage { observed_start, last, total, execution, model: None };
        scope.emit_in_turn(turn, Payload::ConversationExecutionUsageChanged(ExecutionUsageChanged { usage }.into()));
    }
}

/// `None` when a counter fell.
pub(crate) fn growth(from: TokenUsage, to: TokenUsage) -> Option<TokenUsage> {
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
