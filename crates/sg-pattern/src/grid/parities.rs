//! Parities, and other residues: values that tile the grid.

use super::Region;
use crate::fit::{Fit, Sample, cheapest, lookup};
use crate::formula::{Expr, Int};
use crate::sort::sort_by_key;

pub(super) fn fits(region: &Region) -> Vec<Fit> {
    // Each tile must be seen twice over, and then some.
    let longest = |coordinate| {
        let (low, high) = region.span(coordinate);
        ((high - low) * 2 / 5).clamp(1, 24)
    };
    let mut shapes: Vec<Vec<Int>> = vec![Vec::new()];
    for coordinate in 0..region.coordinates {
        let moduli = 1..=longest(coordinate).min(if region.coordinates == 2 { 24 } else { 6 });
        shapes = moduli.flat_map(|m| shapes.iter().map(move |s| [&s[..], &[m]].concat())).collect();
    }
    sort_by_key(&mut shapes, |moduli| moduli.iter().product());
    shapes.iter().skip(1).find_map(|moduli| tiling(region, moduli)).into_iter().collect()
}

fn tiling(region: &Region, moduli: &[Int]) -> Option<Fit> {
    let residues = || region.variables().into_iter().zip(moduli).map(|(v, &modulus)| v % modulus);
    let place =
        residues().zip(moduli).fold(Expr::Int(0), |place, (r, &modulus)| place * modulus + r);
    let mut cells = region.sample.series_by(&place)?.cells;
    cells.resize(moduli.iter().product::<Int>() as usize, None);
    let products = [0, 1].into_iter().filter(|_| region.is_outcomes()).filter_map(|value| {
        let alike = Sample::new(region.sample.points.iter().filter(|p| p.value == value).copied());
        let mut all = Expr::Bool(true);
        for (residue, &modulus) in residues().zip(moduli) {
            let set: Vec<Int> = alike.by_key(&residue)?.into_keys().collect();
            if (set.len() as Int) < modulus {
                all = all.and(residue.among(&set));
            }
        }
        Some(all.then(value, 1 - value)).filter(|body| region.sample.is_matched_by(body))
    });
    let body = cheapest(products.chain([lookup(&cells).at(&[place])]))?;
    let is_parity = moduli.iter().all(|&modulus| modulus <= 2);
    let what = if is_parity { "parities" } else { "residues" };
    Some(Fit::new(body, format!("depend on the {what} of the coordinates")))
}
