//! The network of who does what to whom.

mod part;
mod speech;
mod writing;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use part::Part;
use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::EntityType;
use taleweft_library::{EntityKey, Library, LibraryError, fold};
use taleweft_reports::Events;

/// What a network is made of.
#[derive(Clone, Debug, Default)]
pub struct NetworkOptions {
    /// The events. Those that are denied never count.
    pub events: Events,
    /// Whether to take in those who have no name, such as "police".
    pub unnamed: bool,
    /// Whether the edges are turns of speech, from the speaker to the addressee, in place of events.
    pub speech: bool,
    /// An edge needs this many events.
    pub min_weight: usize,
}

/// Someone or something in a network.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Node {
    /// Its name.
    pub name: String,
    /// What kind of thing it is.
    pub r#type: EntityType,
    /// Its key in the library, if it has one.
    pub entity: Option<EntityKey>,
}

/// All the times that one does the same thing to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Edge {
    /// The index of the node that acts.
    pub source: usize,
    /// The index of the node that is acted on.
    pub target: usize,
    /// The verb, with its particle and preposition: "meet with".
    pub relation: String,
    /// The number of events.
    pub weight: usize,
    /// The number of documents that tell them.
    pub documents: usize,
    /// The id of one such document.
    pub document: String,
    /// A sentence from there.
    pub sentence: String,
}

/// Who does what to whom.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Network {
    /// Those at either end of an edge, by name.
    pub nodes: Vec<Node>,
    /// The heaviest first.
    pub edges: Vec<Edge>,
}

/// What makes nodes of two documents one: the library's entity, or else the name.
type Identity = Result<EntityKey, (String, bool)>;

/// Joins the parts of a network, document by document.
pub struct Builder<'a> {
    library: Option<&'a Library>,
    nodes: BTreeMap<Identity, Node>,
    edges: BTreeMap<(Identity, Identity, String), Edge>,
}

impl<'a> Builder<'a> {
    /// With the `library` that the documents come from, its entities are the nodes.
    pub fn new(library: Option<&'a Library>) -> Self {
        Self { library, nodes: BTreeMap::new(), edges: BTreeMap::new() }
    }

    /// Adds one document's edges.
    pub fn add(&mut self, part: Part) -> Result<(), LibraryError> {
        let Self { library, nodes, edges } = self;
        let known = library.filter(|_| !part.edges.is_empty()).map(|it| it.entity_keys_in(it.key_of(&part.id)?));
        let known: HashMap<usize, EntityKey> = known.transpose()?.into_iter().flatten().collect();
        let mut identities = HashMap::new();
        let is_grouped = |entity: usize| part.grouped.get(entity) == Some(&true);
        for (number, node) in part.nodes {
            let identity = match is_grouped(number) {
                true => Err((fold(&node.name), false)),
                false => known.get(&number).copied().ok_or((fold(&node.name), node.r#type == EntityType::Person)),
            };
            let kept = nodes.entry(identity.clone()).or_insert_with(|| node.clone());
            *kept = node.min(kept.clone());
            identities.insert(number, identity);
        }
        let mut met = BTreeSet::new();
        for (source, target, relation, sentence) in part.edges {
            let key = (identities[&source].clone(), identities[&target].clone(), relation.clone());
            if key.0 != key.1 || is_grouped(source) {
                let (document, is_first) = (part.id.clone(), met.insert(key.clone()));
                let new = Edge { source, target, relation, weight: 0, documents: 0, document, sentence };
                let edge = edges.entry(key).or_insert_with(|| new.clone());
                (edge.weight, edge.documents) = (edge.weight + 1, edge.documents + usize::from(is_first));
                if new.document < edge.document {
                    (edge.document, edge.sentence) = (new.document, new.sentence);
                }
            }
        }
        Ok(())
    }

    /// Names and numbers the nodes of the edges that are heavy enough.
    pub fn finish(self, min_weight: usize) -> Result<Network, LibraryError> {
        let Self { library, nodes, mut edges } = self;
        edges.retain(|_, edge| edge.weight >= min_weight);
        let ends: BTreeSet<&Identity> = edges.keys().flat_map(|(source, target, _)| [source, target]).collect();
        let mut named = Vec::new();
        for identity in ends {
            let entity = library.zip(identity.as_ref().ok()).map(|(library, &key)| library.entity(key)).transpose()?;
            let node = entity.map(|it| Node { name: it.name, r#type: it.r#type, entity: Some(it.key) });
            named.push((node.unwrap_or_else(|| nodes[identity].clone()), identity));
        }
        named.sort();
        let numbers: BTreeMap<&Identity, usize> = named.iter().enumerate().map(|(at, it)| (it.1, at)).collect();
        let numbered = |((source, target, _), edge): (&(Identity, Identity, String), &Edge)| Edge {
            source: numbers[source],
            target: numbers[target],
            ..edge.clone()
        };
        let mut edges: Vec<Edge> = edges.iter().map(numbered).collect();
        edges.sort_by_key(|edge| (Reverse(edge.weight), edge.source, edge.target));
        Ok(Network { nodes: named.into_iter().map(|(node, _)| node).collect(), edges })
    }
}
