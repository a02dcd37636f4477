use taleweft_tables::{Ink, Page, Screen};

#[test]
fn lines_wrap_by_their_width_on_the_screen() {
    let mut page = Page::new(Screen { has_colours: false, width: Some(12) });
    page.line(2, 4).words(Ink::Plain, "Ada\nmade 緑茶 for unpronounceable Bo");
    assert_eq!(page.finish(), "  Ada made\n    緑茶 for\n    unpronounceable\n    Bo\n\n");
}
