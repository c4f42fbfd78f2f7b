//! Large pages on Windows, which gives them only to a user with the right to lock pages in memory.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::ptr::{self, NonNull};

use windows_sys::Win32::Foundation::LUID;
use windows_sys::Win32::Security::{
    AdjustTokenPrivileges, LUID_AND_ATTRIBUTES, LookupPrivilegeValueW, SE_LOCK_MEMORY_NAME,
    SE_PRIVILEGE_ENABLED, TOKEN_ADJUST_PRIVILEGES, TOKEN_PRIVILEGES,
};
use windows_sys::Win32::System::Memory::{
    GetLargePageMinimum, MEM_COMMIT, MEM_LARGE_PAGES, MEM_RELEASE, MEM_RESERVE, PAGE_READWRITE,
    VirtualAlloc, VirtualFree,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

/// Zeroed memory that is freed when this is dropped.
pub(super) struct LargePages(NonNull<u8>);

// SAFETY: it owns its memory as a `Box` does, and any thread may free that.
unsafe impl Send for LargePages {}
// SAFETY: a shared reference gives nothing but the address.
unsafe impl Sync for LargePages {}

impl LargePages {
    /// `None` if the user lacks the right, or memory is too fragmented.
    pub(super) fn new(bytes: usize) -> Option<Self> {
        // SAFETY: it takes no arguments.
        let bytes = bytes.checked_next_multiple_of(unsafe { GetLargePageMinimum() })?;
        enable_locking_pages()?;
        let kind = MEM_RESERVE | MEM_COMMIT | MEM_LARGE_PAGES;
        // SAFETY: with no address given, it maps only memory that nothing else uses.
        let start = unsafe { VirtualAlloc(ptr::null(), bytes, kind, PAGE_READWRITE) };
        NonNull::new(start.cast()).map(Self)
    }

    pub(super) fn start(&self) -> NonNull<u8> {
        self.0
    }
}

impl Drop for LargePages {
    fn drop(&mut self) {
        // SAFETY: `VirtualAlloc` gave the address, and this is its only owner.
        unsafe { VirtualFree(self.0.as_ptr().cast(), 0, MEM_RELEASE) };
    }
}

/// The right is off in every new process. Whether the user has it at all shows when pages are asked for.
fn enable_locking_pages() -> Option<()> {
    let mut token = ptr::null_mut();
    // SAFETY: the call leaves `token` null, or makes it a handle that is ours to close.
    let token = unsafe {
        OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_PRIVILEGES, &mut token);
        OwnedHandle::try_from(HandleOrNull::from_raw_handle(token)).ok()?
    };
    let mut id = LUID::default();
    // SAFETY: the name is a constant that ends with a zero, and `id` may be written to.
    if unsafe { LookupPrivilegeValueW(ptr::null(), SE_LOCK_MEMORY_NAME, &mut id) } == 0 {
        return None;
    }
    let privilege = LUID_AND_ATTRIBUTES { Luid: id, Attributes: SE_PRIVILEGE_ENABLED };
    let wanted = TOKEN_PRIVILEGES { PrivilegeCount: 1, Privileges: [privilege] };
    // SAFETY: the token is open, `wanted` holds as many as it counts, and no earlier state is asked for.
    let succeeded = unsafe {
        AdjustTokenPrivileges(
            token.as_raw_handle(),
            0,
            &wanted,
            0,
            ptr::null_mut(),
            ptr::null_mut(),
        )
    };
    (succeeded != 0).then_some(())
}
