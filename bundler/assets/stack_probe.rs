//! Loaded into a solution, it prints the stack's size of a spawned thread that aborts.

use std::io::Write;

/// Larger than `pthread_attr_t` on every Linux.
type Attributes = [u64; 16];

extern "C" {
    fn getpid() -> i32;
    fn gettid() -> i32;
    fn pthread_self() -> usize;
    fn pthread_getattr_np(thread: usize, attributes: *mut Attributes) -> i32;
    fn pthread_attr_getstacksize(attributes: *const Attributes, size: *mut usize) -> i32;
    fn write(file: i32, bytes: *const u8, length: usize) -> isize;
    fn _exit(status: i32) -> !;
}

/// std calls this on the thread that has overflowed, from a signal handler with a small stack.
#[no_mangle]
extern "C" fn abort() -> ! {
    let (mut attributes, mut size, mut line) = ([0; 16], 0, [b' '; 64]);
    // SAFETY: each pointer is to a local that is large enough.
    unsafe {
        if gettid() != getpid()
            && pthread_getattr_np(pthread_self(), &mut attributes) == 0
            && pthread_attr_getstacksize(&attributes, &mut size) == 0
            && write!(&mut line[..], "ladder: stack bytes {size}").is_ok()
        {
            write(2, line.as_ptr(), line.len());
        }
        _exit(134)
    }
}
