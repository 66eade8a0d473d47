//! The first line of a contest's input: the number of vertices, and then of edges.

use super::row::Line;
use crate::MAX_SIZE;
use crate::read::builder::Builder;
use crate::read::names::number;
use crate::read::remark::{ReadError, Setting};
use crate::read::settings::FirstLine;

/// The least that a vertex's name and its index take.
const BYTES_A_NAME: usize = 20;

/// Says whether a first `line` of `numbers` counts the graph that has been read below it, in
/// `rows` lines. If so, adds the vertices that no edge names.
pub(super) fn try_read(
    line: Line,
    numbers: &[usize],
    rows: usize,
    choice: FirstLine,
    builder: &mut Builder,
) -> Result<bool, ReadError> {
    let remark = |text: String| line.remark(text).under(Setting::FirstLine);
    let file = builder.file();
    let names = (0..file.vertex_count() as u32).map(|vertex| file.name(vertex));
    let highest = names.map(number).try_fold(0, |highest, number| Some(number?.max(highest)));
    let vertices = numbers[0];
    let holds_vertices = match highest {
        Some(highest) => highest <= vertices && vertices > 0,
        None => (1..=vertices).contains(&file.vertex_count()),
    };
    let counts_rows = *numbers.get(1).unwrap_or(&vertices) == rows;

    let reading = match *numbers {
        [_] if counts_rows => "the number of lines below it",
        [_] if holds_vertices => "the number of vertices",
        [_] => {
            return Err(
                remark("is not an edge, nor the number of vertices or of edges".into()).into()
            );
        }
        [_, _] if holds_vertices && counts_rows => "the numbers of vertices and edges",
        _ if holds_vertices && counts_rows => {
            "the numbers of vertices and edges, and others of no use"
        }
        [_, edges, ..] if choice == FirstLine::Counts || holds_vertices => {
            let flaw = match counts_rows {
                true => format!("the edges below name vertices past {vertices}"),
                false => format!("the number of edges below is {rows}, not {edges}"),
            };
            if choice == FirstLine::Counts {
                return Err(remark(format!("does not count this graph: {flaw}")).into());
            }
            builder.remark(remark(format!("was read as an edge, not as counts, since {flaw}")));
            return Ok(false);
        }
        _ => return Ok(false),
    };
    if highest.is_some() && holds_vertices && (numbers.len() > 1 || !counts_rows) {
        if vertices > MAX_SIZE {
            return Err(remark(format!("counts more than {MAX_SIZE} vertices")).into());
        }
        let first = usize::from(file.vertex("0").is_none());
        builder.hold(vertices.saturating_sub(file.vertex_count()).saturating_mul(BYTES_A_NAME))?;
        builder.hold(0)?;
        for name in first..first + vertices {
            builder.vertex(&name.to_string());
            builder.count(1)?;
        }
    }
    if choice != FirstLine::Counts {
        builder.remark(remark(format!("was read as {reading}")));
    }
    Ok(true)
}
