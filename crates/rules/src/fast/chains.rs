//! Compiling chains such as `a.b[c].d(e)`, and assignments.

use rhai::{ASTFlags, Expr, FnCallExpr};

use super::{
    borrowed::refuses_a_constant,
    calls::Closure,
    code::{Edit, NOTHING, Register, Step},
    compiler::{Compiler, Waiting},
};
use crate::{sandbox::changes_first_argument, syntax};

/// A link of a chain, with its arguments worked out.
struct Link<'e> {
    kind: LinkKind<'e>,
    /// It is written with `?`, and ends the chain if what comes before it is `()`.
    is_optional: bool,
}

enum LinkKind<'e> {
    Property(&'e str),
    Index(Waiting),
    Method(&'e FnCallExpr, Option<Closure>, Vec<Waiting>),
}

/// The way from a variable to a part of it: each array or map, and the key in it.
type Path = Vec<(Register, Register)>;

impl Compiler<'_> {
    /// Rhai works out the arguments of all links before it looks at the root.
    fn links<'e>(&mut self, mut chain: &'e Expr) -> Option<Vec<Link<'e>>> {
        let mut links = Vec::new();
        while let Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _) = chain {
            let (link, goes_on) = match &sides.rhs {
                Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => {
                    (&rest.lhs, true)
                }
                last => (last, false),
            };
            let kind = match link {
                _ if matches!(chain, Expr::Index(..)) => LinkKind::Index(self.waiting(link)),
                Expr::Property(property, _) => LinkKind::Property(&property.2),
                Expr::MethodCall(call, _) => {
                    let closure = call.args.first().and_then(|first| self.closure(first));
                    let others = call.args.iter().skip(closure.is_some().into());
                    LinkKind::Method(call, closure, others.map(|it| self.waiting(it)).collect())
                }
                _ => return None,
            };
            let is_optional = flags.contains(ASTFlags::NEGATED);
            links.push(Link { kind, is_optional });
            self.grow().then_some(())?;
            if !goes_on {
                break;
            }
            chain = &sides.rhs;
        }
        Some(links)
    }

    fn index(&mut self, list: Register, key: Register) -> Register {
        let to = self.temporary();
        self.emit(Step::Index { to, list, key });
        to
    }

    /// Puts `part`, which has been changed, back in its place.
    fn write_back(&mut self, path: &Path, mut part: Register) -> Option<()> {
        for &(list, key) in path.iter().rev() {
            self.edit(Edit::Set, "[]=", &[list, key, part])?;
            part = list;
        }
        Some(())
    }

    pub(super) fn chain(&mut self, chain: &Expr) -> Option<Register> {
        let (links, root) = (self.links(chain)?, syntax::root(chain));
        let variable = match root {
            Expr::Variable(variable, ..) if variable.2.is_empty() => self.variable(&variable.1),
            _ => None,
        };
        let only_looks = match &links.first()?.kind {
            LinkKind::Method(call, ..) => {
                matches!(
                    &*call.name,
                    "len" | "is_empty" | "contains" | "push" | "pop" | "reverse"
                )
            }
            _ => true,
        };
        let mut value = match only_looks {
            true => self.glance(root),
            false => self.expression(root),
        };
        let mut is_read_only = self.is_read_only(value);
        let is_optional = links.iter().any(|link| link.is_optional);
        let exit = is_optional.then(|| (self.copied(NOTHING), self.label()));
        // While there is a path, `value` is the variable or a part of it.
        let mut path = variable.as_ref().map(|_| Path::new());
        for link in links {
            if let Some((_, end)) = exit.filter(|_| link.is_optional) {
                self.emit(Step::JumpIfUnit(value, true, end));
            }
            let (key, part) = match link.kind {
                LinkKind::Property(name) => {
                    let part = self.call(&format!("get${name}"), &[value])?;
                    (self.text(name)?, part)
                }
                LinkKind::Index(key) => {
                    let key = self.resume(key)?;
                    (key, self.index(value, key))
                }
                LinkKind::Method(call, closure, waiting) => {
                    // Rhai locks the root, so a closure that has captured it fails.
                    let mut captured = closure.iter().flat_map(|it| &it.captured);
                    let root = variable.as_ref().map(|it| it.register);
                    if captured.any(|it| Some(it.register) == root)
                        || is_read_only && refuses_a_constant(&call.name)
                    {
                        return None;
                    }
                    let others = waiting.into_iter().map(|it| self.resume(it));
                    let others = others.collect::<Option<Vec<_>>>()?;
                    value = self.method(call, value, path.take(), closure, &others)?;
                    is_read_only = self.is_read_only(value);
                    continue;
                }
            };
            path.iter_mut().for_each(|path| path.push((value, key)));
            value = part;
        }
        let Some((result, end)) = exit else {
            return Some(value);
        };
        self.copy(result, value);
        self.place(end);
        Some(result)
    }

    fn method(
        &mut self,
        call: &FnCallExpr,
        owner: Register,
        path: Option<Path>,
        closure: Option<Closure>,
        others: &[Register],
    ) -> Option<Register> {
        // One of the script's own would work on `this`.
        self.is_built_in(call).then_some(())?;
        let name = &*call.name;
        if let Some(closure) = closure {
            (others.len() <= 1).then_some(())?;
            return self.closure_loop(name, owner, closure, others.first().copied());
        }
        let mut arguments = [&[owner], others].concat();
        if !changes_first_argument(name) {
            return self.call(name, &arguments);
        }
        if path.is_none() {
            arguments[0] = self.copied(owner);
        }
        let edit = match (name, others.len()) {
            ("push", 1) => Edit::Push,
            ("pop", 0) => Edit::Pop,
            ("reverse", 0) => Edit::Reverse,
            _ => Edit::Borrowed,
        };
        let result = self.edit(edit, name, &arguments)?;
        self.write_back(&path.unwrap_or_default(), owner)?;
        Some(result)
    }

    /// `target = value`, or with a `sign` such as `+`, `target += value`.
    pub(super) fn assignment(
        &mut self,
        target: &Expr,
        sign: Option<&str>,
        value: &Expr,
    ) -> Option<()> {
        let value = self.waiting(value);
        let links = self.links(target)?;
        let mut value = self.resume(value)?;
        let Expr::Variable(root, ..) = syntax::root(target) else {
            return None;
        };
        let variable = self.variable(&root.1);
        let mut part =
            (variable.filter(|it| root.2.is_empty() && !self.is_read_only(it.register)))?.register;
        let mut path = Path::new();
        for (link, number) in links.iter().zip(1..) {
            let key = match link.kind {
                _ if link.is_optional => return None,
                LinkKind::Property(name) => self.text(name)?,
                LinkKind::Index(key) => self.resume(key)?,
                LinkKind::Method(..) => return None,
            };
            path.push((part, key));
            // A key that is only assigned to may be new.
            if number < links.len() || sign.is_some() {
                part = self.index(part, key);
            }
        }
        match sign {
            None if path.is_empty() => self.copy(part, value),
            None => {}
            Some("+") => drop(self.edit(Edit::Add, "+", &[part, value])?),
            Some(sign) => self.call_into(part, sign, &[part, value]),
        }
        self.note_write(part);
        if sign.is_some() {
            value = part;
        }
        self.write_back(&path, value)
    }
}
