//! Checks that a reader can tell a service's messages apart by their ids or paths.

use std::collections::HashMap;

use super::members::Member;
use crate::check::channels::id_fault;
use crate::contract::{Direction, Service};
use crate::diagnostic::{Faults, one_line};
use crate::json::Text;
use crate::model;

/// Each id and path must be unique among the messages of its direction.
pub fn check(service: &Service, written: &model::Service, members: &[Member], faults: &mut Faults) {
    let select = service.channels.to_server.select();
    let mut ids = Direction::BOTH.map(|_| HashMap::new());
    let mut paths = Direction::BOTH.map(|_| HashMap::new());
    // The standard members come first, so that an error points to a path that is in contract.json.
    let (standard, own): (Vec<_>, Vec<_>) = members.iter().partition(|member| member.is_standard);
    for member in standard.into_iter().chain(own) {
        let name = &*member.item.name;
        let mut reported = None;
        for message in &member.messages {
            let side = message.to as usize;
            let of_id = message.id.as_ref().and_then(|id| {
                Some((id.span, id_fault(id.value, select, ids[side].insert(id.value, name))?))
            });
            let of_path = member.path.as_ref().and_then(|Text { value, span }| {
                let first = paths[side].insert(value, member)?;
                let path = one_line(value);
                let holder = match first.is_standard {
                    true => "the protocol supplies it".into(),
                    false => format!("`{}` already has it", first.item.name),
                };
                Some((*span, format!("repeated path `{path}`: {holder}")))
            });
            if let Some((span, fault)) = of_id.or(of_path)
                && reported.replace(span) != Some(span)
            {
                faults.error(span, fault);
            }
        }
    }
    let count = |to| members.iter().flat_map(|it| &it.messages).filter(|it| it.to == to).count();
    let has_addresses = written.protocol.is_some() || written.select.is_some();
    if !has_addresses && Direction::BOTH.into_iter().any(|to| count(to) > 1) {
        let name = &service.item.name;
        faults.error(
            service.item.span,
            format!("service `{name}` needs a `header` with a `select` field, to hold each `id`"),
        );
    }
}
