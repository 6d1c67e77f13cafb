//! Rebuilds the crate when a bundled scene is added, changed or removed.

fn main() {
    println!("cargo::rerun-if-changed=2d");
    println!("cargo::rerun-if-changed=3d");
}
