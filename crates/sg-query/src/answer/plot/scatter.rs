//! The values of one coordinate as dots.

use std::ops::RangeInclusive;

use svg::Document;
use svg::node::element::{Circle, Group, Path};

use super::frame::{self, Axis};
use crate::answer::table::Table;

const WIDTH: usize = 840;
const HEIGHT: usize = 360;
/// A longer table is drawn on a grid of squares of [`SQUARE`] pixels.
const MAX_DOTS: usize = 3000;
const SQUARE: usize = 3;
const COLOUR: &str = "#0b62b8";

pub(super) fn draw(table: &Table, positions: &RangeInclusive<u64>) -> Document {
    let values = || table.numbers().flatten();
    let range = values().min().unwrap_or(0)..=values().max().unwrap_or(0);
    let x = Axis::of_coordinate(positions, WIDTH as f64, "position");
    let y = Axis {
        range,
        pixels: HEIGHT as f64,
        name: if table.has_scores() { "score" } else { "value" },
    };
    let points = (0..).zip(table.numbers()).filter_map(|(offset, value)| {
        Some((x.place(offset), y.pixels - y.place((value? - y.range.start()) as u64)))
    });
    let marks = if table.values().len() <= MAX_DOTS {
        let radius = (x.pixels / x.slots() / 2.0).clamp(1.5, 4.0) as f32;
        let dot = |(x, y): (f64, f64)| Circle::new().set("cx", x as f32).set("cy", y as f32);
        let dots = Group::new().set("fill", COLOUR);
        Group::new().add(points.map(|point| dot(point).set("r", radius)).fold(dots, Group::add))
    } else {
        Group::new().add(squares(points))
    };
    frame::page(&frame::title(table), &x, &y, 40.0, marks)
}

fn squares(points: impl Iterator<Item = (f64, f64)>) -> Path {
    let (columns, rows) = (WIDTH / SQUARE, HEIGHT / SQUARE);
    let mut marked = vec![false; columns * rows];
    for (x, y) in points {
        let (column, row) = (x as usize / SQUARE, y as usize / SQUARE);
        marked[row.min(rows - 1) * columns + column.min(columns - 1)] = true;
    }
    Path::new()
        .set("d", frame::runs(columns, marked.into_iter()))
        .set("stroke", COLOUR)
        .set("transform", format!("scale({SQUARE})"))
}
