//! An empty Tauri window: what the studio's launch time and memory are measured against.

fn main() {
    tauri::Builder::default()
        .run(tauri::generate_context!("examples/empty/tauri.conf.json"))
        .expect("the window could not be opened");
}
