//! Reads Node's listing: the package's subpaths, then the declarations of each file.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::{bracketed, cut, names, split};

#[derive(Default)]
pub struct Package {
    /// What each subpath exports, as `subpath: type Name`, and also `subpath: value Name` if it exists at run time.
    pub exports: BTreeSet<String>,
    /// Several for a name that is overloaded, or that several files keep to themselves.
    pub declarations: BTreeMap<String, Vec<Declaration>>,
}

pub struct Declaration {
    /// `class`, `const`, `function`, `interface` or `type`.
    pub kind: String,
    /// All that follows the name.
    pub text: String,
}

impl Package {
    pub fn parse(listing: &str) -> Self {
        let mut sections = listing.split("\n\n// ");
        let subpaths = sections.next().unwrap_or_default().lines().filter_map(|line| line.get(3..)?.split_once(": "));
        let files: BTreeMap<_, _> = sections
            .filter_map(|section| section.split_once('\n'))
            .map(|(file, text)| (file, statements(text)))
            .collect();
        let mut package = Self::default();
        for (subpath, file) in subpaths {
            for (name, is_value) in exports(&files, file) {
                package.exports.insert(format!("{subpath}: type {name}"));
                package.exports.extend(is_value.then(|| format!("{subpath}: value {name}")));
            }
        }
        for (name, declaration) in files.values().flatten().filter_map(|statement| declaration(statement)) {
            package.declarations.entry(name.into()).or_default().push(declaration);
        }
        package
    }

    pub fn named(&self, name: &str) -> &[Declaration] {
        self.declarations.get(name).map_or(&[], Vec::as_slice)
    }

    /// The members of a class or an interface, with those that it inherits.
    pub fn members<'a>(&'a self, declaration: &'a Declaration) -> Vec<&'a str> {
        let Some((_, body, _)) = bracketed(&declaration.text, "{}") else { return Vec::new() };
        let parents = declaration.parents().into_iter().flat_map(|parent| self.named(parent));
        split(body, ";").into_iter().chain(parents.flat_map(|parent| self.members(parent))).collect()
    }

    /// What `text` stands for, if it names a type alias.
    pub fn expand(&self, text: &str) -> Option<String> {
        let (name, arguments, rest) = bracketed(text, "<>").unwrap_or((text, "", ""));
        let alias = self.named(name).iter().find(|it| it.kind == "type" && rest.is_empty())?;
        let (parameters, body) = cut(&alias.text, "= ");
        let parameters = split(bracketed(parameters, "<>").map_or("", |it| it.1), ",");
        let arguments: BTreeMap<_, _> = parameters.into_iter().zip(split(arguments, ",")).collect();
        let substitute = |piece: &str| match names(piece).next().and_then(|name| arguments.get_key_value(name)) {
            Some((parameter, argument)) => piece.replacen(parameter, argument, 1),
            None => piece.to_owned(),
        };
        Some(body.split_inclusive(|letter: char| !letter.is_alphanumeric()).map(substitute).collect())
    }
}

impl Declaration {
    pub fn parents(&self) -> Vec<&str> {
        let has_body = self.kind == "class" || self.kind == "interface";
        if has_body { split(cut(cut(&self.text, "{").0, "extends ").1, ",") } else { Vec::new() }
    }
}

/// Each on one line, with no semicolon at its end.
fn statements(file: &str) -> Vec<String> {
    let mut statements: Vec<String> = Vec::new();
    for line in file.lines().filter(|line| !line.starts_with("//")) {
        let starts = ["export ", "declare ", "interface ", "type "].iter().any(|word| line.starts_with(word));
        match statements.last_mut() {
            Some(last) if !starts => *last = format!("{last} {}", line.trim()),
            _ => statements.push(line.trim().into()),
        }
    }
    statements.iter().map(|statement| statement.trim_end_matches(';').into()).collect()
}

fn declaration(statement: &str) -> Option<(&str, Declaration)> {
    let bare = ["export ", "declare ", "abstract "].iter().fold(statement, |text, word| text.trim_start_matches(word));
    let (kind, rest) = bare.split_once(' ')?;
    let name = names(rest).next().filter(|name| kind != "*" && kind != "{" && rest.starts_with(name))?;
    Some((name, Declaration { kind: kind.into(), text: rest[name.len()..].trim().into() }))
}

/// The names that `file` exports, and whether each exists at run time.
fn exports<'a>(files: &'a BTreeMap<&str, Vec<String>>, file: &str) -> Vec<(&'a str, bool)> {
    let mut found = Vec::new();
    for statement in files.get(file).into_iter().flatten().filter(|it| it.starts_with("export ")) {
        let has_values = !statement.starts_with("export type ");
        if let Some((name, declared)) = declaration(statement) {
            found.push((name, has_values && declared.kind != "interface"));
        } else if let Some((_, list, _)) = bracketed(statement, "{}") {
            let items = split(list, ",").into_iter();
            found.extend(items.filter_map(|it| Some((names(it).last()?, has_values && !it.starts_with("type ")))));
        } else {
            let mut path: Vec<_> = file.split('/').collect();
            path.pop();
            for step in cut(statement, " from ").1.trim_matches('\'').split('/').filter(|step| *step != ".") {
                match step {
                    ".." => _ = path.pop(),
                    _ => path.push(step),
                }
            }
            let inner = exports(files, &path.join("/").replace(".js", ".d.ts"));
            found.extend(inner.into_iter().map(|(name, is_value)| (name, is_value && has_values)));
        }
    }
    found
}
