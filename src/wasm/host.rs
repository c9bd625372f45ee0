//! What the engine asks of its host: the time, and memory.

use std::alloc::{GlobalAlloc, Layout, System};

use wasm_bindgen::prelude::*;
use web_sys::Performance;

#[wasm_bindgen]
extern "C" {
    // The global, not `window`'s, so that workers and Node have one too.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: Performance;
}

/// In milliseconds.
pub fn now() -> f64 {
    PERFORMANCE.with(Performance::now)
}

/// Throws a clear error when memory runs out. By default wasm only reports "unreachable".
struct Explaining;

#[global_allocator]
static ALLOCATOR: Explaining = Explaining;

fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        #[cfg(feature = "threads")]
        super::threads::TEAM.abandon();
        wasm_bindgen::throw_str(
            "Jostle ran out of memory: use fewer particles, or free other worlds",
        );
    }
    block
}

// SAFETY: each call is passed on unchanged to the system's allocator. A throw leaves through the
// host, after that allocator has returned, and runs no Rust code on its way.
unsafe impl GlobalAlloc for Explaining {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
