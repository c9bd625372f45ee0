//! Finds a contact's place in the previous list by its key, so that its memory carries over.

#[derive(Clone, Default)]
pub struct Recall {
    /// Open addressing. A slot holds a key and its index plus one, or zero when empty.
    slots: Vec<([u32; 2], u32)>,
}

impl Recall {
    /// Forgets everything, and makes room for `count` keys.
    pub fn reset(&mut self, count: usize) {
        self.slots.clear();
        self.slots
            .resize((2 * count + 1).next_power_of_two(), ([0; 2], 0));
    }

    pub fn insert(&mut self, key: [u32; 2], index: usize) {
        let slot = self.slot(key);
        self.slots[slot] = (key, index as u32 + 1);
    }

    pub fn find(&self, key: [u32; 2]) -> Option<usize> {
        (self.slots[self.slot(key)].1 as usize).checked_sub(1)
    }

    fn slot(&self, key: [u32; 2]) -> usize {
        let mixed = (key[0].wrapping_mul(0x85eb_ca6b) ^ key[1]).wrapping_mul(0x9e37_79b1);
        let mut slot = (mixed ^ (mixed >> 15)) as usize;
        loop {
            slot &= self.slots.len() - 1;
            let (held, index) = self.slots[slot];
            if index == 0 || held == key {
                return slot;
            }
            slot += 1;
        }
    }
}
