//! The C names of a contract's items.
//!
//! A member of a struct is the only name that does not start with the contract's. Types and variants
//! are in upper camel case after that prefix, so they cannot take the name of a function.

use crate::backend::casing;
use crate::contract::{Checked, Field, Fields, Item, Style};

/// The keywords of C and C++, the types that the header uses, and the macros in lower case that
/// compilers and common headers define. A macro with parameters, such as `min`, does no harm.
const RESERVED: &str = "\
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t \
    char8_t class co_await co_return co_yield compl concept const const_cast consteval constexpr \
    constinit continue contract_assert decltype default delete do double dynamic_cast else enum \
    explicit export extern false float for friend goto if inline int long mutable namespace new \
    noexcept not not_eq nullptr operator or or_eq private protected public register \
    reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast \
    struct switch template this thread_local throw true try typedef typeid typename typeof \
    typeof_unqual union unsigned using virtual void volatile wchar_t while xor xor_eq \
    int16_t int32_t int64_t int8_t ptrdiff_t size_t uint16_t uint32_t uint64_t uint8_t \
    cdecl complex d_fileno errno far h_addr h_errno i386 imaginary interface linux \
    math_errhandling mips near noreturn pascal powerpc s6_addr sa_handler sa_sigaction \
    sched_priority si_addr si_pid si_status si_uid si_value signals slots small sparc st_atime \
    st_ctime st_mtime stderr stdin stdout sun unix";

/// The contract's name as the start of every identifier, in both cases: `motor` and `MOTOR`.
#[derive(Debug)]
pub struct Prefix {
    pub lower: String,
    pub upper: String,
}

impl Prefix {
    pub fn of(contract: &Checked) -> Self {
        // An identifier cannot start with a digit, and one that starts with `_` is reserved.
        let name = snake(&contract.item).trim_matches('_').to_owned();
        let lower =
            if casing::starts_with_a_digit(&name) { format!("contract_{name}") } else { name };
        Self { upper: lower.to_uppercase(), lower }
    }

    /// The name of a type or function: `motor_stem`.
    pub fn name(&self, stem: &str) -> String {
        format!("{}_{stem}", self.lower)
    }

    /// The name of a macro or status: `MOTOR_STEM`.
    pub fn macro_name(&self, stem: &str) -> String {
        format!("{}_{stem}", self.upper)
    }

    /// The name of a type or alias: `motor_Packet`.
    pub fn of_type(&self, item: &Item) -> String {
        self.name(&upper_camel(item))
    }

    /// The name of a variant or flag of the type `owner`: `motor_Packet_Ping`.
    pub fn of_case(&self, owner: &Item, case: &Item) -> String {
        format!("{}_{}", self.of_type(owner), upper_camel(case))
    }

    pub fn of_constant(&self, name: &str) -> String {
        self.macro_name(&casing::shouty(name))
    }

    /// The name of a type or function of a payload, channel or service: `motor_packet_decode`.
    pub fn within(&self, owner: &Item, suffix: &str) -> String {
        self.name(&format!("{}_{suffix}", snake(owner)))
    }

    /// The name of a macro of a payload, channel or service: `MOTOR_UART_MAX_FRAME`.
    pub fn macro_within(&self, owner: &Item, constant: &str) -> String {
        self.macro_name(&format!("{}_{}", snake(owner).to_uppercase(), casing::shouty(constant)))
    }

    /// The tag of a message of `channel`: `motor_uart_message_Log`.
    pub fn of_message(&self, channel: &Item, message: &Item) -> String {
        self.within(channel, &format!("message_{}", upper_camel(message)))
    }

    /// The tag of a call or topic of `service`: `lamp_lamp_request_SetLed`.
    pub fn of_request(&self, service: &Item, member: &Item) -> String {
        self.within(service, &format!("request_{}", upper_camel(member)))
    }

    /// The function of `service` that writes a call's reply or a topic: `lamp_lamp_reply_set_led`.
    pub fn of_sender(&self, service: &Item, verb: &str, member: &Item) -> String {
        self.within(service, &format!("{verb}_{}", snake(member)))
    }
}

pub fn snake(item: &Item) -> String {
    casing::snake(&item.name)
}

pub fn upper_camel(item: &Item) -> String {
    casing::upper_camel(&item.name)
}

/// The name of the member of a struct or union that holds a field, variant or message.
pub fn member(item: &Item) -> String {
    let name = snake(item);
    if casing::starts_with_a_digit(&name) {
        format!("_{name}")
    } else if RESERVED.split(' ').any(|word| word == name) {
        name + "_"
    } else {
        name
    }
}

/// The name of the member for `field`, which is one of `fields`. A tuple's are `_0`, `_1` and so on.
pub fn field(fields: &Fields, field: &Field) -> String {
    match fields.style {
        Style::Tuple if fields.newtype().is_some() => "value".into(),
        Style::Tuple | Style::Struct | Style::Unit => member(&field.item),
    }
}
