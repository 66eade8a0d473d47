//! Edge lists, from a contest's input to a spreadsheet's CSV.

mod body;
mod columns;
mod counts;
mod csv;
mod marks;
mod matrix;
mod preamble;
mod row;

use sg_core::Budget;

use self::body::Body;
use self::columns::Columns;
use self::row::{Line, Row, Shape, Source};
use super::builder::Builder;
use super::remark::{ReadError, Remark, Setting};
use super::settings::{FirstLine, ThirdColumn};

/// The most that splitting takes for each sign or space of a line.
const BYTES_A_MARK: usize = 64;

pub(super) fn read(
    text: &str,
    first_line: FirstLine,
    third_column: ThirdColumn,
    budget: &Budget,
    builder: &mut Builder,
) -> Result<(), ReadError> {
    let read = read_lines(Source { text, budget }, first_line, third_column, builder);
    // At a limit the lines ended early, and whatever was made of them is void.
    budget.spend(0)?;
    read
}

fn read_lines(
    source: Source,
    first_line: FirstLine,
    third_column: ThirdColumn,
    builder: &mut Builder,
) -> Result<(), ReadError> {
    builder.hold(splitting_bytes(source))?;
    refuse_markup(source)?;
    if first_line != FirstLine::Edge && third_column == ThirdColumn::Auto {
        matrix::check(source)?.into_iter().for_each(|remark| builder.remark(remark));
    }
    let preamble = preamble::find(source, first_line);
    preamble.remarks.into_iter().for_each(|remark| builder.remark(remark));
    let mut lines = source.lines().skip(preamble.length).peekable();

    // Whether a line of numbers counts the graph is known only once the rest is read.
    let may_count = match first_line {
        FirstLine::Auto => preamble.header.is_none(),
        choice => choice == FirstLine::Counts,
    };
    let mut counts = None;
    if may_count && let Some(&first) = lines.peek() {
        let numbers = Row::of(first)?.numbers().filter(|numbers| !numbers.is_empty());
        counts = numbers.and_then(|numbers| Some((lines.next()?, numbers)));
        if counts.is_none() && first_line == FirstLine::Counts {
            let problem = "is not the numbers of vertices and edges, such as `5 6`";
            return Err(first.remark(problem).under(Setting::FirstLine).into());
        }
    }

    let mut body = if let Some((line, header)) = preamble.header {
        let shape = header.shape;
        let (columns, remark) = Columns::titled(line, header, third_column);
        remark.into_iter().for_each(|remark| builder.remark(remark));
        let mut body = Body::new(columns, shape, Some(line));
        match shape {
            Shape::Columns(separator)
                if separator != ' ' && line.text.contains(separator) && counts.is_none() =>
            {
                return csv::read(source.text, line, separator, &mut body, builder);
            }
            _ => body,
        }
    } else {
        let first = lines.peek().or(counts.as_ref().map(|(line, _)| line));
        let Some(model) = first.copied().map(Row::of).transpose()? else { return Ok(()) };
        Body::new(Columns::untitled(&model, third_column), model.shape, None)
    };
    let rows = lines.try_fold(0, |rows, line| body.read(line, builder).map(|()| rows + 1))?;

    if let Some((first, numbers)) = counts
        && !counts::try_read(first, &numbers, rows, first_line, builder)?
    {
        let later_edges = builder.file().edges().len();
        body.read(first, builder)?;
        builder.bring_to_front(later_edges);
    }
    Ok(refuse_hidden_edges(source, builder)?)
}

/// The most memory that split lines take at once: those at the top, and the longest.
fn splitting_bytes(source: Source) -> usize {
    // A line long enough to count would cover a whole chunk.
    if source.text.as_bytes().chunks_exact(512).all(|chunk| chunk.contains(&b'\n')) {
        return 0;
    }
    let bytes = |line: Line| match line.text.len() {
        ..1024 => 0,
        _ => BYTES_A_MARK * line.text.bytes().filter(|byte| !byte.is_ascii_alphanumeric()).count(),
    };
    let top: usize = source.lines().take(preamble::HELD_LINES).map(bytes).sum();
    top + source.all_lines().map(bytes).max().unwrap_or(0)
}

/// JSON, XML and the like would pass for lists of oddly named vertices.
fn refuse_markup(source: Source) -> Result<(), Remark> {
    let openings =
        ["<?xml", "<graphml", "<gexf", "{\"", "[{", "graph [", "*Vertices", "%%MatrixMarket"];
    for line in source.all_lines().take(1).chain(source.lines().take(1)) {
        let start = line.text.trim();
        if matches!(start, "{" | "[") || openings.iter().any(|opening| start.starts_with(opening)) {
            return Err(line.remark(
                "opens a format that is not read; save the graph as an edge list, CSV or DOT",
            ));
        }
    }
    Ok(())
}

/// Where `%1` is a vertex, a line that starts with it may well be no comment.
fn refuse_hidden_edges(source: Source, builder: &Builder) -> Result<(), Remark> {
    if !source.text.contains('%') {
        return Ok(());
    }
    let is_hidden = |line: &Line| {
        let first = line.text.trim_start().split(|c| marks::separator(c).is_some()).next();
        first.is_some_and(|name| {
            name.len() > 1 && name.starts_with('%') && builder.file().vertex(name).is_some()
        })
    };
    let problem = "could be a comment or an edge; put the name in quotes, or a space after `%`";
    source.all_lines().find(is_hidden).map_or(Ok(()), |line| Err(line.remark(problem)))
}
