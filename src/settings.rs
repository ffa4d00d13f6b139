//! What the user has chosen, through a system property or else an environment variable.

use std::sync::OnceLock;

pub struct Settings {
    pub backend: Option<String>,
    pub cuda_path: Option<String>,
}

static SETTINGS: OnceLock<Settings> = OnceLock::new();

/// The first call decides, for the life of the process.
pub fn configure(backend: Option<String>, cuda_path: Option<String>) -> &'static Settings {
    let choose = |given: Option<String>, variable| {
        given.or_else(|| std::env::var(variable).ok()).filter(|value| !value.trim().is_empty())
    };
    SETTINGS.get_or_init(|| {
        // Fails only where a test harness has installed a logger of its own.
        let _ = env_logger::try_init_from_env(env_logger::Env::new().filter_or("FERRULE_LOG", "off"));
        Settings { backend: choose(backend, "FERRULE_BACKEND"), cuda_path: choose(cuda_path, "FERRULE_CUDA_PATH") }
    })
}

pub fn get() -> &'static Settings {
    configure(None, None)
}
