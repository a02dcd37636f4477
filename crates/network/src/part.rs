//! Who does what to whom in one document.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use taleweft_document::{Argument, Document, EntityType, Role, Upos};
use taleweft_library::{is_named, without_titles};

use crate::{NetworkOptions, Node, speech};

/// One document's edges, between the indexes of its entities.
pub struct Part {
    pub(crate) id: String,
    pub(crate) nodes: BTreeMap<usize, Node>,
    /// For each entity, whether it bears the name of a group. It is empty if none does.
    pub(crate) grouped: Vec<bool>,
    /// Each with its source, target, relation and sentence.
    pub(crate) edges: Vec<(usize, usize, String, String)>,
}

impl Part {
    /// The edges that a document's events give. `grouped` marks the entities that bear the name of a group.
    pub fn of(document: &Document, grouped: &[bool], options: &NetworkOptions) -> Self {
        let is_grouped = |entity: usize| grouped.get(entity) == Some(&true);
        let describe = |number: usize| {
            let entity = &document.entities[number];
            let name = match entity.r#type {
                _ if is_grouped(number) && entity.members.is_empty() => entity.name.clone(),
                EntityType::Person if is_named(document, entity) => without_titles(&entity.name),
                _ if is_named(document, entity) => entity.name.clone(),
                _ if !options.unnamed || !entity.members.is_empty() => return None,
                _ if entity.mentions.iter().all(|mention| document.words[mention.head].upos == Upos::Pron) => {
                    return None;
                }
                _ => entity.name.to_lowercase(),
            };
            Some((number, Node { name, r#type: entity.r#type, entity: None }))
        };
        // Whether an entity has a name takes a look at each of its mentions.
        let nodes = vec![OnceCell::new(); document.entities.len()];
        let node = |number: usize| nodes[number].get_or_init(|| describe(number)).clone();
        // A group stands for its members.
        let nodes_of = |argument: &Argument| -> Vec<(usize, Node)> {
            let members = argument.entity.iter().flat_map(|&entity| &document.entities[entity].members).copied();
            argument.entity.into_iter().chain(members).filter_map(node).collect()
        };
        let mut part =
            Self { id: document.id.clone(), nodes: BTreeMap::new(), grouped: grouped.into(), edges: Vec::new() };
        if options.speech {
            for (speaker, addressee, words) in speech::turns(document) {
                if let (Some(source), Some(target)) = (node(speaker), node(addressee)) {
                    part.nodes.extend([source, target]);
                    part.edges.push((speaker, addressee, speech::RELATION.into(), words));
                }
            }
            return part;
        }
        for (_, event) in options.events.of(document).filter(|(_, event)| !event.negated) {
            // Two of one group who act together make one event.
            let mut met = BTreeSet::new();
            let sources: Vec<_> =
                event.arguments.iter().filter(|it| it.role == Role::Subj).flat_map(nodes_of).collect();
            for argument in event.arguments.iter().filter(|_| !sources.is_empty()) {
                let preposition = match &argument.role {
                    Role::Dobj | Role::Iobj => None,
                    Role::Prep(preposition) => Some(&**preposition),
                    _ => continue,
                };
                let words = [Some(&*event.verb), event.particle.as_deref(), preposition];
                let relation = words.into_iter().flatten().collect::<Vec<_>>().join(" ").replace('_', " ");
                // After a preposition a place says where, not to whom.
                let is_party = |node: &Node| matches!(node.r#type, EntityType::Person | EntityType::Organization);
                for target in nodes_of(argument).iter().filter(|(_, node)| preposition.is_none() || is_party(node)) {
                    for source in sources.iter().filter(|source| source.0 != target.0) {
                        let is_new = met.insert((source.1.name.clone(), target.1.name.clone(), relation.clone()));
                        if !is_new && (is_grouped(source.0) || is_grouped(target.0)) {
                            continue;
                        }
                        part.nodes.extend([source.clone(), target.clone()]);
                        let sentence = document.sentence_around(event.word);
                        part.edges.push((source.0, target.0, relation.clone(), sentence));
                    }
                }
            }
        }
        part
    }
}
