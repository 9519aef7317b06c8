//! What the targets under `fuzz/` run. Each function panics if its input breaks a rule.

mod frames;
mod plan_tags;

pub use frames::frames;
pub use plan_tags::plan_tags;

#[test]
fn every_seed_passes() {
    for (name, target) in [("frames", frames as fn(&[u8])), ("plan_tags", plan_tags)] {
        let directory = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz/seeds").join(name);
        for seed in std::fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
            println!("{}", seed.display());
            target(&std::fs::read(seed).unwrap());
        }
    }
}
