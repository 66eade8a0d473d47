//! The players who own edges, and the weights that only look like players.

use sg_text::{excerpt, title_key};

use super::file::{GraphFile, Traits};
use super::names::plain;
use super::remark::{Remark, Setting};
use crate::Player;

/// The owners that mean both players. A green edge is anyone's in Hackenbush.
const SHARED: [&str; 9] = ["", "both", "any", "either", "all", "green", "*", "-", "{}"];

/// The numbers by which people call two players.
const NUMBERED_PLAYERS: [&str; 4] = ["0", "1", "2", "-1"];

/// Whether a column or an attribute with this title names an edge's owner.
pub(super) fn is_owner_title(title: &str) -> bool {
    let titles = ["player", "owner", "who", "mover", "side", "turn", "colour", "color"];
    titles.contains(&&*title_key(title))
}

/// The number that a weight is, with a decimal point or a decimal comma.
pub(super) fn weight(label: &str) -> Option<f64> {
    let is_numeral = label.starts_with(|c: char| c.is_numeric() || "+-.".contains(c));
    is_numeral.then(|| plain(label).replace(',', ".").parse().ok())?
}

/// What the edges of a file have said of their owners so far.
#[derive(Default)]
pub(super) struct Owners {
    pub(super) has_colours: bool,
    /// At most two.
    names: Vec<String>,
    /// The line that first gave an edge an owner.
    first_line: usize,
    /// How many edges have a number in a column without a title.
    numbers: usize,
    /// Whether one of those is written like `1.0`.
    has_decimals: bool,
    /// The first of those that is no player's, and its line.
    first_weight: Option<(usize, String)>,
    /// The first line with attributes that name no owner.
    first_attributes: Option<usize>,
}

impl Owners {
    /// The player with this name, in any letter case, or none if the name means both.
    pub(super) fn player(&mut self, name: &str, line: usize) -> Result<Option<Player>, Remark> {
        let is_green = self.has_colours && name.eq_ignore_ascii_case("g");
        if is_green || SHARED.iter().any(|shared| shared.eq_ignore_ascii_case(name)) {
            return Ok(None);
        }
        let name = plain(name);
        let place = match (self.place(&name), &self.names[..]) {
            (Some(place), _) => place,
            (None, [first, second]) => {
                let [first, second, third] = [first, second, &*name].map(excerpt);
                let text = format!(
                    "{third} would be a third player, after {first} and {second}: what follows \
                     an edge's ends is read as the player who may use it, not as a label"
                );
                return Err(Remark::new(line, text).under(Setting::ThirdColumn));
            }
            (None, known) => {
                let place = known.len();
                self.first_line = if place == 0 { line } else { self.first_line };
                self.names.push(name.into());
                place
            }
        };
        Ok(Some([Player::First, Player::Second][place]))
    }

    /// The same for a column without a title, which may hold weights or attributes instead.
    /// [`finish`](Self::finish) decides that for the whole file.
    pub(super) fn label(&mut self, label: &str, line: usize) -> Result<Option<Player>, Remark> {
        if let Some(attributes) = attributes(label) {
            let mut owners = attributes.filter(|(title, _)| is_owner_title(title));
            let Some((_, name)) = owners.next() else {
                self.first_attributes.get_or_insert(line);
                return Ok(None);
            };
            return self.player(name, line);
        }
        if weight(label).is_none() {
            return self.player(label, line);
        }
        self.numbers += 1;
        self.has_decimals |= label.contains('.');
        let name = plain(label);
        let has_room = self.names.len() < 2 || self.place(&name).is_some();
        if self.first_weight.is_none() && has_room && NUMBERED_PLAYERS.contains(&&*name) {
            return self.player(label, line);
        }
        self.first_weight.get_or_insert_with(|| (line, excerpt(label)));
        Ok(None)
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known.eq_ignore_ascii_case(name))
    }

    /// Gives `file` its players, or takes the owners off its edges, and says which.
    pub(super) fn finish(mut self, file: &mut GraphFile) -> Result<(), Remark> {
        let remark = |line, text: String| Remark::new(line, text).under(Setting::ThirdColumn);
        if let Some(line) = self.first_attributes {
            file.remarks.push(remark(line, "the game makes no use of these attributes".into()));
        }
        // One player who owns every edge would make no game.
        let is_weighted = self.numbers > 0
            && self.numbers == file.edges.len()
            && (self.first_weight.is_some() || self.has_decimals || self.names.len() == 1);
        if is_weighted {
            file.traits.iter_mut().for_each(|edge| *edge = Traits { owner: None, ..*edge });
            let line = self.first_weight.filter(|_| self.names.is_empty());
            let text = "the third column was read as weights, not as players, and is left out";
            file.remarks.push(remark(line.map_or(self.first_line, |(line, _)| line), text.into()));
            return Ok(());
        }
        if let Some((line, label)) = self.first_weight {
            let text = format!(
                "{label} could be a weight, a player or one more vertex, as only some edges have \
                 a number there; write a vertex and its options as `a: b c`"
            );
            return Err(remark(line, text));
        }
        let is_vertex = self.names.iter().any(|name| file.vertex(name).is_some());
        // The players' order must not depend on the order of the lines.
        match &self.names[..] {
            [] => return Ok(()),
            [only] if only.eq_ignore_ascii_case("other") => self.names.push("opponent".into()),
            [_] => self.names.push("other".into()),
            [first, second, ..] if first.to_lowercase() > second.to_lowercase() => {
                self.names.reverse();
                file.traits.iter_mut().for_each(|edge| edge.owner = edge.owner.map(Player::other));
            }
            _ => {}
        }
        let [first, second] = [&self.names[0], &self.names[1]].map(|name| excerpt(name));
        let rival = match (self.numbers > 0, is_vertex) {
            (true, _) => ", not as having weights",
            (_, true) => ", not as leading to vertices of such a name",
            _ => "",
        };
        let text = format!("edges were read as belonging to the players {first} and {second}");
        // Colours on a picture's edges are no guess.
        if !(self.has_colours && rival.is_empty()) {
            file.remarks.push(remark(self.first_line, text + rival));
        }
        file.players = self.names;
        Ok(())
    }
}

/// The titles and values in a label such as NetworkX's `{'weight': 3}`, or `[weight=3]`.
fn attributes(label: &str) -> Option<impl Iterator<Item = (&str, &str)>> {
    let has_any = label.contains('=') || label.starts_with('{') && label.contains(':');
    let pairs = label.split(',').filter_map(|pair| pair.split_once([':', '=']));
    has_any
        .then(|| pairs.map(|(title, value)| (title, value.trim_matches(|c| " '\"}]".contains(c)))))
}
