//! A network as a table, as a list for people, or as GraphML.

use std::fmt::Write;

use serde::Serialize;
use taleweft_document::{EntityType, Fields, counted, escape_xml};
use taleweft_tables::{Destination, Ink, Kind, OutputError, OutputFormat, Row, Sink};

use crate::{Edge, Network, Node};

/// An edge with its nodes' names, in the columns that graph tools look for.
#[derive(Serialize)]
struct EdgeRow<'a> {
    source: &'a str,
    target: &'a str,
    relation: &'a str,
    weight: usize,
    documents: usize,
    source_type: EntityType,
    target_type: EntityType,
    document: &'a str,
    sentence: &'a str,
}

impl Row for EdgeRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("source", Kind::Text),
        ("target", Kind::Text),
        ("relation", Kind::Text),
        ("weight", Kind::Integer),
        ("documents", Kind::Integer),
        ("source_type", Kind::Text),
        ("target_type", Kind::Text),
        ("document", Kind::Text),
        ("sentence", Kind::Text),
    ];
}

impl Network {
    /// Writes GraphML, or a line for each edge.
    pub fn write(&self, destination: Destination) -> Result<(), OutputError> {
        if destination.format == OutputFormat::Graphml {
            return destination.output.finish_with(self.to_graphml());
        }
        // A table knows a node only by its name, so namesakes get their numbers.
        let has_namesake = |at: usize| {
            [at.wrapping_sub(1), at + 1]
                .iter()
                .any(|&it| self.nodes.get(it).is_some_and(|it| it.name == self.nodes[at].name))
        };
        let label = |(at, node): (usize, &Node)| match node.entity {
            Some(key) if has_namesake(at) => format!("{} #{key}", node.name),
            _ => node.name.clone(),
        };
        let names: Vec<String> = self.nodes.iter().enumerate().map(label).collect();
        let mut sink = Sink::new(destination)?;
        for &Edge { source, target, ref relation, weight, documents, ref document, ref sentence } in &self.edges {
            let (source_type, target_type) = (self.nodes[source].r#type, self.nodes[target].r#type);
            let (source, target) = (&*names[source], &*names[target]);
            let row =
                EdgeRow { source, target, relation, weight, documents, source_type, target_type, document, sentence };
            sink.add(row, Fields::new, |_, page| {
                page.line(0, 8).put(&[(Ink::Plain, &format!("{weight:>5} "))]).tab(7).words(Ink::Name, source);
                page.words(Ink::Verb, relation).words(Ink::Name, target);
                page.put(&[(Ink::Faint, &format!("({})", counted(documents, "document")))]);
            })?;
        }
        sink.finish()
    }

    /// The network for Gephi, Cytoscape, NetworkX or igraph.
    pub fn to_graphml(&self) -> String {
        let mut xml = String::from(GRAPHML_HEAD);
        let data = |key: &str, value: &str| format!("<data key=\"{key}\">{}</data>", escape_xml(value));
        for (at, node) in self.nodes.iter().enumerate() {
            _ = writeln!(
                xml,
                "    <node id=\"n{at}\">{}{}</node>",
                data("label", &node.name),
                data("type", node.r#type.as_str())
            );
        }
        for (at, Edge { source, target, relation, weight, documents, document, sentence }) in
            self.edges.iter().enumerate()
        {
            let (weight, documents) = (weight.to_string(), documents.to_string());
            let values = [
                ("relation", relation),
                ("weight", &weight),
                ("documents", &documents),
                ("document", document),
                ("sentence", sentence),
            ];
            let values = values.map(|(key, value)| data(key, value)).concat();
            _ = writeln!(xml, "    <edge id=\"e{at}\" source=\"n{source}\" target=\"n{target}\">{values}</edge>");
        }
        xml + "  </graph>\n</graphml>\n"
    }
}

const GRAPHML_HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="type" for="node" attr.name="type" attr.type="string"/>
  <key id="relation" for="edge" attr.name="relation" attr.type="string"/>
  <key id="weight" for="edge" attr.name="weight" attr.type="int"/>
  <key id="documents" for="edge" attr.name="documents" attr.type="int"/>
  <key id="document" for="edge" attr.name="document" attr.type="string"/>
  <key id="sentence" for="edge" attr.name="sentence" attr.type="string"/>
  <graph edgedefault="directed">
"#;
