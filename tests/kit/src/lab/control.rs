//! A lab's HTTP routes: the model's endpoint, and the controls for tests in other languages.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Listen, Listener, State};
use crate::http::{self, Request, Response};

pub(super) async fn route(lab: Arc<State>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    if head.method == "POST" && head.uri.path() == "/v1/responses" {
        lab.saw_server.get_or_init(|| !super::processes::find(&lab.home).is_empty());
        return lab.model.respond(body);
    }
    let control = tokio::task::spawn_blocking(move || control(&lab, head.method.as_str(), head.uri.path()));
    match control.await {
        Ok(Some(body)) => http::json(200, &body),
        Ok(None) => http::json(404, &json!({"error": "no such route"})),
        Err(panic) => http::json(500, &json!({"error": panic.to_string()})),
    }
}

fn control(lab: &State, method: &str, path: &str) -> Option<Value> {
    let listen = |kind| {
        let Listener { url, socket_path, token, pid } = lab.listen(Listener::plan(kind, &lab.root));
        json!({"url": url, "socketPath": socket_path, "token": token, "pid": pid})
    };
    Some(match (method, path) {
        ("GET", "/requests") => json!(lab.model.requests()),
        ("GET", "/pids") => json!(lab.pids()),
        ("POST", "/kill") => json!(lab.kill()),
        ("POST", "/listen/unix") => listen(Listen::Unix),
        ("POST", "/listen/ws") => listen(Listen::Ws),
        ("POST", "/listen/ws-token") => listen(Listen::WsWithToken),
        ("POST", _) => {
            lab.model.release(path.strip_prefix("/release/")?);
            json!({})
        }
        _ => return None,
    })
}
