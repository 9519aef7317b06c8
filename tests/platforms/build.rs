fn main() {
    // Zig would link musl statically, and such a program cannot load a library.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|env| env == "musl") {
        println!("cargo::rustc-link-arg-bins=-dynamic");
    }
}
