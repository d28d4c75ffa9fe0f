//! [`Feed`], the probe's deserializer. It records each call that a type makes, and answers it with
//! a made-up value.

use super::candidates::TEXTS;
use super::graph::Caller;
use super::protocol::{Fault, Int, NodeId, ReadCall};
use super::run::{BuildError, ChoiceKind};
use super::tokens::Token;
use super::tracer::Tracer;

/// The maximum number of `deserialize_struct`, `deserialize_enum` and similar calls for one value,
/// not counting those of its members. A type that makes more is taken to recurse without end.
const MAX_CONTAINERS: usize = 200;

/// The deserializer that is given to the user's types. It answers each call with a made-up value,
/// and records the call in `tracer.graph[node]`.
pub struct Feed<'t> {
    pub tracer: &'t mut Tracer,
    pub node: NodeId,
}

/// The shared parts of the `Deserializer` methods. They are not generic, so that little code is
/// compiled for each of the user's types.
impl Feed<'_> {
    /// Records in the graph that the type made `call`. Fails if it made a different call at the
    /// same place in an earlier attempt.
    pub fn record_call(
        &mut self,
        call: ReadCall,
        caller: Option<Caller>,
    ) -> Result<(), BuildError> {
        if self.tracer.graph.note(self.node, call, caller) {
            Ok(())
        } else {
            Err(BuildError::Faulty)
        }
    }

    fn choose(
        &mut self,
        call: ReadCall,
        caller: Caller,
        kind: ChoiceKind,
    ) -> Result<i128, BuildError> {
        self.record_call(call, Some(caller))?;
        Ok(self.tracer.run.choose(self.node, kind))
    }

    /// Picks the made-up value for a `bool`, float or `char`. Only two values are tried for each,
    /// such as 0.0 and 1.0. Returns false for the first, and true for the second.
    pub fn either(&mut self, call: ReadCall, caller: Caller) -> Result<bool, BuildError> {
        let choice = self.choose(call, caller, ChoiceKind::Either)? != 0;
        self.tracer.log.push(match call {
            ReadCall::Bool => Token::Bool(choice),
            ReadCall::F32 => Token::F32(f32::from(choice).to_bits()),
            ReadCall::F64 => Token::F64(f64::from(choice).to_bits()),
            _ => Token::Text,
        });
        Ok(choice)
    }

    pub fn int(&mut self, int: Int, caller: Caller) -> Result<i128, BuildError> {
        let number = self.choose(ReadCall::Int(int), caller, ChoiceKind::Int(int))?;
        self.tracer.log.push(Token::Int(int, number));
        Ok(number)
    }

    pub fn text(&mut self, caller: Caller) -> Result<&'static str, BuildError> {
        self.tracer.log.push(Token::Text);
        let choice = self.choose(ReadCall::Str, caller, ChoiceKind::Text)?;
        let known = usize::try_from(!choice).ok().and_then(|position| TEXTS.get(position));
        Ok(known.copied().unwrap_or_else(|| "a".repeat(choice.max(0) as usize).leak()))
    }

    pub fn bytes(&mut self, caller: Caller) -> Result<&'static [u8], BuildError> {
        let length = self.choose(ReadCall::Bytes, caller, ChoiceKind::Length)?.max(0) as usize;
        let bytes = vec![b'a'; length].leak();
        self.tracer.log.push_bytes(bytes);
        Ok(bytes)
    }

    pub fn length(&mut self, call: ReadCall, caller: Caller) -> Result<usize, BuildError> {
        let length = self.choose(call, caller, ChoiceKind::Length)?.max(0) as usize;
        self.tracer.log.push(Token::Length(length));
        Ok(length)
    }

    /// Chooses whether the made-up `Option` is `Some`. If so, returns the graph node in which to
    /// record the deserializer calls of its content.
    pub fn option(&mut self, caller: Caller) -> Result<Option<NodeId>, BuildError> {
        let is_present = self.choose(ReadCall::Option, caller, ChoiceKind::Option)? != 0;
        self.tracer.log.push(Token::Present(is_present));
        let content = caller.visited.strip_prefix("core::option::Option<");
        let content = content.and_then(|rest| rest.strip_suffix('>')).unwrap_or_default();
        Ok(is_present.then(|| self.tracer.graph.own_part(self.node, 0, content)))
    }

    /// Records that the type is reading the struct or enum `name`. Then points `self.node` at the
    /// graph node for that definition, which all its uses share.
    pub fn enter(
        &mut self,
        name: &'static str,
        call: ReadCall,
        caller: Caller,
    ) -> Result<(), BuildError> {
        self.record_call(ReadCall::Named, Some(caller))?;
        let Tracer { graph, run, .. } = &mut *self.tracer;
        let container = graph.container(name, call, caller);
        run.frame().containers += 1;
        if run.frame().containers > MAX_CONTAINERS {
            graph.mark_faulty(container, Fault::Endless);
            return Err(BuildError::Faulty);
        }
        if !graph.attach(self.node, 0, container) {
            return Err(BuildError::Faulty);
        }
        self.node = container;
        self.record_call(call, Some(caller))
    }

    /// Records that the type called `method`, which postcard does not support.
    pub fn unsupported(self, method: &str) -> BuildError {
        self.tracer.graph.mark_faulty(self.node, Fault::NeedsNames(method.into()));
        BuildError::Faulty
    }
}
