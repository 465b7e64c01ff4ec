//! Keeping Linux's webview from painting more than it has to.

use std::path::Path;

use tauri::{App, Manager};
use webkit2gtk::{HardwareAccelerationPolicy, SettingsExt, WebView, WebViewExt};

/// Of the kernel's own drivers, NVIDIA's and WSL's.
const GPU_DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

pub fn tune(app: &App) -> tauri::Result<()> {
    app.webview_windows().values().try_for_each(|window| {
        window.with_webview(|webview| composite_only_on_a_gpu(&webview.inner()))
    })
}

/// Without one, WebKit would composite through an OpenGL that runs on the CPU, which takes several
/// times the work and over 100 MB more than painting directly.
fn composite_only_on_a_gpu(webview: &WebView) {
    let has_gpu = GPU_DEVICES.iter().any(|device| Path::new(device).exists());
    if let Some(settings) = webview.settings().filter(|_| !has_gpu) {
        settings.set_hardware_acceleration_policy(HardwareAccelerationPolicy::Never);
    }
}
