//! Makes text from a server fit for an error message.

use once_cell::sync::Lazy;
use regex_lite::Regex;

/// Shorter values, such as `true`, would hide ordinary words.
const MIN_SECRET_BYTES: usize = 8;

pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("patterns are literals")
}

/// Whether a variable or setting holds a secret, going by its name.
pub(crate) fn is_secret(name: &str, value: &str) -> bool {
    let name = name.to_ascii_lowercase();
    value.len() >= MIN_SECRET_BYTES
        && ["key", "token", "secret", "password", "credential", "authorization"].iter().any(|word| name.contains(word))
}

/// Removes colour codes, control characters, the given secrets and whatever has the shape of a credential.
pub(crate) fn redact(text: &str, secrets: &[String]) -> String {
    static CONTROLS: Lazy<Regex> = Lazy::new(|| pattern(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f]"));
    static CREDENTIALS: Lazy<Regex> = Lazy::new(|| {
        pattern(concat!(
            r#"((?i:bearer +|(?:api[_-]?key|token|secret|password)"? *[=:] *"?))[\w.~+/=-]{8,}"#,
            r"|\b(?:sk-|eyJ)[\w.-]{16,}",
            r"|(://[^\s/:@]+:)[^\s/@]+(@)",
        ))
    });
    let plain = CONTROLS.replace_all(text, "").into_owned();
    let text = secrets.iter().fold(plain, |text, secret| text.replace(secret, "<secret>"));
    CREDENTIALS.replace_all(&text, "${1}${2}<secret>${3}").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_go_and_prose_stays() {
        for (text, expected) in [
            ("Authorization: Bearer abc.DEF-123456 sent", "Authorization: Bearer <secret> sent"),
            ("bad key sk-proj-0123456789abcdef!", "bad key <secret>!"),
            (r#"{"access_token": "0123456789"}"#, r#"{"access_token": "<secret>"}"#),
            ("via http://me:hunter2@proxy:80/", "via http://me:<secret>@proxy:80/"),
            ("it is open sesame", "it is <secret>"),
            ("\x1b[31mERROR\x1b[0m\0 no bearer token\r\n", "ERROR no bearer token\n"),
            ("task-0123456789abcdefgh at http://host:80/a@b", "task-0123456789abcdefgh at http://host:80/a@b"),
        ] {
            assert_eq!(redact(text, &["open sesame".into()]), expected);
        }
    }
}
