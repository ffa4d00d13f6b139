use flate2::{Compression, write::GzEncoder};
use std::io::{Result, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

/// As in src/backend/cuda/module.rs.
const ARCHITECTURES: [&str; 2] = ["sm_80", "sm_90"];
const PTX: &str = "kernels/ptx";

fn main() -> Result<()> {
    // Worker threads outlive a class loader, so the code that they run must never be unmapped.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed={PTX}");

    if let Some(glibc) = supplied("FERRULE_GLIBC") {
        println!("cargo::rustc-cdylib-link-arg=-L{}", glibc.display());
    }
    let ptxas = supplied("FERRULE_PTXAS").map(|folder| folder.join("ptxas"));
    if ptxas.is_some() {
        println!("cargo::rustc-env=FERRULE_HAS_MACHINE_CODE=");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for entry in fs::read_dir(PTX)? {
        let ptx = entry?.path();
        let stem = out.join(ptx.file_name().expect("it is a file"));
        pack(&fs::read(&ptx)?, &stem.with_extension("ptx.gz"))?;
        thread::scope(|scope| {
            let (ptxas, ptx, stem) = (ptxas.as_deref(), &ptx, &stem);
            let jobs = ARCHITECTURES.map(|architecture| scope.spawn(move || assemble(ptxas, ptx, architecture, stem)));
            jobs.into_iter().try_for_each(|job| job.join().expect("it has reported its failure"))
        })?;
    }
    Ok(())
}

/// A folder from Gradle. Once it has come, the variable is no longer watched, so that going back and forth between
/// Gradle and plain cargo compiles nothing again.
fn supplied(variable: &str) -> Option<PathBuf> {
    let folder = env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_dir());
    match &folder {
        Some(folder) => println!("cargo::rerun-if-changed={}", folder.display()),
        None => println!("cargo::rerun-if-env-changed={variable}"),
    }
    folder
}

/// Without an assembler, the file is left empty.
fn assemble(ptxas: Option<&Path>, ptx: &Path, architecture: &str, stem: &Path) -> Result<()> {
    let (code, packed) = (stem.with_extension(architecture), stem.with_extension(format!("{architecture}.gz")));
    let Some(ptxas) = ptxas else { return fs::write(packed, []) };
    let status =
        Command::new(ptxas).args(["--gpu-name", architecture, "--output-file"]).arg(&code).arg(ptx).status()?;
    assert!(status.success(), "ptxas has refused {}", ptx.display());
    pack(&fs::read(code)?, &packed)
}

fn pack(bytes: &[u8], file: &Path) -> Result<()> {
    let mut encoder = GzEncoder::new(fs::File::create(file)?, Compression::default());
    encoder.write_all(bytes)?;
    encoder.try_finish()
}
