//! `lionshare completions`.

use anyhow::Result;
use clap::Command;
use clap_complete::{Shell, generate};
use lionshare_bots::STARTERS;
use lionshare_games::GameKind;

use crate::output;

pub fn run(shell: Shell, program: Command) -> Result<()> {
    let mut script = Vec::new();
    generate(shell, &mut with_choices(program), "lionshare", &mut script);
    output::print(String::from_utf8(script)?.trim_end());
    Ok(())
}

/// Lists the names that our own parsers take, which clap can't see.
fn with_choices(command: Command) -> Command {
    command.mut_subcommands(with_choices).mut_args(|argument| match argument.get_id().as_str() {
        "game" if argument.is_positional() => {
            argument.value_parser(GameKind::ALL.map(GameKind::name))
        }
        "language" => argument.value_parser(Vec::from_iter(STARTERS.iter().map(|it| it.names[0]))),
        _ => argument,
    })
}
