//! Keeping Linux's webview from painting more than it has to.

use std::{cell::Cell, path::Path, rc::Rc};

use gtk::{gdk::EventType, glib, prelude::*};
use tauri::{App, Manager};
use webkit2gtk::{HardwareAccelerationPolicy, SettingsExt, WebView, WebViewExt};

/// Of the kernel's own drivers, NVIDIA's and WSL's.
const GPU_DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
const BLINKS: &str = "gtk-cursor-blink";
/// As in GTK's own fields.
const BLINKING_SECONDS: u32 = 10;

pub fn tune(app: &App) -> tauri::Result<()> {
    app.webview_windows().values().try_for_each(|window| {
        window.with_webview(|webview| {
            composite_only_on_a_gpu(&webview.inner());
            rest_the_caret(&webview.inner());
        })
    })
}

/// Without one, WebKit would composite through an OpenGL that runs on the CPU, which takes several
/// times the work and over 100 MB more than painting directly.
fn composite_only_on_a_gpu(webview: &WebView) {
    let has_gpu = GPU_DEVICES.iter().any(|device| Path::new(device).exists());
    if let Some(settings) = WebViewExt::settings(webview).filter(|_| !has_gpu) {
        settings.set_hardware_acceleration_policy(HardwareAccelerationPolicy::Never);
    }
}

/// WebKit's caret would blink, and the window be repainted, for as long as it has the focus.
fn rest_the_caret(webview: &WebView) {
    let Some(desktop) = WidgetExt::settings(webview).filter(|desktop| desktop.property(BLINKS))
    else {
        return;
    };
    let timer = Rc::new(Cell::new(None::<glib::SourceId>));
    let blink_for_a_while = move || {
        match timer.take() {
            Some(running) => running.remove(),
            None => desktop.set_property(BLINKS, true),
        }
        let (desktop, ended) = (desktop.clone(), timer.clone());
        timer.set(Some(glib::timeout_add_seconds_local_once(BLINKING_SECONDS, move || {
            ended.take();
            desktop.set_property(BLINKS, false);
        })));
    };
    blink_for_a_while();
    webview.connect_event(move |_, event| {
        if matches!(event.event_type(), EventType::KeyPress | EventType::ButtonPress) {
            blink_for_a_while();
        }
        glib::Propagation::Proceed
    });
}
