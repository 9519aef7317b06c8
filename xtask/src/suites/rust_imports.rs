//! Checks that the imports of the core point one way.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use xshell::cmd;

use crate::context::Context;

const SOURCE: &str = "core/src";
/// A folder may import those before it.
const LAYERS: [&str; 12] = [
    "model",
    "replica",
    "protocol",
    "engine",
    "journal",
    "transport",
    "checkpoints",
    "host",
    "runtime",
    "actions",
    "surface",
    "port",
];
/// This layer and those before it do no input or output, so they may not name tokio.
const LAST_PURE_LAYER: &str = "engine";
/// Files at the root that any layer may import. They may import only the model.
const SHARED: [&str; 3] = ["bus", "lock", "schema"];
/// Modules at the root whose source is in a layer's folder.
const MOVED: [(&str, &str); 2] = [("action_table", "actions"), ("json_replica", "port")];

pub fn check(cx: &Context) -> Result<()> {
    let rules = Rules::new(&cx.sh.read_file(Path::new(SOURCE).join("lib.rs"))?)?;
    let _source = cx.sh.push_dir(SOURCE);
    let files = cmd!(cx.sh, "git ls-files --cached --others --exclude-standard *.rs").read()?;
    ensure!(!files.is_empty(), "git lists no source files in {SOURCE}");
    let mut faults = Vec::new();
    for file in files.lines().filter(|file| cx.sh.path_exists(file)) {
        faults.extend(rules.faults(file, &cx.sh.read_file(file)?)?.iter().map(|fault| format!("{SOURCE}/{fault}")));
    }
    ensure!(faults.is_empty(), "imports must follow the order {}:\n{}", LAYERS.join(", "), faults.join("\n"));
    Ok(())
}

struct Rules {
    /// The module behind each name that lib.rs exports by name. It exports the model's with a glob.
    exported: HashMap<String, String>,
}

impl Rules {
    fn new(lib: &str) -> Result<Self> {
        let mut exported = HashMap::new();
        for statement in lib.split("\npub use ").skip(1).filter_map(|rest| rest.split(';').next()) {
            let mut words = statement.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty());
            let module = words.next().unwrap_or_default();
            exported.extend(words.map(|name| (name.to_owned(), module.to_owned())));
        }
        ensure!(!exported.is_empty(), "found no exports in lib.rs");
        Ok(Self { exported })
    }

    /// The position of a module of the root among the layers.
    fn rank(module: &str) -> Option<usize> {
        let layer = MOVED.iter().find(|(name, _)| *name == module).map_or(module, |(_, layer)| layer);
        LAYERS.iter().position(|it| *it == layer).or(SHARED.contains(&module).then_some(0))
    }

    /// What is wrong with one file, whose path is relative to the source folder.
    fn faults(&self, file: &str, source: &str) -> Result<Vec<String>> {
        let modules: Vec<&str> = file.trim_end_matches(".rs").split('/').filter(|name| *name != "mod").collect();
        if ["lib", "fuzzing"].contains(&modules[0]) || modules.contains(&"tests") {
            return Ok(Vec::new());
        }
        let Some(own) = Self::rank(modules[0]) else { return Ok(vec![format!("{file}: it is in no layer")]) };
        let mut uses = Vec::new();
        find_uses(source.parse().map_err(|error| anyhow!("{file}: {error}"))?, modules.len(), &mut uses);
        let fault = |(line, used): (usize, Use)| {
            let problem = match used {
                Use::Tokio if Some(own) <= Self::rank(LAST_PURE_LAYER) => "may not use tokio".to_owned(),
                Use::Tokio => return None,
                Use::WholeRoot => "may not import the whole root; name the module".to_owned(),
                Use::Root(name) => {
                    let module = self.exported.get(&name).unwrap_or(&name);
                    Self::rank(module).filter(|rank| *rank > own).map(|_| format!("may not import {module}"))?
                }
            };
            Some(format!("{file}:{line}: {} {problem}", modules[0]))
        };
        Ok(uses.into_iter().filter_map(fault).collect())
    }
}

enum Use {
    /// A module or an export of the crate's root.
    Root(String),
    /// A glob of the root, or another name for it. Either would hide what is used.
    WholeRoot,
    Tokio,
}

/// Collects each use, with its line, from code that is `depth` modules below the root. Tokens are read in place of a
/// syntax tree, since they include the bodies of macros.
fn find_uses(code: TokenStream, depth: usize, uses: &mut Vec<(usize, Use)>) {
    let tokens: Vec<TokenTree> = code.into_iter().collect();
    let mut rest = &tokens[..];
    while let [token, after @ ..] = rest {
        rest = match (token, after) {
            (TokenTree::Punct(mark), [TokenTree::Group(attribute), item @ ..])
                if mark.as_char() == '#' && is_for_tests(attribute.stream()) =>
            {
                item.iter().position(ends_item).map_or(&[], |end| &item[end + 1..])
            }
            (TokenTree::Ident(word), [TokenTree::Ident(_), TokenTree::Group(body), next @ ..]) if word == "mod" => {
                find_uses(body.stream(), depth + 1, uses);
                next
            }
            (TokenTree::Ident(word), _) if word == "crate" => follow(after, 0, uses),
            (TokenTree::Ident(word), _) if word == "super" => follow(after, depth.saturating_sub(1), uses),
            (TokenTree::Ident(word), _) if word.to_string().split('_').next() == Some("tokio") => {
                uses.push((word.span().start().line, Use::Tokio));
                after
            }
            (TokenTree::Group(group), _) => {
                find_uses(group.stream(), depth, uses);
                after
            }
            _ => after,
        };
    }
}

/// Follows the rest of a path that has reached a module `depth` below the root, and gives the tokens after it.
fn follow<'a>(path: &'a [TokenTree], depth: usize, uses: &mut Vec<(usize, Use)>) -> &'a [TokenTree] {
    match path {
        [one, two, rest @ ..] if is_mark(one, ':') && is_mark(two, ':') => follow_segment(rest, depth, uses),
        [TokenTree::Ident(word), ..] if word == "as" && depth == 0 => {
            uses.push((word.span().start().line, Use::WholeRoot));
            path
        }
        _ => path,
    }
}

fn follow_segment<'a>(path: &'a [TokenTree], depth: usize, uses: &mut Vec<(usize, Use)>) -> &'a [TokenTree] {
    let [segment, rest @ ..] = path else { return path };
    let line = segment.span().start().line;
    match segment {
        TokenTree::Ident(name) if name == "super" => return follow(rest, depth.saturating_sub(1), uses),
        TokenTree::Ident(name) if name == "self" => return follow(rest, depth, uses),
        TokenTree::Ident(name) if depth == 0 => uses.push((line, Use::Root(name.to_string()))),
        TokenTree::Group(list) => {
            for path in list.stream().into_iter().collect::<Vec<_>>().split(|token| is_mark(token, ',')) {
                follow_segment(path, depth, uses);
            }
        }
        _ if depth == 0 && is_mark(segment, '*') => uses.push((line, Use::WholeRoot)),
        _ => {}
    }
    rest
}

fn is_mark(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(mark) if mark.as_char() == wanted)
}

/// A comma ends a field or an arm, and a semicolon or a block ends the rest.
fn ends_item(token: &TokenTree) -> bool {
    let is_block = matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
    is_block || is_mark(token, ';') || is_mark(token, ',')
}

fn is_for_tests(attribute: TokenStream) -> bool {
    let text = attribute.to_string().replace(' ', "");
    text == "cfg(test)" || text.starts_with("cfg(all(test,")
}

#[cfg(test)]
mod tests {
    use super::Rules;

    fn faults(file: &str, source: &str) -> Vec<String> {
        let lib = "\npub use model::*;\npub use surface::{Conversation,\n    Surface};\n";
        Rules::new(lib).unwrap().faults(file, source).unwrap()
    }

    #[test]
    fn every_way_to_name_a_later_layer_is_a_fault() {
        for source in [
            "use crate::surface::Surface;",
            "use crate::{model::Id, surface};",
            "use crate::{lock, {surface::run}};",
            "use crate::Surface;",
            "fn f() { g(crate::surface::run) }",
            "macro_rules! m { () => { $crate::surface::run() } }",
            "use super::super::super::surface;",
            "use super::{super::{super::surface}};",
            "mod inner { use super::super::super::super::surface; }",
            "#[cfg(test)] mod tests {} use crate::surface;",
            "#[cfg(any(test, fuzzing))] use crate::surface;",
        ] {
            let expected = ["engine/parts/list.rs:1: engine may not import surface"];
            assert_eq!(faults("engine/parts/list.rs", source), expected, "{source}");
        }
        assert_eq!(faults("host/mod.rs", "\nuse super::runtime;"), ["host/mod.rs:2: host may not import runtime"]);
        assert_eq!(faults("lock.rs", "use crate::json_replica;"), ["lock.rs:1: lock may not import json_replica"]);
    }

    #[test]
    fn what_would_hide_an_import_is_a_fault() {
        for source in ["use crate::*;", "use crate as root;", "use crate::{self as root};", "use super::*;"] {
            assert!(faults("host/mod.rs", source)[0].contains("the whole root"), "{source}");
        }
        assert_eq!(faults("helpers/mod.rs", ""), ["helpers/mod.rs: it is in no layer"]);
    }

    #[test]
    fn only_the_layers_after_the_engine_use_tokio() {
        assert_eq!(faults("engine/mod.rs", "use tokio::sync;"), ["engine/mod.rs:1: engine may not use tokio"]);
        assert_eq!(faults("journal/mod.rs", "use tokio::sync;"), [""; 0]);
    }

    #[test]
    fn earlier_layers_comments_and_tests_are_allowed() {
        for source in [
            "use crate::{Id, lock, model::*, replica::surface};",
            "use super::super::surface; pub(crate) fn f() {} pub(in crate::engine) fn g() {}",
            "/// See [`crate::surface`].\nconst S: &str = \"crate::port\"; // tokio",
            "#[cfg(all(test, unix))] mod tests { use crate::surface; use tokio::test; }",
        ] {
            assert_eq!(faults("engine/parts/list.rs", source), [""; 0], "{source}");
        }
        assert_eq!(faults("engine/tests/rig.rs", "use crate::surface;"), [""; 0]);
    }
}
