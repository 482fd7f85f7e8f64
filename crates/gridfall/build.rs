//! On Windows, gives the program its icon, its manifest and a main stack that is deep enough for scripts.

use std::env;
use std::path::Path;
use std::process::Command;

/// `gridfall_core::SCRIPT_STACK`. Windows only reserves a thread's stack, but commits the whole of
/// one that is made later, as would otherwise happen for each hook that the window calls.
const STACK_BYTES: usize = 64 << 20;

fn main() {
    println!("cargo::rerun-if-changed=windows");
    let variable = |name| env::var(name).unwrap_or_default();
    if variable("CARGO_CFG_TARGET_OS") != "windows" {
        return;
    }
    if variable("CARGO_CFG_TARGET_ENV") == "msvc" {
        let manifest = Path::new(&variable("CARGO_MANIFEST_DIR")).join("windows/manifest.xml");
        link(&format!("/STACK:{STACK_BYTES}"));
        link("/MANIFEST:EMBED");
        link(&format!("/MANIFESTINPUT:{}", manifest.display()));
        return;
    }
    link(&format!("-Wl,--stack,{STACK_BYTES}"));
    let object = Path::new(&variable("OUT_DIR")).join("resources.o");
    let compiles = |tool: &str| {
        let mut command = Command::new(tool);
        command.current_dir("windows").arg("resources.rc");
        command.arg(&object).status().is_ok_and(|it| it.success())
    };
    let prefixed = variable("CARGO_CFG_TARGET_ARCH") + "-w64-mingw32-windres";
    if compiles(&prefixed) || compiles("windres") {
        link(&object.to_string_lossy());
    } else {
        println!("cargo::warning=windres did not run, so the program has no icon and no manifest");
    }
}

fn link(argument: &str) {
    println!("cargo::rustc-link-arg-bins={argument}");
}
