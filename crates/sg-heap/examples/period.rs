//! Proves the period of a game: `period GAME [LAST_HEAP [THREADS]]`.

use sg_heap::Sequence;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let rules = arguments.next().as_deref().unwrap_or("kayles").parse()?;
    let last = arguments.next().map_or(Ok(u64::MAX), |last| last.parse())?;
    let threads = arguments.next().map_or(Ok(1), |threads| threads.parse())?;

    let mut sequence = Sequence::new(rules).with_saltus().threads(threads);
    match sequence.find_period_within(last)? {
        Some(found) => {
            let (period, saltus, start) = (found.period, found.saltus, found.preperiod);
            println!("period {period} with saltus {saltus}, from heap {start}");
        }
        None => println!("no period is proved: {:?}", sequence.record()),
    }
    Ok(())
}
