use crate::{check, check_damage, first, offset_of};

const SRT: &str = "1\r\n00:00:01,000 --> 00:00:03,000\r\n<i>The ferry left</i>\r\nthe quay...\r\n\r\n\
                   2\r\n00:00:03,100 --> 00:00:05,000\r\n{\\an8}...at six.\r\n[HORN]\r\n\r\n\
                   3\r\n01:02:03,500 --> 01:02:05,000\r\n- Who saw it?\r\n- ADA: I did, in\r\n1987\r\n";

#[test]
fn cues_become_sentences_with_their_times() {
    for name in ["a.srt", "piped"] {
        check(name, SRT, &[&format!("{name}=The ferry left the quay at six.\n\nWho saw it?\n\nADA: I did, in 1987")]);
    }
    let document = first("a.srt", SRT);
    let times = ["quay", "six", "ADA"].map(|words| document.timecode_at(offset_of(&document, words)).unwrap());
    assert_eq!(times, ["00:00:01", "00:00:03", "01:02:03"]);
    check("a.srt", &SRT[..SRT.find("00:00:05").unwrap()], &["a.srt: not valid as subtitles: the times in line 7"]);
    check("a.srt", "Just text.", &["a.srt: not valid as subtitles"]);
    check_damage("a.srt", SRT.as_bytes());
}

#[test]
fn a_voice_is_named_once_a_turn() {
    let vtt = "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nfirst\n00:01.000 --> 00:02.000 line:0\n<v.loud Ada Orwin>I sold</v>\n\n\
               NOTE check this\n\n00:02.000 --> 00:03.000\nAda Orwin: nets &amp; 2 < 3 ropes.\n\n00:03.000 --> 00:04.000\n<v Bo>Why?";
    check("a.vtt", vtt, &["a.vtt=Ada Orwin: I sold nets & 2 < 3 ropes.\n\nBo: Why?"]);
}

#[test]
fn rolling_captions_say_each_line_once() {
    let vtt = "WEBVTT\n\n00:01.000 --> 00:02.000\n \nwe<00:01.500><c> sailed</c>\n\n00:02.000 --> 00:02.010\nwe sailed\n \n\n\
               00:02.010 --> 00:04.000\nwe sailed\nat<00:03.000><c> dawn</c>\n";
    check("a.vtt", vtt, &["a.vtt=we sailed at dawn"]);
}
