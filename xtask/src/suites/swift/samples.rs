//! The manual's Swift samples, as one file for the compiler to check.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::context::Context;

/// The blocks of the page on testing, which are whole tests.
pub fn tests(cx: &Context) -> Result<String> {
    let page = cx.sh.read_file("docs/testing.md")?;
    let blocks: String = page.split("```swift").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    ensure!(blocks.contains("@Test"), "the page on testing has no Swift test");
    Ok(blocks)
}

/// Each `swift` block becomes the body of a main-actor function that has a `surface` and a `conversation` in scope.
/// Manifests, tests and SwiftUI views are left out. Those that approve `npm test` are also listed in `approvalSamples`,
/// for the tests to run with a prompt of their own.
pub fn collect(cx: &Context, root: &Path) -> Result<String> {
    const PROMPT: &str = r#""Run the tests""#;
    let mut approving = String::new();
    let mut pages = cx.sh.read_dir(root.join("docs"))?;
    pages.push(root.join("README.md"));
    let (mut text, mut count) = (String::from("import CodexSurfaceKit\nimport Foundation\n"), 0);
    for page in pages.iter().filter(|page| page.exists() && page.extension().is_some_and(|ending| ending == "md")) {
        let markdown = cx.sh.read_file(page)?;
        let mut lines = markdown.lines().zip(1..);
        while let Some((_, number)) = lines.find(|(line, _)| line.trim() == "```swift") {
            let block: Vec<_> = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```").collect();
            if block.iter().any(|line| ["import PackageDescription", "import SwiftUI", "import Testing"].contains(line))
            {
                continue;
            }
            let body: Vec<_> = block.iter().map(|line| if line.starts_with("import ") { "" } else { line }).collect();
            let body = body.join("\n");
            count += 1;
            text += &format!(
                "\n// {}:{number}\n@MainActor func sample{count}(surface: CodexSurface, conversation: CodexConversation) \
                 async throws {{\nlet _ = {{ @MainActor () async throws in\n{body}\n}}\n}}\n",
                page.display()
            );
            if body.contains(r#""npm test""#) && body.contains(PROMPT) {
                approving += &format!("{{ surface, conversation, prompt in\n{}\n}},\n", body.replace(PROMPT, "prompt"));
            }
        }
    }
    ensure!(count > 0, "the manual has no Swift samples");
    let sample = "@MainActor (CodexSurface, CodexConversation, String) async throws -> Void";
    Ok(format!("{text}\n@MainActor public let approvalSamples: [{sample}] = [\n{approving}]\n"))
}
