//! Reading the icons of the catalogs, and the images that the agent's Markdown shows. The server reads the files, so
//! this works for one on another machine too. A file that cannot be used is left out, and nothing is reported.

use futures_util::future::join_all;

use crate::engine::FinishedText;
use crate::model::*;
use crate::protocol::{self, ImageUse, InspectFile, InstalledPlugins, LocalImage, ReadFile};
use crate::runtime::Actor;

/// The most that the images of one text may add to it.
const MAX_ADDED_BYTES: usize = 32 << 20;

/// Replaces each path with the data URL of its icon, or with nothing.
pub(super) async fn read_icons(actor: &Actor, paths: Vec<&mut String>) {
    // The link keeps the number of requests in flight within bounds.
    let reads = Vec::from_iter(paths.iter().map(|path| icon(actor, path)));
    let urls = join_all(reads).await;
    paths.into_iter().zip(urls).for_each(|(path, url)| *path = url.unwrap_or_default());
}

async fn icon(actor: &Actor, path: &str) -> Option<String> {
    if !protocol::paths::is_absolute(path) || !ImageUse::Icon.takes_name(path) {
        return None;
    }
    if let Some(known) = actor.act(|engine| engine.catalogs().icon(path)) {
        return known;
    }
    let url = data_url(actor, path, ImageUse::Icon).await;
    actor.act(|engine| engine.catalogs().remember_icon(path, url.clone()));
    url
}

pub(super) async fn finish_plugins(actor: &Actor, epoch: u64, mut plugins: InstalledPlugins) {
    read_icons(actor, plugins.icon_paths()).await;
    plugins.use_icons();
    actor.with(Origin::Lifecycle, |engine| engine.catalogs().take_plugins(epoch, Ok(plugins)));
}

pub(super) async fn show_in_markdown(actor: &Actor, id: &Id, texts: Vec<FinishedText>) {
    let directory = actor.look(|engine| {
        let listed = || engine.store().summary(id).map(|summary| summary.cwd.clone());
        protocol::filled(engine.query(id).cwd()).map(String::from).or_else(listed).unwrap_or_default()
    });
    // The latest texts are those that a reader sees first.
    for finished in texts.into_iter().rev() {
        let (mut text, mut allowance) = (finished.part.text.clone(), MAX_ADDED_BYTES);
        // From the end, so that the places of the others stay as they are.
        for image in protocol::local_images(&text, &directory).into_iter().rev() {
            if let Some(url) = local_image(actor, &image).await.filter(|url| url.len() <= allowance) {
                allowance -= url.len();
                text.replace_range(image.source, &url);
            }
        }
        if allowance < MAX_ADDED_BYTES {
            actor.with(Origin::Lifecycle, |engine| engine.conversation(id).show_images(finished, text));
        }
    }
}

/// A link may lead out of the directory, so none is followed.
async fn local_image(actor: &Actor, image: &LocalImage) -> Option<String> {
    let (file, folders) = image.way.split_last()?;
    for folder in folders {
        actor.call(InspectFile { path: folder.clone() }).await.ok().filter(|facts| facts.is_symlink == Some(false))?;
    }
    data_url(actor, file, ImageUse::Markdown).await
}

/// The size is asked first, since an answer past the transport's limit could cost the connection.
async fn data_url(actor: &Actor, path: &str, purpose: ImageUse) -> Option<String> {
    let facts = actor.call(InspectFile { path: path.into() }).await.ok()?;
    let fits = facts.size_bytes.is_none_or(|size| size <= purpose.max_bytes() as u64);
    if !facts.is_file || !fits || (purpose == ImageUse::Markdown && facts.is_symlink != Some(false)) {
        return None;
    }
    actor.call(ReadFile { path: path.into() }).await.ok()?.into_data_url(purpose)
}
