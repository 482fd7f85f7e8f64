//! Which modules of a crate use which, read from its source. Tests are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The names in a path such as `super::a::B`. A module's path starts below `crate`.
type Names = Vec<String>;

/// How many `use` items are followed from one name, since globs can go round in a circle.
const DEEPEST: usize = 6;

#[derive(Default)]
struct Module {
    /// The items that it defines.
    defined: BTreeSet<String>,
    /// The paths that its `use` items give names to.
    aliases: BTreeMap<String, Names>,
    globs: Vec<Names>,
    /// Every path in its code.
    paths: BTreeSet<Names>,
}

#[derive(Default)]
pub(super) struct Modules(BTreeMap<Names, Module>);

impl Modules {
    pub(super) fn read(source_folder: &Path) -> Self {
        let mut modules = Self::default();
        modules.scan(&[], source_folder, tokens(&source_folder.join("lib.rs")));
        modules
    }

    /// Each module, a module that it reaches, and the path by which it does.
    pub(super) fn imports(&self) -> Vec<(Names, Names, Names)> {
        let mut imports = Vec::new();
        for (user, module) in &self.0 {
            // A lone name in lower case may be a variable that is called like a module.
            let is_item = |path: &&Names| path.len() > 1 || self.find(user, &path[0]).is_none();
            for path in module.paths.iter().filter(is_item) {
                let mut reached = Vec::new();
                self.follow(user, path, DEEPEST, &mut reached);
                imports.extend((reached.into_iter()).map(|it| (user.clone(), it, path.clone())));
            }
        }
        imports
    }

    /// The module that `name` stands for in the module `at`.
    fn find(&self, at: &Names, name: &str) -> Option<Names> {
        let mut reached = Vec::new();
        let found = self.follow(at, &[name.to_owned()], DEEPEST, &mut reached)?;
        (found.last()? == name && self.0.contains_key(&found)).then_some(found)
    }

    /// The full path of what `path` means in the module `from`, if that is in this crate.
    /// Adds the modules on the way to `reached`.
    fn follow(
        &self,
        from: &Names,
        path: &[String],
        depth: usize,
        reached: &mut Vec<Names>,
    ) -> Option<Names> {
        let mut at = from.clone();
        for name in path {
            let Some(module) = self.0.get(&at) else { break };
            match name.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                _ if module.defined.contains(name) => at.push(name.clone()),
                _ => {
                    let through_globs = (module.globs.iter())
                        .map(|glob| [glob, std::slice::from_ref(name)].concat());
                    let alias = module.aliases.get(name).cloned();
                    at = alias.into_iter().chain(through_globs).find_map(|path| {
                        let mut passed = Vec::new();
                        let found = self.follow(&at, &path, depth.checked_sub(1)?, &mut passed)?;
                        reached.extend(passed);
                        Some(found)
                    })?;
                }
            }
            if self.0.contains_key(&at) {
                reached.push(at.clone());
            }
        }
        Some(at)
    }

    fn module(&mut self, path: &[String]) -> &mut Module {
        self.0.entry(path.to_vec()).or_default()
    }

    /// Reads the code of the module `at`, whose children's files are in `folder`.
    fn scan(&mut self, at: &[String], folder: &Path, code: TokenStream) {
        let code: Vec<_> = code.into_iter().collect();
        let word = |index: usize| code.get(index).map(text).unwrap_or_default();
        let is_item_end = |token: &TokenTree| match token {
            TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
            _ => text(token) == ";",
        };
        self.module(at);
        let mut index = 0;
        while let Some(token) = code.get(index) {
            let rest = &code[index + 1..];
            match (token, word(index).as_str()) {
                (_, "#") if rest.first().is_some_and(is_for_tests) => {
                    index += 1 + rest.iter().position(is_item_end).unwrap_or(0);
                }
                (_, "mod") => {
                    let name = word(index + 1);
                    let (child, folder) = (
                        [at, std::slice::from_ref(&name)].concat(),
                        folder.join(&name),
                    );
                    let body = match &rest[1] {
                        TokenTree::Group(body) => body.stream(),
                        _ if folder.join("mod.rs").exists() => tokens(&folder.join("mod.rs")),
                        _ => tokens(&folder.with_extension("rs")),
                    };
                    self.module(at).defined.insert(name);
                    self.scan(&child, &folder, body);
                    index += 2;
                }
                (_, "use") if word(index + 1) != "<" => {
                    let length = rest.iter().position(|it| text(it) == ";").unwrap();
                    self.module(at).add_use(&[], &rest[..length]);
                    index += length;
                }
                (_, "struct" | "enum" | "trait" | "type" | "fn" | "const" | "static") => {
                    self.module(at).defined.insert(word(index + 1));
                }
                (TokenTree::Group(group), _) => {
                    // What a body defines, such as a method, is not an item of the module.
                    let defined = self.module(at).defined.clone();
                    self.scan(at, folder, group.stream());
                    self.module(at).defined = defined;
                }
                (TokenTree::Ident(_), first) => {
                    let is_member = index > 0 && word(index - 1) == ".";
                    let mut path = vec![first.to_owned()];
                    while word(index + 1) == ":" && word(index + 2) == ":" {
                        index += 3;
                        path.push(word(index));
                    }
                    if path.len() > 1 || !is_member {
                        self.module(at).paths.insert(path);
                    }
                }
                _ => {}
            }
            index += 1;
        }
    }
}

impl Module {
    /// Adds a `use` tree, which stands inside braces that follow `prefix`.
    fn add_use(&mut self, prefix: &[String], tree: &[TokenTree]) {
        let (mut path, mut tokens) = (prefix.to_vec(), tree.iter());
        let mut name = None;
        while let Some(token) = tokens.next() {
            match (token, text(token).as_str()) {
                (TokenTree::Group(group), _) => {
                    let inside: Vec<_> = group.stream().into_iter().collect();
                    let branches = inside.split(|token| text(token) == ",");
                    return branches.for_each(|branch| self.add_use(&path, branch));
                }
                (_, "*") => self.globs.push(path.clone()),
                (_, "as") => name = tokens.next().map(text),
                (_, "self") if !path.is_empty() => name = path.last().cloned(),
                (TokenTree::Ident(_), word) => {
                    path.push(word.to_owned());
                    name = path.last().cloned();
                }
                _ => name = None,
            }
        }
        if let Some(name) = name {
            self.aliases.insert(name, path.clone());
        }
        self.paths.extend((!path.is_empty()).then_some(path));
    }
}

fn tokens(file: &Path) -> TokenStream {
    let source = std::fs::read_to_string(file);
    let source = source.unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    source.parse().unwrap()
}

/// A word or a mark, and nothing for a group or a literal.
fn text(token: &TokenTree) -> String {
    match token {
        TokenTree::Ident(_) | TokenTree::Punct(_) => token.to_string(),
        _ => String::new(),
    }
}

fn is_for_tests(attribute: &TokenTree) -> bool {
    attribute.to_string().replace(' ', "") == "[cfg(test)]"
}
