//! Taking numbers from either end of a row.

use std::ops::Range;
use std::sync::Arc;

use sg_core::Outcome;
use sg_nim::{End, ends_move_scores};
use sg_search::{Game, Player};

use super::info::GameInfo;
use crate::answer::{Answer, Context, Move, MoveList};
use crate::game::{Formula, Method, Notation, Scored};
use crate::text::{Result, columns, numbers};

pub(super) const GAME: GameInfo = GameInfo {
    name: "ends",
    syntax: "ends",
    rule: "Take the first or the last number of a row. The score is the difference of the players' sums.",
    position: "The row. A final lead=N says how far ahead the player to move is already.",
    example: "ends 1 5 233 7",
    open: |_, _| Ok(Scored::<_, Ends>::by_method(GAME.name.into(), Ends, "").open()),
};

const LEAD: &str = "lead=";
/// The moves of the principal line, each of which takes a pass over the row.
const MAX_LINE: usize = 20;

struct Ends;

impl Method<Self> for Ends {
    const FORMULA: Option<Formula<Self>> = Some(solve);
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Row {
    all: Arc<[i64]>,
    /// The places of the numbers that are not taken.
    left: Range<usize>,
    /// How far ahead the player to move is.
    lead: i64,
    /// Whether the request gave a lead. The moves of its answer have one only then.
    has_lead: bool,
}

impl Row {
    fn numbers(&self) -> &[i64] {
        &self.all[self.left.clone()]
    }

    fn end(&self, end: End) -> i64 {
        self.all[if end == End::Left { self.left.start } else { self.left.end - 1 }]
    }

    /// Each move with its final score, the best first.
    fn scores(&self) -> Vec<(End, i64)> {
        // Reading has checked that every sum of the numbers fits.
        let scored = |(end, score)| (end, score as i64 + self.lead);
        let mut scores: Vec<_> = ends_move_scores(self.numbers()).map(scored).collect();
        if let [left, right] = scores[..]
            && right.1 > left.1
        {
            scores.reverse();
        }
        scores
    }
}

impl Game for Ends {
    type State = Row;
    type Move = End;
    type Key = Row;

    fn mover(&self, row: &Row) -> Player {
        Player::after((row.all.len() - row.left.len()) as u32)
    }

    fn terminal(&self, row: &Row) -> Option<i64> {
        row.left.is_empty().then_some(row.lead)
    }

    fn moves(&self, row: &Row) -> impl Iterator<Item = End> {
        [End::Left, End::Right].into_iter().take(row.left.len())
    }

    fn play(&self, row: &Row, &end: &End) -> Row {
        let Range { start, end: last } = row.left;
        let left = if end == End::Left { start + 1..last } else { start..last - 1 };
        Row { left, lead: -(row.lead + row.end(end)), ..row.clone() }
    }

    fn key(&self, row: &Row) -> Row {
        row.clone()
    }
}

impl Notation<Row, End> for Ends {
    fn read(&self, text: &str, _: &Context) -> Result<Row> {
        let (row, lead) =
            text.split_once(LEAD).map_or((text, None), |(row, lead)| (row, Some(lead)));
        let lead = lead.map(|lead| numbers::one(lead).and_then(|word| word.integer())).transpose();
        let lead = lead.map_err(|error| error.shifted(row.len() + LEAD.len()))?;
        let mut room = i64::MAX - lead.unwrap_or(0).abs();
        let number = |word: &numbers::Word| {
            let number = word.integer()?;
            room -= number.abs();
            if room < 0 {
                return Err(word.error("the sizes of the numbers add up to more than 64 bits hold"));
            }
            Ok(number)
        };
        let all: Arc<[i64]> = numbers::words(row)?.iter().map(number).collect::<Result<_>>()?;
        Ok(Row { left: 0..all.len(), all, lead: lead.unwrap_or(0), has_lead: lead.is_some() })
    }

    /// A game that is played out must carry its score, so its positions always have a lead.
    fn write(&self, row: &Row) -> String {
        format!("{} {LEAD}{}", numbers::join(row.numbers()), row.lead).trim_start().to_owned()
    }

    fn label(&self, row: &Row, &end: &End, _: &Row) -> String {
        format!(
            "take {} from the {}",
            row.end(end),
            if end == End::Left { "left" } else { "right" }
        )
    }

    fn typed(&self, row: &Row, typed: &str) -> Result<Option<(End, Row)>> {
        let end = match &*typed.to_lowercase() {
            "l" | "left" => End::Left,
            "r" | "right" => End::Right,
            _ => return Ok(None),
        };
        Ok(Some((end, self.play(row, &end))))
    }
}

fn outcome(score: i64) -> Outcome {
    if score == 0 { Outcome::Draw } else { Outcome::from_win(score > 0) }
}

fn solve(game: &Ends, row: &Row, list: &mut MoveList, cx: &Context) -> Result<Answer> {
    let scores = row.scores();
    let score = scores.first().map_or(row.lead, |&(_, score)| score);
    let mut answer =
        Answer { score: Some(score), ..Answer::proved(outcome(score), "fusing peaks") };
    let scored = |(end, score): (End, i64)| {
        let next = game.play(row, &end);
        let to = if row.has_lead { game.write(&next) } else { numbers::join(next.numbers()) };
        Move {
            score: Some(score),
            outcome: Some(outcome(score)),
            ..Move::new(game.label(row, &end, &next), to)
        }
    };
    let listed = scores.into_iter().filter(|step| step.1 == score || cx.options.search.analyze);
    answer.unless_stopped(list.extend(listed.map(scored)))?;
    let mut now = row.clone();
    while !cx.in_batch
        && answer.principal_line.len() < MAX_LINE
        && answer.unless_stopped(cx.budget.spend(0).map(|()| true).map_err(Into::into))?
        && let Some(&(end, _)) = now.scores().first()
    {
        let next = game.play(&now, &end);
        answer.principal_line.push(game.label(&now, &end, &next));
        now = next;
    }
    if cx.options.explain {
        answer.explanation = explain(row, score, &answer.principal_line);
    }
    Ok(answer)
}

fn explain(row: &Row, score: i64, line: &[String]) -> String {
    let total: i128 = row.numbers().iter().copied().map(i128::from).sum();
    let own = (total + i128::from(score) - i128::from(row.lead)) / 2;
    let turn = |(turn, label): (usize, &String)| {
        vec![["the player to move", "the other player"][turn % 2].to_owned(), label.clone()]
    };
    let mut rows: Vec<_> = line.iter().enumerate().map(turn).collect();
    if row.left.len() > line.len() {
        rows.push(vec![format!("and {} more moves", row.left.len() - line.len())]);
    }
    let sums = format!(
        "With best play, the player to move takes {own} in all, and the other {}.",
        total - own
    );
    format!("{sums}\n\n{}", columns::align(&rows)).trim_end().to_owned()
}
