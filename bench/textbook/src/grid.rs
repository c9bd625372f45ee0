//! A uniform grid, filled anew each step by a counting sort of the discs' indices.

use glam::Vec2;

pub struct Grid {
    cell_size: f32,
    columns: usize,
    rows: usize,
    /// Where each cell's discs start in `discs`, and then the total.
    starts: Vec<u32>,
    discs: Vec<u32>,
    cell_of: Vec<u32>,
}

impl Grid {
    pub fn new(size: Vec2, cell_size: f32, count: usize) -> Self {
        // An empty column on each side and an empty row on top spare the search its edge cases.
        let columns = (size.x / cell_size) as usize + 3;
        let rows = (size.y / cell_size) as usize + 2;
        Self {
            cell_size,
            columns,
            rows,
            starts: vec![0; columns * rows + 1],
            discs: vec![0; count],
            cell_of: vec![0; count],
        }
    }

    pub fn fill(&mut self, positions: &[Vec2]) {
        self.starts.fill(0);
        for (cell, position) in self.cell_of.iter_mut().zip(positions) {
            let place = *position / self.cell_size;
            let column = (place.x as usize).min(self.columns - 3) + 1;
            let row = (place.y as usize).min(self.rows - 2);
            *cell = (row * self.columns + column) as u32;
            self.starts[*cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (disc, &cell) in self.cell_of.iter().enumerate() {
            self.starts[cell as usize] -= 1;
            self.discs[self.starts[cell as usize] as usize] = disc as u32;
        }
    }

    /// Visits each pair of discs in the same or neighbouring cells once, from the floor up.
    pub fn for_each_pair(&self, mut visit: impl FnMut(usize, usize)) {
        let start = |cell: usize| self.starts[cell] as usize;
        for (slot, &a) in self.discs.iter().enumerate() {
            let cell = self.cell_of[a as usize] as usize;
            let above = cell + self.columns;
            for range in [
                slot + 1..start(cell + 2),
                start(above - 1)..start(above + 2),
            ] {
                for &b in &self.discs[range] {
                    visit(a as usize, b as usize);
                }
            }
        }
    }
}
