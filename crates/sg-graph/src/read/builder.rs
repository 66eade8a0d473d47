use std::sync::Arc;

use sg_core::{Budget, Meter, Stop};

use super::file::{GraphFile, Traits};
use super::names::Names;
use super::owners::Owners;
use super::remark::{ReadError, Remark};
use crate::{MAX_SIZE, Vertex};

/// A [`GraphFile`] in the making, whatever the format.
pub(super) struct Builder {
    file: GraphFile,
    pub(super) owners: Owners,
    /// The file's bytes and their text.
    text_bytes: usize,
    /// What the parser holds besides.
    scratch_bytes: usize,
    meter: Meter<Arc<Budget>>,
}

impl Builder {
    pub(super) fn new(names: Names, text_bytes: usize, budget: Arc<Budget>) -> Self {
        let (players, remarks) = (Vec::new(), Vec::new());
        let file = GraphFile { names, edges: Vec::new(), traits: Vec::new(), players, remarks };
        let (owners, meter) = (Owners::default(), Meter::new(budget).every(1024));
        Self { file, owners, text_bytes, scratch_bytes: 0, meter }
    }

    pub(super) fn file(&self) -> &GraphFile {
        &self.file
    }

    pub(super) fn remark(&mut self, remark: Remark) {
        self.text_bytes += 2 * size_of::<Remark>() + remark.text.capacity();
        self.file.remarks.push(remark);
    }

    /// The vertex with this name, in which `7.0` is 7.
    #[inline]
    pub(super) fn vertex(&mut self, name: &str) -> Vertex {
        self.file.names.intern(name)
    }

    /// The vertex with just this name.
    #[inline]
    pub(super) fn exact_vertex(&mut self, name: &str) -> Vertex {
        self.file.names.intern_exact(name)
    }

    #[inline]
    pub(super) fn edge(&mut self, from: Vertex, to: Vertex, traits: Traits) -> Result<(), Stop> {
        self.file.edges.push((from, to));
        self.file.traits.push(traits);
        self.count(1)
    }

    pub(super) fn replace_edge(&mut self, index: usize, ends: (Vertex, Vertex), traits: Traits) {
        (self.file.edges[index], self.file.traits[index]) = (ends, traits);
    }

    /// Moves the edges from `first` on to the front, where the file has them.
    pub(super) fn bring_to_front(&mut self, first: usize) {
        self.file.edges.rotate_left(first);
        self.file.traits.rotate_left(first);
    }

    /// Sets what the parser holds, or is about to, and checks that there is room for it.
    #[inline]
    pub(super) fn hold(&mut self, scratch_bytes: usize) -> Result<(), Stop> {
        self.scratch_bytes = scratch_bytes;
        self.count(1)
    }

    /// Counts some steps against the limits.
    #[inline]
    pub(super) fn count(&mut self, steps: usize) -> Result<(), Stop> {
        let GraphFile { names, edges, .. } = &self.file;
        if names.len().max(edges.len()) > MAX_SIZE {
            return Err(Stop::Memory);
        }
        self.meter
            .budget()
            .fit(self.scratch_bytes.saturating_add(self.text_bytes + self.file.bytes()))?;
        self.meter.tick(steps as u64)
    }

    pub(super) fn finish(mut self) -> Result<GraphFile, ReadError> {
        if self.file.names.len() == 0 {
            return Err(ReadError::Empty);
        }
        self.owners.finish(&mut self.file)?;
        sg_core::sort_by_key(&mut self.file.remarks, |remark| remark.line as i128);
        Ok(self.file)
    }
}
