//! What a window program must do for itself on Windows: find its terminal, and do without one.
#![allow(unsafe_code, reason = "the standard library has none of these calls")]

use std::ptr;
use std::sync::{Mutex, OnceLock, PoisonError};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE,
    STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// Lines that fit in a message box.
const MOST_LINES: usize = 24;

/// The last lines for standard error. It is `None` while somebody can read that.
static UNREAD: Mutex<Option<Vec<String>>> = Mutex::new(None);

fn open_stream(stream: STD_HANDLE) -> Option<HANDLE> {
    // SAFETY: both calls take any value, and only answer.
    unsafe { Some(GetStdHandle(stream)).filter(|&it| GetFileType(it) != FILE_TYPE_UNKNOWN) }
}

/// Prints to the terminal that started the program, if one did.
pub(crate) fn attach_terminal() {
    let given = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|it| (it, open_stream(it)));
    // SAFETY: no other thread runs yet, and the handles that are put back are still open.
    unsafe {
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching can replace a stream that was sent to a file or a pipe.
        for (stream, handle) in given {
            if let Some(handle) = handle {
                SetStdHandle(stream, handle);
            }
        }
    }
    if open_stream(STD_ERROR_HANDLE).is_none() {
        *UNREAD.lock().unwrap_or_else(PoisonError::into_inner) = Some(Vec::new());
    }
}

/// Keeps `text` for [`show_unread`], if standard error goes nowhere.
pub(super) fn keep_if_unread(text: &str) {
    if let Some(lines) = &mut *UNREAD.lock().unwrap_or_else(PoisonError::into_inner) {
        lines.extend(text.lines().map(String::from));
        lines.drain(..lines.len().saturating_sub(MOST_LINES));
    }
}

/// Says in a message box why a program that has no terminal is ending.
pub(crate) fn show_unread() {
    let Some(lines) = UNREAD.lock().unwrap_or_else(PoisonError::into_inner).take() else {
        return;
    };
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
    let program = std::env::current_exe().unwrap_or_default();
    let title = wide(&program.file_stem().unwrap_or_default().to_string_lossy());
    let text = wide(&lines.join("\n"));
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
}

/// Runs `tidy_up` on Ctrl-C, and when the terminal is closed. The program then ends.
pub(super) fn before_interruption(tidy_up: fn()) {
    static TIDY_UP: OnceLock<fn()> = OnceLock::new();
    extern "system" fn handler(_event: u32) -> i32 {
        TIDY_UP.get().inspect(|tidy_up| tidy_up());
        0
    }
    if TIDY_UP.set(tidy_up).is_ok() {
        // SAFETY: the handler has the signature that Windows asks for, and lives for ever.
        unsafe { SetConsoleCtrlHandler(Some(handler), 1) };
    }
}
