//! The losing positions of a table.

use std::cell::Cell;

use serde::ser::{Serialize, SerializeMap, Serializer};
use sg_core::Stop;

use super::table::Table;
use crate::text::json;

const CELLS_BETWEEN_CHECKS: usize = 1 << 12;

impl Table {
    /// The coordinates of each cell where the player to move loses, in order. Among
    /// [scores](Self::scores), those are the negative ones.
    pub fn losing(&self) -> impl Iterator<Item = Vec<u64>> + '_ {
        let (first, shape) = (self.extent.first(), self.extent.shape());
        let loses = |number: i128| if self.has_scores() { number < 0 } else { number == 0 };
        let places = self.numbers().enumerate().filter(move |&(_, it)| it.is_some_and(loses));
        places.map(move |(mut place, _)| {
            let mut cell = first.clone();
            for (coordinate, length) in cell.iter_mut().zip(&shape).rev() {
                (*coordinate, place) = (*coordinate + (place % length) as u64, place / length);
            }
            cell
        })
    }

    /// Those for serde, cut short as by [`until`](Self::until).
    #[doc(hidden)]
    pub fn losing_until<'a>(&'a self, stop: &'a dyn Fn() -> Option<Stop>) -> impl Serialize {
        Report(Cells { table: self, stop, cut: Cell::new(None) })
    }
}

struct Report<'a>(Cells<'a>);

struct Cells<'a> {
    table: &'a Table,
    stop: &'a dyn Fn() -> Option<Stop>,
    cut: Cell<Option<Stop>>,
}

fn written(cell: impl IntoIterator<Item = u64>) -> Vec<String> {
    cell.into_iter().map(|coordinate| coordinate.to_string()).collect()
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let table = self.0.table;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("from", &written(table.extent.first()))?;
        map.serialize_entry("to", &written(table.extent.axes().iter().map(|axis| *axis.end())))?;
        map.serialize_entry("losing", &self.0)?;
        if let Some(stop) = table.stopped.or(self.0.cut.get()) {
            map.serialize_entry("stopped", json::stop_name(stop))?;
        }
        if !table.notes.is_empty() {
            map.serialize_entry("notes", &table.notes)?;
        }
        map.end()
    }
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let in_time = self.table.losing().enumerate().take_while(|(count, _)| {
            if count % CELLS_BETWEEN_CHECKS == 0 {
                self.cut.set((self.stop)());
            }
            self.cut.get().is_none()
        });
        serializer.collect_seq(in_time.map(|(_, cell)| written(cell)))
    }
}
