//! The listing of the crate's public API, read from the pages that rustdoc writes.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::context::Context;

const KINDS: [&str; 5] = ["enum.", "fn.", "struct.", "trait.", "type."];
/// Auto traits that depend on the compiler's version, or that no caller can name.
const UNSTABLE_TRAITS: [&str; 4] = ["Freeze", "StructuralPartialEq", "UnsafeUnpin", "TrivialClone"];

pub fn listing(cx: &Context, pages: &Path) -> Result<String> {
    let mut listing = String::from("// Generated from the crate by `cargo xtask generate`. Do not edit.\n");
    // The index names what is public now; the directory may still hold pages of items that are gone.
    let index = cx.sh.read_file(pages.join("all.html"))?;
    let items = between(&index, "<li><a href=\"", "\"").filter(|page| KINDS.iter().any(|kind| page.starts_with(kind)));
    for page in items {
        listing += &item(&cx.sh.read_file(pages.join(page))?);
    }
    ensure!(listing.contains("pub async fn run("), "rustdoc's pages have changed shape");
    Ok(listing)
}

fn item(page: &str) -> String {
    let page = page.split("id=\"blanket-implementations\"").next().unwrap_or_default();
    let start_of_traits = ["id=\"deref-methods", "id=\"trait-implementations\"", "id=\"synthetic-implementations\""];
    let (own, traits) =
        page.split_at(start_of_traits.iter().filter_map(|id| page.find(id)).min().unwrap_or(page.len()));
    let declaration: String = between(own, "<pre class=\"rust item-decl\">", "</pre>").map(plain).collect();
    let one_line =
        |html| plain(html).split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(").replace(", )", ")");
    let members = between(own, "<h4 class=\"code-header\">", "</h4>").map(one_line).filter(|it| it.starts_with("pub "));
    let traits = between(traits, "<h3 class=\"code-header\">", "</h3>").map(one_line);
    let traits = traits.filter_map(|it| Some(it.split(" for ").next()?.split_once(' ')?.1.to_owned()));
    let traits: Vec<String> = traits.filter(|it| !UNSTABLE_TRAITS.contains(&it.trim_start_matches('!'))).collect();
    let traits = (!traits.is_empty()).then(|| format!("impl {}", traits.join(", ")));
    format!("\n{declaration}\n{}", members.chain(traits).map(|line| format!("    {line}\n")).collect::<String>())
}

fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

/// Code as it reads, less the control that folds a long declaration.
fn plain(html: &str) -> String {
    let unfolded = between(html, "<summary", "</summary>").fold(html.to_owned(), |html, it| html.replace(it, ">"));
    let spaced = unfolded.replace("<div class=\"where\">", " ").replace("</div>", "\n");
    let text: String = spaced.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&#39;", "'").replace("&amp;", "&").trim_end().to_owned()
}
