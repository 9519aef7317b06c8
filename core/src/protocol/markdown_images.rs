//! Finds the images that a Markdown text takes from files in a directory.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use typed_path::Utf8UnixPath;

use super::image_files::ImageUse;
use super::paths;

const MAX_IMAGES: usize = 16;
/// A description or a source that is longer than this is not looked at, which keeps the search linear.
const MAX_PIECE: usize = 2048;

pub(crate) struct LocalImage {
    /// Where its source stands in the text.
    pub source: Range<usize>,
    /// Each folder on the way down from the directory, and last the file.
    pub way: Vec<String>,
}

/// The images written `![description](source "title")`, outside code, whose files are below `directory`.
pub(crate) fn local_images(text: &str, directory: &str) -> Vec<LocalImage> {
    let (mut images, mut fence, mut start) = (Vec::new(), None::<&str>, 0);
    for line in text.split_inclusive('\n') {
        let bare = line.trim_start_matches([' ', '\t', '>']);
        let mark = ['`', '~'].map(|sign| &bare[..bare.len() - bare.trim_start_matches(sign).len()]);
        let mark = mark.into_iter().find(|mark| mark.len() >= 3);
        match (fence, mark) {
            (Some(open), Some(mark)) if mark.starts_with(open) && bare.trim_end() == mark => fence = None,
            (Some(_), _) => {}
            (None, Some(mark)) if !bare[mark.len()..].contains('`') => fence = Some(mark),
            (None, _) => images.extend(sources(line).into_iter().filter_map(|source| {
                let way = way_to(&line[source.clone()], directory)?;
                Some(LocalImage { source: start + source.start..start + source.end, way })
            })),
        }
        start += line.len();
    }
    images.truncate(MAX_IMAGES);
    images
}

/// Where the sources of a line's images stand.
fn sources(line: &str) -> Vec<Range<usize>> {
    let (bytes, mut found, mut at) = (line.as_bytes(), Vec::new(), 0);
    let near = |from: usize| &line[from..line.floor_char_boundary(from + MAX_PIECE)];
    while at < bytes.len() && found.len() < MAX_IMAGES {
        at += match bytes[at..] {
            [b'\\', ..] => 2,
            [b'`', ..] => {
                let ticks = bytes[at..].iter().take_while(|byte| **byte == b'`').count();
                ticks + near(at + ticks).find(&line[at..at + ticks]).map_or(0, |code| code + ticks)
            }
            [b'!', b'[', ..] => {
                let opened = near(at).find("](").map(|end| at + end + 2);
                let source = opened.and_then(|from| source_in(near(from)).map(|it| from + it.start..from + it.end));
                found.extend(source.clone());
                source.map_or(2, |source| source.end - at)
            }
            _ => 1,
        };
    }
    found
}

/// The source in what follows an image's `(`. Models write paths with spaces both in angle brackets and bare.
fn source_in(rest: &str) -> Option<Range<usize>> {
    let start = rest.len() - rest.trim_start().len();
    if rest[start..].starts_with('<') {
        return Some(start + 1..start + rest[start..].find('>')?);
    }
    let mut depth = 0;
    let (end, _) = rest.char_indices().skip_while(|(at, _)| *at < start).find(|(at, sign)| {
        depth += i32::from(*sign == '(') - i32::from(*sign == ')');
        depth < 0 || (*sign == ' ' && rest[at + 1..].starts_with(['"', '\'']))
    })?;
    Some(start..start + rest[start..end].trim_end().len())
}

fn way_to(source: &str, directory: &str) -> Option<Vec<String>> {
    let of_url = source.strip_prefix("file://").map(|rest| rest.strip_prefix("localhost").unwrap_or(rest));
    let decoded = percent_decode_str(of_url.unwrap_or(source)).decode_utf8().ok()?;
    // A URL, and many a model, writes a slash before a drive.
    let path = decoded.strip_prefix('/').filter(|rest| paths::is_on_windows(rest)).unwrap_or(&decoded);
    let is_address = !paths::is_absolute(path) && (of_url.is_some() || path.split('/').next()?.contains(':'));
    if is_address || path.starts_with("//") || !ImageUse::Markdown.takes_name(path) {
        return None;
    }
    let (directory, file) = (paths::directory(directory), paths::resolve([directory, "", path])?);
    let is_on_windows = paths::is_on_windows(&directory);
    let file = if is_on_windows { file } else { Utf8UnixPath::new(&file).normalize().into_string() };
    if !paths::is_absolute(&directory) || !paths::is_within(&file, &directory) {
        return None;
    }
    let folders = file.rmatch_indices(if is_on_windows { '\\' } else { '/' }).map(|(at, _)| &file[..at]);
    let below = folders.take_while(|folder| !folder.is_empty() && !paths::is_within(&directory, folder));
    let mut way: Vec<String> = [&*file].into_iter().chain(below).map(String::from).collect();
    way.reverse();
    Some(way)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str, directory: &str) -> Vec<String> {
        let shown = |image: LocalImage| format!("{} is {}", &text[image.source], image.way.join(" > "));
        local_images(text, directory).into_iter().map(shown).collect()
    }

    #[test]
    fn each_way_to_write_a_source_is_read() {
        for (text, expected) in [
            ("![a](a.png)", "a.png is /app/a.png"),
            ("é ![a [b]]( ./s/../a.PNG \"Title\")\r\n", "./s/../a.PNG is /app/a.PNG"),
            ("![](<my shots/é.jpg>)", "my shots/é.jpg is /app/my shots > /app/my shots/é.jpg"),
            ("![](/app/Shot (1).png)", "/app/Shot (1).png is /app/Shot (1).png"),
            ("![](file:///app/my%20a.gif)", "file:///app/my%20a.gif is /app/my a.gif"),
            ("```\n![](b.png)\n```\n`![](c.png)` ![](a.png)", "a.png is /app/a.png"),
        ] {
            assert_eq!(found(text, "/app/"), [expected]);
        }
        assert_eq!(found("![](/c:/App/s/a.png)", r"C:\app"), [r"/c:/App/s/a.png is c:\App\s > c:\App\s\a.png"]);
    }

    #[test]
    fn nothing_outside_the_directory_or_inside_code_is_found() {
        let outside =
            ["../a.png", "/app/../a.png", "/apple/a.png", "%2e%2e/a.png", "file://host/app/a.png", "file:///a.png"];
        let others = ["https://example.com/a.png", "//app/a.png", "data:image/png;base64,a.png", "a.svg", "notes.txt"];
        let texts = outside.iter().chain(&others).map(|source| format!("![]({source})"));
        for text in texts.chain(["\\![](a.png)", "[a](a.png)", "~~~~\n~~~\n![](a.png)"].map(String::from)) {
            assert_eq!(found(&text, "/app"), [""; 0], "{text}");
        }
        assert_eq!(found(r"![](..\a.png) ![](D:\app\a.png) ![](\\nas\app\a.png)", r"C:\app"), [""; 0]);
        assert_eq!(found("![](a.png)", ""), [""; 0]);
    }

    #[test]
    fn no_text_panics_or_leads_outside() {
        let pieces = ["![", "](", "](", ")", "<", ">", "`", "```", "\\", "\n", " \"", "é", "a.png", "../", "/", "%2e"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            for image in local_images(&text, "/app") {
                assert!(text.get(image.source).is_some(), "{text}");
                assert!(image.way.iter().all(|path| path.starts_with("/app/") && !path.contains("/../")), "{text}");
            }
        }
    }
}
