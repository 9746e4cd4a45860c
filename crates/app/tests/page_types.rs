//! Generates the page's types from the app's requests and replies, and checks the stored copy.

use std::collections::BTreeMap;
use std::{env, fs};

use lionshare_app::{
    ActionRequest, Analysis, AnalysisRequest, Attempt, BackupOutline, Catalog, ErrorReply,
    Exercise, GameList, GameState, GameSummary, Imported, Judgement, LinkRequest, NewGame,
    OpenLink, OpenedLink, Progress, Refusal, Retry, Verdict,
};
use ts_rs::{Config, TS, TypeVisitor};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../page/types/app.d.ts");
const COMMAND: &str = "UPDATE_TYPES=1 cargo test -p lionshare-app --test page_types";

/// The declarations of the visited types and of all that they use, by name.
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        // Revisions and dates are far below 2⁵³, and JSON gives them as numbers.
        let config = Config::new().with_large_int("number");
        T::visit_generics(self);
        if T::output_path().is_some() {
            let declaration = format!(
                "{}export {}\n",
                without_example(T::docs().unwrap_or_default()),
                T::decl(&config)
            );
            if self.0.insert(T::ident(&config), declaration).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

fn without_example(docs: String) -> String {
    docs.split_once(" *\n * ```").map_or(docs.clone(), |(text, _)| format!("{text} */\n"))
}

#[test]
fn the_pages_types_are_those_of_the_app() {
    let mut declarations = Declarations(BTreeMap::new());
    declarations.visit::<(NewGame, ActionRequest, AnalysisRequest, Judgement, Retry)>();
    declarations.visit::<(Catalog, GameList, GameState, Refusal, Analysis, ErrorReply)>();
    declarations.visit::<(Imported, BackupOutline, Exercise, Attempt, Verdict, Progress)>();
    declarations.visit::<(LinkRequest, OpenLink, OpenedLink)>();
    // The replies have its fields inline, so visiting them doesn't reach it.
    declarations.visit::<GameSummary>();
    let mut generated = format!("// Generated from crates/app by `{COMMAND}`.\n");
    for declaration in declarations.0.values() {
        generated
            .extend(format!("\n{declaration}").lines().flat_map(|line| [line.trim_end(), "\n"]));
    }
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(PATH, &generated).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap() == generated, "they are out of date: run {COMMAND}");
}
