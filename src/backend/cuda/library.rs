//! Loads the driver and NVIDIA's libraries, each on first use, all from one CUDA major version.

use super::fault;
use super::search::{PLACES, Place};
use super::symbol::call;
use crate::error::{Error, Result};
use std::ffi::{CStr, c_char, c_void};
use std::fmt::Write;
use std::path::Path;
use std::sync::OnceLock;

pub struct Library {
    pub name: &'static str,
    /// The file's name under CUDA 12 and under CUDA 13.
    files: [&'static str; 2],
    /// Loaded first, so that the dynamic linker takes them from the same installation.
    needs: &'static [&'static Library],
    version: Option<Version>,
    status_name: fn(i32) -> Option<String>,
    loaded: OnceLock<std::result::Result<libloading::Library, Failure>>,
}

/// The function that reports a library's version.
#[derive(Clone, Copy)]
enum Version {
    Driver,
    Property(&'static str),
}

struct Failure {
    is_installed: bool,
    message: String,
}

const fn library(
    name: &'static str,
    files: [&'static str; 2],
    needs: &'static [&'static Library],
    version: Option<Version>,
    status_name: fn(i32) -> Option<String>,
) -> Library {
    Library { name, files, needs, version, status_name, loaded: OnceLock::new() }
}

pub static DRIVER: Library =
    library("the NVIDIA driver", ["libcuda.so.1"; 2], &[], Some(Version::Driver), driver_status);
static CUBLAS_LT: Library = library("cuBLASLt", ["libcublasLt.so.12", "libcublasLt.so.13"], &[], None, |_| None);
static JIT_LINK: Library = library("nvJitLink", ["libnvJitLink.so.12", "libnvJitLink.so.13"], &[], None, |_| None);
pub static CUBLAS: Library = library(
    "cuBLAS",
    ["libcublas.so.12", "libcublas.so.13"],
    &[&CUBLAS_LT],
    Some(Version::Property("cublasGetProperty")),
    |code| CUBLAS.text_for("cublasGetStatusName", code),
);
pub static CUSPARSE: Library = library(
    "cuSPARSE",
    ["libcusparse.so.12"; 2],
    &[&JIT_LINK],
    Some(Version::Property("cusparseGetProperty")),
    |code| CUSPARSE.text_for("cusparseGetErrorName", code),
);
pub static CUSOLVER: Library = library(
    "cuSOLVER",
    ["libcusolver.so.11", "libcusolver.so.12"],
    &[&CUBLAS, &CUSPARSE],
    Some(Version::Property("cusolverGetProperty")),
    cusolver_status,
);
pub static CURAND: Library =
    library("cuRAND", ["libcurand.so.10"; 2], &[], Some(Version::Property("curandGetProperty")), curand_status);
pub static CUFFT: Library = library(
    "cuFFT",
    ["libcufft.so.11", "libcufft.so.12"],
    &[&JIT_LINK],
    Some(Version::Property("cufftGetProperty")),
    cufft_status,
);
pub static NVRTC: Library = library("NVRTC", ["libnvrtc.so.12", "libnvrtc.so.13"], &[], None, |code| {
    NVRTC.text_for("nvrtcGetErrorString", code)
});
pub static CUDNN: Library =
    library("cuDNN", ["libcudnn.so.9"; 2], &[&CUBLAS], Some(Version::Property("cudnnGetProperty")), |code| {
        CUDNN.text_for("cudnnGetErrorString", code)
    });

static REPORTED: &[&Library] = &[&DRIVER, &CUBLAS, &CUSPARSE, &CUSOLVER, &CURAND, &CUFFT, &CUDNN];

impl Library {
    /// The address of a function. One that is missing fails only the call that needs it.
    pub fn symbol(&self, name: &str) -> Result<*mut c_void> {
        let library = self.load().as_ref().map_err(|failure| Error::Unavailable(failure.message.clone()))?;
        // SAFETY: the symbol is only read as an address.
        let symbol = unsafe { library.get::<*mut c_void>(name.as_bytes()) };
        symbol.map(|symbol| *symbol).map_err(|_| {
            let reports_version = matches!(self.version, Some(Version::Property(function)) if function == name);
            let version = if reports_version || name == "cuDriverGetVersion" {
                None
            } else {
                self.version.and_then(|_| self.version().ok())
            };
            let version = version.unwrap_or_else(|| "of unknown version".into());
            Error::Unavailable(format!("{name} is missing from {} {version}: install a newer one", self.name))
        })
    }

    #[cold]
    pub fn failure(&self, function: &'static str, code: i32) -> Error {
        let lost = fault::diagnose(std::ptr::eq(self, &DRIVER).then_some((function, code)));
        lost.unwrap_or_else(|| Error::Status { library: self.name, function, code, name: self.name_of(code) })
    }

    pub fn name_of(&self, code: i32) -> String {
        (self.status_name)(code).unwrap_or_else(|| format!("an unknown status of {}", self.name))
    }

    fn load(&self) -> &std::result::Result<libloading::Library, Failure> {
        self.loaded.get_or_init(|| {
            if std::ptr::eq(self, &DRIVER) {
                let advice = "install or repair it, or run on the CPU with -Dferrule.backend=host";
                return self.open(self.files[0], PLACES.iter().filter(|place| place.may_hold_driver()), advice);
            }
            for library in self.needs {
                // If one is missing, the dynamic linker says so below.
                library.load();
            }
            let &(home, major) = installation();
            let others =
                PLACES.iter().filter(|place| place.is_system() || major_at(place).is_none_or(|at| at == major));
            let usable = if home.is_some() || newest_major() == 12 { &major.to_string() } else { "12 or 13" };
            let advice =
                format!("install NVIDIA's CUDA {usable} libraries, or name their folder with -Dferrule.cuda.path");
            let others = others.filter(|&place| !home.is_some_and(|home| std::ptr::eq(home, place)));
            self.open(self.files[major - 12], home.into_iter().chain(others), &advice)
        })
    }

    fn open<'a>(
        &self,
        file: &str,
        places: impl Iterator<Item = &'a Place>,
        advice: &str,
    ) -> std::result::Result<libloading::Library, Failure> {
        for place in places {
            match place.find(file).map(|path| open_file(&path)) {
                Some(Ok(library)) => {
                    log::info!("loaded {file} from {place}");
                    return Ok(library);
                }
                Some(Err(why)) if !(place.is_system() && why.starts_with(&format!("{file}: cannot open"))) => {
                    let message = format!("{} ({file}) cannot be loaded: {advice}\n  {why}", self.name);
                    return Err(Failure { is_installed: true, message });
                }
                _ => {}
            }
        }
        let mut message = format!("{} ({file}) was not found: {advice}", self.name);
        for place in PLACES.iter().filter(|place| place.may_hold_driver() || !std::ptr::eq(self, &DRIVER)) {
            let _ = match place.versions_of(file).join(" and ") {
                others if others.is_empty() => write!(message, "\n  looked in {place}"),
                others => write!(message, "\n  looked in {place}, which has {others} of another CUDA version"),
            };
        }
        Err(Failure { is_installed: false, message })
    }

    fn version(&self) -> Result<String> {
        let Some(Version::Property(function)) = self.version else {
            return driver_version().map(|version| format!("for CUDA {}.{}", version / 1000, version % 1000 / 10));
        };
        // SAFETY: every library's `GetProperty` has this signature; 0, 1 and 2 ask for the parts of the version.
        let get: unsafe extern "C" fn(i32, *mut i32) -> i32 = unsafe { std::mem::transmute(self.symbol(function)?) };
        let parts = [0, 1, 2].map(|property| {
            let mut value = 0;
            // SAFETY: as above.
            unsafe { get(property, &mut value) };
            value.to_string()
        });
        Ok(parts.join("."))
    }

    fn path(&self) -> Result<String> {
        let function = if let Some(Version::Property(function)) = self.version { function } else { "cuInit" };
        self.path_of(function)
    }

    /// The file that has this function.
    pub fn path_of(&self, function: &str) -> Result<String> {
        // SAFETY: `dladdr` fills the struct, and its file name stays valid since the library is never unloaded.
        unsafe {
            let mut found: libc::Dl_info = std::mem::zeroed();
            libc::dladdr(self.symbol(function)?, &mut found);
            Ok(text(found.dli_fname).unwrap_or_default())
        }
    }

    /// Calls one of the functions that turn a status into its name.
    fn text_for(&self, function: &str, code: i32) -> Option<String> {
        // SAFETY: those functions take the status and return a static string.
        unsafe {
            let get: unsafe extern "C" fn(i32) -> *const c_char = std::mem::transmute(self.symbol(function).ok()?);
            text(get(code))
        }
    }
}

fn open_file(path: &Path) -> std::result::Result<libloading::Library, String> {
    // SAFETY: the user's settings and environment name the file, as they do for any shared library.
    unsafe { libloading::Library::new(path) }
        .map_err(|error| std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string))
}

/// The first place that has cuBLAS in a version that the driver can run, and that version.
fn installation() -> &'static (Option<&'static Place>, usize) {
    static CHOSEN: OnceLock<(Option<&Place>, usize)> = OnceLock::new();
    CHOSEN.get_or_init(|| {
        let usable = |place| Some((Some(place), major_at(place).filter(|&major| major <= newest_major())?));
        PLACES.iter().find_map(usable).unwrap_or((None, newest_major()))
    })
}

fn newest_major() -> usize {
    if driver_version().is_ok_and(|version| version < 13_000) { 12 } else { 13 }
}

/// The CUDA major version that a place holds, with a preference for one that the driver can run.
fn major_at(place: &Place) -> Option<usize> {
    // A library that has been opened is kept: NVIDIA's do not unload cleanly.
    let is_present = |path: std::path::PathBuf| !place.is_system() || open_file(&path).map(std::mem::forget).is_ok();
    [newest_major(), 12, 13].into_iter().find(|major| place.find(CUBLAS.files[major - 12]).is_some_and(is_present))
}

pub fn driver_version() -> Result<i32> {
    let mut version = 0;
    // SAFETY: writes one int.
    unsafe { call!(driver::cuDriverGetVersion(&mut version)) }?;
    Ok(version)
}

pub fn is_driver_installed() -> bool {
    DRIVER.load().as_ref().err().is_none_or(|failure| failure.is_installed)
}

pub fn report_libraries() -> String {
    let mut report = String::new();
    for library in REPORTED {
        let _ = match library.version().and_then(|version| Ok((version, library.path()?))) {
            Ok((version, path)) => writeln!(report, "{} {version}: {path}", library.name),
            Err(error) => writeln!(report, "{error}"),
        };
    }
    report
}

/// # Safety
/// `pointer` is null or a C string.
pub unsafe fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}

fn driver_status(code: i32) -> Option<String> {
    let mut name = std::ptr::null();
    // SAFETY: the function takes the status and gives a static string or null. Our own signature admits any status.
    unsafe {
        let get: unsafe extern "C" fn(i32, *mut *const c_char) -> i32 =
            std::mem::transmute(DRIVER.symbol("cuGetErrorName").ok()?);
        get(code, &mut name);
        text(name)
    }
}

/// None of cuFFT, cuRAND and cuSOLVER has a function that names a status.
fn cufft_status(code: i32) -> Option<String> {
    let name = match code {
        1 => "INVALID_PLAN",
        2 => "ALLOC_FAILED",
        4 => "INVALID_VALUE",
        5 => "INTERNAL_ERROR",
        6 => "EXEC_FAILED",
        7 => "SETUP_FAILED",
        8 => "INVALID_SIZE",
        11 => "INVALID_DEVICE",
        13 => "NO_WORKSPACE",
        14 => "NOT_IMPLEMENTED",
        16 => "NOT_SUPPORTED",
        _ => return None,
    };
    Some(format!("CUFFT_{name}"))
}

fn curand_status(code: i32) -> Option<String> {
    let name = match code {
        102 => "ALLOCATION_FAILED",
        103 => "TYPE_ERROR",
        104 => "OUT_OF_RANGE",
        105 => "LENGTH_NOT_MULTIPLE",
        201 => "LAUNCH_FAILURE",
        202 => "PREEXISTING_FAILURE",
        203 => "INITIALIZATION_FAILED",
        204 => "ARCH_MISMATCH",
        999 => "INTERNAL_ERROR",
        _ => return None,
    };
    Some(format!("CURAND_STATUS_{name}"))
}

fn cusolver_status(code: i32) -> Option<String> {
    let name = match code {
        1 => "NOT_INITIALIZED",
        2 => "ALLOC_FAILED",
        3 => "INVALID_VALUE",
        4 => "ARCH_MISMATCH",
        5 => "MAPPING_ERROR",
        6 => "EXECUTION_FAILED",
        7 => "INTERNAL_ERROR",
        9 => "NOT_SUPPORTED",
        31 => "INVALID_WORKSPACE",
        _ => return None,
    };
    Some(format!("CUSOLVER_STATUS_{name}"))
}
