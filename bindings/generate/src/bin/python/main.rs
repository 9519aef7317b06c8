//! Writes the Python package's types and its four client classes.

mod clients;
mod model;
mod syntax;

use codex_surface_generate::{api, emit};

const PACKAGE: &str = "bindings/python/src/codex_surface";

fn main() {
    let api = api();
    let syntax = syntax::Syntax::new(&api);
    let clients = clients::write(&syntax);
    let model = model::write(&syntax, &clients.shapes);
    emit([(format!("{PACKAGE}/_model.py"), model), (format!("{PACKAGE}/_clients.py"), clients.text)]);
}
