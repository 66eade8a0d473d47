/// Bytes of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    /// The line on which it starts, counted from 1.
    pub(crate) fn line(self, source: &str) -> usize {
        source.bytes().take(self.start).filter(|&byte| byte == b'\n').count() + 1
    }
}
