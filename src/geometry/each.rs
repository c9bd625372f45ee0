//! `map` for the pairs and triples in inner loops. The library's goes through several calls that a
//! build for size does not inline, and leaves a copy of them for every closure.

pub trait Each<T, const N: usize> {
    fn each<U>(self, convert: impl FnMut(T) -> U) -> [U; N];
}

impl<T> Each<T, 2> for [T; 2] {
    #[inline(always)]
    fn each<U>(self, mut convert: impl FnMut(T) -> U) -> [U; 2] {
        let [a, b] = self;
        [convert(a), convert(b)]
    }
}

impl<T> Each<T, 3> for [T; 3] {
    #[inline(always)]
    fn each<U>(self, mut convert: impl FnMut(T) -> U) -> [U; 3] {
        let [a, b, c] = self;
        [convert(a), convert(b), convert(c)]
    }
}
