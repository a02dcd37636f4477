use serde_json::json;

use crate::{check, check_cuts, check_damage, check_fields};

const STORY: &str = "The keeper of the café opened the shutters at dawn, and she found that the tide had left a boat \
                     in the square. Nobody in the town had seen it before, and nobody came to claim it.";

fn page(head: &str) -> String {
    format!(
        "<!DOCTYPE html><html><head>{head}<title>A boat is found in the square</title><meta name=author content='Ada Orwin'>\
         <meta property='article:published_time' content='March 3, 2005'><script>var a = '<p>no</p>';</script></head>\
         <body><nav><a href=/>Home</a></nav><article><p>{STORY}</p><p>{STORY}</p>\n<p>{STORY}</p></article>\
         <footer>All rights reserved</footer></body></html>"
    )
}

#[test]
fn a_page_gives_its_article_in_its_declared_charset() {
    let expected = format!("a.html={STORY}\n\n{STORY}\n\n{STORY}");
    check("a.html", page(""), &[&expected]);
    check("a.html", encoding_rs::WINDOWS_1252.encode(&page("<META CHARSET='iso-8859-1'>")).0, &[&expected]);
    check("a.html", encoding_rs::WINDOWS_1252.encode(&page("")).0, &[&expected]);
    for quoted in ["<!-- <meta charset='iso-8859-1'> -->", "<meta name=description content='On charset=koi8-r'>"] {
        check("a.html", page(&format!("{quoted}<meta charset=utf-8>")), &[&expected]);
    }
    check("a.html", [page("").as_bytes(), b"<!-- \xff -->"].concat(), &[&expected]);
    let fields = json!({"title": "A boat is found in the square", "author": "Ada Orwin", "date": "2005-03-03"});
    check_fields("no-extension", page(""), fields);
    check_cuts("a.html", page("").as_bytes(), [60, page("").find("<footer").unwrap() + 4]);
    check_cuts(
        "a.html",
        page("").as_bytes(),
        (page("").find("<article").unwrap() + 2..page("").find("<footer").unwrap()).step_by(7),
    );
    check("a.html", format!("<!DOCTYPE html><body><div><p>{STORY}<p>{STORY}<p>{STORY}</div>"), &[&expected]);
}

#[test]
fn deep_nesting_is_refused() {
    check("a.html", "<div>".repeat(500_000), &["a.html: it has over 400 elements inside"]);
    check("a.rss", "<rss>".repeat(500_000), &["a.rss: it has over 400 elements inside"]);
    check("a.md", ">".repeat(20_000) + " Tea.", &["a.md=Tea."]);
}

#[test]
fn markdown_loses_its_marks_and_keeps_its_front_matter() {
    check("a.md", "--- \ntitle: Tea \n--- \nAda came. \n", &["a.md=Ada came."]);
    let markdown = "---\r\nauthor: \"Ada\"\r\ndate: 3 March 2005\r\n---\r\n# Tea\r\n\r\nAda *made*\r\n[tea](x).\r\n\r\n\
                    ```\r\ncode\r\n```\r\n- Bo ![cup](y)came\r\n- Cy left";
    check("a.md", markdown, &["a.md=Tea\n\nAda made tea.\n\nBo came\n\nCy left"]);
    check_fields("a.md", markdown, json!({"title": "Tea", "author": "Ada", "date": "2005-03-03"}));
}

#[test]
fn feeds_give_their_entries() {
    let rss = "<?xml version='1.0'?><rss><channel><title>Post</title><item><title>Tea &amp; cake</title>\
               <link>https://post.test/1</link><pubDate>3 Mar 2005</pubDate><description>Short.</description>\
               <content:encoded><![CDATA[<p>Ada came.</p><p>Bo&nbsp;left.</p>]]></content:encoded></item>\
               <item><title>Only a title</title></item></channel></rss>";
    check("a.xml", rss, &["https://post.test/1#entry=Ada came.\n\nBo left.", "a.xml#2=Only a title"]);
    check_fields("a.rss", rss, json!({"title": "Tea & cake", "date": "2005-03-03", "source": "https://post.test/1"}));
    check("a.rss", "<rss><item><guid>2</guid><title>Tea</title></item></rss>", &["a.rss#id=2=Tea"]);
    check_damage("a.rss", rss.as_bytes());
    check_cuts("a.rss", rss.as_bytes(), (1..rss.len()).step_by(23));
    let atom = "<feed><entry><id>urn:1</id><link rel='self' href='x'/><link href='https://post.test/2'/>\
                <author><name>Ada</name><email>a@post.test</email></author>\
                <content type='xhtml'><div><p>1 &lt; 2</p><p>Tea.</p></div></content></entry></feed>";
    check("a.atom", atom, &["urn:1#entry=1 < 2\n\nTea."]);
    check_fields("a.atom", atom, json!({"author": "Ada", "source": "https://post.test/2"}));
}

#[test]
fn a_feed_may_choose_its_prefixes_and_shorten_its_years() {
    let names =
        "xmlns:a='http://www.w3.org/2005/Atom' xmlns:c='http://purl.org/rss/1.0/modules/content/' xmlns:m='urn:m'";
    let rss = |item: &str| format!("<rss {names}><channel><item>{item}</item></channel></rss>");
    let item = rss(
        "<m:title>No</m:title><a:updated>2005-03-03</a:updated><description>Short.</description><c:encoded>Long.</c:encoded>",
    );
    check("a.rss", &item, &["a.rss#1=Long."]);
    check_fields("a.rss", &item, json!({"date": "2005-03-03"}));
    check("a.rss", item.replace("Long.", "&lt;img src='x'>"), &["a.rss#1=Short."]);
    check(
        "a.xml",
        format!("<a:feed {names}><a:entry><a:content>Tea.</a:content></a:entry></a:feed>"),
        &["a.xml#1=Tea."],
    );
    for (year, date) in [("03", "2003-06-10"), ("99", "1999-06-10")] {
        let item = rss(&format!("<title>Tea</title><pubDate>Tue, 10 Jun {year} 04:00:00 GMT</pubDate>"));
        assert_eq!(crate::first("a.rss", item).fields["date"], date);
    }
}

#[test]
fn a_gutenberg_book_loses_its_licence() {
    let header = "Licence.\r\nTitle: Tea\r\nAuthor: Ada\r\n*** START OF THE PROJECT GUTENBERG EBOOK TEA\r\nTIME ***\r\n\
                  Produced by Bo\r\n\r\n";
    let book = format!("{header}Ada made tea.\r\n\r\n*** END OF THE PROJECT GUTENBERG EBOOK ***\r\nLicence.");
    check("a.txt", &book, &["a.txt=Ada made tea."]);
    check_fields("a.txt", &book, json!({"title": "Tea", "author": "Ada", "offset_in_file": header.len()}));
}
