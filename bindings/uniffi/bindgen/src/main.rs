//! Writes the Python, Swift or Kotlin side of the native library.

fn main() {
    uniffi::uniffi_bindgen_main();
}
