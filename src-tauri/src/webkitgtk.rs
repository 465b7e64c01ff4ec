//! Keeping Linux's webview from painting more than it has to.

use std::{env, path::Path};

/// Of the kernel's own drivers, NVIDIA's and WSL's.
const GPU_DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
/// WebKit has a setting for this too, but a view that exists already then ignores the mouse wheel.
const NO_COMPOSITING: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";

/// Without one, WebKit would composite through an OpenGL that runs on the CPU, which takes several
/// times the work and over 100 MB more than painting directly. Call it first in `main`.
#[expect(unsafe_code)]
pub fn composite_only_on_a_gpu() {
    let has_gpu = GPU_DEVICES.iter().any(|device| Path::new(device).exists());
    if !has_gpu && env::var_os(NO_COMPOSITING).is_none() {
        // SAFETY: no other thread has started, so none is reading the environment.
        unsafe { env::set_var(NO_COMPOSITING, "1") };
    }
}
