//! What goes in and comes out: options, answers, lists of moves, tables and periods.

mod context;
mod losing;
mod machine;
mod move_list;
mod options;
mod period;
mod plot;
mod quotient;
pub(crate) mod site;
mod solution;
mod table;
mod valuation;

pub(crate) use context::{Context, no_files};
pub(crate) use machine::check as check_machine;
pub use machine::default_memory;
pub(crate) use move_list::MoveList;
pub(crate) use options::Setting;
pub use options::{GraphOptions, Options, RuleOptions, SearchOptions};
pub use period::{Period, PeriodOptions, Record};
pub use plot::thermograph_svg;
pub use quotient::{Growth, Quotient, QuotientOptions};
pub use solution::{Answer, Move, Part, Stats};
pub use table::{Extent, Table};
pub use valuation::Valuation;
