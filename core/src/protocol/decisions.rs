//! The decisions that the server offers for an approval, and our reply with one of them.

use super::approvals::{ApprovalParams, WantedEntry};
use super::read::view;
use super::rpc::Reply;
use super::server_requests::{Ask, ServerRequest};
use super::values::{filled, text_of, without_nulls};
use crate::model::*;

incoming! {
    /// A listed decision that also saves a rule. It has one of these members.
    struct RuleDecision {
        accept_with_execpolicy_amendment: PrefixAmendment,
        apply_network_policy_amendment: HostAmendment,
    }

    #[derive(serde::Serialize)]
    struct PrefixAmendment {
        execpolicy_amendment as "execpolicy_amendment": Vec<String>,
    }

    #[derive(serde::Serialize)]
    struct HostAmendment {
        network_policy_amendment as "network_policy_amendment": HostRule,
    }

    #[derive(serde::Serialize)]
    struct HostRule {
        host: String,
        action: String,
    }
}

outgoing! {
    struct DecisionReply {
        decision: &'static str,
    }

    struct RuleReply {
        decision: NewRule,
    }

    struct NewRule {
        accept_with_execpolicy_amendment?: PrefixAmendment,
        apply_network_policy_amendment?: HostAmendment,
    }

    struct LegacyDenial {
        decision: Denied,
    }

    struct Denied {
        denied: Rejection,
    }

    struct Rejection {
        rejection: &'static str,
    }

    struct PermissionsReply {
        permissions: JsonObject,
        scope: &'static str,
    }
}

impl ApprovalParams {
    /// Whether the server lists one of these decisions; `None` if it lists none at all.
    pub(super) fn offers(&self, wanted: &[&str]) -> Option<bool> {
        Some(self.available_decisions.as_ref()?.iter().any(|one| wanted.contains(&text_of(one))))
    }

    /// The rules that an answer can save.
    pub(super) fn rules(&self) -> Vec<ApprovalRule> {
        let (mut prefixes, mut hosts) = (Vec::new(), Vec::new());
        for offered in self.available_decisions.iter().flatten().map(view::<RuleDecision>) {
            prefixes.push(offered.accept_with_execpolicy_amendment.execpolicy_amendment);
            hosts.push(offered.apply_network_policy_amendment.network_policy_amendment);
        }
        // A list of decisions is the last word on what may be allowed. It leaves out the denials that the server takes.
        let has_list = self.available_decisions.is_some();
        prefixes.extend((!has_list).then(|| self.proposed_execpolicy_amendment.clone()));
        let proposed = self.proposed_network_policy_amendments.iter();
        hosts.extend(proposed.filter(|rule| !has_list || rule.action == "deny").cloned());

        let prefixes = prefixes.into_iter().filter(|prefix| !prefix.is_empty()).map(|prefix| ApprovalRule {
            decision: ApprovalDecision::Approve,
            command_prefix: Some(prefix),
            host: None,
        });
        let mut rules: Vec<ApprovalRule> = prefixes.chain(hosts.into_iter().filter_map(HostRule::into_model)).collect();
        // An answer names its rule by its decision, so each decision keeps only its first.
        rules.sort_by_key(|rule| rule.decision == ApprovalDecision::Deny);
        rules.dedup_by_key(|rule| rule.decision);
        rules
    }
}

impl HostRule {
    fn into_model(self) -> Option<ApprovalRule> {
        let decision = match &*self.action {
            "allow" => ApprovalDecision::Approve,
            "deny" => ApprovalDecision::Deny,
            _ => return None,
        };
        Some(ApprovalRule { decision, command_prefix: None, host: Some(filled(self.host)?) })
    }
}

impl From<ApprovalRule> for NewRule {
    fn from(ApprovalRule { decision, command_prefix, host }: ApprovalRule) -> Self {
        let action = if decision == ApprovalDecision::Approve { "allow" } else { "deny" }.to_owned();
        Self {
            accept_with_execpolicy_amendment: command_prefix
                .map(|words| PrefixAmendment { execpolicy_amendment: words }),
            apply_network_policy_amendment: host
                .map(|host| HostAmendment { network_policy_amendment: HostRule { host, action } }),
        }
    }
}

impl ServerRequest {
    /// The result with which to answer a request for approval. The options have been checked against it.
    pub fn approval_reply(&self, decision: ApprovalDecision, scope: ApprovalScope, options: &ApprovalOptions) -> Reply {
        let granted = (decision == ApprovalDecision::Approve).then_some(scope);
        let stops = options.stop_turn == Some(true);
        let decision = match &self.ask {
            Some(Ask::PermissionsApproval(params)) => {
                let permissions = granted.map(|_| grant(&params.permissions, options.permissions.as_deref()));
                let scope = if granted == Some(ApprovalScope::Session) { "session" } else { "turn" };
                return Reply::new(PermissionsReply { permissions: permissions.unwrap_or_default(), scope });
            }
            Some(Ask::CommandApproval(params) | Ask::FileChangeApproval(params)) => {
                let rules = if options.save_rule == Some(true) { params.rules() } else { Vec::new() };
                if let Some(rule) = rules.into_iter().find(|rule| rule.decision == decision) {
                    return Reply::new(RuleReply { decision: rule.into() });
                }
                match granted {
                    None if stops => "cancel",
                    None => "decline",
                    Some(ApprovalScope::Once) => "accept",
                    Some(ApprovalScope::Session) => "acceptForSession",
                }
            }
            // The legacy requests have other words.
            _ => match granted {
                None if stops => "abort",
                None => {
                    let denied = Rejection { rejection: "The user denied this request." };
                    return Reply::new(LegacyDenial { decision: Denied { denied } });
                }
                Some(ApprovalScope::Once) => "approved",
                Some(ApprovalScope::Session) => "approved_for_session",
            },
        };
        Reply::new(DecisionReply { decision })
    }
}

/// The permissions that were asked for, less those that are not among the `chosen`.
fn grant(asked: &Json, chosen: Option<&[RequestedPermission]>) -> JsonObject {
    let mut granted = without_nulls(asked.clone());
    let Some(chosen) = chosen else { return granted };
    let has_network = chosen.iter().any(|one| matches!(one, RequestedPermission::Network(_)));
    granted.retain(|key, _| key == "fileSystem" || (key == "network" && has_network));
    // An entry that denies access limits the others, so leaving it out would grant more.
    let stays = |one: FilesystemPermission| {
        one.access == FileAccess::Deny || chosen.contains(&RequestedPermission::Filesystem(one))
    };
    for (key, list) in granted.get_mut("fileSystem").and_then(Json::as_object_mut).into_iter().flatten() {
        let Some(list) = list.as_array_mut() else { continue };
        list.retain(|one| match key.as_str() {
            "read" => stays(FilesystemPermission { access: FileAccess::Read, path: text_of(one).into() }),
            "write" => stays(FilesystemPermission { access: FileAccess::Write, path: text_of(one).into() }),
            _ => stays(view::<WantedEntry>(one).permission()),
        });
    }
    granted
}
