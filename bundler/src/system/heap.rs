//! The allocator's settings.

/// Has glibc grow its heap in large steps. By default a thread makes a system call for almost
/// every new page, which is a twentieth of a bundle's time. Untouched pages cost nothing.
pub fn grow_heap_in_large_steps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for setting in [libc::M_TOP_PAD, libc::M_MMAP_THRESHOLD] {
        // SAFETY: it takes only numbers, and locks the heap while it works.
        unsafe { libc::mallopt(setting, 16 << 20) };
    }
}
