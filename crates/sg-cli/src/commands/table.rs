use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use sg_query::{Extent, Solver};

use super::period::CheckpointArgs;
use crate::args::GameArgs;
use crate::console::Console;
use crate::failure::Result;
use crate::output;
use crate::overtime::Overtime;

const EXAMPLES: &str = "\
Examples:
  grundy table kayles --to 100
  grundy table wythoff --to 8,8
  grundy table subtract:1,3,4 --from 1e18 --to 1e18+20
  grundy table grundys-game --to 1e4 --csv
  grundy table wythoff --to 100,100 --losing
  grundy table wythoff --to 200,200 --plot wythoff.svg";

/// The values in a line of a table of one coordinate.
const ROW: usize = 10;

/// Print a game's Grundy values, or a rule's scores
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "grundy table GAME --to N [OPTIONS]")]
pub(crate) struct Table {
    /// The last position: N, or A,B for two coordinates
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to: String,

    /// The first position [default: 0]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    from: Option<String>,

    /// Print CSV: a row for each position
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// List only the positions where the player to move loses
    #[arg(long)]
    losing: bool,

    /// Draw the values as an SVG file; they are then printed only with --csv or --json
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    checkpoint: CheckpointArgs,
}

impl Table {
    pub(crate) fn run(&self, console: &mut Console) -> Result {
        let extent = Extent::parse(self.from.as_deref(), &self.to)?;
        if self.plot.is_some() {
            extent.check_plot()?;
        }
        let overtime = Overtime::new(&self.game.limits(console));
        let mut solver = Solver::new(self.game.options(console))?;
        self.checkpoint.attach(&mut solver, &self.game.request())?;
        if let Some(path) = &self.plot {
            output::check_picture(path, &self.game.request(), self.checkpoint.path())?;
        }
        let table = solver.table(&self.game.request(), &extent)?;
        if let Some(path) = &self.plot {
            output::save(path, &table.to_svg()?)?;
        }
        if self.losing && console.json {
            console.write_json(&table.losing_until(&|| overtime.check()))?;
        } else if self.losing {
            write_losing(&table, self.csv, &overtime, console)?;
        } else if console.json {
            console.write_json(&table.until(&|| overtime.check()))?;
        } else if self.csv {
            write_csv(&table, &overtime, console)?;
        } else if self.plot.is_none() {
            write_grid(&table, &overtime, console)?;
        }
        console.flush()?;
        table.notes().iter().for_each(|note| console.remark(note));
        Ok(console.stopped(table.stopped().or(overtime.ended())))
    }
}

/// Calls `write` with each cell, for as long as there is time.
fn write_cells(
    table: &sg_query::Table,
    overtime: &Overtime,
    mut write: impl FnMut(&[u64], Option<i128>) -> io::Result<()>,
) -> io::Result<()> {
    let written = table.try_for_each_number(|cell, value| match overtime.before_item() {
        Some(_) => Err(None),
        None => write(cell, value).map_err(Some),
    });
    written.err().flatten().map_or(Ok(()), Err)
}

fn heading(table: &sg_query::Table) -> String {
    match table.extent().axes().len() {
        1 => "n".to_owned(),
        axes => ('a'..).take(axes).map(String::from).collect::<Vec<_>>().join(","),
    }
}

/// One position a line, as `solve --batch` reads them.
fn write_losing(
    table: &sg_query::Table,
    csv: bool,
    overtime: &Overtime,
    out: &mut Console,
) -> io::Result<()> {
    let gap = if csv { "," } else { " " };
    if csv {
        writeln!(out, "{}", heading(table))?;
    }
    for cell in table.losing().take_while(|_| overtime.before_item().is_none()) {
        writeln!(out, "{}", cell.iter().map(u64::to_string).collect::<Vec<_>>().join(gap))?;
    }
    Ok(())
}

/// A state that is not valid has an empty cell.
fn write_csv(table: &sg_query::Table, overtime: &Overtime, out: &mut Console) -> io::Result<()> {
    writeln!(out, "{},{}", heading(table), if table.has_scores() { "score" } else { "grundy" })?;
    write_cells(table, overtime, |cell, value| {
        cell.iter().try_for_each(|coordinate| write!(out, "{coordinate},"))?;
        value.map_or(Ok(()), |value| write!(out, "{value}"))?;
        writeln!(out)
    })
}

/// Rows under the last coordinate, each after its other coordinates. A single coordinate is
/// folded into rows of ten, each after its first position.
fn write_grid(table: &sg_query::Table, overtime: &Overtime, out: &mut Console) -> io::Result<()> {
    let digits = |number: u64| number.checked_ilog10().unwrap_or(0) as usize + 1;
    let axes = table.extent().axes();
    let Some((last, outer)) = axes.split_last() else { return Ok(()) };
    let (labelled, row, heads) = match outer {
        [] => (axes, ROW, 0),
        _ => (outer, table.extent().shape()[outer.len()], *last.end()),
    };
    let (least, most) = table
        .numbers()
        .flatten()
        .fold((0, heads.into()), |(least, most): (i128, i128), it| (least.min(it), most.max(it)));
    let width = least.to_string().len().max(most.to_string().len());
    if !outer.is_empty() {
        let margin: usize = outer.iter().map(|axis| digits(*axis.end()) + 1).sum();
        write!(out, "{:margin$}|", "")?;
        last.clone().try_for_each(|head| write!(out, " {head:>width$}"))?;
        writeln!(out, "\n{}+{}", "-".repeat(margin), "-".repeat(row * (width + 1)))?;
    }
    let mut done = 0;
    write_cells(table, overtime, |cell, value| {
        if done % row == 0 {
            for (coordinate, axis) in cell.iter().zip(labelled) {
                write!(out, "{coordinate:>0$} ", digits(*axis.end()))?;
            }
            write!(out, "|")?;
        }
        match value {
            Some(value) => write!(out, " {value:>width$}")?,
            None => write!(out, " {:>width$}", ".")?,
        }
        done += 1;
        if done % row == 0 { writeln!(out) } else { Ok(()) }
    })?;
    if done % row == 0 { Ok(()) } else { writeln!(out) }
}
