//! SubRip and WebVTT: cues joined into running text, with a paragraph for each turn of a speaker.

use taleweft_document::{Document, Fields, Locator};

use super::prose::{Gap, Prose, ends_sentence};
use crate::error::Cause;
use crate::format::InputFormat::Subtitles;
use crate::limits;
use crate::record::Records;
use crate::stream::Stream;

/// A silence of so many seconds after a sentence ends its paragraph.
const PAUSE: f64 = 2.5;

/// The most words of a name before a colon.
const NAME_WORDS: usize = 4;

struct Cue<'a> {
    start: f64,
    end: f64,
    lines: Vec<&'a str>,
}

/// A stretch of one cue that one person says.
struct Utterance {
    start: f64,
    follows_pause: bool,
    /// A name, or an empty one where only a dash shows that another speaks.
    speaker: Option<String>,
    text: String,
}

pub(crate) fn is_start(head: &str) -> bool {
    let mut lines = head.lines();
    head.starts_with("webvtt")
        || lines.next().is_some_and(|line| line.trim().parse::<u32>().is_ok())
            && lines.next().and_then(timing).is_some()
}

pub(crate) fn records(stream: Stream) -> Records {
    stream.whole("transcript", limits::PAGE, |id, text| document(id, &text.replace("\r\n", "\n").replace('\r', "\n")))
}

fn document(id: &str, file: &str) -> Result<Document, Cause> {
    let (mut utterances, mut prose, mut speaker) = (utterances(&cues(file)?), Prose::default(), String::new());
    for at in 1..utterances.len() {
        // Dots at the end of one cue and the start of the next only show that the sentence goes on.
        let (before, after) = (&utterances[at - 1].text, &utterances[at].text);
        let joined = ["...", "…"]
            .iter()
            .find_map(|dots| Some((before.strip_suffix(dots)?.into(), after.strip_prefix(dots)?.into())));
        if let Some(joined) = joined {
            (utterances[at - 1].text, utterances[at].text) = joined;
        }
    }
    for utterance in utterances {
        let seconds = utterance.start as u64;
        let timecode = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        prose.locate(Locator { timecode: Some(timecode.into()), ..Locator::default() });
        match utterance.speaker.filter(|name| name.is_empty() || *name != speaker) {
            Some(name) => {
                prose.gap(Gap::Paragraph);
                prose.push(&if name.is_empty() { String::new() } else { format!("{name}: ") });
                speaker = name;
            }
            // A named speaker's turn stays one paragraph, so that all of it follows the name.
            None if utterance.follows_pause && speaker.is_empty() && ends_sentence(prose.as_str()) => {
                prose.gap(Gap::Paragraph)
            }
            None => prose.gap(Gap::Space),
        }
        prose.push(&utterance.text);
    }
    Ok(prose.into_document(id, Fields::new()))
}

/// The seconds at which a cue starts and ends, if this is the line that gives them.
fn timing(line: &str) -> Option<(f64, f64)> {
    let seconds = |time: &str| {
        let time = time.split_whitespace().next().filter(|time| time.contains(':'))?.replace(',', ".");
        time.split(':').take(3).try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))
    };
    let (start, end) = line.split_once("-->")?;
    Some((seconds(start)?, seconds(end)?))
}

fn cues(file: &str) -> Result<Vec<Cue<'_>>, Cause> {
    let (lines, mut cues, mut is_in_cue) = (file.lines().collect::<Vec<_>>(), Vec::<Cue>::new(), false);
    let is_web = file.trim_start().starts_with("WEBVTT");
    for (at, &line) in lines.iter().enumerate() {
        let is_number = line.trim().parse::<u32>().is_ok();
        let follows_gap = at == 0 || lines[at - 1].trim().is_empty();
        let is_identifier = (is_number || follows_gap) && lines.get(at + 1).is_some_and(|next| next.contains("-->"));
        match (timing(line), cues.last_mut()) {
            (Some((start, end)), _) => {
                cues.push(Cue { start, end, lines: Vec::new() });
                is_in_cue = true;
            }
            _ if line.contains("-->") && line.trim_start().starts_with(|first: char| first.is_ascii_digit()) => {
                return Err(Subtitles.malformed(format!("the times in line {} are cut short or damaged", at + 1)));
            }
            // Outside its cues WebVTT has comments and styles. In SubRip a blank line may stand inside one.
            _ if line.is_empty() => is_in_cue &= !is_web,
            (_, Some(cue)) if is_in_cue && !is_identifier && !(is_number && follows_gap) => cue.lines.push(line),
            _ => {}
        }
    }
    if cues.is_empty() && !is_web && !file.trim().is_empty() {
        return Err(Subtitles.malformed("it has no line of times, such as 00:00:01,000 --> 00:00:04,000"));
    }
    Ok(cues)
}

fn utterances(cues: &[Cue]) -> Vec<Utterance> {
    let (mut utterances, mut shown, mut end) = (Vec::<Utterance>::new(), Vec::<String>::new(), 0.0);
    // Automatic captions time each word and roll: a cue repeats the line before it.
    let rolls = cues.iter().flat_map(|cue| &cue.lines).any(|line| line.contains("><c>"));
    for cue in cues {
        let voices = cue.lines.iter().flat_map(|line| voices(line));
        let voices: Vec<_> = voices.filter(|(_, text)| !text.is_empty()).collect();
        let before = std::mem::replace(&mut shown, voices.iter().map(|(_, text)| text.clone()).collect());
        let repeats = (rolls || shown.len() > 1 && cue.start - end < 0.1) && before.last() == shown.first();
        let mut follows_pause = cue.start - std::mem::replace(&mut end, cue.end) > PAUSE;
        for (voice, text) in voices.into_iter().skip(usize::from(repeats)) {
            let (speaker, text) = match voice {
                Some(voice) => (Some(voice), text.as_str()),
                None => labelled(&text),
            };
            let is_sound = [('[', ']'), ('(', ')'), ('♪', '♪')].iter().any(|&(open, close)| {
                text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)).is_some_and(|it| !it.contains(close))
            });
            if !is_sound || speaker.as_ref().is_some_and(|name| !name.is_empty()) {
                let follows_pause = std::mem::take(&mut follows_pause);
                utterances.push(Utterance { start: cue.start, follows_pause, speaker, text: text.into() });
            }
        }
    }
    utterances
}

/// A line's text without its tags, in pieces that each have the voice that a `<v>` names.
fn voices(line: &str) -> Vec<(Option<String>, String)> {
    let (mut pieces, mut rest) = (vec![(None, String::new())], line);
    while let Some((_, text)) = pieces.last_mut().filter(|_| !rest.is_empty()) {
        let tag = match rest.as_bytes() {
            [b'<', next, ..] if next.is_ascii_alphanumeric() || *next == b'/' => rest[1..].split_once(['>', '<']),
            [b'{', b'\\', ..] => rest[1..].split_once(['}', '{']),
            _ => None,
        };
        match tag.filter(|(tag, _)| rest[1 + tag.len()..].starts_with(['>', '}'])) {
            Some((tag, after)) => {
                let voice = tag.split_once(' ').filter(|(name, _)| name.split('.').next() == Some("v"));
                pieces.extend(voice.map(|(_, name)| (Some(name.into()), String::new())));
                rest = after;
            }
            None => {
                let plain;
                (plain, rest) = rest.split_at(rest.ceil_char_boundary(1));
                text.push_str(plain);
            }
        }
    }
    let plain = |text: String| html_escape::decode_html_entities(&text).trim().to_owned();
    pieces.into_iter().map(|(voice, text)| (voice.map(plain), plain(text))).collect()
}

/// The speaker that a line starts with, as in `- Yes.`, `>> ADA: Yes.` or `Ada Orwin: Yes.`, and the rest.
fn labelled(line: &str) -> (Option<String>, &str) {
    let after_sign = [">>", "-", "–"].iter().find_map(|sign| line.strip_prefix(sign));
    let after_sign = after_sign.filter(|rest| !rest.starts_with(|first: char| first == '-' || first.is_ascii_digit()));
    let rest = after_sign.unwrap_or(line).trim_start();
    let is_name = |name: &str| {
        let is_capital = |word: &str| word.starts_with(|first: char| first.is_uppercase() || first.is_ascii_digit());
        name.starts_with(char::is_uppercase) && name.split(' ').count() <= NAME_WORDS && name.split(' ').all(is_capital)
    };
    let label = rest.split_once(": ").or(rest.strip_suffix(':').map(|name| (name, "")));
    match label.map(|(name, words)| (name.trim_matches(['[', ']']), words)).filter(|(name, _)| is_name(name)) {
        Some((name, words)) => (Some(name.into()), words),
        None => (after_sign.map(|_| String::new()), rest),
    }
}
