//! The values of two coordinates as shades.

use std::ops::RangeInclusive;

use svg::Document;
use svg::node::element::{Group, Path, Rectangle};

use super::frame::{self, Axis, label};
use crate::answer::table::Table;

const SIDE: f64 = 600.0;
/// The most squares along a side. Beyond that, a square shows the mean of its cells.
const MAX_SQUARES: usize = 200;
/// With at most this many cells along a side, each shows its number.
const MAX_NUMBERED: usize = 26;
/// From light to dark, so that the order shows without colour.
const SHADES: usize = 16;
const LOSING: &str = "#d1242f";

#[derive(Clone, Copy, Default)]
struct Square {
    sum: f64,
    cells: u32,
    zeros: u32,
}

pub(super) fn draw(
    table: &Table,
    rows: &RangeInclusive<u64>,
    columns: &RangeInclusive<u64>,
) -> Document {
    let x = Axis::of_coordinate(columns, SIDE, "b");
    let y = Axis::of_coordinate(rows, SIDE, "a");
    let (high, wide) = (y.slots() as usize, x.slots() as usize);
    let (down, across) = (high.min(MAX_SQUARES), wide.min(MAX_SQUARES));
    let cells = || {
        table.numbers().enumerate().filter_map(|(at, value)| Some((at / wide, at % wide, value?)))
    };

    let mut squares = vec![Square::default(); down * across];
    for (a, b, value) in cells() {
        let square = &mut squares[(down - 1 - a * down / high) * across + b * across / wide];
        square.sum += value as f64;
        square.cells += 1;
        square.zeros += u32::from(value == 0 && !table.has_scores());
    }
    let largest = table.numbers().flatten().max().unwrap_or(0);
    let least = table.scores().flatten().min().map(i128::from);
    let floor = least.unwrap_or(0);
    let level = |value: f64| {
        ((value - floor as f64) / (largest - floor).max(1) as f64 * (SHADES - 1) as f64).round()
            as usize
    };
    // A few P-positions stand out among their neighbours; many would cover the whole map.
    let are_few = 8 * squares.iter().filter(|square| square.zeros > 0).count() <= squares.len();
    let is_losing = |square: &Square| square.zeros > 0 && (are_few || square.zeros == square.cells);

    let layer = |colour: &str, test: &dyn Fn(&Square) -> bool| {
        Path::new().set("d", frame::runs(across, squares.iter().map(test))).set("stroke", colour)
    };
    let scale = format!("scale({} {})", SIDE / across as f64, SIDE / down as f64);
    let map = Group::new().set("transform", scale).set("shape-rendering", "crispEdges");
    let layers = (0..SHADES).map(|this| {
        layer(&shade(this), &|square| {
            square.cells > 0 && level(square.sum / f64::from(square.cells)) == this
        })
    });
    let mut marks = Group::new().add(layers.fold(map, Group::add).add(layer(LOSING, &is_losing)));

    if high.max(wide) <= MAX_NUMBERED && largest < 1000 && floor > -100 {
        for (a, b, value) in cells() {
            let is_dark = value == 0 && least.is_none() || level(value as f64) >= SHADES / 2;
            let number = label(
                value.to_string(),
                x.place(b as u64),
                SIDE - y.place(a as u64) + 4.0,
                "middle",
            );
            marks = marks.add(if is_dark { number.set("fill", "white") } else { number });
        }
    }
    frame::page(&frame::title(table), &x, &y, 190.0, marks.add(legend(least, largest)))
}

fn shade(level: usize) -> String {
    let blend = |light: usize, dark: usize| light - (light - dark) * level / (SHADES - 1);
    format!("#{:02x}{:02x}{:02x}", blend(236, 8), blend(244, 48), blend(252, 107))
}

/// Scores have a `least`, and no P-positions to mark.
fn legend(least: Option<i128>, largest: i128) -> Group {
    const STEP: usize = 14;
    let swatch = |y: usize, colour: &str| {
        Rectangle::new().set("y", y).set("width", STEP).set("height", STEP).set("fill", colour)
    };
    let caption = |text: &str, y: usize| label(text, 22.0, y as f64 + 11.0, "start");
    let key = Group::new().set("transform", format!("translate({} 0)", SIDE + 20.0));
    let key = (0..SHADES)
        .map(|level| swatch((SHADES - 1 - level) * STEP, &shade(level)))
        .fold(key, Group::add)
        .add(caption(&largest.to_string(), 0));
    if let Some(least) = least {
        return key.add(caption(&least.to_string(), (SHADES - 1) * STEP));
    }
    key.add(caption("near 0", (SHADES - 1) * STEP))
        .add(swatch((SHADES + 1) * STEP, LOSING))
        .add(caption("0: P-position", (SHADES + 1) * STEP))
}
