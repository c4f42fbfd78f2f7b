//! An engine that does as its `Act` option says. It is this test program, run by the match.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

use tachiai::board::Position;

/// Set for the match, and so for its engines.
pub const VARIABLE: &str = "TACHIAI_MOCK_ENGINE";

/// The arguments that make this program run [`engine`] alone.
pub const ARGUMENTS: [&str; 3] = ["mock::engine", "--ignored", "--nocapture"];

const GREETING: &str = "
id name Mock
option name Act type string default play
option name Score type spin default 0 min -30000 max 30000
option name Log type string default <empty>
option name MaxMovesToDraw type spin default 0 min 0 max 1000
option name EnteringKingRule type combo default CSARule27 var CSARule24 var CSARule27 var TryRule
usiok";

#[test]
#[ignore = "not a test: the other tests run it as an engine"]
fn engine() {
    if env::var_os(VARIABLE).is_some() {
        let mut mock = Mock { options: HashMap::new(), position: Position::start(), log: None };
        io::stdin().lines().map_while(Result::ok).for_each(|line| mock.obey(&line));
    }
}

struct Mock {
    options: HashMap<String, String>,
    position: Position,
    log: Option<File>,
}

impl Mock {
    fn obey(&mut self, line: &str) {
        self.log.iter().for_each(|mut log| writeln!(log, "{line}").unwrap());
        let words: Vec<_> = line.split(' ').collect();
        match (&words[..], self.option("Act")) {
            (["usi"], _) => say(GREETING),
            (["setoption", "name", "Log", "value", path @ ..], _) => {
                self.log = File::options().create(true).append(true).open(path.join(" ")).ok();
            }
            (["setoption", "name", name, "value", value], _) => {
                self.options.insert(name.to_string(), value.to_string());
            }
            (["isready"], "stillborn") => die(),
            // It gets ready only once, as if its network had then been deleted.
            (["isready"], "once") if File::create_new("ready").is_err() => die(),
            (["isready"], _) => say("readyok"),
            (["position", game @ ..], _) => self.position = read_position(game),
            (["go", "infinite"], _) | (["go", ..], "slow") => {}
            (["go", ..], _) => self.go(),
            (["stop"], "unready") => {
                self.options.remove("Act");
                say("bestmove resign");
            }
            (["stop"], _) => say(&self.legal_answer()),
            (["quit"], _) => process::exit(0),
            _ => {}
        }
    }

    fn go(&self) {
        match self.option("Act") {
            "crash" => die(),
            "hang" => hang(),
            "flood" => loop {
                say(&format!("info string {:1000}", ""));
            },
            "babble" => loop {
                print!("{:1000}", "");
            },
            "illegal" => say("bestmove 5e5d"),
            "nonsense" => say("bestmove (none)"),
            "twice" => say(&format!("{0}\n{0}", self.legal_answer())),
            "declare" => say("bestmove win"),
            "resign" => say("bestmove resign"),
            "shuffle" => {
                let shuffles = ["4i4h", "4h4i", "6a6b", "6b6a"].into_iter();
                let mut legal =
                    shuffles.filter(|mv| self.position.try_play(mv.parse().unwrap()).is_ok());
                say(&format!("bestmove {}", legal.next().unwrap()));
            }
            "dawdle" => {
                thread::sleep(Duration::from_millis(20));
                say(&self.legal_answer());
            }
            "fork" => self.fork(),
            _ => say(&self.legal_answer()),
        }
    }

    /// Hangs beside a child. The log stays locked for as long as either lives.
    fn fork(&self) {
        let mut log = self.log.as_ref().unwrap();
        log.lock_shared().unwrap();
        let child = Command::new("sleep").arg("120").stdin(log.try_clone().unwrap()).spawn();
        writeln!(log, "forked").unwrap();
        child.unwrap().wait().unwrap();
    }

    fn legal_answer(&self) -> String {
        let moves = self.position.legal_moves();
        let mv = moves[self.position.key() as usize % moves.len()];
        let score: i32 = self.option("Score").parse().unwrap_or(0);
        format!("info depth 1 score cp {score} nodes 1 pv {mv}\nbestmove {mv}")
    }

    fn option(&self, name: &str) -> &str {
        self.options.get(name).map_or("", String::as_str)
    }
}

fn read_position(words: &[&str]) -> Position {
    let mut parts = words.split(|&word| word == "moves");
    let start = match parts.next().unwrap() {
        ["sfen", sfen @ ..] => sfen.join(" ").parse().unwrap(),
        _ => Position::start(),
    };
    parts.flatten().fold(start, |position, mv| position.try_play(mv.parse().unwrap()).unwrap())
}

/// Writes all the lines at once.
fn say(lines: &str) {
    io::stdout().write_all(format!("{lines}\n").as_bytes()).unwrap();
}

fn die() -> ! {
    eprintln!("out of cheese");
    process::exit(3)
}

fn hang() {
    thread::sleep(Duration::from_secs(120));
}
