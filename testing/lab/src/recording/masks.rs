//! Putting placeholders where a run has paths, keys and ids of its own, and putting a later run's in their place.

use std::env;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex_lite::{Captures, Regex};

use crate::pattern;

const SECRET: &str = "{{lab:secret}}";
/// Shorter values, such as `true`, would hide ordinary words.
const MIN_SECRET_BYTES: usize = 8;
/// A variable holds a secret if one of these is a word of its name.
const SECRET_WORDS: [&str; 7] = ["APIKEY", "CREDENTIAL", "CREDENTIALS", "KEY", "PASSWORD", "SECRET", "TOKEN"];

static KEY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:sk-[\w-]{20,}|eyJ[\w-]{8,}\.[\w.-]{16,}|gh[opsu]_\w{20,}|AKIA[0-9A-Z]{16})"));
static UUID: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b"));
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{\{lab:(\w+)\}\}"));
/// The number of a running command, as codex tells it to the model and as the model gives it back.
static SESSION: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(with session ID |session_id"? *: *)(\d+)"#));

/// The paths and secrets of this machine and this lab.
#[derive(Clone)]
pub struct Surroundings {
    /// By the name of the placeholder. Of two that are equal, the first is used.
    paths: Vec<(&'static str, String)>,
    secrets: Arc<Vec<String>>,
}

impl Surroundings {
    pub fn new(lab: &Path, workspace: &Path) -> Self {
        let paths = [
            ("workspace", Some(workspace.to_owned())),
            ("cwd", Some(workspace.to_owned())),
            ("lab", Some(lab.to_owned())),
            ("project", env::current_dir().ok()),
            ("home", env::home_dir()),
        ];
        let paths = paths.into_iter().filter_map(|(name, path)| Some((name, path.filter(|it| it.parent().is_some())?)));
        let paths = paths.map(|(name, path)| (name, path.components().as_path().display().to_string())).collect();
        let mut around = Self { paths, secrets: Arc::default() };
        let variables =
            env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        let is_secret = |name: &str| name.to_uppercase().split('_').any(|word| SECRET_WORDS.contains(&word));
        around.hide(variables.filter(|(name, _)| is_secret(name)).map(|(_, value)| value.trim().to_owned()));
        around
    }

    pub fn hide(&mut self, secrets: impl Iterator<Item = String>) {
        let all = Arc::make_mut(&mut self.secrets);
        all.extend(secrets.filter(|secret| secret.len() >= MIN_SECRET_BYTES));
        all.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    }
}

/// The placeholders of one conversation.
#[derive(Clone)]
pub struct Masks {
    around: Surroundings,
    /// The ids and the numbers of commands that the model was told, in order. Each is stored as its place, from 1.
    ids: Vec<String>,
    sessions: Vec<String>,
}

impl Masks {
    pub fn new(around: Surroundings) -> Self {
        Self { around, ids: Vec::new(), sessions: Vec::new() }
    }

    /// Takes note of the conversation's working directory.
    pub fn set_cwd(&mut self, cwd: &str) {
        let entry = self.around.paths.iter_mut().find(|(name, _)| *name == "cwd");
        if let Some((_, path)) = entry.filter(|_| Path::new(cwd).parent().is_some()) {
            cwd.clone_into(path);
        }
    }

    /// Takes note of the running commands that a tool's result names.
    pub fn note_sessions(&mut self, result: &str) {
        SESSION.captures_iter(result).for_each(|found| note(&mut self.sessions, &found[2]));
    }

    /// Masks text that the model is sent, and takes note of its ids.
    pub fn mask_sent(&mut self, text: &str) -> String {
        let text = self.mask(text);
        UUID.find_iter(&text).for_each(|id| note(&mut self.ids, id.as_str()));
        self.mask_ids(&text)
    }

    pub fn mask(&self, text: &str) -> String {
        let mut paths = self.around.paths.clone();
        paths.sort_by_key(|(_, path)| std::cmp::Reverse(path.len()));
        let text = paths.iter().fold(self.mask_secrets(text), |text, (name, path)| mask_path(&text, path, name));
        self.mask_ids(&text)
    }

    pub fn mask_secrets(&self, text: &str) -> String {
        let text = self.around.secrets.iter().fold(text.to_owned(), |text, secret| text.replace(secret, SECRET));
        KEY.replace_all(&text, SECRET).into_owned()
    }

    fn mask_ids(&self, text: &str) -> String {
        let masked = |id: &Captures<'_>| match self.ids.iter().position(|known| *known == id[0]) {
            Some(index) => format!("{{{{lab:id{}}}}}", index + 1),
            None => id[0].to_owned(),
        };
        UUID.replace_all(text, masked).into_owned()
    }

    /// A secret's placeholder stays as it is.
    pub fn unmask(&self, text: &str) -> String {
        let value = |found: &Captures<'_>| {
            let path = self.around.paths.iter().find(|(name, _)| *name == &found[1]).map(|(_, path)| path);
            let id = || at_place(&self.ids, found[1].strip_prefix("id")?);
            path.or_else(id).map_or_else(|| found[0].to_owned(), String::clone)
        };
        PLACEHOLDER.replace_all(text, value).into_owned()
    }

    /// A command's number must stay a number, so its placeholder is its place.
    pub fn mask_sessions(&self, call: &str) -> String {
        let place =
            |number: &str| self.sessions.iter().position(|known| known == number).map(|at| (at + 1).to_string());
        replace_sessions(call, place)
    }

    pub fn unmask_sessions(&self, call: &str) -> String {
        replace_sessions(call, |place| at_place(&self.sessions, place).cloned())
    }
}

fn note(known: &mut Vec<String>, value: &str) {
    if !known.iter().any(|it| it == value) {
        known.push(value.to_owned());
    }
}

fn at_place<'a>(values: &'a [String], place: &str) -> Option<&'a String> {
    values.get(place.parse::<usize>().ok()?.checked_sub(1)?)
}

fn replace_sessions(call: &str, other: impl Fn(&str) -> Option<String>) -> String {
    let replaced = |found: &Captures<'_>| format!("{}{}", &found[1], other(&found[2]).as_deref().unwrap_or(&found[2]));
    SESSION.replace_all(call, replaced).into_owned()
}

/// Replaces `path` where it is not part of a longer name, also as JSON spells it on Windows.
fn mask_path(text: &str, path: &str, name: &str) -> String {
    let is_name = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
    [path.replace('\\', r"\\"), path.to_owned()].iter().fold(text.to_owned(), |text, path| {
        let (mut masked, mut end) = (String::new(), 0);
        for (start, _) in text.match_indices(path) {
            let (before, after) = (&text[..start], &text[start + path.len()..]);
            // In JSON, a path may follow the two letters of a line break.
            let is_inside = before.ends_with(|it| is_name(it) || ".}".contains(it)) && !before.ends_with(r"\n");
            if !is_inside && !after.starts_with(is_name) {
                masked += &format!("{}{{{{lab:{name}}}}}", &text[end..start]);
                end = start + path.len();
            }
        }
        masked + &text[end..]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masks(lab: &str) -> Masks {
        let paths = vec![("workspace", format!("{lab}/wörk space")), ("lab", lab.into()), ("project", "/app".into())];
        Masks::new(Surroundings { paths, secrets: Arc::new(vec!["open sesame".into()]) })
    }

    #[test]
    fn a_path_is_masked_only_where_it_is_whole() {
        let (here, there) = (masks("/a/lab"), masks("/b"));
        let text = "cd '/a/lab/wörk space/app' /a/lab/home /app. /apple src/app ./app file:///app/x";
        let masked = here.mask(text);
        let expected = "cd '{{lab:workspace}}/app' {{lab:lab}}/home {{lab:project}}. /apple src/app ./app \
                        file://{{lab:project}}/x";
        assert_eq!(masked, expected);
        assert_eq!(there.unmask(&masked), text.replace("/a/lab", "/b"));
        assert_eq!(mask_path(r#"C:\a {"p":"C:\\a"}"#, r"C:\a", "cwd"), r#"{{lab:cwd}} {"p":"{{lab:cwd}}"}"#);
    }

    #[test]
    fn keys_go_and_code_stays() {
        let text = "open sesame sk-proj-0123456789abcdefghij token = readToken() task-0123456789abcdefghijk";
        let expected = "{{lab:secret}} {{lab:secret}} token = readToken() task-0123456789abcdefghijk";
        assert_eq!(masks("/a").mask(text), expected);
    }
}
