//! What hooks are compiled to.

use rhai::ImmutableString;

use super::{
    heap::{Heap, Names},
    natives::Native,
    value::Value,
};

/// The number of a register. Each variable, constant and partial result has its own.
pub(super) type Register = u16;
/// While a hook is compiled, the number of a label. After that, the number of a step.
pub(super) type Label = u16;

/// It always holds `()`.
pub(super) const NOTHING: Register = 0;
/// It holds the hook's argument.
pub(super) const ARGUMENT: Register = 1;
pub(super) const MAX_ARGUMENTS: usize = 4;

/// The compiled hooks of a level.
#[derive(Debug, Default)]
pub(crate) struct Code {
    /// By hook. One that is too large has no steps.
    pub(super) hooks: Vec<CompiledHook>,
    /// What the registers start with.
    pub(super) registers: Vec<Value>,
    pub(super) constants: Heap,
    pub(super) names: Names,
    /// The keys of each of the level's goals.
    pub(super) goals: Vec<Option<Value>>,
    pub(super) functions: Vec<Function>,
    /// The registers that `List` steps take their items from.
    pub(super) lists: Vec<Register>,
}

#[derive(Debug, Default)]
pub(super) struct CompiledHook {
    pub(super) steps: Vec<Step>,
    /// It may ask what the cache cannot hold, or would hold in ever new branches.
    pub(super) defeats_the_cache: bool,
}

/// A function that Rhai has, for a call that has no shorter way.
#[derive(Debug)]
pub(super) struct Function {
    pub(super) name: ImmutableString,
    /// If it reads a property, the key that this means in a map.
    pub(super) key: Option<Value>,
    /// Whether it can be called from outside a script.
    pub(super) can_be_borrowed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Call {
    /// Its place in [`Code::functions`].
    pub(super) function: u16,
    pub(super) to: Register,
    pub(super) count: u8,
    pub(super) arguments: [Register; MAX_ARGUMENTS],
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Copy {
        to: Register,
        from: Register,
    },
    /// The variable's array is about to be in a second place too.
    Share(Register),
    Jump(Label),
    JumpIf(Register, bool, Label),
    JumpIfUnit(Register, bool, Label),
    Operate {
        operator: Operator,
        function: u16,
        to: Register,
        operands: [Register; 2],
    },
    Index {
        to: Register,
        list: Register,
        key: Register,
    },
    Call(Call, Option<Native>),
    /// Changes the call's first argument.
    Edit(Call, Edit),
    List {
        to: Register,
        is_map: bool,
        first: u32,
        count: u16,
    },
    /// Makes ready to go through an array, or a set if that is allowed.
    Items {
        to: Register,
        from: Register,
        allows_set: bool,
    },
    NextItem {
        to: Register,
        items: Register,
        done: Label,
    },
    NextNumber {
        to: Register,
        /// The next number, the end and the stride.
        range: [Register; 3],
        done: Label,
    },
    Return(Register),
    /// Leaves the call to Rhai.
    GiveUp,
}

impl Step {
    pub(super) fn label_mut(&mut self) -> Option<&mut Label> {
        match self {
            Self::Jump(label)
            | Self::JumpIf(.., label)
            | Self::JumpIfUnit(.., label)
            | Self::NextItem { done: label, .. }
            | Self::NextNumber { done: label, .. } => Some(label),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Push,
    Pop,
    Reverse,
    /// `list[key] = item`
    Set,
    /// `+=`
    Add,
    /// One of Rhai's functions.
    Borrowed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Operator {
    pub(super) fn named(sign: &str) -> Option<Self> {
        Some(match sign {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "<<" => Self::ShiftLeft,
            ">>" => Self::ShiftRight,
            "&" => Self::And,
            "|" => Self::Or,
            "==" => Self::Equal,
            "!=" => Self::NotEqual,
            "<" => Self::Less,
            "<=" => Self::AtMost,
            ">" => Self::Greater,
            ">=" => Self::AtLeast,
            _ => return None,
        })
    }

    /// The result for two whole numbers, unless it is an error or out of the ordinary.
    #[inline(always)]
    pub(super) fn on_numbers(self, a: i64, b: i64) -> Option<Value> {
        let bits = || u32::try_from(b).ok().filter(|&bits| bits < 60);
        match self {
            Self::Add => Value::int(a + b),
            Self::Subtract => Value::int(a - b),
            Self::Multiply => Value::int(a.checked_mul(b)?),
            Self::Divide => Value::int(a.checked_div(b)?),
            Self::Remainder => Value::int(a.checked_rem(b)?),
            Self::ShiftLeft => Value::int(a.checked_mul(1 << bits()?)?),
            Self::ShiftRight => Value::int(a >> bits()?),
            Self::And => Value::int(a & b),
            Self::Or => Value::int(a | b),
            Self::Equal => Some(Value::bool(a == b)),
            Self::NotEqual => Some(Value::bool(a != b)),
            Self::Less => Some(Value::bool(a < b)),
            Self::AtMost => Some(Value::bool(a <= b)),
            Self::Greater => Some(Value::bool(a > b)),
            Self::AtLeast => Some(Value::bool(a >= b)),
        }
    }
}
