//! A user's list of the names that are, or are not, one entity.

use std::collections::BTreeSet;
use std::str::FromStr;

use rustc_hash::FxHashMap;
use taleweft_document::{Document, Mention, Tree, on_one_line};

use crate::editing::{absorb, detach, rename, renumber};
use crate::kind::plain;
use crate::naming::written;
use crate::phrase::Phrase;

/// Lines such as `Elizabeth Bennet = Lizzy` and `Mr. Orwin != Mrs. Orwin`. Case and full stops do not matter.
#[derive(Clone, Debug, Default)]
pub struct Aliases {
    /// Each alias's group of equal ones.
    groups: FxHashMap<String, usize>,
    /// The name of each group that a line with `=` gives, which makes it an entity of its own.
    names: Vec<Option<String>>,
    apart: BTreeSet<(usize, usize)>,
}

/// What is wrong with a list of aliases.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} {fault}")]
pub struct AliasesError {
    line: usize,
    fault: &'static str,
}

fn key(alias: &str) -> String {
    let key = on_one_line(&plain(alias).replace('’', "'"));
    key.strip_prefix("the ").unwrap_or(&key).to_owned()
}

impl FromStr for Aliases {
    type Err = AliasesError;

    fn from_str(list: &str) -> Result<Self, AliasesError> {
        let lines =
            (1..).zip(list.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let mut lines: Vec<(usize, &str)> = lines.collect();
        lines.sort_by_key(|(_, content)| content.contains("!="));
        let mut aliases = Self::default();
        for (line, content) in lines {
            let (is_apart, fail) = (content.contains("!="), |fault| Err(AliasesError { line, fault }));
            let names: Vec<&str> = content.split(if is_apart { "!=" } else { "=" }).map(str::trim).collect();
            if names.len() < 2 || names.iter().any(|name| key(name).is_empty() || name.contains('=')) {
                return fail("needs names with = or else != between them, as in: Elizabeth = Lizzy");
            }
            let known: BTreeSet<usize> =
                names.iter().filter_map(|name| aliases.groups.get(&key(name)).copied()).collect();
            if is_apart {
                let groups: Vec<usize> = names.iter().map(|name| aliases.group(name)).collect();
                if groups.iter().collect::<BTreeSet<_>>().len() < groups.len() {
                    return fail("keeps apart two names that another line joins");
                }
                aliases.apart.extend(groups.iter().flat_map(|&a| groups.iter().map(move |&b| (a, b))));
            } else if known.len() > 1 {
                return fail("joins the names of two earlier lines; put them all on one line");
            } else {
                let group = known.first().copied().unwrap_or_else(|| aliases.group(names[0]));
                aliases.names[group].get_or_insert_with(|| names[0].into());
                aliases.groups.extend(names.iter().map(|name| (key(name), group)));
            }
        }
        Ok(aliases)
    }
}

impl Aliases {
    fn group(&mut self, alias: &str) -> usize {
        let group = *self.groups.entry(key(alias)).or_insert(self.names.len());
        self.names.resize(self.names.len().max(group + 1), None);
        group
    }

    fn are_apart(&self, a: usize, b: usize) -> bool {
        a != b && (self.apart.contains(&(a, b)) || self.names[a].is_some() && self.names[b].is_some())
    }

    /// The group of each mention that the list names, by the mention's head.
    fn listed(&self, document: &Document) -> FxHashMap<usize, usize> {
        let (tree, mut listed) = (Tree::new(&document.words), FxHashMap::default());
        for entity in document.entities.iter().filter(|_| !self.groups.is_empty()) {
            for mention in &entity.mentions {
                let phrase = Phrase::new(document, &tree, mention.head, entity.r#type);
                let name = phrase.name.map_or_else(|| tree.compound(mention.head), |name| name.words);
                let group =
                    [phrase.words, name].into_iter().find_map(|words| self.groups.get(&key(&written(document, words))));
                listed.extend(group.map(|&group| (mention.head, group)));
            }
        }
        listed
    }

    /// Whether the list names any of a document's entities.
    pub fn names_any(&self, document: &Document) -> bool {
        !self.listed(document).is_empty()
    }

    /// Corrects a document's entities, and says whether the list names any. If so, its events must be made again.
    pub fn apply(&self, document: &mut Document) -> bool {
        let listed = self.listed(document);
        if listed.is_empty() {
            return false;
        }
        let group_of = |mention: &Mention| listed.get(&mention.head).copied();
        let mut by_group = vec![Vec::new(); self.names.len()];
        let mut at = 0;
        while let Some(entity) = document.entities.get(at) {
            if let Some(first) = entity.mentions.iter().find_map(group_of) {
                // Any other mention goes with the listed one before it.
                let moves = entity.mentions.iter().scan(false, |moves, mention| {
                    *moves = group_of(mention).map_or(*moves, |group| self.are_apart(first, group));
                    Some(*moves)
                });
                let moves: Vec<bool> = moves.collect();
                if moves.contains(&true) {
                    detach(document, at, &moves);
                    continue;
                }
                let mut groups = entity.mentions.iter().filter_map(group_of);
                if let Some(group) = groups.find(|&group| self.names[group].is_some()) {
                    by_group[group].push(at);
                }
            }
            at += 1;
        }
        let mut named = Vec::new();
        for (entities, name) in by_group.iter().zip(&self.names).filter(|(entities, _)| !entities.is_empty()) {
            absorb(document, entities[0], entities);
            named.extend(name.iter().map(|name| (document.entities[entities[0]].mentions[0].head, name)));
        }
        renumber(document);
        let entities = document.entities_by_word();
        for (entity, name) in named.into_iter().filter_map(|(head, name)| Some((entities[head]?, name))) {
            rename(document, entity, name).expect("the entity exists, and a listed name is not empty");
        }
        true
    }
}
