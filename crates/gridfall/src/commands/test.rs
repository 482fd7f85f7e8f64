//! `gridfall test`.

use std::path::{Path, PathBuf};

use gridfall_content::{Data, Diagnostic, Diagnostics, ModTest, mod_around};

use crate::cli::{CommandResult, Context, Failure, report};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Mods, by name or path [default: all]
    #[arg(value_name = "MOD")]
    mods: Vec<PathBuf>,
    /// Run only the tests whose names contain TEXT
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    filter: String,
}

#[derive(Default)]
struct TestCounts {
    passed: usize,
    failed: usize,
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let data = &context.data;
    let mut counts = TestCounts::default();
    if args.mods.is_empty() {
        for name in data.mod_names() {
            counts.add(&name, data.test_mod(&name), &args.filter);
        }
    }
    for argument in &args.mods {
        let (data, name) = find(data, argument)?;
        let tests = data.test_mod(&name);
        if tests.as_ref().is_ok_and(Vec::is_empty) {
            let help =
                format!("write `fn test_something() {{ ... }}` in scripts/{name}/tests/a.rhai");
            report(
                &[Diagnostic::error(format!("the mod `{name}` has no tests"))
                    .with_help(help)
                    .warning()],
            );
        }
        counts.add(&name, tests, &args.filter);
    }
    out!("{} passed, {} failed", counts.passed, counts.failed);
    if counts.failed > 0 {
        Err(Failure::Reported)
    } else {
        Ok(())
    }
}

fn find(data: &Data, argument: &Path) -> Result<(Data, String), Diagnostic> {
    match mod_around(argument).filter(|_| argument.exists()) {
        Some(root) => data.with_mod(&root),
        None => {
            let typed = argument.to_string_lossy();
            Ok((
                data.clone(),
                typed
                    .trim_start_matches("scripts/")
                    .trim_end_matches('/')
                    .into(),
            ))
        }
    }
}

impl TestCounts {
    fn add(&mut self, name: &str, tests: Result<Vec<ModTest>, Diagnostics>, filter: &str) {
        let tests = tests.unwrap_or_else(|faults| {
            report(&faults);
            self.failed += 1;
            Vec::new()
        });
        // A file that does not load fails whatever the filter, since its tests have no names.
        for test in tests
            .iter()
            .filter(|test| test.name.contains(filter) || !test.name.starts_with("test_"))
        {
            out!(
                "{name}: {} ... {}",
                test.name,
                if test.fault.is_some() { "FAILED" } else { "ok" }
            );
            test.output.iter().for_each(|line| note!("{line}"));
            report(test.fault.as_slice());
            *if test.fault.is_some() {
                &mut self.failed
            } else {
                &mut self.passed
            } += 1;
        }
    }
}
