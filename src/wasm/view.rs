//! Typed arrays over wasm memory, made anew only when what they show has moved.

use js_sys::{Float32Array, Uint32Array};
use wasm_bindgen::{JsCast, JsValue};

/// Remembers one typed array, so that a steady frame makes no garbage. The array is valid until
/// the next call into the module, which the library's own contract repeats.
#[derive(Default)]
pub struct View {
    array: JsValue,
    /// Its address and length, and the memory's size: growth detaches every array.
    made_for: [usize; 3],
}

impl View {
    fn of<T>(&mut self, data: &[T], make: &dyn Fn() -> JsValue) -> JsValue {
        let key = [
            data.as_ptr() as usize,
            data.len(),
            core::arch::wasm32::memory_size(0),
        ];
        if key != self.made_for {
            (self.array, self.made_for) = (make(), key);
        }
        self.array.clone()
    }

    pub fn floats(&mut self, data: &[f32]) -> Float32Array {
        // SAFETY: Rust never reads through the array, and see the type's comment.
        self.of(data, &|| unsafe { Float32Array::view(data) }.into())
            .unchecked_into()
    }

    pub fn words(&mut self, data: &[u32]) -> Uint32Array {
        // SAFETY: as above.
        self.of(data, &|| unsafe { Uint32Array::view(data) }.into())
            .unchecked_into()
    }
}

/// A view of numbers that are computed on request.
#[derive(Default)]
pub struct Computed {
    numbers: Vec<f32>,
    view: View,
}

impl Computed {
    pub fn fill(&mut self, write: impl FnOnce(&mut Vec<f32>)) -> Float32Array {
        self.numbers.clear();
        write(&mut self.numbers);
        self.view.floats(&self.numbers)
    }
}
