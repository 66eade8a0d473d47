use clap::Args;
use sg_query::RuleOptions;

#[derive(Args)]
pub(crate) struct RuleArgs {
    /// A rule in Python, in place of GAME, such as 'range(n // 2, n)'; a sum names it `rule`
    #[arg(long, value_name = "TEXT", help_heading = "Rule files")]
    rule: Option<String>,

    /// Give a top-level constant of the rule another value; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting, help_heading = "Rule files")]
    set: Vec<(String, String)>,
}

impl RuleArgs {
    /// The request, with the game that `--rule` implies.
    pub(crate) fn request(&self, request: String) -> String {
        let first = request.split_whitespace().next().unwrap_or_default().to_lowercase();
        let names_game =
            first.starts_with(|c: char| c.is_alphabetic() || c == '\'') || first.ends_with(".py");
        match self.rule {
            Some(_) if !names_game => format!("rule {request}").trim_end().to_owned(),
            _ => request,
        }
    }

    pub(crate) fn options(&self) -> RuleOptions {
        let options = self.rule.iter().fold(RuleOptions::new(), RuleOptions::text);
        self.set.iter().fold(options, |options, (name, value)| options.set(name, value))
    }
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
        Some((name, value)) if !name.is_empty() && !value.is_empty() => {
            Ok((name.to_owned(), value.to_owned()))
        }
        _ => Err("write a name and a value, as in K=5"),
    }
}
