//! The account: sign-in and rate limits.

use std::collections::BTreeMap;

records! {
    /// Who is signed in. Signed out reads as `loaded`, with no account and `requiresOpenaiAuth` true.
    #[derive(Default)]
    pub struct Authentication {
        /// Whether the account has been read.
        status: CatalogStatus,
        /// The account, if any.
        account: Option<Account>,
        /// Whether the model provider needs an account.
        requires_openai_auth: Option<bool>,
        /// Why the account could not be read.
        error: Option<String>,
        /// The sign-in under way.
        login: LoginState,
    }

    /// A ChatGPT account.
    pub struct ChatgptAccount {
        /// Its address.
        email: Option<String>,
        /// Its plan, such as `plus`.
        plan_type: String,
    }

    /// An Amazon Bedrock account.
    pub struct AmazonBedrockAccount {
        /// Who holds its credentials.
        credential_source: CredentialSource,
    }

    /// The progress of a sign-in.
    #[derive(Default)]
    pub struct LoginState {
        /// Where it stands.
        status: LoginStatus,
        /// The id to cancel it with.
        login_id: Option<String>,
        /// The page that the user must open.
        auth_url: Option<String>,
        /// Why it failed.
        error: Option<String>,
    }

    /// A sign-in that the user finishes in a browser.
    pub struct ChatgptLogin {
        /// The id to cancel it with.
        login_id: String,
        /// The page to open.
        auth_url: String,
    }

    /// A sign-in that the user finishes on any device.
    pub struct DeviceCodeLogin {
        /// The id to cancel it with.
        login_id: String,
        /// The page to open.
        verification_url: String,
        /// The code to type there.
        user_code: String,
    }

    /// The account's usage limits.
    #[derive(Default)]
    pub struct RateLimits {
        /// The main limit.
        rate_limits: RateLimitSnapshot,
        /// Every limit, by id.
        rate_limits_by_limit_id: Option<BTreeMap<String, RateLimitSnapshot>>,
        /// Credits that reset a limit.
        rate_limit_reset_credits: Option<ResetCredits>,
    }

    /// One limit.
    #[derive(Default)]
    pub struct RateLimitSnapshot {
        /// Its id.
        limit_id: Option<String>,
        /// Its name.
        limit_name: Option<String>,
        /// The account's plan.
        plan_type: Option<String>,
        /// Which limit was reached, if one was.
        rate_limit_reached_type: Option<String>,
        /// The shorter window.
        primary: Option<RateLimitWindow>,
        /// The longer window.
        secondary: Option<RateLimitWindow>,
        /// The credit balance.
        credits: Option<Credits>,
        /// The user's own spending limit.
        individual_limit: Option<IndividualLimit>,
    }

    /// Usage over a period.
    pub struct RateLimitWindow {
        /// The share used, from 0 to 100.
        used_percent: f64,
        /// The period's length.
        window_duration_mins: Option<i64>,
        /// When it ends, in Unix seconds.
        resets_at: Option<i64>,
    }

    /// A credit balance.
    pub struct Credits {
        /// Whether any are left.
        has_credits: bool,
        /// Whether they never run out.
        unlimited: bool,
        /// The amount, as a decimal.
        balance: Option<String>,
    }

    /// A user's own spending limit.
    pub struct IndividualLimit {
        /// The amount allowed, as a decimal.
        limit: String,
        /// The amount used, as a decimal.
        used: String,
        /// The share left, from 0 to 100.
        remaining_percent: f64,
        /// When it resets, in Unix seconds.
        resets_at: i64,
    }

    /// The credits that reset a limit.
    pub struct ResetCredits {
        /// How many can be used, as a decimal.
        available_count: String,
        /// Each one, unless details were excluded.
        credits: Option<Vec<ResetCredit>>,
    }

    /// A credit that resets a limit.
    pub struct ResetCredit {
        /// Its id.
        id: String,
        /// What it resets.
        reset_type: String,
        /// Whether it can be used.
        status: String,
        /// When it was given, in Unix seconds.
        granted_at: i64,
        /// When it lapses, in Unix seconds.
        expires_at: Option<i64>,
        /// Its name.
        title: Option<String>,
        /// More about it.
        description: Option<String>,
    }
}

inputs! {
    /// Options of `readRateLimits`.
    pub struct ReadRateLimitsOptions {
        /// Count reset credits without listing them.
        exclude_reset_credit_details: bool,
    }
}

unions! {
    /// The kinds of account.
    pub enum Account by "type" {
        /// An OpenAI API key.
        ApiKey = "apiKey",
        /// A ChatGPT account.
        Chatgpt(ChatgptAccount) = "chatgpt",
        /// Amazon Bedrock.
        AmazonBedrock(AmazonBedrockAccount) = "amazonBedrock",
        /// Google Cloud.
        Gcp = "gcp",
        /// A kind that this release does not know.
        Other = "other",
    }
}

choices! {
    /// Whether something has been read from the server.
    #[derive(Default)]
    pub enum CatalogStatus {
        /// It has not been asked for.
        #[default]
        NotLoaded = "notLoaded",
        /// It is being read.
        Loading = "loading",
        /// It has been read.
        Loaded = "loaded",
        /// Reading it failed.
        Error = "error",
    }

    /// Where a sign-in stands.
    #[derive(Default)]
    pub enum LoginStatus {
        /// None is under way.
        #[default]
        Idle = "idle",
        /// The server is preparing it.
        Starting = "starting",
        /// It waits for the user.
        Pending = "pending",
        /// It succeeded.
        Completed = "completed",
        /// It was cancelled.
        Cancelled = "cancelled",
        /// It failed.
        Error = "error",
    }

    /// Who holds Amazon Bedrock credentials.
    pub enum CredentialSource {
        /// Codex.
        CodexManaged = "codexManaged",
        /// The AWS tools.
        AwsManaged = "awsManaged",
    }
}
