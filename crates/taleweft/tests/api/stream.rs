use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use taleweft::sources::{Loaded, Place};
use taleweft::{Document, Error, InputError, Pipeline, Progress, Record, Records, Watcher};

fn pipeline(threads: usize) -> Pipeline {
    Pipeline::with_threads(NonZeroUsize::new(threads).unwrap()).unwrap()
}

/// Documents that need no model, whose ids are their numbers.
fn records(numbers: impl Iterator<Item = usize> + Send + 'static, weight: usize) -> Records {
    Box::new(numbers.map(move |number| {
        let document = Document::new(number.to_string(), "");
        Ok(Record::new(Place::new("test").at(number), weight, |_| Ok(Loaded { document, is_complete: true })))
    }))
}

fn number(document: Document) -> usize {
    document.id.parse().unwrap()
}

#[test]
fn results_keep_their_order_under_nested_parallel_work() {
    let work = |document| {
        let number = number(document);
        (0..=number).into_par_iter().max().unwrap()
    };
    for threads in [1, 2, 8] {
        let mut found = Vec::new();
        let take = |number| {
            found.push(number);
            Ok(())
        };
        pipeline(threads).stream(records(0..2000, 1), &mut Vec::new(), work, take).unwrap();
        assert!(found.into_iter().eq(0..2000));
    }
}

#[test]
fn few_heavy_records_are_in_flight() {
    for (threads, weight, most) in [(1, 1, 48), (1, 1 << 20, 1), (2, 1 << 30, 2), (2, 1, 256)] {
        let cut = Arc::new(AtomicUsize::new(0));
        let counter = cut.clone();
        let numbers = (0..1000).inspect(move |_| _ = counter.fetch_add(1, Ordering::SeqCst));
        let take = |number| {
            assert!(cut.load(Ordering::SeqCst) - number <= most);
            Ok(())
        };
        let progress = pipeline(threads).stream(records(numbers, weight), &mut Vec::new(), number, take).unwrap();
        assert_eq!(progress.documents, 1000);
    }
}

#[test]
fn short_texts_in_a_stream_are_read_as_each_is_alone() {
    let texts = ["Ada made tea.", "", "Hm!", "The ferry left in May, and Bo missed it.", "\"Stay,\" she told him."];
    let documents: Vec<_> =
        (0..100).map(|at| Document::new(at.to_string(), texts[at % 5].repeat(1 + at / 40))).collect();
    for pipeline in [pipeline(1), pipeline(3)] {
        let mut expected = documents.iter().map(|document| pipeline.read(document.clone()).unwrap());
        let records = Box::new(documents.clone().into_iter().map(|document| Ok(Record::from(document))));
        let take = |document| {
            assert_eq!(Some(document), expected.next());
            Ok(())
        };
        assert_eq!(pipeline.stream(records, &mut Vec::new(), |document| document, take).unwrap().documents, 100);
    }
}

#[test]
fn a_panic_spoils_one_document() {
    let mut problems = Vec::new();
    let work = |document| assert!(number(document) != 3, "a bug");
    let progress = pipeline(2).stream(records(0..9, 1), &mut problems, work, Ok).unwrap();
    assert_eq!((progress.documents, progress.failures), (8, 1));
    assert!(problems[0].to_string().starts_with("test, line 3: Taleweft itself failed on this document (a bug)"));
}

#[test]
fn a_watcher_cancels_an_endless_run() {
    struct Impatient;
    impl Watcher for Impatient {
        fn problem(&mut self, error: InputError) {
            panic!("{error}");
        }

        fn progress(&mut self, progress: &Progress) -> ControlFlow<()> {
            if progress.documents < 10 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }
    }
    assert!(matches!(pipeline(2).stream(records(0.., 1), &mut Impatient, drop, Ok), Err(Error::Cancelled)));
}
