use std::path::Path;

fn main() {
    // Worker threads outlive a class loader, so the code that they run must never be unmapped.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    println!("cargo::rerun-if-changed=build.rs");

    // gradle/glibc.gradle supplies an old glibc. Once it has, the variable is no longer watched, so that going back and
    // forth between Gradle and plain cargo compiles nothing again.
    match std::env::var("FERRULE_GLIBC").ok().filter(|folder| Path::new(folder).is_dir()) {
        Some(folder) => {
            println!("cargo::rustc-cdylib-link-arg=-L{folder}");
            println!("cargo::rerun-if-changed={folder}");
        }
        None => println!("cargo::rerun-if-env-changed=FERRULE_GLIBC"),
    }
}
