//! Answering one request with the value that a run's script picks.

use super::candidates::TEXTS;
use super::graph::Asker;
use super::mirror::Token;
use super::report::{Ask, Fault, Int, NodeId};
use super::run::{PointKind, Stop};
use super::tracer::Tracer;

/// How many structs and enums one type may enter, apart from its members'.
const MOST_CONTAINERS: usize = 200;

pub struct Feed<'t> {
    pub tracer: &'t mut Tracer,
    pub node: NodeId,
}

/// These have no type parameter, so that little is compiled for each of the user's types.
impl Feed<'_> {
    pub fn ask(&mut self, ask: Ask, asker: Option<Asker>) -> Result<(), Stop> {
        if self.tracer.graph.note(self.node, ask, asker) { Ok(()) } else { Err(Stop::Faulty) }
    }

    fn choose(&mut self, ask: Ask, asker: Asker, kind: PointKind) -> Result<i128, Stop> {
        self.ask(ask, Some(asker))?;
        Ok(self.tracer.run.choose(self.node, kind))
    }

    pub fn either(&mut self, ask: Ask, asker: Asker) -> Result<bool, Stop> {
        let choice = self.choose(ask, asker, PointKind::Either)? != 0;
        self.tracer.log.push(match ask {
            Ask::Bool => Token::Bool(choice),
            Ask::F32 => Token::F32(f32::from(choice).to_bits()),
            Ask::F64 => Token::F64(f64::from(choice).to_bits()),
            _ => Token::Text,
        });
        Ok(choice)
    }

    pub fn int(&mut self, int: Int, asker: Asker) -> Result<i128, Stop> {
        let number = self.choose(Ask::Int(int), asker, PointKind::Int(int))?;
        self.tracer.log.push(Token::Int(int, number));
        Ok(number)
    }

    pub fn text(&mut self, asker: Asker) -> Result<&'static str, Stop> {
        self.tracer.log.push(Token::Text);
        let choice = self.choose(Ask::Str, asker, PointKind::Text)?;
        let known = usize::try_from(!choice).ok().and_then(|position| TEXTS.get(position));
        Ok(known.copied().unwrap_or_else(|| "a".repeat(choice.max(0) as usize).leak()))
    }

    pub fn bytes(&mut self, asker: Asker) -> Result<&'static [u8], Stop> {
        let length = self.choose(Ask::Bytes, asker, PointKind::Length)?.max(0) as usize;
        let bytes = vec![b'a'; length].leak();
        self.tracer.log.push_bytes(bytes);
        Ok(bytes)
    }

    pub fn length(&mut self, ask: Ask, asker: Asker) -> Result<usize, Stop> {
        let length = self.choose(ask, asker, PointKind::Length)?.max(0) as usize;
        self.tracer.log.push(Token::Length(length));
        Ok(length)
    }

    /// The content's node, if the option is to be present.
    pub fn option(&mut self, asker: Asker) -> Result<Option<NodeId>, Stop> {
        let is_present = self.choose(Ask::Option, asker, PointKind::Option)? != 0;
        self.tracer.log.push(Token::Present(is_present));
        let content = asker.visited.strip_prefix("core::option::Option<");
        let content = content.and_then(|rest| rest.strip_suffix('>')).unwrap_or_default();
        Ok(is_present.then(|| self.tracer.graph.own_part(self.node, 0, content)))
    }

    /// Moves on to the node of a struct or enum.
    pub fn enter(&mut self, name: &'static str, ask: Ask, asker: Asker) -> Result<(), Stop> {
        self.ask(Ask::Named, Some(asker))?;
        let Tracer { graph, run, .. } = &mut *self.tracer;
        let container = graph.container(name, ask, asker);
        run.frame().containers += 1;
        if run.frame().containers > MOST_CONTAINERS {
            graph.blame(container, Fault::Endless);
            return Err(Stop::Faulty);
        }
        if !graph.attach(self.node, 0, container) {
            return Err(Stop::Faulty);
        }
        self.node = container;
        self.ask(ask, Some(asker))
    }

    pub fn lacks(self, method: &str) -> Stop {
        self.tracer.graph.blame(self.node, Fault::NeedsNames(method.into()));
        Stop::Faulty
    }
}
